"""Band-It's house rules: their menu, what they do, and how the engine is told of them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MENU = (("Blank card|Blank", "blank"),)
WORDS = ("The blank is a 56th card, for bad luck. It matches nothing at all.",)


def chosen(setting: "Callable[[str], int]") -> str:
    return "blank" if setting("blank") else ""
