from device.storage import games, scores
from host_tests.rigs.saves import begin


def enter(store, score, initials):
    return scores.add(store, begin(store, "bandit"), 0, score, initials)


def test_five_are_kept_best_first_and_a_tie_goes_behind(boot):
    store = boot()
    entries = [(50, "A"), (90, "B"), (50, "C"), (10, "D"), (70, "E"), (20, "F"), (20, "G")]
    assert [enter(store, *entry) for entry in entries] == [0, 0, 2, 3, 1, 4, -1]
    assert [initials for _, initials, _ in scores.table(boot(), "bandit")] == list("BEACF")
    match = begin(store, "bandit")
    assert scores.qualifies(store, match, 0, 25) and not scores.qualifies(store, match, 0, 20)
    assert scores.table(store, "mille") == []


def test_each_seat_of_a_game_enters_once_across_a_restart(boot):
    store = boot()
    match = games.start(store, "bandit", 1, "", [0, 0])
    match.hinted = True
    scores.add(store, match, 0, 100, "ONE")
    store = boot()
    match = games.resume(store, "bandit")
    assert not scores.qualifies(store, match, 0, 100) and scores.qualifies(store, match, 1, 100)
    assert scores.add(store, match, 0, 100, "TWO") == 0
    assert scores.table(store, "bandit") == [(100, "ONE", True)]


def test_the_computer_a_demonstration_and_no_points_earn_no_place(boot):
    store = boot()
    match = begin(store, "mille")
    assert scores.qualifies(store, match, 0, 5)
    assert not scores.qualifies(store, match, 0, 0)
    assert not scores.qualifies(store, match, 1, 1300)
    assert not scores.qualifies(store, games.SavedGame(None, "bandit", 1, "", [0]), 0, 300)


def test_a_reset_empties_the_tables_and_nothing_else(boot):
    store = boot()
    enter(store, 50, "ABC")
    scores.reset(store)
    store = boot()
    assert scores.table(store, "bandit") == []
    assert store.has_game("bandit") and store.counters["games"] == 1


def test_a_late_game_of_an_earlier_tournament_leaves_the_current_table(boot):
    store = boot()
    for deal, played, initials in ((1, 1, "OLD"), (2, 2, "NOW"), (2, 1, "LAG")):
        store.settings["deal"] = deal
        match = games.start(store, "bandit", played, "", [0], tournament=True)
        scores.add(store, match, 0, 50, initials)
    assert scores.table(store, "bandit@2") == [(50, "NOW", False)]
    assert scores.table(store, "bandit@1") == [(50, "LAG", False)]
