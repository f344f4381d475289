"""The maze on screen, the board in the cabinet, and the mazes of ours that can stand in for them."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from exhibit.core.cabinet import Cabinet, PartName
from exhibit.core.commands import Command, SetBoard
from exhibit.core.content import Content
from exhibit.core.events import BoardRead
from exhibit.core.faults import Fault
from exhibit.core.finger import Expect
from exhibit.core.preferences import Choices
from exhibit.maze.grid import Maze, Slot, Square
from exhibit.visit.choices import StaffChoices
from exhibit.visit.faults import Faults
from exhibit.visit.scene import Action
from hardware.causes import Cause


class Mazes:
    """`changed` is given the maze on screen as it was, whenever it changes during a visit."""

    def __init__(
        self,
        content: Content,
        cabinet: Cabinet,
        choices: StaffChoices,
        faults: Faults,
        random: Random,
        do: Callable[[Command], None],
        changed: Callable[[Maze], None],
    ) -> None:
        self.ours, self.saved = content.mazes, content.saved_mazes
        self.real_board, self._has_board = PartName.BOARD in cabinet.real, cabinet.has(PartName.BOARD)
        self._choices, self._faults, self._random = choices, faults, random
        self._do, self._changed = do, changed
        self.shown = self.board = self.kept = self.ours[0]
        self.switches: BoardRead | None = None  # as read, with those that are out of use
        self.goal_taken = False  # by this visitor, who therefore wants to see what happens without one
        self.usual_start = self.board.start

    def take_up(self, content: Content) -> None:
        """The board follows the new first maze from the next reset, unless a script has kept another."""
        if self.kept == self.ours[0]:
            self.kept = content.mazes[0]
            self.usual_start = self.kept.start
        self.ours, self.saved = content.mazes, content.saved_mazes
        self.reread()

    def forget(self) -> None:
        """Show the board again."""
        self.shown = self.board = replace(self.board, start=self.usual_start)
        self.goal_taken = False

    def restore_board(self) -> None:
        """Undo what visitors did to a virtual board."""
        if not self.real_board:
            self._lay_out(self.kept)
            self.usual_start = self.kept.start
            self.forget()

    def _lay_out(self, maze: Maze) -> None:
        """On a virtual board, at once: if each piece had to settle, a reading could undo the next change."""
        self._do(SetBoard(maze.walls, maze.goals, by_hand=False))
        self.switches = BoardRead(maze.walls, maze.goals)
        self.reread()

    def move_piece(self, place: Slot | Square) -> None:
        """As a hand would on a virtual board, so that it is read as a real one is."""
        now = self.switches or self.board
        if isinstance(place, Slot):
            self._do(SetBoard(now.walls ^ {place}, now.goals))
        else:
            self._do(SetBoard(now.walls, frozenset({place}) - now.goals))

    def keep(self, maze: Maze) -> None:
        """What a virtual board goes back to between visitors."""
        self.kept = maze

    @property
    def on_board(self) -> bool:
        """The maze on screen is the one in the cabinet."""
        return self.shown.walls == self.board.walls and self.shown.goals == self.board.goals

    @property
    def board_in_use(self) -> bool:
        return not self._choices.chosen.without_board and Fault(Cause.BOARD_LOST) not in self._faults.all

    def another(self) -> Maze:
        others = [maze for maze in self.ours if maze.walls != self.shown.walls]
        return self._random.choice(others or self.ours)

    def show(self, maze: Maze) -> None:
        """Put a maze on screen and leave the board as it is."""
        before, self.shown = self.shown, maze
        if maze != before:
            self.goal_taken = not maze.goals and (self.goal_taken or bool(before.goals))
            self._changed(before)

    def take_goal_away(self) -> None:
        self.show(replace(self.shown, goals=frozenset()))
        self.goal_taken = True

    def edit(self, maze: Maze) -> None:
        """The visitor's change: to a virtual board itself, or else on screen."""
        self.board = replace(self.board, start=maze.start)
        if not self.real_board:
            self._lay_out(maze)
        self.show(maze)

    def move_start(self, square: Square, by_visitor: Action) -> None:
        """From outside the scenes. `by_visitor` is called before a change is shown."""
        self.usual_start = square
        if square != self.shown.start:
            by_visitor()
            self.board = replace(self.board, start=square)
            self.show(replace(self.shown, start=square))

    def read(self, switches: BoardRead, by_visitor: Action | None) -> None:
        """`by_visitor` is called before a change is shown. The first reading, or one without it, is silent."""
        first, self.switches = self.switches is None, switches
        before, start = self.board, (self.shown if self.on_board else self.board).start
        self.reread()
        if self.board == before:
            return
        if first or not by_visitor:
            self.shown = self.board
        else:
            by_visitor()
            self.show(replace(self.board, start=start))

    def reread(self) -> None:
        """Take the board from its switches, less what staff have taken out of use, and tell the finger."""
        # With no board, what staff took out of use while there was one no longer counts.
        chosen = self._choices.chosen if self._has_board else Choices()
        ours = replace(self.ours[0], start=self.board.start)
        if self.switches is None:
            self.board = ours
            return
        walls = frozenset(slot for slot in self.switches.walls if str(slot) not in chosen.unused_slots)
        goals = frozenset(jack for jack in self.switches.goals if str(jack) not in chosen.unused_jacks)
        self._do(Expect(walls))
        self.board = ours if chosen.without_board else replace(self.board, walls=walls, goals=goals)
