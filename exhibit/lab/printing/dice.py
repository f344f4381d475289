"""The dice game, for pencil and die."""

from collections.abc import Iterator

from exhibit.core.texts import printed
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.printing.drawing import TRAIL
from exhibit.lab.printing.patches import COLUMN, GREY, PALE, WIDTH, Patch, boxed, stack
from exhibit.lab.printing.typesetter import SMALL, Typesetter, sign
from exhibit.maze.files import parse
from exhibit.maze.grid import FULL_WORTH, Square
from exhibit.screen.palette import BLACK, PAPER
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Point, Polygon, Stroke

MAZE = parse(b"""\
+---+---+---+---+
|   |   |     G |
+   +   +   +---+
| S             |
+   +---+   +---+
|               |
+---+---+---+---+
""").maze
STARRED = Square.named("D2")  # the dead end that gets a small battery in the second game
ACROSS, DOWN, RADIUS = 540, 430, 68  # from one square to the next, and of a crossing
SPIKE = ((0, -46), (15, 0), (-15, 0))  # a fifth of a star

TITLE = printed("The dice game")
QUESTIONS = (
    printed("Which numbers lie along your last round? What do they tell you?"),
    printed("Did your neighbour’s robot learn the same way? Why, or why not?"),
)
ANSWERS = (
    printed("97, 98 and 99, whatever the dice gave. Each is the battery’s 100, less the paths still to go."),
    printed("Two ways have three paths each. The first rolls decide which of them a robot learns."),
)


def worksheet(on: Typesetter, _: Workspace) -> Iterator[Patch]:
    yield on.head(TITLE, on.name_to_fill_in())
    story = printed(
        "You are a robot that wants the battery, but has no map. You learn by writing numbers on the paths. "
        "You need a pencil, an eraser, a die and a coin, which begins on the start."
    )
    rules = (
        printed(
            "At a new crossing, roll the die for each of the boxes round it, and write the numbers in. "
            "The start is a crossing too."
        ),
        printed(
            "Take the path with the highest number here, to the next crossing, dead end or battery. "
            "If numbers tie, let the die choose."
        ),
        printed(
            "Is it a new crossing? Roll as in rule 1. Now find the highest number where you are. A dead end "
            "counts as −1, and the battery as 100."
        ),
        printed(
            "Subtract 1. Write the result in the box by which you set off, in place of its number. From a dead "
            "end, walk straight back."
        ),
        printed(
            "Go back to rule 2. At the battery a round ends: begin the next on the start, and keep your "
            "numbers. Stop after a round in which no number changes."
        ),
    )
    yield on.row(stack(on.text(story), on.steps(*rules[:2])), on.steps(*rules[2:], first=3))
    yield _board(on)
    yield on.questions(*QUESTIONS)
    greedy = printed(
        "Rub everything out, and play again with a second battery, worth 20, in the dead end with the star. A round ends at "
        "either battery. Does your robot ever find the big one?"
    )
    curious = printed(
        "Before each move, roll the die twice. If both are even, let the die choose the path. Play ten more "
        "rounds. What does curiosity cost, and what can it win?"
    )
    width = COLUMN - 30
    further = on.row(
        on.titled(printed("A greedy robot"), greedy, width, 33),
        on.titled(printed("A curious robot"), curious, width, 33),
    )
    yield boxed(further, 30)
    yield on.foot(printed("This way of learning is called Q-learning."))


def _middle(square: Square) -> Point:
    left = (WIDTH - ACROSS * (MAZE.width - 1)) / 2
    return left + square.column * ACROSS, RADIUS + (MAZE.height - 1 - square.row) * DOWN


def _board(on: Typesetter) -> Patch:
    open_slots = [slot for slot in MAZE.slots if slot not in MAZE.walls]
    marks: Layer = tuple(
        Stroke(colour, tuple(map(_middle, slot.between)), width).at(0, 0)
        for colour, width in ((BLACK, 58), (PALE, 48))
        for slot in open_slots
    )
    for square in MAZE.squares:
        marks += tuple(_crossing_or_dead_end(square))
    x, y = _middle(MAZE.start)
    name = on.text(printed("Start"), 2 * RADIUS - 22, SMALL + 2, bold=True, lines=1, centred=True)
    marks += name.at(x - name.width / 2, y - name.height / 2)
    x, y = _middle(STARRED)
    marks += tuple(Polygon(BLACK, SPIKE).turned(72 * fifth).at(x, y - 118) for fifth in range(5))
    x, y = _middle(min(MAZE.goals))
    marks += (
        Box(BLACK, 30, 50, 8).about(x + 86, y),
        Box(TRAIL, 190, 116, 16).about(x - 12, y),
        Box(BLACK, 190, 116, 16, 7).about(x - 12, y),
        sign(FULL_WORTH, x - 12, y, 68),
    )
    return Patch(WIDTH, DOWN * (MAZE.height - 1) + 2 * RADIUS, marks)


def _crossing_or_dead_end(square: Square) -> Iterator[Mark]:
    """A crossing has a box on each of its paths. A bend is only part of a path, and has nothing."""
    (x, y), exits = _middle(square), MAZE.exits(square)
    if len(exits) > 2:
        for east, north in (way.delta for way in exits):
            middle = x + east * (RADIUS + 68), y - north * (RADIUS + 50)
            yield Box(PAPER, 144, 108, 12).about(*middle)
            yield Box(BLACK, 144, 108, 12, 4).about(*middle)
        yield Disc(TRAIL, RADIUS).at(x, y)
        yield Disc(BLACK, RADIUS, 6).at(x, y)
    elif len(exits) == 1 and square not in MAZE.goals:
        yield Box(GREY, 116, 116, 12).about(x, y)
        yield sign("−1", x, y, 56, PAPER)
