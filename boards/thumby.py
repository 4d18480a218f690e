"""TinyCircuits' Thumby, in either wiring. Band-It joins the games in its launcher.

The pad holds: left; up or down; right. A spins. B is the menu.
"""

NAME = "thumby"
PLATFORM = "rp2"
INSTALL_DIR = "Games/BandIt"
DISPLAY = {
    "controller": "ssd1306",
    "width": 72,
    "height": 40,
    "spi": 0,
    "sck": 18,
    "mosi": 19,
    "cs": 16,
    "dc": 17,
    "reset": 20,
    "hertz": 10_000_000,
}
# The first Thumbys leave both of these pins open, and have their panel on I2C.
OTHER_DISPLAY_IF_OPEN = (14, 15)
OTHER_DISPLAY = {
    "controller": "ssd1306",
    "width": 72,
    "height": 40,
    "i2c": 0,
    "sda": 16,
    "scl": 17,
    "reset": 18,
    "address": 0x3C,
    "hertz": 1_000_000,
}
BUTTONS = {"hold1": 3, "hold2": (4, 6), "hold3": 5, "spin": 27, "menu": 24}
PIEZO = 28
MUTED_BY = {"file": "thumby.cfg", "text": "audioenabled,0"}
LINK = {"uart": 0, "tx": 0, "rx": 1, "high": 2}  # its cable is one shared wire
# A stock Pico image may not start: some units' crystals need the longer wait of the maker's.
FIRMWARE = {
    "download": "TinyCircuits' own firmware .uf2 from its code editor, code.thumby.us",
    "boot_mode": "switch it on with down held on the pad",
    "built_for": "thumby",
}
