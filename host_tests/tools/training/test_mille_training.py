"""The trainer's functions run as plain Python here; only the `long` test compiles them."""

import runpy
import sys

import numpy as np
import pytest

from band_it.training.mille import league, network, planner, simulator
from band_it.training.mille.export import write_pages
from band_it.training.mille.rivals import Patient
from engine.mille_cards import kind_of
from engine.players import choose, mille_level3
from engine.players.mille_features import DISCARDED
from engine.players.mille_network import POINT
from engine.players.mille_tables import PAGES
from engine.rng import Random
from host_tests.engine.players.mille_games import turns
from host_tests.engine.players.test_mille_players import lay, position, throw


def tables(levels, seed, slips):
    """Yields the engine's game, its level's move and a simulator that followed the same moves."""
    table, followed = simulator.new_table(), 1
    deck = bytearray(bytes(range(52)) * 2)
    Random(seed).shuffle(deck)
    table.deck[:] = [kind_of(card) for card in deck]
    simulator.deal(table, 0)
    for session, move in turns(levels, seed, slips=slips):
        for played in session.moves[followed:]:
            simulator.play(table, played)
        followed = len(session.moves)
        assert not table.state[simulator.OVER]
        yield session.game, move, table
    simulator.play(table, session.moves[-1])
    assert table.state[simulator.OVER]
    assert [simulator.score(table, seat) for seat in (0, 1)] == session.game.scores


def test_the_simulator_shows_and_scores_what_the_engine_does():
    for seed in range(30):
        for game, move, table in tables((1, 2), seed, slips=seed % 10):
            real = game.view(game.turn)
            for name, simulated in simulator.view(table)._asdict().items():
                field = getattr(real, name)
                field = list(field) if isinstance(field, bytes) else field
                field = [list(half) for half in field] if isinstance(field, tuple) else field
                assert np.array(simulated).tolist() == field, name
            if not game.has_drawn:
                assert simulator.take_or_draw(table) == move


def test_the_shipped_player_computes_what_the_trainer_does():
    twin, same = planner.new_planner(network.from_pages(PAGES)), []
    for seed in range(3):
        for game, move, table in tables((3, 3), seed, slips=seed):
            search = mille_level3.Search(game.view(game.turn))
            list(search.network.survey(search.position, DISCARDED))
            planner.look(twin, simulator.view(table))
            shipped = search.network.value(search.position, 0) / POINT
            assert shipped == pytest.approx(planner.value_now(twin, DISCARDED), abs=1)
            if game.has_drawn:
                same.append(planner.best_move(twin, 0.0)[0] == move)
    assert np.mean(same) > 0.95  # rounding may turn a near tie


def test_the_gradient_matches_a_small_step():
    twin = planner.new_planner(network.random_weights(np.random.default_rng(1)))
    planner.look(twin, position("2 A A 4 QS", laid="K K K").view(0))
    sample, gradient = np.zeros(network.SAMPLE_SIZE, np.uint16), np.zeros_like(twin.network.weights)
    network.describe(twin.position, DISCARDED, sample)
    before = planner.value_now(twin, DISCARDED)
    target = before - network.table_margin(twin.position) - 1
    assert network.add_gradient(twin.network, sample, target, gradient) == pytest.approx(1, 1e-3)
    twin.network.weights[:] += 1e-6 * gradient
    predicted = 1e-6 * network._GAIN * np.square(gradient).sum()
    assert planner.value_now(twin, DISCARDED) - before == pytest.approx(predicted, rel=0.05)


def test_the_last_position_of_a_hand_learns_its_outcome(monkeypatch):
    monkeypatch.setattr(league, "_ODD_TURNS", 0)
    monkeypatch.setattr(league, "_ODD_DRAWS", 0)
    twin, lessons = planner.new_planner(network.from_pages(PAGES)), league._new_lessons()
    table = simulator.new_table()
    simulator.seed_shuffles(1)
    league._learning_hand(league.League(table, twin, twin, np.zeros(99, int)), league.SELF, lessons)
    for seat, last in enumerate(lessons.latest):
        margin = simulator.score(table, seat) - simulator.score(table, 1 - seat)
        assert lessons.targets[last] + lessons.margins[last] == margin


def test_written_tables_read_back(tmp_path):
    written = write_pages(network.to_pages(network.from_pages(PAGES)), tmp_path / "t.py", "test")
    assert runpy.run_path(written)["PAGES"] == PAGES


def test_the_patient_beginner_keeps_its_2s_until_the_end_is_near():
    assert choose(Patient(), position("2 A A 4 8").view(0)) == throw("4")
    assert choose(Patient(), position("2 A A 4 8", theirs="3 5").view(0)) == lay("A", 2, 0, 1)
    assert choose(Patient(), position("2 A A 4").view(0)) == lay("A", 2, 0, 1)


def test_the_rivals_play_in_the_arena(band_it, tmp_path):
    (tmp_path / "weights").write_bytes(b"".join(PAGES))
    names = ("patient", "tuned", "response weights")
    rivals = [f"'{sys.executable}' -m band_it.training.mille {name}" for name in names]
    done = band_it("arena", "mille", *rivals, "--games", 2, "--rules", "target=100")
    assert done.returncode == 0, done.stderr


@pytest.mark.long
def test_a_seed_trains_the_same_tables_twice(band_it, tmp_path):
    for folder in "ab":
        band_it("train", "mille", "--scale", 0.002, "--out", folder, timeout=900)
    first, second = ((tmp_path / folder / "mille_tables.py").read_text() for folder in "ab")
    assert first == second
