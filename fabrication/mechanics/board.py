"""Stage 2: the deck with its rim, guide and sensor board, the tray, and the pieces."""

from build123d import Axis, Pos, Shape, fillet

from fabrication.mechanics import catalogue
from fabrication.mechanics.cabinet import CASE, TOP, pillar, tube
from fabrication.mechanics.fasteners import PAN_WOOD, SHORT_WOOD, button, countersunk
from fabrication.mechanics.marks import braille, raised
from fabrication.mechanics.model import Model
from fabrication.mechanics.part import BLACK, DYED, HDPE, YELLOW, Stock, aluminium, printed
from fabrication.mechanics.shapes import (
    about,
    box,
    grid,
    joined,
    lettering,
    polygon,
    prism,
    rectangle,
    spread,
    turned,
)
from hardware.reference import dimensions as d
from hardware.reference.dimensions import BOARD, Site

MARGIN = 36.0  # of the deck, round the squares
RIM_INSET = MARGIN + d.WALL_THICKNESS / 2 - HDPE.thickness
LABEL = 2.0  # the thickness of the strips that name the columns and rows
GOAL_FLANGE, GOAL_HEIGHT = 36.0, 20.0
EDGE_RADIUS = 0.5  # of a partition, at most
POM = Stock(
    "POM (acetal) filled with carbon black, which infrared cannot pass, 2.85 to 3.15 thick",
    d.WALL_THICKNESS,
    BLACK,
    1.41,
)
# The maze in the pictures.
SHOWN = ("A2 north", "B1 north", "B1 east", "B2 east", "B3 east", "B3 north", "B4 north", "C4 north", "C4 east",
         "C5 east", "D1 north", "D2 north", "D2 east", "D3 east", "D4 east")  # fmt: skip
SHOWN_GOAL = "E1 jack"
SPARES = 10


def site(name: str) -> Site:
    return next(site for site in d.SITES if site.name == name)


def opening(site: Site) -> Shape:
    x, y = site.centre
    if site.kind == "jack":
        return _cross(d.JACK_SPAN, d.JACK_WIDTH, site.centre)
    east, north = (d.SLOT_LENGTH, d.SLOT_WIDTH) if site.runs_east else (d.SLOT_WIDTH, d.SLOT_LENGTH)
    return rectangle(about(x, east), about(y, north))


def put(piece: Shape, site: Site) -> Shape:
    """A piece that was drawn at the origin, running east, now home in its slot or jack."""
    return Pos(*site.centre) * (piece if site.runs_east else piece.rotate(Axis.Z, 90))


def _cross(span: float, width: float, at: d.Point = (0, 0)) -> Shape:
    return rectangle(about(at[0], span), about(at[1], width)) + rectangle(
        about(at[0], width), about(at[1], span)
    )


def partition_outline() -> Shape:
    wall, tongue = d.WALL_LENGTH / 2, d.TONGUE_WIDTH / 2
    half = [(tongue, -d.PIECE_DEPTH), (tongue, 0.0), (wall, 0.0), (wall, d.WALL_HEIGHT)]
    face = polygon(*half, *((-x, z) for x, z in reversed(half)))
    face = fillet([corner for corner in face.vertices() if corner.Y > 1], 4)
    return fillet(
        [
            corner
            for corner in face.vertices()
            if corner.Y < -1 or (corner.Y < 1 and abs(corner.X) > tongue + 1)
        ],
        1,
    )


def goal() -> Shape:
    flange, top = GOAL_FLANGE / 2, GOAL_HEIGHT
    knob = turned(
        (0, 0), (flange, 0), (flange, 2), (flange - 1, 3), (9, 4), (7, 7), (7, top - 8), (11, top - 5), (11, top - 2),
        (9, top), (0, top),
    )  # fmt: skip
    return knob + prism("z", _cross(d.CROSS_SPAN, d.CROSS_THICKNESS), (-d.PIECE_DEPTH, 0))


def fork(site: Site) -> Shape:
    along, level = about(0, d.FORK_ALONG), d.SENSOR_BOARD_TOP
    body = box(along, about(0, d.FORK_ACROSS), (level, level + d.FORK_HEIGHT))
    body -= box(along, about(0, d.FORK_GAP), (level + d.FORK_FLOOR, level + d.FORK_HEIGHT))
    return Pos(*site.sensor) * (body if site.runs_east else body.rotate(Axis.Z, 90))


