"""Notices that the visitor has gone, and warns before it says so."""

import math

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, body, headline
from exhibit.visit.choices import StaffChoices
from exhibit.visit.visit import Visit

WARNING_SECONDS = 20.0
LISTENER_SECONDS = 130.0  # at most, which leaves time to read the warning out within three minutes
STAFF_SECONDS = 300.0  # after which a key counts as forgotten
# Each of these ends after so long, however much is pressed, since visitors who find it left open keep pressing.
MAINTENANCE_SECONDS = 1800.0
PRESENTING_SECONDS = 3600.0  # if staff began it
WARNING = Caption(
    headline("Are you still there?"),
    body("Press any button to keep going. If not, we will start over for the next visitor."),
)


class Idle:
    def __init__(self, visit: Visit, choices: StaffChoices) -> None:
        self._visit, self._choices = visit, choices
        self._held = False
        self.warning = False
        self.deadline = math.inf

    def restart(self) -> None:
        self.warning, self.deadline = False, self._visit.clock.now + self._patience

    @property
    def _patience(self) -> float:
        visit, usual = self._visit, self._choices.preferences.idle_seconds
        if visit.navigator.scene.staff:
            return STAFF_SECONDS
        if visit.visitor.presenting:
            return math.inf
        return min(usual, LISTENER_SECONDS) if visit.voice.listening else usual

    def stop(self) -> None:
        self.warning, self._held, self.deadline = False, False, math.inf

    @property
    def gone(self) -> bool:
        return self.warning and self._visit.clock.now >= self.deadline

    def tick(self) -> None:
        """For every tick of a visit. Time stands still while a run or a caption's reading is under way."""
        visit, was_held = self._visit, self._held
        self._held = visit.voice.reading or (visit.navigator.scene.busy and not self.warning)
        if self._held:
            self.deadline = math.inf
        elif was_held and self.warning:
            self.deadline = visit.clock.now + WARNING_SECONDS
        elif was_held:
            self.restart()
        elif visit.clock.now >= self.deadline and not self.warning:
            self.warning, self.deadline = True, visit.clock.now + WARNING_SECONDS
            visit.sounds.play(Sound.WARNING)
