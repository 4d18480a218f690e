"""Pimoroni's PicoSystem.

The pad holds: left; up or down; right. A or B spins. X or Y is the menu.
"""

NAME = "picosystem"
PLATFORM = "rp2"
DISPLAY = {
    "controller": "st7789",
    "width": 240,
    "height": 240,
    "spi": 0,
    "sck": 6,
    "mosi": 7,
    "cs": 5,
    "dc": 9,
    "reset": 4,
    "backlight": 12,
    "hertz": 62_500_000,
    "vcom": 0x25,
    "gate": 0x14,
}
BUTTONS = {"hold1": 22, "hold2": (23, 20), "hold3": 21, "spin": (18, 19), "menu": (17, 16)}
PIEZO = 11
BATTERY = {"pin": 26, "divider": 3, "empty_mv": 2800, "full_mv": 4100}
# Pimoroni's own build keeps a game engine running, which the drivers cannot share the chip with.
FIRMWARE = {
    "download": "MicroPython's plain RPI_PICO .uf2, which is made for the same chip",
    "boot_mode": "switch it on with X held",
}
