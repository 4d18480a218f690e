"""A game of Band-It played through the buttons, for a machine that nobody can press."""

from band_it.laptop.simulator import Simulator
from device.hardware import BUTTON_NAMES
from engine.bandit import CLAIM
from engine.players import choose, player_for
from engine.session import Session

LEVEL = 2
# Pauses, so that someone watching the GIF can follow.
BEFORE_HOLD_MS = 200
BEFORE_SPIN_MS = 400
MOST_MOVES = 200


def play_one_game(simulator: Simulator) -> Session:
    """The device must be new, so that the big button starts a game for one."""
    simulator.keys(f"wait:{2 * BEFORE_SPIN_MS} spin")
    match = simulator.app.match
    if match is None:
        raise RuntimeError("the game did not start")
    game, player = match.session.game, player_for("bandit", LEVEL, 0)
    for _ in range(MOST_MOVES):
        if game.over:
            return match.session
        # While a prize shows the big button takes the best one, and the holds have other jobs.
        if max(game.legal_moves()) < CLAIM:
            spinning = choose(player, game.view(0))
            for reel in range(3):
                if not spinning >> reel & 1:
                    simulator.keys(f"wait:{BEFORE_HOLD_MS} {BUTTON_NAMES[reel]}")
        simulator.keys(f"wait:{BEFORE_SPIN_MS} spin")
    raise RuntimeError("the game did not end")
