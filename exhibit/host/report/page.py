"""The report as one web page, with no script and nothing to fetch."""

from base64 import b64encode
from calendar import day_abbr
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from html import escape
from io import BytesIO

from PIL import Image

from assets import FOLDER
from exhibit.core.commands import Reach
from exhibit.core.content import Artwork, Content
from exhibit.core.texts import OWN_NAME
from exhibit.host.report import charts
from exhibit.host.report.charts import Column, Marker, percent
from exhibit.host.report.timeline import Slice, by_months, period_name, slices, spelled
from exhibit.screen.palette import PAPER, TEXT_CONTRAST, contrast, mix
from exhibit.services.figures import Figures
from exhibit.stations.registry import stations

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
LOGO_PIXELS = (720, 240)
STAY_SECONDS, STAY_COLUMNS = 30, 21  # the last column has all that are longer
STEPS = {
    Reach.STARTED: "Began a visit",
    Reach.EXPLORED: "Saw a first try to its end",
    Reach.REMEMBERED: "Saw what a machine had learned",
    Reach.TRICKED: "Changed the problem, and saw the result",
}
NOT_HELD = '<p class="not-held">Unknown: the records for these days do not hold this figure.</p>'
METHOD = (
    "A visit runs from the first press, touch or moved piece until the last, or until the machine that they were "
    "watching stops. It is not a person: a family is one visit, and so are strangers who follow each other closely. "
    "It belongs to the day and hour in which it began, by the exhibit’s own clock. "
    "A visitor who skips to a later step counts at the earlier ones too. Nothing personal is recorded."
)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "unknown"
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60:,} h {minutes % 60} min".removesuffix(" 0 min")
    return f"{minutes} min {rest} s".removesuffix(" 0 s") if minutes else f"{rest} s"


def page(figures: Figures, content: Content, made: date | None) -> str:
    return "\n".join(_page(figures, content, made))


def _page(figures: Figures, content: Content, made: date | None) -> Iterator[str]:
    museum, period, timeline = content.museum, period_name(figures), slices(figures)
    name = content.languages["en"].say(museum.name) if museum.name else ""
    yield f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(f"Theseus at {name}" if name else "Theseus")}: {period}</title>
<style>{(FOLDER / "report.css").read_text("utf-8")}{_accent(museum.accent)}</style>
<body>
<header><div><p class="museum"><bdi>{escape(name)}</bdi></p><h1>Theseus: {period}</h1>
<p>How Shannon’s maze machine was used, and how well it worked.</p></div>{_logo(museum.logo)}</header>"""
    yield _headlines(figures)
    if figures.visits:
        yield _section(f"Visits by {'month' if by_months(figures) else 'day'}", *_by_day(figures, timeline))
        yield _section("Visits by hour", *_by_hour(figures))
        yield _section("How long people stay", *_stays(figures))
        yield _section("How far they get", *_reach(figures))
        yield _section("Languages", *_languages(figures, content))
        yield _section("Stations", *_stations(figures, content))
    if figures.visits or figures.uptime:
        yield _section("Working during opening hours", *_working(figures, timeline))
        yield f"<details><summary>The figures {'month by month' if by_months(figures) else 'day by day'}</summary>"
        yield f"{_table(timeline)}</details>"
    else:
        yield '<p class="not-held">There are no records for these days.</p>'
    yield f"<footer><p>{METHOD}{f' This report was made on {spelled(made)}.' if made else ''}</p></footer>"
    yield "</body></html>\n"


def _accent(colour: tuple[int, int, int] | None) -> str:
    """The museum's was chosen for a dark screen, so it is darkened until it can be read on paper."""
    if not colour:
        return ""
    shades = (mix(colour, (0, 0, 0), step / 20) for step in range(21))
    legible = next(shade for shade in shades if contrast(shade, PAPER) >= TEXT_CONTRAST)
    return f":root {{ --accent: #{bytes(legible).hex()} }}"


@lru_cache(maxsize=1)
def _logo(logo: Artwork | None) -> str:
    if not logo:
        return ""
    image = Image.frombytes("RGBA", (logo.width, logo.height), logo.pixels)
    image.thumbnail(LOGO_PIXELS)
    image.save(png := BytesIO(), "PNG")
    cut_out_and_light = image.getchannel("A").getextrema()[0] != 255 and not logo.dark
    ground = ' class="on-dark"' if cut_out_and_light else ""
    return f'<img{ground} alt="" src="data:image/png;base64,{b64encode(png.getvalue()).decode()}">'


def _section(heading: str, *parts: str) -> str:
    return f"<section><h2>{heading}</h2>{''.join(parts) or NOT_HELD}</section>"


def _note(words: str) -> str:
    return f'<p class="note">{escape(words)}</p>'


def _left_out(figures: Figures, figure: str) -> str:
    count = figures.unknown.get(figure)
    return _note(f"Unknown for {count:,} of {figures.visits:,} visits, which are left out.") if count else ""


