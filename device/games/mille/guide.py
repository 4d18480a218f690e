"""How to play Mille."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App


def how_to_play(app: "App") -> "tuple[str, ...]":
    return (
        "Lay sets of one rank, and be first to 1200 points.",
        "Each turn: draw, lay if you like, then throw one card.",
        "Hold a pair of the pack's top card? You may take the whole pack.",
        "A set is three or more. 2s are wild, but it needs two real cards.",
        "From the top: their sets, your sets, your hand. A rank is a column.",
        "A small number counts the cards. A shaded set has a wild in it.",
        "A hand ends when someone has no cards, or the stock runs out.",
        "Cards laid count for you. Cards still held count against.",
        "3 to 9 are 5 points. 10 to K are 10. A is 15, 2 is 20, J♦ 50, Q♠ 100.",
        "Go out with no wild for a natural ★: your score doubles.",
        "All eight of a rank with no wild is a natural too: they count twice.",
        "Go out while they are below zero to give them a chapeau.",
        "Chips go to the winner, more for each ★, chapeau and 100 ahead.",
    )
