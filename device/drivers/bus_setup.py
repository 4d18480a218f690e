"""Opens the buses and pins that a board file describes."""

from time import sleep_ms

from machine import PWM, Pin

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import I2C, SPI

_PWM_HERTZ = const(2000)
_RESET_LOW_MS = const(20)


def spi_mode(display: "dict[str, Any]") -> int:
    """0, or 3 for a clock that rests high, as a panel with no select pin needs."""
    return int(display.get("spi_mode", 0 if "cs" in display else 3))


def open_spi(display: "dict[str, Any]") -> "SPI":
    from machine import SPI

    sck, mosi = Pin(display["sck"]), Pin(display["mosi"])
    bus, hertz, high = display["spi"], display["hertz"], spi_mode(display) & 1
    return SPI(bus, hertz, polarity=high, phase=high, sck=sck, mosi=mosi, miso=None)


def open_i2c(display: "dict[str, Any]") -> "I2C":
    from machine import I2C

    sda, scl = Pin(display["sda"]), Pin(display["scl"])
    return I2C(display["i2c"], sda=sda, scl=scl, freq=display["hertz"])


def output(number: int, level: int) -> Pin:
    return Pin(number, Pin.OUT, value=level)


def quiet_pwm(number: int) -> PWM:
    pwm = PWM(Pin(number))  # before 1.20 it takes no other argument
    pwm.freq(_PWM_HERTZ)
    pwm.duty_u16(0)
    return pwm


def pulse_reset(number: int, low_ms: int = _RESET_LOW_MS) -> None:
    reset = output(number, 0)
    sleep_ms(low_ms)
    reset.value(1)
