"""What a board file may say, and which pins each chip can use for what."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

Settings = dict[str, Any]

NEEDED_BUTTONS = ("hold1", "hold2", "hold3", "spin")
BUTTONS = (*NEEDED_BUTTONS, "menu", "coin")
PANEL_SIZES = {
    "ssd1306": ((128, 64), (72, 40)),
    "sh1106": ((128, 64),),
    "st7789": ((240, 240), (320, 240)),
}
DISPLAYIO_SIZES = {False: ((128, 64), (72, 40)), True: ((160, 128), (240, 240), (320, 240))}
DISPLAY_PINS = ("sda", "scl", "sck", "mosi", "cs", "dc", "reset", "backlight")

ESP32_INPUT_ONLY = range(34, 40)
CHIP_PINS = {
    "rp2": set(range(30)),
    # 6 to 11 carry the flash, and 1 and 3 the serial port that `flash` and `logs` use.
    "esp32": {0, 2, 4, 5, *range(12, 20), 21, 22, 23, 25, 26, 27, *range(32, 40)},
}
ADC_PINS = {"rp2": range(26, 30), "esp32": range(32, 40)}
# An RP2040's bus signals repeat along its pins: the period, then the first pin on bus 0 and 1.
RP2_SIGNALS = {"sda": (4, 0, 2), "scl": (4, 1, 3), "sck": (16, 2, 10), "mosi": (16, 3, 11)}


class BoardFault(Exception):
    """What is wrong with a board file, without the file's name."""


@dataclass(frozen=True)
class Kind:
    """A kind of value, and how to ask for it."""

    wanted: str
    accepts: Callable[[Any], bool]


def whole(low: int, high: int) -> Kind:
    wanted = f"a whole number from {low} to {high}"
    return Kind(wanted, lambda value: type(value) is int and low <= value <= high)


def one_of(*choices: Any) -> Kind:
    def accepts(value: Any) -> bool:
        return type(value) is type(choices[0]) and value in choices

    return Kind(" or ".join(map(repr, choices)), accepts)


def text(wanted: str, pattern: str) -> Kind:
    return Kind(wanted, lambda value: type(value) is str and bool(re.fullmatch(pattern, value)))


def several(kind: Kind) -> Kind:
    def accepts(value: Any) -> bool:
        return type(value) in (tuple, list) and bool(value) and all(map(kind.accepts, value))

    return Kind(f"a tuple, each item {kind.wanted}", accepts)


PIN = Kind("a GPIO number", lambda value: type(value) is int)
PIN_OR_PINS = Kind(
    "a number, or a tuple of them", lambda value: PIN.accepts(value) or several(PIN).accepts(value)
)
PIN_NAME = text("a pin's name in quotes, as in CircuitPython's board module", r"[A-Za-z]\w*")
TABLE = Kind("a dict", lambda value: type(value) is dict)
FLAG = one_of(True, False)
BYTE = whole(0, 255)
SIZE = {"width": whole(1, 1024), "height": whole(1, 1024)}
EVERY_BOARD = {
    "NAME": text("up to 32 letters, digits, dots and dashes", r"[A-Za-z0-9][A-Za-z0-9._-]{0,31}"),
    "PLATFORM": one_of(*CHIP_PINS, "circuitpython"),
    "DISPLAY": TABLE,
    "BUTTONS": TABLE,
}
MICROPYTHON_EXTRAS = {
    "PIEZO": PIN,
    "LAMPS": TABLE,
    "BATTERY": TABLE,
    "KEEP_HIGH": several(PIN),
    "OTHER_DISPLAY": TABLE,
    "OTHER_DISPLAY_IF_OPEN": several(PIN),
    "INSTALL_DIR": text("a folder such as 'Games/BandIt'", r"([A-Za-z]\w*(/[A-Za-z]\w*)*)?"),
}
BATTERY_SCALE = {"divider": whole(1, 10), "empty_mv": whole(1, 30000), "full_mv": whole(1, 30000)}


def as_tuple(pins: Any) -> tuple[Any, ...]:
    return tuple(pins) if isinstance(pins, tuple | list) else (pins,)


def check(settings: Settings) -> None:
    """Raises BoardFault for the first thing that would stop this board from working."""
    if settings.get("PLATFORM") == "circuitpython":
        _check_circuitpython(settings)
    else:
        _check_micropython(settings)


