"""Mille's house rules: their menu, what they do, and how the engine is told of them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MENU = (
    ("Play to", "target"),
    ("Chips a way|A way", "way_chips"),
    ("Chips a mark|A mark", "mark_chips"),
    ("Two wilds|2 wilds", "two_wilds"),
    ("Natural to win|★ to win", "natural_to_win"),
)
WORDS = (
    "Play to 600 for a short game, or 2000 for a long one.",
    "A way is 100 points of lead. A mark is a win, ★, chapeau or skunk.",
    "Two wilds: a new set needs only one real card, as in Q-2-2.",
    "Natural to win: the leader needs a ★ before the game can end.",
)


def chosen(setting: "Callable[[str], int]") -> str:
    stakes = setting("way_chips"), setting("mark_chips")
    rules = (
        (setting("target") != 1200, "target=%d" % setting("target")),
        (stakes != (1, 3), "stakes=%d-%d" % stakes),
        (setting("two_wilds"), "two-wilds"),
        (setting("natural_to_win"), "natural-to-win"),
    )
    return " ".join([rule for wanted, rule in rules if wanted])
