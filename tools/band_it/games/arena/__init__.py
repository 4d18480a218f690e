"""Plays levels and outside programs against each other, on the same deals."""
