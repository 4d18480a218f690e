"""The tables of panels and chips in the shapes that were released. band_it.moved leads here."""

from band_it.board_files import drivers
from band_it.board_files.chips import CHIPS
from band_it.board_files.panels import CONTROLLERS

PANEL_SIZES = {name: row.sizes for name, row in CONTROLLERS.items()}
PANEL_DRIVERS = {
    name: tuple(sorted(drivers.with_its_imports(drivers.module_of(name)))) for name in CONTROLLERS
}
CHIP_PINS = {name: set(chip.pins) for name, chip in CHIPS.items()}
ADC_PINS = {name: chip.adc for name, chip in CHIPS.items()}
ESP32_INPUT_ONLY = CHIPS["esp32"].input_only
