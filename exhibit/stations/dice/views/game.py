"""The dice game: the board, the dice, the sum, and the moves of each round."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, Phrase, heading, label, note, tab, unit
from exhibit.maze.grid import EAST, FULL_WORTH, Direction, Square
from exhibit.pages.editor.views import goal_of
from exhibit.screen import board, flourish
from exhibit.screen.layout import PAD, Area, Grid, Layout
from exhibit.screen.lettering import MIDDLE, SMALLEST, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, GROUND, INK, RULE, WALL
from exhibit.screen.panels import COLUMN, Pen, caption, panels, tabs, under_caption, view
from exhibit.screen.posters import at, draws
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Point, Polygon, Sprite, Stroke, group
from exhibit.screen.targets import target
from exhibit.stations.dice.commentary import REINFORCEMENT_LEARNING
from exhibit.stations.dice.game import ROUNDS_SHOWN, Game
from exhibit.stations.dice.pencil import QUICK_ROLL, ROLL, bright_crossings, spreads
from exhibit.stations.dice.robot import DEAD_END, HIGHEST_DIE, Correction, PathEnd, Robot
from exhibit.stations.dice.terms import TERMS
from exhibit.stations.dice.views import paper, terms
from exhibit.stations.dice.views.paper import battery, signed
from exhibit.visit.maze_run import MazeRun

PARTS = (tab("Learn"), tab("Be curious"), tab("Look closer"))
GROWING = 0.9  # seconds in which the trail grows along one more path
PIPS = {2: ((1, -1),), 4: ((1, -1), (1, 1)), 6: ((1, -1), (1, 1), (1, 0))}  # each with its opposite
TUMBLE = (3, 6, 2, 4, 1, 5)
DIE, FACES_A_SECOND = 80, 12
DICE_Y, SUM_X, DIVIDE = 136, 470, 268  # within the detail

Dice = tuple[tuple[Direction | None, int, int], ...]  # each with its path, its face and its tilt


@goal_of.register
def _battery_for_a_goal(scene: Game, pitch: float) -> Sprite:
    return battery(pitch, FULL_WORTH)


@view.register
def game(scene: Game, pen: Pen) -> Iterator[Layer]:
    layout, language, run = pen.layout, pen.language, scene.runs.shown
    moves = run.tally.moves if run else 0
    yield panels(layout.subject, layout.detail, layout.caption)
    yield tabs(pen, PARTS, 0)
    yield from _board(scene, pen)
    yield _frame(layout, language)
    yield _tray(layout, _dice(scene, pen), scene.by_hand and scene.pencil.unrolled)
    yield _sum(layout, language, scene.pencil.sum if scene.pencil.landed else None)
    if scene.rounds:
        yield _chart(layout, language)
        yield _rounds(layout, tuple(scene.rounds), moves if scene.runs.under_way else None)
    else:
        yield _terms(layout, language)
        yield _examples(scene, layout)
    yield caption(pen, scene.caption())
    if scene.rounds or run:
        number, bright = scene.runs.machine.round, len(bright_crossings(scene.pencil.written.paper))
        yield under_caption(
            pen,
            (number, label("round", "rounds", n=number)),
            (moves, label("move", "moves", n=moves)),
            (bright, unit("bright crossing", "bright crossings", n=bright)),
        )


def _board(scene: Game, pen: Pen) -> Iterator[Layer]:
    grid, maze, run, robot = pen.layout.board, scene.visit.mazes.shown, scene.runs.shown, scene.pencil.written
    opened, ringed = _in_detail(scene, grid)
    yield board.floor(grid, named=True)
    yield board.trail(grid, run.tally.path) if run and not scene.over else ()
    yield paper.trail(grid, maze, robot.paper, *growth(run, pen))
    yield board.walls(grid, maze.walls)
    yield board.bumps(grid, run.tally.bumped, pen.now) if run else ()
    yield paper.hubs(grid, opened)
    said_twice = ringed and ringed.new == max(robot.numbers_at(ringed.square).values(), default=None)
    unsigned = opened | {ringed.square} if ringed and said_twice else opened
    yield from paper.robot_among_signs(grid, maze, robot.paper, scene.runs.pose(pen.now), unsigned)
    yield paper.tags(grid, robot.paper, opened, ringed)
    yield flourish.arrival(grid, run, pen) if scene.celebrating else ()


def _in_detail(scene: Game, grid: Grid) -> tuple[frozenset[Square], Correction | None]:
    """The crossings that show all their numbers, and the correction to point out.

    A robot that lingers shows those of its own crossing, and a paused game shows the whole sheet if it can.
    """
    run, robot = scene.runs.shown, scene.pencil.written
    if not run or not run.begun or scene.over:
        return frozenset(), None
    corrected = robot.updated if robot is run.machine else None
    if scene.paused and (crossings := paper.whole_sheet(grid, robot.paper)):
        return crossings, corrected
    trail_shows_it = spreads(corrected) and not scene.by_hand
    if trail_shows_it or (run.going and run.pace.dwell <= QUICK_ROLL):
        return frozenset(), None
    return frozenset({run.square} if run.machine.at_crossing else ()), corrected


def growth(run: MazeRun[Robot] | None, pen: Pen) -> tuple[Square | None, float]:
    """The crossing towards which the trail is growing, and how far it has got."""
    if run and (correction := run.machine.updated) and spreads(correction):
        return correction.square, pen.since(run.stepped_at, GROWING)
    return None, 1


@lru_cache(maxsize=2)
def _frame(layout: Layout, language: Language) -> Layer:
    left, top = layout.detail.left + PAD, layout.detail.top + 42
    return (
        *write(language, heading("The dice"), left, top),
        *write(language, heading("The sum"), layout.detail.left + SUM_X, top),
        Box(RULE, 2, DIVIDE - 48).at(layout.detail.left + SUM_X - 30, layout.detail.top + 24),
        Box(RULE, layout.detail.width - 2 * PAD, 2).at(left, layout.detail.top + DIVIDE),
    )


@lru_cache(maxsize=2)
def _terms(layout: Layout, language: Language) -> Layer:
    """Until there is a round to plot."""
    left, top = layout.detail.left + PAD, layout.detail.top + DIVIDE
    marks = list(write(language, REINFORCEMENT_LEARNING, left, top + 36, INK, column=COLUMN))
    for term, (x, _) in zip(TERMS, _places(layout), strict=True):
        marks += write(language, term.name, x, top + 178, INK, MIDDLE)
        marks += write(language, term.in_short, x, top + 216, DIM, MIDDLE)
    return tuple(marks)


@lru_cache(maxsize=2)
def _places(layout: Layout) -> tuple[Point, ...]:
    row = Area(layout.detail.left + PAD, layout.detail.top + DIVIDE + 110, COLUMN, 0)
    return tuple((column.x, row.top) for column in row.columns(len(TERMS)))


def _examples(scene: Game, layout: Layout) -> Layer:
    """Each term's picture follows the game, once that has begun."""
    if run := scene.runs.shown:
        return terms.pictures_of(_places(layout), scene.pencil.written, run.square)
    return terms.pictures(_places(layout), scene.visit.mazes.shown.start, EAST, HIGHEST_DIE)


