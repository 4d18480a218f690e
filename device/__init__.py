"""The firmware: loop, screens, drawing, sound, storage and drivers."""

import sys

if sys.implementation.name == "cpython":  # a build leaves this file empty
    __import__("device.moved")
