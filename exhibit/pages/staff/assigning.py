"""Staff press each button of a USB panel in turn. A panel that was never assigned asks for this by itself."""

from collections.abc import Callable, Sequence
from typing import get_args

from exhibit.core.cabinet import Cabinet
from exhibit.core.commands import Assign, Command, Sound, WatchInputs
from exhibit.core.events import Button, Event
from exhibit.core.texts import Caption, body, headline, title
from exhibit.core.usb import PanelSwitch, UsbInput, UsbState
from exhibit.visit.clock import Timer
from exhibit.visit.scene import Action, Activity, Control, Scene
from exhibit.visit.visit import Visit
from exhibit.visit.voice import BUTTON_NAMES

IN_TURN: tuple[PanelSwitch, ...] = get_args(PanelSwitch)
NEEDED = IN_TURN[:6]  # with fewer, staff could not get back here
PATIENCE = 60
BOUNCE_SECONDS = 0.15


class Assigning(Scene):
    """It has none of maintenance's powers, and changes nothing until the last press.

    An input counts once it has closed and opened again, so one that is stuck is never taken.
    """

    name = "assigning"
    title = title("Assign the buttons")
    takes_every_button = True

    def __init__(
        self, visit: Visit, do: Callable[[Command], None], state: UsbState, with_key: bool, done: Action
    ) -> None:
        self._visit, self._do, self._done = visit, do, done
        self.switches = IN_TURN if with_key else IN_TURN[:-1]
        self.answers: dict[PanelSwitch, UsbInput | None] = {}  # None for one that the panel has not got
        self.closed: frozenset[UsbInput] | None = None  # until the panel has said
        self._was_present = state.present
        self._pressed: set[UsbInput] = set()  # since the question was put
        self._taken = False
        self._listens_at = visit.clock.now
        self._patience = Timer(visit.clock, done)

    @property
    def asked(self) -> PanelSwitch | None:
        return next((it for it in self.switches if it not in self.answers), None)

    @property
    def _may_skip(self) -> bool:
        return self.asked not in (NEEDED[:2] if self._visit.touch else NEEDED)

    def caption(self) -> Caption:
        if self.asked is None:
            advice = body(
                "Each lights up here while it is pressed. Go saves them all, and Back asks for the last one again."
            )
            return Caption(headline("Are they right?"), advice)
        if self._taken:
            advice = body("That one is taken. Press another, or Back to change the last.")
        elif self.asked == "key":
            advice = body("Use only a switch that visitors cannot work. With no key, press Go.")
        elif self.asked == "go":
            advice = body(
                "For staff: plug the USB panel in, and press each of its buttons as it is asked for."
            )
        elif self._may_skip:
            advice = body("If the panel has none for it, press Go. Back changes the last.")
        else:
            advice = body("A joystick or a direction pad will do for the arrows.")
        if self.asked == "key":
            return Caption(headline("Turn the key on, then off"), advice)
        return Caption(headline("Which is “{button}”?", button=BUTTON_NAMES[Button(self.asked)]), advice)

    def controls(self) -> Sequence[Control]:
        return ()

    def activities(self) -> Sequence[Activity]:
        return (self._patience,)

    def enter(self) -> None:
        self._do(WatchInputs(True))
        self._patience.start(PATIENCE)

    def leave(self) -> None:
        self._do(WatchInputs(False))

    def hear(self, event: Event) -> None:
        if not isinstance(event, UsbState):
            return
        if event.present and not self._was_present:
            self._done()
            return
        before, self.closed = event.closed if self.closed is None else self.closed, event.closed
        if self._visit.clock.now >= self._listens_at:
            self._pressed |= event.closed - before
        if let_go := self._pressed - event.closed:
            self._answer(min(let_go))

    def _answer(self, pressed: UsbInput) -> None:
        self._pressed, self._listens_at = set(), self._visit.clock.now + BOUNCE_SECONDS
        self._patience.start(PATIENCE)
        self._visit.sounds.play(Sound.PRESS)
        asked, self._taken = self.asked, False
        known = next((switch for switch, it in self.answers.items() if it == pressed), None)
        if known == "back":
            self.answers.popitem()
        elif asked is None:
            if known == "go":
                self._do(Assign({switch: it for switch, it in self.answers.items() if it}))
                self._done()
        elif known is None:
            self.answers[asked] = pressed
        elif known == "go" and self._may_skip:
            self.answers[asked] = None
        else:
            self._taken = True


class PanelSetUp:
    """Says when the buttons are to be assigned. While an assigned panel is plugged in, only staff can ask."""

    def __init__(self, visit: Visit, cabinet: Cabinet, do: Callable[[Command], None], done: Action) -> None:
        self._visit, self._cabinet, self._do, self._done = visit, cabinet, do, done
        self._state = UsbState()

    def hear(self, state: UsbState) -> None:
        self._state = state

    @property
    def wanted(self) -> bool:
        """A touch screen can do without a panel, so it waits until there is one."""
        state = self._state
        return not state.present and (state.stranger or (state.new and not self._cabinet.touch))

    def begin(self, by_staff: bool = False) -> None:
        """Where there is a PIN, changing the panel for another is no way round it."""
        with_key = by_staff or self._state.new or not self._cabinet.pin
        self._visit.navigator.show(Assigning(self._visit, self._do, self._state, with_key, self._done))
