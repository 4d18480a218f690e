import csv
import os
import sys
from xml.etree import ElementTree

import pytest

from band_it import FIRMWARE_ROOT, board_files
from band_it.kit import wiring

SVG = "{http://www.w3.org/2000/svg}"
PICO = board_files.load("pico-oled")


def wires(picture):
    return {title.text for title in ElementTree.fromstring(picture).iter(SVG + "title")}


@pytest.mark.parametrize("name", ["pico-oled", "pico-ili9341", "esp32s3-oled", "youmaketech-oled"])
def test_every_pin_of_the_board_file_has_its_wire(name):
    board = board_files.load(name)
    ends = {
        wire.rpartition(" to GP")[2].lstrip("IO") for wire in wires(wiring.picture(board)) if wire
    }
    assert {str(pin) for pin, job in board.wiring if "battery" not in job} <= ends


def test_the_picture_in_the_docs_is_todays():
    assert (FIRMWARE_ROOT / "docs/pictures/wiring.svg").read_text("utf-8") == wiring.picture(PICO)


def test_a_makers_own_file_gets_its_own_wiring_and_parts(run, tmp_path):
    source = PICO.path.read_text().replace("pico-oled", "mine").replace("PIEZO = 16\n", "")
    (tmp_path / "a<b>.py").write_text(source.replace('"spin": 13', '"spin": (26, 27)'))
    assert "only if NAME" in run("kit", "--board", "a<b>.py", "--out", "kit").err
    assert sorted(os.listdir("kit")) == ["parts.csv", "wiring.svg"]
    assert "button spin to GP27" in wires((tmp_path / "kit/wiring.svg").read_text("utf-8"))
    with open("kit/parts.csv", encoding="utf-8-sig") as file:
        parts = [(row["part"], row["count"]) for row in csv.DictReader(file)]
    assert ("Push button, normally open", "5") in parts and "piezo" not in str(parts)


def test_the_reference_build_gets_everything_at_the_sizes_given(run, tmp_path):
    run("kit", "--board", "pico-oled", "--out", "kit", "--set", "thickness=4,2")
    wanted = "cabinet-1.svg cabinet.pdf cabinet-test-piece.pdf case-base.stl case-lid.stl case.png"
    assert set(wanted.split()) < set(os.listdir("kit"))
    assert "thickness=4.2 " in (tmp_path / "kit/dimensions.txt").read_text()


def test_without_the_extra_it_writes_the_wiring_and_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "band_it.kit.sheets", None)
    monkeypatch.delattr("band_it.kit.sheets", raising=False)
    assert "make kit" in run("kit", "--board", "pico-oled", "--out", "kit").err
    assert sorted(os.listdir("kit")) == ["parts.csv", "wiring.svg"]


@pytest.mark.parametrize("change", ["thicknes=3", "thickness=nan", "thickness=90", "thickness"])
def test_a_wrong_size_is_refused_before_anything_is_written(run, change):
    assert (
        "thickness"
        in run("kit", "--board", "pico-oled", "--out", "k", "--set", change, status=2).err
    )
    assert os.listdir() == []


def test_a_picture_larger_than_its_module_is_refused(run):
    change = "--set", "lit_width=60"
    assert "module" in run("kit", "--board", "pico-oled", "--out", "k", *change, status=2).err


@pytest.mark.parametrize("name", ["thumby", "macropad", "waveshare-lcd-2"])
def test_a_ready_made_board_has_no_kit(run, name):
    assert "ready made" in run("kit", "--board", name, "--out", "kit", status=1).err
