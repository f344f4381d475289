"""Plays the heats one after another, on one clock for all the machines."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, Phrase, action, badge, title
from exhibit.maze.grid import Maze
from exhibit.maze.routes import shortest
from exhibit.pages.editor.scene import Editor
from exhibit.stations.race import commentary
from exhibit.stations.race.results import Heat, Results
from exhibit.visit.clock import Chore
from exhibit.visit.scene import Activity, Control, Scene, Touchable
from exhibit.visit.touches import tab_touches
from exhibit.visit.visit import Visit

ON_YOUR_MARKS = 2.2  # seconds to read the caption before they set off
TRIES_A_SECOND = 1.3  # at pace 1, as a heat begins
SPEED_UP = 6.0  # seconds in which the clock gets e times quicker, so that even the longest heat is short
CALLS = {
    Heat.FIRST: action("Start"),
    Heat.SECOND: action("Second run"),
    Heat.TENTH: action("Tenth run"),
    Heat.WALL_MOVED: action("Move a wall"),
}
REACHES = {Heat.FIRST: Reach.EXPLORED, Heat.WALL_MOVED: Reach.TRICKED}


class Race(Scene):
    name = "race"
    title = title("The race")

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._line_up_on_the_board()

    def _line_up_on_the_board(self) -> None:
        self._theirs = maze = self.visit.mazes.shown
        if shortest(maze):
            self._line_up(maze, commentary.IN_YOUR_MAZE)
        else:
            self._line_up(self.visit.mazes.another(), commentary.NO_ROUTE)

    def _line_up_in_ours(self) -> None:
        others = [maze for maze in self.visit.mazes.ours if maze != self.results.maze]
        self._line_up(self.visit.random.choice(others or self.visit.mazes.ours), commentary.IN_OUR_MAZE)

    def _line_up(self, maze: Maze, where: Phrase) -> None:
        self.results = Results(maze, self.visit.random.getrandbits(32), self.visit.strategies)
        self._chore = Chore(self.visit.clock, self.results.work(), then=self._worked_out)
        self.borrowed = maze != self._theirs
        self.heat: Heat | None = None  # the present or last one
        self.over = False
        self._awaited: Heat | None = None  # called before the results were worked out
        self._skipped = False  # that one, too
        self._due: list[str] = []  # the machines that are still running, the next to stop first
        self._called_at = self._off_at = math.inf
        self._rate = 1.0
        self._caption = commentary.ready(self.results.machines, where)

    @property
    def under_way(self) -> bool:
        return bool(self._due)

    def tries(self, now: float) -> float:
        """How many moves and bumps the clock has allowed each machine in this heat."""
        if not self.under_way:
            return math.inf
        return self._rate * SPEED_UP * math.expm1(max(0.0, now - self._off_at) / SPEED_UP)

    def moment(self, tries: float) -> float:
        """When the clock allows that many."""
        return self._off_at + SPEED_UP * math.log1p(tries / self._rate / SPEED_UP)

    @property
    def _following(self) -> Heat | None:
        return next((heat for heat in self.results.heats if heat > (self.heat or 0)), None)

    def activities(self) -> Sequence[Activity]:
        return (self._chore,)

    def caption(self) -> Caption:
        return self._caption

    def controls(self) -> Sequence[Control]:
        if self.busy:
            go = Control(action("Skip to the end"), go=self._skip if self._awaited else self._finish)
        elif self.over:
            go = Control(action("Another maze"), go=self._line_up_in_ours)
        elif following := self._following if self.heat else Heat.FIRST:
            go = Control(CALLS[following], go=partial(self._call, following))
        else:
            go = Control(action("Compare memory"), go=self._compare_memory)
        return go, Control(action("Change maze"), left=self._edit), self.visit.navigator.to_menu

    def touches(self) -> Mapping[str, Touchable]:
        return tab_touches(*(partial(self._call, it) for it in (Heat.FIRST, Heat.SECOND, Heat.WALL_MOVED)))

    def _call(self, heat: Heat) -> None:
        """A maze in which no wall can be moved has no last heat."""
        if not self._chore.done:
            self._awaited = self._awaited or heat
            if self._awaited is Heat.FIRST:
                self._caption = commentary.UNDER_WAY[Heat.FIRST]
        elif heat not in self.results.heats:
            self.visit.sounds.play(Sound.BUMP)
        elif not (self.under_way and heat is self.heat):
            self.over = False
            self._run(heat)

    def _edit(self) -> None:
        if self.borrowed:
            self._line_up_on_the_board()
        self.visit.navigator.show(Editor(self.visit, back_to=self))

    def _worked_out(self) -> None:
        heat, self._awaited = self._awaited, None
        if heat:
            self._call(heat)
            if self._skipped and self.under_way:
                self._finish()

    def _skip(self) -> None:
        self._skipped = True
        self.visit.sounds.play(Sound.CLICK)

    def _run(self, heat: Heat) -> None:
        attempts = self.results.heats[heat].attempts
        self.heat, self._caption = heat, commentary.UNDER_WAY[heat]
        self._due = sorted(attempts, key=lambda name: attempts[name].tries)
        self._called_at, self._off_at = self.visit.clock.now, math.inf
        self._rate = TRIES_A_SECOND * self.visit.visitor.speed

    def _finish(self) -> None:
        assert self.heat
        self._due, self._caption = [], commentary.verdict(self.heat, self.results.heats[self.heat])
        self.visit.sounds.play(Sound.BELL)
        self.visit.visitor.get_as_far_as(REACHES.get(self.heat, Reach.REMEMBERED), self.name)

    def _compare_memory(self) -> None:
        self.over = True
        self._caption = commentary.on_memory(self.results.machines, self.heat is Heat.WALL_MOVED)

    @property
    def deadline(self) -> float:
        """The start, or the next machine's stop."""
        if not (self.heat and self._due):
            return math.inf
        if self._off_at == math.inf:
            return math.inf if self.visit.voice.speaking else self._called_at + ON_YOUR_MARKS
        return self.moment(self.results.heats[self.heat].attempts[self._due[0]].tries)

    def tick(self) -> None:
        while self.heat and self.visit.clock.now >= self.deadline:
            if self._off_at == math.inf:
                self._off_at = self.visit.clock.now
                self.visit.sounds.play(Sound.CLICK)
            elif len(self._due) == 1:
                self._finish()
            else:
                name = self._due.pop(0)
                attempt = self.results.heats[self.heat].attempts[name]
                self.visit.sounds.play(Sound.YES if attempt.reached else Sound.BUMP)
                self.visit.voice.narrate(commentary.of_attempt(name, attempt))

    @property
    def badge(self) -> Phrase | None:
        return badge("On screen only") if self.visit.finger.fitted else None

    @property
    def busy(self) -> bool:
        return self.under_way or bool(self._awaited)

    @property
    def arrived(self) -> bool:
        return bool(self.heat) and not self.under_way

    def enter(self) -> None:
        """A heat that was left is run again from its start."""
        if self.heat and self.under_way:
            self._run(self.heat)

    def maze_changed(self) -> None:
        if self.visit.mazes.shown != self._theirs:
            self._line_up_on_the_board()
