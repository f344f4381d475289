"""Real processes on the real clock. These wait for things to happen, and assert no times."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from exhibit.core.finger import Cross, FingerState, Gliding, Interrupted, Place
from exhibit.maze.grid import EAST
from hardware.causes import Cause
from hardware.finger.host import ProcessHost
from hardware.pins import PinsError, open_factory
from hardware.settings import Gpio
from tests.finger.processes import SETTINGS, Loop, eventually, last_write
from tests.finger.rigs import sq


@pytest.fixture
def loop(tmp_path):
    loop = Loop(tmp_path)
    yield loop
    loop.finger.close()
    assert not last_write(tmp_path)[1]


def start_homing(loop):
    loop.send(Place(sq("A1"), pace=0.1))
    loop.until(lambda event: isinstance(event, FingerState) and event.permit)
    return last_write(loop.folder)[0]


def test_closing_parks_the_finger_even_after_a_signal_to_both_processes(tmp_path):
    loop = Loop(tmp_path)
    loop.place()
    pid, permit, _, pygame = last_write(tmp_path)
    assert (permit, pygame) == (True, False)
    assert pid != os.getpid()
    os.kill(pid, signal.SIGTERM)
    before = loop.finger.metres
    loop.finger.close()
    assert loop.finger.metres - before == pytest.approx(0.041, abs=0.001)
    assert not last_write(tmp_path)[1]
    assert not Path(f"/proc/{pid}").exists()


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_hung_motion_process_is_replaced_by_one_that_claims_the_permit_low(loop, blow):
    pid = start_homing(loop)
    os.kill(pid, blow)
    assert loop.finish() == Interrupted(Cause.HUNG)
    successor, permit, *_ = last_write(loop.folder)
    assert (successor != pid, permit, loop.state.permit, loop.state.ready) == (True, False, False, True)
    loop.place()


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_so_it_is_when_the_spare_has_been_struck_too(loop, blow):
    pid = start_homing(loop)
    spare = psutil.Process(pid).parent()
    assert spare.ppid() == os.getpid()
    spare.send_signal(blow)
    os.kill(pid, blow)
    assert loop.finish() == Interrupted(Cause.HUNG)
    successor, permit, *_ = last_write(loop.folder)
    assert (successor != pid, permit, spare.is_running()) == (True, False, False)
    loop.place()


def test_closing_a_frozen_motion_process_drives_the_permit_low_and_leaves_nothing_behind(tmp_path):
    before = psutil.Process().children(recursive=True)
    loop = Loop(tmp_path)
    os.kill(start_homing(loop), signal.SIGSTOP)
    loop.finger.close()
    assert not last_write(tmp_path)[1]
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_a_hung_loop_loses_the_permit(loop):
    loop.place()
    loop.send(Cross(EAST, 4, pace=0.1))
    loop.until(lambda event: isinstance(event, Gliding))
    eventually(lambda: not last_write(loop.folder)[1])
    assert loop.finish() == Interrupted(Cause.HUNG)


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_a_loop_that_is_struck_with_its_whole_group_loses_the_permit(tmp_path, blow):
    root = Path(__file__).parents[2]
    script = "from tests.finger.processes import home_slowly; home_slowly()"
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], cwd=root, process_group=0) as main:
        try:
            eventually(lambda: (tmp_path / "permit").exists() and " 1 " in (tmp_path / "permit").read_text())
            os.killpg(main.pid, blow)
            eventually(lambda: not last_write(tmp_path)[1])
        finally:
            main.kill()


def test_a_stop_that_is_pressed_at_the_start_is_reported(tmp_path):
    (tmp_path / "stop").touch()
    loop = Loop(tmp_path)
    state = loop.until(lambda event: isinstance(event, FingerState))
    loop.finger.close()
    assert state == FingerState(stop_pressed=True, stop_latched=True)


def test_the_stops_latch_outlives_the_motion_process(loop):
    pid = start_homing(loop)
    (loop.folder / "stop").touch()
    assert loop.finish() == Interrupted(Cause.STOP)
    os.kill(pid, signal.SIGKILL)
    (loop.folder / "stop").unlink()
    eventually(lambda: last_write(loop.folder)[0] != pid)
    loop.until(lambda event: isinstance(event, FingerState) and not event.stop_pressed)
    assert loop.state.stop_latched


def test_an_order_still_ends_when_no_replacement_can_start(tmp_path):
    loop = Loop(tmp_path)
    pid = start_homing(loop)
    (tmp_path / "no pins").touch()
    os.kill(pid, signal.SIGKILL)
    assert loop.finish() == Interrupted(Cause.HUNG)
    loop.finger.close()


def test_without_its_pins_a_real_finger_refuses_to_start():
    with pytest.raises(PinsError, match="gpiochip255"):
        ProcessHost(SETTINGS, Gpio(chip=255), open_factory, False, print)


def test_a_stop_that_the_loop_has_not_heard_of_is_known_after_closing(tmp_path):
    loop = Loop(tmp_path)
    loop.until(lambda event: isinstance(event, FingerState))
    (tmp_path / "stop").touch()
    eventually(lambda: loop.finger.deadline < 0)  # its news waits for a tick that never comes
    loop.finger.close()
    assert loop.finger.stop_latched
