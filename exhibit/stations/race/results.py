"""The whole race, worked out before any of it is shown."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby, islice

from exhibit.core.programs import Runner
from exhibit.maze.detour import detour
from exhibit.maze.grid import Direction, Maze, Square
from exhibit.maze.machine import Halt, Machine, placed, steps
from exhibit.maze.recording import Replay
from exhibit.maze.routes import shortest
from exhibit.stations import registry
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.visit.strategies import Strategies

MOST_TRIES = 2000  # moves and bumps, after which a run is stopped
STEPS_A_SLICE = 12  # between pauses for a frame. One step of Shannon's circuit is a slice by itself.


class Heat(IntEnum):
    """By the number of the run."""

    FIRST = 1
    SECOND = 2
    TENTH = 10
    WALL_MOVED = 11


@dataclass(frozen=True, eq=False)
class Attempt:
    """One machine's run. `path` has the start, and then where each move or bump left it."""

    ways: tuple[Direction, ...]
    path: tuple[Square, ...]
    halt: Halt | None  # None if it had to be stopped

    @property
    def tries(self) -> int:
        return len(self.ways)

    @property
    def reached(self) -> bool:
        return self.halt is Halt.GOAL

    def route(self, tries: int) -> list[Square]:
        """The squares that it has moved through after so many tries."""
        return [square for square, _ in groupby(self.path[: tries + 1])]


@dataclass(frozen=True, eq=False)
class HeatResult:
    maze: Maze
    shortest: int
    attempts: dict[str, Attempt]

    @property
    def winners(self) -> list[str]:
        tries = {name: attempt.tries for name, attempt in self.attempts.items() if attempt.reached}
        return [name for name in tries if tries[name] == min(tries.values())]


class Results:
    """The maze must have a way through. `heats` fills as `work` is done; there may be no wall to move."""

    def __init__(self, maze: Maze, seed: int, strategies: Strategies) -> None:
        self.maze, self._strategies = maze, strategies
        self.machines = {name: on(maze.width, maze.height, seed) for name, on in registry.machines().items()}
        self.machines |= dict.fromkeys(strategies.names, Replay())
        self.heats: dict[Heat, HeatResult] = {}

    def work(self) -> Generator[None, None, None]:
        machines = dict(self.machines)
        for run in range(1, Heat.TENTH + 1):
            yield from self._record(machines, self.maze, forget=run == 1)
            result = yield from _run_all(machines, self.maze)
            if run in tuple(Heat):
                self.heats[Heat(run)] = result
        routes = [attempt.route(attempt.tries) for attempt in result.attempts.values() if attempt.reached]
        yield
        if moved := detour(self.maze, routes):
            yield from self._record(machines, moved, forget=False)
            self.heats[Heat.WALL_MOVED] = yield from _run_all(machines, moved)

    def _record(self, machines: dict[str, Machine], maze: Maze, forget: bool) -> Generator[None, None, None]:
        """Each program's next run. One that has failed is out of the race, or a hang would be waited for eleven times."""
        for name in self._strategies.names:
            if forget or machines[name].choose() is Halt.GOAL:
                self._strategies.ask(runner := Runner(name, "race"), maze, forget)
                while not (recording := self._strategies.take(runner)):
                    yield
                machines[name] = Replay(recording)
            else:
                machines[name] = Replay()


def _run_all(machines: dict[str, Machine], maze: Maze) -> Generator[None, None, HeatResult]:
    """Each machine is replaced by itself as the run leaves it."""
    attempts = {}
    for name, machine in machines.items():
        machine = placed(machine, maze, maze.start)
        ways, path = [], [maze.start]
        yield
        for step in islice(steps(machine, maze, maze.start), MOST_TRIES):
            machine = step.machine
            ways.append(step.direction)
            path.append(step.square)
            if isinstance(machine, RelayMachine) or len(ways) % STEPS_A_SLICE == 0:
                yield
        choice, machines[name] = machine.choose(), machine
        attempts[name] = Attempt(tuple(ways), tuple(path), choice if isinstance(choice, Halt) else None)
    return HeatResult(maze, shortest(maze) or 0, attempts)
