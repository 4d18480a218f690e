"""Halves the time of an import, by answering its look-ups from each folder's listing.

For `import x`, MicroPython asks the filesystem about x, x.py and x.mpy, and each answer takes
littlefs 3 ms. This is a filesystem too, mounted over the code's folder while the game runs
and memory is plentiful.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOT_FOUND = 2
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)  # an import reads no more than the kind
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_mounted_at: "list[str]" = []


def start(folder: str) -> None:
    try:
        beneath = "/" + folder  # the same folder, by a path that misses the mount
        os.stat(beneath)
        os.mount(_Listings(beneath), folder)  # type: ignore[call-overload, unused-ignore]
        _mounted_at.append(folder)
    except (OSError, AttributeError):  # imports then take their usual time
        pass


def stop() -> None:
    """Frees the listings. Every path stays valid."""
    while _mounted_at:
        os.umount(_mounted_at.pop())


class _Listings:
    """As much of a filesystem as importing, and reading a file, need."""

    def __init__(self, beneath: str) -> None:
        self._beneath = beneath
        self._listings: dict[str, list[str]] = {}
        self._fault: BaseException | None = None

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        """MicroPython takes any exception here for "not found", so a real one waits for `open`."""
        try:
            kind = _FILE if self._fault else self._kind_of(path)
            if kind:
                return kind
        except (KeyboardInterrupt, MemoryError) as fault:
            self._fault = fault
            return _FILE
        raise OSError(_NOT_FOUND)

    def open(self, path: str, mode: str) -> "Any":
        fault, self._fault = self._fault, None
        if fault:
            raise fault
        return open(self._beneath + path, mode)

    def _kind_of(self, path: str) -> "tuple[int, ...] | None":
        last_slash = path.rfind("/")
        folder = path[:last_slash]
        if folder not in self._listings:
            self._listings[folder] = os.listdir(self._beneath + folder)
        if path[last_slash + 1 :] not in self._listings[folder]:
            return None
        return _FILE if "." in path else _FOLDER
