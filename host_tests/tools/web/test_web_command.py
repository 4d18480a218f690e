"""What needs neither a browser nor npm."""

import os
import subprocess

import pytest

from band_it import board_files
from band_it.laptop.simulator import Simulator
from band_it.web.bundle import firmware_files
from engine.records.writer import record_lines

SILENT_PAGE = """
busFile = "bus"
clock = iter(range(0, 10**6, 500))
now = lambda: next(clock)
randomHex = lambda count: "00" * count
show = setBrightness = setLamps = tone = lambda *_: None
keepFlash = lambda: True
"""
VISIT = """
from browser_board import Handheld
handheld = Handheld(128, 64, False, ".", "7")
assert handheld.last_record() == ""
for down in (True, False, True, False):
    handheld.set_button(3, down)
    handheld.tick()
    handheld.tick()
assert "Hold" in handheld.words_on_screen()
print(Handheld(128, 64, False, ".", "").last_record(), end="")
"""


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("npm", "words"),
    [
        (None, "npm, which is not installed"),
        ("echo 'npm error code ENOTFOUND' >&2; exit 1", "ENOTFOUND"),
        ("echo something else > package.tgz", "wrong checksum"),
    ],
)
def test_without_the_interpreter_it_says_why_in_one_line(band_it, tmp_path, npm, words):
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    (tmp_path / "page.html").write_text("mine")
    bare = dict.fromkeys(("PATH", "HOME", "XDG_CACHE_HOME"), str(tmp_path))
    done = band_it("web", "--out", "page.html", env=bare)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr and done.stderr.count("\n") == 1
    assert (tmp_path / "page.html").read_text() == "mine"


def test_the_files_in_the_page_play_and_give_a_record_after_a_reload(micropython, tmp_path):
    for name, content in firmware_files(board_files.load("pico-oled")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "page.py").write_text(SILENT_PAGE)
    done = subprocess.run([micropython, "-c", VISIT], cwd=tmp_path, capture_output=True, text=True)

    laptop = Simulator(seed=7, draw=False)
    laptop.keys("spin spin")
    moves = laptop.app.match.session.moves
    assert len(moves) == 2
    assert done.stdout.splitlines() == list(record_lines("bandit", 7, "", 1, moves)), done.stderr
