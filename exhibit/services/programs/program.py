"""Runs a program through a maze, run after run, and says in plain words what went wrong."""

import itertools
import math
import os
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from time import monotonic

from exhibit.maze.grid import Maze, Square
from exhibit.maze.machine import Machine, Trip, trip
from exhibit.maze.recording import BUMPED, Recording, Replay
from exhibit.services.programs.child import Child, words_of
from exhibit.services.programs.mouse import COMMANDS, Lap, Mouse

SILENCE = 10.0  # seconds without a move
LONGEST_RUN = 120.0  # seconds
MOST_LINES = 100_000  # without a move
LINES_OF_A_LOOP = 1000  # without a move: on a slow computer the silence runs out first
TRIES_A_SQUARE, LEAST_TRIES = 60, 2000
LOOP_ADVICE = 'Look for a loop that never gets to moveForward. Answers are words, so compare them with "true"'


def named_programs(commands: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """Each command by its program's name. A name that is taken gets a number."""
    named: dict[str, str] = {}
    for command in commands:
        stem, used = Program(command).name, {*taken, *named}
        names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
        named[next(name for name in names if name not in used)] = command
    return named


class Program:
    """The process lives from run to run, so that it can keep its memory. Close it."""

    def __init__(self, command: str, show: Callable[[str], None] = lambda remark: None) -> None:
        self._words, self._show = words_of(command), show
        self._alive: tuple[Child, Mouse] | None = None
        self._has_run = False
        self.hung = False  # its last run was ended for its silence

    @property
    def name(self) -> str:
        """Its file's name, without the interpreter or the folder."""
        return Path(next((it for it in reversed(self._words) if Path(it).is_file()), self._words[0])).stem

    def run(self, maze: Maze, limit: int | None = None) -> Recording:
        """Until it enters a goal. One that takes no notice of the reset is started again."""
        limit = limit or max(LEAST_TRIES, TRIES_A_SQUARE * maze.width * maze.height)
        if self._alive:
            self._alive[1].ask_for_reset(maze)
            if _converse(*self._alive, Lap.RETURNING, limit):
                self.close()
        afresh = self._has_run and not self._alive
        child, mouse = self._alive = self._alive or (Child(self._words, self._show), Mouse(maze))
        self._has_run = True
        failure = _converse(child, mouse, Lap.RUNNING, limit)
        if mouse.lap is Lap.LEFT_THE_RUN:
            failure = (
                "it sent ackReset in the middle of a run. Send that only after wasReset has answered true, "
                "and read the answer to every move and turn, or later answers come out of step"
            )
        self.hung = child.stopped_for == "silence"
        if failure:
            self.close()
        return mouse.recording(failure, afresh)

    def trips(self, maze: Maze, runs: int, limit: int | None = None) -> Iterator[Trip[Machine]]:
        """Run after run, until one fails."""
        for _ in range(runs):
            run: Trip[Machine] = trip(Replay(self.run(maze, limit)), maze)
            yield run
            if not run.reached:
                return

    def interrupt(self) -> None:
        """From another thread: end the run that is under way."""
        if alive := self._alive:
            alive[0].kill()

    def forget(self) -> None:
        self.close()
        self._has_run = False

    def close(self) -> None:
        if self._alive:
            self._alive[0].end()
            self._alive = None


def _converse(child: Child, mouse: Mouse, lap: Lap, limit: int) -> str | None:
    """For as long as this lap lasts. Gives the reason if it could not be finished."""
    began, first, latest, lines = monotonic(), mouse.half_steps, mouse.half_steps, 0
    child.due = began + SILENCE
    unanswered = None  # its last line, if that got no answer
    while mouse.lap is lap:
        if (line := child.hear()) is None:
            return _why_silent(child, mouse, lines, unanswered)
        if answer := mouse.answer(line):
            child.tell(answer)
        elif line == mouse.strange:
            child.pass_on(line)
        unanswered = None if answer else line
        if mouse.lap is not lap:
            break
        if mouse.half_steps == latest:
            if (lines := lines + 1) > MOST_LINES:
                return f"it wrote {MOST_LINES:,} lines without moving, the last being {line[:40]!r}. {LOOP_ADVICE}"
        elif (lap is Lap.RUNNING and len(mouse.steps) >= limit) or mouse.half_steps - first > 4 * limit:
            return _never_arrives(mouse)
        elif (now := monotonic()) > began + LONGEST_RUN:
            return f"one run took more than {LONGEST_RUN:g} seconds. Take out any sleep, and do less work at each step"
        else:
            child.due, latest, lines = now + SILENCE, mouse.half_steps, 0
    child.due = math.inf
    return None


def _why_silent(child: Child, mouse: Mouse, lines: int, unanswered: str | None) -> str:
    child.wait_for_it()
    status = child.end()
    if child.stopped_for == "remarks":
        return "it flooded its error output. Print less, and look for a loop that never ends"
    if child.stopped_for == "silence":
        return f"it made no move for {SILENCE:g} seconds. " + _what_it_waits_for(mouse, lines, unanswered)
    if status:
        last = " / ".join(remark.strip() for remark in child.remarks if remark.strip(" ^~"))
        last = last.replace(f"{Path.cwd()}{os.sep}", "").rstrip(".?")
        return f"it crashed, with exit status {status}" + (f". Its last words: {last[-300:]}" if last else "")
    return (
        "it ended before it reached the goal. "
        + (_misspelt(mouse) or "Keep it going, as with `while True:`")
        + _assumptions(mouse.maze)
    )


def _what_it_waits_for(mouse: Mouse, lines: int, unanswered: str | None) -> str:
    if lines > LINES_OF_A_LOOP:
        return LOOP_ADVICE
    if unanswered and unanswered != mouse.strange:
        return f"{unanswered[:40]!r} gets no answer: just print it, and do not ask or wait for one"
    return _misspelt(mouse) or "Look for a loop that never ends, and flush its output after each command"


def _misspelt(mouse: Mouse) -> str | None:
    if mouse.strange is None:
        return None
    by_lower = {command.lower(): command for command in COMMANDS}
    words = mouse.strange.lower().split()[:2]  # for "wall front" too
    name = "".join(word for word in words if not word.isdigit())
    near = get_close_matches(name, by_lower, n=1, cutoff=0.7)
    advice = f"see how {by_lower[near[0]]} is written" if near else "print your own notes to standard error"
    return f"It sent {mouse.strange[:40]!r}, which is no command and gets no answer; {advice}"


def _never_arrives(mouse: Mouse) -> str:
    bumps = sum(step >= BUMPED for step in mouse.steps)
    advice = (
        "It keeps driving into a wall: ask wallFront first"
        if bumps > len(mouse.steps) / 2
        else "It may be going round in a circle: let it remember where it has been"
    )
    return (
        f"it had not arrived after {len(mouse.steps):,} moves and bumps. {advice}{_assumptions(mouse.maze)}"
    )


def _assumptions(maze: Maze) -> str:
    centre = Square(maze.width // 2, maze.height // 2)
    if maze.start == Square(0, 0) and centre in maze.goals:
        return ""
    return f". If it is a solver for micromouse contests, it expects the start on A1 and the goal on {centre}"
