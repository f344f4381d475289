"""The watchdog, the status file and the power switch."""

import math
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from exhibit.core.commands import Power, Status
from exhibit.core.faults import Fault
from exhibit.services.power import PowerSwitch, is_installed_service
from exhibit.services.status import RunningKiosk, StatusFile, running_kiosk
from exhibit.services.watchdog import Watchdog
from hardware.causes import Cause
from tests.services.recording import full_disk
from tests.services.turning import INLINE, Loop

ATTRACT = Status("attract", False, ())
JAMMED = Status("shannon", True, (Fault(Cause.JAM),))
KIOSK = """
import pathlib, sys
from exhibit.core.commands import Status
from exhibit.services.status import StatusFile
part = StatusFile(pathlib.Path(sys.argv[1]), lambda: None, threaded=False)
part.obey(Status("attract", False, ()), 0)
part.tick(0)
print(flush=True)
input()
"""


def test_only_a_turning_loop_feeds_the_watchdog(tmp_path, monkeypatch):
    def heard():
        messages = []
        with suppress(BlockingIOError):
            while True:
                messages.append(systemd.recv(99, socket.MSG_DONTWAIT))
        return messages

    monkeypatch.chdir(tmp_path)
    loop = Loop().host(Watchdog({"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "8000000"}))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        loop.wait(1)
        assert heard() == [b"READY=1"]
        loop.wait(8)
        assert heard() == [b"WATCHDOG=1"] * 4
        loop.part.close()
        assert heard() == [b"STOPPING=1"]


def test_outside_systemd_the_watchdog_rests():
    assert Loop().host(Watchdog({})).part.deadline == math.inf


def test_a_killed_kiosk_is_not_running(tmp_path):
    assert running_kiosk(tmp_path / "absent") is None
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", KIOSK, tmp_path], stdin=pipe, stdout=pipe) as kiosk:
        kiosk.stdout.readline()
        assert running_kiosk(tmp_path) == RunningKiosk(kiosk.pid, ATTRACT)
        kiosk.kill()
    assert running_kiosk(tmp_path) is None


def test_the_status_follows_and_a_second_kiosk_waits_its_turn(tmp_path):
    first, second = (Loop().host(StatusFile(tmp_path, **INLINE)) for _ in range(2))
    for loop, status in ((first, JAMMED), (first, ATTRACT), (second, JAMMED)):
        loop.tell(status)
        loop.wait(9)
    assert (running_kiosk(tmp_path).status, first.part.deadline) == (ATTRACT, math.inf)
    first.part.close()
    assert running_kiosk(tmp_path) == RunningKiosk()
    second.wait(5)
    assert running_kiosk(tmp_path).status == JAMMED
    with full_disk():
        second.tell(ATTRACT)
        second.wait(1)
    assert running_kiosk(tmp_path) == RunningKiosk()
    second.part.close()
    assert running_kiosk(tmp_path) is None


@pytest.mark.parametrize(
    ("installed", "restart", "asked"), [(True, True, "reboot"), (True, False, "poweroff"), (False, True, "")]
)
def test_power_asks_systemd_only_for_the_installed_service(tmp_path, monkeypatch, installed, restart, asked):
    fake, log = tmp_path / "systemctl", tmp_path / "log"
    fake.write_text(f'#!/bin/sh\nprintf %s "$2" >> "{log}"\n')
    fake.chmod(0o755)
    log.touch()
    monkeypatch.setenv("PATH", str(tmp_path))  # and nothing else, so the real one cannot be found
    loop = Loop()
    loop.host(PowerSwitch(installed, loop.wake)).tell(Power(restart))
    loop.part.close()
    assert log.read_text() == asked


def test_a_desktop_is_not_the_installed_service(tmp_path):
    groups = tmp_path / "cgroup"
    assert not is_installed_service(groups)
    groups.write_text("0::/user.slice/user-1000.slice/user@1000.service/app.slice/theseus.service\n")
    assert not is_installed_service(groups)
    groups.write_text("0::/system.slice/theseus.service\n")
    assert is_installed_service(groups)
