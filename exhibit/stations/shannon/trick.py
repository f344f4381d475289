"""The third act: find a trap for this memory, and guide the visitor in setting it."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, between, body, headline, speech
from exhibit.maze.grid import Maze, Slot, Square
from exhibit.maze.machine import trip
from exhibit.maze.routes import distances
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import Shannon
from exhibit.stations.shannon.trap import Trap, search
from exhibit.visit.clock import Chore
from exhibit.visit.finger import PARKING
from exhibit.visit.visit import Visit

OTHER_STARTS = 6


def learned(rules: Shannon, maze: Maze) -> tuple[RelayMachine, frozenset[Square]]:
    """The machine after a run that nobody sees, and the squares that it has felt."""
    run = trip(rules, maze)
    return RelayMachine.remembering(run.machine), frozenset(run.path)


class Trick:
    def __init__(
        self, visit: Visit, machine: RelayMachine, felt: frozenset[Square], then: "Callable[[Trick], None]"
    ) -> None:
        self.visit = visit
        self.machine, self.felt = machine, felt  # others, if the trap is in a maze of ours
        self.awaited = False  # Go was pressed before the trap was found
        self._changes_left = 0
        self.trap: Trap | None = None
        self.asked_in = visit.mazes.shown
        self.chore = Chore(visit.clock, self._plan(), 20, partial(then, self))

    def _plan(self) -> Iterator[None]:
        for maze in self._mazes_to_try():
            for trap in search(self.machine.rules, maze):
                if trap:
                    self.trap = trap
                    return
                yield

    def _mazes_to_try(self) -> Iterator[Maze]:
        """The visitor's, from several starts; then ours, each of which a fresh machine learns first."""
        maze, mazes = self.asked_in, self.visit.mazes.ours
        farthest_first = reversed(distances(maze, *maze.goals))
        others = [square for square in farthest_first if square != maze.start and square not in maze.goals]
        yield from (replace(maze, start=start) for start in (maze.start, *others[:OTHER_STARTS]))
        for ours in self.visit.random.sample(mazes, len(mazes)):
            self.machine, self.felt = learned(Shannon.switched_on(ours.width, ours.height), ours)
            yield ours

    @property
    def unchanged(self) -> Maze:
        """The maze in which the trap is to be set."""
        assert self.trap
        return self.trap.maze.changed(self.trap.changes)

    @property
    def to_do(self) -> tuple[Slot, ...]:
        if not self.trap:
            return ()
        different = self.visit.mazes.shown.walls ^ self.trap.maze.walls
        return tuple(slot for slot in self.trap.changes if slot in different)

    @property
    def own_idea(self) -> bool:
        """The visitor has made a change that is no part of the trap."""
        return bool(self.trap and self.visit.mazes.shown.changed(self.to_do) != self.trap.maze)

    @property
    def waiting(self) -> bool:
        """For the finger to park, before anyone is asked to reach in."""
        return self.visit.finger.busy and self.visit.mazes.on_board

    def make_one_change(self) -> None:
        self.visit.mazes.edit(self.visit.mazes.shown.changed(self.to_do[:1]))

    def confirm(self) -> None:
        """Called at each change of the maze, to acknowledge a change that was asked for."""
        before, self._changes_left = self._changes_left, len(self.to_do)
        if self._changes_left < before and not self.own_idea:
            self.visit.sounds.play(Sound.YES)
            self.visit.voice.narrate(speech("That’s the one."))

    def caption(self) -> Caption:
        visit, to_do = self.visit, self.to_do
        if not self.trap:
            return Caption(
                headline("Now let’s trick it."), body("We are looking for a way to fool its memory …")
            )
        if self.waiting:
            return PARKING
        if self.own_idea:
            return Caption(
                headline("A trick of your own!"), body("Will its old arrows still work? Press Go to see.")
            )
        if not to_do:
            return Caption(
                headline("The trap is set."),
                body("The machine still trusts its old arrows. Press Go and watch where they lead."),
            )
        slot, total = to_do[0], len(self.trap.changes)
        number = total - len(to_do) + 1
        if slot in visit.mazes.shown.walls:
            what = headline("Trick it: take a wall out ({number} of {total})", number=number, total=total)
        else:
            what = headline("Trick it: put a wall in ({number} of {total})", number=number, total=total)
        if number == 1 and self.unchanged.walls != self.asked_in.walls:
            how = body(
                "Your maze was too good for us, so it learned one of ours. Press Right for the wall {between}.",
                between=between(slot),
            )
        elif visit.mazes.on_board and visit.mazes.real_board:
            how = body(
                "Do it on the board, at the mark {between}. Or press Go, and we will set the trap on screen.",
                between=between(slot),
            )
        else:
            how = body(
                "Press Right to do it, at the mark {between}. Or press Go, and we will set the whole trap.",
                between=between(slot),
            )
        return Caption(what, how)
