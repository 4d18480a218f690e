"""Stock MicroPython on an emulated Raspberry Pi Pico, driven and measured from outside."""

from band_it.rigs.emulator.pico import EmulatedPico, RemoteError
from band_it.rigs.emulator.process import EmulatorError
from band_it.rigs.emulator.wiring import I2cBus, Panel, SpiBus

__all__ = ["EmulatedPico", "EmulatorError", "I2cBus", "Panel", "RemoteError", "SpiBus"]
