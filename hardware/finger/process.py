"""The motion process: the controller on the real clock, with nothing else to do. And the spare that forks it."""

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
from multiprocessing.reduction import recv_handle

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


def stand_by(host: Connection) -> Connection:
    """Fork whenever the host sends a new pipe, and tell it the pid and then the exit status.

    Only the fork returns, with that pipe.
    """
    # A service's stop reaches every process. These stay to park the finger.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    importlib.import_module("gpiozero")
    gc.freeze()  # or a collection would write to every page that is shared
    while True:
        pipe = Connection(recv_handle(host))
        if not (pid := os.fork()):
            host.close()
            os.setsid()  # so that no signal to a group can stop the spare with it
            return pipe
        pipe.close()
        host.send(pid)
        host.send(os.waitpid(pid, 0)[1])


def main(pipe: Connection) -> None:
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
        main(stand_by(Connection(int(sys.argv[1]))))
