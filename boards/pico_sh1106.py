"""The reference build with the SH1106 that most 1.3-inch OLEDs have.

Three holds under the reels and a big spin button. Menu, coin and the lamps may be left unwired.
"""

NAME = "pico-sh1106"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "sh1106",
    "width": 128,
    "height": 64,
    "i2c": 0,
    "sda": 4,
    "scl": 5,
    "address": 0x3C,
    "hertz": 400_000,
    "column_offset": 2,  # try 0 if the picture sits two pixels to the right
}
BUTTONS = {"hold1": 10, "hold2": 11, "hold3": 12, "spin": 13, "menu": 14, "coin": 15}
PIEZO = 16
LAMPS = {"hold1": 18, "hold2": 19, "hold3": 20, "spin": 21}
BATTERY = {"pin": 29, "divider": 3, "empty_mv": 3000, "full_mv": 4100, "usb_sense": 24}
LINK = {"uart": 0, "tx": 0, "rx": 1}
