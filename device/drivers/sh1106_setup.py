"""Starts an SH1106. Its RAM is 132 columns wide."""

from device.drivers import oled_setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.drivers.oled import Oled


def start(display: "dict[str, Any]", hard_interrupts: bool) -> "Oled":
    tuning = b"\xd5\x80\xad\x8b\xd9\x1f\xdb\x20"  # clock; supply; precharge; VCOM
    return oled_setup.bring_up(display, hard_interrupts, tuning, 2, paged=True)
