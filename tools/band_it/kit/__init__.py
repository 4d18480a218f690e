"""`band-it kit`: what a builder needs. Only the cabinet and the case need the `kit` extra."""

from band_it.board_files import Board
from band_it.errors import UserError
from band_it.kit import parts, wiring
from band_it.kit.dimensions import Dimensions, listing

WITH_CABINET = ("pico-oled", "pico-sh1106", "pico-st7735", "pico-ili9341")
_WITH_CASE = ("pico-oled",)
_READY_MADE = ("pico-display", "picopad", "picosystem", "thumby", "waveshare-")


def has_cabinet(board: Board) -> bool:
    return board.name in WITH_CABINET


def has_case(board: Board) -> bool:
    return board.name in _WITH_CASE


def wiring_files(board: Board) -> dict[str, bytes]:
    if board.runtime == "circuitpython" or (
        board.is_built_in and board.name.startswith(_READY_MADE)
    ):
        raise UserError(f"{board.name} comes ready made, so it has no kit: just flash it.")
    return {
        "wiring.svg": wiring.picture(board).encode(),
        "parts.csv": parts.table(board, has_cabinet(board), has_case(board)),
    }


def model_files(board: Board, sizes: Dimensions) -> dict[str, bytes]:
    """ModuleNotFoundError without the extra. Nothing is made of parts that would not fit."""
    if not has_cabinet(board):
        return {}
    from band_it.kit import cabinet, case, preview, sheets, solids

    panels, inside = cabinet.panels(sizes), cabinet.stand_ins(sizes)
    shell = {panel.name: panel.solid(sizes.thickness) for panel in panels}
    solids.refuse_collisions("cabinet", shell | inside)
    files = sheets.files("cabinet", panels, sizes.kerf)
    files |= sheets.files("cabinet-test-piece", cabinet.test_piece(sizes), sizes.kerf)
    files |= preview.of_cabinet(board, panels, inside, sizes)
    if has_case(board):
        base, lid, inside = case.base(sizes), case.lid(sizes), case.stand_ins(sizes)
        solids.refuse_collisions("case", {"base": base, "lid": lid} | inside)
        files["case-base.stl"] = solids.stl(base)
        files["case-lid.stl"] = solids.stl(solids.face_down(lid))
        files["case-test-piece.stl"] = solids.stl(solids.face_down(case.test_piece(sizes)))
        files |= preview.of_case(board, base, lid, inside, sizes)
    return files | {"dimensions.txt": listing(sizes).encode()}
