"""Turns what the scenes report into the next batch for the store."""

import math
from datetime import datetime, timedelta

from msgspec.structs import replace

from exhibit.core.commands import RecordVisit
from exhibit.core.faults import ADVICE, Fault
from exhibit.core.usage import FaultTally
from exhibit.services.batch import KEPT_VISITS, Batch, Key, TrackedVisit, VisitRow, day_of

FAMILIES = ("button", "slot", "jack")  # switches that have neighbours to be compared with
OPEN_VISITS = 100
BURST_SECONDS = 10
LONGEST_SUBJECT = 200


def _storable(fault: Fault) -> Fault:
    """A subject may be a file's name, which can be long and need not be valid Unicode."""
    return Fault(fault.cause, fault.subject[:LONGEST_SUBJECT].encode(errors="replace").decode())


class Ledger:
    """`now` is the loop's time, and `moment` the wall clock's, if it can be believed."""

    def __init__(self) -> None:
        self.batch = Batch()
        self.batch.totals["all", "starts"] = 1
        self._visits: dict[int, TrackedVisit] = {}  # those that may yet change: the latest, and the undated
        self._undated: dict[int, float] = {}  # when each began, by the loop's clock
        self._first_cause: Fault | None = None
        self._last_fault = -math.inf
        self._minute = math.nan
        self._busy: set[Key] = set()

    def visit(self, told: RecordVisit, now: float, moment: datetime | None) -> bool:
        """Says whether the visit is a new one."""
        before = self._visits.get(told.number)
        scenes = tuple(sorted(told.scenes))
        began = before.row.began if before else None
        row = VisitRow(began, told.seconds, told.reach, told.language, told.listened, scenes)
        self._put(told.number, TrackedVisit(row, told.progress))
        if not before:
            self._undated[told.number] = now - told.seconds
            self.date_visits(now, moment)
            while len(self._visits) > min(len(self._undated) + OPEN_VISITS, KEPT_VISITS):
                oldest = next(iter(self._visits))
                del self._visits[oldest]
                self._undated.pop(oldest, None)
        return not before

    def date_visits(self, now: float, moment: datetime | None) -> bool:
        """Once the clock is right, count back to the visits that came while it was wrong."""
        if not (moment and self._undated):
            return False
        for number, start in self._undated.items():
            began = (moment - timedelta(seconds=now - start)).replace(second=0, microsecond=0)
            visit = self._visits[number]
            self._put(number, replace(visit, row=replace(visit.row, began=began)))
        self._undated.clear()
        return True

    def fault(self, fault: Fault, now: float, moment: datetime | None) -> None:
        first_cause = fault = _storable(fault)
        if fault.cause not in ADVICE:
            if self._first_cause and now - self._last_fault <= BURST_SECONDS:
                first_cause = self._first_cause
            self._first_cause, self._last_fault = first_cause, now
        self.batch.add_fault(FaultTally(fault, 1, moment, moment, first_cause))
        self.batch.daily[day_of(moment), "fault", fault.cause.value] += 1

    def wear(self, counts: dict[str, float], now: float) -> None:
        if now // 60 != self._minute:
            self._minute, self._busy = now // 60, set()
        for name, amount in counts.items():
            if not 0 < amount < math.inf:
                continue
            self.batch.totals["wear", name] += amount
            if (family := name.partition(" ")[0]) in FAMILIES:
                newly_busy = {(family, ""), (family, name)} - self._busy
                self.batch.busy.update(newly_busy)
                self._busy |= newly_busy

    def _put(self, number: int, visit: TrackedVisit) -> None:
        self.batch.add_visit(number, visit, instead_of=self._visits.get(number))
        self._visits[number] = visit
