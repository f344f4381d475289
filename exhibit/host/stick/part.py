"""The stick as the loop sees it."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property, partial
from logging import getLogger
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from exhibit.core.content import Content
from exhibit.core.events import Event
from exhibit.core.part import Part
from exhibit.core.preferences import Choices
from exhibit.core.stick import ChoicesRestored, Setback, StickJob, StickUsed, Undoing, UseStick
from exhibit.host.curator import load_content
from exhibit.host.curator.part import load_apart
from exhibit.host.stick.drive import STAND_IN, JobFailed, folder_drive, usb_drive
from exhibit.services.clock import Calendar, believable
from exhibit.services.power import is_installed_service
from exhibit.services.reading import Damaged
from exhibit.services.records import Records
from exhibit.services.worker import Wake, Worker

if TYPE_CHECKING:
    from exhibit.host.stick.jobs import Jobs

RECORDS_SECONDS = 5  # that a job waits for the latest records to be written
CLOSE_SECONDS = 10
MOST_DETAILS = 100
log = getLogger(__name__)


class Stick(Part):
    """A job that has been asked for is carried out, even if staff leave maintenance mode meanwhile."""

    obeys = (UseStick,)

    def __init__(
        self,
        data: Path,
        named_content: str,
        content: Callable[[], Content],
        records: Records,
        calendar: Calendar,
        wake: Wake,
        threaded: bool = True,
    ) -> None:
        self._data, self._named, self._content = data, named_content, content
        self._records, self._calendar, self._threaded = records, calendar, threaded
        self._worker: Worker[list[Event]] = Worker("stick", wake, threaded)
        self._asked: deque[UseStick] = deque()  # the first is under way, or next
        self._start_by = math.inf

    def obey(self, command: UseStick, now: float) -> None:
        if command not in self._asked:
            self._asked.append(command)
            self._records.write_now(now)
            self._start_by = now + RECORDS_SECONDS

    def tick(self, now: float) -> Sequence[Event]:
        news: list[Event] = []
        while self._asked:
            if self._worker.idle and (self._records.saved or now >= self._start_by):
                self._worker.start(
                    partial(self._do, self._asked[0], self._content(), believable(self._calendar))
                )
            if (outcome := self._worker.take()) is None:
                break
            asked = self._asked.popleft()
            failed = StickUsed(asked, Setback.OWN_DISK, (str(outcome),), Undoing())
            news += [failed] if isinstance(outcome, Exception) else outcome
        return news

    @property
    def deadline(self) -> float:
        return self._start_by if self._asked and self._worker.idle else math.inf

    def close(self) -> None:
        self._worker.close(CLOSE_SECONDS)

    @cached_property
    def _jobs(self) -> "Jobs":
        from exhibit.host.stick.jobs import Jobs  # most days nobody brings a stick

        drive = usb_drive if is_installed_service() else partial(folder_drive, self._data / STAND_IN)
        return Jobs(self._data, self._named, drive, load_apart if self._threaded else load_content)

    def _do(self, asked: UseStick, content: Content, moment: datetime | None) -> list[Event]:
        setback = None
        try:
            outcome = self._jobs.do(asked, content, moment)
        except JobFailed as failure:
            setback, outcome = failure.setback, failure.details
        except (OSError, Damaged) as error:
            setback, outcome = Setback.OWN_DISK, [getattr(error, "strerror", None) or str(error)]
        details = () if isinstance(outcome, Choices) else tuple(outcome[:MOST_DETAILS])
        if asked.job is not StickJob.FIND_UNDOING:
            ending = f"{asked.job.name}: {setback.name if setback else 'done'}".lower().replace("_", " ")
            log.warning("stick: %s %r", ending, (asked.name, *details[:3]))
        used = StickUsed(asked, setback, details, self._jobs.undoing())
        if isinstance(outcome, Choices):
            return [msgspec.convert(outcome, ChoicesRestored, from_attributes=True), used]
        return [used]
