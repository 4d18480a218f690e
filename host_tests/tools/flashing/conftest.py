import contextlib
import time

import pytest
import serial

from band_it import board_files
from band_it.build import littlefs_image
from band_it.link import discovery


@pytest.fixture(autouse=True)
def nothing_plugged_in(monkeypatch, tmp_path):
    """No test may find a real board. Those that run the command in a process name a --port."""
    monkeypatch.setattr(discovery.list_ports, "comports", list)
    monkeypatch.setattr(discovery, "_MOUNT_POINTS", (f"{tmp_path}/mounted/*",))
    monkeypatch.delenv("BAND_IT_PORT", raising=False)


@pytest.fixture
def plug_in(micropython, tmp_path):
    """Starts a virtual board that holds the given files."""
    from band_it.rigs.virtual.board import VirtualBoard

    with contextlib.ExitStack() as stack:

        def start(files=None, board="pico-oled", blocks=352, **options):
            image = tmp_path / f"flash-{len(list(tmp_path.glob('*.img')))}.img"
            if files is not None:
                image.write_bytes(littlefs_image.make_image(files, blocks * 4096))
            virtual = stack.enter_context(VirtualBoard(board_files.load(board), image, **options))
            virtual.files = lambda: littlefs_image.read_image(image.read_bytes())
            return virtual

        yield start


@pytest.fixture
def terminal():
    """Opens a port as a person's terminal would."""

    class Terminal(serial.Serial):
        def expect(self, text):
            deadline, heard = time.monotonic() + 30, b""
            while text.encode() not in heard:
                assert time.monotonic() < deadline, heard
                heard += self.read(1)
            return heard.decode()

    return lambda port: Terminal(port, timeout=0.1)