def build(model: Model) -> None:
    whole, worktop = (-MARGIN, BOARD + MARGIN), model.one("Worktop")
    edges = (-MARGIN + 13, BOARD + MARGIN - 13)
    along = (0.0, 2 * d.PITCH, 3 * d.PITCH, BOARD)
    south, west = grid(along, edges[:1]), grid(edges[:1], along)
    rest = grid(along, edges[1:]) + grid(edges[1:], along)

    model.step("panel")
    stock = aluminium(d.DECK_THICKNESS)
    blank = model.sheet(
        "Blank deck", stock, "z", TOP, rectangle(whole, whole, 6), "Only if stage 2 is to wait"
    )
    first = len(model.items)
    model.screws(SHORT_WOOD, "-z", grid((0, BOARD), edges), [blank], worktop)
    for item in (blank, *model.items[first:]):
        item.until = "deck"
    del worktop.holes[-4:]  # the deck's screws take the same places

    model.step("rim")
    openings = [opening(site) for site in d.SITES]
    note = "Openings ±0.1, with no burr. Bead-blasted and clear anodised"
    deck = model.sheet("Deck", stock, "z", TOP, rectangle(whole, whole, 6) - openings, note)
    inner = d.WALL_THICKNESS / 2
    outer = inner - HDPE.thickness
    for turn in range(4):
        rim = model.sheet(
            "Rim",
            HDPE,
            "y",
            outer,
            rectangle((outer, BOARD - inner), (0, d.WALL_HEIGHT)),
            "Round its top edges",
        )
        rim.blank = rim.blank.rotate(Axis((BOARD / 2, BOARD / 2, 0), (0, 0, 1)), 90 * turn)
        line = (inner + outer) / 2
        line = line if turn in (0, 3) else BOARD - line
        screws = spread(30, BOARD - 30, 3)
        model.screws(PAN_WOOD, "+z", grid([line], screws) if turn % 2 else grid(screws, [line]), [deck], rim)

    model.step("guide")
    west_edge, south_edge, east_edge, north_edge = d.SENSOR_BOARD
    outline = rectangle((west_edge, east_edge), (south_edge, north_edge), 3)
    under = d.GUIDE_TOP - d.GUIDE_THICKNESS
    posts = [pillar(model, "z", at, (d.GUIDE_TOP, TOP), 3) for at in d.SENSOR_BOARD_HOLES]
    for at, post in zip(d.SENSOR_BOARD_HOLES, posts, strict=True):
        model.screws(countersunk(3, 10), "-z", [at], [deck], post)
    guide = model.sheet(
        "Guide", aluminium(d.GUIDE_THICKNESS), "z", under, outline - openings, "Openings as the deck's"
    )

    model.step("sensors")
    windows = [rectangle((x0, x1), (y0, y1)) for x0, y0, x1, y1 in d.SENSOR_BOARD_WINDOWS]
    thickness = d.SENSOR_BOARD_TOP - d.SENSOR_BOARD_THICKNESS, d.SENSOR_BOARD_TOP
    sensors = model.add(catalogue.SENSOR_BOARD, prism("z", outline - windows, thickness))
    for each in d.SITES:
        model.add(catalogue.FORK, fork(each))
    for at, post in zip(d.SENSOR_BOARD_HOLES, posts, strict=True):
        spacer = tube(model, "z", at, (d.SENSOR_BOARD_TOP, under), 3, 6)
        model.screws(button(3, 20), "+z", [at], [sensors, spacer, guide], post, washer=True)

    model.step("deck")
    model.screws(SHORT_WOOD, "-z", rest, [deck], worktop)
    strip, line = (-8.0, BOARD + 8), edges[0]
    middles = [(n + 0.5) * d.PITCH for n in range(d.SQUARES)]
    columns, rows = [], []
    for middle, letter, digit, cell in zip(middles, "ABCDE", "12345", "⠁⠃⠉⠙⠑", strict=True):
        columns += [
            raised(lettering(letter, (middle - 6, line), 24), LABEL),
            braille(cell, (middle + 12, line + 2.5), LABEL),
        ]
        rows += [
            raised(lettering(digit, (line, middle + 6), 24), LABEL),
            braille("⠼" + cell, (line - 4.4, middle - 12), LABEL),
        ]
    for name, outline, marks, places in (
        ("Column labels", rectangle(strip, about(line, 24), 3), columns, south),
        ("Row labels", rectangle(about(line, 24), strip, 3), rows, west),
    ):
        part = printed(name, "Dyed black", DYED)
        label = model.add(part, joined(prism("z", outline, (0, LABEL)), *marks))
        model.screws(SHORT_WOOD, "-z", places, [label, deck], worktop)

    model.step("tray")
    pan = rectangle(about(BOARD / 2, 354), about(BOARD / 2, 325), 20)
    hollow = rectangle(about(BOARD / 2, 334), about(BOARD / 2, 305), 20)
    model.add(
        catalogue.TRAY,
        prism("z", pan, (CASE[0], CASE[0] + 20)) - prism("z", hollow, (CASE[0] + 1, CASE[0] + 20)),
    )

    model.step("pieces")
    note = f"±0.1. Tumble, or break the edges by {EDGE_RADIUS:g} at most. {SPARES} are spares"
    for name in SHOWN:
        wall = model.sheet("Partition", POM, "y", -d.WALL_THICKNESS / 2, partition_outline(), note)
        wall.blank = put(wall.blank, site(name))
    model.need(wall.part, len(d.SLOTS) + SPARES - len(SHOWN))
    note = "MJF only, which is dark right through; dyed black. Three are spares"
    pin = model.add(printed("Goal", note, YELLOW), put(goal(), site(SHOWN_GOAL)))
    model.need(pin.part, 3)
    model.need(catalogue.YELLOW_PAINT)
