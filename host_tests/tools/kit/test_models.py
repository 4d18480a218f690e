"""Assembles the cabinet and the case with stand-ins, and probes them as a builder would."""

import io
import math
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

from band_it import board_files
from band_it.errors import UserError
from band_it.kit import cabinet, case, dimensions, sheets, solids
from band_it.kit.solids import between, circle, rectangle

BOARDS = "pico-oled", "pico-sh1106", "pico-st7735", "pico-ili9341"
USUAL = dimensions.Dimensions()


def blocked_by(probe, parts):
    return [name for name, part in parts.items() if (probe ^ part).volume() > 0.01]


def lines_of_sight(sizes, glass_z):
    """From all of the picture, to any eye within 20 degrees of straight ahead."""
    spread = 2 * 40 * math.tan(math.radians(20))
    near = between(rectangle(sizes.lit_width, sizes.lit_height), glass_z, glass_z + 0.001)
    far = rectangle(sizes.lit_width + spread, sizes.lit_height + spread)
    return (near + between(far, glass_z + 40, glass_z + 40.001)).hull()


def plug(sizes, x, socket_y, z):
    return Manifold.cube((sizes.plug_width, 30, sizes.plug_height), True).translate(
        (x, socket_y + 15.2, z)
    )


@pytest.mark.parametrize("thickness", [1.5, 3, 4.2, 6])
@pytest.mark.parametrize("board", BOARDS)
def test_the_cabinet_goes_together(board, thickness):
    sizes = dimensions.for_board(board_files.load(board), [f"thickness={thickness}"])
    panels = {panel.name: panel for panel in cabinet.panels(sizes)}
    shell = {name: panel.solid(thickness) for name, panel in panels.items()}
    parts = shell | cabinet.stand_ins(sizes)
    solids.refuse_collisions("cabinet", parts)
    assert all(len(solid.decompose()) == 1 for solid in shell.values())

    ring = [name for name in shell if "side" not in name and "frame" not in name]
    for name, following in zip(ring, ring[1:] + ring[:1], strict=True):
        assert shell[name].min_gap(shell[following], 1) < 0.01, name
        for side in ("left side", "right side"):  # its tabs hold it, whichever way it is pushed
            for push in ((0.3, 0), (-0.3, 0), (0, 0.3), (0, -0.3)):
                assert (shell[name].translate((0, *push)) ^ shell[side]).volume() > 0.01, name
    assert panels["left side"].outline.num_contour() == 1 + sum(
        len((panels[name].outline - rectangle(sizes.cabinet_width + 0.1, 999)).decompose()) // 2
        for name in ring
    ), "a slot has broken into another, or through the edge"

    assert not blocked_by(panels["screen panel"].holding(lines_of_sight(sizes, -thickness)), parts)
    x, y, z = cabinet.pico_origin(sizes)
    assert not blocked_by(plug(sizes, x, y + 1.3, z + 2.5), parts)
    finger = between(circle(11), 4, 120).rotate((-30, 0, 0))
    assert not blocked_by(
        finger.translate((x - sizes.bootsel_across, y - sizes.bootsel_along, z + 3.5)), parts
    )
    path = Manifold.cube((sizes.coin_thickness, 70, sizes.coin_diameter), True)
    front = panels["front"].place[:, 3]
    assert not blocked_by(path.translate((cabinet.coin_slot_x(sizes), 0, front[2])), parts)


def test_the_sheets_are_full_size_and_only_a_lasers_allow_for_its_kerf():
    panels = cabinet.panels(USUAL)
    pages = sheets.lay_out(panels)
    assert sum(map(len, pages)) == len(panels)
    for page in pages:
        together = sum((panel.outline for panel in page[1:]), page[0].outline)
        assert len(together.decompose()) == len(page)
        assert (together - rectangle(194, 281, 105, 148.5)).is_empty()
    drawn = b"".join(sheets.files("cabinet", panels, 0.2).values()).decode("latin-1")
    assert 'width="210mm" height="297mm" viewBox="0 0 210 297"' in drawn
    across = [float(x) for x in re.findall(r"([\d.]+),", re.search('id="roof".*', drawn)[0])]
    assert max(across) - min(across) == pytest.approx(150 + 2 * 3 + 0.2, abs=0.002)


def overhangs(mesh):
    """The area that is above the bed, and faces down more steeply than 45 degrees."""
    steep = (mesh.face_normals[:, 2] < -0.7072) & (mesh.triangles_center[:, 2] > 0.01)
    return mesh.area_faces[steep].sum()


@pytest.mark.parametrize("wall", [1.2, 1.6, 2.4])
@pytest.mark.parametrize("battery", [(52.6, 37.5, 13), (58, 48.3, 17), (40, 30, 5)])
def test_the_case_goes_together_and_prints_with_no_supports(wall, battery):
    keys = "battery_length", "battery_width", "battery_height"
    sizes = replace(USUAL, wall=wall, **dict(zip(keys, battery, strict=True)))
    base, lid, at = case.base(sizes), case.lid(sizes), case.Layout(sizes)
    inside = case.stand_ins(sizes)
    parts = {"base": base, "lid": lid} | inside
    solids.refuse_collisions("case", parts)
    for upper, lower in (("lid", "base"), ("Pico", "base"), ("lid", "switch board")):
        assert (parts[upper].translate((0, 0, -0.1)) ^ parts[lower]).volume() > 0.1
    for button in ("hold1", "hold2", "hold3", "spin"):
        assert inside[button].bounding_box()[5] > at.top + wall + 0.8

    assert not blocked_by(lines_of_sight(sizes, at.top).translate((*at.screen, 0)), parts)
    assert not blocked_by(plug(sizes, at.pico_x, at.pico_y + 1.3, at.usb_z), parts)
    pen = between(circle(3, *at.bootsel), -20, at.pico_z - 3.4)
    assert blocked_by(pen, parts) == ["Pico"]
    for printed in (base, solids.face_down(lid), solids.face_down(case.test_piece(sizes))):
        mesh = trimesh.load(io.BytesIO(solids.stl(printed)), "stl")
        assert mesh.is_volume and len(printed.decompose()) == 1
        assert overhangs(mesh) == 0 and np.isclose(mesh.bounds[0, 2], 0)


def test_parts_that_collide_are_refused_by_name():
    sizes = replace(USUAL, arcade_depth=60, front_height=52)
    shell = {panel.name: panel.solid(3) for panel in cabinet.panels(sizes)}
    with pytest.raises(UserError, match="floor runs into its hold1"):
        solids.refuse_collisions("cabinet", shell | cabinet.stand_ins(sizes))


@pytest.mark.long
@pytest.mark.parametrize("name", ["base", "lid", "test-piece"])
def test_a_real_slicer_accepts_the_case(run, tmp_path, name):
    if not shutil.which("prusa-slicer"):
        pytest.skip("needs prusa-slicer")
    run("kit", "--board", "pico-oled", "--out", ".")
    command = ["prusa-slicer", "--info", "--export-gcode", "-o", "out.gcode", f"case-{name}.stl"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "manifold = yes" in said and "filament used" in (tmp_path / "out.gcode").read_text()
