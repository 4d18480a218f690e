"""Pictures and times as read from the emulated Pico's buses."""

import textwrap

import pytest

from band_it import board_files
from band_it.rigs.emulator import EmulatedPico, I2cBus, Panel, SpiBus

pytestmark = pytest.mark.pico

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
OLED = Panel("ssd1306", I2cBus(sda=4, scl=5), 128, 64)
LCD_BUS = SpiBus(sck=10, mosi=11, dc=8, cs=9, reset=12)
LCD = Panel("st7789", LCD_BUS, 240, 240)

OLED_DRIVER = """
import time
from machine import I2C, Pin
bus = I2C(0, sda=Pin(4), scl=Pin(5), freq=400_000)
def commands(*values): bus.writeto(0x3C, bytes((0,) + values))
def data(values): bus.writeto(0x3C, b"\\x40" + values)
"""
LCD_DRIVER = """
import machine, struct, time
from machine import SPI, Pin
machine.freq(125_000_000, 125_000_000)
bus = SPI(1, 62_500_000, sck=Pin(10), mosi=Pin(11))
dc, cs = Pin(8, Pin.OUT), Pin(9, Pin.OUT, value=0)
def command(code, data=b""):
    dc(0); bus.write(bytes([code])); dc(1); bus.write(data)
def paint(x, y, width, height, pixels):
    command(0x2A, struct.pack(">2H", x, x + width - 1))
    command(0x2B, struct.pack(">2H", y, y + height - 1))
    command(0x2C, pixels)
for code in 0x11, 0x21, 0x29: command(code)
"""


def where(picture, colour):
    points = ((x, y) for x in range(picture.width) for y in range(picture.height))
    return {point for point in points if picture.getpixel(point) == colour}


def test_an_oled_window_lands_in_place_and_takes_its_time_on_the_bus(power_on):
    pico = power_on(OLED_DRIVER, panel=OLED)
    pico.run(100)
    assert pico.exec("print(bus.scan())") == "[60]\n"
    pico.exec("commands(0x20, 0, 0xA1, 0xC8); data(bytes(1024))")
    start, end, size, pixel_bytes, changed, _ = pico.timeline.transfers[-1]
    assert (size, pixel_bytes, changed) == (1026, 1024, False)  # the glass is still off
    assert end - start == pytest.approx(1026 * 9 / 400, rel=0.01)
    pico.exec("commands(0xAF, 0x21, 10, 11, 0x22, 2, 3); data(b'\\x01\\x00\\x00\\x80')")
    assert where(pico.picture(), WHITE) == {(10, 16), (11, 31)}
    pico.exec("commands(0xA0, 0xC0, 0x21, 10, 11); data(b'\\x02'); commands(0xA7)")
    assert (117, 46) in where(pico.picture(), BLACK)


def test_an_oled_on_other_pins_does_not_answer(power_on):
    pico = power_on(OLED_DRIVER + "commands(0xAF)", panel=Panel("ssd1306", I2cBus(0, 1), 128, 64))
    pico.read_until(b"OSError")
    assert pico.timeline.first_change_after(0) is None


def test_an_sh1106_shows_from_its_third_column(power_on):
    drawing = """
        commands(0xA1, 0xC8, 0xAF)
        for page in range(8):
            commands(0xB0 + page, 0x02, 0x10)
            data(bytes([page == 7]) + bytes(127))
    """
    panel = Panel("sh1106", OLED.bus, 128, 64)
    pico = power_on(OLED_DRIVER + textwrap.dedent(drawing), panel=panel)
    assert pico.run_until_quiet(100)
    assert where(pico.picture(), WHITE) == {(0, 56)}


