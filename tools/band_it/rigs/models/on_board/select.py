"""`select` as an ESP32 has it: polling nothing sleeps until a system tick or an interrupt."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from band_it.rigs.models.on_board import wires

    uselect: Any
else:
    import uselect
    import wires


def __getattr__(name: str) -> object:
    return getattr(uselect, name)


class poll:
    def __init__(self) -> None:
        self._real = uselect.poll()
        self._empty = True

    def __getattr__(self, name: str) -> object:
        self._empty = False
        return getattr(self._real, name)

    def ipoll(self, timeout_ms: int = -1) -> object:
        if not self._empty:
            return self._real.ipoll(timeout_ms)
        into_tick = wires.elapsed_ms % 10 * 1000 + wires.spare_us
        wires.sleep(wires.ESP32_TICK_US - into_tick, True, True)
        return ()
