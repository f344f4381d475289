"""Shannon's demonstration."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, heading, label, line, tab, unit
from exhibit.maze.grid import Square
from exhibit.pages.attract.views import at_work
from exhibit.screen import board, flourish, scores
from exhibit.screen.layout import PAD, Grid, Layout
from exhibit.screen.lettering import RIGHT, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, FLOOR, mix
from exhibit.screen.panels import Pen, caption, panels, tabs, under_caption, view
from exhibit.screen.sprites import Box, Layer
from exhibit.screen.targets import target
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.clatter import as_seen
from exhibit.stations.shannon.demonstration import Demonstration
from exhibit.stations.shannon.story import Act, Story
from exhibit.stations.shannon.views import mind, touching
from exhibit.stations.shannon.views.relay_panel import halves, relay_panel
from exhibit.visit.maze_run import MazeRun

ACTS = (tab("Explore"), tab("Remember"), tab("Trick it"))
COMPARED = (heading("First run"), heading("From memory"))


@at_work.register
def _attracting(
    machine: RelayMachine, grid: Grid, run: MazeRun[RelayMachine], felt: frozenset[Square], pen: Pen
) -> Iterator[Layer]:
    return mind.running(grid, run, felt, pen)


@view.register
def demonstration(scene: Demonstration, pen: Pen) -> Iterator[Layer]:
    layout, story, trick = pen.layout, scene.story, scene.trick
    maze, machine = scene.visit.mazes.shown, scene.runs.machine
    run = None if trick else scene.runs.shown
    yield panels(layout.subject, layout.detail, layout.caption)
    yield tabs(pen, ACTS, story.act - 1)
    yield board.floor(layout.board, named=True)
    if run:
        yield _ring(layout.board, story.ring if run.under_way and not story.broke_out else ())
        yield from mind.running(layout.board, run, story.felt, pen)
        yield _breaking_out(story, pen)
    else:
        yield from mind.waiting(layout.board, maze, machine, story.felt)
    if trick and not trick.own_idea and not trick.waiting:
        yield board.to_change(layout.board, maze, trick.to_do, pen)
    yield caption(pen, scene.caption())
    if run and (tallies := story.comparing):
        yield from scores.side_by_side(layout, pen.language, maze, COMPARED, tallies)
    else:
        seen = as_seen(run, pen.now) if run and not pen.calm else machine
        yield from relay_panel(layout, pen.language, seen, bool(run and run.begun))
        yield _closer_looks(layout, pen.language.touch)
        if run:
            yield _progress(story, run, pen)
        elif maze.goals and not trick:
            yield touching.hint(pen, line("You can draw walls, and drag the goal."))


@lru_cache(maxsize=2)
def _closer_looks(layout: Layout, touch: bool) -> Layer:
    targets = map(target, ("relays", "inside"), halves(layout))
    return *targets, *(map(touching.magnifier, halves(layout)) if touch else ())


def _breaking_out(story: Story, pen: Pen) -> Layer:
    """The ring that held it bursts."""
    if not (ring := set(story.ring)):
        return ()
    grid = pen.layout.board
    middle = grid.middle(*(sum(axis) / len(ring) for axis in zip(*ring, strict=True)))
    return flourish.burst(middle, grid.pitch * 2.2, AMBER, story.broke_out_at, pen)


def _progress(story: Story, run: MazeRun[RelayMachine], pen: Pen) -> Layer:
    """While it is being tricked, the counter; otherwise the tally."""
    machine, tally = run.machine, run.tally
    if story.act is Act.TRICK and run.under_way and tally.moves <= machine.limit:
        return _counter(pen.layout, pen.language, machine.counter if run.begun else 0, machine.limit)
    felt = len(story.felt), unit("of 25 squares felt")
    return under_caption(pen, *scores.counts(tally.moves, tally.bumps), felt)


@lru_cache(maxsize=4)
def _counter(layout: Layout, language: Language, count: int, limit: int) -> Layer:
    left = layout.caption.left + PAD
    pips = (
        (Box(BLUE, 20, 36, 5) if pip < count else Box(FAINT, 20, 36, 5, 2)).at(
            left + 166 + pip * 26, layout.figures_y - 18
        )
        for pip in range(limit)
    )
    name = write(language, label("Counter"), left, layout.figures_y, DIM)
    return *name, *pips, figure(count, layout.caption.right - PAD, layout.figures_y, 48, BLUE, RIGHT)


@lru_cache(maxsize=2)
def _ring(grid: Grid, ring: tuple[Square, ...]) -> Layer:
    shade = mix(FLOOR, AMBER, 0.14)
    return tuple(
        Box(shade, grid.pitch, grid.pitch).about(*grid.middle(*square)) for square in sorted(set(ring))
    )
