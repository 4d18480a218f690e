"""How to play Band-It."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App


def how_to_play(app: "App") -> "tuple[str, ...]":
    return (
        "Line up three alike in a row, then claim the prize.",
        "The star is ANY: it matches every symbol.",
        "Hold reels to keep them. Spin deals new cards onto the rest.",
        "There are only 55 cards. A reel uses three, so hold to make them last.",
        "A small number counts each pile. A claim uncovers the cards beneath.",
        "Skip a prize to save a wild for more. To go back to it, hold all three.",
        "The game ends when the cards and the prizes run out.",
    )
