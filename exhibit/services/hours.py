"""Opening hours."""

import math
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache

from exhibit.core.commands import SaveChoices
from exhibit.core.events import Event, Opening
from exhibit.core.part import Part
from exhibit.core.preferences import DAY, WEEKDAYS, Choices, Preferences
from exhibit.services.clock import Calendar, believable


@lru_cache(maxsize=8)
def span(hours: str) -> tuple[int, int]:
    """The minute of the day at which it opens, and for how many. Hours that end as they begin last all day."""
    if hours == "always":
        return 0, DAY
    opens, closes = (int(h) * 60 + int(m) for h, m in re.findall(r"(\d+):(\d+)", hours))
    return opens, (closes - opens) % DAY or DAY


def always_open(preferences: Preferences) -> bool:
    return preferences.hours == "always" and not preferences.closed


def is_open(preferences: Preferences, moment: datetime | None) -> bool:
    """Hours past midnight belong to the day on which they began. With no clock it is open."""
    if moment is None:
        return True
    opens, minutes = span(preferences.hours)
    since = moment - timedelta(minutes=opens)
    return WEEKDAYS[since.weekday()] not in preferences.closed and since.hour * 60 + since.minute < minutes


class Hours(Part):
    """Looks at the clock on each minute, since it may be corrected at any time; never, if always open."""

    obeys = (SaveChoices,)

    def __init__(self, settings: Preferences, choices: Choices, calendar: Calendar) -> None:
        self._settings, self._calendar = settings, calendar
        self._preferences = choices.over(settings)
        self._open: bool | None = None
        self._due = -math.inf

    def obey(self, command: SaveChoices, now: float) -> None:
        self._preferences, self._due = command.choices.over(self._settings), now

    def tick(self, now: float) -> Sequence[Event]:
        if now < self._due:
            return ()
        moment = believable(self._calendar)
        self._due = (
            math.inf if always_open(self._preferences) else now + 60 - (moment.second if moment else 0)
        )
        before, self._open = self._open, is_open(self._preferences, moment)
        return () if self._open == before else (Opening(self._open),)

    @property
    def deadline(self) -> float:
        return self._due
