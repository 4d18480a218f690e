"""The one owner of memory: which code stays loaded, and when garbage is collected.

Code is imported where it is first needed, and only this module ever unloads any. The shell tells
`Memory` of screens coming and going. Code for a single job is imported inside `with Borrowing()`.
While memory is plentiful all of it stays, since even a small module takes 10 ms to load again.
"""

import gc
import sys

from engine import const

# CPython has memory to spare, and its tests want one copy of each class.
_ON_A_BOARD = sys.implementation.name != "cpython"

# Free bytes, on a 32-bit chip. Below the first, code is unloaded until the second is passed.
_TOO_LITTLE = const(40_000)
_PLENTY = const(100_000)
_SHELL = const(60_000)  # what is still to be loaded when this module is
# Bytes between collections. Left alone, MicroPython collects only once the heap is full, so what
# stays is strewn all over it, and no large piece is left.
_GARBAGE_WHEN_SHORT = const(8000)
_WORD_SCALE = 2 if sys.maxsize >> 32 else 1
# CircuitPython compiles what it loads, and needs all the room that it can get for that.
_short_for_good = sys.implementation.name == "circuitpython"

# These have done their work by the time a screen opens, as has each driver's `_setup` module.
_SET_UP_CODE = ("device.draw.looks", "device.storage.startup")

_LOG_CODE = ("device.storage.results", "device.storage.ring", "device.storage.scores")

_MOST_SPARE_NAMES = const(640)
_GAP_WORDS = const(192)  # for the variables of every function that a frame has open at once
_MOST_CRUMBS = const(3000)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _remember_built_ins() -> None:
    """Otherwise each import of one of these first looks for a file of that name, for 5 ms."""
    path = sys.path[:]
    sys.path[:] = [".frozen"]
    try:
        for name in ("array", "binascii", "io", "json", "machine", "os", "struct", "time"):
            try:
                sys.modules[name] = __import__(name)
            except ImportError:  # not every port has each one built in
                pass
    finally:
        sys.path[:] = path


if sys.implementation.name == "micropython":
    _remember_built_ins()


def _take_stock(enough: int) -> None:
    """Decides whether memory is short, and how much garbage may gather."""
    global _short
    free = gc.mem_free()
    _short = _short_for_good or free < enough * _WORD_SCALE
    if _short and "device.quick_imports" in sys.modules:
        sys.modules["device.quick_imports"].stop()
    if hasattr(gc, "threshold"):
        gc.threshold(_GARBAGE_WHEN_SHORT * _WORD_SCALE if _short else free // 2)


_short = False
if _ON_A_BOARD:
    _take_stock(_PLENTY + _SHELL)


class Borrowing:
    """What a `with` block imports is freed as soon as the code that uses it has done."""

    def __enter__(self) -> None:
        self._before = loaded()

    def __exit__(self, *exception: object) -> None:
        if _short:
            unload_all_but(self._before)


class Memory:
    """Keeps the shell's code, and for each open screen what was loaded to open it."""

    def __init__(self) -> None:
        self._needed: list[tuple[str, ...]] = []
        self._spare_code = self._garbage = False
        _forget_pio_assembler()
        self._drop_set_up_code()
        for name in loaded():
            if name in _LOG_CODE:
                unload(name)  # a first start has looked through the log
        self._needed.append(loaded())
        if _short:
            collect()

    def _drop_set_up_code(self) -> None:
        for name in loaded():
            if name in _SET_UP_CODE or name.endswith("_setup") or name.startswith("boards."):
                unload(name)

    def screen_opened(self) -> None:
        if _short:
            self._drop_set_up_code()
            unload("device.screens.start")
        self._needed.append(loaded())
        self._spare_code = False

    def screen_closed(self) -> None:
        self._needed.pop()
        self._spare_code = True  # the next screen may want the same code, so it goes later

    def all_screens_closed(self) -> None:
        del self._needed[1:]
        self.shed()

    def shed(self) -> None:
        """Unloads what no open screen needs, such as a table's view or its computer player."""
        self._spare_code = False
        if _short:
            unload_all_but(self._needed[-1])

    def ran_out(self) -> None:
        """Keeps only the shell from now on. What an open screen still uses is not freed."""
        global _short, _short_for_good
        _short = _short_for_good = _ON_A_BOARD
        self._needed = [self._needed[0]] * len(self._needed)
        self.shed()
        collect()

    def presses_handled(self) -> None:
        if self._spare_code:
            self.shed()

    def garbage_made(self) -> None:
        self._garbage = True

    def still(self) -> None:
        """Nothing moves, so a collection will not be seen."""
        if self._garbage:
            self._garbage, was_short = False, _short
            collect()
            if _short and not was_short:
                self._needed = [self._needed[0]] * len(self._needed)
                self.shed()


def make_room_for_names() -> None:
    """MicroPython's table of names grows by one piece of 9 KB, in the middle of the first game.

    A small heap has no such piece by then, and not even a crash could be logged. So it is filled
    with throwaway names now, until it has grown.
    """
    for batch in range(_MOST_SPARE_NAMES // 32 if _short and hasattr(gc, "threshold") else 0):
        collect()
        before = gc.mem_alloc()
        for number in range(32):
            hasattr(gc, "%x" % (256 + batch * 32 + number))
        if gc.mem_alloc() - before > 4000 * _WORD_SCALE:
            return


def _forget_pio_assembler() -> None:
    if _ON_A_BOARD and "rp2" in sys.modules:
        del sys.modules["rp2"]
        main = __import__("__main__")
        if hasattr(main, "rp2"):  # the port's _boot.py leaves it there
            delattr(main, "rp2")


def find(path: str) -> "Any":
    """What "package.module.name" stands for. The module is imported if need be."""
    module, name = path.rsplit(".", 1)
    return getattr(load(module), name)


def load(name: str) -> "Any":
    if name not in sys.modules:
        if _short:
            collect()  # code that settled among garbage would leave the heap in crumbs
        __import__(name)
    return sys.modules[name]


def loaded() -> "tuple[str, ...]":
    return tuple(sys.modules)


def unload(name: str) -> None:
    """The module's memory is free once nothing of it is running or referred to."""
    if _ON_A_BOARD and name in sys.modules:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


def unload_all_but(kept: "tuple[str, ...]") -> None:
    """Makes no list of them, since there may be no room for one."""
    while _ON_A_BOARD:
        for name in sys.modules:
            if name not in kept and name[:7] in ("device.", "engine."):
                break
        else:
            return
        unload(name)


def memory_is_short() -> bool:
    return _short


def collect() -> None:
    if _ON_A_BOARD:
        gc.collect()
        _take_stock(_PLENTY if _short else _TOO_LITTLE)


def clear_the_way() -> None:
    """For an animation: no collection, and a wide gap as the first free place in the heap.

    MicroPython takes a large function's variables from the heap at every call, searching from the
    first free block. Among crumbs that costs a third of a frame, so they are filled with garbage.
    """
    if hasattr(gc, "threshold"):
        gc.threshold(-1)
        try:
            if not _short:
                _fill_crumbs()
        except MemoryError:  # the frames will only be slower
            pass


def _fill_crumbs() -> None:
    """This and its callers must stay small, or their own variables leave a crumb behind."""
    gap = [0] * _GAP_WORDS
    beyond = id((0,) * _GAP_WORDS)
    for _ in range(_MOST_CRUMBS // 32):
        if max(map(id, zip(range(32)))) > beyond:  # each tuple of one fills a block
            break
    gap.clear()
