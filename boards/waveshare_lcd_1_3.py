"""A Pico under Waveshare's Pico-LCD-1.3.

The joystick holds: left; up, down or in; right. A or B spins. X or Y is the menu.
"""

NAME = "waveshare-lcd-1.3"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "st7789",
    "width": 240,
    "height": 240,
    "rotation": 90,
    "spi": 1,
    "sck": 10,
    "mosi": 11,
    "cs": 9,
    "dc": 8,
    "reset": 12,
    "backlight": 13,
    "hertz": 62_500_000,
    "vcom": 0x19,
    "gate": 0x35,
}
BUTTONS = {"hold1": 16, "hold2": (2, 18, 3), "hold3": 20, "spin": (15, 17), "menu": (19, 21)}
BATTERY = {"pin": 29, "divider": 3, "empty_mv": 3000, "full_mv": 4100, "usb_sense": 24}
LINK = {"uart": 0, "tx": 0, "rx": 1}
