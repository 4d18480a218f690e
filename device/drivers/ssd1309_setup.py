"""Starts an SSD1309, as u8g2 does. It has no charge pump: the module makes its own supply."""

from device.drivers import oled_setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.drivers.oled import Oled


def start(display: "dict[str, Any]", hard_interrupts: bool) -> "Oled":
    # Clock; page addressing; precharge; VCOM; no scrolling.
    tuning = b"\xd5\xa0\x20\x02\xd9\xd3\xdb\x20\x2e"
    return oled_setup.bring_up(display, hard_interrupts, tuning, 0, paged=True, reset_ms=100)
