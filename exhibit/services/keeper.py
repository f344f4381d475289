"""What the parts share that each keep a file in the data folder."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from exhibit.core.events import Event
from exhibit.core.fault_changes import FaultChanges
from exhibit.core.faults import Fault
from exhibit.core.part import Part
from exhibit.services.files import Newer
from exhibit.services.worker import Wake, Worker
from hardware.causes import Cause

RETRY_SECONDS = 5
CLOSE_SECONDS = 10
T = TypeVar("T")


class Keeper(Part, Generic[T]):
    """Writes off the loop's thread, keeps trying while the disk refuses, and finishes before it closes."""

    def __init__(self, file: str, wake: Wake, threaded: bool) -> None:
        self._file = file
        self._writer: Worker[T] = Worker(file, wake, threaded)
        self._due = math.inf
        self._refusal: list[Fault] = []  # of the last write
        self._notice_ends = math.inf  # while staff are told that a damaged file was set aside
        self._fault_changes = FaultChanges()

    def _job(self) -> Callable[[], T]:
        """The write, with a copy of all that it needs, since it runs on another thread."""
        raise NotImplementedError

    def _ended(self, outcome: T | Exception | None, now: float) -> None:
        """Told what each write gave or raised."""

    @property
    def saved(self) -> bool:
        """Whether all that it has been told is on the disk."""
        return self._writer.idle and self._due == math.inf

    def tick(self, now: float) -> Sequence[Event]:
        if self._writer.idle and now < self.deadline:
            return ()
        return self._fault_changes.become(self._write(now))

    @property
    def deadline(self) -> float:
        return min(self._due if self._writer.idle else math.inf, self._notice_ends)

    def close(self) -> None:
        self._collect(0, CLOSE_SECONDS)
        if self._writer.idle and not self.saved:
            self._start(0, CLOSE_SECONDS)
        self._writer.close()

    def _save_by(self, time: float) -> None:
        self._due = min(self._due, time)

    def _write(self, now: float) -> list[Fault]:
        """If a write is due. Gives what is wrong with the file now."""
        self._collect(now)
        if self._writer.idle and now >= self._due:
            self._start(now)
        if now >= self._notice_ends:
            self._notice_ends = math.inf
        return self._refusal + ([Fault(Cause.STORE, self._file)] if self._notice_ends < math.inf else [])

    def _start(self, now: float, patience: float = 0) -> None:
        self._due = math.inf
        self._writer.start(self._job())
        self._collect(now, patience)

    def _collect(self, now: float, patience: float = 0) -> None:
        if not self._writer.has_ended(patience):
            return
        outcome, self._refusal = self._writer.take(), []
        if isinstance(outcome, Exception):
            subject = f"{self._file} is from a newer release" if isinstance(outcome, Newer) else self._file
            self._refusal = [Fault(Cause.DISK, subject)]
            self._save_by(now + RETRY_SECONDS)
        self._ended(outcome, now)
