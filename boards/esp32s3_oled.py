"""An ESP32-S3 development board, an SSD1306 OLED, four to six buttons and a piezo.

Three holds under the reels and a big spin button. Menu and coin may be left unwired.
"""

NAME = "esp32s3-oled"
PLATFORM = "esp32"
CHIP = "esp32s3"
DISPLAY = {
    "controller": "ssd1306",
    "width": 128,
    "height": 64,
    "i2c": 0,
    "sda": 8,
    "scl": 9,
    "address": 0x3C,
    "hertz": 400_000,
}
BUTTONS = {"hold1": 4, "hold2": 5, "hold3": 6, "spin": 7, "menu": 15, "coin": 16}
PIEZO = 17
LINK = {"uart": 1, "tx": 10, "rx": 11}
