"""The pocket case: a base and a lid, each of which prints flat with no supports.

Seen from the front, x runs right and y up; z rises from the outside of the floor. The battery and
the Pico lie in the base, the Pico face down so that BOOTSEL is behind a hole. The lid has the rest.
"""

from manifold3d import CrossSection, JoinType, Manifold

from band_it.kit import solids
from band_it.kit.dimensions import Dimensions
from band_it.kit.solids import Flat, Solid, between, circle, rectangle

_POST = 6.0  # across
_RIB, _RIB_HEIGHT = 1.2, 3.0
_GRID = 2.54  # of perforated board
_SWITCH_BOARD = (66, 18, 1.6)
_WIRE_ROOM = 3.5  # between the two layers of parts
_SWITCH_BODY = 4.3  # tall
_HOLDS_X = {"hold1": -9 * _GRID, "hold2": -4 * _GRID, "hold3": _GRID}
_SPIN_X = 8 * _GRID
_BOARD_SCREWS_X = (-12 * _GRID, 12 * _GRID)


class Layout:
    def __init__(self, sizes: Dimensions) -> None:
        gap = sizes.print_fit + _RIB
        self.width = max(sizes.battery_width + sizes.pico_width + 2 * (_POST + gap) + 6, 80)
        self.length = max(sizes.battery_length + 2 * gap + 4, sizes.module_height + 34)
        lower = max(sizes.battery_height, sizes.case_standoff + solids.PICO_THICKNESS + 2)
        upper = max(
            sizes.switch_board_depth + _SWITCH_BOARD[2], sizes.module_depth, sizes.piezo_height
        )
        self.top = sizes.wall + lower + _WIRE_ROOM + upper  # the lid's underside
        right, far = self.width / 2, self.length / 2
        self.inside = rectangle(self.width - 4, self.length - 4).offset(2, JoinType.Round, 2, 32)
        self.outside = self.inside.offset(sizes.wall, JoinType.Round, 2, 48)
        inset = _POST / 2 - 0.5  # so that each post grows out of the walls
        self.posts = [(x * (right - inset), y * (far - inset)) for x in (-1, 1) for y in (-1, 1)]
        self.battery_x = _POST + gap + sizes.battery_width / 2 - right
        self.pico_x = right - _POST - 2 - sizes.pico_width / 2
        self.pico_y = far - 1.5
        self.pico_z = sizes.wall + sizes.case_standoff + solids.PICO_THICKNESS
        self.usb_z = self.pico_z - solids.PICO_THICKNESS - solids.USB_HEIGHT / 2
        self.bootsel = self.pico_x + sizes.bootsel_across, self.pico_y - sizes.bootsel_along
        self.screen = 0.0, far - 4 - sizes.module_height / 2 + sizes.lit_up
        self.switches_y = _POST + 1 + _SWITCH_BOARD[1] / 2 - far
        self.piezo = right - 4.5 - sizes.piezo_diameter / 2, far - 15
        self.slide_z = self.top - sizes.slide_height - 2 * sizes.print_fit


def _rib_round(part: Flat, sizes: Dimensions) -> Flat:
    room = part.offset(sizes.print_fit, JoinType.Miter)
    return room.offset(_RIB, JoinType.Miter) - room


def _usb_opening(sizes: Dimensions, at: Layout) -> Solid:
    """Its roof is a gable at 45 degrees, which prints unsupported."""
    half, rise = sizes.plug_width / 2 + sizes.print_fit, sizes.plug_height / 2 + sizes.print_fit
    gable = CrossSection(
        [[(-half, -rise), (half, -rise), (half, rise), (0, rise + half), (-half, rise)]]
    )
    prism = Manifold.extrude(gable, sizes.wall + 0.4).rotate((90, 0, 0))
    return prism.translate((at.pico_x, at.length / 2 + sizes.wall + 0.3, at.usb_z))


