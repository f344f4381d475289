"""The machine as built, beside its rewired twin."""

from collections.abc import Iterator

from exhibit.core.texts import heading, tab
from exhibit.screen import board, scores
from exhibit.screen.layout import Grid
from exhibit.screen.lettering import write
from exhibit.screen.palette import INK, RULE
from exhibit.screen.panels import Pen, figures, panels, tabs, view, wide_caption
from exhibit.screen.sprites import Box, Layer
from exhibit.stations.shannon.experiments import Experiment, ReversedFeedback
from exhibit.stations.shannon.views import mind

REVERSED = (tab("One motor"), tab("Both motors"), tab("McCulloch"))


@view.register
def experiment(scene: Experiment, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    language = pen.language
    yield panels(layout.stage, layout.wide_caption)
    yield (
        (
            Box(RULE, layout.stage.width - 48, 2)
            if layout.upright
            else Box(RULE, 2, layout.stage.height - 48)
        ).about(layout.stage.x, layout.stage.y),
    )
    names = heading("As built"), scene.twin.name
    for name, run, felt, half in zip(names, scene.runs, scene.felt, layout.halves(layout.stage), strict=True):
        grid, x = Grid(half.left + 36, half.top + 35, 106), half.left + 600
        yield board.floor(grid)
        yield from mind.running(grid, run, felt, pen)
        yield write(language, name, x, half.top + 56, INK)
        yield from mind.memory(run.machine, (x + 14, half.top + 140), 19, run.begun)
        for row, count in enumerate(scores.counts(run.tally.moves, run.tally.bumps)):
            yield figures(language, count, x=x, y=half.top + 430 + row * 70)
    yield wide_caption(pen, scene.caption())
    if isinstance(scene, ReversedFeedback):
        yield tabs(pen, REVERSED, scene.twin.tab)
