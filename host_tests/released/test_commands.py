"""The commands, make targets and key scripts of commit 4e3c654 still do what they did."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from band_it import FIRMWARE_ROOT
from band_it.laptop.simulator import Simulator

TARGETS = (
    "art bench bench-engine flash flash-wear gallery lint logs pictures play power-cuts screens "
    "soak test test-pico test-web types web"
)
# Random presses, and the games that they played on that commit.
SCRIPTS = json.loads(Path(__file__).with_name("key_scripts.json").read_text())


def run(*command):
    done = subprocess.run(command, cwd=FIRMWARE_ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


@pytest.mark.parametrize("module", ["bench.engine_speed", "bench.pico_speed", "training.mille"])
def test_a_module_that_was_a_command_still_is(module):
    assert run(sys.executable, "-m", f"band_it.{module}", "--help").lower().startswith("usage:")


def test_the_interpreter_is_still_found_by_its_old_command(micropython):
    assert str(micropython) in run(sys.executable, "-m", "band_it.interpreter")


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_every_make_target_remains_and_is_in_the_help():
    listed = run("make", "--no-print-directory", "help").split()
    for target in TARGETS.split():
        assert target in listed and run("make", "--dry-run", target)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script["seed"])
def test_a_band_it_key_script_plays_the_same_game(script):
    unit = Simulator(seed=script["seed"], draw=False)
    unit.keys(script["keys"])
    session = unit.app.match.session
    assert (list(session.moves), list(session.game.scores)) == (script["moves"], script["scores"])
