import mmap
import os
from enum import Enum
from types import SimpleNamespace

Pin = str
ResetReason = Enum("ResetReason", "POWER_ON BROWNOUT SOFTWARE RESET_PIN WATCHDOG UNKNOWN")
cpu = SimpleNamespace(reset_reason=ResetReason.POWER_ON)

# Beside the drive, so that it outlives the power.
_descriptor = os.open("../nvm", os.O_RDWR | os.O_CREAT)
if not os.fstat(_descriptor).st_size:
    os.write(_descriptor, b"\xff" * 4096)
nvm = mmap.mmap(_descriptor, 4096)
