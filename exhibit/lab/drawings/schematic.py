"""A relay circuit as a schematic, drawn from the same paths that the simulator's parts come from."""

from collections import Counter
from collections.abc import Iterator
from textwrap import wrap

from exhibit.lab.drawings.sheet import BLUE, FAINT, INK, MARGIN, RED, DrawingSheet
from exhibit.relays.circuit import (
    GROUND,
    OHMS,
    VOLTS,
    Branches,
    Circuit,
    CurrentPath,
    Element,
    Kind,
    Stepper,
    off,
    on,
)

WIDTH = 1500
ROW, CELL = 46, 104  # the room for one symbol
TAG, JOINT, EARTH, GAP = 96, 14, 26, 30  # widths: a net's name, a junction, ground, between two paths
LETTERS = {Kind.MOTOR: "M", Kind.LAMP: "×", Kind.BELL: "B", Kind.SOLENOID: "S"}
LETTER = 7  # the room for each letter of a name


def schematic(circuit: Circuit) -> str:
    drawing = _Drawing(circuit)
    drawing.key()
    for group in circuit.groups:
        drawing.sheet.heading(group.name)
        drawing.notes(group.purpose)
        drawing.paths(group.paths)
    drawing.contact_table()
    drawing.steppers()
    return drawing.sheet.svg()


def in_words(stepper: Stepper) -> str:
    jobs = {
        stepper.forward: "steps it on",
        stepper.back: "steps it back",
        stepper.home: "sends it to the first",
    }
    magnets = "; ".join(f"{magnet} {jobs[magnet]}" for magnet in stepper.magnets)
    return f"{stepper.name}: its positions are {', '.join(stepper.positions)}; {magnets}."


def _names(path: CurrentPath) -> Iterator[str]:
    for item in path:
        if isinstance(item, str):
            yield item
        elif isinstance(item, Branches):
            for branch in item.paths:
                yield from _names(branch)


def _room(name: str, least: float) -> float:
    return max(least, LETTER * len(name) + 18)


def _cell(symbol: Element) -> float:
    return _room(symbol.of + "  " * (symbol.kind is Kind.COIL), CELL)


def _height(path: CurrentPath) -> int:
    return max(sum(map(_height, item.paths)) if isinstance(item, Branches) else ROW for item in path)


