"""What happens when nobody presses anything: dimming, sleep, and a cabinet's attract mode."""

from device.screen import FOREVER
from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App

ATTRACT_AFTER = const(30_000)  # milliseconds, on the title screen
DIM_AFTER = const(60_000)  # a handheld only
SLEEP_AFTER = const(180_000)
ABANDONED_AFTER = const(90_000)  # a cabinet only
WARNING_TIME = const(15_000)
_DIM_PERCENT = const(8)


class Idle:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.quiet_ms = 0
        self.attracting = False
        self.asleep = False
        self._warning = False
        self._show = 0
        self._show_ms = 0

    def brightness(self) -> int:
        if self.asleep:
            return 0
        return _DIM_PERCENT if self.dimmed() else self.app.setting("brightness")

    def dimmed(self) -> bool:
        return self.quiet_ms >= DIM_AFTER and not self.app.cabinet

    def wake(self) -> bool:
        """Notes a press. True if it has done its job by waking the machine, and is no move."""
        used_up = self.dimmed() or self.attracting or self._warning
        if self._warning:
            self.app.close()
        self._end_attraction()
        self.quiet_ms = 0
        self.asleep = self._warning = False
        return used_up

    def advance(self, ms: int) -> int:
        app = self.app
        if self.asleep:
            return FOREVER
        if app.screen.busy and not self.attracting:  # someone is watching the computer play
            self.quiet_ms = 0
        self.quiet_ms = min(self.quiet_ms + ms, SLEEP_AFTER)
        if self.quiet_ms == SLEEP_AFTER and not app.cabinet:
            self._end_attraction()
            app.save_time_played()
            self.asleep = True
        elif self.attracting:
            self._show_ms -= ms
            if self._show_ms <= 0:
                self._start_show(self._show + 1)
        elif app.screen.is_title:
            if self.quiet_ms >= ATTRACT_AFTER:
                self._start_show(0)
        elif app.cabinet and self.quiet_ms >= ABANDONED_AFTER:
            self._clear_table()
        return 1000

    def _clear_table(self) -> None:
        app = self.app
        if app.match and self.quiet_ms < ABANDONED_AFTER + WARNING_TIME:
            if not self._warning:
                self._warning = True
                app.open("notices.Abandoned")
            return
        if app.match:
            from device.screens.result import walk_away

            walk_away(app, app.match)
        self._warning = False
        self.quiet_ms = 0
        app.go_home()

    def _start_show(self, show: int) -> None:
        from device.attract import SHOWS

        self.attracting = True
        self._show = show % len(SHOWS)
        destination, seconds = SHOWS[self._show]
        self._show_ms = seconds * 1000
        self.app.go(*destination)

    def _end_attraction(self) -> None:
        if self.attracting:
            self.attracting = False
            self.app.go_home()
