"""Mazes as people draw them, in cells that are wall or open: blocks of # in text, and a spreadsheet's grid."""

import re
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from exhibit.maze.grid import DIRECTIONS, Square, slots_of, squares_of
from exhibit.maze.sheet import Damage, Ends, Lines, Sheet, check_size

WALL, OPEN, START, GOAL = "#", " ", "S", "G"
MARKS = {"S": START, "A": START, "G": GOAL, "B": GOAL, "E": GOAL}
IN_TEXT = {"#": WALL, "█": WALL, " ": OPEN, ".": OPEN} | MARKS
IN_A_SPREADSHEET = {"1": WALL, "X": WALL, "#": WALL, "0": OPEN, "": OPEN} | MARKS
SPELT_OUT = {"START", "GOAL", "END", "FINISH"}  # beside a wall, these are cells and no title
A_WORD = re.compile(r"[^\W\d]{3}|[\d,;]")
WHOLE_FLOAT = re.compile(r"\b([01])(?:\.0+|(?:\.0+)?[eE]\+0+)(?![\w.])")  # as numpy and pandas write 0 and 1
SEPARATOR = re.compile(r"[,;\t]")


class Cell(NamedTuple):
    kind: str
    place: str  # in the file


def is_blocks(line: str) -> bool:
    """A line with one stray character still counts, so that it is refused and not taken for a title."""
    walls, strays = line.count("#") + line.count("█"), set(line.upper()).difference(IN_TEXT)
    if not "".join(strays).strip():
        return bool(walls) or "." in line
    return walls >= 2 and not A_WORD.search(line)


def read_blocks(lines: Lines) -> Sheet:
    texts = dedent("\n".join(re.sub(r"[^\S\t]", " ", text) for _, text in lines)).split("\n")
    rows = [(number, list(text.rstrip())) for (number, _), text in zip(lines, texts, strict=True)]
    return _read(_cells(rows, IN_TEXT, "#, a blank, or S or G"), "blocks of #")


def fields(line: str) -> list[str]:
    line = WHOLE_FLOAT.sub(r"\1", line)
    if SEPARATOR.search(line):
        return [field.strip().strip('"').strip() for field in SEPARATOR.split(line)]
    return line.split() if len(line.split()) > 1 else list(line.strip())


def is_spreadsheet(line: str) -> bool:
    """A few stray cells still count, as in `is_blocks`. Without commas or the like between them, its cells are digits."""
    filled = [field.upper() for field in fields(line) if field]
    known = sum(field in IN_A_SPREADSHEET and field not in MARKS for field in filled)
    strays = sum(field not in IN_A_SPREADSHEET for field in filled)
    if not SEPARATOR.search(line) or ("#" in line and not re.search("[,;]", line)):
        return known > strays and not {"0", "1"}.isdisjoint(filled)
    return known > strays or not strays or bool(known and SPELT_OUT.intersection(filled))


def with_empty_rows(rows: Lines, every_line: Lines) -> Lines:
    """Where tabs part the cells, a row with no wall in it looks like a blank line."""
    widths = {text.count("\t") for _, text in rows if not re.search("[,;]", text)} - {0}
    return sorted([*rows, *(it for it in every_line if it[1].isspace() and it[1].count("\t") in widths)])


def read_spreadsheet(lines: Lines) -> Sheet:
    rows = [(number, fields(text)) for number, text in lines]
    if any("0" in row for _, row in rows):
        rows = [(number, row) for number, row in rows if any(row)]
        for (_, above), (number, row) in pairwise(rows):
            if gaps := _filled(row) ^ _filled(above):
                raise Damage(
                    f"line {number}, column {min(gaps) + 1}: this cell or the one above is empty; write 0 or 1"
                )
    return _read(
        _cells(rows, IN_A_SPREADSHEET, "1 or x for a wall, 0 or nothing, or S or G"),
        "a grid with 1 or x for a wall",
    )


def _filled(row: list[str]) -> set[int]:
    return {column for column, field in enumerate(row) if field}


