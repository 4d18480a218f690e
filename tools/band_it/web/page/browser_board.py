"""The browser as a board. It runs in the page, on MicroPython, and main.js lends it `page`."""

from binascii import unhexlify

import framebuf  # type: ignore[import-not-found]
import page  # type: ignore[import-not-found]

from device.app import App
from device.draw.renderer import StripRenderer
from device.hardware import NO_EDGE, RELEASED, STRIP_BYTES, Hardware
from engine import GAMES
from engine.rng import SEED_LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.storage.games import SavedGame


class CanvasPanel:
    def __init__(self, width: int, height: int, colour: bool) -> None:
        self.width = width
        self.height = height
        self.colour = colour
        self.buffer = memoryview(bytearray(STRIP_BYTES if colour else width * height // 8))
        self.stale = False

    def show(self, x: int, y: int, width: int, height: int) -> None:
        size = width * height * 2 if self.colour else width * height // 8
        # Through a file the bytes cross in one piece, where a call would pass them one at a time.
        with open(page.busFile, "wb") as bus:
            bus.write(self.buffer[:size])
        page.show(x, y, width, height)

    def set_brightness(self, percent: int) -> None:
        page.setBrightness(percent)


class BrowserHardware(Hardware):
    name = "browser"

    def __init__(self, panel: CanvasPanel, flash_root: str, seed: "int | None") -> None:
        self.display = StripRenderer(panel, framebuf)
        self.flash_root = flash_root
        self.first_seed = seed
        self.edges: list[int] = []

    def now(self) -> int:
        return int(page.now())

    def next_edge(self) -> int:
        return self.edges.pop(0) if self.edges else NO_EDGE

    def entropy(self) -> bytes:
        """With a seed nothing is left to chance, as on the laptop."""
        if self.first_seed is None:
            return unhexlify(page.randomHex(8))
        return self.first_seed.to_bytes(8, "little")

    def flash_written(self) -> None:
        page.flashWritten()

    def tone(self, hertz: int, volume: int) -> None:
        page.tone(hertz, volume)

    def set_lamps(self, lit: int) -> None:
        page.setLamps(lit)


class Handheld:
    """What the page calls. Seeds cross as text, since JavaScript's numbers are too short."""

    def __init__(self, width: int, height: int, colour: bool, flash_root: str, seed: str) -> None:
        panel = CanvasPanel(width, height, colour)
        self._hardware = BrowserHardware(
            panel, flash_root, int(seed) % SEED_LIMIT if seed else None
        )
        self._app = App(self._hardware)
        self._last_played: SavedGame | None = None

    def set_button(self, button: int, down: bool) -> None:
        self._hardware.edges.append(button if down else button + RELEASED)

    def tick(self) -> int:
        milliseconds = self._app.tick()
        match = self._app.match
        if match and match.number:  # attract mode's games have no number
            self._last_played = match
        return milliseconds

    def settled(self) -> bool:
        return self._app.settled and not self._hardware.edges

    def words_on_screen(self) -> str:
        texts = [each for each in self._app.scene.contents if each and isinstance(each, str)]
        return ". ".join(text.split("|")[0] for text in texts)  # the longest wording of each

    def last_seed(self) -> str:
        match = self._last_game()
        return str(match.session.seed) if match else ""

    def last_record(self) -> str:
        from engine.records.writer import record_lines

        match = self._last_game()
        if match is None:
            return ""
        game = match.session
        lines = record_lines(game.name, game.seed, game.rules, len(match.levels), game.moves)
        return "\n".join(lines) + "\n"

    def _last_game(self) -> "SavedGame | None":
        """The one last on screen; straight after a reload, the newest on the flash."""
        if self._last_played:
            return self._last_played
        from device.storage import ring, slot

        store = self._app.store
        kept = [(number, name) for name, number in store.slots.items()]
        for name in GAMES:
            kept += [
                (number, ring.record_name(name, number)) for number in ring.numbers(store, name)
            ]
        if not kept:
            return None
        record = max(kept)[1]
        if record in GAMES:
            return slot.resume(store, record)
        match: SavedGame | None = store.load(record, lambda data: slot.StoredGame(data).replay())
        return match
