"""A maze of any size with what the machine remembers: beside its runs and caption, or alone."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import unit
from exhibit.maze.grid import BOARD_SIZE, Slot, Square
from exhibit.maze.routes import shortest
from exhibit.maze.sketch import Sketch
from exhibit.pages.board.plain import RUNS_KEPT
from exhibit.pages.board.views import run_bars
from exhibit.pages.present.log import RunLog
from exhibit.pages.present.scene import Presentation
from exhibit.pages.staff.views.lists import word_for_word
from exhibit.screen import board, flourish
from exhibit.screen.layout import Area, Grid, Layout
from exhibit.screen.lettering import MIDDLE, figure
from exhibit.screen.palette import AMBER, BLUE, FLOOR, GROUND, INK, Colour, mix
from exhibit.screen.panels import Pen, caption, panels, under_caption, view
from exhibit.screen.posters import draws, small_grid
from exhibit.screen.scores import counts
from exhibit.screen.sprites import Box, Disc, Layer
from exhibit.screen.targets import target
from exhibit.visit.phases import Phase
from exhibit.visit.tally import LONGEST_PATH

# Of the mms protocol. A capital is the darker shade. Each only tints the floor, so that a text on it can be read.
HUES: dict[str, Colour] = {
    "k": (0, 0, 0),
    "b": (40, 90, 255),
    "a": (150, 150, 150),
    "c": (0, 230, 230),
    "g": (0, 220, 60),
    "o": (255, 140, 0),
    "r": (255, 40, 40),
    "w": (255, 255, 255),
    "y": (255, 235, 0),
}
LETTERS_A_LINE = 5


@lru_cache(maxsize=4)
def _grid(layout: Layout, width: int, height: int, bare: bool) -> Grid:
    if width == height == BOARD_SIZE and not bare:
        return layout.board
    area = layout.screen if bare else layout.subject
    pitch = min((area.width - 84) // width, (area.height - 72) // height)
    return Grid(
        round(area.x - pitch * width / 2 + 18), round(area.y - pitch * height / 2 - 14), pitch, height, width
    )


@view.register
def presentation(scene: Presentation, pen: Pen) -> Iterator[Layer]:
    layout, timeline, run = pen.layout, scene.timeline, scene.timeline.run
    maze, log = run.maze, timeline.logs[-1]
    grid = _grid(layout, maze.width, maze.height, scene.bare)
    under, over, needle = _memory(grid, scene, log, None if timeline.waiting else len(log.steps))
    stands = run.phase is Phase.PAUSED
    bumped = Slot.beside(run.square, run.last.direction) if run.last and run.last.bumped and stands else None
    yield _buttons(layout) if scene.bare else panels(layout.subject, layout.detail, layout.caption)
    yield board.floor(grid, named=True)
    yield under
    if timeline.ended and run.tally.moves < LONGEST_PATH:
        yield board.route(grid, run.tally.path, mix(FLOOR, BLUE, 0.42))
    else:
        yield board.trail(grid, run.tally.path)
    yield board.goals(grid, maze.goals)
    yield board.walls(grid, maze.walls)
    yield over
    yield board.bumps(grid, run.tally.bumped | ({bumped: 0} if bumped else {}), pen.now, bumped)
    yield needle[not stands]
    yield board.finger(grid, run.pose(pen.now), scene.arrived)[: None if scene.shows_board else 1]
    yield _question(grid, run.square) if scene.asking else ()
    yield flourish.arrival(grid, run, pen, layout.screen if scene.bare else None)
    if scene.bare:
        return
    if complaint := scene.complaint:
        yield word_for_word(layout, f"{complaint[0].upper()}{complaint[1:]}.")
    else:
        runs = timeline.logs[-RUNS_KEPT:]
        yield run_bars(layout, pen.language, tuple(len(it.steps) for it in runs if it.reached or it is log))
    yield caption(pen, scene.caption())
    best = [(moves, unit("on the shortest way"))] if (moves := shortest(maze)) else []
    yield under_caption(pen, *counts(run.tally.moves, run.tally.bumps), *best)


@lru_cache(maxsize=1)
def _memory(
    grid: Grid, scene: Presentation, log: RunLog, steps: int | None
) -> tuple[Layer, Layer, tuple[Layer, Layer]]:
    """What lies under the walls and what over them; and the finger's own arrow, before and after its choice.

    The choice is shown only as it is carried out, so that the picture never answers the question.
    """
    sketch = scene.sketch(log.machine)
    visited = {square for it in scene.timeline.logs for square in it.visited}
    tints = (
        Box(
            mix(FLOOR, HUES[letter.lower()], 0.2 if letter.isupper() else 0.34), grid.pitch, grid.pitch
        ).about(*grid.middle(*square))
        for square, letter in sketch.colours.items()
    )
    arrows = (
        board.arrow_on(grid, square, 90 * way, square in visited)
        for square, way in sketch.arrows.items()
        if square != log.square and square not in scene.timeline.maze.goals
    )
    walls = (board.bar(grid, slot, AMBER, 0.8) for slot in sorted(sketch.walls))
    texts = (mark for square, text in sketch.texts.items() for mark in _text(grid, square, text))

    def needle(it: Sketch) -> Layer:
        return (
            board.needle(grid, log.square, 90 * it.arrows[log.square])
            if it.arrows and not log.reached
            else ()
        )

    before = scene.sketch(log.before) if sketch.arrows else sketch
    return tuple(tints), (*arrows, *walls, *texts), (needle(before), needle(sketch))


@lru_cache(maxsize=2048)
def _text(grid: Grid, square: Square, text: str) -> Layer:
    lines = [text[at : at + LETTERS_A_LINE] for at in range(0, len(text), LETTERS_A_LINE)]
    size = int(min(44, grid.pitch * 1.25 / max(2.6, len(text[:LETTERS_A_LINE]))))
    x, y = grid.middle(*square)
    return tuple(
        figure(line, x, y + size * (row - (len(lines) - 1) / 2), size, INK, MIDDLE)
        for row, line in enumerate(lines)
    )


@lru_cache(maxsize=1)
def _question(grid: Grid, square: Square) -> Layer:
    """On the finger, with a ring that the back row can find in a large maze."""
    place, radius = grid.middle(*square), max(11.0, grid.pitch * 0.19)
    return (
        Disc(INK, max(56.0, grid.pitch * 0.48), 5).at(*place),
        Disc(INK, radius).at(*place),
        figure("?", *place, round(radius * 1.7), GROUND, MIDDLE),
    )


@lru_cache(maxsize=1)
def _buttons(layout: Layout) -> Layer:
    """With no bottom row, a touch on the left or right third steps, and one in the middle is Back."""
    return tuple(map(target, ("left", "back", "right"), layout.screen.columns(3)))


@draws(Presentation.name)
def _poster(area: Area, share: float) -> Layer:
    grid = small_grid(area)
    middle = Square(1, 1)
    return (
        *board.floor(grid),
        board.tip(grid.pitch).at(*grid.middle(*middle)),
        *board.walls(grid, frozenset()),
    )
