"""Runs as numbers and as paths."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from exhibit.core.texts import Language, Phrase, count
from exhibit.maze.grid import Maze, Square
from exhibit.screen import board
from exhibit.screen.layout import Grid, Layout
from exhibit.screen.lettering import MIDDLE, write
from exhibit.screen.palette import BLUE, INK
from exhibit.screen.panels import figures
from exhibit.screen.sprites import Layer, Text


class Score(Protocol):
    @property
    def path(self) -> Sequence[Square]: ...
    @property
    def moves(self) -> int: ...
    @property
    def bumps(self) -> int: ...


def counts(moves: int, bumps: int) -> tuple[tuple[int, Phrase], ...]:
    return (moves, count("move", "moves", n=moves)), (bumps, count("bump", "bumps", n=bumps))


def side_by_side(
    layout: Layout, language: Language, maze: Maze, names: Sequence[Phrase], runs: Sequence[Score]
) -> Iterator[Layer]:
    """Two runs in the detail panel, each under its `heading`."""
    for side, (name, run) in enumerate(zip(names, runs, strict=True)):
        middle = layout.detail.left + layout.detail.width * (0.25 + side / 2)
        grid = Grid(middle - 175, layout.detail.top + 82, 70)
        yield write(language, name, middle, layout.detail.top + 42, INK, MIDDLE)
        yield board.floor(grid)
        yield board.goals(grid, maze.goals)
        yield board.route(grid, run.path, BLUE)
        yield board.walls(grid, maze.walls)
        numbers = counts(run.moves, run.bumps)
        width = max(
            it.x + it.sprite.width
            for it in figures(language, *numbers, x=0, y=0)
            if isinstance(it.sprite, Text)
        )
        yield figures(language, *numbers, x=middle - width // 2, y=layout.detail.bottom - 46)
