"""The mapper: the maze as it is, beside the map that it has made."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, pairwise

from exhibit.core.texts import Language, heading, unit
from exhibit.maze.grid import EAST, slots_of
from exhibit.pages.board.views import board_and_run
from exhibit.screen import board, scores
from exhibit.screen.layout import Area, Grid, Layout
from exhibit.screen.lettering import RIGHT, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, FLOOR, GREEN, GROUND, INK, RULE, mix
from exhibit.screen.panels import Pen, caption, panels, under_caption, view
from exhibit.screen.posters import SMALL_ROUTE, SMALL_WALLS, draws, small_grid
from exhibit.screen.sprites import Box, Disc, Layer, Sprite, group
from exhibit.stations.mapper.chart import OPEN, SHUT, UNFELT, Chart
from exhibit.stations.mapper.commentary import BITS, SHANNONS_BITS
from exhibit.stations.mapper.machine import Mapper
from exhibit.stations.mapper.scene import MapMaking

MAP_PITCH = 90
SIGNS = {SHUT: unit("Felt a wall"), OPEN: unit("Felt a gap"), UNFELT: unit("Not felt yet")}
CORRIDOR = mix(GROUND, AMBER, 0.2)
WALKED = mix(FLOOR, BLUE, 0.5)  # dimmer than the plan on its map
BITS_A_ROW = 26


def _map(layout: Layout) -> Grid:
    return Grid(layout.detail.left + 35, layout.detail.top + 35, MAP_PITCH)


@view.register
def mapping(scene: MapMaking, pen: Pen) -> Iterator[Layer]:
    layout, run, mapper = pen.layout, scene.runs.shown, scene.runs.machine
    drawn = partial(board.route, colour=WALKED) if scene.runs.finished else board.trail
    trail = drawn(layout.board, run.tally.path) if run else ()
    moved = scene.runs.under_way and scene.moved & scene.visit.mazes.shown.walls
    yield panels(layout.subject, layout.detail, layout.caption)
    yield from board_and_run(
        scene, pen, trail, board.marker(layout.board, min(moved), GREEN) if moved else ()
    )
    yield _paper(layout, pen.language)
    yield _slots(layout, mapper.chart)
    yield from _intentions(layout, mapper, bool(scene.runs.under_way))
    yield board.finger(_map(layout), scene.runs.pose(pen.now))
    yield caption(pen, scene.caption())
    slots = mapper.chart.slots
    felt = len(slots) - slots.count(UNFELT), unit("of 40 places felt")
    yield under_caption(pen, *scores.counts(*((run.tally.moves, run.tally.bumps) if run else (0, 0))), felt)


@lru_cache(maxsize=8)
def _sign(state: int, upright: bool) -> Sprite:
    """A slot on the map: a bar, a small ring, or a dotted line."""
    if state == UNFELT:
        spots = ((0, along) if upright else (along, 0) for along in (-24, -8, 8, 24))
        return group(*(Disc(FAINT, 2.5).at(*spot) for spot in spots))
    if state == OPEN:
        return Disc(AMBER, 11, 3)
    width, height = (10, MAP_PITCH + 10) if upright else (MAP_PITCH + 10, 10)
    return group(Box(AMBER, width, height, 5).about(0, 0))


@lru_cache(maxsize=2)
def _paper(layout: Layout, language: Language) -> Layer:
    """The blank map, its key, and the two memories with a square for each bit."""
    left = layout.detail.left + 550
    side, top = _map(layout).pitch * _map(layout).size, layout.detail.top + 44
    marks = [
        Box(GROUND, side, side).at(_map(layout).left, _map(layout).top),
        *board.walls(_map(layout), frozenset(), FAINT),
        *write(language, heading("Its map"), left, top, INK),
    ]
    for row, (state, name) in enumerate(SIGNS.items(), 1):
        marks.append(_sign(state, False).at(left + 45, top + 6 + row * 44))
        marks += write(language, name, left + 110, top + 6 + row * 44, DIM)
    marks.append(Box(BLUE, 70, 8, 4).about(left + 45, top + 182))
    marks += write(language, unit("Its plan"), left + 110, top + 182, DIM)
    marks.append(Box(RULE, 362, 2).at(left, top + 218))
    memories = (unit("Memory, in bits"), BITS, 254), (unit("Shannon’s arrows"), SHANNONS_BITS, 392)
    for name, bits, down in memories:
        y = top + down
        marks += (*write(language, name, left, y, INK), figure(bits, left + 362, y, 38, AMBER, RIGHT))
        spots = ((left + bit % BITS_A_ROW * 14, y + 28 + bit // BITS_A_ROW * 14) for bit in range(bits))
        marks += (Box(AMBER, 11, 11, 2).at(*spot) for spot in spots)
    return tuple(marks)


@lru_cache(maxsize=2)
def _slots(layout: Layout, chart: Chart) -> Layer:
    """The gaps join up as corridors, under the signs."""
    states = zip(slots_of(chart.width, chart.height), chart.slots, strict=True)
    return (
        *(board.link(_map(layout), *slot, CORRIDOR, 52) for slot in sorted(chart.known(OPEN))),
        *(_sign(state, slot.side is EAST).at(*_map(layout).slot_middle(slot)) for slot, state in states),
    )


@lru_cache(maxsize=2)
def _intentions(layout: Layout, mapper: Mapper, under_way: bool) -> tuple[Layer, Layer]:
    """The goals that it knows of; and its plan or, between runs, the one that it would set out with."""
    plan = mapper.plan if under_way else mapper.next_plan
    links = tuple(board.link(_map(layout), one, one.towards(other), BLUE, 8) for one, other in pairwise(plan))
    end = (Disc(BLUE, 11).at(*_map(layout).middle(*plan[-1])),) if links else ()
    return board.goals(_map(layout), mapper.goals), links + end


@draws("mapper")
def _poster(area: Area, share: float) -> Layer:
    """A map that gains its walls, and then its plan."""
    grid, side = small_grid(area), area.width - 12
    felt = sorted(SMALL_WALLS)[: int(share * 6)]
    plan = islice(pairwise(SMALL_ROUTE), max(0, int(share * 16) - 5))
    return (
        Box(GROUND, side, side).at(grid.left, grid.top),
        *(Disc(FAINT, 3).at(*grid.slot_middle(slot)) for slot in slots_of(3, 3)),
        *board.walls(grid, frozenset(), FAINT),
        *(board.bar(grid, slot, AMBER, extra=4) for slot in felt),
        *(board.link(grid, one, one.towards(other), BLUE, 9) for one, other in plan),
        *board.goals(grid, frozenset(SMALL_ROUTE[-1:])),
    )
