"""Packs the drawings into the files that the firmware reads. `make art` runs it.

Fonts and one-bit symbols are text; other pictures are PNG in the palette of device/draw/looks.py.
"""
