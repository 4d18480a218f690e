"""`rp2`, as far as a PIO program that reads one pin. The host runs the program."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from band_it.rigs.models.on_board import messages, wires
else:
    import messages
    import wires

_INSTRUCTIONS = ("label", "wrap_target", "wrap", "set", "mov", "push", "jmp")
_OPERANDS = ("x", "y", "x_dec", "y_dec", "isr", "null", "pin", "noblock")


def asm_pio() -> "Any":
    def assemble(function: "Any") -> "list[Any]":
        program: list[Any] = []
        names = function.__globals__
        own_names = names.copy()
        names.clear()
        names.update({operand: operand for operand in _OPERANDS})
        names["invert"] = lambda operand: "~" + operand
        for word in _INSTRUCTIONS:
            names[word] = lambda *operands, word=word: program.append((word,) + operands)
        try:
            function()
        finally:
            names.clear()
            names.update(own_names)
        return program

    return assemble


class _StateMachine:
    def __init__(self, number: int) -> None:
        self.number = number
        self.pin = 0
        self.program = b""

    def active(self, on: int) -> None:
        wires.tell_bytes(messages.PIO_STARTED, self.number, self.pin, self.program)
        self.program = b""

    def rx_fifo(self) -> int:
        return wires.ask(messages.FIFO_LEVEL, self.number)

    def get(self) -> int:
        return wires.ask(messages.FIFO_GET, self.number)


_machines = [_StateMachine(number) for number in range(8)]


def StateMachine(number: int, program: "list[Any]", freq: int, jmp_pin: "Any") -> _StateMachine:
    if number >= wires.facts.STATE_MACHINES:
        raise ValueError("StateMachine claimed by external resource")
    machine = _machines[number]
    machine.pin = jmp_pin.number
    machine.program = json.dumps([freq, program]).encode()
    return machine