def base(sizes: Dimensions) -> Solid:
    at, wall = Layout(sizes), sizes.wall
    shell = between(at.outside, 0, at.top) - between(at.inside, wall, at.top + 1)
    battery = rectangle(sizes.battery_width, sizes.battery_length, at.battery_x)
    shell += between(_rib_round(battery, sizes), 0, wall + _RIB_HEIGHT)
    pico_posts = [(at.pico_x + x, at.pico_y + y) for x, y in solids.pico_holes(sizes)]
    pico_level = wall + sizes.case_standoff
    for posts, across, top in ((at.posts, _POST, at.top), (pico_posts, 3.3, pico_level)):
        for x, y in posts:
            shell += between(circle(across, x, y), 0, top)
            shell -= between(circle(sizes.pilot_hole, x, y), max(top - 8, wall), top + 1)
    left, slide = -at.width / 2, sizes.slide_length + 2 * sizes.print_fit
    shell += between(rectangle(5, slide + 2 * _RIB, left + 2, 12), 0, at.top)
    shell -= between(rectangle(7, slide, left + 3.5, 12), at.slide_z, at.top + 1)
    shell -= between(rectangle(12, slide - 3, left, 12), at.slide_z + 0.6, at.top + 1)
    return shell - _usb_opening(sizes, at) - between(circle(4.5, *at.bootsel), -1, wall + 0.5)


def lid(sizes: Dimensions) -> Solid:
    at, fit = Layout(sizes), 2 * sizes.print_fit
    face = at.outside - solids.window(sizes, sizes.wall).translate(at.screen)
    face -= circle(sizes.cap_diameter + fit, _SPIN_X, at.switches_y)
    for x in _HOLDS_X.values():
        face -= circle(sizes.switch_stem + fit, x, at.switches_y)
    for post in at.posts:
        face -= circle(sizes.screw_hole, *post)
    for x, y in ((0, 0), (3, 0), (-3, 0), (0, 3), (0, -3)):
        face -= circle(1.5, x, y).translate(at.piezo)
    ribs = _rib_round(solids.module(sizes).translate(at.screen), sizes)
    ribs += _rib_round(circle(sizes.piezo_diameter, *at.piezo), sizes)
    shell = between(face, at.top, at.top + sizes.wall) + between(ribs, at.top - 2, at.top)
    for x in _BOARD_SCREWS_X:
        post = circle(4.6, x, at.switches_y) - circle(sizes.pilot_hole, x, at.switches_y)
        shell += between(post, at.top - sizes.switch_board_depth, at.top)
    return shell


def test_piece(sizes: Dimensions) -> Solid:
    """The middle of the lid: the screen's seat and window, and a hole of each size."""
    at = Layout(sizes)
    left, right = -sizes.module_width / 2 - 3 - abs(sizes.lit_right), _SPIN_X + 9
    strip = rectangle(right - left, at.length - 3, (left + right) / 2)
    return lid(sizes) ^ between(strip, at.top - 2, at.top + 10)


def stand_ins(sizes: Dimensions) -> dict[str, Solid]:
    at, wall = Layout(sizes), sizes.wall
    level, y = at.top - sizes.switch_board_depth, at.switches_y
    battery = rectangle(sizes.battery_width, sizes.battery_length, at.battery_x)
    board = rectangle(*_SWITCH_BOARD[:2], 0, y)
    slide = rectangle(4, sizes.slide_length, 2.1 - at.width / 2, 12)
    parts = {
        "battery": between(battery, wall, wall + sizes.battery_height),
        "Pico": solids.pico(sizes).rotate((0, 180, 0)).translate((at.pico_x, at.pico_y, at.pico_z)),
        "screen": between(
            solids.module(sizes).translate(at.screen), at.top - sizes.module_depth, at.top
        ),
        "piezo": between(
            circle(sizes.piezo_diameter, *at.piezo), at.top - sizes.piezo_height, at.top
        ),
        "switch board": between(board, level - _SWITCH_BOARD[2] - 2, level),  # with its solder
        "power switch": between(slide, at.slide_z, at.slide_z + sizes.slide_height),
    }
    switches = [
        (name, x, 6, sizes.switch_stem, sizes.switch_height) for name, x in _HOLDS_X.items()
    ]
    for name, x, body, stem, height in [
        *switches,
        ("spin", _SPIN_X, 12, sizes.cap_diameter, sizes.cap_height),
    ]:
        parts[name] = between(rectangle(body, body, x, y), level, level + _SWITCH_BODY)
        parts[name] += between(circle(stem, x, y), level, level + height)
    return parts
