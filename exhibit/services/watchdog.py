"""Tells systemd that the loop is turning, by the protocol of sd_notify(3)."""

import math
import os
import socket
import sys
from collections.abc import Mapping, Sequence

from exhibit.core.events import Event
from exhibit.core.part import Part

FEEDS_A_PERIOD = 4
RETRY_SECONDS = 0.5


class Watchdog(Part):
    """It has no thread, so a loop that hangs stops feeding it. Outside systemd it does nothing."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        microseconds = int(environment.get("WATCHDOG_USEC", 0)) if ours else 0
        self._interval = microseconds / 1e6 / FEEDS_A_PERIOD or math.inf
        self._due = -math.inf if address else math.inf
        self._ready = False

    def tick(self, now: float) -> Sequence[Event]:
        if now >= self._due:
            sent = self._notify(b"WATCHDOG=1" if self._ready else b"READY=1")
            self._ready |= sent
            self._due = now + (self._interval if sent else RETRY_SECONDS)
        return ()

    def explain(self, status: str) -> None:
        """One line for `systemctl status`. The installer takes any as a failure to start."""
        self._notify(f"STATUS={status}".encode(errors="replace"))

    @property
    def deadline(self) -> float:
        return self._due

    def close(self) -> None:
        self._notify(b"STOPPING=1")

    def _notify(self, message: bytes) -> bool:
        if sys.platform != "linux" or not self._address:
            return False
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message, socket.MSG_DONTWAIT, self._address)
        except OSError:
            return False
        return True
