"""The train's time on the toy track: it stands at a guidepost while the signal is shown, and then rolls on."""

import math

from exhibit.core.commands import Sound
from exhibit.stations.wallace import commentary
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import Post
from exhibit.stations.wallace.flow import moments
from exhibit.stations.wallace.railway import Railway
from exhibit.visit.phases import Cue, Phase
from exhibit.visit.run import Run
from exhibit.visit.scene import Action
from exhibit.visit.visit import Visit

THINK, ROLL = 1.8, 1.8  # seconds at pace 1
SHORTEST_SHOWN = 0.4  # seconds; of a quicker signal only the outcome is shown, so that nothing flickers


class Ride(Run):
    """`meet` is called as the train comes to the next guidepost."""

    def __init__(self, visit: Visit, meet: Action) -> None:
        super().__init__(visit)
        self._meet = meet
        self.signalled_at = -math.inf
        self.thinks = 0.0  # for how many seconds after that
        self._rolls, self._due = 0.0, -math.inf
        self._left_at: float | None = None

    def signalled(self, railway: Railway[RelayComputer], hurry: float = 1.0, due: float = -math.inf) -> None:
        """`hurry` is a share of the usual time. It will not come to the next guidepost before it is `due`."""
        visit, computer = self.visit, railway.computer
        if min(railway.place.level, railway.heading_for.level) < 0:
            hurry /= 2  # the posts before the first fork are close
        scale = hurry / visit.visitor.speed
        self.signalled_at, self._left_at, self._due = visit.clock.now, None, due
        self.thinks, self._rolls = 0.0 if computer.returning else THINK * scale, ROLL * scale
        if computer.post is Post.DEAD_END:
            visit.sounds.play(Sound.BUMP)
        else:
            count = len(moments(computer)) if self.thinks >= SHORTEST_SHOWN else 1
            visit.sounds.play_clicks(tuple(self.thinks * click / count for click in range(count)))
        visit.voice.narrate(*commentary.of_signal(computer))

    def halt(self) -> None:
        self.signalled_at, self._left_at = self.visit.clock.now, None
        self.thinks = THINK / self.visit.visitor.speed
        self.cue(Cue.HALT)

    def rolled(self, now: float) -> float:
        """How far it is, from 0 to 1, towards the next guidepost."""
        return 0.0 if self._left_at is None else (now - self._left_at) / self._rolls

    @property
    def deadline(self) -> float:
        if self._left_at is not None:
            return self._left_at + self._rolls
        if self.phase is Phase.STEPPING:
            return self.visit.clock.now
        if self.going and not self.visit.voice.speaking:
            return max(self.signalled_at + self.thinks, self._due - self._rolls)
        return math.inf

    def tick(self) -> None:
        if self.visit.clock.now < self.deadline:
            return
        if self._left_at is None:
            self._left_at = self.visit.clock.now
        else:
            self.cue(Cue.STEPPED)
            self._meet()

    def leave(self) -> None:
        super().leave()
        self._left_at = None
