"""Two batteries: the greedy robot beside the curious one, their rounds as a plot, and the dial."""

import dataclasses
import math
from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.finger import Pose
from exhibit.core.texts import Language, label, note, subheading
from exhibit.maze.grid import BOARD_SIZE, FULL_WORTH
from exhibit.screen import board
from exhibit.screen.layout import PAD, Area, Grid, Layout
from exhibit.screen.lettering import MIDDLE, RIGHT, SMALLEST, figure, set_in_type, write
from exhibit.screen.palette import BLUE, DIM, FAINT, GREEN, INK, PANEL, RULE
from exhibit.screen.panels import Pen, arranged, figures, panels, tabs, view, wide_caption
from exhibit.screen.posters import at, draws, spots, sway
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Stroke
from exhibit.screen.targets import target
from exhibit.stations.dice.batteries import DIAL, ROUNDS, TwoBatteries
from exhibit.stations.dice.mazes import SMALL_BATTERY
from exhibit.stations.dice.views import paper
from exhibit.stations.dice.views.game import PARTS
from exhibit.visit.screen_finger import ease

NAMES = (subheading("Greedy"), subheading("Curious"))
PLOT_HEIGHT, DIAL_RADIUS = 140, 124


@arranged.register
def _arranged(scene: TwoBatteries, layout: Layout) -> Layout:
    return _dial_lowest(layout) if layout.upright else layout


@lru_cache(maxsize=2)
def _dial_lowest(usual: Layout) -> Layout:
    """Within a seated visitor's reach, on a panel of its own."""
    words = usual.wide_caption._replace(height=usual.aside.height)
    dial = words._replace(top=usual.stage.bottom - words.height)
    stage = usual.stage._replace(top=words.bottom + 12, height=dial.top - words.bottom - 24)
    return dataclasses.replace(usual, wide_caption=words, stage=stage, aside=dial)


def _grids(layout: Layout) -> tuple[Grid, Grid]:
    pitch, gap = (92, 44) if layout.upright else (98, 50)
    left, top = layout.stage.left + (22 if layout.upright else 36), layout.stage.top + 78
    return Grid(left, top, pitch), Grid(left + pitch * BOARD_SIZE + gap, top, pitch)


def _plot(layout: Layout) -> Area:
    """Beside the two mazes, or under them."""
    stage = layout.stage
    if layout.upright:
        return Area(stage.left + 106, stage.bottom - 586, 22 * ROUNDS, 586)
    return Area(stage.right - 632, stage.top, 15 * ROUNDS, stage.height)


def _baselines(layout: Layout) -> tuple[float, float]:
    return _plot(layout).top + 290, _plot(layout).top + 526


@view.register
def greedy_and_curious(scene: TwoBatteries, pen: Pen) -> Iterator[Layer]:
    layout, language, maze = pen.layout, pen.language, scene.maze
    share = ease((pen.now - scene.moved_at) / scene.beat)
    yield panels(layout.stage, layout.wide_caption, *([layout.aside] if layout.upright else []))
    yield tabs(pen, PARTS, 1)
    yield _frame(layout, language)
    for grid, baseline, player in zip(
        _grids(layout), _baselines(layout), (scene.greedy, scene.curious), strict=True
    ):
        column, row = (a + (b - a) * share for a, b in zip(player.came_from, player.square, strict=True))
        yield board.floor(grid)
        yield paper.trail(grid, maze, player.robot.paper)
        yield board.walls(grid, maze.walls)
        yield from paper.robot_among_signs(grid, maze, player.robot.paper, Pose(column, row))
        yield _bars(layout, baseline, player.found)
        points = paper.signed(player.points), label("point", "points", n=abs(player.points))
        yield figures(language, points, x=grid.left + 220, y=layout.stage.top + 38, colour=GREEN)
    yield wide_caption(pen, scene.caption())
    percent = scene.percent if scene.over else round(100 * scene.curious.robot.rate)
    yield _dial(layout, language, percent, scene.falling)


