"""Cards that every new game gets, and what the title says of them. `App.deal` may hold one."""


class FixedDeal:
    def __init__(self, seed: int, heading: str, line: str, game: str = "") -> None:
        """`heading` tops a colour title, and `line` is on every title. Both may have wordings.

        With a `game`, the title offers no other, and its house rules can be read but not changed.
        """
        self.seed = seed
        self.heading = heading
        self.line = line
        self.game = game
