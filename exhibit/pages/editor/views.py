"""The maze by itself: as it is changed, with a key to its signs."""

from collections.abc import Iterator
from functools import lru_cache, singledispatch

from exhibit.core.finger import Pose
from exhibit.core.texts import Caption, Language, Phrase, item
from exhibit.maze.grid import Maze
from exhibit.pages.editor.scene import Editor
from exhibit.screen import board
from exhibit.screen.layout import Area
from exhibit.screen.lettering import write
from exhibit.screen.palette import BLUE, WALL
from exhibit.screen.panels import Pen, caption, panels, view
from exhibit.screen.sprites import Box, Layer, Mark, Sprite, group
from exhibit.visit.scene import Scene

SIGN = 155  # the pitch at which the key's signs are drawn
MARKER = group(Box(BLUE, 130, 44, 22, 6).about(0, 0))
START = board.tip(SIGN), item("Start")
PARTITION = group(Box(WALL, 120, 11, 5).about(0, 0)), item("Wall")


@singledispatch
def goal_of(scene: Scene, pitch: float) -> Sprite:
    """A station whose goal looks different registers its own."""
    return board.goal_sign(pitch)


def with_key(
    scene: Scene, maze: Maze, words: Caption, pen: Pen, last: tuple[Sprite, Phrase] | None
) -> Iterator[Layer]:
    """The maze of this scene, with a key that may end in one more sign."""
    layout = pen.layout
    key = START, (goal_of(scene, SIGN), scene.goal_words.name), PARTITION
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
def _key(area: Area, language: Language, signs: tuple[tuple[Sprite, Phrase], ...]) -> Layer:
    marks: list[Mark] = []
    for row, (sprite, name) in enumerate(signs):
        y = area.y + (row - (len(signs) - 1) / 2) * 116
        marks += sprite.at(area.left + 130, y), *write(language, name, area.left + 250, y)
    return tuple(marks)


@view.register
def editor(scene: Editor, pen: Pen) -> Iterator[Layer]:
    yield from with_key(
        scene.back_to, scene.visit.mazes.shown, scene.caption(), pen, (MARKER, item("Your marker"))
    )
    yield board.marker(pen.layout.board, scene.cursor)
