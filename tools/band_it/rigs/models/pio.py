"""One PIO state machine that watches one pin, run only when someone looks at it."""

from collections import deque
from typing import Any

from band_it.rigs.models.fault import ModelFault

WORD = 0xFFFFFFFF
FIFO_DEPTH = 4
# With its pin still for this many cycles, a debouncer is only going round in circles.
LONGEST_CHANGE = 400


class StateMachineModel:
    def __init__(self, program: list[list[Any]], hertz: int, level: bool, now_ms: float) -> None:
        self.instructions: list[list[Any]] = []
        self.labels: dict[str, int] = {}
        for word, *operands in program:
            if word in ("label", "wrap_target", "wrap"):
                self.labels[operands[0] if operands else word] = len(self.instructions)
            else:
                self.instructions.append([word, *operands])
        self.registers = {"x": 0x1234, "y": 0x5678, "isr": 0, "null": 0}  # X and Y are not cleared
        self.fifo: deque[int] = deque()
        self.level = level
        self._cycles_a_ms = hertz / 1000
        self._cycle = int(now_ms * self._cycles_a_ms)
        self._next = 0

    def run_to(self, now_ms: float) -> None:
        due = int(now_ms * self._cycles_a_ms) - self._cycle
        self._cycle += due
        for _ in range(min(due, LONGEST_CHANGE)):
            self._step()

    def get(self) -> int:
        if not self.fifo:
            raise ModelFault("StateMachine.get() on an empty FIFO may block for ever")
        return self.fifo.popleft()

    def _step(self) -> None:
        registers = self.registers
        instruction = self.instructions[self._next]
        self._next += 1
        if self._next == self.labels.get("wrap", len(self.instructions)):
            self._next = self.labels.get("wrap_target", 0)
        match instruction:
            case ["set", target, int(value)] if value < 32:
                registers[target] = value
            case ["mov", target, source]:
                registers[target] = registers[source.lstrip("~")] ^ (WORD * (source[0] == "~"))
            case ["push", "noblock"]:
                if len(self.fifo) < FIFO_DEPTH:
                    self.fifo.append(registers["isr"])
                registers["isr"] = 0
            case ["jmp", label]:
                self._next = self.labels[label]
            case ["jmp", "pin", label]:
                if self.level:
                    self._next = self.labels[label]
            case ["jmp", "x_dec" | "y_dec" as counter, label]:
                if registers[counter[0]]:
                    self._next = self.labels[label]
                registers[counter[0]] = registers[counter[0]] - 1 & WORD
            case _:
                raise ModelFault(f"the PIO instruction {instruction} is not modelled")
