"""The motion process: the controller on the real clock, with nothing else to do."""

import contextlib
import gc
import importlib
import math
import os
import select
import signal
import sys
import time
from multiprocessing.connection import Connection

from hardware.finger.motion import Motion
from hardware.finger.wiring import real_motion
from hardware.pins import PinsError

HEARTBEAT = 0.1
HEARTBEAT_AT_REST = 0.45
SPIN = 0.0003  # a sleep can overrun by about this, so the end of a wait is spent watching the clock


def wait(pipe: Connection, deadline: float, exact: bool) -> bool:
    """Until the deadline, or until there is a message (True)."""
    if select.select([pipe], [], [], max(0.0, deadline - time.monotonic() - SPIN * exact))[0]:
        return True
    while time.monotonic() < deadline:
        pass
    return False


def serve(motion: Motion, pipe: Connection, pulses: bool) -> None:
    """Until the pipe closes. Each message out is a list of news, and an empty one is a heartbeat."""
    motion.lease = beat_due = -math.inf
    while True:
        now = time.monotonic()
        news = motion.tick(now)
        if news or now >= beat_due:
            pipe.send(news)
            beat_due = now + (HEARTBEAT if now < motion.lease else HEARTBEAT_AT_REST)
        if wait(pipe, min(motion.deadline, beat_due), pulses and motion.exact):
            motion.lease, request, epoch = pipe.recv()
            if request is not None:
                motion.ask(request, epoch, time.monotonic())
                beat_due = min(beat_due, now + HEARTBEAT)


def take_real_time_priority() -> None:
    """So that no other process delays a pulse. With one core it would starve the exhibit, so it is not taken."""
    if len(os.sched_getaffinity(0)) > 1:
        with contextlib.suppress(PermissionError):
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))


def main(pipe: Connection) -> None:
    # A service's stop reaches both processes. This one stays to park the finger.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    importlib.import_module("gpiozero")
    settings, gpio, open_pins, stop_latched, epoch = pipe.recv()
    with contextlib.ExitStack() as leaving:
        try:
            factory = open_pins(gpio)
            leaving.callback(factory.close)
            motion = real_motion(settings, factory, stop_latched, epoch)
        except PinsError as error:
            pipe.send(str(error))
            return
        leaving.callback(motion.close)
        gc.freeze()
        take_real_time_priority()
        serve(motion, pipe, pulses=settings.driver == "stepdir")


if __name__ == "__main__":
    with contextlib.suppress(EOFError, ConnectionError):
        main(Connection(int(sys.argv[1])))
