"""A card for each claim, with its verdict and its figures as bars."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap

from exhibit.core.claim import Verdict
from exhibit.lab.claims.registry import PAPERS, Result, total
from exhibit.lab.pictures.canvas import BOLD, Canvas, Point
from exhibit.screen.palette import AMBER, BLUE, DIM, FLOOR, GREEN, INK, PANEL, RED

COLUMNS, WIDTH, HEIGHT, GAP, HEADING, PAD = 4, 460, 280, 16, 120, 20
BAR_LEFT, BAR_LENGTH = 215, 145
COLOURS = {Verdict.HOLDS: GREEN, Verdict.FAILS: RED}


def plot(results: Sequence[Result], seed: int) -> Canvas:
    rows = ceil(len(results) / COLUMNS)
    canvas = Canvas(COLUMNS * (WIDTH + GAP) + GAP, HEADING + rows * (HEIGHT + GAP))
    canvas.text((GAP + PAD, 44), f"What the papers claim, with seed {seed}", 36, INK, BOLD)
    canvas.text((GAP + PAD, 90), total(results), 22, DIM)
    for place, result in enumerate(results):
        row, column = divmod(place, COLUMNS)
        _card(canvas, (GAP + column * (WIDTH + GAP), HEADING + row * (HEIGHT + GAP)), result)
    return canvas


def _card(canvas: Canvas, corner: Point, result: Result) -> None:
    (left, top), finding = corner, result.finding
    right = left + WIDTH - PAD
    canvas.box(corner, (left + WIDTH, top + HEIGHT), PANEL, 14)
    canvas.text((left + PAD, top + 28), f"{PAPERS[result.claim.paper]} · {result.number}", 18, AMBER, BOLD)
    canvas.text((right, top + 28), result.verdict, 18, COLOURS.get(result.verdict, INK), BOLD, "rm")
    for line, text in enumerate(wrap(result.claim.claim, 46, max_lines=3, placeholder=" …")):
        canvas.text((left + PAD, top + 60 + 24 * line), text, 19, INK)
    full = 100 if finding.unit.startswith("%") else max(finding.bars.values(), default=0)
    for line, (label, value) in enumerate(finding.bars.items()):
        x, y = left + BAR_LEFT, top + 142 + 28 * line
        canvas.text((x - 10, y), label, 16, DIM, anchor="rm")
        canvas.box((x, y - 9), (x + BAR_LENGTH, y + 9), FLOOR)
        if value > 0:
            canvas.box((x, y - 9), (x + BAR_LENGTH * value / full, y + 9), BLUE)
        canvas.text((right, y), f"{value:.3g}" if value < 100 else f"{value:,.0f}", 17, INK, BOLD, "rm")
    canvas.text((left + BAR_LEFT, top + 142 + 28 * len(finding.bars)), finding.unit, 15, DIM)
