"""Our own texts, cards and mazes."""

from functools import cache
from pathlib import Path

import msgspec
import polib

from assets import FOLDER
from exhibit.core import texts as words
from exhibit.core.content import Content
from exhibit.core.texts import Fonts, Language
from exhibit.files.catalogues import catalogue_of, forms_of
from exhibit.files.errors import BadInput
from exhibit.maze.files import read_maze
from exhibit.maze.grid import BOARD_SIZE, EMPTY_BOARD, Maze, Square
from exhibit.pages.history.scene import CARDS
from exhibit.screen.lettering import BOLD, REGULAR

TEXTS = FOLDER / "texts"
TEMPLATE = TEXTS / "theseus.pot"
OUR_FONTS = Fonts(REGULAR, BOLD)


@cache
def ours() -> Content:
    languages = {"en": Language("en", OUR_FONTS)}
    for path in sorted(TEXTS.glob("*.po")):
        catalogue = catalogue_of(polib.pofile(path, encoding="utf-8"), [])  # the tests check ours for flaws
        texts = {(entry.msgctxt, entry.msgid): forms_of(entry) for entry in catalogue.translated}
        languages[path.stem] = Language(
            path.stem, OUR_FONTS, texts, catalogue.plural_rule() or words.english_form
        )
    mazes = tuple(read_maze(path).maze for path in sorted((FOLDER / "mazes").glob("*.txt")))
    order = sorted(languages, key=lambda code: ("en", "de", "fr", "es", code).index(code))
    return Content({code: languages[code] for code in order}, tuple(CARDS.values()), mazes)


def for_the_board(
    path: Path, start: Square = EMPTY_BOARD.start, goals: frozenset[Square] | None = None
) -> Maze:
    """A maze file that fits the board. A start or goal that it does not mark is as given, or A5 and E1."""
    file = read_maze(path)
    maze = file.maze
    if (maze.width, maze.height) != (BOARD_SIZE, BOARD_SIZE):
        raise BadInput(
            f"{path}: the maze is {maze.width}×{maze.height}, but the board is {BOARD_SIZE}×{BOARD_SIZE}"
        )
    return msgspec.structs.replace(
        maze,
        start=maze.start if file.start_marked else start,
        goals=maze.goals if file.goals_marked or goals is None else goals,
    )
