"""Records on their way to the store. They are summed as they come, so months of waiting take little room."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from exhibit.core.commands import Reach
from exhibit.core.faults import Fault
from exhibit.core.usage import FaultTally
from exhibit.services.minutes import Stretch

KEPT_VISITS = 10_000
KEPT_FAULTS = 500
OTHERS = "others"  # the subject of faults that are counted after there is no room to name them

Key = tuple[str, str]  # a kind of total and a name, such as ("language", "de")
DayKey = tuple[str, str, str]  # a day, and then the same
UNDATED = ""  # the day of whatever came while the clock was wrong
FIRST_STATION = "shannon"  # the only one at which release 1.0.0 noted how far a visitor got
K = TypeVar("K")


def add_to(totals: defaultdict[K, float], amounts: Mapping[K, float], sign: int = 1) -> None:
    for key, amount in amounts.items():
        totals[key] += sign * amount


class VisitRow(Struct, frozen=True):
    began: datetime | None
    seconds: float
    reach: Reach
    language: str
    listened: bool
    scenes: tuple[str, ...]

    def totals(self) -> dict[Key, float]:
        """What this visit adds to each total."""
        totals = self._counts()
        if self.began:
            day = day_of(self.began)
            totals |= {("day visits", day): 1, ("day seconds", day): self.seconds}
        return totals

    def daily(self, progress: Mapping[str, Reach] | None) -> dict[DayKey, float]:
        """What it adds to its day. A visit that release 1.0.0 recorded has no `progress`."""
        counts = self._counts() | {("stay", str(round(self.seconds))): 1}
        if self.began:
            counts["hour", str(self.began.hour)] = 1
        if progress is None:
            counts["all", "untracked"] = 1
            counts |= {("untracked", scene): 1 for scene in self.scenes if scene != FIRST_STATION}
            progress = {FIRST_STATION: self.reach}
        counts |= {(step.value, station): 1 for station, it in progress.items() for step in _up_to(it)[1:]}
        return {(day_of(self.began), kind, name): amount for (kind, name), amount in counts.items()}

    def _counts(self) -> dict[Key, float]:
        counts = {("all", "visits"): 1, ("all", "seconds"): self.seconds, ("language", self.language): 1}
        counts["all", "listened"] = int(self.listened)
        counts |= {("reach", step.value): 1 for step in _up_to(self.reach)}
        return counts | {("scene", scene): 1 for scene in self.scenes}


class TrackedVisit(Struct, frozen=True):
    row: VisitRow
    progress: Mapping[str, Reach]


def day_of(moment: datetime | None) -> str:
    return moment.date().isoformat() if moment else UNDATED


def _up_to(reach: Reach) -> list[Reach]:
    steps = list(Reach)
    return steps[: steps.index(reach) + 1]


class Batch:
    def __init__(self) -> None:
        self.totals: defaultdict[Key, float] = defaultdict(float)
        self.daily: defaultdict[DayKey, float] = defaultdict(int)
        self.stretches: list[Stretch] = []
        self.visits: dict[int, VisitRow] = {}
        self.faults: dict[Fault, FaultTally] = {}  # the latest is last
        self.busy: Counter[Key] = Counter()  # minutes, by family and switch; "" is any switch

    def add_visit(self, number: int, visit: TrackedVisit, instead_of: TrackedVisit | None) -> None:
        self._count(visit, 1)
        if instead_of:
            self._count(instead_of, -1)
        self._log(number, visit.row)

    def add_stretches(self, stretches: list[Stretch]) -> None:
        for stretch in stretches:
            last = self.stretches[-1] if self.stretches else None
            if last and (last.minutes.stop, last.code) == (stretch.minutes.start, stretch.code):
                self.stretches[-1] = replace(last, minutes=range(last.minutes.start, stretch.minutes.stop))
            else:
                self.stretches.append(stretch)

    def add_fault(self, tally: FaultTally) -> None:
        if tally.fault not in self.faults and len(self.faults) >= KEPT_FAULTS:
            tally = replace(tally, fault=Fault(tally.fault.cause, OTHERS))
        if before := self.faults.pop(tally.fault, None):
            tally = replace(tally, count=before.count + tally.count, first=before.first)
        self.faults[tally.fault] = tally

    def extend(self, later: "Batch") -> None:
        add_to(self.totals, later.totals)
        add_to(self.daily, later.daily)
        self.add_stretches(later.stretches)
        self.busy += later.busy
        for number, visit in later.visits.items():
            self._log(number, visit)
        for tally in later.faults.values():
            self.add_fault(tally)

    def _count(self, visit: TrackedVisit, sign: int) -> None:
        add_to(self.totals, visit.row.totals(), sign)
        add_to(self.daily, visit.row.daily(visit.progress), sign)

    def _log(self, number: int, visit: VisitRow) -> None:
        self.visits[number] = visit
        if len(self.visits) > KEPT_VISITS:
            del self.visits[next(iter(self.visits))]
