"""Reports, backups and content by USB stick."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePosixPath

from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.core.events import Event
from exhibit.core.stick import Setback, StickJob, StickUsed, Undoing, UseStick
from exhibit.core.texts import Phrase, action, body, item
from exhibit.pages.staff.pages import Page, Row, Sign
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Scene

LONGEST_DETAIL, LONGEST_VALUE = 300, 12  # letters
WAIT = Row(item("One moment"), body("If a stick is plugged in, leave it there until this is done."))
DONE, OK = item("Done"), action("OK")
RESTORE, TAKE = item("Restore a backup"), item("Take content")
SETBACKS = {
    Setback.NO_STICK: Row(item("There is no stick"), body("Plug one in, count to five, and try again.")),
    Setback.TWO_STICKS: Row(item("There are two sticks"), body("Take one of them out, and try again.")),
    Setback.OTHER_FORMAT: Row(
        item("This stick will not do"), body("Use one that is formatted as FAT32 or exFAT.")
    ),
    Setback.STICK_FAILED: Row(
        item("The stick failed"),
        body("Was it pulled out? Nothing is lost. Plug it in again, or try another."),
    ),
    Setback.STICK_FULL: Row(item("The stick is full"), body("Make room on it, or use another.")),
    Setback.STICK_LOCKED: Row(
        item("The stick is locked"), body("Slide its switch if it has one, or use another.")
    ),
    Setback.NO_BACKUP: Row(
        item("No backup was found"),
        body("It must be a zip file as the exhibit wrote it, in the folder Theseus."),
    ),
    Setback.BAD_BACKUP: Row(item("This backup is damaged"), body("Nothing has changed. Try another.")),
    Setback.NEWER_BACKUP: Row(
        item("This backup is too new"),
        body("A later release made it. Ask a technician to upgrade the exhibit."),
    ),
    Setback.NO_CONTENT: Row(
        item("No content was found"),
        body("Put the curator’s folder, with “content” in it, at the top of the stick."),
    ),
    Setback.BAD_CONTENT: Row(
        item("This content will not do"), body("Nothing has changed. Show the curator this message.")
    ),
    Setback.REFUSED_IN_PART: Row(
        item("Part of it is refused"), body("Nothing has changed. The rows below say what is wrong.")
    ),
    Setback.TOO_LARGE: Row(
        item("This is too large"), body("Nothing has changed. The most is 500 MB, in 2,000 files.")
    ),
    Setback.OWN_DISK: Row(
        item("The exhibit’s disk failed"), body("Call a technician: the disk may be full.")
    ),
}
RESTORED = body("The records, content and settings are restored. Any stick can be taken out.")
CHANGED = body("The content changes in a few seconds. Any stick can be taken out.")
OUTCOMES = {
    StickJob.COPY_REPORT: body(
        "Take the stick out. On a computer, open a page in this folder to read or print it."
    ),
    StickJob.COPY_BACKUP: body("Take the stick out, and keep this file somewhere safe."),
    StickJob.RESTORE: RESTORED,
    StickJob.UNDO_RESTORE: RESTORED,
}


def _shown(text: str) -> str:
    """A name on a stick can have anything in it."""
    return "".join(letter if letter.isprintable() else "?" for letter in text[:LONGEST_DETAIL])


def _dated(name: str) -> str:
    found = re.search(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)", name, re.ASCII)
    return "{} {}:{}".format(*found.groups()) if found else ""


class StickPage(Page):
    """The jobs. Each opens a page of its own, which waits for it and says how it ended."""

    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        super().__init__(tools, heading, parent, self._rows)
        self._undoing = Undoing()

    def enter(self) -> None:
        self.tools.do(UseStick(StickJob.FIND_UNDOING))
        super().enter()

    def hear(self, event: Event) -> None:
        if isinstance(event, StickUsed):
            self._undoing = event.undoing
        super().hear(event)

    def _start(self, heading: Phrase, job: StickJob, name: str = "") -> None:
        self.tools.visit.navigator.show(
            JobPage(self.tools, heading, self, UseStick(job, name), self._answers)
        )

    def _rows(self, _: Page) -> Sequence[Row]:
        def job(label: Phrase, blurb: Phrase, job: StickJob) -> Row:
            return Row(label, blurb, partial(self._start, label, job))

        def asking(label: Phrase, blurb: Phrase, job: StickJob) -> Row:
            return self.confirming(label, blurb, partial(self._start, label, job))

        rows = [
            job(
                item("Copy the report"),
                body("Puts a page with charts on the stick for each month, each year, and everything."),
                StickJob.COPY_REPORT,
            ),
            job(
                item("Copy a backup"),
                body("Puts the records, the content, saved mazes and your settings on the stick."),
                StickJob.COPY_BACKUP,
            ),
            job(
                RESTORE,
                body("Choose one of the backups on the stick. This can be undone."),
                StickJob.FIND_BACKUPS,
            ),
            job(
                TAKE,
                body("The curator’s folder is checked first. This can be undone."),
                StickJob.FIND_CONTENT,
            ),
        ]
        if self._undoing.restores:
            undo = body("Go back to how everything stood before it.")
            rows.append(self.listing(item("Undo a restore"), undo, partial(self._before_restores, undo)))
        if self._undoing.earlier_content:
            back = body("Go back to the content that was in use before the last change.")
            rows.append(asking(item("Undo the content"), back, StickJob.UNDO_CONTENT))
        if self._undoing.taken_content:
            back = body("Go back to the content that the technician installed.")
            rows.append(asking(item("Remove the content"), back, StickJob.REMOVE_CONTENT))
        return rows

    def _before_restores(self, blurb: Phrase, page: Page) -> Sequence[Row]:
        label = item("Undo this")
        return self._choices(page, label, blurb, label, StickJob.UNDO_RESTORE, self._undoing.restores) or [
            WAIT
        ]

    def _answers(self, page: Page, used: StickUsed) -> Sequence[Row]:
        job, details = used.asked.job, [_shown(detail) for detail in used.details]
        first = details[0] if details else None
        if used.setback is Setback.REFUSED_IN_PART:
            why = body("Show the curator this message. The exhibit would use its own in place of this.")
            rest = page.confirming(
                item("Take the rest"),
                body("What is refused is left out, and listed under Health."),
                partial(self._start, TAKE, StickJob.TAKE_THE_REST),
            )
            refusals = (Row(item("Refused"), why, picture=detail) for detail in dict.fromkeys(details))
            return replace(SETBACKS[used.setback], sign=Sign.BAD, picture=first), *refusals, rest
        if used.setback:
            return [replace(SETBACKS[used.setback], act=page.back, verb=OK, sign=Sign.BAD, picture=first)]
        if job is StickJob.FIND_BACKUPS:
            blurb = body("Its records, content and settings replace those here. Speed and calibration stay.")
            return self._choices(page, item("Backup"), blurb, RESTORE, StickJob.RESTORE, used.details)
        if job is StickJob.FIND_CONTENT:
            blurb = body(
                "If it passes the check, it replaces the content here. Its settings file is not read."
            )
            return self._choices(page, item("This content"), blurb, TAKE, StickJob.TAKE_CONTENT, used.details)
        if job is StickJob.TAKE_CONTENT:
            harmless = body("This file has no effect. Visitors lose nothing by it.")
            unused = (Row(item("Not used"), harmless, picture=detail) for detail in dict.fromkeys(details))
            return Row(DONE, CHANGED, page.back, OK, sign=Sign.GOOD), *unused
        return [Row(DONE, OUTCOMES.get(job, CHANGED), page.back, OK, sign=Sign.GOOD, picture=first)]

    def _choices(
        self, page: Page, label: Phrase, blurb: Phrase, heading: Phrase, job: StickJob, names: Sequence[str]
    ) -> Sequence[Row]:
        return [
            replace(
                page.confirming(heading, blurb, partial(self._start, heading, job, name), _shown(name)),
                label=label,
                value=_dated(PurePosixPath(name).name)
                or _shown(PurePosixPath(name).parent.name[:LONGEST_VALUE]),
                leads_on=False,  # so that a first tap shows which it is
            )
            for name in names
        ]


class JobPage(Page):
    def __init__(
        self,
        tools: Tools,
        heading: Phrase,
        parent: Scene,
        asked: UseStick,
        answers: Callable[[Page, StickUsed], Sequence[Row]],
    ) -> None:
        super().__init__(tools, heading, parent, lambda _: self._rows or [WAIT])
        self._asked, self._answers = asked, answers
        self._rows: Sequence[Row] = ()
        tools.do(asked)

    @property
    def busy(self) -> bool:
        return not self._rows

    def hear(self, event: Event) -> None:
        if isinstance(event, StickUsed) and event.asked == self._asked and not self._rows:
            self._rows = self._answers(self, event)
            self.tools.visit.sounds.play(Sound.WARNING if event.setback else Sound.YES)
        super().hear(event)
