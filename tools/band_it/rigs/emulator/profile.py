"""Where the emulated CPU's waking time went, by Python function and line."""

import re
from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Profile:
    """Milliseconds by call stack, outermost first.

    An entry is "file:line function". A last entry in brackets is not Python: [bus], [flash],
    [garbage collection], [interrupt] or [machine code]. Native and viper functions have no
    entry of their own, and built-in functions count towards the line that called them.
    """

    stacks: dict[tuple[str, ...], float] = field(default_factory=dict)

    def by_line(self) -> dict[str, float]:
        """Each line's own time, the dearest first."""
        return self._ranked(
            {
                stack: {" ".join(stack[-2:] if stack[-1].startswith("[") else stack[-1:])}
                for stack in self.stacks
            }
        )

    def by_function(self) -> dict[str, float]:
        """Each function's time with all that it calls, the dearest first."""
        return self._ranked(
            {stack: {re.sub(r":\d+ ", " ", entry) for entry in stack} for stack in self.stacks}
        )

    def summary(self, rows: int = 15) -> str:
        total = sum(self.stacks.values())
        lines = []
        for title, times in (("Lines", self.by_line()), ("Functions", self.by_function())):
            lines.append(f"{title}, of {total:.1f} ms awake:")
            for name, ms in list(times.items())[:rows]:
                lines.append(f"{ms:9.1f} ms {ms / total:6.1%}  {name}")
        return "\n".join(lines)

    def _ranked(self, names: dict[tuple[str, ...], set[str]]) -> dict[str, float]:
        times: defaultdict[str, float] = defaultdict(float)
        for stack, ms in self.stacks.items():
            for name in names[stack]:
                times[name] += ms
        return dict(sorted(times.items(), key=lambda item: (-item[1], item[0])))
