"""Two players who never lay a card would go on for ever."""

from engine.mille import Mille

_SPARE_HANDS = 200


def why_endless(game: Mille) -> str:
    """Asked before each deal. Empty while there is hope of an end."""
    if game.hands_played > _SPARE_HANDS + game.target // 10:
        return f"played {game.hands_played} hands and neither won"
    return ""
