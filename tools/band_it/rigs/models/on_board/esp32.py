"""`esp32`, as far as the pulse counter that it has had since 1.26."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from band_it.rigs.models.on_board import wires
else:
    import wires


class _Counter:
    """Its filter is too short to matter, so it counts every bounce."""

    IGNORE, INCREMENT = 0, 1

    def __init__(
        self, unit: int, *, pin: "Any", rising: int, falling: int, filter: int, max: int
    ) -> None:
        if not (0 <= filter <= 1023 and 0 <= max <= 32767):
            raise ValueError("filter or maximum")
        pin.init(pin.IN, pin.PULL_UP)  # as ESP-IDF does, whatever pull it had
        self._number, self._steps, self._limit = pin.number, (falling, rising), max
        self._count = 0

    def start(self) -> None:
        wires.on_edge = self._hear

    def value(self) -> int:
        return self._count

    def _hear(self, number: int) -> None:
        if number == self._number:
            self._count = (self._count + self._steps[wires.level(number)]) % self._limit


if wires.facts.VERSION >= (1, 26):
    PCNT = _Counter
