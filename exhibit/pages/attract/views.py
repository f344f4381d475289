"""Seen from across a hall: a maze that fills the screen, and one question.

The two change sides after each maze, and all of it creeps, so that nothing burns in.
"""

import dataclasses
from collections.abc import Iterable, Iterator
from functools import lru_cache, singledispatch
from typing import Any

from msgspec.structs import replace

from exhibit.core.texts import Caption, Language, line, note
from exhibit.maze.grid import BOARD_SIZE, Square
from exhibit.pages.attract.scene import Attract
from exhibit.pages.menu.views import tile
from exhibit.screen import board
from exhibit.screen.artwork import signature
from exhibit.screen.layout import Area, Grid, Layout
from exhibit.screen.legend import icon
from exhibit.screen.lettering import ROOMS, Room, set_in_room, write
from exhibit.screen.palette import DIM, INK
from exhibit.screen.panels import Pen, arranged, view
from exhibit.screen.sprites import Layer
from exhibit.visit.dead_buttons import StandIn
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.voice import BUTTON_NAMES

# Capitals of 25 mm on a 24-inch screen. It can shrink as far as a headline, so whatever is one fits.
QUESTION = Room(880, 136, ROOMS["headline"].smallest, lines=4, bold=True, leading=1.06)
UPRIGHT_QUESTION = replace(QUESTION, width=940)
KEYS = line("Virtual cabinet: Enter is Go, Backspace is Back.")
ROOM_ABOVE_AND_BELOW = 1360  # a screen so tall, as at 4:3, has the title and buttons by the maze
CREEP = (0, 12, 4, 16, 8)  # an odd number, so that each side gets every one


@singledispatch
def at_work(
    machine: Any, grid: Grid, run: MazeRun[Any], felt: frozenset[Square], pen: Pen
) -> Iterable[Layer]:
    """The main station registers the picture of its machine in a maze."""
    raise NotImplementedError


@arranged.register
def _arranged(scene: Attract, layout: Layout) -> Layout:
    within_reach = layout.upright and scene.gallery  # of a seated visitor, since its pictures can be touched
    swapped = (scene.turn + 1) // 2 % 2 == 1 and not within_reach
    return _poster_layout(layout, swapped, CREEP[scene.turn % len(CREEP)])


@lru_cache(maxsize=2)
def _poster_layout(usual: Layout, swapped: bool, creep: int) -> Layout:
    """`subject` is the maze. `caption` has the question, and usually the title above it and the buttons below."""
    screen, row = usual.screen, usual.legend[-1]
    if usual.upright:
        maze_top, words_top = (88, 984) if swapped else (870, 82)
        subject = Area(screen.x - 458 + creep, maze_top + creep / 2, 900, 900)
        words = Area(screen.x - 448 + creep, words_top + creep / 2, 880, 780)
        title = words._replace(top=21 + creep / 2, height=58)
        legend = row._replace(left=words.left, top=row.top - 6 + creep / 2, width=880)
    elif screen.height >= ROOM_ABOVE_AND_BELOW:
        subject = Area((944 if swapped else 24) + creep, screen.y - 536 + creep, 936, 936)
        words = Area((40 if swapped else 1016) + creep, screen.y - 400 + creep / 2, 880, 800)
        title = Area(subject.left + 10, subject.top - 90, 880, 58)
        legend = Area(subject.left + 22, subject.bottom + 56, 892, row.height)
    else:
        subject = Area((944 if swapped else 24) + creep, screen.y - 476 + creep, 936, 936)
        words = Area((40 if swapped else 1016) + creep, screen.y - 400 - row.height / 2 + creep / 2, 880, 800)
        title = words._replace(top=words.top - 76, height=58)
        legend = Area(words.left, words.bottom + 70, 852, row.height)
    return dataclasses.replace(usual, subject=subject, caption=words, title=title, legend=(legend,))


@view.register
def attract(scene: Attract, pen: Pen) -> Iterator[Layer]:
    area = pen.layout.subject
    yield _question(pen.layout, pen.language, scene.caption(), bool(pen.museum.name or pen.museum.logo))
    words = pen.layout.caption
    row = Area(words.left + 4, words.bottom - (90 if pen.layout.upright else 76), words.width - 24, 68)
    yield signature(pen.language, pen.museum, row)
    yield _hint(pen.layout, pen.language, scene.keyboard, scene.dead_buttons.stand_in)
    if scene.gallery:
        cells = (cell for row in area.rows(2) for cell in row.columns(3))
        for entry, cell in zip(scene.gallery, cells, strict=False):
            yield from tile(pen, entry, cell, moving=True)
    else:
        grid = Grid(area.left + 15, area.top + 15, (area.width - 30) / BOARD_SIZE)
        yield board.floor(grid)
        yield from at_work(scene.run.machine, grid, scene.run, scene.felt, pen)


@lru_cache(maxsize=2)
def _question(layout: Layout, language: Language, caption: Caption, signed: bool) -> Layer:
    words = layout.caption
    room = UPRIGHT_QUESTION if layout.upright else QUESTION
    question = set_in_room(language, caption.headline, room)
    if signed and len(question.lines) == room.lines:  # it gives way to the museum's name
        words = words._replace(height=words.height - 90)
        question = set_in_room(language, caption.headline, replace(room, size=120 if layout.upright else 128))
    height = question.leading * len(question.lines)
    top = words.top + max(0, (words.height - height - 210) / 2) - 24
    below = top + height + max(64, 0.6 * question.size * any(line.spans for line in question.lines))
    return question.marks(INK, words.left, top + question.leading, column=words.width - 20) + write(
        language, caption.body, words.left + 4, below, DIM, column=words.width - 24
    )


@lru_cache(maxsize=2)
def _hint(layout: Layout, language: Language, keyboard: bool, standing: StandIn | None) -> Layer:
    x, y = layout.caption.left + 4, max(layout.legend[0].top - 38, layout.caption.bottom + 32)
    if standing:
        words = note("Use this button for “{button}”.", button=BUTTON_NAMES[standing.dead])
        return icon(standing.dead, language.code, standing.host).at(x + 30, y), *write(
            language, words, x + 76, y
        )
    return write(language, KEYS, x, y, DIM) if keyboard else ()
