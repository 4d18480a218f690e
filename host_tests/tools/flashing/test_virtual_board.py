import signal
import subprocess
import sys

import pytest
from PIL import Image

from band_it.build.littlefs_image import read_image
from band_it.errors import UserError
from band_it.link import open_board

WATCHER = b"""
from machine import Pin
import time
spin = Pin(13, Pin.IN, Pin.PULL_UP)
print("up", spin.value())
while spin.value():
    time.sleep_ms(2)
print("pressed")
while True:
    time.sleep_ms(2)
"""


def mpremote(port, *arguments):
    command = [sys.executable, "-m", "mpremote", "connect", port, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_stock_mpremote_copies_lists_and_runs_on_blank_flash(plug_in, tmp_path):
    board = plug_in()
    (tmp_path / "every-byte").write_bytes(bytes(range(256)) * 3)
    printed = mpremote(
        board.port, "cp", tmp_path / "every-byte", ":a.bin", "+", "ls", "+", "exec", "print(6 * 7)"
    )
    assert printed.split()[-3:] == ["768", "a.bin", "42"]
    assert board.files() == {"a.bin": bytes(range(256)) * 3}


@pytest.mark.parametrize("loop", ["time.sleep(100)", "while True: pass"])
def test_stock_mpremote_interrupts_a_running_program(plug_in, terminal, loop):
    board = plug_in({"main.py": f"import time\nprint('up')\n{loop}".encode()})
    with terminal(board.port) as port:
        board.restart()
        port.expect("up")
    assert mpremote(board.port, "eval", "1 + 1").strip() == "2"


def test_it_starts_as_a_pico_does(plug_in, terminal):
    board = plug_in({"boot.py": b"ran = ['boot']", "main.py": b"ran.append('main')"})
    with open_board(board.port) as link:  # a reset in the raw REPL skips main.py
        assert link.exec("print(ran)") == "['boot']\n"
    with terminal(board.port) as port:
        port.write(b"ran\r")
        port.expect("['boot', 'main']\r\n")
        port.write(b"ran.append('typed'); import machine; machine.reset()\rlen(ran)\r")
        port.expect("for more information")
        port.write(b"ran\r")
        port.expect("['boot', 'main']\r\n")


def test_buttons_reach_the_pins_and_can_be_held_at_power_on(plug_in, terminal):
    board = plug_in({"main.py": WATCHER})
    with terminal(board.port) as port:
        board.press("spin")
        port.expect("pressed")
        board.restart(holding="spin")
        port.expect("up 0")
        port.write(b"\x03")
        port.expect(">>> ")
    with pytest.raises(UserError, match="No program"):
        board.press("spin")


def test_the_command_prints_its_port_obeys_lines_and_outlives_its_input(
    micropython, band_it, tmp_path
):
    arguments = ["virtual-board", "--board", "pico-oled", "--image", "new/flash.img"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "band_it", *arguments]
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        try:
            port = process.stdout.readline().strip()
            with open_board(port) as link:
                link.write("main.py", WATCHER)
            process.stdin.write("spin wait:10\nscreenshot 'my screen.png'\nrestart\njump\n")
            process.stdin.write("screenshot x.jpg\n")
            process.stdin.close()
            answers = [process.stdout.readline()[:21].strip() for _ in range(4)]
            assert answers == ["ok", "ok", "ok", "error: 'jump' is not"]
            assert process.stdout.readline().startswith("error: x.jpg would hold a PNG")
            assert Image.open(tmp_path / "my screen.png").size == (128, 64)
            assert "Another virtual board" in band_it(*arguments).stderr
            with open_board(port) as link:
                assert link.read("main.py") == WATCHER
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, "")
    assert read_image((tmp_path / "new/flash.img").read_bytes()) == {"main.py": WATCHER}


@pytest.mark.parametrize(
    "content", [b"my thesis", b"my thesis, long." * 4096], ids=["short", "long"]
)
def test_a_file_that_is_no_flash_image_is_not_formatted(micropython, tmp_path, content):
    from band_it.rigs.virtual.image import open_image

    (tmp_path / "thesis").write_bytes(content)
    with pytest.raises(UserError, match="not a flash image"):
        open_image(tmp_path / "thesis")
    assert (tmp_path / "thesis").read_bytes() == content


def test_an_interpreter_with_no_raw_repl_is_named(plug_in, monkeypatch):
    monkeypatch.setenv("BAND_IT_MICROPYTHON", "true")
    with pytest.raises(UserError, match="has no raw REPL: put a unix port"):
        plug_in()
