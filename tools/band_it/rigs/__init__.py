"""The stand-ins for hardware: models, the virtual board, the emulator and its bench."""
