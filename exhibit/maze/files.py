"""Maze files, told apart by what is in them: drawings, grids of cells, tables of numbers, and one byte a square."""

import os
import sys
from pathlib import Path

from msgspec import Struct

from exhibit.files.errors import BadInput
from exhibit.maze import cells, drawings, tables
from exhibit.maze.drawings import draw
from exhibit.maze.grid import BOARD_SIZE, Maze, Square
from exhibit.maze.sheet import Damage, Sheet

__all__ = ["MazeFile", "centre", "draw", "parse", "read_maze"]

MOST_BYTES = 2**20
ZIP = b"PK\x03\x04"  # how .xlsx, .ods and .numbers files begin


class MazeFile(Struct, frozen=True):
    """A maze as read. A start or goal that the file did not mark follows the `convention` for its size."""

    maze: Maze
    start_marked: bool
    goals_marked: bool
    convention: str
    reading: str | None = None


def read_maze(path: Path) -> MazeFile:
    try:
        with open(path, "rb", opener=_open_at_once) as file:
            return parse(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _open_at_once(name: str, flags: int) -> int:
    """On Unix, a pipe that nobody writes to would hold up an ordinary open for ever."""
    if sys.platform == "win32":
        return os.open(name, flags)
    descriptor = os.open(name, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def parse(data: bytes, name: str = "maze") -> MazeFile:
    """The maze in these bytes. `name` is for the error, if there is one."""
    try:
        return _with_convention(_sheet(data))
    except Damage as damage:
        raise BadInput(f"{name}: {damage}") from None


def _sheet(data: bytes) -> Sheet:
    if len(data) > MOST_BYTES:
        raise Damage("larger than 1 MiB, the limit for a maze file")
    if data.startswith(ZIP):
        raise Damage("this is a workbook or another zip file; save the sheet as CSV")
    if tables.is_binary(data):
        return tables.read_binary(data)
    text = data.decode("utf-8-sig", errors="replace")
    every_line = list(enumerate(text.splitlines(), 1))
    lines = [(number, line) for number, line in every_line if line.strip()]
    if not lines:
        raise Damage("the file is empty")
    # The format is the one that most lines have. Whatever comes before or after those is a title or a note.
    tests = (drawings.is_drawn, tables.is_pyamaze, tables.is_row, cells.is_spreadsheet, cells.is_blocks)
    found = {test: [index for index, (_, line) in enumerate(lines) if test(line)] for test in tests}
    test = tables.is_pyamaze if found[tables.is_pyamaze] else max(found, key=lambda it: len(found[it]))
    if len(found[test]) < (2 if test in (cells.is_spreadsheet, cells.is_blocks) else 1):
        raise Damage(
            f"lines 1 to {lines[-1][0]}: no maze found; expected a drawing, blocks of #, a grid of 0 and 1 or of x, "
            "or a table of walls, in UTF-8 text; or a binary .maz file"
        )
    first, last = found[test][0], found[test][-1]
    maze = lines[first : last + 1]
    if test is drawings.is_drawn:
        return drawings.read(maze)
    if test is tables.is_pyamaze:
        return tables.read_pyamaze(maze, heading=lines[first - 1][1] if first else "")
    if test is cells.is_blocks:
        return cells.read_blocks(maze)
    rows, grid = found[tables.is_row], found[cells.is_spreadsheet]  # a row of 0 and 1 could be either
    if len(grid) < 2 or tables.could_be_num(maze):
        return tables.read_rows(lines[rows[0] : rows[-1] + 1])
    return cells.read_spreadsheet(cells.with_empty_rows(lines[grid[0] : grid[-1] + 1], every_line))


def _with_convention(sheet: Sheet) -> MazeFile:
    width, height = sheet.width, sheet.height
    if usual := sheet.usual:
        convention, start, goals = usual.convention, usual.start, frozenset({usual.goal})
    elif width == height == BOARD_SIZE:
        convention, start, goals = "replica", Square(0, height - 1), frozenset({Square(width - 1, 0)})
    else:
        convention, start, goals = "micromouse", Square(0, 0), centre(width, height)
    maze = Maze(width, height, sheet.walls, sheet.start or start, sheet.goals or goals)
    return MazeFile(maze, sheet.start is not None, bool(sheet.goals), convention, sheet.reading)


def centre(width: int, height: int) -> frozenset[Square]:
    columns, rows = ((width - 1) // 2, width // 2), ((height - 1) // 2, height // 2)
    return frozenset(Square(column, row) for column in columns for row in rows)
