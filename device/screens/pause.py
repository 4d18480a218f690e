"""The menu over a game."""

from device.games import describe
from device.screens.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from device.app import App
    from device.draw.scene import Scene
    from device.screen import Screen
    from device.screens.menu import Entry
    from device.screens.table import Table
    from device.storage.games import SavedGame

_WARNING = 'Marks your score "hints"|Marks your score'


class _Pause(Menu):
    """While the cursor is on help, the heading says what it costs."""

    def __init__(
        self, app: "App", heading: str, entries: "list[Entry]", helps: "Sequence[int]"
    ) -> None:
        super().__init__(app, heading, entries)
        self._usual_heading, self._helps = heading, helps

    def draw(self, scene: "Scene") -> None:
        self.heading = _WARNING if self.chosen in self._helps else self._usual_heading
        super().draw(scene)


def menu(app: "App", table: "Table") -> Menu:
    match, name = table.match, table.match.session.name
    best_level = max([max(mode) for mode in describe(name).MODES])

    def hint() -> None:
        from engine.players import choose, player_for

        table.mark_hinted()
        coach = player_for(name, best_level, match.number)
        move = choose(coach, table.game.view(table.game.turn))
        app.close()  # and the coach's tables go with the menu
        table.show_hint(move)

    entries: list[Entry] = [("Resume", app.close)]
    if best_level and table.can_hint():
        entries.append(("Hint", hint))
    helps = range(1, len(entries) + table.help_entries if table.can_hint() else 0)
    entries += table.menu_entries()
    entries += [
        ("How to play", lambda: app.open("guides.how_to_play", name)),
        ("Settings", lambda: app.open("more.settings")),
    ]
    if app.cabinet:  # a saved game would be the next customer's to finish
        entries.append(("End this game", lambda: app.open("pause.confirm_end", match)))
    else:
        entries.append(("Save and leave" if app.store.saving else "Leave", app.go_home))
    heading = "Paused" if app.store.saving else "Saving is off"
    battery = app.hardware.battery()
    if battery is not None:
        heading = "%s, battery %d%%|%s" % (heading, battery, heading)
    marked = not match.number or match.had_hints(table.game.turn)
    return _Pause(app, heading, entries, () if marked else helps)


def confirm_end(app: "App", match: "SavedGame") -> "Screen":
    from device.screens.report import Question
    from device.screens.result import walk_away

    def end() -> None:
        walk_away(app, match)
        app.go_home()

    return Question(app, "End this game?", ("It cannot be resumed.",), end, "End")
