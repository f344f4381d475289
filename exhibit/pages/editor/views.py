"""The maze by itself: as it is changed, with a key to its signs."""

from collections.abc import Iterator
from functools import lru_cache, singledispatch
from typing import NamedTuple

from exhibit.core.finger import Pose
from exhibit.core.texts import Caption, Language, Phrase, item, note
from exhibit.maze.grid import Maze, Square
from exhibit.pages.editor.scene import Editor
from exhibit.screen import board
from exhibit.screen.layout import Area
from exhibit.screen.lettering import write
from exhibit.screen.palette import BLUE, DIM, WALL
from exhibit.screen.panels import Pen, caption, panels, view
from exhibit.screen.sprites import Box, Layer, Mark, Sprite, group
from exhibit.visit.scene import Scene

SIGN = 155  # the pitch at which the key's signs are drawn
DRAG_IT = note("Drag it to another square")
PLACE_IT = note("Touch a square to place it")


class KeyEntry(NamedTuple):
    sign: Sprite
    name: Phrase
    by_touch: Phrase | None = None  # how to change it on a touch screen


START = KeyEntry(board.tip(SIGN), item("Start"), DRAG_IT)
PARTITION = KeyEntry(
    group(Box(WALL, 120, 11, 5).about(0, 0)), item("Wall"), note("Touch a line, or draw along it")
)
SLOT_MARKER = KeyEntry(group(Box(BLUE, 130, 44, 22, 6).about(0, 0)), item("Your marker"))
SQUARE_MARKER = SLOT_MARKER._replace(sign=group(Box(BLUE, 88, 88, 14, 6).about(0, 0)))


@singledispatch
def goal_of(scene: Scene, pitch: float) -> Sprite:
    """A station whose goal looks different registers its own."""
    return board.goal_sign(pitch)


def with_key(scene: Scene, maze: Maze, words: Caption, pen: Pen, last: KeyEntry | None) -> Iterator[Layer]:
    """The maze of this scene, with a key that may end in one more sign."""
    layout = pen.layout
    key = (
        START,
        KeyEntry(goal_of(scene, SIGN), scene.goal_words.name, DRAG_IT if maze.goals else PLACE_IT),
        PARTITION,
    )
    yield panels(layout.subject, layout.detail, layout.caption)
    yield board.floor(layout.board, named=True)
    yield tuple(
        goal_of(scene, layout.board.pitch).at(*layout.board.middle(*goal)) for goal in sorted(maze.goals)
    )
    yield board.walls(layout.board, maze.walls)
    yield board.finger(layout.board, Pose(*maze.start))
    yield _key(layout.detail, pen.language, (*key, last) if last else key)
    yield caption(pen, words)


@lru_cache(maxsize=2)
def _key(area: Area, language: Language, entries: tuple[KeyEntry, ...]) -> Layer:
    marks: list[Mark] = []
    for row, (sign, name, by_touch) in enumerate(entries):
        x, y = area.x - 40, area.y + (row - (len(entries) - 1) / 2) * 116
        if language.touch:
            x = area.left + 230
            marks += write(language, by_touch, x + 250, y, DIM, centred=True, width=440) if by_touch else ()
        marks += sign.at(x - 110, y), *write(language, name, x, y)
    return tuple(marks)


@view.register
def editor(scene: Editor, pen: Pen) -> Iterator[Layer]:
    marker = SQUARE_MARKER if isinstance(scene.cursor, Square) else SLOT_MARKER
    yield from with_key(scene.back_to, scene.visit.mazes.shown, scene.caption(), pen, marker)
    yield board.marker(pen.layout.board, scene.cursor)
