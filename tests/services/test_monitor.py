"""The monitor's power, against a model of the kernel's display card. tests/vm has the real kernel."""

import ctypes
import errno
import struct

import pytest

from exhibit.core.commands import Doze
from exhibit.services import monitor
from exhibit.services.monitor import BLACK_SECONDS, LOOK_SECONDS, Monitor
from hardware.causes import Cause
from tests.services.turning import INLINE, Loop

ON, OFF = 0, 3
DRAWN_THROUGH, OTHER = 7, 5
PROPERTIES = {1: b"EDID", 9: b"DPMS"}


class Card:
    """One connector, number 33. Only the descriptor that is drawn through may change it."""

    def __init__(self):
        self.levels, self.broken = [ON], False

    def ioctl(self, descriptor, request, argument):
        assert len(argument) == request >> 16 & 0x3FFF
        answer = bytearray(argument)
        match request & 0xFF:
            case 0xA0:
                ctypes.c_uint32.from_address(*struct.unpack_from("Q", argument, 16)).value = 33
                struct.pack_into("I", answer, 40, 1)
            case 0xB9:
                names, values = struct.unpack_from("QQ", argument)
                (ctypes.c_uint32 * 2).from_address(names)[:] = list(PROPERTIES)
                (ctypes.c_uint64 * 2).from_address(values)[:] = 40, self.levels[-1]
                struct.pack_into("I", answer, 16, 2)
            case 0xAA:
                struct.pack_into("32s", answer, 24, PROPERTIES[struct.unpack_from("I", argument, 16)[0]])
            case 0xAB:
                if descriptor != DRAWN_THROUGH or self.broken:
                    raise OSError(errno.EINVAL if self.broken else errno.EACCES, "refused")
                level, *target = struct.unpack("QII", argument)
                assert target == [9, 33]
                self.levels.append(level)
        return bytes(answer)


@pytest.fixture
def edid(tmp_path, monkeypatch):
    monkeypatch.setattr(monitor, "SOCKETS", tmp_path)
    path = tmp_path / "card1-HDMI-A-1/edid"
    path.parent.mkdir()
    path.touch()
    return path


@pytest.fixture
def card(monkeypatch, edid):
    monkeypatch.setattr(monitor, "open_cards", lambda: [OTHER, DRAWN_THROUGH])
    monkeypatch.setattr("fcntl.ioctl", (card := Card()).ioctl)
    return card


def test_it_goes_off_soon_after_the_exhibit_sleeps_and_on_at_once_when_it_wakes(card):
    loop = Loop().host(Monitor(True, **INLINE))
    loop.tell(Doze(True))
    loop.wait(BLACK_SECONDS - 0.1)
    assert (card.levels, loop.part.lit) == ([ON], True)
    loop.wait(0.1)
    assert (card.levels, loop.part.lit) == ([ON, OFF], False)
    loop.wait(3600)
    loop.tell(Doze(False))
    assert (card.levels, loop.part.lit, loop.events) == ([ON, OFF, ON], True, [])


@pytest.mark.parametrize(("switches_off", "asleep_for"), [(False, 60), (True, BLACK_SECONDS - 1)])
def test_it_stays_on_if_the_settings_say_so_or_the_sleep_is_brief(card, switches_off, asleep_for):
    loop = Loop().host(Monitor(switches_off, **INLINE))
    for asleep, seconds in ((True, asleep_for), (False, 60)):
        loop.tell(Doze(asleep))
        loop.wait(seconds)
    assert card.levels == [ON]


def test_one_that_will_not_wake_is_reported_and_tried_until_it_does(card):
    loop = Loop().host(Monitor(True, **INLINE))
    loop.tell(Doze(True))
    loop.wait(60)
    card.broken = True
    loop.tell(Doze(False))
    assert (loop.causes, loop.part.lit) == ({Cause.NO_DISPLAY}, True)
    card.broken = False
    loop.wait(LOOK_SECONDS)
    assert (loop.causes, loop.part.lit, card.levels[-1]) == (set(), True, ON)


def test_one_that_cannot_be_switched_at_all_is_still_drawn_on(card, edid):
    card.broken = True
    edid.write_bytes(b"a monitor")
    loop = Loop().host(Monitor(True, **INLINE))
    for asleep in (True, False):
        loop.tell(Doze(asleep))
        loop.wait(60)
    assert (loop.causes, loop.part.lit) == (set(), True)


def test_the_signal_begins_afresh_once_for_a_monitor_that_comes_late(card, edid):
    loop = Loop().host(Monitor(True, **INLINE))
    for description in (b"", b"a monitor", b"", b"a monitor"):
        edid.write_bytes(description)
        for _ in range(40):  # with no thread, nothing wakes the loop between the two halves
            loop.now += 0.5
            loop.tick()
    assert (card.levels, loop.part.lit) == ([ON, OFF, ON], True)


def test_on_a_desktop_it_is_always_lit():
    loop = Loop().host(Monitor(True, **INLINE))
    loop.tell(Doze(True))
    loop.wait(60)
    assert (loop.part.lit, loop.events) == (True, [])
