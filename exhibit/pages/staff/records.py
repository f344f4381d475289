"""The records, as small charts."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from msgspec.structs import replace

from exhibit.core.cabinet import PartName
from exhibit.core.commands import Reach, ReadUsage
from exhibit.core.events import Event, UsageRead
from exhibit.core.texts import Phrase, body, item, label, stands_for
from exhibit.core.usage import FaultTally, Usage
from exhibit.pages.staff.health import described
from exhibit.pages.staff.messages import KEY, LID, MESSAGES, STOP, SWITCHES, name_of
from exhibit.pages.staff.pages import BarChart, Page, Row, Value, fitted
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Scene

DAYS = 14
BARS = 8
STAGES = {
    Reach.STARTED: label("Started"),
    Reach.EXPLORED: label("Explore"),
    Reach.REMEMBERED: label("Remember"),
    Reach.TRICKED: label("Trick it"),
}
COUNTERS = {"key": KEY, "lid": LID, "stop": STOP, "bell": label("Bell")}
USES = body("Uses since the records began, the busiest first.")
stands_for("cause", *(message.name for message in MESSAGES.values()))
stands_for("when", "2088-08-28 20:48")


def _tallied(tally: FaultTally) -> Row:
    when = f"{tally.last:%Y-%m-%d %H:%M}" if tally.last else "?"
    if tally.first_cause.cause is tally.fault.cause:
        blurb = body("Seen once, at {when}.", "Seen {n} times, last at {when}.", n=tally.count, when=when)
    else:
        blurb = body(
            "Seen once, at {when}.\nFirst cause: {cause}.",
            "Seen {n} times, last at {when}.\nFirst cause: {cause}.",
            n=tally.count,
            when=when,
            cause=MESSAGES[tally.first_cause.cause].name,
        )
    return replace(described(tally.fault), blurb=blurb)


def _by_day(usage: Usage) -> BarChart:
    visits = {day.date: day.visits for day in usage.days[-DAYS * 2 :]}
    last = usage.today or max(visits, default=None)
    dates = [last - timedelta(ago) for ago in reversed(range(DAYS))] if last else []
    return BarChart(tuple((str(date.day), visits.get(date, 0)) for date in dates), upright=True)


def _wear(name: Phrase, counts: Iterable[tuple[Value, float]]) -> Row:
    bars = sorted(((what, round(count)) for what, count in counts), key=lambda bar: -bar[1])
    return Row(name, USES, value=str(sum(count for _, count in bars)), picture=BarChart(tuple(bars[:BARS])))


class RecordsPage(Page):
    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        super().__init__(tools, heading, parent, lambda _: self._rows)
        self._rows: Sequence[Row] = [Row(item("One moment"), body("The records are being read."))]
        tools.do(ReadUsage())

    def hear(self, event: Event) -> None:
        if isinstance(event, UsageRead):
            self._rows = self._charts(event.usage)
        super().hear(event)

    def _charts(self, usage: Usage) -> Sequence[Row]:
        def family(prefix: str) -> Iterable[tuple[Value, float]]:
            counts = ((it, usage.wear.get(f"{prefix} {name}")) for name, it in SWITCHES.items())
            return ((name_of(switch), count) for switch, count in counts if count)

        seen = [_tallied(tally) for tally in usage.faults + usage.advice]
        faults = self.listing(
            item("Past faults"),
            body("The latest first. One that followed another names it as its first cause."),
            lambda _: seen,
            str(len(seen)),
        )
        others = ((it, usage.wear.get(name, 0)) for name, it in COUNTERS.items())
        travel = Row(
            item("The finger’s travel"),
            body("How far it has travelled since the records began."),
            value=f"{usage.wear.get('metres', 0):.0f} m",
        )
        return (
            Row(
                item("Visits"),
                body("In all, since the records began. The chart has each of the last 14 days."),
                value=str(usage.visits),
                picture=_by_day(usage),
            ),
            Row(
                item("How far visitors get"),
                body("Visits that got at least this far, at any station."),
                picture=BarChart(tuple((name, usage.reach.get(stage, 0)) for stage, name in STAGES.items())),
            ),
            faults if seen else replace(faults, act=None),
            *fitted(
                self.tools,
                (PartName.BUTTONS, _wear(item("Button presses"), family("button"))),
                (PartName.BOARD, _wear(item("Slot changes"), family("slot"))),
                (PartName.BOARD, _wear(item("Jack changes"), family("jack"))),
                (PartName.FINGER, _wear(item("Other wear"), others)),
                (PartName.FINGER, travel),
            ),
        )
