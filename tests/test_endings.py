"""However a program is ended, it leaves promptly, and its visit is recorded with its true length."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from exhibit.host.ending import ENDING, INSIST_SECONDS, SIGNALS
from exhibit.host.settings import Settings
from exhibit.lab.rehearsal import Rehearsal
from exhibit.services.reading import read_usage, read_visits
from exhibit.services.store import Store

PATIENCE = 60  # only so that a hang fails; nothing here is timed

# The kiosk, with Go pressed at its first turn. It says when the visit has lasted a second.
KIOSK = """
import sys
from exhibit.cli import main
from exhibit.host.kiosk import Kiosk
from exhibit.core.events import Button, Pressed, Released
turn, told = Kiosk.turn, []
def watched(kiosk):
    turn(kiosk)
    visit = kiosk.app.exhibit.visit.visitor
    if visit.began is None:
        kiosk.app.tell(Pressed(Button.GO))
        kiosk.app.tell(Released(Button.GO))
    elif visit.last_attended - visit.began > 1 and not told:
        told.append(print("ready", flush=True))
Kiosk.turn = watched
main(["run", "--config", sys.argv[1] + "/settings.toml", "--data", sys.argv[1]])
"""


def as_from_a_terminal():
    for number in SIGNALS:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(*args, before=as_from_a_terminal, **environment):
    """Once it has printed its first line."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, *args], env=os.environ | environment, preexec_fn=before, **pipes
    ) as program:
        try:
            assert program.stdout.readline(), program.stderr.read()
            yield program
        finally:
            program.kill()


def kiosk(data, **environment):
    (data / "settings.toml").write_text("[screen]\nwidth = 960\nheight = 540")
    return started("-c", KIOSK, data, **environment)


def play(data, script, **options):
    (data / "visit.txt").write_text(script)
    return started("-m", "exhibit", "play", data / "visit.txt", "--data", data, **options)


@pytest.fixture
def listening():
    before = {number: signal.getsignal(number) for number in SIGNALS}
    ENDING.listen()
    yield
    ENDING.status = None
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_script_that_is_ended_records_its_visit(tmp_path, number):
    with play(tmp_path, "press go\nwait 5\nstate\n" + "wait 604800\n" * 9) as program:
        program.send_signal(number)
        program.send_signal(number)  # as `timeout` does
        assert (program.wait(PATIENCE), program.stderr.read()) == (128 + number, b"")
    (visit,) = read_visits(tmp_path)
    assert visit.seconds > 3


def test_a_reader_that_has_stopped_reading_does_not_keep_a_script(tmp_path):
    with play(tmp_path, "press go\n" + "state\n" * 5000) as program:
        time.sleep(0.3)  # for the pipe to fill
        program.terminate()
        assert program.wait(PATIENCE) == 143
    assert read_usage(tmp_path).visits == 1


def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    script = "state\n" * 200  # more than a pipe holds, so it cannot have ended yet
    with play(tmp_path, script, before=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as program:
        program.send_signal(signal.SIGHUP)
        assert (len([json.loads(line) for line in program.stdout]), program.wait(PATIENCE)) == (199, 0)


def test_a_signal_in_the_middle_of_a_write_waits_for_it(tmp_path, monkeypatch, listening):
    write = Store.write

    def interrupted(store, batch):
        signal.raise_signal(signal.SIGTERM)
        return write(store, batch)

    with pytest.raises(SystemExit, match="143"), closing(Rehearsal(Settings(), tmp_path)) as on:
        on.press("go")
        monkeypatch.setattr(Store, "write", interrupted)
        on.wait(60)
    assert on.now < 2 and read_usage(tmp_path).visits == 1


def test_insisting_ends_even_a_turn_that_hangs(monkeypatch, listening):
    reached = []
    with pytest.raises(SystemExit, match="143"), ENDING:
        for now in (0, 1, INSIST_SECONDS + 1):
            monkeypatch.setattr("exhibit.host.ending.monotonic", lambda now=now: now)
            signal.raise_signal(signal.SIGTERM)
            reached.append(now)
    assert reached == [0, 1]


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_kiosk_that_is_ended_records_its_visit(tmp_path, number):
    with kiosk(tmp_path) as program:
        program.send_signal(number)
        assert program.wait(PATIENCE) == 0 and b"Traceback" not in program.stderr.read()
    (visit,) = read_visits(tmp_path)
    assert visit.seconds > 1


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="Xvfb is not installed")
def test_a_kiosk_whose_display_goes_records_its_visit(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "960x540x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            with kiosk(tmp_path, DISPLAY=display, SDL_VIDEODRIVER="x11") as program:
                server.terminate()
                assert program.wait(PATIENCE) == 1
                assert program.stderr.read().endswith(b"theseus: the display was lost\n")
        finally:
            server.terminate()
    (visit,) = read_visits(tmp_path)
    assert visit.seconds > 1


def test_a_power_cut_loses_no_more_than_the_last_seconds_of_a_visit(visit, tmp_path):
    on = visit(data=tmp_path, visit={"speed": 1})
    on.press("go")
    on.wait(35)
    assert read_usage(tmp_path).seconds > 23


@pytest.mark.parametrize("installed", [True, False])
def test_an_exit_that_no_signal_asked_for_keeps_its_reason(theseus, tmp_path, monkeypatch, installed):
    monkeypatch.setattr("exhibit.cli.run.is_installed_service", lambda: installed)
    monkeypatch.setattr("exhibit.host.unattended.RUNTIME", tmp_path)
    monkeypatch.setattr("exhibit.host.kiosk.Kiosk", lambda *_: sys.exit("a library gave up"))
    (config := tmp_path / "settings.toml").touch()
    assert theseus("run", "--config", config, "--data", tmp_path)[0] == "a library gave up"
