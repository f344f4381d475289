"""Talking to GRBL 1.1, one line at a time.

Its "ok" means only that a line was read, so every line that comes is also searched for an alarm or a reset.
Nothing here counts on how soon it answers, only on the order in which it does.
"""

import contextlib
import math
import re

from hardware.causes import Cause
from hardware.finger.driver import Job, until
from hardware.finger.grbl_link import Link
from hardware.finger.messages import MotionError

RESET, STATUS = b"\x18", b"?"
BANNER = re.compile(r"Grbl\w* (\d\S*) [^[]*\[")  # a fork may add words after the version
ALARMS = {
    "1": Cause.LIMIT,  # a switch changed away from home
    "3": Cause.RESET,  # while moving
    "4": Cause.CONTACT,  # a probe began in contact
    "6": Cause.RESET,  # while homing
    "8": Cause.LIMIT,  # a switch did not let go
    "9": Cause.JAM,  # a switch was not reached; it does not say which
}

POLL = 0.001  # seconds between looks at the port
ASK_EVERY = 0.2  # between status requests, as GRBL's manual advises
PATIENCE = 2.0
ALARM_WAIT = 0.3
PORT_WAIT = 4.0  # for a USB port to come back
# After each reset. GRBL forgets one that comes within half a second of a limit, and a boot loader eats them.
RESET_WAITS = (0.7, 2.0, 3.3)


def inputs(status: str) -> str:
    """The letters of the inputs that a status shows as on: X, Y and Z for the limits, P for the probe."""
    return status.partition("|Pn:")[2].partition("|")[0]


class Dialogue:
    """Its owner sets `now` at the start of a job, and the dialogue keeps it up to date."""

    def __init__(self, port: str) -> None:
        self.now = 0.0
        self.alarm = ""  # the alarm that has come since the last reset, if any
        self._link = Link(port)

    def begin(self) -> Job[str]:
        """Open the port and end whatever GRBL was doing. Gives its status."""
        self.alarm = ""
        yield from self._open()
        for patience in RESET_WAITS:
            if status := (yield from self._reset(self.now + patience)):
                return status
        self._link.close()  # opening it again restarts an Uno
        raise MotionError(Cause.LINK, "GRBL 1.1 did not answer")

    def interrupt(self) -> None:
        """A reset, since a hold would not stop homing, and the position that a hold keeps is void anyway."""
        with contextlib.suppress(MotionError):
            self._link.send(RESET)

    def was_homing(self) -> Job[bool]:
        """Interrupt it. If it was homing, it says so at once."""
        self.interrupt()
        with contextlib.suppress(MotionError):
            yield from self.hear(self.now + ALARM_WAIT)
        return self.alarm == "ALARM:6"

    def close(self) -> None:
        self._link.close()

    def command(self, text: str, patience: float = PATIENCE) -> Job[list[str]]:
        """Send a line and give what came before its "ok"."""
        self.say(text)
        lines, limit = [], self.now + patience
        while (line := (yield from self.hear(limit))) != "ok":
            lines.append(line)
        return lines

    def status(self) -> Job[str]:
        self._drain()
        limit = self.now + PATIENCE
        while not (line := (yield from self.hear(limit, self.now))).startswith("<"):
            pass
        return line

    def say(self, text: str) -> None:
        self._drain()
        self._link.send(text.encode("ascii") + b"\n")  # with CR too it would answer twice

    def hear(self, limit: float, ask_at: float = math.inf) -> Job[str]:
        """The next line. From `ask_at` on, its status is asked for."""
        while (line := self._line()) is None:
            if self.now > limit:
                raise MotionError(Cause.LINK, "it does not answer, or makes no progress")
            if self.now >= ask_at:
                self._link.send(STATUS)
                ask_at = self.now + ASK_EVERY
            self.now = yield self.now + POLL
        return line

    def _open(self) -> Job[None]:
        limit = self.now + PORT_WAIT
        while True:
            try:
                if not self._link.is_open:
                    self._link.open()
                while self._link.line() is not None:
                    pass
                return
            except MotionError:
                if self.now >= limit:
                    raise
            self.now = yield from until(self.now + ASK_EVERY, self.now)

    def _reset(self, limit: float) -> Job[str | None]:
        """A greeting may answer an older reset. A status asked for after it shows that none is to come."""
        self._link.send(RESET)
        ask_at = math.inf
        while self.now < limit:
            self.now = yield self.now + POLL
            while (line := self._link.line()) is not None:
                if banner := BANNER.search(line):
                    if not banner[0].startswith("Grbl 1.1"):
                        raise MotionError(
                            Cause.LINK, f"GRBL 1.1 did not answer, but {banner[0].rstrip(' [')} did"
                        )
                    ask_at = self.now
                elif line.startswith("<") and ask_at < math.inf:
                    return line
            if self.now >= ask_at:
                self._link.send(STATUS)
                ask_at = self.now + ASK_EVERY
        return None

    def _drain(self) -> None:
        """An alarm or a reset may have come while nothing was asked."""
        while self._line() is not None:
            pass

    def _line(self) -> str | None:
        line = self._link.line()
        if line is None:
            return None
        if line.startswith("ALARM:"):
            self.alarm = line
            raise MotionError(ALARMS.get(line.removeprefix("ALARM:"), Cause.ALARM), line)
        if line.startswith("error:"):
            raise MotionError(Cause.ALARM, line)
        if BANNER.search(line):
            raise MotionError(Cause.RESET, "it restarted by itself")
        return line
