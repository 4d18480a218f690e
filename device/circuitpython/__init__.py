"""All that is CircuitPython's. `boot.py` and `code.py` go to the root of its drive."""