@lru_cache(maxsize=2)
def _chart(layout: Layout, language: Language) -> Layer:
    left = layout.detail.left + PAD
    return (
        *write(language, note("Moves in each round"), left, layout.detail.top + DIVIDE + 34, DIM),
        Box(FAINT, layout.detail.width - 2 * PAD, 2).at(left, layout.detail.bottom - 26),
    )


@lru_cache(maxsize=64)
def die(face: int, degrees: int) -> Sprite:
    """Face 0 is still to be rolled."""
    half, step = DIE / 2 - 10, DIE * 0.25
    corners = Polygon(WALL, ((-half, -half), (half, -half), (half, half), (-half, half))).turned(degrees)
    places = [
        (x * side * step, y * side * step) for x, y in PIPS.get(face - face % 2, ()) for side in (1, -1)
    ]
    pips = Polygon(GROUND, (*places, *[(0, 0)] * (face % 2))).turned(degrees).points
    return group(
        corners.at(0, 0),
        Stroke(WALL, (*corners.points, corners.points[0]), 20).at(0, 0),
        *([Disc(GROUND, 7.5).at(*pip) for pip in pips] or [figure("?", 0, 0, 60, GROUND, MIDDLE)]),
    )


def _dice(scene: Game, pen: Pen) -> Dice:
    rolled, left = scene.pencil.dice, scene.pencil.lands_at - pen.now
    if not rolled:
        return ((None, 5, 15), (None, 2, -15), (None, 6, 0))
    if scene.pencil.unrolled or (left > 0 and pen.calm):
        return tuple((path, 0, 0) for path, _ in rolled)
    if left <= 0:
        return tuple((path, face, 0) for path, face in rolled)
    turn = int(FACES_A_SECOND * left * (0.5 + left / ROLL)) + 1  # it slows as it lands
    return tuple(
        (path, TUMBLE[(turn + face + path) % 6], (30 * turn + 15 * path) % 90) for path, face in rolled
    )


