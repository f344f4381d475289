"""The serial line to a GRBL controller: lines out, lines in, and no waiting."""

import contextlib
import glob
import os
import termios
from collections.abc import Iterator

import serial

from hardware.causes import Cause
from hardware.finger.messages import MotionError

BAUD = 115200
LONGEST_LINE = 1024


def ports(pattern: str) -> list[str]:
    """Looked up afresh each time, since a plotter that is plugged in again may have another name."""
    return sorted(glob.glob(pattern))  # noqa: PTH207 (pathlib takes no absolute pattern)


class Link:
    """Any error closes it, and raises `MotionError`."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._port: serial.Serial | None = None
        self._pending = b""

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def open(self) -> None:
        found = ports(self._pattern)
        if len(found) != 1:
            raise MotionError(Cause.LINK, f"{len(found)} ports match {self._pattern}")
        with self._guarded():
            self._port = serial.Serial(found[0], BAUD, timeout=0, exclusive=True)
        with contextlib.suppress(ValueError):  # not every port has it
            self._port.set_low_latency_mode(True)  # or an FTDI chip holds each answer back for up to 16 ms

    def send(self, data: bytes) -> None:
        """Not pyserial's `write`, which waits for a full port, while the lid would go unwatched."""
        with self._guarded():
            if os.write(self._opened().fileno(), data) != len(data):
                raise BlockingIOError("the port takes no more")

    def line(self) -> str | None:
        """The next whole line, if one has come."""
        if b"\n" not in self._pending:
            with self._guarded():
                self._pending = self._pending[-LONGEST_LINE:] + self._opened().read(4096)
        line, newline, rest = self._pending.partition(b"\n")
        if not newline:
            return None
        self._pending = rest
        return line.decode("ascii", "replace").strip()

    def close(self) -> None:
        port, self._port, self._pending = self._port, None, b""
        if port:
            with contextlib.suppress(OSError):
                port.close()

    def _opened(self) -> serial.Serial:
        if self._port is None:
            raise MotionError(Cause.LINK, "the port is closed")
        return self._port

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (OSError, termios.error) as error:
            self.close()
            raise MotionError(Cause.LINK, str(error)) from error
