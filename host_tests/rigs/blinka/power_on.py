"""Starts boot.py and code.py in the current folder, and obeys blinka_rig.py whenever they sleep."""

import builtins
import errno
import io
import os
import pickle
import runpy
import sys
import time
import traceback

import wires

CHIPS = {"pybadge": "samd51", "macropad": "rp2040"}

sys.dont_write_bytecode = True
requests, replies = sys.stdin.buffer, sys.stdout.buffer
sys.stdout = console = io.StringIO()
vars(wires).update(pickle.load(requests))

import board  # noqa: E402
import displayio  # noqa: E402

displayio._stop_background()
names = {"wires": wires, "board": board, "console": console, "ended": False, "app": None}
goal = compile("app.settled if app else 'skipped' in console.getvalue()", "goal", "eval")


def serve():
    """Answers requests, until one asks for time to pass."""
    global goal
    answer, goal = None, "False"  # a request may itself sleep
    while True:
        pickle.dump(answer, replies)
        replies.flush()
        kind, code = pickle.load(requests)
        if kind == "interrupt":
            raise KeyboardInterrupt
        if kind == "until" and not names["ended"]:
            goal = compile(code, "goal", "eval")
            return
        answer = eval(code, names) if kind == "eval" else exec(code, names)


def sleep(seconds):
    wires.advance(round(seconds * 1000))
    frame = sys._getframe()
    while frame and names["app"] is None:
        names["app"] = next((v for v in frame.f_locals.values() if type(v).__name__ == "App"), None)
        frame = frame.f_back
    if eval(goal, names):
        serve()


def read_only_unless_remounted(function, writes=lambda *arguments: True):
    def guarded(*arguments, **options):
        if writes(*arguments) and not wires.game_may_write:
            raise OSError(errno.EROFS, "Read-only filesystem")
        return function(*arguments, **options)

    return guarded


def run(script):
    """Each script gets a fresh interpreter, as it does on a board."""
    modules, path = set(sys.modules), list(sys.path)
    try:
        if os.path.exists(script):
            runpy.run_path(script, run_name="__main__")
    except BaseException:
        traceback.print_exc(file=console)
    sys.path[:] = path
    for name in sys.modules.keys() - modules:
        if name.partition(".")[0] in ("boards", "device", "engine"):
            del sys.modules[name]


time.sleep = sleep
os.sync = lambda: None
real_uname = os.uname()
os.uname = lambda: os.uname_result((CHIPS[wires.board_name], *real_uname[1:]))
builtins.open = read_only_unless_remounted(open, lambda path, mode="r", *_: mode not in ("r", "rb"))
for name in ("mkdir", "remove", "rename", "replace", "rmdir"):
    setattr(os, name, read_only_unless_remounted(getattr(os, name)))
run("boot.py")
run("code.py")
names["ended"] = True
serve()
