import pytest

from band_it.games.mille.coach import move_values
from host_tests.engine.players.mille_games import turns
from host_tests.engine.players.test_mille_players import lay, position, throw


@pytest.mark.parametrize("rules", ["", "two-wilds"])
def test_every_legal_move_is_valued_and_the_hint_loses_next_to_nothing(rules):
    losses = []
    for session, move in turns((3, 3), 1, rules):
        game = session.game
        values = move_values(game.view(game.turn))
        assert sorted(values) == sorted(game.legal_moves())
        losses.append(max(values.values()) - values[move])
    assert sum(losses) / len(losses) < 1


def test_lays_in_either_order_are_worth_the_same():
    values = move_values(position("K QS 4", laid="K K K Q Q Q", theirs="3").view(0))
    assert values[lay("K", 1)] == values[lay("Q", 0, 1)]


def test_throwing_the_queen_of_spades_instead_of_going_out_costs_over_200():
    values = move_values(position("QS 4", laid="Q Q Q", theirs="3").view(0))
    assert values[lay("Q", 0, 1)] - values[throw("QS")] > 200


def test_moves_are_not_judged_by_points_when_going_out_decides_the_game():
    game = position("K K", laid="K K K")
    game.scores[:] = 0, 1500
    assert move_values(game.view(0)) == {}
