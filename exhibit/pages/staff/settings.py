"""The staff's choices of what a visit starts from, and when."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar, Unpack

from exhibit.core.commands import Sound
from exhibit.core.texts import OWN_NAME, Phrase, body, item, label
from exhibit.pages.staff.mazes import MazesPage
from exhibit.pages.staff.pages import Page, Row, as_item
from exhibit.pages.staff.tools import Tools
from exhibit.visit.choices import Changes
from exhibit.visit.sounds import LOUDEST
from exhibit.visit.visitor import SPEEDS

T = TypeVar("T")

USUAL_HOURS = "09:00-17:00"
HALF_HOURS = tuple(f"{hour:02}:{minute:02}" for hour in range(24) for minute in (0, 30))
DAYS = {
    "mon": item("Monday"),
    "tue": item("Tuesday"),
    "wed": item("Wednesday"),
    "thu": item("Thursday"),
    "fri": item("Friday"),
    "sat": item("Saturday"),
    "sun": item("Sunday"),
}
EACH_VISIT = body("Each visit starts with this. Visitors can change it for their own visit.")
IN_THE_MENU = body("Those that are ticked appear in the visitors’ menu, beside Shannon’s.")
SLEEPS = body("While it is closed, the screen and the sound sleep. A firm press wakes them.")
UNTICK = body("Take this tick away to set the times at which it opens and closes.")


def _choose(tools: Tools, **changes: Unpack[Changes]) -> None:
    """Staff see and hear at once what the next visitor will."""
    tools.choose(**changes)
    if "language" in changes:
        tools.visit.visitor.speak(tools.choices.usual_language)
    if "volume" in changes:
        tools.visit.sounds.set_volume(tools.choices.preferences.volume)
    tools.visit.sounds.play(Sound.YES)


def _one_of(
    page: Page, name: Phrase, options: dict[T, str], now: Callable[[], T], choose: Callable[[T], None]
) -> Row:
    def rows(_: Page) -> Sequence[Row]:
        return [
            Row(as_item(shown), EACH_VISIT, partial(choose, it), ticked=it == now())
            for it, shown in options.items()
        ]

    return page.listing(name, EACH_VISIT, rows, options.get(now(), ""))


def _some_of(
    page: Page,
    name: Phrase,
    blurb: Phrase,
    options: dict[str, Phrase],
    now: Callable[[], Sequence[str]],
    choose: Callable[[tuple[str, ...]], None],
) -> Row:
    def rows(_: Page) -> Sequence[Row]:
        ticked = now()
        toggled = {it: tuple(o for o in options if (o in ticked) != (o == it)) for it in options}
        return [
            Row(shown, blurb, partial(choose, toggled[it]), ticked=it in ticked)
            for it, shown in options.items()
        ]

    return page.listing(name, blurb, rows, str(len(now())))


def _times(tools: Tools) -> list[str]:
    """Of opening and of closing; none if it is always open."""
    return [time.zfill(5) for time in re.findall(r"\d+:\d+", tools.choices.preferences.hours)]


def _half_hours(end: int, page: Page) -> Sequence[Row]:
    now = _times(page.tools)

    def row(time: str) -> Row:
        hours = f"{now[0]}-{time}" if end else f"{time}-{now[1]}"
        return Row(as_item(time), SLEEPS, partial(_choose, page.tools, hours=hours), ticked=time == now[end])

    return [row(time) for time in sorted({*HALF_HOURS, now[end]})]


def _hours(page: Page) -> Sequence[Row]:
    tools, times = page.tools, _times(page.tools)
    usual = USUAL_HOURS if tools.choices.settings.hours == "always" else tools.choices.settings.hours
    toggle = partial(_choose, tools, hours="always" if times else usual)
    names = item("Opens at"), item("Closes at")
    return (
        Row(item("Open day and night"), SLEEPS if times else UNTICK, toggle, ticked=not times),
        *(
            page.listing(names[end], SLEEPS, partial(_half_hours, end), time)
            for end, time in enumerate(times)
        ),
        _some_of(
            page,
            item("Closed days"),
            SLEEPS,
            DAYS,
            lambda: tools.choices.preferences.closed,
            lambda it: _choose(tools, closed=it),
        ),
    )


def setting_rows(page: Page) -> Sequence[Row]:
    tools = page.tools
    choices = tools.choices
    languages = {it.code: it.say(OWN_NAME) for it in choices.languages}
    always = "" if choices.preferences.closed else label("Always")
    machines = {station.name: station.entry.label for station in tools.stations}
    return (
        _one_of(
            page,
            item("Volume"),
            {level: str(level) for level in range(LOUDEST + 1)},
            lambda: choices.preferences.volume,
            lambda it: _choose(tools, volume=it),
        ),
        _one_of(
            page,
            item("Language"),
            languages,
            lambda: choices.preferences.language,
            lambda it: _choose(tools, language=it),
        ),
        _one_of(
            page,
            item("Speed"),
            {level: str(level) for level in range(1, len(SPEEDS) + 1)},
            lambda: choices.preferences.speed,
            lambda it: _choose(tools, speed=it),
        ),
        page.listing(item("Opening hours"), SLEEPS, _hours, "–".join(_times(tools)) or always),
        _some_of(
            page,
            item("Machines"),
            IN_THE_MENU,
            machines,
            lambda: choices.preferences.among(machines),
            lambda it: _choose(tools, machines=it),
        ),
        page.confirming(
            item("Undo all of these"),
            body("Go back to the technician’s settings. Work-arounds and calibration stay."),
            lambda: _choose(
                tools, volume=None, language=None, speed=None, machines=None, hours=None, closed=None
            ),
        ),
        page.opening(
            item("The museum’s mazes"),
            body("Save the maze on the board for visitors, or delete one that was saved."),
            MazesPage,
        ),
    )
