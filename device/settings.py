"""Every setting's values. The first is the default, and stands in for a stored value not listed."""

from device.games import describe
from engine import GAMES

CHOICES: "dict[str, tuple[int, ...]]" = {
    "volume": (20, 50, 100, 0),
    "brightness": (75, 100, 10, 25, 50),
    "speed": (100, 200, 60),  # of animations, in percent
    "game": tuple(range(len(GAMES))),  # the title screen's last choice
    "cabinet": (0, 1),
    "coins_per_game": (0, 1, 2, 3, 4, 5),  # 0 is free play
}
for _name in GAMES:
    _game = describe(_name)
    CHOICES[_name + "_mode"] = tuple(range(len(_game.MODES)))
    CHOICES.update(_game.HOUSE_RULES)
    CHOICES.update(_game.SETTINGS)


def setting(stored: "dict[str, int]", name: str) -> int:
    choices = CHOICES[name]
    value = stored.get(name, choices[0])
    return value if value in choices else choices[0]
