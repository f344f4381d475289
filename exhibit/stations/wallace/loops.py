"""Wallace's theory of learning: his three loops, and then his two kinds of problem with the learning loop cut."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, Phrase, action, body, headline, speech, title
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.flow import InformationLoop
from exhibit.stations.wallace.problems import FreshRun
from exhibit.stations.wallace.railway import Railway
from exhibit.stations.wallace.ride import Ride
from exhibit.visit.phases import Phase
from exhibit.visit.scene import Activity, Control, Scene, Touchable
from exhibit.visit.touches import tab_touches
from exhibit.visit.visit import Visit

DEPTH, FIRST_GOAL = 3, 3
READ = 3.5  # seconds that the train waits under a new caption, since a run may be over as soon
NEXT, CUT, MEND = action("Next"), action("Cut the loop"), action("Mend the loop")


class Chapter(NamedTuple):
    caption: Caption
    onward: Phrase = NEXT  # what Go does
    loop: InformationLoop | None = None  # that is pointed out
    lit: bool = False
    cut: bool = False


TOUR = (
    Chapter(
        Caption(
            headline("What does it take to learn?"),
            body(
                "Wallace drew any learner as five blocks, in an environment. Information flows round them in loops."
            ),
            (speech("The blocks are reception, direction, action, selection and memorization."),),
        ),
    ),
    Chapter(
        Caption(
            headline("The adapting loop"),
            body(
                "It senses, decides and moves, and so senses something new. That is enough to take it home."
            ),
        ),
        loop=InformationLoop.ADAPTING,
    ),
    Chapter(
        Caption(
            headline("The altering loop"),
            body(
                "Some machines change their world, and sense the change. This one sets the track, but cannot sense that."
            ),
        ),
        loop=InformationLoop.ALTERING,
    ),
    Chapter(
        Caption(
            headline("The learning loop"),
            body(
                "Selection is the memory’s “file clerk”. It puts away what has happened, and finds it again."
            ),
        ),
        loop=InformationLoop.LEARNING,
    ),
    Chapter(
        Caption(
            headline("Two kinds of problem"),
            body(
                "A problem, for Wallace, is whatever upsets a machine’s balance. Either it can sense the goal from the start, or it cannot."
            ),
        ),
        action("Test it"),
    ),
)
TESTS = (
    Chapter(
        Caption(
            headline("A goal that it can see."),
            body(
                "We have given the goal a light, and the train an eye. At each fork it steers towards the light."
            ),
        ),
        CUT,
        lit=True,
    ),
    Chapter(
        Caption(
            headline("The learning loop is cut."),
            body("No signal can reach the memory switches now. The train has only its senses."),
        ),
        action("Hide the goal"),
        lit=True,
        cut=True,
    ),
    Chapter(
        Caption(
            headline("Now the goal is hidden."),
            body("There is no light to steer by, and no memory to ask. All it can do is turn left."),
        ),
        MEND,
        cut=True,
    ),
    Chapter(
        Caption(
            headline("The learning loop is whole."),
            body("The goal is hidden, but each dead end changes a memory switch."),
        ),
        action("Start again"),
    ),
)
CHAPTERS = (*TOUR, *TESTS)
TABS = 0, len(TOUR), len(TOUR) + 2  # the first chapter of each

UNASKED = Caption(
    headline("Straight to the goal."),
    body("It never asked its memory. Does it need the learning loop at all? Press Go to cut it."),
)
UNNEEDED = Caption(
    headline("Straight there, with no memory!"),
    body("A goal that can be sensed needs no learning. Press Go to put out the light."),
)
STUCK = Caption(
    headline("The same dead end, again and again."),
    body("It cannot remember that left was wrong, and would go on for ever. Press Go to mend the loop."),
)
LUCKY = Caption(
    headline("Found by luck!"),
    body("It tries left first, and the goal was at the far left. Move the goal post, and see."),
)
LEARNED = Caption(
    headline("Memory finds what it cannot see."),
    body(
        "It never met a dead end twice. “Learning may be thought of as an extension of the senses,” wrote Wallace."
    ),
)


class Loops(Scene):
    name = "loops"
    title = title("Wallace’s three loops")

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._goal = FIRST_GOAL
        self._show(0)

    @property
    def chapter(self) -> Chapter:
        return CHAPTERS[self.page]

    @property
    def testing(self) -> bool:
        return self.chapter in TESTS

    def enter(self) -> None:
        self._show(self.page)

    def activities(self) -> Sequence[Activity]:
        return (self.ride,)

    def caption(self) -> Caption:
        attempt = self.attempt
        if attempt.running or not self.testing:
            return self.chapter.caption
        if attempt.stuck:
            return STUCK
        if attempt.lit:
            return UNNEEDED if attempt.cut else UNASKED
        return LEARNED if attempt.met else LUCKY

    def controls(self) -> Sequence[Control]:
        ride, onward = self.ride, partial(self._show, self.page + 1)
        controls = [Control(self.chapter.onward, go=onward)]
        if self.testing:
            flip = MEND if self.chapter.cut else CUT
            if flip == self.chapter.onward:
                controls = [Control(flip, go=onward, up=onward)]
            else:
                controls.append(Control(flip, up=self._flip))
            left, right = (partial(self._put_goal, self._goal + by) for by in (-1, 1))
            controls.append(Control(action("Goal post"), left=left, right=right))
        elif self.page:
            controls.append(Control(action("Step back"), left=partial(self._show, self.page - 1)))
        if ride.going:
            controls.append(Control(action("Pause"), down=ride.pause))
        elif ride.paused:
            controls.append(Control(action("Carry on"), down=ride.go))
        elif ride.phase is Phase.ENDED:
            controls.append(Control(action("Show again"), down=partial(self._show, self.page, wait=0)))
        return *controls, self._visit.navigator.to_menu

    def touches(self) -> Mapping[str, Touchable]:
        tabs = tab_touches(*(partial(self._show, page) for page in TABS))
        if not self.testing:
            return tabs
        ends = {f"end {end + 1}": Touchable(partial(self._put_goal, end)) for end in range(2**DEPTH)}
        return {**tabs, **ends, "learning loop": Touchable(self._flip)}

    def _flip(self) -> None:
        """To the same problem, with the loop the other way."""
        lit, cut = self.chapter.lit, not self.chapter.cut
        self._show(CHAPTERS.index(next(it for it in TESTS if (it.lit, it.cut) == (lit, cut))))

    def _put_goal(self, end: int) -> None:
        self._goal = end % 2**DEPTH
        self._show(self.page, wait=0)
        self._visit.voice.narrate(speech("Goal post at end {end}.", end=self._goal + 1))

    def _show(self, page: int, wait: float = READ) -> None:
        self.page: int = page % len(CHAPTERS)
        self.ride: Ride = Ride(self._visit, self._meet)
        chapter, goal = self.chapter, self._goal if self.testing else FIRST_GOAL
        self.attempt: FreshRun = FreshRun.begun(DEPTH, goal, chapter.lit, chapter.cut)
        if chapter.loop is InformationLoop.ADAPTING:  # his own example: the way back from the goal
            self.attempt = FreshRun(self.attempt.to_the_end().railway.external_reverse())
        if self.testing or chapter.loop in (InformationLoop.ADAPTING, InformationLoop.LEARNING):
            self.ride.go()
            self.ride.signalled(self.attempt.railway, due=self._visit.clock.now + wait * self.testing)
        else:
            self.attempt = FreshRun(Railway(RelayComputer.switched_on(), DEPTH, goal))

    def _meet(self) -> None:
        self.attempt = self.attempt.step()
        if self.attempt.running:
            self.ride.signalled(self.attempt.railway)
        else:
            self.ride.halt()
            self._visit.sounds.play(
                Sound.BELL if self.arrived else Sound.BUMP if self.attempt.stuck else Sound.CLICK
            )

    @property
    def arrived(self) -> bool:
        return self.attempt.arrived
