"""A loop for one part. The part's clock is the test's; only its threads and processes take real time."""

import threading
import time

from exhibit.core.events import FaultBegan, FaultEnded

INLINE = {"wake": lambda: None, "threaded": False}


class Loop:
    def __init__(self):
        self.now, self.events, self.part = 0.0, [], None
        self._news = threading.Event()
        self.wake = self._news.set

    def host(self, part):
        self.part = part
        self.tick()
        return self

    def tick(self):
        self.events += self.part.tick(self.now)

    def tell(self, *commands):
        for command in commands:
            assert isinstance(command, self.part.obeys)
            self.part.obey(command, self.now)
        self.tick()

    def wait(self, seconds):
        """Jump from deadline to deadline."""
        end = self.now + seconds
        while self.part.deadline <= end:
            self.now = max(self.now, self.part.deadline)
            self.tick()
            assert self.part.deadline > self.now
        self.now = end
        self.tick()

    def until(self, condition):
        """Let threads work, with the clock still, ticking only when they call."""
        give_up = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < give_up, self.events
            if self._news.wait(0.01):
                self._news.clear()
                self.tick()

    @property
    def troubles(self):
        wrong = set()
        for event in self.events:
            if isinstance(event, FaultBegan):
                assert event.fault not in wrong
                wrong.add(event.fault)
            elif isinstance(event, FaultEnded):
                wrong.remove(event.fault)
        return wrong

    @property
    def causes(self):
        return {fault.cause for fault in self.troubles}
