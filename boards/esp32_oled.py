"""An ESP32 development board, an SSD1306 OLED, four to six buttons and a piezo.

Three holds under the reels and a big spin button. Menu and coin may be left unwired.
"""

NAME = "esp32-oled"
PLATFORM = "esp32"
DISPLAY = {
    "controller": "ssd1306",
    "width": 128,
    "height": 64,
    "i2c": 0,
    "sda": 21,
    "scl": 22,
    "address": 0x3C,
    "hertz": 400_000,
}
# These all have pull-ups, and none decides how the chip boots.
BUTTONS = {"hold1": 32, "hold2": 33, "hold3": 25, "spin": 26, "menu": 27, "coin": 13}
PIEZO = 23
LINK = {"uart": 1, "tx": 19, "rx": 18}
