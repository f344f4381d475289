"""Learning curves: how near each machine comes to the shortest route, run by run."""

from collections.abc import Sequence
from itertools import cycle, pairwise
from math import ceil, log

from exhibit.lab.comparison import Means
from exhibit.lab.pictures.canvas import BOLD, VIOLET, Canvas, Point
from exhibit.screen.palette import AMBER, BLUE, DIM, GREEN, INK, PANEL, RED, RULE, Colour

WIDTH, LEAST_HEIGHT = 1400, 800
LEFT, RIGHT, TOP, FOOT = 130, 960, 130, 100
KEY_ROW = 74
COLOURS = (BLUE, AMBER, GREEN, RED, INK, VIOLET, DIM)
SIGNS = (  # so that the lines can be told apart in black and white
    ((-8, -8), (8, -8), (8, 8), (-8, 8)),
    ((0, -11), (10, 8), (-10, 8)),
    ((0, -11), (11, 0), (0, 11), (-11, 0)),
    ((0, 11), (10, -8), (-10, -8)),
    ((-4, -11), (4, -11), (4, 11), (-4, 11)),
    ((-11, -4), (11, -4), (11, 4), (-11, 4)),
)
MOST_SIGNS = 20  # on one line


def curves(means: Sequence[Means], runs: int, light: bool) -> Canvas:
    height = max(LEAST_HEIGHT, TOP + KEY_ROW * len(means) + 20)
    canvas, bottom = Canvas(WIDTH, height, light), height - FOOT
    worst = max((max(it.times_shortest) for it in means if it.solved), default=1)
    ticks = [step * 10**power for power in range(9) for step in (1, 2, 5)]
    ticks = ticks[: 1 + next(at for at, tick in enumerate(ticks) if tick >= max(2, worst))]

    def at(run: int, times: float) -> Point:
        across = (run - 1) / (runs - 1) if runs > 1 else 0.5
        return LEFT + 30 + (RIGHT - LEFT - 60) * across, bottom - (bottom - TOP) * log(times, ticks[-1])

    canvas.text((40, 46), "Learning curves", 36, INK, BOLD)
    canvas.text((40, 88), "Moves and bumps, as a multiple of the shortest route. Lower is better.", 22, DIM)
    canvas.box((LEFT, TOP - 14), (RIGHT, bottom + 14), PANEL, 10)
    for tick in ticks:
        y = at(1, tick)[1]
        canvas.bar((LEFT, y), (RIGHT, y), 1, RULE)
        canvas.text((LEFT - 14, y), f"{tick:,} ×", 20, DIM, anchor="rm")
    for run in range(1, runs + 1, ceil(runs / 12)):
        canvas.text((at(run, 1)[0], bottom + 36), str(run), 20, DIM, anchor="mm")
    canvas.text(((LEFT + RIGHT) / 2, bottom + 72), "Run", 22, DIM, anchor="mm")
    for row, (it, colour, sign) in enumerate(zip(means, cycle(COLOURS), cycle(SIGNS), strict=False)):
        points = [at(run, times) for run, times in enumerate(it.times_shortest, 1)]
        for one, other in pairwise(points):
            canvas.line(one, other, 4, colour)
        key = RIGHT + 50, TOP + KEY_ROW * row
        for x, y in (*points[:: ceil(runs / MOST_SIGNS)], key):
            canvas.polygon([(x + east, y + south) for east, south in sign], colour)
        _describe(canvas, key, it, colour)
    return canvas


def _describe(canvas: Canvas, at: Point, it: Means, colour: Colour) -> None:
    x, y = at
    canvas.text((x + 26, y), it.name[:26], 24, colour, BOLD)
    senses = "sees walls" if it.sees else "feels for walls"
    canvas.text((x + 26, y + 28), f"{senses}; solved {it.solved:,} of {it.trials:,}", 18, DIM)
