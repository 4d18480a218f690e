"""Modules that run inside MicroPython's unix port, in place of a chip's own."""
