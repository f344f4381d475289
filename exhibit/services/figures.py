"""The figures for any range of days, from one reading of the store."""

import sqlite3
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import accumulate
from pathlib import Path

from msgspec import Struct

from exhibit.core.commands import Reach
from exhibit.core.faults import ADVICE
from exhibit.core.uptime import Uptime
from exhibit.core.usage import Day, Usage
from exhibit.services.batch import FIRST_STATION, UNDATED, add_to
from exhibit.services.daily import DayCounts, daily_in, has_daily
from exhibit.services.minutes import uptime_in
from exhibit.services.reading import read_usage, snapshot, usage_in


class Period(Struct, frozen=True):
    """Both ends are within it. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    def __contains__(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)


class Figures(Struct, frozen=True, kw_only=True):
    """Of one period. A figure leaves out the visits that `unknown` gives for it, and is None if that is all."""

    first: date | None  # None only if nothing says when it begins
    last: date | None
    records: Period  # from the first day of which anything is known to the last, within this period or not
    visits: int
    seconds: float
    days: tuple[Day, ...]
    listened: int | None
    reach: dict[str, int] | None
    scenes: dict[str, int] | None
    languages: dict[str, int] | None
    hours: tuple[tuple[int, ...], ...] | None  # visits that began in each hour of each weekday, from Monday
    stays: dict[int, int] | None  # visits of each length, in whole seconds, shortest first
    median_seconds: float | None
    progress: dict[str, dict[str, int]]  # as `reach`, for each scene; "started" counts the visits that tell
    causes: dict[str, int] | None  # faults that began, most first; None if no day of `uptime` tells
    uptime: dict[date, Uptime]  # for the days that tell
    unknown: dict[str, int]

    @property
    def whole_uptime(self) -> Uptime:
        return sum(self.uptime.values(), Uptime())

    @property
    def length(self) -> int:
        """In days."""
        return max(0, (self.last - self.first).days + 1) if self.first and self.last else 0


class Archive(Struct, frozen=True):
    usage: Usage
    daily: dict[date | None, DayCounts] = {}  # None has the visits with no date
    uptime: dict[date, Uptime] = {}

    @property
    def dates(self) -> set[date]:
        """Those of which anything is known."""
        return {day.date for day in self.usage.days} | set(filter(None, self.daily)) | set(self.uptime)

    def figures(self, period: Period) -> Figures:
        usage, whole = self.usage, period == Period()
        daily = {day: it for day, it in self.daily.items() if whole or (day and day in period)}
        counts = _summed(daily.values())
        days = usage.days if whole else self._days(period, daily)
        visits = usage.visits if whole else sum(day.visits for day in days)
        detailed = counts["all"]["visits"]
        only_first_station = max(0, visits - detailed) + counts["all"]["untracked"]
        progress = _progress(counts)
        if 0 < visits == usage.visits:  # the totals hold more of release 1.0.0's visits than the days do
            told, listened, reach = visits, usage.listened, usage.reach
            scenes, languages = usage.scenes, usage.languages
            at_first = progress.setdefault(FIRST_STATION, dict.fromkeys(reach, 0))
            for step, count in reach.items():
                at_first[step] += max(0, count - counts["reach"][step])
        else:
            told, listened = detailed, counts["all"]["listened"]
            reach = {step.value: counts["reach"][step] for step in Reach}
            scenes, languages = dict(counts["scene"].most_common()), dict(counts["language"].most_common())
        hours = _by_hour(daily)
        timed = sum(map(sum, hours))
        stays = dict(sorted((int(seconds), count) for seconds, count in counts["stay"].items()))
        uptime = {day: it for day, it in self.uptime.items() if day in period}
        causes = {name: count for name, count in counts["fault"].most_common() if name not in ADVICE}
        dates = self.dates
        known = [day for day in dates if day in period]
        held = told or not visits
        unknown = dict.fromkeys(("listened", "reach", "scenes", "languages"), visits - told)
        unknown |= {"hours": visits - timed, "stays": visits - detailed, "progress": only_first_station}
        return Figures(
            first=period.first or min(known, default=None),
            last=period.last or max(known, default=None),
            records=Period(min(dates, default=date.max), max(dates, default=date.min)),
            visits=visits,
            seconds=usage.seconds if whole else round(sum(day.seconds for day in days), 3),
            days=days,
            listened=listened if held else None,
            reach=reach if held else None,
            scenes=scenes if held else None,
            languages=languages if held else None,
            hours=hours if timed or not visits else None,
            stays=stays if stays or not visits else None,
            median_seconds=median(stays),
            progress=progress,
            causes=causes if uptime or causes else None,
            uptime=uptime,
            unknown={name: count for name, count in unknown.items() if count > 0},
        )

    def _days(self, period: Period, daily: Mapping[date | None, DayCounts]) -> tuple[Day, ...]:
        """The totals have every release's visits, but only for twenty years."""
        days = {
            day: Day(day, int(visits), round(counts["all"].get("seconds", 0), 3))
            for day, counts in daily.items()
            if day and (visits := counts.get("all", {}).get("visits"))
        }
        days |= {day.date: day for day in self.usage.days if day.date in period}
        return tuple(days[day] for day in sorted(days))


def read_archive(data: Path, period: Period, today: date | None = None) -> Archive:
    """Enough for that period, and for any within it. Raises `Damaged`, `Newer` or another OSError."""
    with snapshot(data) as db:
        return archive_in(db, period, today) if db else Archive(read_usage(data, today))


def archive_in(db: sqlite3.Connection, period: Period, today: date | None) -> Archive:
    first, last = period.first.isoformat() if period.first else UNDATED, (period.last or date.max).isoformat()
    daily = {date.fromisoformat(day) if day else None: it for day, it in daily_in(db, first, last).items()}
    return Archive(usage_in(db, today), daily, uptime_in(db) if has_daily(db) else {})


def median(counts: Mapping[int, int]) -> float | None:
    """The values are in order."""
    values, passed = list(counts), list(accumulate(counts.values()))
    if not (passed and passed[-1]):
        return None
    lower, upper = (
        values[bisect_left(passed, rank)] for rank in ((passed[-1] + 1) // 2, passed[-1] // 2 + 1)
    )
    return (lower + upper) / 2


def _summed(days: Iterable[DayCounts]) -> defaultdict[str, Counter[str]]:
    sums: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(int))
    for counts in days:
        for kind, named in counts.items():
            add_to(sums[kind], named)
    whole = {kind: Counter({name: round(n) for name, n in named.items()}) for kind, named in sums.items()}
    return defaultdict(Counter, whole)


def _by_hour(daily: Mapping[date | None, DayCounts]) -> tuple[tuple[int, ...], ...]:
    week = [[0] * 24 for _ in range(7)]
    for day, counts in daily.items():
        if day:
            for hour, visits in counts.get("hour", {}).items():
                week[day.weekday()][int(hour)] += round(visits)
    return tuple(map(tuple, week))


def _progress(counts: defaultdict[str, Counter[str]]) -> dict[str, dict[str, int]]:
    first, *further = Reach
    return {
        scene: {first.value: told} | {step.value: counts[step][scene] for step in further}
        for scene, told in (counts["scene"] - counts["untracked"]).most_common()
    }
