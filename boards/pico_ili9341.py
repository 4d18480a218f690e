"""A Pico, a 320x240 ILI9341 module, four to six buttons and a piezo.

Three holds under the reels and a big spin button. Menu and coin may be left unwired.
"""

NAME = "pico-ili9341"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "ili9341",
    "width": 320,
    "height": 240,
    "rotation": 90,
    "spi": 0,
    "sck": 18,
    "mosi": 19,
    "cs": 17,
    "dc": 20,
    "reset": 21,
    "backlight": 22,
    "hertz": 31_250_000,
}
BUTTONS = {"hold1": 10, "hold2": 11, "hold3": 12, "spin": 13, "menu": 14, "coin": 15}
PIEZO = 16
BATTERY = {"pin": 29, "divider": 3, "empty_mv": 3000, "full_mv": 4100, "usb_sense": 24}
LINK = {"uart": 0, "tx": 0, "rx": 1}
