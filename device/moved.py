"""Keeps released import paths working on CPython. No board gets this file.

An old path hands back the very module that now has the job, so patching one patches both.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A module or package, and where it is now: "" for a package whose modules have all left.
# "module:name" rows are for one name that left a module, which is called by its present path.
MOVES = {
    "device.colour_painter": "device.draw.colour_painter",
    "device.draw.kit:BANDIT_LOGO": "device.draw.kit:FIRST_LOGO",
    "device.draw.kit:MILLE_LOGO": "device.moved:MILLE_LOGO",
    "device.drivers.circuitpython": "device.circuitpython.hardware",
    "device.drivers.circuitpython_canvas": "device.circuitpython.canvas",
    "device.drivers.circuitpython_display": "device.circuitpython.display",
    "device.drivers.circuitpython_keys": "device.circuitpython.keys",
    "device.drivers.circuitpython_labels": "device.circuitpython.labels",
    "device.drivers.circuitpython_parts": "device.circuitpython.parts",
    "device.drivers.circuitpython_speaker": "device.circuitpython.speaker",
    "device.drivers.oled_setup:start": "device.drivers.board_setup:start_panel",
    "device.drivers.st7789": "device.drivers.tft",
    "device.drivers.st7789_setup:reset": "device.drivers.st7789_setup:start",
    "device.drivers.tft:St7789": "device.drivers.tft:Tft",
    "device.fast_blit": "device.draw.fast_blit",
    "device.kit": "device.draw.kit",
    "device.looks": "device.draw.looks",
    "device.pages": "device.storage.pages",
    "device.painter": "device.draw.painter",
    "device.reel": "device.draw.reel",
    "device.renderer": "device.draw.renderer",
    "device.scene": "device.draw.scene",
    "device.screens.bandit_table": "device.games.bandit.table",
    "device.screens.bandit_view": "device.games.bandit.view",
    "device.screens.mille_choices": "device.games.mille.choices",
    "device.screens.mille_scores": "device.games.mille.scores",
    "device.screens.mille_table": "device.games.mille.table",
    "device.screens.mille_view": "device.games.mille.view",
    "device.screens.mille_words": "device.games.mille.words",
    "device.screens.symbol_charts": "device.games.bandit.charts",
    "device.screens.result:bandit": "device.games.bandit.result:ending",
    "device.screens.result:mille": "device.screens.result:game_over",
    "device.storage:unload": "device.moved:unload",
    "device.tile_copier": "device.draw.tile_copier",
}

# Released names that the firmware no longer uses.
MILLE_LOGO = 5


def unload(module: str) -> None:
    _load("device.modules").unload("device.storage." + module)


def present_path(path: str) -> str:
    package, dot, child = path.rpartition(".")
    if path in MOVES or not package:
        return MOVES.get(path, path)
    return present_path(package) + dot + child


def _load(path: str) -> "Any":
    __import__(path)
    return sys.modules[path]


class _Alias:
    """The loader of an old path."""

    def __init__(self, present: "Any") -> None:
        self._present = present

    def create_module(self, spec: "Any") -> None:
        return None

    def exec_module(self, module: "Any") -> None:
        sys.modules[module.__name__] = _load(self._present.name)

    def get_code(self, path: str) -> "Any":
        """For `python -m`."""
        return self._present.loader.get_code(self._present.name)


def _forward_names(spec: "Any") -> None:
    """Once loaded, the module will look up in MOVES the names that it no longer has."""
    run = spec.loader.exec_module

    def look_up(name: str) -> "Any":
        if spec.name + ":" + name not in MOVES:
            raise AttributeError("module %r has no attribute %r" % (spec.name, name))
        path, present_name = MOVES[spec.name + ":" + name].split(":")
        return getattr(_load(path), present_name)

    def exec_module(module: "Any") -> None:
        module.__getattr__ = look_up
        run(module)

    spec.loader.exec_module = exec_module


class _Finder:
    def find_spec(self, path: str, folders: "Any" = None, target: "Any" = None) -> "Any":
        if not path.startswith(("device.", "band_it.")):
            return None
        machinery, present = _load("importlib.machinery"), present_path(path)
        if present == path:
            if not any(row.startswith(path + ":") for row in MOVES):
                return None
            spec = machinery.PathFinder.find_spec(path, folders)
            if spec:
                _forward_names(spec)
            return spec
        if not present:
            return machinery.ModuleSpec(path, None, is_package=True)
        spec = None if present[0] == "." else _load("importlib.util").find_spec(present)
        if spec is None:
            return None
        is_package = spec.submodule_search_locations is not None
        return machinery.ModuleSpec(path, _Alias(spec), origin=spec.origin, is_package=is_package)


_load("sys").meta_path.insert(0, _Finder())
