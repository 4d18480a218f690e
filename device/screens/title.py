"""The title screen: which game, for whom, and whether to carry on with a saved one."""

from device.draw.kit import FIRST_LOGO, TILES
from device.draw.looks import (
    BANNER,
    BRIGHT,
    GAUGE,
    HEADING,
    HUGE,
    LEFT,
    RIGHT,
    SMALL,
    SOFT,
    STRIP,
    TEXT,
    WINDOW,
)
from device.games import describe
from device.hardware import HOLD1, HOLD2, HOLD3
from device.screen import Screen, draw_pictures
from device.sound import CLICK, REFUSED
from engine import GAMES, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App
    from device.draw.scene import Scene
    from device.screen import Hints

_RESUME = const(-1)
_BATTERY_MS = const(10_000)  # between readings


class Title(Screen):
    is_title = True

    def __init__(self, app: "App", game: "int | None" = None) -> None:
        super().__init__(app)
        self.guarded = app.setting("coins_per_game") > 0
        self._battery = app.hardware.battery()
        self._battery_age = 0
        self._only_game = app.deal.game if app.deal else ""
        if self._only_game:
            game = GAMES.index(self._only_game)
        self._choose(app.setting("game") if game is None else game)

    def _choose(self, game: int) -> None:
        self.game = game
        self._about = describe(GAMES[game])
        self._saved = self.app.store.has_game(GAMES[game])
        self.mode = _RESUME if self._saved else self.app.setting(GAMES[game] + "_mode")

    def hints(self) -> "Hints":
        following = describe(GAMES[(self.game + 1) % len(GAMES)])
        flip = "" if self._only_game else following.TITLE + "|Flip"
        return flip, "More|Opts", "Mode|Who", "Play"

    def jobs(self) -> "Hints":
        return "Flip", "More", "Mode", "Play"

    def press(self, button: int) -> None:
        app = self.app
        if button == HOLD1:
            if self._only_game:
                return
            self._choose((self.game + 1) % len(GAMES))
        elif button == HOLD2:
            app.open("more.menu", GAMES[self.game])
        elif button == HOLD3:
            self.mode += 1
            if self.mode == len(self._about.MODES):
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
                "report.Question", "Start a new game?|New game?", question, self._start, "Start|Yes"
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
            app.go("start.new_game", name, self._about.MODES[self.mode])

    def _offer(self) -> str:
        if self.mode == _RESUME:
            return "Resume saved game|Resume game"
        coins = self.app.coins_needed()
        if coins:
            return "Insert %d coin%s" % (coins, "s" * (coins > 1))
        levels = self._about.MODES[self.mode]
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
        if app.deal:
            return app.deal.line
        if app.cabinet:
            return "Free play|"
        return self._about.TAGLINE + "|"

    def draw(self, scene: "Scene") -> None:
        width, kit = scene.width, scene.kit
        tile_height = kit.size(TILES)[1]
        gap = 5 if scene.roomy else 2
        y = 0 if scene.tiny else 1
        if scene.roomy:
            self._draw_tabs(scene)
            y = 15 + (scene.height - 120) // 2
        logo_height = self._draw_logo(scene, y)
        y += logo_height + gap
        draw_pictures(scene, y, self._about.SHOWCASE, gap - 2 * scene.roomy)
        if scene.tiny:
            scene.plate(0, y, 16, tile_height, SOFT + SMALL + LEFT, self._status())
        y += tile_height + gap
        if scene.roomy:
            scene.plate(3, y, width - 6, 15, BANNER, self._offer())
        else:
            scene.plate(0, y, width, scene.line - 1, TEXT, self._offer())
        if not scene.tiny:
            self._draw_footer(scene, scene.bottom - (9 if scene.roomy else 7))
        elif self._battery is not None:
            scene.plate(width - 16, logo_height + gap, 16, 5, SOFT + RIGHT, "%d%%" % self._battery)

    def _draw_tabs(self, scene: "Scene") -> None:
        if self.app.deal:
            scene.plate(0, 0, scene.width, 11, GAUGE, self.app.deal.heading)
            return
        scene.plate(0, 0, scene.width, 11, STRIP)
        tab = scene.width // len(GAMES)
        for game, name in enumerate(GAMES):
            look = HEADING if game == self.game else STRIP
            scene.plate(game * tab, 0, tab, 11, look + SMALL, describe(name).TITLE.upper())

    def _draw_logo(self, scene: "Scene", y: int) -> int:
        """Returns its height. A game that has none gets its title in large letters."""
        logo = scene.kit.logo(self.game)
        width, height = scene.kit.size(logo or FIRST_LOGO)
        if logo:
            scene.picture((scene.width - width) // 2, y, logo)
        else:
            scene.plate(0, y, scene.width, height, BRIGHT + HUGE, self._about.TITLE.upper())
        return height

    def _draw_footer(self, scene: "Scene", y: int) -> None:
        edge = 4 * scene.roomy
        if self._battery is None:
            look = BRIGHT if self.app.deal else SOFT
            scene.plate(0, y, scene.width, 5, look + SMALL, self._status())
            return
        x = scene.width - edge - 32
        scene.plate(edge, y, x - edge - 2, 5, SOFT + SMALL + LEFT, self._status())
        scene.plate(x, y - 1, 14, 7, WINDOW)
        scene.plate(x + 14, y + 1, 1, 3, GAUGE)
        scene.plate(x + 2, y + 1, max((self._battery + 5) // 10, 1), 3, GAUGE)
        scene.plate(x + 16, y, 16, 5, SOFT + SMALL + RIGHT, "%d%%" % self._battery)
