"""A Pico under Waveshare's Pico-LCD-1.44.

Keys 0, 1 and 2 hold. Key 3 spins. A long press of key 1 is the menu.
"""

NAME = "waveshare-lcd-1.44"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "st7735",
    "tab": "green",
    "width": 128,
    "height": 128,
    "rotation": 90,
    "spi": 1,
    "sck": 10,
    "mosi": 11,
    "cs": 9,
    "dc": 8,
    "reset": 12,
    "backlight": 13,
    "hertz": 15_625_000,
}
BUTTONS = {"hold1": 15, "hold2": 17, "hold3": 2, "spin": 3}
BATTERY = {"pin": 29, "divider": 3, "empty_mv": 3000, "full_mv": 4100, "usb_sense": 24}
LINK = {"uart": 0, "tx": 0, "rx": 1}
