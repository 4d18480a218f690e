"""The title screen: which game, for whom, and whether to carry on with a saved one."""

from device.draw.kit import BANDIT_LOGO, CARD_FAN, TILES
from device.draw.looks import BANNER, GAUGE, HEADING, LEFT, RIGHT, SMALL, SOFT, STRIP, TEXT, WINDOW
from device.hardware import HOLD1, HOLD2, HOLD3
from device.screen import Screen
from device.sound import CLICK, REFUSED
from engine import GAMES, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App
    from device.draw.scene import Scene
    from device.screen import Hints

_NAMES = ("Band-It|Bandit|Flip", "Mille|Flip")
# For each game, the ways to play it: a level for each seat, where 0 is a person.
_MODES = (((0,), (0, 0), (0, 1), (0, 2), (0, 3)), ((0, 1), (0, 2), (0, 3), (0, 0)))
_TAGLINES = ("A slot machine of cards", "A rummy for two")
_RESUME = const(-1)
_BATTERY_MS = const(10_000)  # between readings
_SHOWCASE = (0, 3, 2)  # cherry, seven, bell


class Title(Screen):
    is_title = True

    def __init__(self, app: "App", game: "int | None" = None) -> None:
        super().__init__(app)
        self._battery = app.hardware.battery()
        self._battery_age = 0
        self._choose(app.setting("game") if game is None else game)

    def _choose(self, game: int) -> None:
        self.game = game
        self._saved = self.app.store.has_game(GAMES[game])
        self.mode = _RESUME if self._saved else self.app.setting(GAMES[game] + "_mode")

    def hints(self) -> "Hints":
        return _NAMES[1 - self.game], "More|Opts", "Mode|Who", "Play"

    def press(self, button: int) -> None:
        app = self.app
        if button == HOLD1:
            self._choose(1 - self.game)
        elif button == HOLD2:
            app.open("more.menu", GAMES[self.game])
        elif button == HOLD3:
            self.mode += 1
            if self.mode == len(_MODES[self.game]):
                self.mode = _RESUME if self._saved else 0
        else:
            self._play()
            return
        app.play_tune(CLICK)

    def advance(self, ms: int) -> int:
        self._battery_age += ms
        if self._battery_age >= _BATTERY_MS:
            self._battery_age, before = 0, self._battery
            self._battery = self.app.hardware.battery()
            self.changed = self.changed or self._battery != before
        return _BATTERY_MS

    def _play(self) -> None:
        app = self.app
        if self.mode != _RESUME and app.coins_needed():
            app.play_tune(REFUSED)
        elif self.mode != _RESUME and self._saved:
            question = ("This ends the game that is saved.",)
            app.open(
                "report.Report", "Start a new game?|New game?", question, self._start, "Start|Yes"
            )
        else:
            self._start()

    def _start(self) -> None:
        app, name = self.app, GAMES[self.game]
        choices = {"game": self.game}
        if self.mode != _RESUME:
            choices[name + "_mode"] = self.mode
        if any(app.setting(key) != choices[key] for key in choices):
            app.store.settings.update(choices)
            app.store.save_settings()
        if self.mode == _RESUME:
            app.go("start.saved_game", name)
        else:
            app.go("start.new_game", name, _MODES[self.game][self.mode])

    def _offer(self) -> str:
        if self.mode == _RESUME:
            return "Resume saved game|Resume game"
        coins = self.app.coins_needed()
        if coins:
            return "Insert %d coin%s" % (coins, "s" * (coins > 1))
        levels = _MODES[self.game][self.mode]
        if levels[-1]:
            return "You v computer, level %d|You v CPU level %d" % (levels[-1], levels[-1])
        return "Two players" if len(levels) == 2 else "One player"

    def _status(self) -> str:
        app = self.app
        price = app.setting("coins_per_game")
        if price:
            credits = min(app.store.counters["credit"] // price, 99)
            return "Credits %d|Cr%d" % (credits, credits)
        if not app.store.saving:
            return "Saving is off|"
        if app.cabinet:
            return "Free play|"
        return _TAGLINES[self.game] + "|"

    def draw(self, scene: "Scene") -> None:
        width, kit = scene.width, scene.kit
        logo_width, logo_height = kit.size(BANDIT_LOGO + self.game)
        tile_width, tile_height = kit.size(TILES)
        gap = 5 if scene.colour else 2
        y = 0 if scene.tiny else 1
        if scene.colour:
            scene.plate(0, 0, width, 11, STRIP)
            for game, name in enumerate(("BAND-IT", "MILLE")):
                look = HEADING if game == self.game else STRIP
                scene.plate(game * width // 2, 0, width // 2, 11, look + SMALL, name)
            y = 15 + (scene.height - 120) // 2
        scene.picture((width - logo_width) // 2, y, BANDIT_LOGO + self.game)
        y += logo_height + gap
        if self.game:
            scene.picture((width - kit.size(CARD_FAN)[0]) // 2, y, CARD_FAN)
        else:
            for place, symbol in enumerate(_SHOWCASE):
                x = (width - tile_width) // 2 + (place - 1) * (tile_width + gap - 2 * scene.colour)
                scene.picture(x, y, TILES, symbol)
        if scene.tiny:
            scene.plate(0, y, 16, tile_height, SOFT + SMALL + LEFT, self._status())
        y += tile_height + gap
        if scene.colour:
            scene.plate(3, y, width - 6, 15, BANNER, self._offer())
        else:
            scene.plate(0, y, width, scene.line - 1, TEXT, self._offer())
        if not scene.tiny:
            self._draw_footer(scene, scene.bottom - (9 if scene.colour else 7))
        elif self._battery is not None:
            scene.plate(width - 16, logo_height + gap, 16, 5, SOFT + RIGHT, "%d%%" % self._battery)

    def _draw_footer(self, scene: "Scene", y: int) -> None:
        edge = 4 * scene.colour
        if self._battery is None:
            scene.plate(0, y, scene.width, 5, SOFT + SMALL, self._status())
            return
        x = scene.width - edge - 32
        scene.plate(edge, y, x - edge - 2, 5, SOFT + SMALL + LEFT, self._status())
        scene.plate(x, y - 1, 14, 7, WINDOW)
        scene.plate(x + 14, y + 1, 1, 3, GAUGE)
        scene.plate(x + 2, y + 1, max((self._battery + 5) // 10, 1), 3, GAUGE)
        scene.plate(x + 16, y, 16, 5, SOFT + SMALL + RIGHT, "%d%%" % self._battery)