def wiring(settings: Settings, display: str) -> list[tuple[Any, str]]:
    """Every pin in use and its job, given which of the displays is fitted."""
    uses = [
        (settings[display][key], f"display {key}")
        for key in DISPLAY_PINS
        if key in settings[display]
    ]
    if settings["PLATFORM"] == "circuitpython":
        keys, speaker = settings["KEYS"], settings.get("SPEAKER", {})
        uses += [(keys[key], f"keys {key}") for key in ("clock", "data", "latch") if key in keys]
        uses += [(pin, f"key {number}") for number, pin in enumerate(keys.get("pins", ()))]
        uses += [(speaker[key], f"speaker {key}") for key in ("pin", "enable") if key in speaker]
        if "NEOPIXELS" in settings:
            uses.append((settings["NEOPIXELS"]["pin"], "lamps"))
    else:
        for button, pins in settings["BUTTONS"].items():
            uses += [(pin, f"button {button}") for pin in as_tuple(pins)]
    if "PIEZO" in settings:
        uses.append((settings["PIEZO"], "piezo"))
    uses += [(pin, f"lamp {button}") for button, pin in settings.get("LAMPS", {}).items()]
    battery = settings.get("BATTERY", {})
    uses += [(battery[key], f"battery {key}") for key in ("pin", "usb_sense") if key in battery]
    uses += [(pin, "KEEP_HIGH") for pin in settings.get("KEEP_HIGH", ())]
    uses += [(pin, "OTHER_DISPLAY_IF_OPEN") for pin in settings.get("OTHER_DISPLAY_IF_OPEN", ())]
    return uses


def _check_table(
    where: str, table: Settings, needed: dict[str, Kind], optional: dict[str, Kind]
) -> None:
    known = needed | optional
    for key, value in table.items():
        if key not in known:
            raise BoardFault(f"{where} has an unknown key {key!r}; {_suggestion(key, known)}")
        if not known[key].accepts(value):
            raise BoardFault(f"{key} in {where} must be {known[key].wanted}, not {value!r}")
    for key in needed:
        if key not in table:
            raise BoardFault(f"{key} is missing from {where}")


def _suggestion(key: Any, known: Collection[str]) -> str:
    by_lower_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(str(key).lower(), by_lower_case, n=1, cutoff=0.75)
    return f"did you mean {by_lower_case[close[0]]!r}?" if close else f"use {', '.join(known)}"


def _check_buttons_and_battery(settings: Settings, pin: Kind, extras: dict[str, Kind]) -> None:
    buttons = dict.fromkeys(BUTTONS, PIN_OR_PINS)
    _check_table("BUTTONS", settings["BUTTONS"], {b: buttons[b] for b in NEEDED_BUTTONS}, buttons)
    if "BATTERY" in settings:
        battery = settings["BATTERY"]
        _check_table("BATTERY", battery, {"pin": pin} | BATTERY_SCALE, extras)
        if battery["full_mv"] < battery["empty_mv"] + 100:
            raise BoardFault("full_mv in BATTERY must be at least 100 more than empty_mv")
        if battery["full_mv"] > 3300 * battery["divider"]:
            raise BoardFault("full_mv in BATTERY would put more than 3.3 V on the pin: see divider")


def _check_size(where: str, display: Settings, sizes: Collection[tuple[int, int]]) -> None:
    if (display["width"], display["height"]) not in sizes:
        choices = " or ".join(f"{width}x{height}" for width, height in sizes)
        size = f"{display['width']}x{display['height']}"
        raise BoardFault(f"{where} is {size}, but this kind of panel must be {choices}")


def _refuse_shared(what: str, uses: list[tuple[Any, str]]) -> None:
    jobs: dict[Any, str] = {}
    for pin, job in uses:
        if pin in jobs:
            raise BoardFault(f"{what} {pin} is used twice: for {jobs[pin]} and for {job}")
        jobs[pin] = job


def _check_circuitpython(settings: Settings) -> None:
    extras = {"SPEAKER": TABLE, "BATTERY": TABLE, "NEOPIXELS": TABLE}
    extras["BOARD_ID"] = text("the Board ID of boot_out.txt, in quotes", r"\S+")
    _check_table("the file", settings, EVERY_BOARD | {"KEYS": TABLE}, extras)
    display, keys = settings["DISPLAY"], settings["KEYS"]
    _check_table("DISPLAY", display, SIZE | {"colour": FLAG}, {"labels": whole(1, 64)})
    _check_size("DISPLAY", display, DISPLAYIO_SIZES[display["colour"]])
    shift_register = {"clock": PIN_NAME, "data": PIN_NAME, "latch": PIN_NAME, "count": whole(4, 64)}
    scanner = {"pins": several(PIN_NAME)} if "pins" in keys else shift_register
    _check_table("KEYS", keys, scanner | {"value_when_pressed": FLAG}, {})
    if "SPEAKER" in settings:
        speaker = {"pin": PIN_NAME, "output": one_of("audioio", "audiopwmio")}
        _check_table("SPEAKER", settings["SPEAKER"], speaker, {"enable": PIN_NAME})
    if "NEOPIXELS" in settings:
        _check_neopixels(settings["NEOPIXELS"])
    _check_buttons_and_battery(settings, PIN_NAME, {})
    count = keys.get("count") or len(keys["pins"])
    uses = [(k, f"button {b}") for b, ks in settings["BUTTONS"].items() for k in as_tuple(ks)]
    for key, job in uses:
        if key not in range(count):
            raise BoardFault(f"{job} is on key {key}, but the keys are 0 to {count - 1}")
    _refuse_shared("key", uses)
    _refuse_shared("pin", wiring(settings, "DISPLAY"))


