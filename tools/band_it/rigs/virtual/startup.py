"""Runs inside the unix port, and does what a Pico does between reset and its REPL."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from band_it.rigs.models.on_board import machine, wires

    micropython_sys: Any
    select: Any
    vfs: Any
else:
    import select

    import machine
    import vfs
    import wires

    micropython_sys = sys

_BLOCK_SIZE = 4096
_BLOCK_COUNT_REQUEST, _BLOCK_SIZE_REQUEST, _ERASE_REQUEST = 4, 5, 6


class ImageFile:
    """A block device. The unix port does not buffer files, so a kill is a power cut."""

    def __init__(self, descriptor: int) -> None:
        self._file = open(descriptor, "r+b")  # noqa: SIM115
        self._blocks = self._file.seek(0, 2) // _BLOCK_SIZE
        self._blank = b"\xff" * _BLOCK_SIZE

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._file.seek(block * _BLOCK_SIZE + offset)
        self._file.readinto(buffer)

    def writeblocks(self, block: int, buffer: bytes, offset: int) -> None:
        self._file.seek(block * _BLOCK_SIZE + offset)
        self._file.write(buffer)

    def ioctl(self, request: int, block: int) -> int:
        if request == _ERASE_REQUEST:
            self.writeblocks(block, self._blank, 0)
        return {_BLOCK_COUNT_REQUEST: self._blocks, _BLOCK_SIZE_REQUEST: _BLOCK_SIZE}.get(
            request, 0
        )


class Orders:
    """Lines from the host, obeyed whenever the board's program sleeps."""

    def __init__(self, descriptor: int) -> None:
        self._pipe = open(descriptor, "rb")  # noqa: SIM115
        self._orders, self._keyboard = select.poll(), select.poll()
        self._orders.register(self._pipe, select.POLLIN)
        self._keyboard.register(sys.stdin, select.POLLIN)

    def obey(self) -> None:
        for _ in self._orders.ipoll(0):
            order, _, button = self._pipe.readline().decode().strip().partition(" ")
            if not order:
                sys.exit()  # the host has gone
            elif button:
                wires.set_button(button, order == "down")
            elif order == "stop" and self._keyboard.poll(0):  # else a prompt took that Ctrl-C
                raise KeyboardInterrupt


def mount(flash: ImageFile) -> None:
    try:
        filesystem = vfs.VfsLfs2(flash, progsize=256)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        filesystem = vfs.VfsLfs2(flash, progsize=256)
    vfs.umount("/")
    vfs.mount(filesystem, "/")
    os.chdir("/")
    sys.path[:] = ["", ".frozen", "/lib"]


def run(name: str) -> bool:
    """Whether the file, if there is one, ran to its end."""
    try:
        with open(name) as file:
            source = file.read()
    except OSError:
        return True
    try:
        exec(compile(source, name, "exec"), __import__("__main__").__dict__)
    except (Exception, KeyboardInterrupt) as error:
        micropython_sys.print_exception(error)
        return False
    return True


def start(image: int, orders: int, held: "list[str]", run_main: bool, hard_reset: int) -> None:
    setattr(machine, "reset", lambda: sys.exit(hard_reset))  # noqa: B010
    for button in held:
        wires.set_button(button, True)
    wires.on_sleep = Orders(orders).obey
    mount(ImageFile(image))
    if run("boot.py") and run_main:
        run("main.py")
    os.putenv("MICROPYINSPECT", "1")  # go on to the REPL; a reset exits before this line