@lru_cache(maxsize=2)
def _frame(layout: Layout, language: Language) -> Layer:
    plot = _plot(layout)
    marks = list(write(language, note("The battery found in each round"), plot.left, plot.top + 42, DIM))
    for name, grid, baseline in zip(NAMES, _grids(layout), _baselines(layout), strict=True):
        marks += write(language, name, grid.left, layout.stage.top + 42)
        marks += write(language, name, plot.left, baseline - PLOT_HEIGHT - 34)
        for worth in (SMALL_BATTERY, FULL_WORTH):
            y = baseline - PLOT_HEIGHT * worth / FULL_WORTH
            marks.append(Box(RULE, plot.width, 2).at(plot.left, y))
            marks.append(figure(worth, plot.left - 12, y, SMALLEST, DIM, RIGHT))
        marks.append(Box(FAINT, plot.width, 2).at(plot.left, baseline))
    y = _baselines(layout)[1] + 30
    for number in (1, *range(10, ROUNDS + 1, 10)):
        marks.append(figure(number, plot.columns(ROUNDS)[number - 1].x, y, SMALLEST, DIM, MIDDLE))
    return tuple(marks)


@lru_cache(maxsize=4)
def _bars(layout: Layout, baseline: float, found: tuple[int, ...]) -> Layer:
    heights = (PLOT_HEIGHT * worth / FULL_WORTH for worth in found)
    return tuple(
        Box(GREEN, column.width - 4, height, 2).at(column.left + 2, baseline - height)
        for column, height in zip(_plot(layout).columns(ROUNDS), heights, strict=False)
    )


def _on_dial(percent: int, radius: float) -> tuple[float, float]:
    angle = math.pi * percent / 100
    return round(-radius * math.cos(angle), 1), round(-radius * math.sin(angle), 1)


@lru_cache(maxsize=4)
def _dial(layout: Layout, language: Language, percent: int, falling: bool) -> Layer:
    marks: list[Mark] = []
    pivot = layout.aside.left + 156, layout.aside.bottom - 48
    for notch in range(0, 101, 5):
        lit = percent > 0 and notch <= percent
        ends = _on_dial(notch, DIAL_RADIUS - (30 if notch % 25 == 0 else 16)), _on_dial(notch, DIAL_RADIUS)
        marks.append(Stroke(BLUE if lit else FAINT, ends, 8 if lit else 4).at(*pivot))
    end = _on_dial(percent, DIAL_RADIUS - 14)
    knob = pivot[0] + end[0], pivot[1] + end[1]
    marks += Stroke(INK, ((0, 0), end), 8).at(*pivot), Disc(INK, 14).at(*pivot)
    marks += Disc(PANEL, 27).at(*knob), Disc(INK, 22).at(*knob), Disc(BLUE, 12).at(*knob)
    for notch in sorted(DIAL, key=lambda it: it % 25 == 0):
        right, down = _on_dial(notch, DIAL_RADIUS - 14)
        marks.append(
            target(
                f"dial {notch}", Area.about(pivot[0] + right, pivot[1] + down, 64, 44 if notch < 25 else 72)
            )
        )
    x, top = pivot[0] + DIAL_RADIUS + PAD + 8, layout.aside.top
    how = note("Falling: high at first, then less") if falling else note("Fixed: the same in every round")
    return (
        *marks,
        *write(language, NAMES[1], x, top + 52),
        figure(f"{percent}%", x + set_in_type(language, NAMES[1]).width + 20, top + 52, 56, BLUE),
        *write(language, note("chance of a random path"), x, top + 112, INK),
        *write(language, how, x, top + 162, DIM),
    )


@draws("curiosity")
def _poster(area: Area, share: float) -> Layer:
    """A robot that wavers between a small battery nearby and a big one farther off."""
    ways = spots(area, (0.22, 0.6), (0.42, 0.88), (0.74, 0.88), (0.74, 0.34))
    return (
        Stroke(FAINT, ways, area.width * 0.035).at(area.left, area.top),
        paper.battery(area.width * 0.72, SMALL_BATTERY).at(*at(area, 0.2, 0.5)),
        paper.battery(area.width * 0.8, FULL_WORTH).at(*at(area, 0.72, 0.2)),
        paper.face(area.width * 0.11).at(*at(area, 0.42 + 0.32 * sway(share), 0.88)),
    )
