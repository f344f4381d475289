"""“Be Shannon's machine”, and its answers, which the relay circuit works out."""

from collections.abc import Iterator
from enum import Enum
from functools import cache

from exhibit.core.texts import printed
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.printing import dice
from exhibit.lab.printing.drawing import TRAIL, MazeDrawing, arrow
from exhibit.lab.printing.patches import (
    COLUMN,
    GREY,
    GUTTER,
    PALE,
    WIDTH,
    Patch,
    boxed,
    line_to_write_on,
    stack,
)
from exhibit.lab.printing.typesetter import BODY, SMALL, Typesetter, sign
from exhibit.maze.files import parse
from exhibit.maze.grid import DIRECTIONS, EAST, Direction, Square
from exhibit.maze.machine import Trip, trip
from exhibit.maze.routes import distances
from exhibit.maze.trials import watched
from exhibit.screen.lettering import MONO
from exhibit.screen.palette import BLACK
from exhibit.screen.sprites import Box, Disc, Layer, Stroke
from exhibit.stations.shannon.circuit_machine import RelayMachine

# Chosen so that a short first run has a blind alley, and the way that is learned is not the shortest.
DRAWN = """\
+---+---+---+---+---+
| S                 |
+---+   +   +   +---+
|       |   |       |
+   +---+---+---+   +
|               |   |
+   +---+   +   +   +
|   |   |       |   |
+   +   +   +---+   +
|       |         G |
+---+---+---+---+---+
"""
MAZE = parse(DRAWN.encode()).maze
CHIP = 66  # the room for one arrow in a list of them

TITLE, ANSWERS = printed("Be Shannon’s machine"), printed("Answers")
SOURCE = printed("After Claude Shannon, “Presentation of a Maze-Solving Machine”, 1951.")
FIRST_RUN, SECOND_RUN = printed("First run"), printed("Second run")
MOVES, BUMPS = printed("Moves"), printed("Bumps")
START, GOAL = printed("Start"), printed("Goal")
QUESTIONS = (
    printed("Why is the second run so much quicker?"),
    printed("Is there a shorter way? Why does the machine not take it?"),
)


class Turning(Enum):
    """What came of pointing the arrow one way."""

    BUMP = printed("bump")
    SKIP = printed("skip")
    MOVE = printed("move")


Stay = tuple[Square, list[tuple[Direction, Turning]]]  # from coming onto a square to leaving it


@cache
def runs() -> tuple[Trip[RelayMachine], Trip[RelayMachine]]:
    first = trip(RelayMachine.switched_on(), MAZE)
    return first, trip(first.machine, MAZE)


@cache
def stays() -> list[Stay]:
    """Those of the first run. Where the machine turned an arrow twice, it skipped the way between."""
    machine = RelayMachine.switched_on()
    arrows, square = machine.arrows, MAZE.start
    found: list[Stay] = [(square, [])]
    for step in watched(machine, MAZE):
        turnings = found[-1][1]
        if step.direction is not arrows[square].left:
            turnings.append((arrows[square].left, Turning.SKIP))
        turnings.append((step.direction, Turning.BUMP if step.bumped else Turning.MOVE))
        arrows, square = {**arrows, square: step.direction}, step.square
        if not step.bumped:
            found.append((square, []))
    return found[:-1]


def shortest_way() -> list[Square]:
    to_go, way = distances(MAZE, *MAZE.goals), [MAZE.start]
    while to_go[way[-1]]:
        way.append(min(map(way[-1].step, MAZE.exits(way[-1])), key=to_go.__getitem__))
    return way


def worksheet(on: Typesetter, _: Workspace) -> Iterator[Patch]:
    yield on.head(TITLE, on.name_to_fill_in())
    story = printed(
        "In 1951 Claude Shannon showed a machine that learned mazes. It was blind, and its memory of the maze "
        "was one arrow for each square. Now you are that machine. You need a pencil and an eraser."
    )
    rules = (
        printed("Put a finger on the start. At first every arrow points to the right."),
        printed(
            "Turn your square’s arrow a quarter turn anticlockwise, in your head. An arrow that you drew replaces the grey one."
        ),
        printed(
            "Does it point to the square that you have just come from? Then skip that way: turn it once more. "
            "Skip only once each time you enter a square."
        ),
        printed("Does it point at a wall? Count a bump. Go back to rule 2 to turn it further."),
        printed(
            "No wall? Draw the arrow, and rub out any that you drew there before. Move one square that way, and count "
            "a move. Go back to rule 2, until you reach the goal."
        ),
    )
    turning = on.row(
        *(Patch(CHIP, CHIP, (arrow(way, 50).at(CHIP / 2, CHIP / 2),)) for way in (*DIRECTIONS, EAST)), gap=12
    )
    example = stack(
        on.text(printed("An arrow turns in this order:"), COLUMN - 60, bold=True),
        on.flush(turning, COLUMN - 60),
        on.text(printed("So the first two squares go like this:"), COLUMN - 60, bold=True),
        *(on.flush(_stay(on, stay), COLUMN - 60) for stay in stays()[:2]),
        _key(on, COLUMN - 60),
        gap=12,
    )
    yield on.row(stack(on.text(story), boxed(example, 30, PALE, 3), gap=30), on.steps(*rules))
    drawing = MazeDrawing(MAZE, 1200)
    width = WIDTH - GUTTER - 1200
    tallies = (
        stack(on.text(name, width), Patch(width, 150, (Box(GREY, width, 150, 14, 2).at(0, 0),)), gap=6)
        for name in (MOVES, BUMPS)
    )
    again = printed("Go back to the start. Now turn nothing: just follow your arrows.")
    blanks = (
        on.row(on.text(name, 240, lines=1), line_to_write_on(width - 240, 44), gap=0)
        for name in (MOVES, BUMPS)
    )
    yield on.row(
        drawing.patch(
            over=drawing.arrows(dict.fromkeys(MAZE.squares, EAST), 0.22, PALE) + _ends(on, drawing)
        ),
        stack(
            on.section(FIRST_RUN, *tallies, width=width),
            on.section(SECOND_RUN, on.text(again, width), Patch(0, 6), stack(*blanks, gap=44), width=width),
            gap=70,
        ),
    )
    yield on.questions(*QUESTIONS)
    yield on.foot(SOURCE)


