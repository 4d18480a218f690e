"""Measurements of speed and memory. Each module runs as a script, from a make target."""
