"""Ending on a signal. An exception in the middle of a turn would leave records half handed on, so it waits."""

import signal
from time import monotonic

# By name, since Windows has no hang-up
SIGNALS = [it for it in signal.Signals if it.name in ("SIGTERM", "SIGINT", "SIGHUP")]
INSIST_SECONDS = 3  # a second signal sooner than this is an echo, as from `timeout` or a closing terminal


class Signalled(SystemExit):
    """An exit that a signal asked for."""


class Ending:
    """Once it listens, a signal raises Signalled: at once, or at the end of a `with` block on this."""

    def __init__(self) -> None:
        self.status: int | None = None  # to exit with, once a signal has come
        self._asked_at = 0.0
        self._depth = 0

    def listen(self) -> None:
        self.status = None
        for number in SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under `nohup`
                signal.signal(number, self._hear)

    def _hear(self, number: int, frame: object) -> None:
        if self.status is None:
            self.status, self._asked_at = 128 + number, monotonic()
            if not self._depth:
                raise Signalled(self.status)
        elif monotonic() - self._asked_at > INSIST_SECONDS:
            raise Signalled(self.status)

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, raised: object, *_: object) -> None:
        self._depth -= 1
        if self.status and not (self._depth or raised):
            raise Signalled(self.status)


ENDING = Ending()
