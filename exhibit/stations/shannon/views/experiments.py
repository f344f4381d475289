"""The machine as built, beside its rewired twin."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, Phrase, heading, note, subheading, tab
from exhibit.screen import board, scores
from exhibit.screen.layout import Area, Grid
from exhibit.screen.lettering import MIDDLE, figure, write
from exhibit.screen.palette import BLUE, DIM, INK, RED, RULE
from exhibit.screen.panels import Pen, figures, panels, tabs, view, wide_caption
from exhibit.screen.sprites import Box, Layer
from exhibit.stations.shannon.experiments import Experiment, ReversedFeedback
from exhibit.stations.shannon.views import mind

REVERSED = (tab("One motor"), tab("Both motors"), tab("McCulloch"))
LONGEST_BAR, BAR_HEIGHT = 380, 34
FULL_BAR = 60  # moves and bumps, unless a run takes more


@view.register
def experiment(scene: Experiment, pen: Pen) -> Iterator[Layer]:
    layout, language, stage = pen.layout, pen.language, pen.layout.stage
    rule = Box(RULE, stage.width - 48, 2) if layout.upright else Box(RULE, 2, stage.height - 48)
    names = heading("As built"), scene.twin.name
    yield panels(stage, layout.wide_caption)
    yield (rule.about(stage.x, stage.y),)
    yield wide_caption(pen, scene.caption())
    yield tabs(pen, REVERSED, scene.twin.tab) if isinstance(scene, ReversedFeedback) else ()
    results = tuple((run.tally.moves, run.tally.bumps, run.reached) for run in scene.runs)
    yield _bars(layout.aside, language, names, results)
    for name, run, felt, half in zip(names, scene.runs, scene.felt, layout.halves(stage), strict=True):
        grid, x = Grid(half.left + 36, half.top + 35, 106), half.left + 600
        relay_width = 26 if layout.upright else 20
        yield write(language, name, x, half.top + 56, INK)
        yield write(language, subheading("Memory"), x, half.top + 122, DIM)
        yield from mind.memory(run.machine, (x + relay_width / 2, half.top + 180), relay_width, run.begun)
        for row, count in enumerate(scores.counts(run.tally.moves, run.tally.bumps)):
            yield figures(language, count, x=x, y=half.top + 490 + row * 56, colour=(BLUE, RED)[row])
        yield board.floor(grid)
        yield from mind.running(grid, run, felt, pen)


@lru_cache(maxsize=2)
def _bars(
    area: Area, language: Language, names: tuple[Phrase, ...], results: tuple[tuple[int, int, bool], ...]
) -> Layer:
    """For each machine, its moves in blue, its bumps in red, their sum, and the goal if it has reached that."""
    scale = LONGEST_BAR / max(FULL_BAR, *(moves + bumps for moves, bumps, _ in results))
    left = area.left + 10  # upright, in line with the caption
    marks = list(write(language, note("Moves and bumps in each run"), left, area.top + 44, DIM))
    for row, (name, (moves, bumps, reached)) in enumerate(zip(names, results, strict=True)):
        x, y = left + 290, area.top + 104 + row * 58
        marks += write(language, name, left, y, INK)
        for colour, length in (BLUE, round(moves * scale)), (RED, round(bumps * scale)):
            marks.append(Box(colour, length, BAR_HEIGHT).at(x, y - BAR_HEIGHT / 2, bool(length)))
            x += length
        marks.append(figure(moves + bumps, x + 50, y, 36, INK, MIDDLE))
        if reached:
            marks.append(board.goal_sign(72).at(x + 114, y))
    return tuple(marks)
