"""Many short lives, whose scripts are short, and then long ones, whose memory is watched."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from random import Random

from msgspec import Struct

from exhibit.files.text import LARGEST
from exhibit.host.settings import Settings
from exhibit.lab.script import ScriptStep, parse
from exhibit.lab.soak import memory
from exhibit.lab.soak.life import Life, living
from exhibit.lab.soak.people import visit
from exhibit.lab.soak.rules import Broken, Rule, crash

SHORT_LIFE = 20  # visits
LONG_SHARE = 4  # one visit in this many goes to long lives
FULL_SCRIPT = LARGEST - (32 << 10)  # a long life ends while `play` can still read its script
WEIGHINGS = 40
WARM_UP = 500  # visits, for the caches to fill; and at least a quarter of the soak
SHORTENING_LINES = 30_000  # the most that are replayed in search of a shorter script
# With steps left out these would break for a wrong reason, or take too long to find out.
NOT_SHORTENED = (Rule.ARRIVAL, Rule.HANG, Rule.MEMORY)


class BrokenRun(Struct, frozen=True):
    rule: Rule
    detail: str
    seed: int  # for `play`
    lines: list[str]


class Soak:
    def __init__(self, settings: Settings, scratch: Path) -> None:
        self._settings, self._scratch = settings, scratch
        self.tally: Counter[str] = Counter()
        self.visits = 0
        self.longest_life = 0
        self.weights: list[int] = []  # of the longest life
        self.warm_size: int | None = None

    def run(self, visits: int, seed: int, watch: Callable[[range], Iterable[int]]) -> BrokenRun | None:
        """Stops at the first failure. The visits' numbers pass through `watch`, which may be a progress bar."""
        random, short = Random(seed), visits - visits // LONG_SHARE
        numbers = iter(watch(range(1, visits + 1)))

        def receive(life: Life) -> None:
            span = min(SHORT_LIFE, short - self.visits) if self.visits < short else visits - self.visits
            lived, weights = 0, []
            while lived < span and len(life.script) < FULL_SCRIPT:
                visit(life, random)
                lived, self.visits = lived + 1, next(numbers)
                if self.visits > short and lived % (span // WEIGHINGS + 1) == 0:
                    weights.append(memory.weight(life))
                if self.visits == max(WARM_UP, visits // 4):
                    self.warm_size = memory.resident()
            if weights and lived > self.longest_life:
                self.longest_life, self.weights = lived, weights
            memory.judge_exhibit(weights)
            if self.visits == visits and self.warm_size:
                memory.judge_process(self.warm_size, memory.resident())

        while self.visits < visits:
            if failure := self._live(random.randrange(1_000_000), receive):
                return failure
        return None

    def replay(self, steps: Iterable[ScriptStep], seed: int) -> BrokenRun | None:
        def take_all(life: Life) -> None:
            for step in steps:
                life.take(step)
            life.on.draw()
            self.visits = life.referee.visits

        return self._live(seed, take_all)

    def shorten(self, failure: BrokenRun) -> BrokenRun:
        """Join the waits, and leave out ever smaller stretches, for as long as the same rule still breaks."""
        if failure.rule in NOT_SHORTENED:
            return failure
        failure = self._again(failure, list(_joined(failure.lines))) or failure
        left, stretch = SHORTENING_LINES, len(failure.lines) // 2
        while stretch:
            at = 0
            while at < len(failure.lines) and (left := left - len(failure.lines)) > 0:
                if shorter := self._again(failure, failure.lines[:at] + failure.lines[at + stretch :]):
                    failure = shorter
                else:
                    at += stretch
            stretch = min(stretch, len(failure.lines)) // 2
        return failure

    def _again(self, failure: BrokenRun, lines: list[str]) -> BrokenRun | None:
        again = self.replay(parse("\n".join(lines), shots=self._scratch), failure.seed)
        return again if again and again.rule is failure.rule else None

    def _live(self, seed: int, story: Callable[[Life], None]) -> BrokenRun | None:
        gc.collect()  # or the screens of earlier exhibits would pile up
        script = bytearray()
        try:
            with living(self._settings, self._scratch, seed, self.tally) as life:
                script = life.script
                story(life)
        except (Broken, Exception) as error:
            broken = error if isinstance(error, Broken) else crash(error)
            return BrokenRun(broken.rule, broken.detail, seed, script.decode().splitlines())
        return None


def _joined(lines: Iterable[str]) -> Iterator[str]:
    for waiting, group in groupby(lines, lambda line: line.startswith("wait ")):
        alike = list(group)
        yield from [f"wait {sum(Decimal(line.split()[1]) for line in alike)}"] if waiting else alike
