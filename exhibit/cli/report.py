"""`theseus report`: what the records add up to."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import click
import msgspec
from msgspec.structs import asdict

from exhibit.cli import options
from exhibit.cli.tables import columns
from exhibit.core.commands import Reach
from exhibit.core.usage import FaultTally, Usage
from exhibit.files.errors import BadInput
from exhibit.host.report.charts import percent
from exhibit.host.report.sheet import ReportRow, as_csv, sheet, shown
from exhibit.host.report.timeline import period_name
from exhibit.lab.output import write_file
from exhibit.services.batch import VisitRow
from exhibit.services.clock import believable
from exhibit.services.figures import Figures, Period, read_archive
from exhibit.services.reading import Damaged, read_visits

SHOWN_DAYS = 31
NOT_BY_DATE = ("undated", "starts", "faults", "advice", "wear")


@click.command()
@options.config
@options.data
@click.option("--from", "first", metavar="DATE", help="The first day to count, as 2027-01-31.")
@click.option("--to", "last", metavar="DATE", help="The last day to count.")
@click.option("--month", metavar="MONTH", help="Count one month, as 2027-01.")
@click.option("--html", type=options.FILE, help="Write a web page with charts, which prints well.")
@options.as_json
@click.option("--csv", "for_sheet", is_flag=True, help="Print one table, for a spreadsheet.")
@click.option("--visits", "each_visit", is_flag=True, help="List the latest visits instead, in order.")
def report(
    config: Path | None,
    data: Path,
    first: str | None,
    last: str | None,
    month: str | None,
    html: Path | None,
    as_json: bool,
    for_sheet: bool,
    each_visit: bool,
) -> None:
    """Print visits, working hours, faults and wear. It changes no record, and the exhibit may be running."""
    if as_json and for_sheet:
        raise BadInput("--json and --csv: give one or the other")
    if html and html.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"{html}: --html writes a web page, so the name must end in .html")
    period, now, folder = _period(first, last, month), believable(datetime.now), ""
    if config:
        from exhibit.host.settings import load

        folder = load(config).content.folder
    try:
        archive = read_archive(data, period, now.date() if now else None)
        figures, usage = archive.figures(period), archive.usage
        visits = read_visits(data) if each_visit else []
        if html:
            from exhibit.host.curator import load_content
            from exhibit.host.report.page import page

            write_file(html, page(figures, load_content(folder, data), usage.today))
    except Damaged as error:
        raise BadInput(f"{error}; the exhibit sets a damaged store aside when it starts") from error
    except OSError as error:
        raise BadInput(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
    if not data.is_dir():
        click.echo(f"theseus: {data}: there is no such folder, so there are no records", err=True)
    whole = period == Period()
    if each_visit and not whole:
        visits = [it for it in visits if it.began and it.began.date() in period]
        if len(visits) < figures.visits:
            click.echo(
                f"theseus: only {len(visits)} of those {figures.visits} visits are still kept one by one",
                err=True,
            )
    if as_json:
        found = {"latest_visits": visits} if each_visit else document(figures, usage, whole)
        click.echo(msgspec.json.encode(found).decode())
    elif for_sheet:
        click.echo(
            as_csv(visit_rows(visits)) if each_visit else sheet(figures, usage if whole else None), nl=False
        )
    elif each_visit:
        click.echo("\n".join(table(visit_rows(visits))))
    elif html:
        click.echo(f"{html}: {period_name(figures)}; visits: {figures.visits}")
    else:
        click.echo("\n".join(summary(figures, usage if whole else None)))


def _period(first: str | None, last: str | None, month: str | None) -> Period:
    if month is not None:
        if first is not None or last is not None:
            raise BadInput("--month, and --from or --to: give one or the other")
        begins = _day(
            f"{month.strip()}-1", f"--month {shown(month[:40])}: give the year and the month, as 2027-01"
        )
        return Period(begins, begins.replace(day=monthrange(begins.year, begins.month)[1]))
    advice = "give a day of the calendar as year-month-day, such as 2027-01-31"
    ends = {"--from": first, "--to": last}
    period = Period(
        *(None if it is None else _day(it, f"{name} {shown(it[:40])}: {advice}") for name, it in ends.items())
    )
    if period.first and period.last and period.first > period.last:
        raise BadInput(f"--from {period.first} is after --to {period.last}")
    return period


def _day(text: str, refusal: str) -> date:
    """The year comes first, since 01/02/2027 is January in one country and February in another."""
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text.strip()):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    raise BadInput(refusal)


def document(figures: Figures, usage: Usage, whole: bool) -> dict[str, object]:
    def flat(tallies: Iterable[FaultTally]) -> list[dict[str, object]]:
        return [
            {"cause": t.fault.cause, "subject": t.fault.subject, "count": t.count}
            | {"first": t.first, "last": t.last, "first_cause": str(t.first_cause)}
            for t in tallies
        ]

    total = figures.whole_uptime
    uptime = {"exhibit": total.exhibit_share, "finger": total.finger_share, "days": len(figures.uptime)}
    minutes = {"minutes": {"open": total.open} | asdict(total)}
    found = asdict(usage) | {"faults": flat(usage.faults), "advice": flat(usage.advice)}
    found |= asdict(figures) | {"uptime": uptime | minutes if figures.uptime else None}
    del found["records"]
    return found if whole else found | dict.fromkeys(NOT_BY_DATE)


def visit_rows(visits: list[VisitRow]) -> list[ReportRow]:
    rows = [(v.began, v.seconds, v.reach, v.language, int(v.listened), " ".join(v.scenes)) for v in visits]
    return [VisitRow.__struct_fields__, *rows]


def table(rows: Sequence[ReportRow]) -> list[str]:
    """The first row is the heading. Numbers stand to the right."""
    aligns = [">" if isinstance(cell, int | float) else "<" for cell in rows[-1]]
    return columns([[shown(cell) for cell in row] for row in rows], aligns)


def summary(figures: Figures, usage: Usage | None) -> Iterator[str]:
    """`usage` is given if the figures are of all the records."""

    def shares(heading: str, counts: Mapping[str, int] | None, figure: str) -> list[ReportRow]:
        untold = figures.unknown.get(figure, 0)
        told = [*(counts or {}).items(), *([("(unknown)", untold)] if untold else [])]
        rows = [(name, n, round(100 * n / figures.visits)) for name, n in told if figures.visits]
        return [(heading, "Visits", "%"), *rows]

    def faults(heading: str, tallies: Iterable[FaultTally]) -> list[ReportRow]:
        rows = [(t.fault, t.count, t.first, t.last, t.first_cause) for t in tallies]
        return [(heading, "Times", "First", "Last", "First cause"), *rows]

    yield from _headlines(figures, usage)
    days = [(day.date, day.visits, round(day.seconds / day.visits)) for day in figures.days[-SHOWN_DAYS:]]
    by_hour = enumerate(map(sum, zip(*figures.hours or (), strict=True)))
    progress = [
        (scene, *steps.values()) for scene, steps in figures.progress.items() if steps[Reach.EXPLORED]
    ]
    sections: list[Sequence[ReportRow]] = [
        [("Day" if len(figures.days) <= SHOWN_DAYS else "Day (--csv has all)", "Visits", "Average s"), *days],
        shares("Hour", {f"{hour:02}:00": count for hour, count in by_hour if count}, "hours"),
        shares("Got as far as", figures.reach, "reach"),
        [("At", *Reach), *progress],
        shares("Scene", figures.scenes, "scenes"),
        shares("Language", figures.languages, "languages"),
    ]
    if usage:
        sections += [
            faults("Fault", usage.faults),
            [row[:-1] for row in faults("Advice", usage.advice)],
            [("Silent switch",), *((name,) for name in usage.silent)],
            [("Wear", "Count"), *usage.wear.items()],
        ]
    else:
        sections.append([("Fault", "Times"), *(figures.causes or {}).items()])
    for rows in sections:
        if len(rows) > 1:
            yield from ("", *table(rows))


def _headlines(figures: Figures, usage: Usage | None) -> Iterator[str]:
    def of_some(value: float | None, figure: str, unit: str = "") -> str:
        untold = figures.unknown.get(figure)
        some = f" (unknown for {untold} of the visits)" if untold else ""
        return "unknown" if value is None else f"{shown(value)}{unit}{some}"

    if figures.visits:
        yield f"Visits: {figures.visits}, lasting {figures.seconds / figures.visits:.0f} s on average"
        yield f"Median stay: {of_some(figures.median_seconds, 'stays', ' s')}"
        yield f"With Listen: {of_some(figures.listened, 'listened')}"
    else:
        yield "Visits: 0"
    if usage and usage.undated:
        yield f"With no date: {usage.undated}"
    if figures.first or figures.last:
        yield f"Period: {period_name(figures)}"
    uptime, told = figures.whole_uptime, len(figures.uptime)
    some = f" (known for {told} of {figures.length} days)" if 0 < told < figures.length else ""
    hours = (
        "the time, since no opening hours were set" if uptime.no_hours_set == uptime.open else "opening hours"
    )
    yield f"Working: {percent(uptime.exhibit_share, 1)}{f' of {hours}{some}' if uptime.open else ''}"
    if uptime.finger_fitted or not uptime.open:
        yield f"Finger working: {percent(uptime.finger_share, 1)}"
    if usage:
        yield f"Faults: {sum(tally.count for tally in usage.faults)}"
        yield f"Starts: {usage.starts}"
    else:
        yield f"Faults: {'unknown' if figures.causes is None else f'{sum(figures.causes.values())}{some}'}"
