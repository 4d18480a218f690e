"""Backup and restore on virtual boards. The journey from `flash` to `logs` is with flashing."""

import json

from band_it import board_files
from band_it.build import littlefs_image
from band_it.laptop import default_data_folder
from band_it.rigs.virtual.board import VirtualBoard
from band_it.saves import archive
from host_tests.rigs.saves import all_but_identity, envelope, files_in


def test_saves_go_from_a_folder_onto_a_board_and_back(run, flash, tmp_path, micropython):
    image = tmp_path / "flash.img"
    its_own = {"settings": envelope(b'{"volume": 0}')}
    before = {"notes.txt": b"the owner's", "bandit-data/settings": its_own["settings"]}
    image.write_bytes(littlefs_image.make_image(before, 352 * 4096))
    with VirtualBoard(board_files.load("pico-oled"), image) as board:
        run("restore", flash, "--port", board.port)
        run("backup", "b.zip", "--port", board.port)
        on_board = json.loads(run("logs", "--json", "--port", board.port).out)
    assert on_board == json.loads(run("logs", "--json", "--data", flash).out)
    assert all_but_identity(archive.read(tmp_path / "b.zip")) == all_but_identity(
        files_in(flash / "bandit-data")
    )
    after = littlefs_image.read_image(image.read_bytes())
    assert all_but_identity(after) == all_but_identity(files_in(flash)) | {
        "notes.txt": b"the owner's"
    }
    assert [archive.read(kept) for kept in default_data_folder().glob("backups/*")] == [its_own]


def test_with_no_option_the_board_is_looked_for(run):
    assert "no board" in run("logs", status=1).err.lower()
