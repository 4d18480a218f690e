"""Two emulated Picos, from built files, joined by their UARTs."""

import pytest

from band_it import board_files, build
from band_it.rigs.emulator import EmulatedPico
from band_it.saves.contents import read_contents
from device.storage.games import PARTNER
from device.storage.store import FOLDER

pytestmark = pytest.mark.pico
STEP_MS = 2  # the cable's delay, on top of its 115,200 baud


class Joined:
    def __init__(self, picos):
        self.picos, self.in_flight = picos, [b"", b""]

    def run(self, ms):
        for _ in range(ms // STEP_MS):
            sent = [
                pico.run_with_uart(data, STEP_MS)
                for pico, data in zip(self.picos, self.in_flight, strict=True)
            ]
            self.in_flight = sent[::-1]

    def press(self, side, button, then_ms=900):
        at_ms = self.picos[side].tap(button, 40)
        self.run(then_ms)
        return at_ms

    def game(self, side):
        saves = self.picos[side].saves()
        contents = read_contents({name[len(FOLDER) + 1 :]: saves[name] for name in saves})
        assert contents.crashes == []
        return contents.games[0].match


def test_they_play_a_hand_of_mille_and_each_turn_shows_on_the_other_within_100_ms(stock_image):
    """Emulated time, which is the same on every computer."""
    board = board_files.load("pico-oled")
    files = build.build_files(board)
    with (
        EmulatedPico.for_board(board, stock_image, files, seed=1) as first,
        EmulatedPico.for_board(board, stock_image, files, seed=2) as second,
    ):
        both = Joined((first, second))
        both.run(3500)
        both.press(0, "hold1")
        both.press(0, "spin", 1500)
        both.press(1, "spin", 3000)
        delays = []
        while not both.game(0).session.game.needs_deal:
            side = both.game(0).session.game.turn == both.game(0).levels.index(PARTNER)
            both.press(side, "spin")
            thrown_ms = both.press(side, "spin", 2400)
            delays.append(both.picos[1 - side].timeline.first_change_after(thrown_ms) - thrown_ms)
        moves = [list(both.game(side).session.moves) for side in (0, 1)]
    print("From the press that ends a turn, ms:", sorted(map(round, delays)))
    assert moves[0] == moves[1] and len(moves[0]) > 20
    assert max(delays) < 100
