import random

import pytest

WRAP = 1 << 30
TAP = ["spin", "spin up"]

# The three ways in which a pin is watched.
KINDS = {
    "rp2": {"name": "pico-oled"},
    "rp2 with no PIO free": {"name": "pico-oled", "state_machines": 0},
    "esp32": {"name": "esp32-oled"},
}


@pytest.fixture(params=KINDS)
def rig(request, probe):
    return probe(**KINDS[request.param])


def stall(rig, ms=400):
    """Starts within 2 ms. The firmware looks for another edge before it reports the write."""
    rig.do(f"wires.stall({ms}); read_edges(); hardware.flash_written()")


def test_ten_edges_in_5_ms_on_press_and_on_release_are_one_press(rig):
    rig.tap("spin", 60, bounces=5)
    assert rig.edges() == TAP


def test_a_lone_1_ms_pulse_is_no_press(rig):
    for phase in range(8):
        rig.pulse("spin", 1, after_ms=phase * 20.3)
    rig.wait(200)
    assert rig.edges() == []


def test_a_1_ms_gap_in_a_press_is_no_release(rig):
    rig.pulse("spin", 50)
    rig.pulse("spin", 50, after_ms=51)
    rig.wait(120)
    assert rig.edges() == TAP


@pytest.mark.parametrize("wrap", [WRAP, WRAP // 2])
@pytest.mark.parametrize("wrap_after_ms", [1, 3, 7, 62, 66, 101])
def test_debouncing_is_the_same_across_the_tick_wrap(probe, wrap, wrap_after_ms):
    rig = probe(start_ms=wrap - 250 - wrap_after_ms)
    rig.pulse("spin", 60, bounces=5)
    rig.pulse("hold1", 1, after_ms=wrap_after_ms - 0.5)
    rig.wait(120)
    assert rig.edges() == TAP
    assert rig.eval("hardware.now()") % wrap < 200


def test_a_press_is_reported_within_7_ms(probe):
    rig = probe()
    for _ in range(5):
        pressed_at = rig.now_ms
        rig.tap("spin", 40.3)
        assert 4 <= rig.timed_edges()[0][1] - pressed_at <= 7


def test_presses_during_a_100_ms_frame_all_come_in_order(probe):
    rig = probe(display={"hertz": 100_000})
    rig.pulse("hold3", 200, after_ms=4, bounces=5)
    rig.pulse("spin", 20, after_ms=15, bounces=5)
    rig.pulse("hold1", 1, after_ms=45)
    rig.pulse("spin", 20, after_ms=60, bounces=5)
    rig.do("panel.show(0, 0, 128, 64)")
    rig.wait(200)
    edges = rig.timed_edges()
    assert [name for name, _ in edges] == ["hold3", *TAP, *TAP, "hold3 up"]
    assert edges[0][1] > 250 + 90, "the frame should have kept the loop away"


def test_an_esp32_sees_presses_but_not_glitches_while_it_sends_frames(probe):
    rig = probe("esp32-oled")
    for number in range(10):
        rig.pulse("coin", 20, after_ms=3 + 41 * number)
        rig.pulse("spin", 1, after_ms=3 + 41 * number)
    rig.do("for _ in range(20): panel.show(0, 0, 128, 64)")
    assert rig.edges() == ["coin", "coin up"] * 10


@pytest.mark.parametrize(
    ("after_ms", "length_ms"),
    [(50, 60), (-30, 60), (-2, 60), (1, 60), (370, 60), (399, 60), (-30, 500), (-60, 60)],
)
def test_a_press_that_overlaps_a_400_ms_stall_counts_once(rig, after_ms, length_ms):
    rig.pulse("spin", length_ms, after_ms=100 + after_ms, bounces=5)
    rig.wait(100)
    stall(rig)
    rig.wait(200)
    assert rig.edges() == TAP


def test_a_release_and_a_new_press_inside_a_stall_both_count(rig):
    rig.pulse("spin", 150)
    rig.pulse("spin", 400, after_ms=300)
    rig.wait(50)
    stall(rig)
    rig.wait(300)
    assert rig.edges() == TAP * 2


def test_a_stall_with_no_press_makes_none(rig):
    stall(rig)
    assert rig.edges() == []


def test_on_rp2_a_stall_hides_no_double_tap_and_passes_no_glitch(probe):
    rig = probe()
    rig.pulse("spin", 60, after_ms=50, bounces=5)
    rig.pulse("spin", 60, after_ms=220, bounces=5)
    rig.pulse("hold1", 1, after_ms=100)
    stall(rig)
    assert rig.edges() == TAP * 2


@pytest.mark.parametrize("pulse_ms", [20, 33, 50, 100])
def test_every_coin_of_a_burst_counts_across_stalls(probe, pulse_ms):
    rig = probe()
    for number in range(25):
        rig.pulse("coin", pulse_ms, after_ms=5 + number * (pulse_ms + 20), bounces=2)
    stall(rig)
    stall(rig)
    rig.wait(25 * (pulse_ms + 20))
    assert rig.edges() == ["coin", "coin up"] * 25


def test_random_presses_glitches_and_stalls_lose_and_double_nothing(probe):
    rig, chance = probe(), random.Random(7)
    presses = dict.fromkeys(("hold1", "hold2", "hold3", "spin", "menu", "coin"), 0)
    for button in presses:
        at_ms = 0
        while (at_ms := at_ms + chance.uniform(20, 400)) < 15_000:
            glitch = chance.random() < 0.2
            length_ms = chance.uniform(0.1, 1) if glitch else chance.uniform(20, 100)
            rig.pulse(button, length_ms, at_ms, bounces=0 if glitch else chance.randrange(6))
            presses[button] += not glitch
            at_ms += length_ms
    while rig.now_ms < 16_000:
        rig.wait(chance.uniform(0, 200))
        rig.do(f"wires.stall({chance.choice((1, 45, 400))}); hardware.flash_written()")
    edges = rig.edges()
    for button, count in presses.items():
        assert [e for e in edges if e.startswith(button)] == [button, f"{button} up"] * count


def test_a_pin_that_chatters_for_ever_does_not_block_the_others(rig):
    for number in range(150):
        rig.pulse("menu", 1, after_ms=2 * number)
    rig.pulse("spin", 40, after_ms=50)
    rig.wait(150)
    assert rig.edges() == TAP


def test_more_edges_than_the_ring_holds_leave_no_button_stuck(probe):
    rig = probe(state_machines=0)
    for number in range(60):
        rig.pulse("hold1", 10, after_ms=5 + 20 * number)
    rig.schedule("spin", True, after_ms=1250)
    rig.do("wires.advance(1_300_000)")
    edges = rig.edges()
    assert edges[-1] == "spin"
    assert edges.count("hold1") == edges.count("hold1 up") > 20


def test_buttons_still_debounce_if_their_interrupts_are_lost(probe):
    rig = probe("esp32-oled")
    rig.eval("wires.handlers[26] = None")
    rig.pulse("spin", 1)
    rig.pulse("spin", 60, after_ms=30, bounces=5)
    rig.wait(120)
    assert rig.edges() == TAP


def test_several_pins_make_one_button(probe):
    rig = probe("waveshare-lcd-1.3")
    for pin in (2, 18, 3):
        rig.tap(pin)
    assert rig.edges() == ["hold2", "hold2 up"] * 3
    rig.pulse(2, 60)
    rig.pulse(3, 60, after_ms=30)
    rig.wait(100)
    assert rig.edges() == ["hold2", "hold2 up"]


def test_a_button_held_at_power_on_is_known_and_gives_no_edge(probe):
    rig = probe(held=["hold2"])
    assert rig.eval("[b for b in range(6) if hardware.held_at_start(b)]") == [1]
    rig.schedule("hold2", False)
    assert rig.edges() == []
    rig.tap("hold2")
    assert rig.edges() == ["hold2", "hold2 up"]


def test_wait_sleeps_its_time_or_until_a_press(rig):
    timed = "a = wires.elapsed_ms, wires.asleep_ms; hardware.wait(1000); b = wires.elapsed_ms"
    rig.do(timed + "; asleep = wires.asleep_ms - a[1]")
    assert rig.eval("b - a[0]") == 1000
    assert rig.eval("asleep") > 850
    pressed_at = rig.now_ms + 301
    rig.pulse("spin", after_ms=301)
    rig.do(timed)
    assert 4 <= rig.eval("b") - pressed_at <= 7
    rig.wait(50)
    assert rig.edges() == TAP


def test_ctrl_c_gets_out_of_wait(rig):
    rig.eval("def interrupt(): raise KeyboardInterrupt\nwires.on_sleep = interrupt")
    rig.wait(20)
    assert rig.ended
    assert rig.output == "KeyboardInterrupt\n"


def test_no_attribute_is_added_once_interrupts_can_read_them(probe):
    rig = probe(held=["hold1"])
    rig.schedule("hold1", False)
    rig.tap("spin")
    stall(rig)
    rig.do("used = set(hardware.buttons.__dict__)")
    rig.do("fresh = set(assemble(board, '.').buttons.__dict__)")
    assert rig.eval("used") == rig.eval("fresh")


def test_reading_buttons_allocates_nothing(rig):
    for number in range(5):
        rig.pulse("spin", 30, after_ms=10 + 60 * number, bounces=3)
    rig.start(
        "def listen():\n"
        "    gc.threshold(-1)\n"
        "    seen, before = 0, gc.mem_alloc()\n"
        "    for _ in range(20):\n"
        "        hardware.wait(40)\n"
        "        seen += hardware.next_edge() >= 0\n"
        "    return gc.mem_alloc() - before, seen\n"
        "result = listen()"
    )
    rig.wait(900)
    assert rig.eval("result") == (0, 10)


@pytest.mark.parametrize("board", ["pico-oled", "esp32-oled"])
def test_a_coin_is_a_pulse_of_20_ms_and_never_one_under_15(probe, board):
    rig = probe(board)
    for pulse_ms in (3, 6, 10, 14, 20, 21, 35):
        rig.pulse("coin", pulse_ms, after_ms=3)
        rig.wait(200)
    assert rig.edges() == ["coin", "coin up"] * 3
