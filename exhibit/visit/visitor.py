"""What is known of the visitor, and what they have chosen. The reset forgets it all."""

from exhibit.core.commands import Reach
from exhibit.core.texts import Language
from exhibit.visit.choices import StaffChoices
from exhibit.visit.clock import Clock

SPEEDS = (0.6, 1.4, 3.0, 5.0, 9.0)  # how many times quicker than a gantry, for each level


class Visitor:
    def __init__(self, clock: Clock, choices: StaffChoices) -> None:
        self._clock, self._choices = clock, choices
        self.number = 0  # counts from 1 at each start of the program
        self.forget()

    def forget(self) -> None:
        self.began: float | None = None
        self.presenting = False  # a presenter is never taken to have gone, and is not in the records
        self.last_attended = 0.0
        self.language = self._choices.usual_language
        self.level = self._choices.preferences.speed
        self.progress: dict[str, Reach] = {}  # by station
        self.listened = False

    def begin(self, presenting: bool = False) -> None:
        self.number += 1
        self.began, self.presenting = self._clock.now, presenting

    def attend(self) -> None:
        """They have pressed something, or are taken to be watching."""
        self.last_attended = self._clock.now

    def get_as_far_as(self, reach: Reach, station: str) -> None:
        """For the report. The furthest step at each station stands."""
        self.progress[station] = max(self.progress.get(station, reach), reach, key=list(Reach).index)

    @property
    def reach(self) -> Reach:
        """The furthest that they got at any station."""
        return max(self.progress.values(), key=list(Reach).index, default=Reach.STARTED)

    def use_listen(self) -> None:
        self.listened = True

    @property
    def next_language(self) -> Language:
        languages = self._choices.languages
        at = languages.index(self.language) if self.language in languages else -1
        return languages[(at + 1) % len(languages)]

    def speak(self, language: Language) -> None:
        self.language = language

    @property
    def speed(self) -> float:
        return SPEEDS[self.level - 1]

    def change_level(self, by: int) -> None:
        self.level = min(len(SPEEDS), max(1, self.level + by))
