"""The stand-in filesystem that imports go through, on real MicroPython."""

import subprocess

import pytest

from band_it import FIRMWARE_ROOT, build

SCRIPT = """
import os, sys
sys.path.insert(0, %r)
from device import quick_imports
code = os.getcwd() + "/code"
sys.path.insert(0, code)
opened = []
quick_imports.open = lambda path, mode: opened.append(path) or open(path, mode)

quick_imports.start(code)
import pack.compiled, pack.both, pack.folder
print(pack.compiled.KIND, pack.both.KIND, pack.folder.KIND, len(opened))
print(open(pack.compiled.__file__[:-12] + "art.bin", "rb").read())
try:
    import pack.absent
except ImportError:
    print("absent")
quick_imports.stop()
import pack.later
print(pack.later.KIND, sorted(os.listdir(code)), len(opened))
"""


@pytest.mark.parametrize("interpreter", ["micropython", "oldest_micropython"])
def test_imports_find_what_they_would_without_it_and_go_on_once_it_stops(
    request, interpreter, tmp_path
):
    files = {"both.py": b"KIND = 'source'", "folder/__init__.py": b"KIND = 'folder'"}
    files["art.bin"] = b"art"
    for name in ("compiled", "both", "folder", "later"):
        files[f"{name}.mpy"] = build.compile_module(name, b"KIND = 'bytecode'")
    for name, content in files.items():
        (tmp_path / "code/pack" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "code/pack" / name).write_bytes(content)
    command = [request.getfixturevalue(interpreter), "-c", SCRIPT % str(FIRMWARE_ROOT)]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).splitlines() == [
        "bytecode source folder 3",
        "b'art'",
        "absent",
        "bytecode ['pack'] 4",
    ]


INTERRUPTED = """
import os, sys
sys.path.insert(0, %r)
from device import quick_imports
quick_imports.start(os.getcwd())
sys.path.insert(0, os.getcwd())

class Failing:
    def listdir(path):
        raise %s

quick_imports.os = Failing
try:
    import there
except BaseException as error:
    print(type(error).__name__)
quick_imports.os = os
import there
"""


@pytest.mark.parametrize("fault", ["KeyboardInterrupt", "MemoryError"])
def test_a_fault_in_a_look_up_is_not_taken_for_a_missing_module(micropython, tmp_path, fault):
    (tmp_path / "there.mpy").write_bytes(build.compile_module("there", b"print('found')"))
    command = [micropython, "-c", INTERRUPTED % (str(FIRMWARE_ROOT), fault)]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == [fault, "found"]
