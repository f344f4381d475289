"""Opening hours and days as people type them, put into the one form that the exhibit keeps."""

import re
from contextlib import suppress

from exhibit.core.preferences import DAY, WEEKDAYS

NOON, EARLIEST = 12 * 60, 6 * 60  # no museum is thought to open before the earliest, unless it says so
ALWAYS = ("always", "24/7", "24h")
TIME = re.compile(r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>[0-5]\d))? ?(?:(?P<half>[ap])\.? ?m\.?|h|uhr)?")
SPAN = re.compile(r"(?:(?:from|von|de) )?(.+?) ?(?:[-‐‑–—−]+| (?:to|until|till|bis|à|a) ) ?(.+)")
NAMED_TIMES = {"noon": "12pm", "12 noon": "12pm", "midday": "12pm", "midnight": "12am", "12 midnight": "12am"}
DAY_NAMES = (
    "mondays montags lundis lunes",
    "tuesdays dienstags mardis martes",
    "wednesdays weds mittwochs mercredis miércoles miercoles",
    "thursdays donnerstags jeudis jueves",
    "fridays freitags vendredis viernes",
    "saturdays samstags sonnabends samedis sábados sabados",
    "sundays sonntags dimanches domingos",
)


def hours(typed: str) -> str:
    """As "09:00-17:00" or "always". Raises ValueError rather than guess between morning and afternoon."""
    text = " ".join(typed.lower().split())
    if text in ALWAYS:
        return "always"
    if len(text) < 60 and (span := SPAN.fullmatch(text)):
        opens, closes = _readings(span[1]), _readings(span[2])
        if opens and closes and opens[0] < DAY:
            first, *others = dict.fromkeys(_likely(opens, closes, "m" in text.removeprefix("from")))
            if others:
                one, other = ("-".join(map(_twelve_hour, span)) for span in (first, others[0]))
                raise ValueError(f'could be read in two ways; write "{one}" or "{other}"')
            return "-".join(f"{time // 60:02}:{time % 60:02}" for time in first)
    raise ValueError('is not understood; write the hours as "09:30-17:00", "9am-5pm" or "always"')


def _readings(text: str) -> tuple[int, ...]:
    """Minutes since midnight. A bare hour such as 5 has two readings, of which the 24-hour clock's is first."""
    if not (time := TIME.fullmatch(NAMED_TIMES.get(text, text))):
        return ()
    hour, minute = int(time["hour"]), int(time["minute"] or 0)
    if time["half"] and 1 <= hour <= 12:
        return (hour % 12 * 60 + minute + NOON * (time["half"] == "p"),)
    if hour > 24 or (time["half"] and (hour > 12) != (time["half"] == "p")):
        return ()
    minutes = hour * 60 + minute
    return (minutes,) if hour > 12 or time["hour"][0] == "0" else (minutes, (minutes + NOON) % DAY)


def _likely(opens: tuple[int, ...], closes: tuple[int, ...], twelve_hour: bool) -> list[tuple[int, int]]:
    """The spans that may be meant, the likeliest first."""
    spans = sorted(((a, b) for a in opens for b in closes), key=lambda span: (span[1] - span[0]) % DAY or DAY)
    by_day = [(a, b) for a, b in spans if EARLIEST <= a < (b or DAY)]
    literal = opens[0], closes[0]
    if twelve_hour:
        return spans[:1] + by_day
    if EARLIEST <= opens[0] < NOON and 0 < closes[0] < opens[0]:  # nine to five, written as "09:00-05:00"
        return [(opens[0], closes[0] + NOON), literal]
    return [literal] if len(spans) < 4 or literal in by_day else [*by_day[:1], literal]


def _twelve_hour(time: int) -> str:
    return f"{time // 60 % 12 or 12}:{time % 60:02}{'am' if time < NOON else 'pm'}"


def days(typed: str) -> list[str]:
    """As "mon", from a name, the beginning of one, a range of days, or several of these."""
    found: list[str] = []
    for part in filter(str.strip, re.split(r"[,;&+/]|\b(?:and|und|et|y)\b", typed.lower())):
        with suppress(ValueError):
            if len(part) < 60 and (span := SPAN.fullmatch(part.strip())):
                first, last = _day(span[1]), _day(span[2])
                found += (WEEKDAYS * 2)[first : first + (last - first) % 7 + 1]
            else:
                found += [WEEKDAYS[_day(name)] for name in part.split()]
            continue
        raise ValueError('is not understood; write the days as ["Monday", "Tuesday"] or ["Sat-Sun"]')
    return found


def _day(name: str) -> int:
    """Raises ValueError unless just one day begins so."""
    beginning = f" {name.strip().removesuffix('.')}"
    (day,) = (day for day, names in enumerate(DAY_NAMES) if len(beginning) > 2 and beginning in f" {names}")
    return day
