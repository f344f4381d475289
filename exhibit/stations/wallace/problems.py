"""Wallace's two kinds of problem, on the circuit: a goal that can be sensed from the start, and a hidden one.

His train could sense the goal only by touching its post. So we add a lamp to that post, an eye to the train, and a
switch that cuts the learning loop.
"""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from exhibit.stations.wallace.circuit import Extra
from exhibit.stations.wallace.circuit_computer import RelayComputer
from exhibit.stations.wallace.computer import Post
from exhibit.stations.wallace.railway import Railway, Spot

REPEATS = 3  # of one dead end with nothing changed; two would prove it, but a visitor needs three


class FreshRun(Struct, frozen=True):
    """One run, by a train that knows nothing."""

    railway: Railway[RelayComputer]
    lit: bool = False
    cut: bool = False
    met: tuple[tuple[int, int], ...] = ()  # each dead end, and the circuit's whole state there

    @classmethod
    def begun(cls, depth: int, goal: int, lit: bool = False, cut: bool = False) -> Self:
        computer = RelayComputer.switched_on(extras=True).with_extras([Extra.CUT] * cut)
        return cls(Railway(computer, depth, goal).start(), lit, cut)

    @property
    def stuck(self) -> bool:
        return bool(self.met) and self.met.count(self.met[-1]) >= REPEATS

    @property
    def running(self) -> bool:
        return self.railway.running and not self.stuck

    @property
    def arrived(self) -> bool:
        return self.railway.computer.lamp

    def step(self) -> Self:
        railway = self.railway
        extras = [Extra.CUT] * self.cut + self._light_at(railway.heading_for)
        railway = replace(railway, computer=railway.computer.with_extras(extras)).step()
        met = self.met
        if railway.computer.post is Post.DEAD_END:
            met += ((railway.place.branch, railway.computer.state),)
        return replace(self, railway=railway, met=met)

    def to_the_end(self) -> Self:
        attempt = self
        while attempt.running:
            attempt = attempt.step()
        return attempt

    def _light_at(self, place: Spot) -> list[Extra]:
        """The side of a fork from which the lamp shines. The eye is told no more than that."""
        depth, goal = self.railway.depth, self.railway.goal
        if not self.lit or not 0 <= place.level < depth:
            return []
        on_the_left = (goal + 0.5) / 2**depth < (place.branch + 0.5) / 2**place.level
        return [Extra.LIGHT_LEFT if on_the_left else Extra.LIGHT_RIGHT]
