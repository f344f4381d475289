"""The jammed machine in its maze, beside all its relays."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import line
from exhibit.maze.grid import EMPTY_BOARD
from exhibit.screen import board, scores
from exhibit.screen.layout import Layout
from exhibit.screen.palette import GROUND, INK, RED
from exhibit.screen.panels import Pen, arranged, caption, panels, tabs, under_caption, view
from exhibit.screen.sprites import Box, Glow, Layer
from exhibit.screen.targets import target
from exhibit.stations.shannon.break_it import BreakIt
from exhibit.stations.shannon.circuit import CONTROL_RELAYS, memory_relays
from exhibit.stations.shannon.circuit_machine import RELAYS
from exhibit.stations.shannon.clatter import as_seen
from exhibit.stations.shannon.views import mind, parts, touching
from exhibit.stations.shannon.views.inside import PAGES
from exhibit.stations.shannon.views.relay_panel import places, reach, relay_panel

SERVED = {relay: square for square in EMPTY_BOARD.squares for relay in memory_relays(square)}


@arranged.register
def _arranged(scene: BreakIt, layout: Layout) -> Layout:
    return touching.detail_lowest(layout)


@view.register
def break_it(scene: BreakIt, pen: Pen) -> Iterator[Layer]:
    layout, run = pen.layout, scene.run
    colour = RED if run else INK
    yield panels(layout.subject, layout.detail, layout.caption)
    yield tabs(pen, PAGES, 1)
    yield board.floor(layout.board, named=True)
    yield board.marker(layout.board, SERVED[scene.relay], colour) if scene.relay in SERVED else ()
    if run:
        yield from mind.running(layout.board, run, scene.felt, pen)
    else:
        yield from mind.waiting(layout.board, scene.maze, scene.machine, scene.felt)
    yield caption(pen, scene.caption())
    yield (Glow(colour, 80).at(*places(layout)[scene.relay]),)
    seen = as_seen(run, pen.now) if run and not pen.calm else scene.machine
    yield from relay_panel(layout, pen.language, seen, marked=False)
    yield _chosen(layout, scene.relay, jammed=bool(run))
    yield _targets(layout)
    if run:
        moves, bumps = sum(it.tally.moves for it in scene.runs), sum(it.tally.bumps for it in scene.runs)
        yield under_caption(pen, *scores.counts(moves, bumps))
    else:
        yield touching.hint(pen, line("Or touch any relay to jam that one."))


@lru_cache(maxsize=2)
def _chosen(layout: Layout, relay: str, jammed: bool) -> Layer:
    (x, y), colour = places(layout)[relay], RED if jammed else INK
    width, height = (51, 61) if relay in CONTROL_RELAYS else (54, 74)
    ring = (
        Box(GROUND, width + 4, height + 4, 14, 9).about(x, y),
        Box(colour, width, height, 12, 5).about(x, y),
    )
    return *ring, *((parts.wedge(26).at(x + 8, y - 8),) if jammed else ())


@lru_cache(maxsize=2)
def _targets(layout: Layout) -> Layer:
    return tuple(target(f"relay {relay}", reach(layout, relay)) for relay in RELAYS)
