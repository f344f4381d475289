"""The monitor's power, where SDL draws straight to the kernel's display (kmsdrm). A desktop manages its own.

SDL has no call for it, and the kernel takes the order only from the open file through which SDL draws.
A monitor that goes off may take its USB devices with it; SDL opens each again when udev announces it.
"""

import math
import struct
import sys
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from exhibit.core.commands import Doze
from exhibit.core.events import Event
from exhibit.core.fault_changes import FaultChanges
from exhibit.core.faults import Fault
from exhibit.core.part import Part
from exhibit.services.worker import Wake, Worker
from hardware.causes import Cause

SOCKETS = Path("/sys/class/drm")
BLACK_SECONDS = 5  # before it goes off, so that the sound has let go of HDMI
LOOK_SECONDS = 5
# From the kernel's drm.h and drm_mode.h.
GET_RESOURCES, GET_PROPERTIES, GET_PROPERTY, SET_PROPERTY = 0xC04064A0, 0xC02064B9, 0xC04064AA, 0xC01064AB
CONNECTOR, DPMS_ON, DPMS_OFF = 0xC0C0C0C0, 0, 3
ROOM = 64  # for a card's connectors, or a connector's properties


class Monitor(Part):
    """Switching can take longer than the finger's lease, so it is done on a thread. Draw only while `lit`."""

    obeys = (Doze,)

    def __init__(self, switches_off: bool, wake: Wake, threaded: bool = True) -> None:
        self._switches_off = switches_off
        self._worker: Worker[bool] = Worker("monitor", wake, threaded)
        self._fault_changes = FaultChanges()
        self._off_at, self._look_at = math.inf, -math.inf
        self._edid: bytes | None = b""  # as it was when the signal began; None while asleep
        self._wanted, self.lit = True, False

    def obey(self, command: Doze, now: float) -> None:
        self._off_at = now + BLACK_SECONDS if command.asleep and self._switches_off else math.inf

    def tick(self, now: float) -> Sequence[Event]:
        wanted = now < self._off_at
        if self._worker.idle and (now >= self._look_at or wanted != self._wanted):
            self._wanted, self._look_at = wanted, now + LOOK_SECONDS
            if cards := open_cards():
                self.lit &= wanted
                self._worker.start(partial(self._keep, cards, wanted))
            else:
                self.lit = True
        if (outcome := self._worker.take()) is None:
            return ()
        failed = isinstance(outcome, Exception)
        self.lit = self._wanted if failed else outcome is True  # if in doubt, draw: at worst a frame is lost
        if wanted != self._wanted or (wanted and not self.lit):
            self._look_at = now
        stays_off = failed and wanted and self._edid is None
        return self._fault_changes.become({Fault(Cause.NO_DISPLAY)} if stays_off else set())

    @property
    def deadline(self) -> float:
        if not self._worker.idle:
            return math.inf
        return min(self._look_at, self._off_at if self._wanted else math.inf)

    def close(self) -> None:
        """The kernel switches the monitor on again when SDL lets go of it."""
        self._worker.close(patience=2)

    def _keep(self, cards: Sequence[int], on: bool) -> bool:
        """Says whether it is on. It goes off for a moment if the monitor has come since the signal began.

        A signal that began before the monitor had described itself is DVI, which carries no sound.
        """
        found = edid() if on else None
        late = self._edid is not None and bool(found) and found != self._edid
        switch(cards, on and not late)
        if late or not on or self._edid is None:
            self._edid = found
        return on and not late


def edid(socket: str = "*") -> bytes:
    """How the monitor on this socket, such as HDMI-A-1, describes itself. Empty if none has."""
    return b"".join(path.read_bytes() for path in sorted(SOCKETS.glob(f"card*-{socket}/edid")))


def has_speakers(socket: str) -> bool:
    """By the flag for basic audio in the CTA block of its EDID."""
    blocks = edid(socket)
    return any(blocks[at] == 2 and blocks[at + 3] & 0x40 for at in range(128, len(blocks) - 127, 128))


def open_cards() -> list[int]:
    """The descriptors by which this process has a display card open."""
    cards = []
    for link in Path("/proc/self/fd").glob("*"):
        with suppress(OSError):  # it has been closed meanwhile
            if link.readlink().match("/dev/dri/card*"):
                cards.append(int(link.name))
    return cards


def switch(cards: Sequence[int], on: bool) -> None:
    level = DPMS_ON if on else DPMS_OFF
    for card in cards:
        with suppress(PermissionError):  # not the one that is drawn through
            for connector, dpms, present in _power_levels(card):
                if present != level:
                    _ask(card, SET_PROPERTY, "QII", level, dpms, connector)


def _power_levels(card: int) -> Iterator[tuple[int, int, int]]:
    """Each connector, with the number and the value of its DPMS property."""
    connectors, names, values = array("I", [0] * ROOM), array("I", [0] * ROOM), array("Q", [0] * ROOM)
    _, count = _ask(card, GET_RESOURCES, "16xQ16xI20x", connectors.buffer_info()[0], ROOM)
    for connector in connectors[:count]:
        places = names.buffer_info()[0], values.buffer_info()[0]
        count = _ask(card, GET_PROPERTIES, "QQIII4x", *places, ROOM, connector, CONNECTOR)[2]
        for number, value in zip(names[:count], values, strict=False):
            if _ask(card, GET_PROPERTY, "16xI4x32s8x", number, b"")[1].rstrip(b"\0") == b"DPMS":
                yield connector, number, value


def _ask(card: int, request: int, layout: str, *fields: int | bytes) -> tuple[Any, ...]:
    if sys.platform != "linux":
        raise OSError("only Linux has such a card")
    import fcntl

    return struct.unpack(layout, fcntl.ioctl(card, request, struct.pack(layout, *fields)))
