"""Wires up the buttons."""

from time import sleep_ms

from machine import Pin

from device.drivers.buttons import Buttons
from device.hardware import BUTTON_NAMES, COIN
from engine import const

_LONGEST_FILTER = const(1023)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any


def start(
    wiring: "dict[str, Any]",
    on_rp2: bool,
    pressed_high: "Collection[int]" = (),
    pulled_outside: "Collection[int]" = (),
) -> Buttons:
    pins = []
    owners = []
    open_levels = []
    for button, name in enumerate(BUTTON_NAMES):
        numbers = wiring.get(name, ())
        for number in (numbers,) if isinstance(numbers, int) else numbers:
            pull: "Any" = Pin.PULL_DOWN if number in pressed_high else Pin.PULL_UP
            if number in pulled_outside:
                pull = None
            pins.append(Pin(number, Pin.IN, pull))
            owners.append(button)
            open_levels.append(0 if number in pressed_high else 1)
    sleep_ms(2)  # the pulls have wires to charge

    counters: "list[Any]" = [None] * len(pins)
    if on_rp2:
        from device.drivers import counter_setup

        counters = counter_setup.start(pins, owners, open_levels)
    wired = pins, bytes(owners), bytes(open_levels), counters
    pulses = None
    if not on_rp2 and owners.count(COIN) == 1:
        pulses = _pulse_counter(pins[-1], open_levels[-1])
        pins[-1].init(Pin.IN, pull)  # the counter pulls it up, whatever it had
    if pulses:
        from device.drivers.counted_coins import ButtonsWithCountedCoins

        buttons: Buttons = ButtonsWithCountedCoins(pulses, *wired)
    else:
        buttons = Buttons(*wired)

    # Only a hard interrupt gets through a bus transfer, and an ESP32 has none.
    options = {"hard": True} if on_rp2 else {}
    handler = buttons.on_interrupt
    for pin in pins:
        pin.irq(handler=handler, trigger=Pin.IRQ_FALLING | Pin.IRQ_RISING, **options)
    return buttons


def _pulse_counter(pin: Pin, open_level: int) -> "Any":
    """An ESP32's, from MicroPython 1.26. The C3 has none."""
    try:
        counter = __import__("esp32").PCNT
    except (ImportError, AttributeError):
        return None
    from device.drivers.counted_coins import COUNTER_WRAPS_AT

    rising, falling = counter.IGNORE, counter.INCREMENT
    if not open_level:
        rising, falling = falling, rising
    pulses = counter(
        0, pin=pin, rising=rising, falling=falling, filter=_LONGEST_FILTER, max=COUNTER_WRAPS_AT
    )
    pulses.start()
    return pulses
