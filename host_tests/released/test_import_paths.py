"""Every module, name and parameter of commit 4e3c654, as listed in names.json, is still there."""

import ast
import functools
import importlib
import importlib.util
import inspect
import json
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from band_it import FIRMWARE_ROOT
from device import moved

RELEASED = json.loads(Path(__file__).with_name("names.json").read_text())
# These start the firmware or a server when imported, or run only inside a model of a board.
SCRIPTS = (
    "device.launcher",
    "device.circuitpython.boot",
    "device.circuitpython.code",
    "band_it.__main__",
    "band_it.art.__main__",
    "band_it.models.on_board.",
    "band_it.on_board.",
    "band_it.virtual.startup",
    "band_it.web.page.",
)
ONLY_ON_A_BOARD = (
    "analogio audiocore bitmaptools board digitalio displayio framebuf keypad machine "
    "microcontroller micropython neopixel_write rp2 storage supervisor synthio "
    "adafruit_display_text adafruit_display_text.label"
)


def lost_from(path):
    module = importlib.import_module(path)
    for entry in RELEASED[path]:
        name, _, parameters = entry.rstrip(")").partition("(")
        try:
            found = functools.reduce(getattr, name.split("."), module)
        except AttributeError:
            yield f"{path}: {name}"
            continue
        if parameters:
            released = parameters.split(", ")
            present = [p for p in inspect.signature(found).parameters if p not in ("self", "cls")]
            if [p for p in present if p in released] != released:
                yield f"{path}: {entry}"


def lost_from_script(path):
    tree = ast.parse(Path(importlib.util.find_spec(path).origin).read_text())
    words = {getattr(node, "name", None) or getattr(node, "id", None) for node in ast.walk(tree)}
    names = [entry.partition("(")[0].rpartition(".")[2] for entry in RELEASED[path]]
    return [f"{path}: {name}" for name in names if name not in words]


def everything_lost():
    sys.modules.update({name: MagicMock() for name in ONLY_ON_A_BOARD.split()})
    sys.modules["micropython"].viper = sys.modules["micropython"].const = lambda same: same
    for name in ("sleep_ms", "sleep_us", "ticks_add", "ticks_diff", "ticks_ms", "ticks_us"):
        setattr(sys.modules["time"], name, MagicMock())
    vars(sys.modules["builtins"]).update(ptr8=int, ptr16=int, ptr32=int, uint=int)
    for path in RELEASED:
        yield from lost_from_script(path) if path.startswith(SCRIPTS) else lost_from(path)


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=FIRMWARE_ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


def test_every_released_module_imports_and_has_its_names():
    assert python(__file__).splitlines() == []


def test_an_old_path_is_the_same_module_and_needs_no_other_import():
    check = "import device.scene as old, device.draw.scene as new; print(old is new, old.__name__)"
    assert python("-c", check) == "True device.draw.scene\n"


def test_a_module_inside_a_moved_package_is_not_loaded_twice():
    old = importlib.import_module("band_it.arena.contest")
    assert old is importlib.import_module("band_it.games.arena.contest")


@pytest.mark.parametrize("path", ["band_it.arena.nothing", "band_it.circuitpython.nothing"])
def test_a_path_that_never_was_is_still_not_found(path):
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module(path)


def test_the_project_itself_uses_no_old_path():
    for top in ("engine", "device", "tools"):
        for file in (FIRMWARE_ROOT / top).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.ImportFrom) and node.module:
                    for alias in node.names:
                        path = f"{node.module}.{alias.name}"
                        assert moved.present_path(path) == path, file
                        assert f"{node.module}:{alias.name}" not in moved.MOVES, file


if __name__ == "__main__":
    for lost in everything_lost():
        print(lost)
