"""A history card, and the drawing for each."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from pygame import Vector2

from exhibit.core.content import Card
from exhibit.core.finger import Pose
from exhibit.core.texts import Language
from exhibit.maze.grid import Square
from exhibit.pages.history.scene import History
from exhibit.screen import board, relays
from exhibit.screen.artwork import hung
from exhibit.screen.layout import PAD, SMALLEST_TARGET, Area, Grid
from exhibit.screen.lettering import MIDDLE, ROOMS, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, GREEN, GROUND, RED, RULE, WALL, Colour, mix
from exhibit.screen.panels import Pen, panels, view
from exhibit.screen.posters import (
    SMALL_ROUTE,
    SMALL_WALLS,
    draws,
    fingertip,
    has_poster,
    poster,
    small_grid,
    small_maze,
    spots,
)
from exhibit.screen.sprites import Disc, Layer, Mark, Point, Polygon, Stroke
from exhibit.screen.targets import target


@view.register
def history(scene: History, pen: Pen) -> Iterator[Layer]:
    card, whole = scene.card, pen.layout.whole
    if pen.layout.upright:
        sketch, words = (
            whole._replace(height=700),
            Area(whole.left + 44, whole.top + 640, whole.width - 88, whole.height - 640),
        )
    else:
        sketch, words = (
            whole._replace(width=700),
            whole._replace(left=whole.left + 700, width=whole.width - 700),
        )
    yield panels(whole)
    if card.photograph:
        yield _photograph(pen.language, card, sketch, pen.accent)
    else:
        yield _sketch(card.sketch, sketch.x, sketch.y - 60 * bool(card.year))
        yield (figure(card.year, sketch.x, sketch.y + 258, 96, pen.accent, MIDDLE),) if card.year else ()
    column = min(round(words.width), ROOMS["card"].width)
    yield write(pen.language, card.headline, words.left, words.top + 130, column=column)
    yield write(pen.language, card.text, words.left, words.top + 230, width=column, column=column)
    if card.source:
        yield write(pen.language, card.source, words.left, words.bottom - 135, DIM, column=column)
    if len(scene.cards) > 1:
        yield _dots(whole.panel, len(scene.cards), scene.page, pen.accent)


@lru_cache(maxsize=2)
def _dots(panel: Area, pages: int, shown: int, accent: Colour) -> Layer:
    """One for each page, and a target if there is room for one. The card itself is a target too."""
    pitch, marks = min(64, (panel.width - 2 * PAD) // pages), [target("card", panel)]
    for page, dot in enumerate(
        Area.about(panel.x, panel.bottom - PAD - 14, pitch * pages, 80).columns(pages)
    ):
        marks.append((Disc(accent, 11) if page == shown else Disc(FAINT, 9, 3)).at(dot.x, dot.y))
        if pitch >= SMALLEST_TARGET:
            marks.append(target(f"page {page + 1}", dot))
    return tuple(marks)


@lru_cache(maxsize=2)
def _photograph(language: Language, card: Card, area: Area, accent: Colour) -> Layer:
    """With its credit and then the year below it."""
    assert card.photograph
    credit, year = 48 * bool(card.credit), 104 * bool(card.year)
    room = Area(area.left + 48, area.top + 48, area.width - 96, area.height - 132 - credit - year)
    marks, taken = hung(card.photograph, room)
    if card.credit:
        marks += write(language, card.credit, area.x, taken.bottom + 32, DIM, MIDDLE)
    if card.year:
        marks += (figure(card.year, area.x, taken.bottom + credit + 62, 80, accent, MIDDLE),)
    return marks


@lru_cache(maxsize=2)
def _sketch(name: str, x: float, y: float) -> Layer:
    """About this point: one of the drawings here, a picture from the menu, or else the finger."""
    if name not in DRAWINGS and has_poster(name):
        return poster(name, Area.about(x, y, 440, 440), None)
    return DRAWINGS.get(name, _finger)(x, y)


def _arrows_on(grid: Grid, degrees: Mapping[tuple[int, int], int]) -> Iterator[Mark]:
    return (board.arrow_on(grid, Square(*square), turn, True) for square, turn in degrees.items())


def _finger(x: float, y: float) -> Layer:
    area = Area.about(x, y, 462, 462)
    return *small_maze(area), *board.finger(small_grid(area), Pose(1.3, 1))


def _arrows(x: float, y: float) -> Layer:
    """All that it remembers: an arrow for each square, and none of the walls."""
    grid = Grid(x - 225, y - 225, 150, 3)
    turns = {(0, 2): 0, (1, 2): 0, (2, 2): 270, (0, 1): 270, (1, 1): 90, (2, 1): 270, (0, 0): 0, (1, 0): 0}
    return (
        *board.floor(grid),
        *board.goals(grid, frozenset(SMALL_ROUTE[-1:])),
        *_arrows_on(grid, turns),
        *board.walls(grid, SMALL_WALLS, FAINT),
    )


def _circle(x: float, y: float) -> Layer:
    grid = Grid(x - 220, y - 220, 220, 2)
    arrows = _arrows_on(grid, {(0, 0): 0, (1, 0): 90, (1, 1): 180, (0, 1): 270})
    return *board.floor(grid), *arrows, *board.walls(grid, frozenset())


def _relays(x: float, y: float) -> Layer:
    return (
        *relays.bank((True, False, True), x - 138, y - 105, AMBER, 120, 186),
        *relays.bank((False, True, True), x - 138, y + 105, BLUE, 120, 186),
    )


def _curve(*controls: Point) -> tuple[Point, ...]:
    """A Bézier curve."""

    def at(share: float) -> Point:
        points = [Vector2(control) for control in controls]
        while len(points) > 1:
            points = [a.lerp(b, share) for a, b in pairwise(points)]
        return points[0].x, points[0].y

    return tuple(at(step / 32) for step in range(33))


def _mouse(x: float, y: float) -> Layer:
    """Wooden, on wheels, with copper whiskers."""
    return (
        Stroke(DIM, _curve((-130, 60), (-260, 90), (-270, -30), (-196, -50)), 9).at(x, y),
        *(Disc(DIM, 26).at(x + wheel, y + 92) for wheel in (-70, 90)),
        Polygon(WALL, _curve((-150, 84), (-180, -130), (40, -170), (140, 10), (240, 70), (190, 84))).at(x, y),
        Disc(DIM, 46).at(x + 50, y - 62),
        Disc(WALL, 30).at(x + 50, y - 62),
        Disc(GROUND, 10).at(x + 116, y + 26),
        *(Stroke(AMBER, ((0, 0), (70, rise)), 5).at(x + 186, y + 66) for rise in (-44, -8, 28)),
    )


def _meeting(x: float, y: float) -> Layer:
    """From above: people round a table, with the maze on it."""
    grid, marks = Grid(x - 90, y - 90, 60, 3), []
    for seat, shade in enumerate((BLUE, AMBER, GREEN, FAINT, RED) * 2):
        out = Vector2(1, 0).rotate(36 * seat)
        middle, shoulder = Vector2(x, y) + out * 218, out.rotate(90) * 28
        marks.append(Stroke(shade, ((-shoulder.x, -shoulder.y), (shoulder.x, shoulder.y)), 42).at(*middle))
        marks += (Disc(colour, radius).at(*middle - out * 8) for colour, radius in ((GROUND, 29), (WALL, 25)))
    table = Disc(RULE, 172).at(x, y)
    return table, *marks, *small_maze(Area.about(x, y, 192, 192)), fingertip(grid, Pose(1, 2))


def _loop(x: float, y: float) -> Layer:
    """Finger, relay and motor, with an arrow from each to the next."""
    marks = []
    for start in (-60, 60, 180):
        arc = [Vector2(190, 0).rotate(start + turn) for turn in range(0, 51, 5)]
        marks.append(Stroke(AMBER, tuple((point.x, point.y) for point in arc), 14).at(x, y + 30))
        head = Polygon(AMBER, ((-4, -28), (36, 0), (-4, 28))).turned(-start - 143)
        marks.append(head.at(x + arc[-1].x, y + 30 + arc[-1].y))
    spokes = (Stroke(BLUE, ((0, 0), (*Vector2(0, -46).rotate(turn),)), 12) for turn in (0, 120, 240))
    return (
        *marks,
        board.tip(330).at(x, y - 160),
        relays.relay(True, BLUE, 84, 130).at(x + 165, y + 125),
        *(part.at(x - 165, y + 125) for part in (*spokes, Disc(WALL, 64, 11), Disc(WALL, 15))),
    )


def _fork(x: float, y: float) -> Layer:
    """Three arrows lead into one square."""
    grid = Grid(x - 225, y - 225, 150, 3)
    doubts = (
        figure("?", *grid.middle(*at), 56, BLUE, MIDDLE) for at in ((-0.2, 1.28), (0.72, 2.2), (0.72, -0.2))
    )
    return (
        *board.floor(grid),
        *board.goals(grid, frozenset({Square(2, 1)})),
        *_arrows_on(grid, {(0, 1): 0, (1, 2): 270, (1, 0): 90, (1, 1): 0}),
        *board.walls(grid, frozenset()),
        *doubts,
    )


def _potato(x: float, y: float) -> Layer:
    """Half peeled, with the peel hanging from it."""
    skin, flesh = (176, 128, 78), (246, 226, 160)
    top, bottom = ((-200, -20), (-230, -200), (-20, -130), (190, -220), (205, -50)), ((220, 130), (-170, 150))
    whole = _curve(*top) + _curve(top[-1], *bottom, top[0])
    end = [point for point in whole if point[0] > 40]
    peeled = (*end, *_curve(end[-1], (-10, 10), (70, -70), end[0]))
    peel = _curve((34, 80), (170, 170), (20, 210), (-50, 90), (-110, 230), (-20, 205))
    return (
        Stroke(mix(skin, GROUND, 0.2), peel, 30).at(x, y),
        Polygon(skin, whole).at(x, y),
        Polygon(flesh, peeled).at(x, y),
        *(Disc(mix(skin, GROUND, 0.5), 8).at(x + a, y + b) for a, b in ((-140, -50), (-70, 20), (-40, -90))),
    )


DRAWINGS: dict[str, Callable[[float, float], Layer]] = {
    "arrows": _arrows,
    "circle": _circle,
    "feedback": _loop,
    "fork": _fork,
    "meeting": _meeting,
    "mouse": _mouse,
    "museum": lambda x, y: _portico(Area.about(x, y, 440, 440), 0),
    "potato": _potato,
    "relays": _relays,
}


@draws("history")
def _poster(area: Area, share: float) -> Layer:
    """An open book."""
    marks = []
    for side in (-1, 1):
        page = spots(area, (0.02 * side, 0.26), (0.48 * side, 0.14), (0.48 * side, 0.78), (0.02 * side, 0.9))
        marks.append(Polygon(WALL, page).at(area.x, area.top))
        lines = (spots(area, (0.11 * side, y), (0.39 * side, y - 0.07)) for y in (0.4, 0.55, 0.7))
        marks += (Stroke(GROUND, line, area.width * 0.04).at(area.x, area.top) for line in lines)
    return tuple(marks)


@draws("welcome")
def _portico(area: Area, share: float) -> Layer:
    """A museum."""
    shapes = (
        ((0.04, 0.34), (0.5, 0.08), (0.96, 0.34)),
        ((0.04, 0.82), (0.96, 0.82), (0.96, 0.92), (0.04, 0.92)),
        *(((x, 0.4), (x + 0.11, 0.4), (x + 0.11, 0.76), (x, 0.76)) for x in (0.13, 0.34, 0.55, 0.76)),
    )
    return tuple(Polygon(WALL, spots(area, *shape)).at(area.left, area.top) for shape in shapes)
