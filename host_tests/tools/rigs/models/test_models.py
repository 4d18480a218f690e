"""The models must object to wrong drivers, or passing them would mean nothing."""

import os
import subprocess
import time

import numpy as np
import pytest

from band_it import board_files
from band_it.rigs.models import ModelFault, Monitor, install
from band_it.rigs.models.oled import OledModel
from band_it.rigs.models.tft import TftModel
from host_tests.rigs.pin_rig import PinRig


def display(board):
    return board_files.load(board).displays[0]


def send_to_st7789(steps):
    """Steps are waits in milliseconds, and commands in hex with their arguments."""
    model, now_ms = TftModel(display("picosystem")), 0
    for step in steps:
        if isinstance(step, int):
            now_ms += step
        else:
            line = bytes.fromhex(step)
            model.take(line[:1], False, now_ms)
            if line[1:]:
                model.take(line[1:], True, now_ms)
    return model


STARTED = ("01", 150, "3a05", "21", "11", 120)


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        (("11",), "without a reset"),
        (("01", 4, "3a05"), "within 5 ms"),
        (("01", 119, "11"), "within 120 ms"),
        (("01", 150, "11", 119, "29"), "within 120 ms"),
        (("01", 150, "29"), "while asleep"),
        (("01", 150, "2c"), "16 bits"),
        ((*STARTED, "10", 50, "11"), "within 120 ms"),
        ((*STARTED, "2a000000f0", "2c0000"), "leave the RAM"),
        ((*STARTED, "2a00000000", "2b00000000", "2c00000000"), "within the window"),
        ((*STARTED, "2a0000", "2c"), "short of arguments"),
        ((*STARTED, "2100"), "no command asked for"),
    ],
)
def test_the_st7789_objects(steps, complaint):
    with pytest.raises(ModelFault, match=complaint):
        send_to_st7789(steps)


def test_a_square_st7789_turned_over_needs_its_offset_of_80():
    def fill_from(row):
        rows = f"2b{row:04x}{row + 239:04x}"
        model = send_to_st7789((*STARTED, "36c0", rows, "2c" + "f800" * 240 * 240, "29"))
        model.set_backlight(1)
        return model.noise_shown, bool((model.pixels() == (255, 0, 0)).all())

    assert fill_from(0) == (True, False)
    assert fill_from(80) == (False, True)


@pytest.mark.parametrize(
    ("board", "commands", "complaint"),
    [
        ("pico-oled", "af", "before its panel supply"),
        ("pico-oled", "8d14 a81f af", "not set up for 64 rows"),
        ("thumby", "8d14 a827 af", "inner current source"),
        ("pico-sh1106", "2000", "no command 0x20"),
        ("pico-sh1106", "ad8a af", "before its panel supply"),
    ],
)
def test_the_oleds_object(board, commands, complaint):
    with pytest.raises(ModelFault, match=complaint):
        OledModel(display(board)).take(bytes.fromhex(commands), False, 0)


@pytest.mark.parametrize(("first_column", "noise"), [(0, True), (2, False)])
def test_an_sh1106_written_from_column_0_shows_noise(first_column, noise):
    model = OledModel(display("pico-sh1106"))
    for page in range(8):
        model.take_i2c(bytes((0, 0xB0 + page, first_column, 0x10)), 0)
        model.take_i2c(b"\x40" + bytes(128), 0)
    model.take_i2c(bytes.fromhex("80a1 80c8 80af"), 0)
    assert model.noise_shown == bool(model.pixels().any()) == noise


OPEN_SPI = "spi = SPI(1, 62_500_000, polarity=0, phase=0, sck=Pin(10), mosi=Pin(11), miso=None)"
OTHER_PINS = "Pin(9, Pin.OUT, value=0); Pin(8, Pin.OUT, value=0); Pin(12, Pin.OUT, value=1)"


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ((OTHER_PINS, OPEN_SPI), "without DC driven"),  # the bus takes GP8 for MISO
        ((OPEN_SPI, OTHER_PINS, "Pin(12).value(0); Pin(12).value(1)"), "pulse is too short"),
        ((OPEN_SPI.replace("Pin(10)", "Pin(14)"), OTHER_PINS), "not on the panel's sck"),
    ],
)
def test_the_circuit_objects(micropython, tmp_path, lines, complaint):
    script = "\n".join(("from machine import SPI, Pin", *lines, "spi.write(b'\\x01')"))
    with pytest.raises(ModelFault, match=complaint):
        PinRig(micropython, "waveshare-lcd-1.3", tmp_path, script=script, version=(1, 19))


def test_a_whole_frame_in_one_transfer_times_out_at_100_khz(micropython, tmp_path):
    script = """
from machine import I2C, Pin
try:
    I2C(0, sda=Pin(4), scl=Pin(5), freq=100_000).writeto(0x3C, b"\\x00" + b"\\xe3" * 1024)
except OSError as error:
    print(error)
"""
    with PinRig(micropython, "pico-oled", tmp_path, script=script) as rig:
        rig.wait(100)
        assert "ETIMEDOUT" in rig.output


def test_a_monitor_sees_the_screen_of_a_freely_running_board(micropython, tmp_path):
    board = board_files.load("pico-oled")
    install(board, tmp_path, live=True, monitor=True)
    monitor = Monitor(board, tmp_path)
    script = """
from machine import I2C, Pin
I2C(0, sda=Pin(4), scl=Pin(5), freq=400_000).writeto(0x3C, b"\\x00\\x8d\\x14\\xa5\\xaf")
"""
    environment = {**os.environ, "MICROPYPATH": f"{tmp_path}:.frozen"}
    subprocess.run([micropython, "-c", script], env=environment, check=True, timeout=30)
    deadline = time.monotonic() + 30
    while not np.array(monitor.picture()).all():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    monitor.close()
    assert monitor.faults == []
