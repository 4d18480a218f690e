"""Finds real MicroPython (the unix port), and installs conda-forge's build where there is one."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import platformdirs

from band_it.errors import UserError

PACKAGE = "micropython >=1.26"


def install_folder() -> Path:
    """Inside the virtual environment if there is one, so that deleting it leaves nothing behind."""
    in_venv = sys.prefix != sys.base_prefix
    return (
        Path(sys.prefix) if in_venv else platformdirs.user_cache_path("band-it")
    ) / "micropython"


def find() -> Path | None:
    """BAND_IT_MICROPYTHON if set, else one on PATH, else the one installed here."""
    named = os.environ.get("BAND_IT_MICROPYTHON")
    if named:
        found = shutil.which(named)
    else:
        found = shutil.which("micropython") or shutil.which(install_folder() / "bin/micropython")
    return Path(found) if found else None


def find_or_install() -> Path:
    found = find()
    if found:
        return found
    import rattler

    async def install() -> None:
        platform_packages = rattler.VirtualPackage.detect()
        records = await rattler.solve(
            ["conda-forge"], [PACKAGE], virtual_packages=platform_packages
        )
        await rattler.install(records, install_folder(), show_progress=False)

    print("Installing MicroPython from conda-forge ...", file=sys.stderr)
    advice = "install MicroPython's unix port and put `micropython` on PATH"
    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class
        reason = str(error).strip().splitlines()[0]
        raise UserError(f"no MicroPython could be installed ({reason}); {advice}") from error
    found = find()
    if not found:
        raise UserError(f"no MicroPython was found; {advice}")
    return found


if __name__ == "__main__":
    try:
        print(find_or_install(), flush=True)
    except UserError as error:
        sys.exit(str(error))
    os._exit(0)  # rattler's worker threads can crash an orderly shutdown
