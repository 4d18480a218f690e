"""The table of high scores, and entering initials for it."""

from device.draw.looks import HUGE, METER, SELECTED, TEXT
from device.games import title_of
from device.hardware import HOLD2, HOLD3, SPIN
from device.screen import Screen, draw_heading
from device.screens.report import STRESSED, Report
from device.sound import CLICK
from device.storage import scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from device.app import App
    from device.draw.scene import Scene
    from device.screen import Hints
    from device.screens.report import Row
    from device.screens.table import Table

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"


def table(
    app: "App", name: str, newest: int = -1, then: "Callable[[], object] | None" = None
) -> Report:
    rows: list[Row] = []
    for place, (score, initials, hinted) in enumerate(scores.table(app.store, name)):
        label = "%s%d. %s" % (STRESSED * (place == newest), place + 1, initials)
        rows.append((label + " (hints)|" + label + " hint" if hinted else label, str(score)))
    rows += [("%d. ---" % (place + 1), "") for place in range(len(rows), scores.PLACES)]
    report = Report(app, title_of(name) + " best", rows, then)
    report.one_way = report.guarded = then is not None
    report.page = max(newest, 0) // len(report.pages[0])
    return report


class Initials(Screen):
    guarded = True

    def __init__(
        self, app: "App", played: "Table", seat: int, then: "Callable[[], object]"
    ) -> None:
        super().__init__(app)
        self._table, self._seat, self._then = played, seat, then
        self._score = played.game.scores[seat]
        self._letters = [0, 0, 0]
        self._place = 0

    def hints(self) -> "Hints":
        letter = self._letters[self._place]
        before, after = _LETTERS[letter - 1], _LETTERS[(letter + 1) % len(_LETTERS)]
        back = "Back" if self._place else ""
        return "←" + before, back, after + "→", "Next" if self._place < 2 else "Done"

    def jobs(self) -> "Hints":
        return "←", "Back", "→", "Next"

    def press(self, button: int) -> None:
        app = self.app
        app.play_tune(CLICK)
        if button == HOLD2:
            self._place = max(self._place - 1, 0)
        elif button != SPIN:
            step = 1 if button == HOLD3 else -1
            self._letters[self._place] = (self._letters[self._place] + step) % len(_LETTERS)
        elif self._place < 2:
            self._place += 1
        else:
            match = self._table.match
            initials = "".join([_LETTERS[letter] for letter in self._letters])
            place = scores.add(app.store, match, self._seat, self._score, initials)
            app.close()
            app.open("high_scores.table", match.session.name, place, self._then)

    def draw(self, scene: "Scene") -> None:
        draw_heading(scene, "High score: %d|Best: %d" % (self._score, self._score))
        name = self._table.name_of(self._seat)
        prompt = "Your initials" if name == "You" else name + ", your initials"
        size = 30 if scene.roomy else 13 if scene.tiny else 24
        gap = (scene.bottom - scene.bar - scene.line - size) // 3
        y = scene.bar + gap
        scene.plate(0, y, scene.width, scene.line, TEXT, prompt)
        for place in range(3):
            x = (scene.width - size) // 2 + (place - 1) * (size + 3)
            look = SELECTED if place == self._place else METER
            letter = _LETTERS[self._letters[place]]
            scene.plate(x, y + scene.line + gap, size, size, look + HUGE, letter)
