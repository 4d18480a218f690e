"""Plays the games on each emulated board that a firmware image fits, beside the laptop."""
