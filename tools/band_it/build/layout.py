"""Where an installation lies on a board. Paths are relative to the root of its flash."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from band_it.board_files import Board

DATA_FOLDER = "bandit-data"
LAUNCHER_MARK = b"# Band-It launcher."
_SEAL = b"# If this file is changed, `band-it flash` keeps a copy of it. Seal: "
# Launchers from before they were sealed, with the board's name and folder taken out.
_UNSEALED = ("49cf8f82b80b", "4bf7cf536786", "165bef5c2d23", "5ff5511cb312")


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:12]


def sealed(launcher: bytes) -> bytes:
    return launcher + _SEAL + _digest(launcher).encode() + b"\n"


def is_untouched(launcher: bytes) -> bool:
    """Whether it is just as some version of `band-it` wrote it."""
    general = re.sub(rb"import \w+ as|home = root.*", b"", launcher)
    return sealed(launcher.rpartition(_SEAL)[0]) == launcher or _digest(general) in _UNSEALED


@dataclass(frozen=True)
class Layout:
    """`home` is empty, except on a board whose own menu starts games from their folders."""

    home: str = ""
    circuitpython: bool = False

    @classmethod
    def of(cls, board: Board) -> "Layout":
        return cls(board.install_dir, board.runtime == "circuitpython")

    @property
    def launchers(self) -> tuple[str, ...]:
        """The files that the board starts by their names, and so may already have."""
        return ("boot.py", self.launcher) if self.circuitpython else (self.launcher,)

    @property
    def launcher(self) -> str:
        if self.circuitpython:
            return "code.py"
        # A Thumby's menu lists each folder X of /Games, and runs the X.py inside it.
        return self._at(posixpath.basename(self.home) + ".py" if self.home else "main.py")

    @property
    def code(self) -> str:
        return self._at("bandit-code")

    @property
    def manifest(self) -> str:
        return f"{self.code}/manifest.json"

    @property
    def staging(self) -> str:
        """Holds an update's files until they are all there and verified."""
        return self._at("bandit-staging")

    @property
    def update_script(self) -> str:
        """Exists from the moment an update is committed until its files are in place."""
        return self._at("bandit-update.py")

    def write_manifest(self, board_name: str, paths: Iterable[str]) -> bytes:
        """Lists the code, so that a later version can tell its leftovers from the owner's files.

        Given their contents too, it adds the first four digits of each one's SHA-256, in a row.
        More would take a second block of flash.
        """
        inside = sorted(posixpath.relpath(path, self.code) for path in paths)
        manifest: dict[str, object] = {"board": board_name, "files": inside}
        if isinstance(paths, Mapping):
            checksums = (_digest(paths[f"{self.code}/{name}"])[:4] for name in inside)
            manifest["checksums"] = "".join(checksums)
        return json.dumps(manifest, separators=(",", ":")).encode()

    def read_manifest(self, content: bytes) -> set[str]:
        """The paths that a manifest lists, none of them outside the code. Damage lists nothing."""
        try:
            paths = {posixpath.normpath(f"{self.code}/{n}") for n in json.loads(content)["files"]}
        except (ValueError, KeyError, TypeError):
            return set()
        return {path for path in paths if path.startswith(self.code + "/") and "\\" not in path}

    def _at(self, name: str) -> str:
        return posixpath.join(self.home, name)
