"""The finger's page, with homing and the tour that feels every slot."""

from collections.abc import Sequence
from functools import partial

from exhibit.core.finger import Cross, Feel, Place, Rest
from exhibit.core.texts import Caption, Phrase, action, body, headline, item
from exhibit.maze.grid import EMPTY_BOARD, Slot
from exhibit.pages.staff import fitting
from exhibit.pages.staff.burn_in import BurnIn
from exhibit.pages.staff.driving import Driving
from exhibit.pages.staff.finger_switches import FingerSwitchTest
from exhibit.pages.staff.health import fault_row
from exhibit.pages.staff.jogging import Calibrating, Jogging, calibrate
from exhibit.pages.staff.messages import FINGER, part_of
from exhibit.pages.staff.pages import Page, Row, millimetres, onward
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Control, Scene

SLOTS = EMPTY_BOARD.slots


class Homing(Driving):
    INTRODUCTION = body("The finger rises, finds its switches in the south-west, and parks.")
    _parked = False

    def start(self) -> None:
        self._parked = False
        self.send(Rest(home=True), self._arrive)

    def _arrive(self) -> None:
        self._parked = True

    def progress(self) -> Caption | None:
        return (
            Caption(headline("Homed and parked"), body("There is nothing to do.")) if self._parked else None
        )


class Tour(Driving):
    """After an interruption it goes on from the slot that it had reached."""

    INTRODUCTION = body(
        "Fit some partitions first. The finger feels every slot, and compares it with the board."
    )
    needs_board = True

    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        super().__init__(tools, heading, parent)
        self.passed: dict[fitting.SlotOrJack, bool] = {}

    @property
    def _finished(self) -> bool:
        return len(self.passed) == len(SLOTS)

    def start(self) -> None:
        if self._finished:
            self.passed = {}
        self._next()

    def progress(self) -> Caption | None:
        return fitting.verdict(self.passed) if self._finished else None

    def offers(self) -> Sequence[Control]:
        return (onward(action("Pause"), self.pause), self.way_back) if self.busy else super().offers()

    def _next(self) -> None:
        if self._finished:
            self.send(Rest())
        else:
            slot = SLOTS[len(self.passed)]
            self.send(Place(slot.square), partial(self._feel, slot))

    def _feel(self, slot: Slot) -> None:
        if board := fitting.reading(self.tools):
            expected = slot in board.walls
            self.send(
                Feel(slot.side) if expected else Cross(slot.side, 1), partial(self._judge, slot, expected)
            )

    def _judge(self, slot: Slot, expected: bool) -> None:
        self.passed[slot] = self.bumped == expected
        self._next()


def finger_rows(page: Page) -> Sequence[Row]:
    tools = page.tools
    rows = [fault_row(tools, fault) for fault in tools.faults.serious if part_of(fault) == FINGER]
    rows += (
        page.opening(item("Home"), Homing.INTRODUCTION, Homing),
        page.opening(item("Jog"), Jogging.INTRODUCTION, Jogging),
        page.opening(
            item("Calibrate"),
            Calibrating.INTRODUCTION,
            Calibrating,
            millimetres(tools.visit.finger.calibration.pitch),
        ),
    )
    if tools.cabinet.feels:
        rows.append(page.opening(item("Feel every slot"), Tour.INTRODUCTION, Tour))
    rows += (
        page.opening(item("Switches"), FingerSwitchTest.INTRODUCTION, FingerSwitchTest),
        page.opening(item("Burn-in"), BurnIn.INTRODUCTION, BurnIn),
    )
    if tools.choices.chosen.origin or tools.choices.chosen.pitch:
        blurb = body("Go back to the technician’s origin and pitch.")
        rows.append(page.confirming(item("Undo the calibration"), blurb, partial(calibrate, tools)))
    return rows