def _headlines(figures: Figures) -> str:
    uptime, busy_days, untimed = figures.whole_uptime, len(figures.days), figures.unknown.get("stays")
    stay = "the median stay"
    if untimed and figures.stays:
        stay += f" of the {figures.visits - untimed:,} that are known"
    told = len(figures.uptime)
    of_days = (
        f", on the {told:,} of {figures.length:,} days that are known" if 0 < told < figures.length else ""
    )
    visits = "visit" if figures.visits == 1 else "visits"
    hours = "the time, day and night," if 0 < uptime.no_hours_set == uptime.open else "opening hours"
    tiles = [
        (f"{figures.visits:,}", f"{visits}, on {busy_days:,} days" if busy_days > 1 else visits),
        (duration(figures.median_seconds) if figures.visits else "none", stay),
        (percent(uptime.exhibit_share, 1), f"of {hours} the exhibit was working{of_days}"),
    ]
    if uptime.finger_fitted or not uptime.open:
        tiles.append((percent(uptime.finger_share, 1), f"of {hours} its finger was working"))
    return f'<ul class="headlines">{"".join(f"<li><b>{big}</b> {small}</li>" for big, small in tiles)}</ul>'


def _by_day(figures: Figures, timeline: Sequence[Slice]) -> Iterator[str]:
    if figures.days:
        busiest = max(figures.days, key=lambda day: day.visits)
        summary = f"The busiest day was {busiest.date:%A} {spelled(busiest.date)}, with {busiest.visits:,}."
        yield f"<p>{summary}</p>"
        counts = [
            Column(
                it.visits, f"{it.name}: {'no records' if it.visits is None else f'{it.visits:,}'}", it.label
            )
            for it in timeline
        ]
        yield charts.columns(summary, counts, height=150)
    if any(it.visits is None for it in timeline):
        yield _note("Grey: before the records begin, or after they end.")
    if undated := figures.visits - sum(day.visits for day in figures.days):
        yield _note(f"The day is unknown for {undated:,} of {figures.visits:,} visits, which are left out.")


def _by_hour(figures: Figures) -> Iterator[str]:
    if not figures.hours:
        return
    totals = [sum(column) for column in zip(*figures.hours, strict=True)]
    busy = [hour for hour, count in enumerate(totals) if count]
    hours = range(min(busy[0], 10), max(busy[-1], 16) + 1)
    peak = totals.index(max(totals))
    yield f"<p>The busiest hour was from {peak}:00 to {peak + 1}:00, with {totals[peak]:,}.</p>"
    labels = [f"{hour}:00" if len(hours) <= 14 else str(hour) for hour in hours]
    counts = [
        Column(totals[h], f"{h}:00: {totals[h]:,}", label) for h, label in zip(hours, labels, strict=True)
    ]
    yield charts.columns("Visits in each hour of the day", counts, height=115)
    yield charts.heat(
        labels, [(day_abbr[at], [day[h] for h in hours]) for at, day in enumerate(figures.hours)]
    )
    yield _left_out(figures, "hours")


