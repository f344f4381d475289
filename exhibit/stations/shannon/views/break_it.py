"""The jammed machine in its maze, beside all its relays."""

import dataclasses
from collections.abc import Iterator
from functools import lru_cache

from exhibit.screen import board, scores
from exhibit.screen.layout import Layout
from exhibit.screen.palette import GROUND, INK, RED
from exhibit.screen.panels import Pen, arranged, caption, panels, tabs, under_caption, view
from exhibit.screen.sprites import Box, Glow, Layer
from exhibit.screen.targets import target
from exhibit.stations.shannon.break_it import BreakIt
from exhibit.stations.shannon.circuit import CONTROL_RELAYS
from exhibit.stations.shannon.circuit_machine import RELAYS
from exhibit.stations.shannon.clatter import as_seen
from exhibit.stations.shannon.views import mind, parts
from exhibit.stations.shannon.views.inside import PAGES
from exhibit.stations.shannon.views.relay_panel import places, reach, relay_panel


@arranged.register
def _arranged(scene: BreakIt, layout: Layout) -> Layout:
    return _relays_lowest(layout) if layout.upright else layout


@lru_cache(maxsize=2)
def _relays_lowest(usual: Layout) -> Layout:
    """Here it is the relays that are touched, so they change places with the maze."""
    detail = usual.detail._replace(top=usual.subject.bottom - usual.detail.height)
    words = usual.caption._replace(top=usual.caption.top + usual.subject.height - usual.detail.height)
    return dataclasses.replace(
        usual, subject=usual.subject._replace(top=usual.detail.top), caption=words, detail=detail
    )


@view.register
def break_it(scene: BreakIt, pen: Pen) -> Iterator[Layer]:
    layout, run = pen.layout, scene.run
    yield panels(layout.subject, layout.detail, layout.caption)
    yield tabs(pen, PAGES, 1)
    yield caption(pen, scene.caption())
    yield from relay_panel(
        layout, pen.language, as_seen(run, pen.now) if run and not pen.calm else scene.machine, False
    )
    yield _chosen(layout, scene.relay, jammed=bool(run))
    yield _targets(layout)
    yield board.floor(layout.board, named=True)
    if run:
        yield from mind.running(layout.board, run, scene.felt, pen)
        yield under_caption(pen, *scores.counts(run.tally.moves, run.tally.bumps))
    else:
        yield from mind.waiting(layout.board, scene.maze, scene.machine, scene.felt)


@lru_cache(maxsize=2)
def _chosen(layout: Layout, relay: str, jammed: bool) -> Layer:
    (x, y), colour = places(layout)[relay], RED if jammed else INK
    width, height = (51, 61) if relay in CONTROL_RELAYS else (54, 74)
    ring = (
        Box(GROUND, width + 4, height + 4, 14, 9).about(x, y),
        Box(colour, width, height, 12, 5).about(x, y),
    )
    return Glow(colour, 70).at(x, y), *ring, *((parts.wedge(26).at(x + 8, y - 8),) if jammed else ())


@lru_cache(maxsize=2)
def _targets(layout: Layout) -> Layer:
    return tuple(target(f"relay {relay}", reach(layout, relay)) for relay in RELAYS)
