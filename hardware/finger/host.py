"""Where the motion controller runs: inline, or in a process of its own that is watched and replaced."""

import contextlib
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from typing import TYPE_CHECKING, Any, Protocol

from msgspec.structs import replace

from hardware.causes import Cause
from hardware.finger.guard import LEASE
from hardware.finger.messages import Failed, Finished, Interlocks, News, Request, Unlatch, Watch
from hardware.finger.settings import FingerSettings
from hardware.pins import PinsError
from hardware.settings import Gpio

if TYPE_CHECKING:
    from gpiozero import Factory

RENEWAL = 0.1  # seconds between renewals of the lease
SILENCES = 8  # in a row, after which a process is killed; while the permit is wanted they add up to one lease
SILENCE_AT_REST = 0.5
START_TIME = 20.0
RESTART_PAUSE = 2.0


class MotionHost(Protocol):
    """What the exhibit talks to: `Motion` itself when it runs inline, or else a `ProcessHost`."""

    @property
    def deadline(self) -> float: ...

    def ask(self, request: Request, epoch: int, now: float) -> None: ...

    def tick(self, now: float) -> list[News]: ...

    def close(self) -> None: ...


class MotionProcess:
    """One motion process after another, each forked from a spare that has loaded the libraries and has no pin.

    Starting Python on a Pi takes longer than the permit may stay high, and a fork shares most of its memory.
    """

    def __init__(self) -> None:
        self.pipe: Connection[Any, Any]  # to the latest one that started
        self._pid: int | None = None  # until it is known to have ended
        self._start_spare()

    def start(self, *arguments: object) -> Interlocks:
        pipe, theirs = Pipe()
        try:
            with theirs:
                if self._spare.poll() is not None:
                    self._start_spare()
                send_handle(self._spare_pipe, theirs.fileno(), self._spare.pid)
            self._pid = _answer(self._spare_pipe, START_TIME)
            pipe.send(arguments)
            answer = _answer(pipe, START_TIME)
        except (EOFError, OSError) as error:
            answer = "its process " + (
                "does not answer" if isinstance(error, TimeoutError) else "ended at once"
            )
        if isinstance(answer, str):
            pipe.close()
            self.close()
            raise PinsError(f"the finger cannot start: {answer}")
        self.pipe = pipe
        interlocks: Interlocks = answer[-1]  # a stop that is already pressed shows only at the second sample
        return interlocks

    def wait(self) -> int | None:
        """Its exit status, which the spare sends. None if that does not come within a lease."""
        with contextlib.suppress(EOFError, OSError):
            status: int = _answer(self._spare_pipe, LEASE)
            self._pid = None
            return status
        return None

    def kill(self) -> None:
        """And wait, since its pins are not free before it has gone."""
        if self._pid:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
            if self.wait() is None:
                self._pid = None
                self._kill_spare()

    def close(self) -> None:
        self.kill()
        self._kill_spare()

    def _start_spare(self) -> None:
        self._spare_pipe, theirs = Pipe()
        with theirs:
            self._spare = subprocess.Popen(
                [sys.executable, "-P", "-m", "hardware.finger.process", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                start_new_session=True,  # or a terminal's Ctrl-Z or hang-up would take both, permit high
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )

    def _kill_spare(self) -> None:
        self._spare.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._spare.wait(LEASE)
        self._spare_pipe.close()


def _answer(pipe: "Connection[Any, Any]", seconds: float) -> Any:
    if not pipe.poll(seconds):
        raise TimeoutError
    return pipe.recv()


class ProcessHost:
    """The loop's thread renews the lease. Another thread listens, and replaces a silent process."""

    def __init__(
        self,
        settings: FingerSettings,
        gpio: Gpio,
        open_pins: "Callable[[Gpio], Factory]",
        stop_latched: bool,
        on_news: Callable[[], None],
    ) -> None:
        self._arguments, self._on_news = (settings, gpio, open_pins), on_news
        self._epoch = 0
        self._asked = False
        self._renewal_due = -math.inf
        self._sending = threading.Lock()
        self._closing = threading.Event()
        self._child = MotionProcess()
        self._interlocks = self._child.start(*self._arguments, stop_latched, self._epoch)
        self._inbox: deque[News] = deque([self._interlocks])
        self._listener = threading.Thread(target=self._listen, name="finger", daemon=True)
        self._listener.start()

    @property
    def deadline(self) -> float:
        if self._inbox:
            return -math.inf
        return self._renewal_due if self._permit_wanted else math.inf

    @property
    def _permit_wanted(self) -> bool:
        return self._asked or self._interlocks.permit

    def ask(self, request: Request, epoch: int, now: float) -> None:
        self._asked |= epoch == self._epoch and not isinstance(request, Unlatch | Watch)
        self._send(request, epoch, now)

    def tick(self, now: float) -> list[News]:
        if self._permit_wanted and now >= self._renewal_due:
            self._send(None, 0, now)
        news = [self._inbox.popleft() for _ in range(len(self._inbox))]
        if any(isinstance(item, Finished | Failed) for item in news):
            self._asked = False
        return news

    def close(self) -> None:
        self._closing.set()
        self._listener.join()

    def _send(self, request: Request | None, epoch: int, now: float) -> None:
        """Every message renews the lease. If the process is gone, the listener is about to say so."""
        self._renewal_due = now + RENEWAL
        with self._sending, contextlib.suppress(OSError):
            self._child.pipe.send((time.monotonic() + LEASE, request, epoch))

    def _listen(self) -> None:
        while not self._forward_news():
            self._replace()
        self._close_pipe()
        if self._child.wait() != 0:
            self._replace()  # only so that the replacement drives the permit low
            self._close_pipe()
            self._child.wait()
        self._child.close()

    def _forward_news(self) -> bool:
        """Pass on news until this host is closing (True), or the process is silent or gone (False)."""
        pipe, silences = self._child.pipe, 0
        with contextlib.suppress(EOFError, OSError):
            while silences < SILENCES and not self._closing.is_set():
                if pipe.poll(LEASE / SILENCES if self._permit_wanted else SILENCE_AT_REST):
                    self._post(pipe.recv())
                    silences = 0
                else:
                    silences += 1
        return self._closing.is_set()

    def _close_pipe(self) -> None:
        with self._sending:
            self._child.pipe.close()

    def _replace(self) -> None:
        self._child.kill()
        self._close_pipe()
        self._epoch += 1
        try:
            interlocks = self._child.start(*self._arguments, self._interlocks.stop_latched, self._epoch)
            self._post(
                [interlocks, Failed(Cause.HUNG, self._epoch, "it was silent or gone, and was replaced")]
            )
        except PinsError as error:
            self._post([replace(self._interlocks, permit=False), Failed(Cause.HUNG, self._epoch, str(error))])
            self._closing.wait(RESTART_PAUSE)

    def _post(self, news: list[News]) -> None:
        for item in news:
            if isinstance(item, Interlocks):
                self._interlocks = item
            elif isinstance(item, Failed):
                self._epoch = item.epoch
        if news:
            self._inbox.extend(news)
            self._on_news()
