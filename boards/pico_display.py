"""A Pico under Pimoroni's 1.14-inch Pico Display Pack.

A, B and X hold. Y spins. A long press of B is the menu.
"""

NAME = "pico-display"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "st7789",
    "width": 240,
    "height": 135,
    "rotation": 90,
    "spi": 0,
    "sck": 18,
    "mosi": 19,
    "cs": 17,
    "dc": 16,
    "backlight": 20,
    "hertz": 62_500_000,
    "vcom": 0x1F,
}
BUTTONS = {"hold1": 12, "hold2": 13, "hold3": 14, "spin": 15}
KEEP_HIGH = (6, 7, 8)  # turns the RGB LED off
BATTERY = {"pin": 29, "divider": 3, "empty_mv": 3000, "full_mv": 4100, "usb_sense": 24}
LINK = {"uart": 0, "tx": 0, "rx": 1}
