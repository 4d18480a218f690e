"""What both games' screens share: saving each move, the computer's turns, and the menu."""

from device import modules
from device.screen import FOREVER, Screen
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from device.app import App
    from device.screens.menu import Entry
    from device.storage.games import SavedGame

_PAUSE = const(650)  # milliseconds before each of the computer's moves, to follow it by
_NO_MOVE = const(-1)


class Table(Screen):
    def __init__(self, app: "App", match: "SavedGame") -> None:
        super().__init__(app)
        self.match = match
        self.game = match.session.game
        self.note = ""  # a hint or a refusal, shown until the next press
        self.hurried = False  # the computer plays out its turn with no pauses
        self.pause_ms = 0
        self._thought: Iterator[int | None] | None = None
        self._decided = _NO_MOVE

    def waiting(self) -> bool:
        """Whether a game or a hand has ended, so that nobody is to move."""
        return bool(self.game.needs_deal or self.game.over)

    def computer_to_move(self) -> bool:
        return not self.waiting() and self.match.levels[self.game.turn] > 0

    def can_hint(self) -> bool:
        return not (self.waiting() or self.computer_to_move())

    def name_of(self, seat: int) -> str:
        levels = self.match.levels
        if len(levels) == 2 and bool(levels[0]) == bool(levels[1]):
            return "P2" if seat else "P1"
        return "CPU" if levels[seat] else "You"

    def play(self, move: int) -> None:
        """The move is on flash before anything shows what it did."""
        self.match.session.play(move)
        self.match.save()
        self.changed = True

    def announce(self, move: int) -> None:
        """The computer has decided on this move, and will play it after a pause."""

    def show_hint(self, move: int) -> None:
        raise NotImplementedError

    def menu_entries(self) -> "list[Entry]":
        raise NotImplementedError

    def menu(self) -> None:
        self.app.open("pause.menu", self)

    def advance(self, ms: int) -> int:
        self.busy = self.computer_to_move()
        if not self.busy:
            self.hurried = False
            return FOREVER
        if self._decided == _NO_MOVE:
            return self._think()
        self.pause_ms -= ms
        if self.pause_ms > 0 and not self.hurried:
            return self.pause_ms
        move, self._decided = self._decided, _NO_MOVE
        self.play(move)
        return 1

    def _think(self) -> int:
        """One slice of the computer's work, so that buttons and tunes stay alive meanwhile."""
        if self._thought is None:
            if self.changed:  # draw first
                return 1
            from engine.players import player_for

            match, seat = self.match, self.game.turn
            self.app.scene.make_room()  # for thinking, during which nothing is drawn
            modules.unload("device.games.%s.view" % match.session.name)
            player = player_for(match.session.name, match.levels[seat], match.number)
            self._thought = player.think(self.game.view(seat))
        move = next(self._thought)
        if move is None:
            return 1
        self._thought, self._decided, self.pause_ms = None, move, _PAUSE
        self.announce(move)
        self.changed = True
        return 1 if self.hurried else _PAUSE
