"""What every screen is: a caption, a table of what the buttons do, and the activities that go on in it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from typing import ClassVar, TypedDict, Unpack, cast

from msgspec import Struct

from exhibit.core.commands import Light
from exhibit.core.events import Button, Event, Pressed, Released
from exhibit.core.texts import Caption, Phrase
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Direction
from exhibit.visit.goal_words import GOAL

Action = Callable[[], object]
Offered = tuple[tuple[tuple[Button, ...], Phrase], ...]  # the buttons and the label of each control


class ButtonActions(TypedDict, total=False):
    up: Action
    down: Action
    left: Action
    right: Action
    go: Action
    back: Action


class Control:
    """One entry in the bottom row. The row, the lamps, speech and the presses all follow this table."""

    __slots__ = ("does", "label")

    def __init__(self, label: Phrase, **does: Unpack[ButtonActions]) -> None:
        self.label = label
        self.does = {Button(name): cast(Action, act) for name, act in does.items()}

    @property
    def spares(self) -> set[Button]:
        """The arrows that only repeat the first button, in case that one is dead."""
        first, *others = self.does
        return {
            button for button in others if button is not Button.BACK and self.does[button] == self.does[first]
        }

    def without(self, buttons: Set[Button]) -> Control:
        if buttons.isdisjoint(self.does):
            return self
        left = Control(self.label)
        left.does = {button: act for button, act in self.does.items() if button not in buttons}
        return left


def arrows(label: Phrase, move: Callable[[Direction], None]) -> Control:
    up, down, left, right = (partial(move, way) for way in (NORTH, SOUTH, WEST, EAST))
    return Control(label, up=up, down=down, left=left, right=right)


class Touchable(Struct, frozen=True):
    """What a touch that begins on one target does. `over` and `drop` go by the names of other targets."""

    tap: Action | None = None
    over: Mapping[str, Action] = {}  # as a drag comes onto each, beginning with its own
    drop: Mapping[str, Action] = {}  # when a drag ends on it


class Activity:
    """Something that goes on by itself, such as a run or a timer. It is told all that its scene is told."""

    @property
    def busy(self) -> bool:
        """It is doing something that will end by itself, so the visitor is not idle."""
        return False

    @property
    def arrived(self) -> bool:
        """The visitor's run stands at the goal, which lights the finger's lamp."""
        return False

    @property
    def badge(self) -> Phrase | None:
        """A few words at the top, such as why the finger in the cabinet is not moving."""
        return None

    @property
    def deadline(self) -> float:
        """When it next needs a tick."""
        return math.inf

    def tick(self) -> None:
        """Called after every batch of events, and at the deadline."""

    def enter(self) -> None:
        """The scene has come on screen, perhaps not for the first time."""

    def leave(self) -> None:
        """Another scene takes over, and this one is not ticked until it is entered again."""

    def maze_changed(self) -> None:
        """The maze on screen is different, or may have become so while another scene was shown."""

    def hear(self, event: Event) -> None:
        """Told of every event but the finger's reports. A stand-in's press comes as the dead button's."""


class Scene(Activity):
    """The navigator tells the scene first and then its activities, so no method here needs `super()`."""

    name: str  # in `play`'s state and in the records
    title: Phrase
    year: str = ""
    goal_words = GOAL
    staff: ClassVar[bool] = False
    shows_board = False  # in the usual place, where a touch can change it
    bare = False  # it has the whole screen, with no title and no bottom row
    takes_every_button = False  # for a test of the buttons: no press does its usual job
    lamps: Light | None = None  # for a test of the lamps: these, in place of the live buttons'

    def caption(self) -> Caption:
        raise NotImplementedError

    def controls(self) -> Sequence[Control]:
        """At most five, with at most six buttons. Language and Listen are added to every scene."""
        raise NotImplementedError

    def touches(self) -> Mapping[str, Touchable]:
        """By the names that the view gives its targets. The bottom row and the board are added to these."""
        return {}

    def activities(self) -> Sequence[Activity]:
        return ()

    @property
    def busy(self) -> bool:
        return any(activity.busy for activity in self.activities())

    @property
    def arrived(self) -> bool:
        return any(activity.arrived for activity in self.activities())

    @property
    def badge(self) -> Phrase | None:
        return next(filter(None, (activity.badge for activity in self.activities())), None)

    @property
    def runs_unattended(self) -> bool:
        """Staff have set it going for a time, and maintenance mode must stay open until it is over."""
        return False

    def hear_switch(self, event: Pressed | Released) -> None:
        """Told of each button as it really is, even one that is out of use."""
