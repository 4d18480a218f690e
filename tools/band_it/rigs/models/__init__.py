"""A board modelled at its pins and buses, for real MicroPython's unix port.

on_board/ runs inside MicroPython as `machine`, `time` and `rp2`. It reports what the firmware does
to its pins, and a Circuit on the host plays the panel, so the panel's RAM is not on the heap.
"""

from band_it.rigs.models.chip import Chip, install
from band_it.rigs.models.circuit import Circuit
from band_it.rigs.models.fault import ModelFault
from band_it.rigs.models.monitor import Monitor

__all__ = ["Chip", "Circuit", "ModelFault", "Monitor", "install"]
