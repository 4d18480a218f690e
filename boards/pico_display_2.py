"""A Pico under Pimoroni's Pico Display Pack 2.0.

A, B and X hold. Y spins. A long press of B is the menu.
"""

NAME = "pico-display-2"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "st7789",
    "width": 320,
    "height": 240,
    "rotation": 90,
    "spi": 0,
    "sck": 18,
    "mosi": 19,
    "cs": 17,
    "dc": 16,
    "backlight": 20,
    "hertz": 62_500_000,
    "vcom": 0x1F,
    "gate": 0x35,
}
BUTTONS = {"hold1": 12, "hold2": 13, "hold3": 14, "spin": 15}
KEEP_HIGH = (6, 7, 8)  # turns the RGB LED off; it is on 26, 27 and 28 on the 2.8-inch pack
BATTERY = {"pin": 29, "divider": 3, "empty_mv": 3000, "full_mv": 4100, "usb_sense": 24}
LINK = {"uart": 0, "tx": 0, "rx": 1}
