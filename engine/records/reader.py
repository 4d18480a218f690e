"""Referees a record, one line at a time."""

from engine import GAMES
from engine.records import RecordError, notation_for
from engine.records.words import quoted, words_of
from engine.session import DEAL, new_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIRST_LINES = " or ".join("'game %s'" % name for name in GAMES)


class Referee:
    """`name`, `game` and `notation` are set by the `game` line. Read them, but do not play them."""

    def __init__(self, players: int = 2) -> None:
        self._players = players
        self.name = ""
        self.rules = ""
        self.game: Any = None
        self.notation: Any = None
        self.line = 0  # how many lines have been fed
        self.dealt = False

    def feed(self, line: str) -> "int | None":
        """Plays a line, and returns its move: DEAL for a deck, None for a line without one.

        A refused line raises RecordError and changes nothing but the count of lines.
        """
        self.line += 1
        words = words_of(line)
        if not words:
            return None
        try:
            return self._obey(words[0], words[1:])
        except ValueError as error:
            raise RecordError(self.line, str(error))

    def finish(self) -> None:
        """Checks that the record may stop here."""
        if not self.name:
            raise RecordError(1, "the record is empty; it starts with " + _FIRST_LINES)
        if not self.dealt:
            raise RecordError(self.line, "the record ends before its first deck line")

    def write_move(self, move: int) -> str:
        """The line for a legal move of the player to move. It is not played."""
        line: str = self.notation.write_move(move)
        return line

    def as_written(self, line: str) -> str:
        """A move's line, spelled as the product writes it."""
        words = words_of(line)
        return " ".join(words[:1] + list(map(getattr(self.notation, "spell", str), words[1:])))

    def _obey(self, verb: str, words: "list[str]") -> "int | None":
        if verb == "game":
            self._choose_game(words)
        elif not self.name:
            raise ValueError("a record starts with %s, not %s" % (_FIRST_LINES, quoted(verb)))
        elif verb == "rules":
            self._adopt_rules(words)
        elif verb == "deck":
            self._deal(words)
            return DEAL
        elif verb not in self.notation.verbs:
            known = ", ".join(("rules", "deck") + self.notation.verbs)
            raise ValueError("unknown word %s; a line starts with: %s" % (quoted(verb), known))
        elif not self.dealt:
            raise ValueError("no cards have been dealt: a deck line must come first")
        else:
            move: int = self.notation.play(verb, words)
            return move
        return None

    def _choose_game(self, words: "list[str]") -> None:
        if self.name:
            raise ValueError("a record has only one game line; give each game a file of its own")
        name = " ".join(words)
        if name.replace("-", "") in GAMES:  # as its title may be spelled
            name = name.replace("-", "")
        if name not in GAMES:
            raise ValueError("there is no game %s; write %s" % (quoted(name), _FIRST_LINES))
        self._set_up(name, "")

    def _adopt_rules(self, words: "list[str]") -> None:
        if self.dealt:
            raise ValueError("house rules must come before the first deck")
        rules = self.rules.split()
        for rule in " ".join(words).replace(" =", "=").replace("= ", "=").split():
            if quoted(rule) != "'%s'" % rule:  # unfit for the game's own message
                raise ValueError("there is no house rule " + quoted(rule))
            if rule in rules:
                continue
            new_game(self.name, rule)  # refuses a rule that it does not know
            for earlier in rules:
                if earlier.split("=")[0] == rule.split("=")[0]:
                    raise ValueError("'%s' contradicts '%s'" % (rule, earlier))
            rules.append(rule)
        self._set_up(self.name, " ".join(rules))

    def _set_up(self, name: str, rules: str) -> None:
        game = new_game(name, rules, self._players)
        self.notation = notation_for(name, game)
        self.game = game
        self.name = name
        self.rules = rules

    def _deal(self, words: "list[str]") -> None:
        # A deck at the wrong time is the greater fault, so let the game refuse that first.
        deck = self.notation.read_deck(words) if self.game.needs_deal else b""
        self.notation.deal(deck)
        self.dealt = True
