"""Visits, faults and wear, gathered on the loop's thread and written off it."""

import logging
import math
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from exhibit.core.commands import Command, ReadUsage, RecordFault, RecordVisit, RecordWear, SaveChoices
from exhibit.core.events import Event, UsageRead
from exhibit.core.fault_changes import NOTICE_SECONDS
from exhibit.core.faults import Fault
from exhibit.core.preferences import Choices, Preferences
from exhibit.core.uptime import Duty, RecordDuty
from exhibit.core.usage import Usage
from exhibit.services.batch import Batch
from exhibit.services.clock import LOOK_SECONDS, Calendar, ClockWatch
from exhibit.services.keeper import Keeper
from exhibit.services.ledger import Ledger
from exhibit.services.minutes import DutyLog
from exhibit.services.reading import NAME, Damaged, read_usage
from exhibit.services.store import Store
from exhibit.services.worker import Wake, Worker
from hardware.causes import Cause

SOON_SECONDS = 1  # for a new visit or a fault
LATER_SECONDS = 10  # for wear, and a visit's progress
DUTY_SECONDS = 300  # while it is open. So much may count as switched off after a power cut.
log = logging.getLogger(__name__)


def out_of_use(choices: Choices) -> set[str]:
    unused = {"button": choices.unused_buttons, "slot": choices.unused_slots, "jack": choices.unused_jacks}
    return {f"{family} {name}" for family, names in unused.items() for name in names}


class Records(Keeper[tuple[str, ...]]):
    """`choices` names the switches that are meant to be silent."""

    obeys = (RecordVisit, RecordFault, RecordWear, RecordDuty, ReadUsage, SaveChoices)

    def __init__(
        self,
        data: Path,
        calendar: Calendar,
        settings: Preferences,
        choices: Choices,
        wake: Wake,
        threaded: bool = True,
    ) -> None:
        super().__init__(NAME, wake, threaded)
        self._data, self._store = data, Store(data)
        self._ledger, self._clock = Ledger(), ClockWatch(calendar)
        self._settings, self._duties = settings, DutyLog(choices.over(settings))
        self._duty_due, self._now = math.inf, 0.0
        self._reader: Worker[Usage] = Worker("usage", wake, threaded)
        self._writing = Batch()
        self._due = -math.inf
        self._asked = self._opened = self._changed = False
        self._today: date | None = None
        self._silent: tuple[str, ...] = ()
        self._unused = out_of_use(choices)
        self._times_set_aside = 0

    def obey(self, command: Command, now: float) -> None:
        match command:
            case RecordVisit():
                new = self._ledger.visit(command, now, self._clock.look(now))
                self._save_by(now + (SOON_SECONDS if new else LATER_SECONDS))
            case RecordFault(fault) if fault.cause is not Cause.LID:
                self._ledger.fault(fault, now, self._clock.look(now))
                self._save_by(now + SOON_SECONDS)
            case RecordWear(counts):
                self._ledger.wear(counts, now)
                self._save_by(now + LATER_SECONDS)
            case RecordDuty(duty):
                self._note_duty(now)
                self._duties.note(command, now)
                self._duty_due = math.inf if duty is Duty.CLOSED else now + DUTY_SECONDS
            case ReadUsage():
                moment = self._clock.look(now)
                self._asked, self._today = True, moment.date() if moment else None
                self.write_now(now)
            case SaveChoices(choices):
                self._unused = out_of_use(choices)
                self._duties.keep_to(choices.over(self._settings), now)
        self._changed = True

    def write_now(self, now: float) -> None:
        """Leave nothing waiting, since the store is about to be read."""
        self._note_duty(now)
        if self._due < math.inf:
            self._save_by(now)

    def tick(self, now: float) -> Sequence[Event]:
        self._now = now
        if now >= self._duty_due:
            self._duty_due = now + DUTY_SECONDS
            self.write_now(now)
        if self._changed or now >= self._clock.looked + LOOK_SECONDS:
            if self._ledger.date_visits(now, self._clock.look(now)):
                self._save_by(now + SOON_SECONDS)
        elif self._writer.idle and self._reader.idle and now < super().deadline:
            return ()
        self._changed = False
        faults = self._write(now) + self._clock.faults
        faults += (Fault(Cause.SILENT, name) for name in self._silent if name not in self._unused)
        return self._read(now) + self._fault_changes.become(faults)

    @property
    def deadline(self) -> float:
        look = self._clock.looked + LOOK_SECONDS if self._clock.faults else math.inf
        return min(super().deadline, self._duty_due, look)

    def close(self) -> None:
        self._note_duty(self._now)
        self._reader.close()
        super().close()
        if not self.saved:
            log.error("%s: the latest records could not be written", self._data / NAME)
        if self._writer.idle:
            self._store.close()

    def _note_duty(self, now: float) -> None:
        if stretches := self._duties.take(now, self._clock.look(now)):
            self._ledger.batch.add_stretches(stretches)
            self._save_by(now + LATER_SECONDS)

    def _read(self, now: float) -> list[Event]:
        """If staff have asked, and once the write that they caused has ended."""
        if self._asked and self._writer.idle and self._reader.idle:
            self._asked = False
            self._reader.start(partial(read_usage, self._data, self._today))
        if (outcome := self._reader.take()) is None:
            return []
        if isinstance(outcome, Damaged):
            self._store.suspect, self._due = True, now
        return [UsageRead(outcome if isinstance(outcome, Usage) else Usage(today=self._today))]

    def _job(self) -> Callable[[], tuple[str, ...]]:
        self._writing, self._ledger.batch = self._ledger.batch, Batch()
        return partial(self._store.write, self._writing)

    def _ended(self, outcome: tuple[str, ...] | Exception | None, now: float) -> None:
        if isinstance(outcome, tuple):
            if not self._opened:
                self._clock.follow(self._store.last_visit)
            self._opened, self._silent = True, outcome
        else:
            self._writing.extend(self._ledger.batch)
            self._ledger.batch = self._writing
        if self._store.times_set_aside > self._times_set_aside:
            self._times_set_aside, self._notice_ends = self._store.times_set_aside, now + NOTICE_SECONDS
