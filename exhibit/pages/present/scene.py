"""The presentation: its captions, its controls, and what the presenter has chosen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from exhibit.core.events import Click, Clicked, Event
from exhibit.core.programs import Runner
from exhibit.core.texts import TOWARDS, Caption, Phrase, action, body, headline, item, title
from exhibit.maze.grid import BOARD_SIZE, Maze
from exhibit.maze.machine import Machine
from exhibit.maze.recording import Replay
from exhibit.maze.routes import shortest
from exhibit.maze.sketch import Sketch
from exhibit.pages.board.explanations import interrupted, why_on_screen
from exhibit.pages.board.plain import ARRIVED, GAVE_UP, SEARCHING
from exhibit.pages.present.timeline import Timeline
from exhibit.pages.staff.pages import Listing, Row, as_item
from exhibit.visit.phases import Cue, Phase
from exhibit.visit.scene import Action, Activity, Control, Scene
from exhibit.visit.station import Entry, Station
from exhibit.visit.visit import Visit

LARGEST_SIDE = 32  # squares

FEELS = body("It cannot see. It finds a wall only by bumping into it.")
SEES = body("It can see the ways out of each square.")
BY_A_PROGRAM = body("This program can see the walls beside it. Any colours and figures are its own.")
WAITING = Caption(headline("One moment, please."), body("Its run is being worked out."))
UNBEATABLE = Caption(ARRIVED.headline, body("It took the shortest way, with no bump. No run can do better."))
FAILED = Caption(GAVE_UP.headline, body("It found no goal. Press Go to let it try again."))
STOPPED = Caption(
    headline("The program has stopped."), body("It did not reach the goal. Press Go to run it again.")
)


class Talk(Struct, frozen=True):
    """How a presentation opens."""

    subject: str | None = None  # a machine's or a program's name; by default the first machine
    maze: Maze | None = None  # by default the board's


class Presentation(Scene):
    """`end` is missing where there is no exhibit to go back to."""

    name = "present"

    def __init__(self, visit: Visit, stations: Sequence[Station], talk: Talk, end: Action | None) -> None:
        self._visit, self._end = visit, end
        self._stations = {station.name: station for station in stations if station.machine}
        self._seed = visit.random.getrandbits(32)
        self._own_maze = maze = talk.maze
        if maze and maze.width == maze.height == BOARD_SIZE:
            self._own_maze = None
            visit.mazes.edit(maze)
        self._asks = False  # the class which way it will go, before each single step
        self._present(talk.subject or next(iter(self._stations)))

    def _present(self, subject: str) -> None:
        visit, maze = self._visit, self._own_maze or self._visit.mazes.shown
        self._subject, self._station = subject, self._stations.get(subject)
        if self._station and self._station.machine:
            machine = self._station.machine(maze.width, maze.height, self._seed)
            self.timeline = Timeline(visit, machine, self._own_maze)
        else:
            self.timeline = Timeline(visit, Replay(), self._own_maze, Runner(subject, self.name))
        self.title = title("{racer}", racer=self._station.called if self._station else subject)
        self._asked = False  # before the coming step
        self._show(self.bare)

    def _show(self, alone: bool) -> None:
        self.bare, self.shows_board = alone, not (alone or self._own_maze)

    @property
    def asking(self) -> bool:
        return self._asked and self.timeline.run.phase is Phase.PAUSED

    def sketch(self, machine: Machine) -> Sketch:
        if isinstance(machine, Replay):
            return machine.recording.sketch(machine.taken)
        return self._station.memory.sketch(machine) if self._station and self._station.memory else Sketch()

    @property
    def complaint(self) -> str | None:
        """Why it did not arrive, in English."""
        run = self.timeline.run
        return getattr(run.machine, "shortcoming", None) if self.timeline.ended and not run.reached else None

    def activities(self) -> Sequence[Activity]:
        return (self.timeline,)

    @property
    def badge(self) -> Phrase | None:
        finger, run = self._visit.finger, self.timeline.run
        on_screen = self._own_maze or (run.finger.on_screen if run.going else not finger.can_run)
        return why_on_screen(finger.state) if finger.real and on_screen else None

    def caption(self) -> Caption:
        timeline, run = self.timeline, self.timeline.run
        if timeline.waiting:
            return WAITING
        if timeline.ended and run.reached:
            return ARRIVED if run.tally.bumps or run.tally.moves != shortest(run.maze) else UNBEATABLE
        if timeline.ended:
            return FAILED if self._station else STOPPED
        if run.phase is Phase.INTERRUPTED:
            return interrupted(self._visit.finger.state)
        if self.asking:
            return Caption(
                headline("Which way will it go next?"),
                body(
                    "It is on {square}. North, east, south or west?\nTake one step to see.", square=run.square
                ),
            )
        if run.phase is Phase.GOING:
            news = SEARCHING.headline
        elif not run.last:
            news = headline("Run {run} starts on {square}.", run=len(timeline.logs), square=run.square)
        elif run.last.bumped:
            news = headline("Bump! A wall {towards}.", towards=TOWARDS[run.last.direction])
        else:
            news = headline("It moved {towards}.", towards=TOWARDS[run.last.direction])
        return Caption(news, self._key)

    @property
    def _key(self) -> Phrase:
        if not self._station:
            return BY_A_PROGRAM
        if self._station.memory:
            return self._station.memory.key
        return SEES if self.timeline.run.machine.senses_exits else FEELS

    def controls(self) -> Sequence[Control]:
        timeline, run = self.timeline, self.timeline.run
        stepping = Control(action("Step back"), left=self._back), Control(action("One step"), right=self._on)
        if run.phase is Phase.GOING:  # a clicker's one button for this sends F5 and Escape by turns
            return (
                Control(action("Pause"), go=timeline.pause, back=timeline.pause),
                *stepping,
                run.speed_control,
            )
        onward = action("Carry on") if run.last else action("Start")
        return (
            Control(action("Run again") if timeline.ended else onward, go=self._play),
            *stepping,
            Control(
                action("To end or start"),
                up=partial(self._skip, timeline.to_end),
                down=partial(self._skip, timeline.to_start),
            ),
            Control(action("Options"), back=self._open_options),
        )

    def _play(self) -> None:
        self._asked = False
        self.timeline.go()

    def _on(self) -> None:
        timeline = self.timeline
        self._asked = self._asks and not (self._asked or timeline.ended or timeline.waiting)
        if not self._asked:
            timeline.go(Cue.ONE_STEP)
        elif timeline.run.phase is not Phase.STEPPING:
            timeline.pause()

    def _back(self) -> None:
        if not self.asking:
            self.timeline.back()
        self._asked = False

    def _skip(self, move: Action) -> None:
        self._asked = False
        move()

    def hear(self, event: Event) -> None:
        if isinstance(event, Clicked):
            acts: Mapping[Click, Action] = {
                Click.NEXT: self._on,
                Click.PREVIOUS: self._back,
                Click.PLAY: self.timeline.pause if self.timeline.run.phase is Phase.GOING else self._play,
                Click.BLANK: partial(self._show, not self.bare),
            }
            acts[event.click]()

    @property
    def way_back(self) -> Entry:
        """For the menu."""
        blurb = body("Back to the presentation, just as you left it.")
        return Entry(self.name, item("Presentation"), blurb, lambda visit: visit.navigator.show(self))

    def _open_options(self) -> None:
        self._visit.navigator.show(
            PresentationOptions(self._options, partial(self._visit.navigator.show, self))
        )

    def _options(self, _: Listing) -> Sequence[Row]:
        visit = self._visit

        def present(subject: str) -> None:
            self._present(subject)
            visit.navigator.show(self)

        def turn_asking() -> None:
            self._asks, self._asked = not self._asks, False

        def another_maze() -> None:
            self._own_maze = None
            visit.mazes.edit(visit.mazes.another())
            present(self._subject)

        subjects = {name: as_item(it.called) for name, it in self._stations.items()}
        subjects |= {name: as_item(name) for name in visit.strategies.names}
        afresh = body("It starts with nothing in its memory.")
        ending = item("End the presentation"), body("The exhibit goes back to its visitors.")
        rows = [
            Row(
                item("Ask which way next"),
                body("Before each single step, the class is asked where the machine will go."),
                turn_asking,
                ticked=self._asks,
            ),
            Row(
                item("The maze alone"),
                body("For a projector: the maze fills the screen. Press Back for these options."),
                partial(self._show, not self.bare),
                ticked=self.bare,
            ),
            Row(
                item("The race and the menu"),
                body("All that visitors have, with no reset. The menu leads back here."),
                visit.navigator.open_menu,
                leads_on=True,
            ),
            *([Row(*ending, self._end)] if self._end else []),
            Row(item("Another maze"), body("Start afresh in a maze of ours."), another_maze),
            *(Row(label, afresh, partial(present, name)) for name, label in subjects.items()),
        ]
        return [replace(row, picture=self.timeline.maze) for row in rows]


class PresentationOptions(Listing):
    name = Presentation.name
    title = title("Presentation")

    def __init__(self, make: Callable[[Listing], Sequence[Row]], back: Action) -> None:
        super().__init__(item("Options"), make)
        self._back = back

    def controls(self) -> Sequence[Control]:
        return *super().controls(), Control(action("Back"), back=self._back, left=self._back)

    def hear(self, event: Event) -> None:
        """A clicker's own buttons lead back, so that coming here by chance costs one press."""
        if isinstance(event, Clicked):
            self._back()
        else:
            super().hear(event)
