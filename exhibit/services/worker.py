"""Slow work, kept off the loop's thread."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

Wake = Callable[[], None]
T = TypeVar("T")
log = logging.getLogger(__name__)


class Worker(Generic[T]):
    """Does one job at a time, so nothing queues: its part gathers what comes meanwhile into the next job.

    If `threaded`, its thread starts with its first job, and calls `wake` after each. Otherwise a job is done
    when it is started, as a virtual clock needs.
    """

    def __init__(self, name: str, wake: Wake, threaded: bool = True) -> None:
        self._name, self._wake, self._threaded = name, wake, threaded
        self._outcome: Future[T | Exception] | None = None
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._complaint = ""
        # A hung disk must not hold up the exit.
        self._thread = Thread(target=self._serve, name=name, daemon=True)

    @property
    def idle(self) -> bool:
        return self._outcome is None

    def start(self, job: Callable[[], T]) -> None:
        outcome = self._outcome = Future()
        if not self._threaded:
            outcome.set_result(self._attempt(job))
            return
        self._jobs.put(lambda: outcome.set_result(self._attempt(job)))
        if not self._thread.ident:
            self._thread.start()

    def has_ended(self, patience: float = 0) -> bool:
        """Whether there is an outcome to take."""
        if self._outcome and patience:
            wait([self._outcome], patience)
        return self._outcome is not None and self._outcome.done()

    def take(self, patience: float = 0) -> T | Exception | None:
        """What the job gave or raised, once; None while there is nothing to take."""
        if not (self._outcome and self.has_ended(patience)):
            return None
        outcome, self._outcome = self._outcome, None
        return outcome.result()

    def close(self, patience: float = 0) -> None:
        self.take(patience)
        self._jobs.put(None)

    def _serve(self) -> None:
        for job in iter(self._jobs.get, None):
            job()
            self._wake()

    def _attempt(self, job: Callable[[], T]) -> T | Exception:
        """A failure is logged when it begins, and not again at each retry."""
        try:
            result = job()
        except Exception as error:
            if repr(error) != self._complaint:
                log.warning("%s: %s", self._name, error, exc_info=not isinstance(error, OSError))
            self._complaint = repr(error)
            return error
        self._complaint = ""
        return result