class _Drawing:
    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.sheet = DrawingSheet(circuit.title, WIDTH)
        self._mentions = Counter(
            net for group in circuit.groups for path in group.paths for net in _names(path)
        )

    def notes(self, text: str) -> None:
        self.sheet.notes(*wrap(text, 190))

    def key(self) -> None:
        sheet, relay, switch = self.sheet, self.circuit.relays[0].name, self.circuit.switches[0]
        self.notes(
            f"Everything is drawn with the power off. The battery is {VOLTS} V, with its − side at ground. Join all the "
            "points that have the same name in red. On each relay, the contacts that open must do so before the "
            "others close. M is one winding of a motor, and S a solenoid."
        )
        meanings = {
            on(relay): "closed while the relay is up",
            off(relay): "closed while it is down",
            on(switch): "a switch",
            Element(Kind.COIL, relay): f"coil, {OHMS[Kind.COIL]} Ω",
            Element(Kind.RESISTOR, ""): "resistor",
        }
        x, y = float(MARGIN), sheet.y + 36
        for symbol, meaning in meanings.items():
            self._symbol(symbol, x, y)
            sheet.text(x + _cell(symbol) + 8, y + 4, meaning)
            x += _cell(symbol) + 30 + 6.6 * len(meaning)
        self._earth(x, y)
        sheet.text(x + EARTH + 16, y + 4, "ground")
        sheet.y += 64

    def paths(self, paths: tuple[CurrentPath, ...]) -> None:
        """Side by side, as far as there is room."""
        x, height = float(MARGIN), 0
        for path in paths:
            width = self._width(path)
            if x + width > WIDTH - MARGIN:
                self.sheet.y += height + 12
                x, height = MARGIN, 0
            self._path(path, x, self.sheet.y + 36)
            x, height = x + width + GAP, max(height, _height(path))
        self.sheet.y += height + 24

    def contact_table(self) -> None:
        """One line for all the relays, or switches, that are alike."""
        circuit, sheet = self.circuit, self.sheet
        counts = Counter((part.of, part.kind) for part in circuit.contacts)
        times = {r.name: (f"{1000 * r.pick_up:g} ms", f"{1000 * r.release:g} ms") for r in circuit.relays}
        alike: dict[tuple[str, ...], list[str]] = {}
        for name in (*times, *circuit.switches):
            contacts = str(counts[name, Kind.MAKE]), str(counts[name, Kind.BREAK])
            alike.setdefault((*contacts, *times.get(name, ("", ""))), []).append(name)

        def row(cells: tuple[str, ...], names: str, colour: str) -> None:
            for column, cell in enumerate(cells):
                sheet.text(MARGIN + 100 * column + 80, sheet.y + 14, cell, "end", colour)
            for line in wrap(names, 130):
                sheet.text(MARGIN + 100 * len(cells) + 20, sheet.y + 14, line, colour=colour)
                sheet.y += 20

        sheet.heading(f"The {len(times)} relays and {len(circuit.switches)} switches")
        row(("Makes", "Breaks", "Picks up in", "Releases in"), "Names", FAINT)
        for cells, names in alike.items():
            row(cells, ", ".join(names), INK if names[0] in times else BLUE)

    def steppers(self) -> None:
        if self.circuit.steppers:
            self.sheet.heading(f"The {len(self.circuit.steppers)} stepping switches")
            self.sheet.notes(*map(in_words, self.circuit.steppers))

    def _widths(self, path: CurrentPath) -> Iterator[float]:
        for place, item in enumerate(path):
            if isinstance(item, Branches):
                yield max(map(self._width, item.paths)) + JOINT * (item.joined_left + item.joined_right)
            elif isinstance(item, Element):
                yield _cell(item)
            elif item == GROUND and place:
                yield EARTH
            else:  # a name that nothing else refers to is left out
                yield _room(item, TAG) if self._mentions[item] > 1 or place in (0, len(path) - 1) else 0

    def _width(self, path: CurrentPath) -> float:
        return sum(self._widths(path))

    def _path(self, path: CurrentPath, x: float, y: float) -> float:
        for place, (item, width) in enumerate(zip(path, self._widths(path), strict=True)):
            if isinstance(item, Branches):
                self._branches(item, x, x + width, y)
            elif isinstance(item, Element):
                self._symbol(item, x, y)
            elif item == GROUND and place:
                self._earth(x, y)
            elif width:
                self._net(item, x, y, place == 0, place == len(path) - 1)
            x += width
        return x

    def _branches(self, branches: Branches, left: float, right: float, top: float) -> None:
        sheet, y = self.sheet, top
        start = left + JOINT * branches.joined_left
        rails = [left + JOINT] * branches.joined_left + [right - JOINT] * branches.joined_right
        if branches.joined_left:
            sheet.line((left, top), (start, top))
        for number, path in enumerate(branches.paths, 1):
            end = self._path(path, start, y)
            if branches.joined_right:
                sheet.line((end, y), (right if y == top else right - JOINT, y))
            if number < len(branches.paths):
                below = y + _height(path)
                for x in rails:
                    sheet.line((x, y), (x, below))
                    sheet.circle(x, y, 2.4, INK)
                y = below

    def _net(self, name: str, x: float, y: float, first: bool, last: bool) -> None:
        sheet, tag = self.sheet, _room(name, TAG)
        if first:
            sheet.text(x + tag - 14, y + 4, name, "end", RED, 12)
            sheet.circle(x + tag - 4, y, 4, colour=RED)
        elif last:
            sheet.circle(x + 4, y, 4, colour=RED)
            sheet.text(x + 14, y + 4, name, "start", RED, 12)
        else:
            sheet.line((x, y), (x + tag, y))
            sheet.circle(x + tag / 2, y, 4, colour=RED)
            sheet.text(x + tag / 2, y - 13, name, "middle", RED, 12)

    def _earth(self, x: float, y: float) -> None:
        x, left = x + EARTH - 10, x
        self.sheet.line((left, y), (x, y), (x, y + 7))
        for step in range(3):
            self.sheet.line((x - 9 + 3 * step, y + 7 + 4 * step), (x + 9 - 3 * step, y + 7 + 4 * step))

    def _symbol(self, symbol: Element, left: float, y: float) -> None:
        sheet, kind, cell = self.sheet, symbol.kind, _cell(symbol)
        x = left + cell / 2
        half = {Kind.COIL: cell / 2 - 9, Kind.RESISTOR: 16, Kind.MAKE: 5, Kind.BREAK: 5}.get(kind, 10)
        sheet.line((left, y), (x - half, y))
        sheet.line((x + half, y), (left + cell, y))
        if kind is Kind.COIL:
            sheet.box(x - half, y - 11, 2 * half, 22)
            sheet.text(x, y + 4, symbol.of, "middle", size=12, weight="bold")
        elif kind is Kind.RESISTOR:
            sheet.box(x - half, y - 5, 2 * half, 10, "white")
            sheet.text(x, y - 13, f"{OHMS[kind]} Ω", "middle", FAINT, 12)
        elif kind in LETTERS:
            sheet.circle(x, y, half)
            sheet.text(x, y + 4.5, LETTERS[kind], "middle")
            sheet.text(x, y - 15, symbol.of, "middle", size=12, weight="bold")
        else:
            colour = BLUE if symbol.of in self.circuit.switches else INK
            for side in (-half, half):
                sheet.line((x + side, y - 8), (x + side, y + 8), colour=colour)
            if kind is Kind.BREAK:
                sheet.line((x - 10, y + 8), (x + 10, y - 8), colour=colour)
            sheet.text(x, y - 13, symbol.of, "middle", colour, 12)
