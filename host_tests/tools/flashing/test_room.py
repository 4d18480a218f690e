"""An update fits on a Pico W, and one that does not fit is refused before its commit."""

import random

import pytest

from band_it import board_files, build, flashing
from band_it.build.layout import Layout
from band_it.flashing import bundles, update
from band_it.link import FlashFull, SerialLink, open_board
from host_tests.rigs.saves import envelope
from host_tests.tools.flashing.toy import toy_build

PICO_W_BLOCKS = 212
PICO = board_files.load("pico-oled")
BOARDS = [b for b in map(board_files.load, board_files.names()) if b.runtime == "micropython"]


def full_log(padded_to=0):
    """As docs/storage.md counts it, with long games of Mille and two long saved games."""
    chance = random.Random(1)
    moves = lambda size: bytes(chance.choices(range(24), k=size))  # noqa: E731
    kinds = ("bandit", 20, 110), ("mille", 20, 900), ("crash", 8, 900)
    files = {
        f"log/{kind}-{number}": envelope(moves(size)).ljust(padded_to, b"\0")
        for kind, kept, size in kinds
        for number in range(kept)
    }
    for number in range(0 if padded_to else 11):
        rows = (envelope(chance.randbytes(6) + bytes(20)) for _ in range(107))
        files[f"log/results-{number}"] = b"".join(rows)
    files |= dict.fromkeys(("scores", "mille.moves"), bytes(1500))
    small = "settings", "counters", "unit", "bandit", "bandit.moves", "mille", "log/boots"
    files |= dict.fromkeys(small, bytes(250))
    return {f"bandit-data/{name}": content for name, content in files.items()}


FULL_LOG = full_log()


def edited(files, version):
    """All but the sealed launcher, and the players' tables: a full Pico W has no room for those."""
    return {
        path: content + b"\n" * version * (not path.endswith((".bin", "main.py")))
        for path, content in files.items()
    }


@pytest.mark.parametrize(
    "board",
    [
        pytest.param(board, id=board.name, marks=pytest.mark.long)
        if board.name not in ("pico-oled", "waveshare-lcd-1.3")
        else pytest.param(board, id=board.name)
        for board in BOARDS
    ],
)
def test_all_code_and_art_can_change_again_and_again_on_a_pico_w_with_a_full_log(plug_in, board):
    files = build.build_files(board)
    virtual = plug_in(files | FULL_LOG, blocks=PICO_W_BLOCKS)
    with open_board(virtual.port) as link:
        for version in range(1, 4):
            changed = edited(files, version)
            assert f"{len(files) - 3} of {len(files)} files" in flashing.send(link, board, changed)
        assert link.differing(changed | FULL_LOG) == []
    assert virtual.files() == changed | FULL_LOG


def test_the_padded_log_of_format_1_gives_up_its_padding_and_nothing_else(plug_in):
    board = board_files.load("waveshare-lcd-1.3")
    files, padded = build.build_files(board), full_log(padded_to=513)
    earlier = {path: old for path, old in edited(files, 1).items() if "/partner/" not in path}
    virtual = plug_in(earlier | padded, blocks=PICO_W_BLOCKS)
    with open_board(virtual.port) as link:
        flashing.send(link, board, files)
    assert virtual.files() == files | {path: FULL_LOG[path] for path in padded}


def test_however_full_the_flash_an_update_is_finished_or_never_begun(plug_in):
    """The new version is far larger than its bundles, so staging alone proves nothing."""
    grown = toy_build(2) | {f"bandit-code/more/{n}.bin": bytes(700 * n) for n in range(16)}
    with open_board(plug_in(toy_build(1), blocks=96).port) as link:
        link.put("music/0", bytes(40 * 4096))
        refusals = 0
        for blocks in range(40, 0, -1):
            link.remove("music/0")
            link.put("music/0", bytes(blocks * 4096))
            try:
                flashing.send(link, PICO, grown)
                break
            except FlashFull as error:
                assert "nothing was changed" in str(error)
                assert link.differing(toy_build(1)) == []
                assert not link.exists(Layout().update_script)
                refusals += 1
        assert refusals and link.differing(grown) == []


def test_a_log_that_lends_its_room_comes_back_wherever_the_update_stops(plug_in, monkeypatch):
    log = {f"bandit-data/log/game-{n}": bytes([n]) * 4000 for n in range(14)}
    bulk = [{"bandit-code/bulk.bin": random.Random(n).randbytes(36_000)} for n in (1, 2)]
    old, new = toy_build(1) | bulk[0], toy_build(2) | bulk[1]
    with open_board(plug_in(old | log, blocks=62).port) as link:
        put = link.put

        def unplugged_while_the_log_is_packed(path, content, progress=None):
            put(path, content, progress)
            if not link.list("bandit-data/log"):
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(link, "put", unplugged_while_the_log_is_packed)
            flashing.send(link, PICO, new)
        assert "playing version 1" in link.repl.restart(listen=1)
        link.repl.enter()
        link = SerialLink(link.repl)
        assert link.differing(old | log) == []
        flashing.send(link, PICO, new)
        assert link.differing(new | log) == []


def test_a_micropython_with_no_decompressor_gets_its_files_one_by_one(plug_in):
    virtual = plug_in(toy_build(1))
    with open_board(virtual.port) as link:
        assert bundles.can_unpack(link)
        link.exec("import sys\nsys.modules['deflate'] = sys")
        assert not bundles.can_unpack(link)
        flashing.send(link, PICO, toy_build(2))
    assert virtual.files() == toy_build(2)


def test_a_second_try_sends_only_the_bundles_that_are_missing(plug_in):
    files = {f"bandit-code/{n}.bin": random.Random(n).randbytes(50_000) for n in range(2)}
    with open_board(plug_in().port) as link:
        changes, sent = update.plan(link, files, Layout()), []
        first = changes.bundles[0]
        link.put(changes.staged_bundle(first), first.content)
        update.install(link, changes, sent.append)
        assert sent[0] == len(first.content) < sum(sent) == changes.size
        assert link.differing(files) == []
