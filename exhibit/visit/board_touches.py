"""Changing the maze by hand, on any screen that shows the board."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.maze.grid import Maze, Slot, Square
from exhibit.visit.mazes import Mazes
from exhibit.visit.scene import Touchable
from exhibit.visit.sounds import Sounds

FINGER = "finger"  # the target of whatever runs the maze


class BoardTouches:
    """A drag only puts walls in, and a tap puts one in or takes it out. Nothing here takes the goal away.

    A tap on an empty square puts the goal there if there is none to drag; with `click_moves_goal`, always.
    """

    def __init__(self, mazes: Mazes, sounds: Sounds, click_moves_goal: bool) -> None:
        self._mazes, self._sounds, self._click_moves_goal = mazes, sounds, click_moves_goal

    def beneath(self, scenes: Mapping[str, Touchable]) -> dict[str, Touchable]:
        """A scene's table with the board's. Where the scene only takes over a tap, the board keeps the drag."""
        table = self.table()
        for name, own in scenes.items():
            table[name] = (
                replace(table[name], tap=own.tap) if name in table and not (own.over or own.drop) else own
            )
        return table

    def table(self) -> dict[str, Touchable]:
        maze = self._mazes.shown
        draw = {str(slot): partial(self._put_wall, slot) for slot in maze.slots}
        table = {str(slot): Touchable(partial(self._toggle, slot), over=draw) for slot in maze.slots}
        by_a_tap = self._click_moves_goal or not maze.goals
        for square in maze.squares:
            if square in maze.goals:
                moves = {str(to): partial(self._move_goal, {square}, to) for to in maze.squares}
                table[str(square)] = Touchable(drop=moves)
            else:
                tap = partial(self._move_goal, set(maze.goals), square) if by_a_tap else None
                table[str(square)] = Touchable(tap, over=draw)
        table[FINGER] = Touchable(drop={str(to): partial(self._move_start, to) for to in maze.squares})
        return table

    def _toggle(self, slot: Slot) -> None:
        self._make(self._mazes.shown.changed([slot]))

    def _put_wall(self, slot: Slot) -> None:
        if slot not in self._mazes.shown.walls:
            self._toggle(slot)

    def _move_goal(self, away_from: set[Square], to: Square) -> None:
        maze = self._mazes.shown
        self._make(replace(maze, goals=maze.goals - away_from | {to}))

    def _move_start(self, to: Square) -> None:
        self._make(replace(self._mazes.shown, start=to))

    def _make(self, maze: Maze) -> None:
        if maze != self._mazes.shown:
            self._sounds.play(Sound.CLICK)
            self._mazes.edit(maze)
