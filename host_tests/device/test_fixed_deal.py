"""A deal that every new game gets, as for a shared link."""

import pytest

from band_it.laptop.simulator import Simulator
from device.fixed_deal import FixedDeal
from host_tests.rigs.reading import words


def on_a_deal(game, board="waveshare-lcd-1.3"):
    unit = Simulator(board, seed=1, draw=False)
    unit.app.deal = FixedDeal(99, "Shared deal", "Beat 320|>320", game)
    unit.app.go_home()
    unit.settle()
    return unit


@pytest.mark.parametrize("board", ["waveshare-lcd-1.3", "pico-oled", "thumby"])
def test_the_title_announces_it(board):
    unit = on_a_deal("", board)
    assert "Beat 320|>320" in unit.app.scene.contents
    assert ("Shared deal" in " ".join(words(unit.app.scene))) == unit.app.scene.colour


def test_every_new_game_gets_its_cards():
    unit = on_a_deal("")
    for keys, name in (("spin", "bandit"), ("hold3 spin spin", "bandit"), ("hold1 spin", "mille")):
        number = unit.app.store.last_game
        unit.keys(keys)
        match = unit.app.match
        assert (match.session.name, match.session.seed, match.number) == (name, 99, number + 1)
        unit.app.go_home()


def test_a_deal_for_one_game_offers_no_other_and_brings_its_own_rules():
    unit = on_a_deal("mille")
    unit.app.deal.rules = ""
    unit.app.store.settings["two_wilds"] = 1
    assert unit.app.screen.hints()[0] == ""
    unit.keys("hold2")
    assert "House rules" not in unit.app.scene.contents
    unit.keys("hold2 spin")
    assert (unit.app.match.session.name, unit.app.match.session.rules) == ("mille", "")
