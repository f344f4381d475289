"""The report as one table, for a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from io import StringIO

from msgspec.structs import asdict

from exhibit.core.preferences import WEEKDAYS
from exhibit.core.usage import Usage
from exhibit.files.text import as_cell, printable
from exhibit.services.figures import Figures

ReportRow = Sequence[object]
COLUMNS = ("section", "name", "count", "seconds", "first", "last", "first_cause")


def shown(cell: object) -> str:
    """On one line, with nothing in it that a terminal would obey."""
    match cell:
        case None:
            return ""
        case datetime():
            return f"{cell:%Y-%m-%d %H:%M}"
        case float():
            return f"{cell:.1f}".removesuffix(".0")
    return printable(str(cell))


def as_csv(rows: Iterable[ReportRow]) -> str:
    csv.writer(sheet := StringIO(), lineterminator="\n").writerows(
        map(as_cell, map(shown, row)) for row in rows
    )
    return sheet.getvalue()


def sheet(figures: Figures, usage: Usage | None) -> str:
    """`usage` is given if the figures are of all the records, since what it adds is not kept by date."""
    return as_csv([COLUMNS, *((*row, *[None] * (len(COLUMNS) - len(row))) for row in _rows(figures, usage))])


def _rows(figures: Figures, usage: Usage | None) -> Iterator[ReportRow]:
    yield "total", "visits", figures.visits, figures.seconds
    yield "total", "listened", figures.listened
    if usage:
        yield from (("total", "undated", usage.undated), ("total", "starts", usage.starts))
    yield from (("day", day.date, day.visits, day.seconds) for day in figures.days)
    for section, named in (
        ("reach", figures.reach),
        ("scene", figures.scenes),
        ("language", figures.languages),
    ):
        yield from ((section, *item) for item in (named or {}).items())
    if usage:
        yield from (("wear", *item) for item in usage.wear.items())
        yield from (("silent", name) for name in usage.silent)
        for section, tallies in (("fault", usage.faults), ("advice", usage.advice)):
            yield from ((section, t.fault, t.count, None, t.first, t.last, t.first_cause) for t in tallies)
    else:
        yield from (("fault", *item) for item in (figures.causes or {}).items())
    yield "period", "days", figures.length, None, figures.first, figures.last
    yield "stay", "median", None, figures.median_seconds
    yield from (("stay", "length", count, seconds) for seconds, count in (figures.stays or {}).items())
    for weekday, hours in zip(WEEKDAYS, figures.hours or (), strict=False):
        yield from (("hour", f"{weekday} {hour:02}:00", count) for hour, count in enumerate(hours) if count)
    for scene, steps in figures.progress.items():
        yield from (("progress", f"{scene} {step}", count) for step, count in steps.items())
    if figures.uptime:
        uptime = figures.whole_uptime
        yield "uptime", "days", len(figures.uptime)
        yield from (
            ("uptime", name, None, 60 * n) for name, n in ({"open": uptime.open} | asdict(uptime)).items()
        )
    yield from (("unknown", *item) for item in figures.unknown.items())