@lru_cache(maxsize=8)
def _tray(layout: Layout, dice: Dice, to_roll: bool) -> Layer:
    """A tilted die stands on its corner. Dice that wait for the visitor are ringed."""
    tray = Area(layout.detail.left + PAD - 10, layout.detail.top + DICE_Y - 56, 400, 176)
    marks = [target("dice", tray)]
    if to_roll:
        marks.append(Box(BLUE, 100 * len(dice) + 8, DIE + 28, 22, 5).at(tray.left - 4, tray.top + 2))
    for place, (path, face, degrees) in enumerate(dice):
        x = layout.detail.left + PAD + DIE / 2 + 100 * place
        marks.append(
            die(face, degrees).at(x, layout.detail.top + DICE_Y - min(degrees % 90, -degrees % 90) / 3)
        )
        if path is not None:
            marks.append(target(f"die {path}", tray.columns(4)[place]))
            marks.append(board.arrow(84, 90 * path).at(x, layout.detail.top + DICE_Y + 84))
    return tuple(marks)


def _ahead(correction: Correction | None) -> Phrase:
    """Where the first number of the sum comes from."""
    if not correction or correction.end is PathEnd.CROSSING:
        return label("best ahead")
    if correction.end is PathEnd.BATTERY:
        return label("battery")
    return label("dead end") if correction.new == DEAD_END - 1 else label("next best")


@lru_cache(maxsize=16)
def _sum(layout: Layout, language: Language, correction: Correction | None) -> Layer:
    ahead, new = (signed(correction.new + 1), signed(correction.new)) if correction else ("?", "?")
    parts = ((ahead, _ahead(correction), INK), ("1", label("always"), INK), (new, label("path"), AMBER))
    left, y = layout.detail.left + SUM_X, layout.detail.top + DICE_Y
    marks = [figure("−", left + 158, y, 48, DIM, MIDDLE), figure("=", left + 284, y, 48, DIM, MIDDLE)]
    for place, (number, name, colour) in enumerate(parts):
        x = left + 66 + 155 * place
        marks.append(figure(number, x, y, 60, colour if correction else DIM, MIDDLE))
        marks += write(language, name, x, y + 84, DIM, MIDDLE)
    return tuple(marks[2:] + marks[:2])


@lru_cache(maxsize=4)
def _rounds(layout: Layout, done: tuple[int, ...], present: int | None) -> Layer:
    """The scale doubles when it must, so the bars seldom change."""
    rounds = (done if present is None else (*done, present))[-ROUNDS_SHOWN:]
    most = max(32, 1 << max(rounds).bit_length())
    pitch = (layout.detail.width - 2 * PAD) / ROUNDS_SHOWN
    marks: list[Mark] = []
    for place, moves in enumerate(rounds):
        bar, ink = (BLUE, BLUE) if present is not None and place == len(rounds) - 1 else (FAINT, DIM)
        height = max(3, round(130 * moves / most))
        x, top = layout.detail.left + PAD + pitch * (place + 0.5), layout.detail.bottom - 26 - height
        marks += Box(bar, 44, height, 4).at(x - 22, top), figure(moves, x, top - 20, SMALLEST, ink, MIDDLE)
    return tuple(marks)


@draws("dice")
def _poster(area: Area, share: float) -> Layer:
    """Two dice that tumble and land, and the battery."""
    turn = max(0, round(8 * (0.5 - share)))
    dice = (
        die(TUMBLE[(turn + face) % 6], (30 * turn + tilt) % 90).at(*at(area, x, 0.27))
        for face, tilt, x in ((5, 15, 0.28), (0, 75, 0.72))
    )
    return *dice, battery(area.width * 1.1, FULL_WORTH).at(*at(area, 0.5, 0.75))
