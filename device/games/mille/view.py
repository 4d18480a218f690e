"""Mille's table: their sets, your sets and your hand, sharing a column for each rank."""

from device.draw.kit import CARD_FAN
from device.draw.looks import (
    BRIGHT,
    CARD,
    CARD_BACK,
    COUNT,
    DARK,
    DARK_RED,
    FADED,
    GAUGE,
    HUGE,
    LEFT,
    NEW_SET,
    PICKED_CARD,
    PICKED_TEXT,
    PLACE,
    RIGHT,
    SELECTED,
    SET,
    SMALL,
    STRIP,
    TEXT,
    WILD_SET,
)
from device.games.mille.choices import LAY_ALL, lays_without_wilds
from device.games.mille.words import KIND_NAMES
from engine.mille_cards import JACK, LAY, POINTS, RANKS, TWO, lay_parts, rank_of, specials_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.draw.scene import Scene
    from device.games.mille.table import MilleTable

# Ready-made strings: making one costs a Pico more than drawing it.
_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "➉|T", "J", "Q", "K", "A")
_COUNTS: "tuple[str, ...]" = ("", "1", "2", "3", "4", "5", "6", "7", "8", "9", "➉|+")
_COUNTS += ("11|+", "12|+", "13|+", "14|+", "15|+", "16|+")
_SUITS = ("", "♦", "♢|♦", "", "♠", "♤|♠")  # none, one, and the glyph for a pair


def _picked_ranks(table: "MilleTable") -> int:
    """A bit for each column of the hand that the next press would play from."""
    if not table.can_hint():
        return 0
    if not table.choices:
        return 1 << rank_of(table.cursor) if table.game.has_drawn else 0
    choice = table.choices[table.chosen]
    if choice == LAY_ALL:
        return sum(1 << lay_parts(move)[0] for move in lays_without_wilds(table.game))
    if choice >= LAY:
        rank, _, _, wilds = lay_parts(choice)
        return 1 << rank | (1 << TWO if wilds else 0)
    return 1 << rank_of(table.game.pack[-1]) if choice > 0 else 0


def _message(table: "MilleTable", roomy: bool) -> str:
    """Without room for a line of its own, only what is worth hiding the stock and pack for."""
    game = table.game
    if table.note:
        return table.note
    if table.choices:
        return table.choice_in_words()
    if table.waiting():
        out = game.result(game.hands_played - 1).out
        return (
            "The stock ran out|No cards left" if out is None else table.name_of(out) + " went out"
        )
    if table.news or not roomy:
        return table.news
    if table.computer_to_move():
        return table.name_of(game.turn) + " to play"
    if not game.has_drawn:
        return table.last_turn or "Your turn"
    return "%s is worth %d" % (KIND_NAMES[table.cursor], POINTS[table.cursor])


def draw(scene: "Scene", table: "MilleTable") -> None:
    if table.curtain:
        _curtain(scene, table)
        return
    pitch = scene.width // RANKS
    spare = scene.width - pitch * RANKS
    message = _message(table, not scene.tiny)
    look = SELECTED if table.choices or table.note else TEXT
    if scene.colour:
        x, rows = (spare + 1) // 2, (11, 46, 66)
        _colour_frame(scene, table)
        scene.plate(0, scene.bottom - 10, scene.width, 10, look, message)
    else:
        x, rows = spare, (7, 13, 19) if scene.tiny else (9, 16, 26)
        _labels(scene, table, x, rows)
        if not scene.tiny:
            scene.plate(0, scene.bottom - 10, scene.width, 9, STRIP, message)
    _sets(scene, table, 1 - table.seat, x, rows[0])
    _sets(scene, table, table.seat, x, rows[1])
    _hand(scene, table, x, rows[2])
    if scene.tiny and message:
        scene.plate(0, 0, scene.width, 5, TEXT, message)
    elif not scene.colour:
        _status(scene, table)


def _sets(scene: "Scene", table: "MilleTable", seat: int, x: int, y: int) -> None:
    laid, wilds = table.game.laid[seat], table.game.wilds[seat]
    fresh = table.ranks_just_laid if seat != table.seat else 0
    if scene.unchanged(RANKS * (3 if scene.colour else 1), (laid + wilds, fresh)):
        return
    plate, pitch = scene.plate, scene.width // RANKS
    for rank in range(RANKS):
        specials = specials_in(laid, rank)
        count = laid[rank] + specials + wilds[rank]
        look = WILD_SET if wilds[rank] else SET
        if scene.colour:
            look = PLACE if not count else NEW_SET if fresh >> rank & 1 else look
            plate(x, y, pitch - 1, 17, look)
            face = _SUITS[(rank - JACK) * 3 + 1] if specials else _RANKS[rank]
            ink = DARK_RED if specials and rank == JACK else DARK
            plate(x, y + 1, pitch - 1, 9, ink, face if count else "")
            plate(x, y + 10, pitch - 1, 6, (DARK if wilds[rank] else COUNT) + SMALL, _COUNTS[count])
        elif scene.tiny:
            plate(x, y, pitch, 5, TEXT, _COUNTS[count] or ".")
        else:
            plate(x, y, pitch, 7, look + SMALL, _COUNTS[count] or ".")
        x += pitch


