"""`time` on the model's clock, which wraps at 2**30 as a chip's does."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from band_it.rigs.models.on_board import wires
else:
    import wires

_MASK = 0x3FFFFFFF
_HALF = 0x20000000


def __getattr__(name: str) -> object:
    return getattr(wires.utime, name)


def ticks_ms() -> int:
    wires.follow_real_clock()
    return ticks_add(wires.facts.START_MS, wires.elapsed_ms)


def ticks_us() -> int:
    wires.follow_real_clock()
    return (wires.elapsed_ms * 1000 + wires.spare_us) & _MASK


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks - _HALF + delta - _HALF) & _MASK


def ticks_diff(later: int, earlier: int) -> int:
    difference = (later - earlier) & _MASK
    return difference if difference < _HALF else difference - _HALF - _HALF


def sleep_us(us: int) -> None:
    wires.sleep(us, False)


def sleep_ms(ms: int) -> None:
    wires.sleep(ms * 1000, wires.facts.PLATFORM == "rp2" or ms * 1000 > wires.ESP32_TICK_US)


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))
