"""Change walls, goal and start with the buttons alone."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, Phrase, action, between, body, headline, speech, title
from exhibit.maze.grid import BOARD_SIZE, NORTH, Direction, Maze, Slot, Square
from exhibit.visit.finger import PARKING
from exhibit.visit.scene import Control, Scene, Touchable, arrows
from exhibit.visit.visit import Visit


def moved(cursor: Square | Slot, way: Direction, maze: Maze) -> Square | Slot:
    """Half a square on, from a square to a slot and back; or along a row of slots. It stops at the rim."""
    if isinstance(cursor, Square):
        beyond = Slot.beside(cursor, way)
    elif way in (cursor.side, cursor.side.opposite):
        return cursor.between[way is cursor.side]
    else:
        beyond = Slot(cursor.square.step(way), cursor.side)
    return beyond if beyond in maze.slots else cursor


def change_of(slot: Slot, maze: Maze) -> Phrase:
    """The name of the button that changes this slot."""
    return action("Take wall out") if slot in maze.walls else action("Put wall in")


class Editor(Scene):
    name = "editor"
    title = title("Change the maze")
    shows_board = True

    def __init__(self, visit: Visit, back_to: Scene) -> None:
        self.visit = visit
        self.back_to, self.goal_words = back_to, back_to.goal_words
        self.cursor: Square | Slot = Slot(Square(BOARD_SIZE // 2, BOARD_SIZE // 2), NORTH)
        self.choosing = False  # what to put on the square

    def caption(self) -> Caption:
        maze, cursor = self.visit.mazes.shown, self.cursor
        if self.visit.finger.in_the_way:
            return PARKING
        if isinstance(cursor, Slot):
            if cursor in maze.walls:
                return Caption(
                    headline("A wall {between}", between=between(cursor)),
                    body("Press Go to take it out. The arrow buttons move the marker."),
                )
            return Caption(
                headline("A gap {between}", between=between(cursor)),
                body("Press Go to put a wall in. The arrow buttons move the marker."),
            )
        here = []
        if cursor in maze.goals:
            here.append(self.goal_words.is_here)
        if cursor == maze.start:
            here.append(speech("The start is here."))
        advice = self.goal_words.how_to_place if self.choosing else self.goal_words.how_to_choose
        return Caption(headline("Square {square}", square=cursor), advice, tuple(here))

    def controls(self) -> Sequence[Control]:
        maze, cursor = self.visit.mazes.shown, self.cursor
        if isinstance(cursor, Slot):
            go = Control(change_of(cursor, maze), go=partial(self._change, cursor))
        elif self.choosing:
            return self._choices(cursor, maze)
        else:
            go = Control(self.goal_words.or_start, go=self._toggle_choice)
        return (
            go,
            arrows(action("Move"), self._move),
            Control(action("Done"), back=partial(self.visit.navigator.show, self.back_to)),
        )

    def _choices(self, square: Square, maze: Maze) -> Sequence[Control]:
        if square in maze.goals:
            label, goals = self.goal_words.take_away, maze.goals - {square}
        else:
            label, goals = self.goal_words.put_here, frozenset({square})
        return (
            Control(label, up=partial(self._make, replace(maze, goals=goals))),
            Control(action("Start here"), down=partial(self._make, replace(maze, start=square))),
            Control(action("Cancel"), go=self._toggle_choice, back=self._toggle_choice),
        )

    def touches(self) -> Mapping[str, Touchable]:
        """A tap on a square offers the goal and the start, for those who cannot drag them. The marker follows a tap."""
        maze = self.visit.mazes.shown
        return {
            **{str(square): Touchable(partial(self._choose_for, square)) for square in maze.squares},
            **{str(slot): Touchable(partial(self._change, slot)) for slot in maze.slots},
        }

    def _change(self, slot: Slot) -> None:
        self.cursor = slot
        self._make(self.visit.mazes.shown.changed([slot]))

    def _choose_for(self, square: Square) -> None:
        self.cursor, self.choosing = square, True

    def _move(self, way: Direction) -> None:
        self.cursor = moved(self.cursor, way, self.visit.mazes.shown)

    def _toggle_choice(self) -> None:
        self.choosing = not self.choosing

    def _make(self, maze: Maze) -> None:
        self.choosing = False
        self.visit.sounds.play(Sound.CLICK)
        self.visit.mazes.edit(maze)


def change_maze(visit: Visit, back_to: Scene) -> Control:
    return Control(action("Change maze"), left=lambda: visit.navigator.show(Editor(visit, back_to)))