def _hand(scene: "Scene", table: "MilleTable", left: int, y: int) -> None:
    hand, picked = table.game.hands[table.seat], _picked_ranks(table)
    plate, pitch = scene.plate, scene.width // RANKS
    if scene.tiny:
        plate(left, y, RANKS * pitch, 7, GAUGE)
    for rank in range(RANKS):
        x = left + rank * pitch
        specials, is_picked = specials_in(hand, rank), picked >> rank & 1
        count = hand[rank] + specials
        facts = count << 4 | specials << 2 | is_picked << 1 | (table.cursor == rank)
        if scene.unchanged(3 if scene.tiny else 4, facts):
            continue
        suit = _SUITS[(rank - JACK) * 3 + specials] if specials else ""
        face = _RANKS[rank]
        if scene.tiny:
            # A special stands in for its rank, except while the cursor is on a plain one.
            face = suit if suit and not (is_picked and table.cursor == rank) else face
            wider = bool(is_picked and face == suit)  # a suit fills its column
            plate(x - wider, y, pitch + 2 * wider, 7, STRIP if is_picked else TEXT)
            plate(x, y + 1, pitch, 5, TEXT if is_picked else DARK, face)
            plate(x, y + 7, pitch, 7, GAUGE if is_picked else TEXT, _COUNTS[count])
        else:
            top = y - 2 * is_picked
            ink = FADED if not count else PICKED_TEXT if is_picked else DARK
            look = PICKED_CARD if is_picked else CARD if count else PLACE
            width = pitch - 1
            wider = bool(is_picked and not scene.colour)  # an outline needs the gaps on each side
            plate(x - wider, top, width + 2 * wider, 22 if scene.colour else 19 + wider, look)
            plate(x, top + 1, width, 8, ink if count else ink + SMALL, face)
            red = DARK_RED if scene.colour and rank == JACK else ink
            plate(x, top + 8 + scene.colour, width, 5, red + SMALL, suit)
            ink = COUNT if ink == DARK else ink
            plate(x, top + (15 if scene.colour else 13), width, 5, ink + SMALL, _COUNTS[count])


def _star(table: "MilleTable", seat: int) -> str:
    """Shown while going out would still be a natural."""
    return "" if any(table.game.wilds[seat]) else "★"


def _pack(table: "MilleTable") -> "tuple[str, str]":
    pack = table.game.pack
    return (KIND_NAMES[pack[-1]], "×%d" % len(pack)) if pack else ("", "")


def _colour_frame(scene: "Scene", table: "MilleTable") -> None:
    game, width = table.game, scene.width
    for seat, y in ((1 - table.seat, 0), (table.seat, scene.bottom - 19)):
        score = "%s %d %s" % (table.name_of(seat), game.scores[seat], _star(table, seat))
        held = sum(game.hands[seat])
        scene.plate(0, y, width - 48, 9, STRIP + LEFT, score)
        scene.plate(width - 48, y, 48, 9, STRIP + RIGHT, "%d card%s" % (held, "s" * (held != 1)))
    top, size = _pack(table)
    middle = width // 2
    scene.plate(middle - 50, 30, 24, 14, TEXT + SMALL + RIGHT, "STOCK")
    scene.plate(
        middle - 23, 30, 18, 14, CARD_BACK if game.stock_size else PLACE, str(game.stock_size)
    )
    can_take = table.takes and table.can_hint()
    scene.plate(middle + 1, 30, 18, 14, PICKED_CARD if can_take else CARD if top else PLACE)
    scene.plate(middle + 1, 30, 18, 14, DARK_RED if top == "J♦" else DARK, top)
    scene.plate(middle + 22, 31, 30, 5, TEXT + SMALL + LEFT, "PACK")
    scene.plate(middle + 22, 37, 30, 8, BRIGHT + LEFT, size)


def _labels(scene: "Scene", table: "MilleTable", width: int, rows: "tuple[int, int, int]") -> None:
    for seat, y in ((1 - table.seat, rows[0]), (table.seat, rows[1])):
        name = table.name_of(seat)
        label = (name[1] if name[0] == "P" else name[0]) if scene.tiny else name
        scene.plate(0, y + (not scene.tiny), width, 5, TEXT + SMALL + LEFT, label)
    if scene.tiny:
        scene.plate(width - 2, rows[0], 1, 11, GAUGE)
    scene.plate(0, rows[2] + 1, width - 1, 8, TEXT, _star(table, table.seat))


def _status(scene: "Scene", table: "MilleTable") -> None:
    """The stock, the pack and the opponent's hand, along the top of a one-bit panel."""
    game, other, height = table.game, 1 - table.seat, 5 if scene.tiny else scene.bar
    top, size = _pack(table)
    x, card = (16, 13) if scene.tiny else (46, 17)
    stock = "%s%d" % ("☰" if scene.tiny else "Stock ", game.stock_size)
    scene.plate(0, 0, x - 1, height, TEXT + LEFT, stock)
    scene.plate(x, 0, card, height, CARD if top and not scene.tiny else TEXT + RIGHT, top)
    x += card + 1
    scene.plate(x, 0, card + 2, height, TEXT + LEFT, size)
    x += card + 2
    held = "%s %d" % (table.name_of(other), sum(game.hands[other]))
    scene.plate(x, 0, scene.width - x, height, TEXT + RIGHT, held)


def _curtain(scene: "Scene", table: "MilleTable") -> None:
    """Shows only what both players saw."""
    y = 3 if scene.tiny else 6
    if scene.colour:
        scene.picture((scene.width - scene.kit.size(CARD_FAN)[0]) // 2, 12, CARD_FAN)
        y = 48
    huge = scene.kit.font(HUGE).height
    scene.plate(0, y, scene.width, scene.line, TEXT, "Pass to")
    y += scene.line + 2
    scene.plate(0, y, scene.width, huge, BRIGHT + HUGE, "PLAYER %d" % (table.seat + 1))
    y = scene.bottom - scene.line - (8 if scene.colour else 2)
    scene.plate(0, y, scene.width, scene.line, TEXT, table.last_turn)
