"""Two ways to draw a circuit: chips with a name on each leg, and rungs of parts in series.

Points with the same name are joined.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from exhibit.lab.drawings.sheet import BLUE, FAINT, INK, MARGIN, RED, DrawingSheet

HIGH, SUPPLY, GROUND = "3.3 V", "+12 V", "GND"
LEG = 21  # between a chip's legs
CELL = 150  # the room for one part on a rung

Symbol = Callable[[DrawingSheet, float, float], None]  # draws itself about a point, 20 to either side


class Chip(NamedTuple):
    title: str
    legs: Sequence[str]  # from pin 1, as its data sheet names them
    nets: dict[str, str]  # what each leg is joined to


class Item(NamedTuple):
    """A part in series, or with `to`, one that hangs from the rung to that point."""

    symbol: Symbol
    label: str
    to: str = ""


def net(sheet: DrawingSheet, x: float, y: float, name: str, anchor: str) -> None:
    colour = BLUE if name.startswith("GPIO") else RED if name in (HIGH, SUPPLY) else INK
    sheet.text(x, y + 4, name, anchor, colour, weight="bold" if colour == BLUE else "normal")


def chips(sheet: DrawingSheet, row: Sequence[Chip]) -> None:
    """Up to three side by side, seen from above with the notch at the top."""
    top = sheet.y + 26
    for place, chip in enumerate(row):
        middle, half = MARGIN + 172 + 344 * place, len(chip.legs) // 2
        sheet.text(middle, top - 8, chip.title, "middle", weight="bold")
        sheet.box(middle - 72, top, 144, LEG * (half + 1))
        sheet.add("path", d=f"M{middle - 7} {top:g}a7 7 0 0 0 14 0", stroke=INK, fill="white")
        for index, leg in enumerate(chip.legs):
            side, y = (-1, top + LEG * (index + 1)) if index < half else (1, top + LEG * (2 * half - index))
            inward, outward = ("start", "end") if side < 0 else ("end", "start")
            sheet.line((middle + side * 72, y), (middle + side * 82, y))
            sheet.text(middle + side * 68, y + 4, str(index + 1), inward, FAINT, 10)
            sheet.text(middle + side * 51, y + 4, leg, inward, size=11)
            if leg in chip.nets:
                net(sheet, middle + side * 86, y, chip.nets[leg], outward)
        sheet.y = max(sheet.y, top + LEG * (half + 1) + 14)


def rung(sheet: DrawingSheet, start: str, items: Sequence[Item], end: str) -> None:
    x, y = 140, sheet.y + 34
    net(sheet, x - 6, y, start, "end")
    for symbol, label, to in items:
        middle = x + CELL / 2
        if to:
            sheet.line((x, y), (x + CELL, y))
            sheet.circle(x + 20, y, 2.5, INK)
            sheet.line((x + 20, y), (x + 20, y + 30), (middle - 20, y + 30))
            symbol(sheet, middle, y + 30)
            sheet.line((middle + 20, y + 30), (middle + 32, y + 30))
            net(sheet, middle + 36, y + 30, to, "start")
            sheet.text(middle, y + 57, label, "middle", size=12)
        else:
            sheet.line((x, y), (middle - 20, y))
            symbol(sheet, middle, y)
            sheet.line((middle + 20, y), (x + CELL, y))
            sheet.text(middle, y - 18, label, "middle", size=12)
        x += CELL
    net(sheet, x + 6, y, end, "start")
    sheet.y = y + (
        66 if any(item.to for item in items) else 44 if any(i.symbol is coil for i in items) else 18
    )


def resistor(sheet: DrawingSheet, x: float, y: float) -> None:
    sheet.box(x - 20, y - 7, 40, 14, "white")


def fuse(sheet: DrawingSheet, x: float, y: float) -> None:
    resistor(sheet, x, y)
    sheet.line((x - 20, y), (x + 20, y))


def capacitor(sheet: DrawingSheet, x: float, y: float) -> None:
    for side in (-1, 1):
        sheet.line((x + side * 20, y), (x + side * 3, y))
        sheet.line((x + side * 3, y - 10), (x + side * 3, y + 10))


def diode(sheet: DrawingSheet, x: float, y: float) -> None:
    """Its cathode is to the left."""
    sheet.line((x - 20, y), (x + 20, y))
    sheet.line((x - 6, y), (x + 6, y - 7), (x + 6, y + 7), (x - 6, y), fill=INK)
    sheet.line((x - 6, y - 7), (x - 6, y + 7))


def coil(sheet: DrawingSheet, x: float, y: float) -> None:
    """With its flyback diode."""
    sheet.add("path", d=f"M{x - 20:g} {y:g}" + "a5 8 0 0 1 10 0" * 4, stroke=INK, fill="none")
    for side in (-1, 1):
        sheet.line((x + side * 30, y), (x + side * 30, y + 18), (x + side * 20, y + 18))
        sheet.circle(x + side * 30, y, 2.5, INK)
    diode(sheet, x, y + 18)
    sheet.text(x, y + 39, "1N4007", "middle", size=11)


def lamp(sheet: DrawingSheet, x: float, y: float) -> None:
    sheet.line((x - 20, y), (x + 20, y))
    sheet.circle(x, y, 10)
    for side in (-1, 1):
        sheet.line((x - 7, y - side * 7), (x + 7, y + side * 7))


def open_switch(sheet: DrawingSheet, x: float, y: float, lift: float = 13) -> None:
    sheet.line((x - 18, y), (x + 20, y - lift))
    for side in (-1, 1):
        sheet.circle(x + side * 18, y, 2.5)


def closed_switch(sheet: DrawingSheet, x: float, y: float) -> None:
    open_switch(sheet, x, y, lift=3)


def mosfet(sheet: DrawingSheet, x: float, y: float) -> None:
    """From drain to source. Its gate is on another rung."""
    sheet.box(x - 20, y - 11, 40, 22)
    sheet.text(x - 16, y + 4, "D", size=11)
    sheet.text(x + 16, y + 4, "S", "end", size=11)
