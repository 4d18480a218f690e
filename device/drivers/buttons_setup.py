"""Wires up the buttons."""

from time import sleep_ms

from machine import Pin

from device.drivers.buttons import Buttons
from device.hardware import BUTTON_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start(wiring: "dict[str, Any]", on_rp2: bool) -> Buttons:
    pins = []
    owners = []
    for button, name in enumerate(BUTTON_NAMES):
        numbers = wiring.get(name, ())
        for number in (numbers,) if isinstance(numbers, int) else numbers:
            pins.append(Pin(number, Pin.IN, Pin.PULL_UP))
            owners.append(button)
    sleep_ms(2)  # the pull-ups have wires to charge

    counters: "list[Any]" = [None] * len(pins)
    if on_rp2:
        from device.drivers import counter_setup

        counters = counter_setup.start(pins, owners)
    buttons = Buttons(pins, bytes(owners), b"\x01" * len(pins), counters)

    # Only a hard interrupt gets through a bus transfer, and an ESP32 has none.
    options = {"hard": True} if on_rp2 else {}
    handler = buttons.on_interrupt
    for pin in pins:
        pin.irq(handler=handler, trigger=Pin.IRQ_FALLING | Pin.IRQ_RISING, **options)
    return buttons
