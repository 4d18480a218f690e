"""Brings a board up, in the order that the chips need: clocks, the panel's bus, other pins."""

import os
import sys
from time import sleep_ms

import framebuf
import machine
from machine import Pin

from device import modules
from device.drivers import ticks_ms
from device.drivers.bus_setup import output, quiet_pwm
from device.hardware import BUTTON_NAMES
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from device.drivers.pin_hardware import PinHardware
    from device.hardware import Panel

_RP2_HERTZ = const(125_000_000)
_LINK_BAUD = const(115_200)
_RADIO_PINS = (23, 24, 25, 29)
_SLOWEST_BOOT_MS = const(5000)


def build(board: "Any", flash_root: str) -> "PinHardware":
    on_rp2 = board.PLATFORM == "rp2"
    cause = _reset_cause(on_rp2)
    if on_rp2:
        _set_rp2_clocks()
    display = _fitted_display(board)
    # The panel is first, as an SPI bus seizes its default MISO pin, which may have another job.
    panel = start_panel(display, on_rp2)
    started_at = ticks_ms()
    hardware = _around(panel, board, on_rp2, flash_root)
    driver = _driver_of(display)
    if hasattr(driver, "configure"):  # a panel gets over its reset while the rest is set up
        driver.configure(panel, display, started_at)
    hardware.flash_root = flash_root
    hardware.safe_overwrite = not _ignores_case(flash_root)
    hardware.reset_cause = cause
    return hardware


def start_panel(display: "dict[str, Any]", hard_interrupts: bool) -> "Panel":
    """Without hard interrupts, no button is heard while the panel's bus is busy."""
    panel: "Panel" = _driver_of(display).start(display, hard_interrupts)
    return panel


def _driver_of(display: "dict[str, Any]") -> "Any":
    return modules.load("device.drivers.%s_setup" % display["controller"])


def _around(panel: "Panel", board: "Any", on_rp2: bool, flash_root: str) -> "PinHardware":
    for number in getattr(board, "KEEP_HIGH", ()):
        output(number, 1)
    # Only now, so that these load while the panel gets over its reset.
    from device.draw.renderer import StripRenderer
    from device.drivers import buttons_setup
    from device.drivers.console_line import ConsoleLine
    from device.drivers.pin_hardware import PinHardware

    hardware = PinHardware()
    hardware.name = board.NAME
    hardware.soft_reset = machine.soft_reset
    hardware.buttons = buttons_setup.start(
        board.BUTTONS,
        on_rp2,
        getattr(board, "PRESSED_HIGH", ()),
        getattr(board, "PULLED_OUTSIDE", ()),
    )
    hardware.lamps = [
        (1 << BUTTON_NAMES.index(name), output(number, 0))
        for name, number in getattr(board, "LAMPS", {}).items()
    ]
    if hasattr(board, "NEOPIXELS"):
        from device.drivers.neopixels import NeoPixels

        hardware.neopixels = NeoPixels(board.NEOPIXELS)
    if hasattr(board, "PIEZO") and not _is_muted(board, flash_root):
        hardware.piezo = quiet_pwm(board.PIEZO)
    if hasattr(board, "BATTERY") and not (on_rp2 and _belongs_to_radio(board.BATTERY)):
        _wire_battery(hardware, board.BATTERY)
    hardware.lines = [ConsoleLine()] + (
        [_open_uart(board.LINK, on_rp2)] if hasattr(board, "LINK") else []
    )
    if not on_rp2:
        import select

        # An ESP32 spins through any sleep under 10 ms, but polling nothing blocks its task
        # until the next system tick or pin interrupt.
        hardware.doze = select.poll().ipoll
    hardware.display = StripRenderer(panel, framebuf)
    return hardware


def _open_uart(link: "dict[str, int]", on_rp2: bool) -> "Any":
    if "high" in link:
        output(link["high"], 1)
    rx: "Any" = Pin(link["rx"], Pin.IN, Pin.PULL_UP)
    tx: "Any" = Pin(link["tx"])
    if not on_rp2:  # before 1.21 an ESP32 takes only numbers here, and an RP2040 only Pins
        tx, rx = link["tx"], link["rx"]
    return machine.UART(link["uart"], _LINK_BAUD, tx=tx, rx=rx, timeout=0)


def _is_muted(board: "Any", flash_root: str) -> bool:
    """By a setting of the maker's own menu, which holds for every game."""
    if not hasattr(board, "MUTED_BY"):
        return False
    try:
        with open(flash_root + "/" + board.MUTED_BY["file"], "rb") as file:
            return board.MUTED_BY["text"].encode() in file.read(1024)
    except OSError:
        return False


def _set_rp2_clocks() -> None:
    """At 125 MHz, SPI divides down to exactly the 62.5 MHz that an ST7789 can take."""
    try:
        machine.freq(_RP2_HERTZ, _RP2_HERTZ)  # type: ignore[call-overload, unused-ignore]
    except TypeError:
        # Before 1.24, setting any frequency drops the buses' clock to 48 MHz.
        if machine.freq() < _RP2_HERTZ:
            machine.freq(_RP2_HERTZ)


def _fitted_display(board: "Any") -> "dict[str, Any]":
    pins = [Pin(n, Pin.IN, Pin.PULL_UP) for n in getattr(board, "OTHER_DISPLAY_IF_OPEN", ())]
    sleep_ms(1)
    other = bool(pins) and all(pin.value() for pin in pins)
    for pin in pins:
        pin.init(Pin.IN, Pin.PULL_DOWN)  # a grounded pull-up would drain the battery
    display: "dict[str, Any]" = board.OTHER_DISPLAY if other else board.DISPLAY
    return display


def _wire_battery(hardware: "PinHardware", battery: "dict[str, int]") -> None:
    adc: "Any" = machine.ADC(Pin(battery["pin"]))
    if hasattr(adc, "ATTN_11DB"):  # without this an ESP32 reads only up to 1 V
        adc.atten(adc.ATTN_11DB)
    usb = Pin(battery["usb_sense"], Pin.IN) if "usb_sense" in battery else None
    full_scale_mv = 3300 * battery["divider"]
    empty, full = (battery[key] * 65535 // full_scale_mv for key in ("empty_mv", "full_mv"))
    hardware.gauge = adc, usb, empty, full


def _belongs_to_radio(battery: "dict[str, int]") -> bool:
    """On a Pico W, the pins that measure a plain Pico's supply drive the radio."""
    name = os.uname().machine if hasattr(os, "uname") else repr(sys.implementation)
    has_radio = " W " in name or hasattr(getattr(Pin, "board", None), "WL_GPIO0")
    return has_radio and any(battery.get(key) in _RADIO_PINS for key in ("pin", "usb_sense"))


def _ignores_case(root: str) -> bool:
    """Tells FAT, which some older boards have, from littlefs."""
    names = os.listdir(root or "/")
    for name in names:
        other = name.lower() if name.isupper() else name.upper()
        if other not in names:
            try:
                os.stat(root + "/" + other)
            except OSError:
                return False
            return True
    return False


def _reset_cause(on_rp2: bool) -> str:
    if on_rp2 and ticks_ms() > _SLOWEST_BOOT_MS:
        return "soft reset"  # which restarts neither the clock nor the recorded cause
    for constant, words in (
        ("PWRON_RESET", "power on"),
        ("WDT_RESET", "reset" if on_rp2 else "watchdog"),  # on rp2 it carries out every reset
        ("SOFT_RESET", "soft reset"),
        ("DEEPSLEEP_RESET", "deep sleep"),
    ):
        if machine.reset_cause() == getattr(machine, constant, None):
            return words
    return "reset"
