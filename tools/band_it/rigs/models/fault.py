"""How a model objects."""


class ModelFault(Exception):
    """The firmware did something that real hardware may not put up with."""
