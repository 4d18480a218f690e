"""Starts an SSD1306."""

from device.drivers import oled_setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.drivers.oled import Oled


def start(display: "dict[str, Any]", hard_interrupts: bool) -> "Oled":
    # Clock; horizontal addressing; charge pump; precharge.
    tuning = b"\xd5\x80\x20\x00\x8d\x14\xd9\xf1"
    # VCOM. The small panel also needs the inner current source.
    tuning += b"\xdb\x20\xad\x30" if display["width"] == 72 else b"\xdb\x30"
    return oled_setup.bring_up(display, hard_interrupts, tuning, (128 - display["width"]) // 2)
