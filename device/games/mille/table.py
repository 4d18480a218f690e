"""Playing Mille: draw or take, lay, throw; and the curtain between two people's turns."""

from device import sound
from device.draw.looks import FELT
from device.games.mille.choices import (
    LAY_ALL,
    TAKE_BACK,
    lay_choices,
    lays_without_wilds,
    neighbour,
    obvious_throw,
    whole_rank,
)
from device.games.mille.words import KIND_NAMES, cards, describe, last_turn
from device.hardware import HOLD1, HOLD2, HOLD3, SPIN
from device.screens.table import Table
from engine.mille_cards import DISCARD, DRAW, KINDS, LAY, TAKE, TAKE_TWO, WILDS_OF_LAY, rank_of
from engine.session import DEAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from device.app import App
    from device.draw.scene import Scene
    from device.screen import Hints
    from device.screens.menu import Entry
    from device.storage.games import SavedGame


class MilleTable(Table):
    background = FELT

    def __init__(self, app: "App", match: "SavedGame") -> None:
        super().__init__(app, match)
        self.two_people = match.levels == (0, 0)
        self.choices: list[int] = []  # while the player is picking a lay, or a way to take
        self.chosen = 0
        self.news = ""  # what just happened
        self._lay_counts: list[int] = []  # moves in each of this turn's choices, to take back
        self.begin_turn()

    def begin_turn(self) -> None:
        game = self.game
        self.curtain = self.two_people and not self.waiting()
        self.seat = (
            game.turn if self.two_people else int(self.match.levels[0] > self.match.levels[1])
        )
        before = self.name_of(1 - game.turn)
        self.last_turn, self.ranks_just_laid = last_turn(self.match.session.moves, before)
        if game.turn != self.seat:
            self.ranks_just_laid = 0
        self._lay_counts = []
        self.look_again()

    def look_again(self) -> None:
        game = self.game
        self.cursor = obvious_throw(game.hands[self.seat])
        self.takes = [] if game.has_drawn else game.legal_moves()[1:]
        self.can_lay = game.has_drawn and bool(lays_without_wilds(game))

    def can_hint(self) -> bool:
        return not self.curtain and super().can_hint()

    def hints(self) -> "Hints":
        if self.curtain:
            return "", "Menu", "", "Ready|Look"
        if self.waiting():
            return "", "Menu", "", "Score|Next"
        if self.computer_to_move():
            return "", "Menu", "", "Hurry|Go"
        if self.choices:
            several = len(self.choices) > 1
            return "←" * several, "Back", "→" * several, "OK"
        if self.game.has_drawn:
            return "←", "Lay!" if self.can_lay else "Lay", "→", "Throw|Drop"
        take = "Take!|Get!" if self.takes else "Take"
        return take, "Menu", "Info", "Draw" if self.game.stock_size else "End"

    def press(self, button: int) -> None:
        self.note = ""
        if self.choices:
            self._choose(button)
        elif self.can_hint() and self.game.has_drawn:
            self._lay_or_throw(button)
        elif button == HOLD2:
            self.menu()
        elif self.can_hint():
            self._draw_or_take(button)
        elif button != SPIN:
            pass
        elif self.curtain:
            self.curtain = False
        elif self.waiting():
            self.app.open("device.games.mille.scores.after_hand", self)
        else:
            self.hurried = True

    def _draw_or_take(self, button: int) -> None:
        if button == SPIN:
            self.play(DRAW)
        elif button == HOLD3:
            self.app.open("device.games.mille.scores.in_words", self)
        elif len(self.takes) == 1:
            self.play(self.takes[0])
        else:
            self._offer(self.takes[::-1], TAKE)

    def _lay_or_throw(self, button: int) -> None:
        hand, rank = self.game.hands[self.seat], rank_of(self.cursor)
        if button == SPIN:
            self.play(DISCARD + self.cursor)
        elif button == HOLD2:
            choices = lay_choices(self.game, rank, self.match.session.moves[-1])
            self._offer(choices, whole_rank(hand, rank))
        else:
            self.news = ""
            self.cursor = neighbour(hand, self.cursor, 1 if button == HOLD3 else -1)

    def _offer(self, choices: "list[int]", wanted: int) -> None:
        """With nothing to offer, says why the move that the player wanted is refused."""
        self.choices, self.chosen = choices, 0
        if choices:
            return
        self.app.play_tune(sound.REFUSED)
        reason = self.game.why_not(wanted)
        need = reason[reason.rfind("needs") + 6 :]
        self.note = "%s%s|Needs %s|%s?" % (reason[0].upper(), reason[1:], need, need)

    def _choose(self, button: int) -> None:
        choice = self.choices[self.chosen]
        if button in (HOLD1, HOLD3):
            self.chosen = (self.chosen + (1 if button == HOLD3 else -1)) % len(self.choices)
        elif button == HOLD2:
            self.choices = []
        elif choice >= LAY and choice & WILDS_OF_LAY and not any(self.game.wilds[self.seat]):
            warning = ("It costs the natural ★: going out will not double.",)
            self.app.open("report.Report", "Use a wild?", warning, self._confirm, "Use")
        else:
            self._confirm()

    def _confirm(self) -> None:
        choice = self.choices[self.chosen]
        self.choices = []
        if choice == TAKE_BACK:
            self.take_back(self._lay_counts.pop() if self._lay_counts else 1)
            self.news = "Taken back"
            self.look_again()
            return
        moves = lays_without_wilds(self.game) if choice == LAY_ALL else [choice]
        if moves[0] >= LAY:
            self._lay_counts.append(len(moves))
        self.play_all(moves)

    def play_all(self, moves: "Sequence[int]") -> None:
        game, move = self.game, moves[-1]
        mover, pack_size = game.turn, len(game.pack)
        before = bytes(game.hands[mover])
        super().play_all(moves)
        self.news = ""
        if move == DEAL or game.turn != mover:
            self.begin_turn()
        else:
            self.look_again()
            if self.match.levels[mover]:
                verb, what = describe(move)
                self.news = "%s %ss %s|%ss %s" % (self.name_of(mover), verb, what, verb, what)
            elif move == DRAW and not self.waiting():
                hand = game.hands[mover]
                drawn = next(kind for kind in range(KINDS) if hand[kind] > before[kind])
                self.news = "You drew " + KIND_NAMES[drawn]
            elif move <= TAKE_TWO:
                self.news = "You took %d" % pack_size
        self.app.play_tune(
            sound.SET_DOWN if move >= LAY or DRAW < move < DISCARD else sound.CARD_DOWN
        )

    def show_hint(self, move: int) -> None:
        self.choices = []
        if move >= LAY or (move != DRAW and len(self.takes) > 1):
            self.choices, self.chosen = [move], 0
        elif move >= DISCARD:
            self.cursor = move - DISCARD
        self.note = "Hint: %s %s|%s %s?" % (describe(move) * 2)

    def menu_entries(self) -> "list[Entry]":
        open_screen = self.app.open
        return [
            ("Score sheet", lambda: open_screen("device.games.mille.scores.sheet", self)),
            (
                "The table in words|Table in words",
                lambda: open_screen("device.games.mille.scores.in_words", self),
            ),
        ]

    def choice_in_words(self) -> str:
        choice = self.choices[self.chosen]
        if choice == LAY_ALL:
            words = "Lay all, no wilds|Lay all"
        elif choice == TAKE_BACK:
            words = "Take back last lay|Take back"
        elif choice == TAKE_TWO:
            words = "Take the 2 to hand|2 to hand"
        elif choice < LAY:
            pair = cards(rank_of(self.game.pack[-1]), 2 + TAKE - choice, choice - TAKE, 0)
            words = "Take with %s|With %s" % (pair, pair)
        else:
            words = "Lay %s|%s" % ((describe(choice)[1],) * 2)
        return words

    def draw(self, scene: "Scene") -> None:
        from device.games.mille.view import draw  # unloaded while another screen is on top

        # Lay and Back undo each other, so Lay need not wait to see if the press is a long one.
        self.hold2_toggles = self.game.has_drawn and self.can_hint() and not self.choices
        draw(scene, self)
