"""Joins the page's files, the interpreter and the compiled firmware into one HTML file."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from band_it import FIRMWARE_ROOT, build
from band_it.board_files import Board
from band_it.web.interpreter import find_or_fetch

PAGE = Path(__file__).with_name("page")
# They become one module, in this order, so each may use what those before it declare.
SCRIPTS = ("screen.js", "speaker.js", "flash.js", "buttons.js", "main.js")
# The page is its own driver, and WebAssembly has no viper.
LEFT_OUT = ("device/drivers/", "device/circuitpython/", "device/draw/fast_blit.py")


def firmware_files(board: Board) -> dict[str, bytes]:
    """The board's own modules less its drivers, with the records and the browser's board."""
    names = [name for name in build.source_names(board) if not name.startswith(LEFT_OUT)]
    sources = {name: build.read_source(name) for name in names}
    for path in sorted(FIRMWARE_ROOT.glob("engine/records/*.py")):
        sources[f"engine/records/{path.name}"] = path.read_bytes()
    sources["browser_board.py"] = (PAGE / "browser_board.py").read_bytes()
    files = {}
    for name, content in sources.items():
        if name.endswith(".py"):
            files[name.removesuffix("py") + "mpy"] = build.compile_module(name, content)
        else:
            files[name] = content
    return files


def build_page(board: Board) -> str:
    interpreter = find_or_fetch()
    cargo = {
        "panel": {"width": board.width, "height": board.height, "colour": board.colour},
        "wasm": _base64(interpreter.wasm),
        "files": {name: _base64(content) for name, content in firmware_files(board).items()},
    }
    style = _read("style.css")
    script = "\n".join(map(_read, SCRIPTS))
    # The browser itself then refuses to load, or to run, anything that is not in this file.
    policy = (
        "default-src 'none'; connect-src data:; img-src data:; base-uri 'none'; "
        f"style-src {_fingerprint(style)}; "
        f"script-src {_fingerprint(interpreter.script)} {_fingerprint(script)} 'wasm-unsafe-eval'"
    )
    return Template(_read("index.html")).substitute(
        policy=policy,
        style=style,
        cargo=json.dumps(cargo, separators=(",", ":")),
        licence=_read("micropython-licence.txt"),
        interpreter=interpreter.script,
        script=script,
    )


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _fingerprint(text: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'"