def _check_neopixels(pixels: Settings) -> None:
    strip = {"pin": PIN_NAME, "count": whole(1, 64)}
    _check_table("NEOPIXELS", pixels, strip, dict.fromkeys(NEEDED_BUTTONS, PIN_OR_PINS))
    for button in NEEDED_BUTTONS:
        if not set(as_tuple(pixels.get(button, 0))) <= set(range(pixels["count"])):
            raise BoardFault(f"{button} in NEOPIXELS must be from 0 to {pixels['count'] - 1}")


def _check_micropython(settings: Settings) -> None:
    if "PLATFORM" in settings:  # first, since it decides which keys are known
        _check_table("the file", {"PLATFORM": settings["PLATFORM"]}, {}, EVERY_BOARD)
    _check_table("the file", settings, EVERY_BOARD, MICROPYTHON_EXTRAS)
    _check_buttons_and_battery(settings, PIN, {"usb_sense": PIN})
    _check_table("LAMPS", settings.get("LAMPS", {}), {}, dict.fromkeys(NEEDED_BUTTONS, PIN))
    if ("OTHER_DISPLAY" in settings) != ("OTHER_DISPLAY_IF_OPEN" in settings):
        raise BoardFault("OTHER_DISPLAY and OTHER_DISPLAY_IF_OPEN need each other")
    for where in ("DISPLAY", "OTHER_DISPLAY"):
        if where in settings:
            _check_display(where, settings[where], settings["PLATFORM"])
            if any(settings[where][side] != settings["DISPLAY"][side] for side in SIZE):
                raise BoardFault("OTHER_DISPLAY must be the same size as DISPLAY")
            _check_pins(settings, where)


def _check_display(where: str, display: Settings, platform: str) -> None:
    needed = {"controller": one_of(*PANEL_SIZES)}
    _check_table(where, {key: display[key] for key in needed if key in display}, needed, {})
    controller = display["controller"]
    if controller == "st7789":
        fastest_spi = 62_500_000
        optional = {"rotation": one_of(0, 90, 180, 270), "backlight": PIN, "vcom": BYTE}
        optional |= {"gate": BYTE, "invert": FLAG, "bgr": FLAG}
    else:
        fastest_spi = 10_000_000
        optional = {"rotation": one_of(0, 180), "column_offset": whole(0, 56)}
    if controller == "st7789" or "spi" in display:
        needed |= {"spi": one_of(0, 1) if platform == "rp2" else one_of(1, 2)}
        needed |= dict.fromkeys(("sck", "mosi", "cs", "dc"), PIN)
        needed |= {"hertz": whole(1_000_000, fastest_spi)}
    else:
        needed |= {"i2c": one_of(0, 1), "sda": PIN, "scl": PIN, "hertz": whole(100_000, 1_000_000)}
        needed |= {"address": Kind("0x3C or 0x3D", one_of(0x3C, 0x3D).accepts)}
    _check_table(where, display, needed | SIZE, optional | {"reset": PIN})
    _check_size(where, display, PANEL_SIZES[controller])
    if display["width"] == 320 and display.get("rotation", 0) not in (90, 270):
        raise BoardFault(f"rotation in {where} must be 90 or 270 for a 320x240 ST7789")
    spare_columns = (132 if controller == "sh1106" else 128) - display["width"]
    if "column_offset" in display and display["column_offset"] > spare_columns:
        raise BoardFault(f"column_offset in {where} must be at most {spare_columns} on this panel")


def _check_pins(settings: Settings, where: str) -> None:
    platform, display = settings["PLATFORM"], settings[where]
    uses = wiring(settings, where)
    for pin, job in uses:
        if pin not in CHIP_PINS[platform]:
            raise BoardFault(f"{job} is on pin {pin}, which is not a free GPIO on {platform}")
        if job == "battery pin" and pin not in ADC_PINS[platform]:
            raise BoardFault(f"{job} is on pin {pin}, which cannot measure a voltage")
        if platform == "esp32" and pin in ESP32_INPUT_ONLY and not job.startswith("battery"):
            raise BoardFault(f"{job} is on pin {pin}, which has no output and no pull-up")
    _refuse_shared("pin", uses)
    if platform != "rp2":
        return
    bus = "spi" if "spi" in display else "i2c"
    for signal, (period, *first_pins) in RP2_SIGNALS.items():
        first = first_pins[display[bus]]
        offsets = (0, 4) if bus == "spi" else (0,)
        possible = [pin for pin in range(30) if pin % period - first in offsets]
        if signal in display and display[signal] not in possible:
            raise BoardFault(
                f"display {signal} is on pin {display[signal]}, but {bus.upper()}{display[bus]} "
                f"has it only on pins {', '.join(map(str, possible))}"
            )
    piezo, backlight = settings.get("PIEZO"), display.get("backlight")
    if piezo is not None and backlight is not None and piezo // 2 % 8 == backlight // 2 % 8:
        raise BoardFault(
            f"the piezo on pin {piezo} and the backlight on pin {backlight} share a PWM slice, "
            "so every note would flicker the screen; move the piezo"
        )
