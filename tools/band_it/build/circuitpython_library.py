"""Finds Adafruit's display-text library, which goes onto the board with the game."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from band_it.errors import UserError

PACKAGE = "adafruit-circuitpython-display-text"
MAJOR_VERSION = 5
FOLDER = "adafruit_display_text"
_MODULES = ("__init__.py", "label.py")


def library_files() -> dict[str, bytes]:
    """The modules that the game imports, and their licence."""
    home = user_cache_path("band-it") / f"display-text-{MAJOR_VERSION}"
    found = _files_in(sys.path) or _files_in([str(home)])
    if not found:
        _download(home)
        found = _files_in([str(home)])
    if not found:
        raise UserError(
            f"Adafruit's text library could not be downloaded: check the network, or run "
            f"`pip install --no-deps '{PACKAGE}=={MAJOR_VERSION}.*'`."
        )
    return found


def _files_in(folders: Iterable[str]) -> dict[str, bytes]:
    for package in metadata.distributions(name=PACKAGE, path=list(folders)):
        licences = [file for file in package.files or () if file.name == "LICENSE"]
        if package.version.startswith(f"{MAJOR_VERSION}.") and licences:
            paths = {name: package.locate_file(f"{FOLDER}/{name}") for name in _MODULES}
            paths["LICENSE"] = package.locate_file(str(licences[0]))
            return {f"{FOLDER}/{name}": Path(str(at)).read_bytes() for name, at in paths.items()}
    return {}


def _download(home: Path) -> None:
    """Without its dependencies, which stand in for CircuitPython on a computer."""
    home.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
        fresh = Path(scratch, "fresh")
        options = ["--no-deps", "--no-compile", "--retries", "1", "--target", str(fresh)]
        command = [sys.executable, "-m", "pip", "install", *options]
        try:
            subprocess.run(
                [*command, f"{PACKAGE}=={MAJOR_VERSION}.*"],
                check=True,
                capture_output=True,
                timeout=120,
            )
            fresh.rename(home)
        except (OSError, subprocess.SubprocessError):
            return  # the caller looks again: another run may have got there first
