"""Someone who sits down at an emulated Pico and plays whole games through its pins.

The Pico is never looked into. A twin on the laptop, dealt the same cards, shows what to press.
"""

from typing import Any, NamedTuple

from band_it.board_files import Board
from band_it.errors import UserError
from band_it.laptop.fingers import Fingers
from band_it.laptop.simulator import Simulator
from band_it.rigs.emulator import EmulatedPico
from device.screen import FRAME
from device.storage import record
from device.storage.games import SavedGame
from device.storage.slot import StoredGame
from device.storage.store import FOLDER
from engine import GAMES
from engine.bandit import CLAIM, SPIN_ALL
from engine.players import choose, player_for

_HOLD_MS = 40
_QUIET_MS = 120  # longer than any gap in an animation
_LOADING_MS = 1500  # longer than a screen takes to load, or the computer to think and pause
_OWN_LEVEL = 3


class Press(NamedTuple):
    at_ms: float
    game: str
    three_reels_ms: int  # for how long it set all three reels spinning
    motion_ms: int  # and any reel moving


class Sitting:
    def __init__(self, pico: EmulatedPico, board: Board) -> None:
        self.pico = pico
        self.presses: list[Press] = []
        self.matches: list[SavedGame] = []
        self._twin = Simulator(board, seed=0, draw=False)
        self._twin.settle()
        self._fingers = Fingers(self)
        self._game = ""

    @property
    def app(self) -> Any:
        return self._twin.app

    def play(self, name: str, level: int, moves: int | None = None) -> None:
        """From the title back to it, against this level or (0) alone; or just so many moves."""
        self._start(name, level)
        table = self.app.screen
        me = player_for(name, _OWN_LEVEL, 0)
        while not self.app.screen.is_title and moves != 0:
            if self.app.screen is not table or table.waiting():
                self.press("spin")
                continue
            move = choose(me, table.game.view(table.game.turn))
            if name == "mille":
                self._fingers.mille_move(move)
            else:  # every other spin is of all three reels, which costs the most
                everything = move < CLAIM and len(table.match.session.moves) % 2
                self._fingers.bandit_move(SPIN_ALL if everything else move)
            moves = moves and moves - 1
        self._game = ""

    def press(self, button: str) -> None:
        at_ms = self.pico.tap(button, _HOLD_MS)
        self._follow(button, at_ms)

    def _follow(self, button: str, at_ms: float) -> None:
        screen = self.app.screen
        self._twin.tap(button, _HOLD_MS)
        moving = getattr(screen, "moving", False)
        three_reels_ms = screen.reels[0].stops_at if moving and screen.spinning == SPIN_ALL else 0
        computer = getattr(self.app.screen, "computer_to_move", bool)()
        motion_ms = self._watch_reels(screen) if moving and not computer else 0
        self._twin.settle()
        self.presses.append(Press(at_ms, self._game, three_reels_ms, motion_ms))
        self._wait(computer or self.app.screen is not screen)

    def _watch_reels(self, table: Any) -> int:
        """When, after the press, a reel last moves. A prize goes on counting up after that."""
        passed_ms = moved_ms = _HOLD_MS
        while table.moving:
            before = [reel.tops.tolist() for reel in table.reels]
            self._twin.wait(FRAME)
            passed_ms += FRAME
            if table.moving and before != [reel.tops.tolist() for reel in table.reels]:
                moved_ms = passed_ms
        return moved_ms

    def _wait(self, slow: bool) -> None:
        """Until the Pico shows what the twin does."""
        wanted = self._twin.picture().tobytes()
        for quiet_ms in (_LOADING_MS if slow else _QUIET_MS, _LOADING_MS, _LOADING_MS):
            self.pico.run_until_quiet(quiet_ms, limit_ms=300_000)
            if self.pico.picture().tobytes() == wanted:
                return
        raise UserError(
            f"After press {len(self.presses)} the Pico's screen is not the laptop's. "
            f"It printed {self.pico.read()!r}."
        )

    def _start(self, name: str, level: int) -> None:
        title = self.app.screen
        if title.game != GAMES.index(name):
            self.press("hold1")
        mode = level - 1 if name == "mille" else level and level + 1
        while title.mode != mode:
            self.press("hold3")
        at_ms = self.pico.tap("spin", _HOLD_MS)
        self.pico.run_until_quiet(_LOADING_MS)
        head = record.unwrap(self.pico.files()[f"{FOLDER}/{name}"])
        self._twin.hardware.first_seed = StoredGame(head).seed - self.app.games_started
        self._follow("spin", at_ms)
        self._game = name
        self.matches.append(self.app.match)
