"""A board with no way to its goal, and the plain picture of any maze machine."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, item, note, unit
from exhibit.maze.machine import M
from exhibit.pages.board.no_way import NoWay
from exhibit.pages.board.plain import RUNS_KEPT, PlainMachine
from exhibit.pages.board.scene import BoardScene
from exhibit.pages.editor.views import KeyEntry, with_key
from exhibit.screen import board, flourish
from exhibit.screen.layout import PAD, Layout
from exhibit.screen.lettering import MIDDLE, figure, write
from exhibit.screen.palette import BLUE, FAINT, INK
from exhibit.screen.panels import Pen, caption, panels, under_caption, view
from exhibit.screen.scores import counts
from exhibit.screen.sprites import Box, Layer
from exhibit.visit.tally import Tally

BAR = 84  # the width of each run's bar
FULL_HEIGHT = 40  # moves and bumps, unless a run takes more


@view.register
def no_way(scene: NoWay, pen: Pen) -> Iterator[Layer]:
    maze, sign = scene.visit.mazes.shown, KeyEntry(board.sign(True), item("Take this wall out"))
    yield from with_key(scene.back_to, maze, scene.caption(), pen, sign if scene.fix else None)
    yield board.to_change(pen.layout.board, maze, () if scene.visit.finger.busy else scene.fix, pen)


def board_and_run(scene: BoardScene[M], pen: Pen, under: Layer, over: Layer = ()) -> Iterator[Layer]:
    """With the scene's own marks `under` the walls and `over` them."""
    grid, maze, run = pen.layout.board, scene.visit.mazes.shown, scene.runs.shown
    yield board.floor(grid, named=True)
    yield under
    yield board.goals(grid, maze.goals)
    yield board.walls(grid, maze.walls)
    yield over
    yield board.bumps(grid, run.tally.bumped, pen.now) if run else ()
    yield board.finger(grid, scene.runs.pose(pen.now), scene.arrived)
    yield flourish.arrival(grid, run, pen)


@view.register
def plain_machine(scene: PlainMachine, pen: Pen) -> Iterator[Layer]:
    layout, run = pen.layout, scene.runs.shown
    tally = run.tally if run else Tally(scene.visit.mazes.shown.start)
    drawn = board.route if scene.runs.finished else board.trail
    yield panels(layout.subject, layout.detail, layout.caption)
    yield from board_and_run(scene, pen, drawn(layout.board, tally.path))
    yield run_bars(layout, pen.language, tuple(scene.scores))
    yield caption(pen, scene.caption())
    yield under_caption(
        pen, *counts(tally.moves, tally.bumps), (scene.runs.machine.bits, unit("bits of memory"))
    )


@lru_cache(maxsize=2)
def run_bars(layout: Layout, language: Language, scores: tuple[int, ...]) -> Layer:
    """A bar for each run, so that learning shows as bars that get shorter."""
    left, foot = layout.detail.left + PAD, layout.detail.bottom - PAD
    pitch = (layout.detail.width - 2 * PAD) / RUNS_KEPT
    marks = list(write(language, note("Moves and bumps in each run"), left, layout.detail.top + 42))
    for place in range(RUNS_KEPT):
        x = left + pitch * (place + 0.5)
        if place >= len(scores):
            marks.append(Box(FAINT, BAR, 3).about(x, foot - 1))
        else:
            height = max(4, round((layout.detail.height - 170) * scores[place] / max(*scores, FULL_HEIGHT)))
            marks.append(Box(BLUE, BAR, height, 6).at(x - BAR / 2, foot - height))
            marks.append(figure(scores[place], x, foot - height - 26, 32, INK, MIDDLE))
    return tuple(marks)