def answers(on: Typesetter, _: Workspace) -> Iterator[Patch]:
    yield on.head(ANSWERS, on.tag(TITLE, 800, 46))
    first, second = runs()
    drawing, shortest = MazeDrawing(MAZE, 760), shortest_way()
    pictures = (
        drawing.patch(over=drawing.learned(first)),
        drawing.patch(drawing.trail(second.path) + drawing.dots(shortest)),
    )
    columns = []
    for name, run, picture in zip((FIRST_RUN, SECOND_RUN), (first, second), pictures, strict=True):
        figures = printed("Moves: {moves}. Bumps: {bumps}.", moves=run.moves, bumps=run.bumps)
        columns.append(on.section(name, on.text(figures, bold=True), on.flush(picture, COLUMN)))
    yield on.row(*columns)
    rows = [on.flush(_stay(on, stay), 560) for stay in stays()]
    third = -(-len(rows) // 3)
    lists = (stack(*rows[at : at + third], gap=0) for at in range(0, len(rows), third))
    yield on.section(printed("The first run, square by square"), on.row(*lists), _key(on, WIDTH), width=WIDTH)
    why = (
        printed(
            "Each arrow shows the way by which the machine last left that square. So the arrows lead past the "
            "dead end, and never into a wall."
        ),
        printed(
            "Yes: the dotted way takes {moves} moves. The machine keeps the first way that works. It has no map, "
            "and cannot know that there is a better one.",
            moves=len(shortest) - 1,
        ),
    )
    yield on.row(*map(on.titled, QUESTIONS, why))
    yield on.section(dice.TITLE, on.row(*map(on.titled, dice.QUESTIONS, dice.ANSWERS)), width=WIDTH)
    yield on.foot(printed("The runs were worked out by the exhibit’s own circuit of relays."))


def _ends(on: Typesetter, drawing: MazeDrawing) -> Layer:
    marks: Layer = ()
    width = drawing.pitch * 0.85
    for name, square in ((START, MAZE.start), (GOAL, min(MAZE.goals))):
        x, y = drawing.middle(square)
        patch = on.text(name, width, SMALL + 2, bold=True, lines=1, centred=True)
        marks += patch.at(x - width / 2, y - drawing.pitch * 0.46)
    return marks


def _chip(way: Direction, turning: Turning) -> Patch:
    marks: Layer = (arrow(way, 40, PALE if turning is Turning.SKIP else BLACK).at(0, 0),)
    east, north = way.delta
    if turning is Turning.BUMP:
        ends = tuple((east * 23 + north * side, -north * 23 + east * side) for side in (-19, 19))
        marks += (Stroke(BLACK, ends, 6).at(0, 0),)
    elif turning is Turning.SKIP:
        marks += (Stroke(BLACK, ((-17, 17), (17, -17)), 3).at(0, 0),)
    else:
        marks = (Disc(TRAIL, 30).at(0, 0), *marks)
    return Patch(CHIP, CHIP, Patch(0, 0, marks).at(CHIP / 2, CHIP / 2))


def _stay(on: Typesetter, stay: Stay) -> Patch:
    square, turnings = stay
    name = Patch(70, CHIP, (sign(square, 35, CHIP / 2, BODY, face=MONO),))
    return on.row(name, *(_chip(*turning) for turning in turnings), gap=4)


def _key(on: Typesetter, width: float) -> Patch:
    entries = (
        on.row(_chip(EAST, it), on.tag(it.value, 190, SMALL + 2), gap=4, centred=True) for it in Turning
    )
    return on.flush(on.row(*entries, gap=16), width)
