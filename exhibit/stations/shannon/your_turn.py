"""The visitor finds the goal in the dark, and then sees how the machine did in the same maze."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from exhibit.core.commands import Sound
from exhibit.core.texts import TOWARDS, Caption, action, body, headline, speech, title
from exhibit.maze.grid import DIRECTIONS, EAST, Direction, Square
from exhibit.maze.machine import placed, steps
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.visit.board_touches import FINGER
from exhibit.visit.clock import Chore
from exhibit.visit.scene import Activity, Control, Scene, Touchable, arrows
from exhibit.visit.tally import Tally
from exhibit.visit.visit import Visit

MOST_MOVES = 999


class YourTurn(Scene):
    name = "your turn"
    title = title("Your turn")

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._deal()

    def _deal(self) -> None:
        self.maze = maze = self.visit.mazes.another()
        self.machines_try = Tally(maze.start)
        self._trying = self._machine_tries()
        self._chore = Chore(self.visit.clock, self._trying)
        self.tally = Tally(maze.start)
        self.last = EAST, False  # the way that it last tried, and whether it bumped
        self.stepped_at = -math.inf

    def _machine_tries(self) -> Iterator[None]:
        """Out of sight, between frames."""
        maze = self.maze
        for step in steps(placed(RelayMachine.switched_on(), maze, maze.start), maze, maze.start):
            self.machines_try.count(step.direction, step.bumped, -math.inf)
            yield

    def activities(self) -> Sequence[Activity]:
        return (self._chore,)

    @property
    def found(self) -> bool:
        return self.tally.square in self.maze.goals

    def caption(self) -> Caption:
        if self.found:
            yours, its = self.tally.tries, self.machines_try.tries
            if yours < its:
                verdict = headline("You beat the machine!")
            else:
                verdict = (
                    headline("The machine was quicker!") if its < yours else headline("You found it. A draw!")
                )
            return Caption(
                verdict,
                body(
                    "Counting moves and bumps, you took {yours} and it took {its}. It remembers its way with one arrow for each square.",
                    yours=yours,
                    its=its,
                ),
            )
        advice = body(
            "Like the machine, you cannot see the walls or the goal. Feel your way with the arrow buttons."
        )
        return Caption(headline("Find the goal in the dark."), advice)

    def controls(self) -> Sequence[Control]:
        if self.found:
            return Control(action("Another maze"), go=self._deal), self.visit.navigator.to_menu
        guess = Control(action("Guess"), go=lambda: self._try(self.visit.random.choice(DIRECTIONS)))
        return guess, arrows(action("Feel your way"), self._try), self.visit.navigator.to_menu

    def touches(self) -> Mapping[str, Touchable]:
        """A tap on a square, or a drag of the finger to it, tries one step that way."""
        if self.found:
            return {}
        tries = {
            str(it): partial(self._try_towards, it) for it in self.maze.squares if it != self.tally.square
        }
        return {FINGER: Touchable(drop=tries), **{name: Touchable(step) for name, step in tries.items()}}

    def _try_towards(self, square: Square) -> None:
        here = self.tally.square
        east, north = square.column - here.column, square.row - here.row
        if not self.found:
            self._try(max(DIRECTIONS, key=lambda way: way.delta[0] * east + way.delta[1] * north))

    def _try(self, way: Direction) -> None:
        visit, square = self.visit, self.tally.square
        if self.tally.tries >= MOST_MOVES:
            self._deal()
            return
        blocked = self.maze.blocked(square, way)
        self.last, self.stepped_at = (way, blocked), visit.clock.now
        self.tally.count(way, blocked, visit.clock.now)
        if self.found:
            deque(self._trying, maxlen=0)  # whatever is left of the machine's try
        if blocked:
            visit.voice.narrate(speech("Bump! A wall {towards}.", towards=TOWARDS[way]))
        else:
            visit.voice.narrate(speech("Square {square}.", square=self.tally.square))
        visit.sounds.play(Sound.BELL if self.found else Sound.BUMP if blocked else Sound.CLICK)