def _stays(figures: Figures) -> Iterator[str]:
    mean = f"The mean was {duration(figures.seconds / figures.visits)}, and all visits came to {duration(figures.seconds)}."
    if not figures.stays or figures.median_seconds is None:
        yield f"<p>{mean}</p>{NOT_HELD}"
        return
    binned: Counter[int] = Counter()
    for seconds, count in figures.stays.items():
        binned[min(seconds // STAY_SECONDS, STAY_COLUMNS - 1)] += count

    def column(at: int) -> Column:
        begins, last = at * STAY_SECONDS, at == STAY_COLUMNS - 1
        span = f"{duration(begins)} {'or more' if last else f'to {duration(begins + STAY_SECONDS - 1)}'}"
        label = "" if begins % 60 else f"{begins // 60}{'+' * last} min"
        return Column(binned[at], f"{span}: {binned[at]:,}", label)

    median = duration(figures.median_seconds)
    yield f"<p>The median stay was {median}: half were shorter, and half longer.</p><p>{mean}</p>"
    marker = Marker(min(figures.median_seconds / STAY_SECONDS, STAY_COLUMNS - 0.5), f"median {median}")
    counts = [column(at) for at in range(STAY_COLUMNS)]
    yield charts.columns("Visits by their length", counts, height=140, from_edges=True, marker=marker)
    yield _left_out(figures, "stays")


def _reach(figures: Figures) -> Iterator[str]:
    if not figures.reach:
        return
    yield "<p>Visits that got at least this far, at any station.</p>"
    yield charts.bars(
        ((words, figures.reach[step]) for step, words in STEPS.items()), figures.reach[Reach.STARTED]
    )
    yield _left_out(figures, "reach")
    if older := figures.unknown.get("progress", 0) - figures.unknown.get("reach", 0):
        yield _note(
            f"For {older:,} older visits only Shannon’s machine counts. How far they got elsewhere is unknown."
        )


def _languages(figures: Figures, content: Content) -> Iterator[str]:
    if not figures.languages or figures.listened is None:
        return
    told, known = sum(figures.languages.values()), content.languages
    share = percent(figures.listened / told)
    yield f"<p>The language in which each visit ended. Listen was used in {figures.listened:,} ({share}).</p>"
    named = (
        (known[code].say(OWN_NAME) if code in known else code, count)
        for code, count in figures.languages.items()
    )
    yield charts.bars(named, told)
    yield _left_out(figures, "languages")


def _stations(figures: Figures, content: Content) -> Iterator[str]:
    if not figures.scenes:
        return
    told, say = figures.visits - figures.unknown.get("scenes", 0), content.languages["en"].say

    def cell(words: str, count: int | None, whole: int) -> str:
        if count is None:
            return f'<td><b class="not-held">unknown</b><small>{escape(words)}</small></td>'
        share = count / max(1, whole)
        return f"<td><b>{count:,}</b> {percent(share)}{charts.bar(share)}<small>{escape(words)}</small></td>"

    yield "<p>Visits that opened each, and how many of those got at least as far as each step. "
    yield 'Every visit begins at Shannon’s machine.</p><table class="stations">'
    for name, station in stations().items():
        if opened := figures.scenes.get(name):
            progress = figures.progress.get(name, {})
            tracked = progress.get(Reach.STARTED, 0)
            some = f"<small>Steps unknown for {opened - tracked:,}</small>" if 0 < tracked < opened else ""
            yield f'<tr><th scope="row"><bdi>{escape(say(station.entry.label))}</bdi>{some}</th>'
            yield cell("Opened it", opened, told)
            for step, words in zip(list(Reach)[1:], station.steps, strict=True):
                yield cell(words, progress.get(step), tracked)
            yield "</tr>"
    yield "</table>"
    labels = {page.name: say(page.label) for station in stations().values() for page in station.pages}
    others = [
        f"{labels.get(name, name)} {n:,}" for name, n in figures.scenes.items() if name not in stations()
    ]
    if others:
        yield _note(f"Other screens that were opened: {'; '.join(others)}.")
    yield _left_out(figures, "scenes")


def _working(figures: Figures, timeline: Sequence[Slice]) -> Iterator[str]:
    uptime = figures.whole_uptime
    if not uptime.open:
        yield "<p>It was closed on all the days that are known.</p>" if figures.uptime else NOT_HELD
        return
    lost = {
        "switched off or not running": uptime.off,
        "in maintenance": uptime.maintenance,
        "without its screen or its buttons": uptime.unusable,
        "working without its finger": uptime.finger_out,
    }
    spent = "; ".join(f"{words} for {duration(60 * minutes)}" for words, minutes in lost.items() if minutes)
    yield f"<p>Opening hours came to {duration(60 * uptime.open)}. "
    yield f"In those it was {spent}.</p>" if spent else "It was working for all of them.</p>"
    finger = '<span class="key second"></span> Its finger' if uptime.finger_fitted else ""
    yield f'<p class="note"><span class="key"></span> The exhibit {finger} <span class="key unknown"></span> Closed, or unknown</p>'
    yield charts.columns(
        "The share of opening hours", [_shares(it) for it in timeline], height=130, shares=True
    )
    if uptime.no_hours_set:
        while_on = (uptime.working + uptime.finger_out) / max(1, uptime.open - uptime.off)
        some = "" if uptime.no_hours_set == uptime.open else " for part of this time"
        yield _note(
            f"No opening hours were set{some}, so nights count too, even if it was switched off on purpose. "
            f"While it was switched on, it was working for {percent(while_on, 1)} of the time."
        )
    if (untold := figures.length - len(figures.uptime)) > 0:
        yield _note(f"Unknown for {untold:,} of {figures.length:,} days, which are left out.")
    faults = "; ".join(f"{cause} {count:,}" for cause, count in (figures.causes or {}).items())
    yield _note(f"Faults{' on the other days' if untold > 0 else ''}: {faults or 'none'}.")


def _shares(it: Slice) -> Column:
    exhibit, finger = it.uptime.exhibit_share, it.uptime.finger_share
    if exhibit is None:
        return Column(None, f"{it.name}: closed, or unknown", it.label)
    tip = f"{it.name}: {percent(exhibit, 1)}" + ("" if finger is None else f", finger {percent(finger, 1)}")
    return Column(100 * exhibit, tip, it.label, None if finger is None else 100 * finger)


def _table(timeline: Sequence[Slice]) -> str:
    def row(it: Slice) -> list[str]:
        shares = (
            "" if it is None else percent(it, 1) for it in (it.uptime.exhibit_share, it.uptime.finger_share)
        )
        mean = duration(it.seconds / it.visits) if it.visits else ""
        return [it.name, "no records" if it.visits is None else f"{it.visits:,}", mean, *shares]

    return charts.table(("", "Visits", "Mean stay", "Exhibit working", "Finger working"), map(row, timeline))
