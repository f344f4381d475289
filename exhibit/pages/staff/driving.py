"""What the finger's screens share. Nothing moves until a press, and after an interruption it takes another."""

from collections.abc import Callable, Sequence

from exhibit.core.faults import Fault
from exhibit.core.finger import Bumped, Done, FingerOrder, Gliding, Interrupted, Pose, Report, Rest
from exhibit.core.texts import Caption, action, body, headline
from exhibit.pages.staff.fitting import reading
from exhibit.pages.staff.health import fault_row
from exhibit.pages.staff.messages import MESSAGES
from exhibit.pages.staff.pages import Staff, onward
from exhibit.visit.finger import nobody
from exhibit.visit.scene import Action, Control
from hardware.causes import Cause

MOVING = Caption(headline("The finger is moving"), body("To stop it at once, press the stop button."))


class Driving(Staff):
    needs_board = False
    pose: Callable[[float], Pose] | None = None
    bumped = False  # in the course of the latest order
    _then: Action | None = None
    _failure: Cause | None = None

    def start(self) -> None:
        raise NotImplementedError

    def progress(self) -> Caption | None:
        """What there is to say, if it is more than that the finger is moving."""
        raise NotImplementedError

    def offers(self) -> Sequence[Control]:
        """The controls, while nothing is in the way."""
        return (self.way_back,) if self.busy else (onward(action("Start"), self.start), self.way_back)

    @property
    def obstacle(self) -> Cause | None:
        board_lost = self.needs_board and not reading(self.tools)
        return self.tools.visit.finger.state.obstacle or (Cause.BOARD_LOST if board_lost else None)

    def caption(self) -> Caption:
        if cause := self.obstacle or self._failure:
            return MESSAGES[cause].caption
        return self.progress() or (MOVING if self.busy else super().caption())

    def controls(self) -> Sequence[Control]:
        if not self.obstacle:
            return self.offers()
        cure = fault_row(self.tools, Fault(self.obstacle))
        return (onward(cure.verb, cure.act), self.way_back) if cure.act else (self.way_back,)

    @property
    def busy(self) -> bool:
        """The finger is moving."""
        return self.tools.visit.finger.order_of(self.report) is not None

    def send(self, order: FingerOrder, then: Action | None = None) -> None:
        self._then, self._failure, self.bumped = then, None, False
        self.tools.visit.finger.send(order, self.report)

    def pause(self) -> None:
        """The order that is out runs to its end, and nothing follows it."""
        self._then = None

    def report(self, order: FingerOrder, report: Report) -> None:
        match report:
            case Gliding(pose):
                self.pose = pose
            case Bumped():
                self.bumped = True
            case Done() if self._then:
                self._then()
            case Interrupted(cause):
                self.pose = None
                self._failure = None if self.obstacle else cause

    def leave(self) -> None:
        """No more orders follow. The exhibit parks the finger at key off, unless it is running without it."""
        tools = self.tools
        tools.visit.finger.let_go()
        if tools.choices.chosen.without_finger and tools.visit.finger.state.permit:
            tools.visit.finger.send(Rest(), nobody)
