"""One exhibit from its start to its close, driven only by the lines of a script, which it keeps."""

import logging
import math
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import FrameType

from exhibit.host.settings import Settings
from exhibit.lab.rehearsal import Rehearsal
from exhibit.lab.script import NoArrival, ScriptStep, parse
from exhibit.lab.soak.rules import Broken, Referee, Rule, Survivals
from exhibit.services.reading import read_usage
from exhibit.visit.scene import Scene

FIRST_MONDAY, WEEK_MINUTES = datetime(2027, 1, 4), 7 * 24 * 60
SAMPLE = 0.03  # of the lines that change no scene, the share after which the screen is drawn
HANG_SECONDS = 60.0  # of the processor's time, for one line


class Life:
    def __init__(self, settings: Settings, data: Path, seed: int, tally: Counter[str]) -> None:
        self.tally = tally
        self._sample = Random(seed)
        day = FIRST_MONDAY + timedelta(minutes=self._sample.randrange(WEEK_MINUTES))
        self.on = on = Rehearsal(settings, data, seed, day=day)
        self.referee = on.app.add(Referee(on))
        self.script = bytearray()
        self._drawn: Scene | None = None
        on.each_turn = self._judge

    def play(self, *lines: str) -> None:
        for step in parse("\n".join(lines)):
            self.take(step)

    def take(self, step: ScriptStep) -> None:
        """If anything is raised, the script ends at that moment."""
        began, line = self.on.now, step.line
        _allow(HANG_SECONDS)
        try:
            self._take(step)
        except BaseException as error:
            if step.verb == "wait" and not (
                isinstance(error, Broken) and error.rule in (Rule.HANG, Rule.SPIN)
            ):
                line = f"wait {math.ceil((self.on.now - began) * 1e6) / 1e6:.6f}"
            if isinstance(error, NoArrival):
                raise Broken(Rule.ARRIVAL, f"'{line}' ran out") from error
            raise
        finally:
            self.script += f"{line}\n".encode()

    def _take(self, step: ScriptStep) -> None:
        on, referee, began = self.on, self.referee, self.on.now
        before = referee.awaiting_go() if step.line == "press go" else None
        if step.verb not in ("wait", "until", "shot", "state", "keep"):
            referee.touched()
        scene, had_goal = on.scene, on.visit.mazes.shown.goals and on.board.goals
        step(on)
        self._judge()
        touched = step.verb in ("tap", "drag", "touch", "contact") and scene is on.scene and scene.shows_board
        if touched and had_goal and not (scene.staff or scene.name == "editor" or on.visit.mazes.shown.goals):
            raise Broken(Rule.TOUCH, f"in {type(scene).__name__}")
        if before and before == referee.awaiting_go():
            raise Broken(Rule.GO, f"a press changed nothing in {type(self.on.scene).__name__}")
        self.tally["lines"] += 1
        self.tally["milliseconds"] += round((on.now - began) * 1000)
        if self.on.scene is not self._drawn or self._sample.random() < SAMPLE:
            self._drawn = self.on.scene
            self.tally["frames"] += 1
            self.tally[f"scene {type(self._drawn).__name__}"] += 1
            on.draw()

    def _judge(self) -> None:
        self.referee.judge()
        self.tally["turns"] += 1

    def remark(self, text: str) -> None:
        self.script += f"# {text}\n".encode()


def _allow(seconds: float) -> None:
    """So much computing, or with 0 any amount. Windows has no timer for it, so a hang is not caught there."""
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, _hung)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def _hung(number: int, frame: FrameType | None) -> None:
    stack = "".join(traceback.format_stack(frame, limit=4)).rstrip()
    raise Broken(Rule.HANG, f"one line took {HANG_SECONDS:g} s of computing, and was stopped at\n{stack}")


@contextmanager
def living(settings: Settings, scratch: Path, seed: int, tally: Counter[str]) -> Iterator[Life]:
    """A fresh exhibit, with a data folder of its own that goes when it does."""
    log, survivals = logging.getLogger("exhibit"), Survivals()
    with ExitStack() as stack:
        data = Path(stack.enter_context(TemporaryDirectory(dir=scratch)))
        stack.callback(_allow, 0)
        stack.callback(setattr, log, "propagate", log.propagate)
        log.propagate = False  # the faults are the soak's own doing
        log.addHandler(survivals)
        stack.callback(log.removeHandler, survivals)
        life = Life(settings, data, seed, tally)
        with closing(life.on):
            yield life
        tally.update(f"caption {text}" for text in life.referee.captions_checked)
        recorded, seen = read_usage(data, None).visits, life.referee.visits
        if recorded != seen:
            raise Broken(Rule.RECORDS, f"{seen} visits began, and the records hold {recorded}")
