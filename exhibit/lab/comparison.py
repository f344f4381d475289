"""Many mazes by many machines and programs, on every core."""

import signal
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import lru_cache, partial
from multiprocessing import active_children
from os import cpu_count
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from exhibit.files.errors import BadInput
from exhibit.host.ending import SIGNALS
from exhibit.maze.files import read_maze
from exhibit.maze.grid import Maze
from exhibit.maze.machine import LIMIT, Machine, Trip, trips
from exhibit.maze.routes import enough_to_show, shortest
from exhibit.services.programs.program import Program
from exhibit.stations.registry import machines

MOST_CORES = 61  # Windows waits for no more
MOST_HANGS = 3  # in a row on one core, after which a program is no longer waited for
_hangs: Counter[str] = Counter()


class Trial(NamedTuple):
    """One machine or program in one maze, with one seed."""

    file: Path
    name: str
    seed: int


class RunRow(Struct, frozen=True):
    maze: str
    machine: str
    seed: int
    run: int
    reached: bool
    moves: int
    bumps: int
    shortest: int | None  # None if there is no way
    reason: str | None  # why it did not arrive


class BadFile(Struct, frozen=True):
    maze: str
    reason: str


Outcome = list[RunRow] | BadFile


def compare(
    trials: Sequence[Trial], programs: Mapping[str, str], runs: int, limit: int | None
) -> Generator[Outcome, None, None]:
    """In the order of the trials. `programs` are the commands by name; any other name is a machine's."""
    run, cores = partial(_run, programs, runs, limit), min(cpu_count() or 1, len(trials), MOST_CORES)
    size = min(32, 1 + len(trials) // (16 * cores))
    with ProcessPoolExecutor(cores, initializer=_leave_signals_to_the_parent) as pool:
        try:
            # Not by `pool.map`, which cancels what is left, so that the pool complains when its workers are ended.
            batches = [pool.submit(_each, run, trials[at : at + size]) for at in range(0, len(trials), size)]
            for batch in batches:
                yield from batch.result()
        except BaseException:
            _end_workers()
            raise


def _each(run: Callable[[Trial], Outcome], trials: Sequence[Trial]) -> list[Outcome]:
    return [*map(run, trials)]


def _leave_signals_to_the_parent() -> None:
    """It alone can then end each worker together with the program that it is running."""
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _end_workers() -> None:
    import psutil

    for worker in active_children():
        with suppress(psutil.Error):
            parent = psutil.Process(worker.pid)
            parent.suspend()  # or it would start the next program
            for process in parent.children(recursive=True):
                with suppress(psutil.Error):
                    process.kill()
        worker.kill()


@lru_cache(maxsize=1)
def _course(file: Path) -> tuple[Maze, int | None]:
    return (maze := read_maze(file).maze), shortest(maze)


RunScore = tuple[bool, int, int, str | None]


def _scores(runs: Iterator[Trip[Machine]]) -> list[RunScore]:
    return [(run.reached, run.moves, run.bumps, run.why_not) for run in runs]


@lru_cache(maxsize=1)
def _by_machine(machine: Machine, maze: Maze, runs: int, limit: int) -> list[RunScore]:
    """A machine that leaves nothing to chance is the same for every seed, and is run only once."""
    return _scores(trips(machine, maze, runs, limit))


def _by_program(command: str, maze: Maze, runs: int, limit: int | None) -> list[RunScore]:
    if _hangs[command] >= MOST_HANGS:
        return [(False, 0, 0, f"it was not run here, since it had hung {MOST_HANGS} times in a row")]
    with closing(Program(command)) as program:
        scores = _scores(program.trips(maze, runs, limit))
    _hangs[command] = _hangs[command] + 1 if program.hung else 0
    return scores


def _run(programs: Mapping[str, str], runs: int, limit: int | None, trial: Trial) -> Outcome:
    try:
        maze, fewest = _course(trial.file)
    except BadInput as error:
        return BadFile(str(trial.file), str(error).removeprefix(f"{trial.file}: "))
    if fewest is None:
        limit = min(limit or LIMIT, enough_to_show(maze))
    if trial.name in programs:
        scores = _by_program(programs[trial.name], maze, runs, limit)
    else:
        machine = machines()[trial.name](maze.width, maze.height, trial.seed)
        scores = _by_machine(machine, maze, runs, limit or LIMIT)
    shut = f"there is no way from {maze.start} to a goal" if fewest is None else None
    return [
        RunRow(str(trial.file), trial.name, trial.seed, number, reached, moves, bumps, fewest, shut or reason)
        for number, (reached, moves, bumps, reason) in enumerate(scores, 1)
    ]


class Means(Struct, frozen=True):
    """One machine's or program's results. Only the trials in which it arrived every time are averaged.

    A maze with no way through does not count.
    """

    name: str
    sees: bool
    trials: int
    solved: int
    moves: list[float]  # for each run
    bumps: list[float]
    times_shortest: list[float]  # moves and bumps, as a multiple of the maze's shortest route


def means_of(name: str, sees: bool, results: Sequence[list[RunRow]]) -> Means:
    own = [rows for rows in results if rows[0].machine == name and rows[0].shortest is not None]
    solved = [rows for rows in own if rows[-1].reached]
    by_run = list(zip(*solved, strict=True))
    return Means(
        name,
        sees,
        len(own),
        len(solved),
        [fmean(row.moves for row in rows) for rows in by_run],
        [fmean(row.bumps for row in rows) for rows in by_run],
        [fmean(max(1, row.moves + row.bumps) / (row.shortest or 1) for row in rows) for rows in by_run],
    )
