"""The operator's menu, behind the middle button held at power-on."""

from device.hardware import HOLD1
from device.screens.menu import Menu
from device.screens.report import Question, Report
from device.storage import log, scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from device.app import App
    from device.screens.menu import Entry
    from device.storage.store import Store


class OperatorMenu(Menu):
    def leave(self) -> None:
        self.app.go_home()


def menu(app: "App") -> Menu:
    entries: tuple[Entry, ...] = (
        ("Counters", lambda: app.open("operator.counters")),
        ("Cabinet mode|Cabinet", "cabinet"),
        ("Coins a game|Coins", "coins_per_game"),
        ("Test buttons", lambda: app.open("self_tests.Buttons")),
        ("Test screen", lambda: app.open("self_tests.Picture")),
        ("Test sound", lambda: app.open("self_tests.Speaker")),
        ("Crashes", lambda: app.open("operator.crashes")),
        ("Resets", lambda: app.open("operator.resets")),
    )
    return OperatorMenu(app, "Operator", entries)


def _figure(number: int) -> str:
    return "%d|%dk|%dM" % (number, number // 1000, number // 1_000_000)


def counters(app: "App") -> Report:
    counted = app.store.counters
    hours, minutes = divmod(counted["seconds"] // 60, 60)
    rows = (
        ("Boots", _figure(counted["boots"])),
        ("Games", _figure(counted["games"])),
        ("Coins", _figure(counted["coins"])),
        ("Time played|Played", "%dh %02dm|%dh|%dkh" % (hours, minutes, hours, hours // 1000)),
        ("Coins unspent|Unspent", _figure(counted["credit"])),
    )
    return Report(app, "Counters", rows)


def crashes(app: "App") -> Report:
    rows = ["Boot %d: %s line %d, %s" % crash for crash in log.crashes(app.store)]
    return Report(app, "Crashes", rows or ("None recorded.",))


def _clear_credit(store: "Store") -> None:
    store.counters["credit"] = 0
    store.save_counters()


def _clear_settings(store: "Store") -> None:
    store.settings.clear()
    store.save_settings()


def resets(app: "App") -> Menu:
    def entry(what: str, reset: "Callable[[Store], None]") -> "Entry":
        return what, lambda: app.open("operator.ConfirmReset", what.lower(), reset)

    entries = (
        entry("High scores", scores.reset),
        entry("Counters", log.reset_counters),
        entry("Credit", _clear_credit),
        entry("Crashes", log.clear_crashes),
        entry("Settings", _clear_settings),
    )
    return Menu(app, "Reset what?", entries)


class ConfirmReset(Question):
    """Yes is on another button than the one that asked, so a double press resets nothing."""

    def __init__(self, app: "App", what: str, reset: "Callable[[Store], None]") -> None:
        super().__init__(app, "Are you sure?", ("Reset the %s for good?" % what,))
        self._reset = reset

    def hints(self) -> "tuple[str, str, str, str]":
        return "Reset|Yes", "Back", "", "Keep"

    def press(self, button: int) -> None:
        app = self.app
        if self.hints()[button]:
            app.close()
        if button == HOLD1:
            self._reset(app.store)
            app.apply_settings()
            app.open("report.Report", "Reset", ("Done.",))
