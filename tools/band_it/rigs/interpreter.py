"""Finds real MicroPython (the unix port), and installs conda-forge's build where there is one."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from band_it.build import OLDEST_MICROPYTHON
from band_it.errors import UserError

PACKAGE = "micropython >=1.26"
OLDEST_PACKAGE = "micropython {}.{}.*".format(*OLDEST_MICROPYTHON)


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
    advice = "install MicroPython's unix port and put `micropython` on PATH"
    return find() or _install(PACKAGE, install_folder(), find, advice)


def find_oldest() -> Path | None:
    """The oldest release that the game runs on: BAND_IT_OLDEST_MICROPYTHON, or the one here."""
    named = os.environ.get("BAND_IT_OLDEST_MICROPYTHON")
    found = shutil.which(named or _oldest_folder() / "bin/micropython")
    return Path(found) if found else None


def find_or_install_oldest() -> Path:
    advice = "build its unix port and name it in BAND_IT_OLDEST_MICROPYTHON"
    return find_oldest() or _install(OLDEST_PACKAGE, _oldest_folder(), find_oldest, advice)


def _oldest_folder() -> Path:
    return install_folder().with_name("micropython-oldest")


def _install(package: str, folder: Path, locate: Callable[[], Path | None], advice: str) -> Path:
    import rattler

    async def install() -> None:
        platform_packages = rattler.VirtualPackage.detect()
        records = await rattler.solve(
            ["conda-forge"], [package], virtual_packages=platform_packages
        )
        await rattler.install(records, folder, show_progress=False)

    print(f"Installing {package} from conda-forge ...", file=sys.stderr)
    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class
        reason = str(error).strip().splitlines()[0]
        raise UserError(f"no MicroPython could be installed ({reason}); {advice}") from error
    found = locate()
    if not found:
        raise UserError(f"no MicroPython was found; {advice}")
    return found


if __name__ == "__main__":
    try:
        print(find_or_install_oldest() if "--oldest" in sys.argv else find_or_install(), flush=True)
    except UserError as error:
        sys.exit(str(error))
    os._exit(0)  # rattler's worker threads can crash an orderly shutdown
