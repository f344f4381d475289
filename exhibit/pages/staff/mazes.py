"""Saving the maze on the board as one of the museum's, and deleting those that were saved."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from msgspec.structs import replace

from exhibit.core.commands import DeleteMaze, SaveMaze, Sound
from exhibit.core.texts import Phrase, action, body, item
from exhibit.maze.grid import Maze
from exhibit.maze.routes import shortest
from exhibit.pages.staff.pages import Page, Row, Sign
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Scene

MOST_SAVED = 50


class MazesPage(Page):
    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        super().__init__(tools, heading, parent, self._rows)
        self._saving: Maze | None = None

    def _rows(self, _: Page) -> Sequence[Row]:
        return self._board_row(), *(self._saved_row(*saved) for saved in self.tools.visit.mazes.saved.items())

    def _board_row(self) -> Row:
        mazes = self.tools.visit.mazes
        maze, name = mazes.board, item("Save the maze on the board")
        if maze in mazes.ours:
            self._saving = None
            return Row(name, body("This maze is already among the museum’s."), sign=Sign.GOOD, picture=maze)
        if maze == self._saving:
            why = body("It is being saved. If this takes more than a minute, look under Health.")
        elif not shortest(maze):
            why = body("First give it a goal, and a way there from the start.")
        elif len(mazes.saved) >= MOST_SAVED:
            why = body("There is no room for more. Delete one first.")
        else:
            what = body("It will be shown while nobody is here, and offered to visitors as one of ours.")
            return Row(name, what, partial(self._save, maze), action("Save"), picture=maze)
        return Row(name, why, sign=Sign.WARNING, picture=maze)

    def _save(self, maze: Maze) -> None:
        self._saving = maze
        self.tools.do(SaveMaze(maze))
        self.tools.visit.sounds.play(Sound.YES)

    def _saved_row(self, name: str, maze: Maze) -> Row:
        asking = self.confirming(
            item("Delete this maze"),
            body("Visitors will not see it again. The board stays as it is."),
            partial(self.tools.do, DeleteMaze(name)),
            maze,
        )
        return replace(
            asking,
            label=item("Saved maze"),
            blurb=body("Staff saved this from the board. Choose it to delete it."),
            value=PurePath(name).stem[:8],
        )