@pytest.mark.parametrize(
    ("rotation", "madctl", "x", "y"),
    [(0, 0x00, 0, 0), (90, 0x70, 0, 0), (180, 0xC0, 0, 80), (270, 0xA0, 80, 0)],
)
def test_an_st7789_is_upright_with_the_right_madctl_and_offset(power_on, rotation, madctl, x, y):
    drawing = f"""
        command(0x36, bytes([{madctl}]))
        paint({x}, {y}, 2, 1, b"\\xf8\\x00" * 2)
        paint({x} + 239, {y} + 200, 1, 1, b"\\x00\\x1f")
    """
    panel = Panel("st7789", LCD_BUS, 240, 240, rotation)
    pico = power_on(LCD_DRIVER + textwrap.dedent(drawing), panel=panel)
    pico.run_until_quiet(100)
    picture = pico.picture()
    assert (where(picture, RED), where(picture, BLUE)) == ({(0, 0), (1, 0)}, {(239, 200)})


def test_a_deselected_panel_hears_nothing(power_on):
    pico = power_on(LCD_DRIVER + "cs(1); paint(0, 0, 1, 1, b'\\xf8\\x00')", panel=LCD)
    pico.run_until_quiet(100)
    assert not where(pico.picture(), RED)


FRAMES = """
strip = bytearray(n % 251 for n in range(12_000))
button = Pin(13, Pin.IN, Pin.PULL_UP)
time.sleep_ms(300 - time.ticks_ms())
for frame in range(10):
    began = time.ticks_us()
    strip[6000] = button()
    while time.ticks_diff(time.ticks_us(), began) < 3000: pass
    paint(0, 0, 100, 60, strip)
    time.sleep_ms(320 + 20 * frame - time.ticks_ms())
"""


def test_a_frame_is_thinking_plus_sending_and_only_new_pixels_are_a_change(power_on):
    pico = power_on(LCD_DRIVER + FRAMES, panel=LCD)
    pico.press(13, at_ms=390)
    assert not pico.run_until_quiet(50, limit_ms=350)
    assert pico.run_until_quiet(50)
    frames = pico.timeline.frames(since_ms=299)
    assert [frame.pixel_bytes for frame in frames] == [12_000] * 10
    sending_ms = 12_000 * 8 / 62_500
    assert all(3 + sending_ms < frame.duration_ms < 3.8 + sending_ms for frame in frames)
    (changing,) = (t for t in pico.timeline.transfers if t.changed_picture and t.start_ms > 310)
    assert 403 < changing.start_ms < 405
    halfway = changing.start_ms + sending_ms / 2
    assert pico.timeline.first_change_after(310) == pytest.approx(halfway, abs=0.001)


@pytest.mark.parametrize(
    ("main", "panel"),
    [
        (LCD_DRIVER + FRAMES, LCD),
        (OLED_DRIVER + "commands(0x20, 0, 0xAF); data(bytes(range(256)) * 4)", OLED),
    ],
    ids=["spi", "i2c"],
)
def test_bus_shortcuts_change_no_pixel_and_no_time_that_matters(power_on, main, panel):
    quick, plain = power_on(main, panel=panel), power_on(main, panel=panel, shortcuts=False)
    quick.run(550)
    plain.run(550)
    assert quick.picture() == plain.picture()
    assert len(quick.timeline.transfers) > 1
    for ours, theirs in zip(quick.timeline.transfers, plain.timeline.transfers, strict=True):
        assert ours[2:] == theirs[2:]
        assert ours[:2] == pytest.approx(theirs[:2], abs=0.02)


def test_a_board_file_gives_the_wiring(stock_image):
    main = LCD_DRIVER + "command(0x36, b'\\x60'); paint(3, 0, 1, 1, b'\\xf8\\x00')"
    board = board_files.load("waveshare-lcd-1.3")
    with EmulatedPico.for_board(board, stock_image, {"main.py": main.encode()}) as pico:
        pico.press("spin")
        pico.run(100)
        assert where(pico.picture(), RED) == {(3, 0)}
        assert pico.exec("print([Pin(n, Pin.IN, Pin.PULL_UP)() for n in (15, 16)])") == "[0, 1]\n"
