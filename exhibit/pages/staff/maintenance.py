"""Maintenance mode. Its first page has what is wrong at the top, and leads to everything else."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from exhibit.core.cabinet import PartName
from exhibit.core.commands import Power
from exhibit.core.texts import Phrase, action, body, item
from exhibit.pages.staff.finger import finger_rows
from exhibit.pages.staff.health import fault_rows
from exhibit.pages.staff.messages import FINGER, RECORDS
from exhibit.pages.staff.pages import Page, Row, Sign, as_item, fitted
from exhibit.pages.staff.records import RecordsPage
from exhibit.pages.staff.settings import setting_rows
from exhibit.pages.staff.stick import StickPage
from exhibit.pages.staff.tools import Tools
from exhibit.pages.staff.trials import trial_rows
from exhibit.pages.staff.workarounds import workaround_rows
from exhibit.visit.scene import Action, Control

ALL_WELL = Row(
    item("Nothing is wrong"), body("Turn the key off to give the exhibit back to visitors."), sign=Sign.GOOD
)
BACK_TO_LEAVE = body("Press Back to give the exhibit back to visitors.")
SHUTTING_DOWN = Row(
    item("Shutting down"),
    body("If the screen is still on in a minute, the system has refused. Call a technician."),
)


class Maintenance(Page):
    """With `leave` it was opened by the PIN, and Back closes it. Otherwise the key does."""

    def __init__(self, tools: Tools, leave: Action | None = None) -> None:
        all_well = replace(ALL_WELL, blurb=BACK_TO_LEAVE) if leave else ALL_WELL
        super().__init__(tools, item("Health"), None, partial(_first_rows, all_well))
        self._leave = leave

    @property
    def badge(self) -> Phrase | None:
        return None if self._leave else super().badge

    def controls(self) -> Sequence[Control]:
        return *super().controls(), *([Control(action("Leave"), back=self._leave)] if self._leave else [])


def _first_rows(all_well: Row, page: Page) -> Sequence[Row]:
    tools = page.tools
    tests = body("Try each button, slot, jack and lamp, the bell, sound and screen.")
    if tools.cabinet.absent:
        tests = body("Try the sound, the screen and each part that is fitted.")
    parking = body("The finger parks and the records are saved first.")
    moving = page.listing(
        as_item(FINGER), body("Home it, jog it, calibrate it, or let it feel every slot."), finger_rows
    )
    doing_without = page.listing(
        item("Work-arounds"), body("Take what is broken out of use, or put it back."), workaround_rows
    )
    assigning = page.confirming(
        item("Assign the buttons"),
        body("Press each in turn. This ends maintenance. If you stop half way, nothing changes."),
        tools.assign_buttons,
    )
    return (
        *(fault_rows(tools) or [all_well]),
        page.listing(item("Tests"), tests, trial_rows),
        *fitted(tools, (PartName.FINGER, moving)),
        *([doing_without] if workaround_rows(page) else []),
        page.listing(
            item("Settings"),
            body("Volume, language, speed, opening hours, machines and mazes."),
            setting_rows,
        ),
        *([assigning] if tools.cabinet.usb else []),
        page.opening(as_item(RECORDS), body("Visits, past faults and wear."), RecordsPage),
        Row(
            item("Present to a class"),
            body(
                "Step back and forward, with no reset for an hour. These pages shut, so the class cannot reach them."
            ),
            tools.present,
            action("Start"),
        ),
        page.opening(
            item("USB stick"),
            body("Copy the report or a backup, restore a backup, or take new content."),
            StickPage,
        ),
        page.listing(
            item("Restart or power off"),
            parking if tools.visit.finger.fitted else body("The records are saved first."),
            _power_rows,
        ),
    )


def _power_rows(page: Page) -> Sequence[Row]:
    tools = page.tools

    def shut_down(name: Phrase, restart: bool) -> None:
        tools.do(Power(restart))
        tools.visit.navigator.show(Page(tools, name, page, lambda _: [SHUTTING_DOWN]))

    restart, off = item("Restart"), item("Power off")
    return (
        page.confirming(
            restart, body("The exhibit comes back by itself."), partial(shut_down, restart, True)
        ),
        page.confirming(
            off,
            body("Once the screen is dark, wait ten seconds and switch off at the wall. Switch on to start."),
            partial(shut_down, off, False),
        ),
    )