def _cells(rows: list[tuple[int, list[str]]], kinds: dict[str, str], wanted: str) -> list[list[Cell]]:
    """Rows of one length, without any empty margin round a rim."""
    width = max(len(row) for _, row in rows)
    check_size(width // 2 - 1, len(rows) // 2 - 1, f"line {rows[0][0]}")
    grid = []
    for number, row in rows:
        for column, field in enumerate(row, 1):
            if field.upper() not in kinds:
                raise Damage(f"line {number}, column {column}: expected {wanted}, found {field[:20]!r}")
        filled = [kinds[field.upper()] for field in row] + [OPEN] * (width - len(row))
        grid.append([Cell(kind, f"line {number}, column {at}") for at, kind in enumerate(filled, 1)])
    written = [(x, y) for y, (_, row) in enumerate(rows) for x, field in enumerate(row) if field.strip(" .")]
    xs, ys = zip(*written or [(0, 0)], strict=True)
    inner = [row[min(xs) : max(xs) + 1] for row in grid[min(ys) : max(ys) + 1]]
    rim = {*inner[0], *inner[-1], *(row[side] for row in inner for side in (0, -1))}
    inside = {cell for row in inner for cell in row} - rim
    is_rim = sum(cell.kind != WALL for cell in rim) <= 2 and any(cell.kind != WALL for cell in inside)
    return inner if is_rim else grid


def _read(grid: list[list[Cell]], form: str) -> Sheet:
    """From here on a cell goes by its column, and its row counted northwards, as a square does."""
    width, height = len(grid[0]), len(grid)
    cells = {Square(x, height - 1 - y): cell for y, row in enumerate(grid) for x, cell in enumerate(row)}
    if len({cell.kind for cell in cells.values()}) == 1:
        raise Damage(f"{grid[0][0].place}: every cell of this grid is the same")
    posts = (cell.kind == WALL for at, cell in cells.items() if not (at.column % 2 or at.row % 2))
    if min(width, height) >= 3 and width % 2 and height % 2 and all(posts):
        return _thin_walls(
            cells, width // 2, height // 2, f"{form}: {width}×{height} cells, with thin walls between posts"
        )
    check_size(width, height, grid[0][0].place)
    walls = (slot for slot in slots_of(width, height) if any(cells[it].kind == WALL for it in slot.between))
    free = [square for square, cell in cells.items() if cell.kind != WALL]
    start, goals = _marked({cell: square for square, cell in cells.items()})
    reading = f"{form}: each cell is a square"
    return Sheet(width, height, frozenset(walls), start, goals, reading, Ends("corners", free[0], free[-1]))


def _thin_walls(cells: dict[Square, Cell], width: int, height: int, reading: str) -> Sheet:
    """A gap in the rim is a way in or out, so it stands for the square inside it."""
    check_size(width, height, next(iter(cells.values())).place)
    middles = {
        square: Square(2 * square.column + 1, 2 * square.row + 1) for square in squares_of(width, height)
    }
    solid = {square for square, at in middles.items() if cells[at].kind == WALL}
    walls = frozenset(
        slot
        for slot in slots_of(width, height)
        if cells[middles[slot.square].step(slot.side)].kind == WALL or solid.intersection(slot.between)
    )
    squares = {cells[at]: square for square, at in middles.items()}
    doors = {
        cells[at.step(way)]: square
        for square, at in middles.items()
        for way in DIRECTIONS
        if square.step(way) not in middles and cells[at.step(way)].kind != WALL
    }
    for cell in cells.values():
        if cell.kind in (START, GOAL) and cell not in squares and cell not in doors:
            raise Damage(f"{cell.place}: this mark is in a gap between two squares; move it by one cell")
    start, goals = _marked(squares | doors)
    ways_in = [doors[cell] for cell in cells.values() if cell in doors]
    free = [squares[cell] for cell in cells.values() if cell in squares and cell.kind != WALL] or ways_in
    if not free:
        raise Damage(f"{next(iter(squares)).place}: every square of this maze is a wall")
    usual = Ends("doors", *ways_in) if len(ways_in) == 2 else Ends("corners", free[0], free[-1])
    return Sheet(width, height, walls, start, goals, reading, usual)


def _marked(squares: dict[Cell, Square]) -> tuple[Square | None, frozenset[Square]]:
    starts = [cell for cell in squares if cell.kind == START]
    if len(starts) > 1:
        raise Damage(f"{starts[1].place}: a second start; the other is at {starts[0].place}")
    return squares[starts[0]] if starts else None, frozenset(squares[it] for it in squares if it.kind == GOAL)
