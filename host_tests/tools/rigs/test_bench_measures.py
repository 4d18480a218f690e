from band_it.rigs.bench import measures
from band_it.rigs.bench.pico_speed import BOARDS, report
from band_it.rigs.bench.sitting import Press
from band_it.rigs.emulator.timeline import Collection, FlashWrite, Span, Timeline, Transfer


def spin():
    """A press at 0; two frames of two windows with no rest between them; then one more."""
    sends = [(10, 0), (14, 50), (20, 0), (24, 50), (42, 0), (46, 50)]
    return Timeline(
        busy=[Span(5, 28), Span(40, 60)],
        transfers=[Transfer(ms, ms + 3, 9, 8, True, place) for ms, place in sends],
        changes=[Span(11, 13)],
        now_ms=100,
        awake_since_ms=None,
    )


def test_frames_that_run_together_are_told_apart_and_no_time_is_left_out():
    assert measures.spinning_frames_ms(spin(), [Press(0, "bandit", 50, 60)]) == [12, 11, 20]
    assert measures.spinning_frames_ms(spin(), [Press(0, "bandit", 30, 60)]) == [12, 11]


def test_putting_back_the_key_that_lit_before_a_save_begins_no_new_frame():
    key, reel = 7, 1
    sent = ((2, key), (30, reel), (40, key), (60, reel))
    timeline = Timeline(busy=[Span(0, 70)], now_ms=100, awake_since_ms=None)
    timeline.transfers = [Transfer(at, at + 5, 9, 9, True, place) for at, place in sent]
    timeline.flash = [FlashWrite(10, 20, "program", 0, 256)]
    assert list(measures.single_frames(timeline)) == [(0, 45), (45, 70)]


def test_a_press_that_changes_nothing_counts_as_endless():
    presses = [Press(0, "mille", 0, 0), Press(1, "bandit", 0, 0), Press(70, "mille", 0, 0)]
    assert measures.responses_ms(spin(), presses, "mille") == [11, float("inf")]


def test_a_collection_counts_while_reels_move_and_not_after():
    timeline = spin()
    timeline.collections = [Collection(17, 19, 0), Collection(50, 60, 0)]
    assert measures.collections_in_motion(timeline, [Press(0, "bandit", 50, 60)]) == 1


def test_a_percentile_is_one_of_the_values():
    assert measures.percentile(range(1, 21), 0.95) == 19
    assert measures.percentile(range(1, 22), 0.95) == 20


def test_a_miss_fails_the_benchmark_even_if_only_with_the_cache_estimate():
    results = {(board, cache): {"frame": 15 + 3 * cache} for board in BOARDS for cache in (0, 1)}
    assert report(results)[1] == ["Frame of three reels, 95th percentile on waveshare-lcd-1.3"]


def test_a_page_is_complete_at_its_last_pixel_before_the_next_press():
    timeline = spin()
    presses = [Press(0, "", 0, 0, shows_page=True), Press(70, "", 0, 0, shows_page=True)]
    assert measures.pages_complete_ms(timeline, presses) == [timeline.changes[-1].end_ms]
