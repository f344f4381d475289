import sys
import threading
import time
from contextlib import closing, contextmanager

import pygame
import pytest
from gpiozero.pins.mock import MockFactory

from exhibit.core.commands import Status
from exhibit.core.faults import Fault
from exhibit.core.usb import UsbInput
from exhibit.host.settings import Settings
from exhibit.lab.check import computer, inputs, parts
from exhibit.lab.models.carriage import Gantry
from exhibit.lab.models.grbl import Plotter
from exhibit.maze.grid import EMPTY_BOARD
from exhibit.services.assignment import store
from exhibit.services.status import StatusFile
from hardware.causes import Cause
from hardware.finger import grbl_dialogue
from hardware.finger.settings import FingerSettings
from tests.models.joystick import JoystickModel
from tests.models.switches import BoardModel, LampsModel, PanelModel

REAL = (
    '[buttons]\ndriver="gpio"\n[lamps]\ndriver="gpio"\n[board]\ndriver="gpio"\n[finger]\ndriver="stepdir"\n'
)


@pytest.fixture
def check(theseus, tmp_path, monkeypatch):
    """Gives the exit status, the lines that failed, and all that was printed. No real device is in sight."""
    monkeypatch.setattr(computer, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(computer, "recite", lambda *_: b"")

    def run(settings="", data=tmp_path / "data"):
        (tmp_path / "settings.toml").write_text(settings)
        status, out, err = theseus("check", "--config", tmp_path / "settings.toml", "--data", data)
        return status, "\n".join(line for line in out.splitlines() if line.startswith("FAILED")), out + err

    return run


@pytest.fixture
def factory(monkeypatch):
    factory = MockFactory(revision="c03114")
    monkeypatch.setattr(parts, "open_factory", lambda gpio: factory)
    return factory


class Cabinet:
    def __init__(self, factory):
        settings = Settings()
        self.panel = PanelModel(factory, settings.buttons, time.monotonic, bounce=0)
        self.board = BoardModel(factory, settings.board, time.monotonic, bounce=0)
        self.lamps = LampsModel(factory, settings.lamps)
        self.gantry = Gantry(factory, FingerSettings(driver="stepdir"), time.monotonic)


def test_a_fresh_laptop_passes_and_nothing_is_written(check, tmp_path):
    assert check()[:2] == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["settings.toml"]


@pytest.mark.parametrize(
    ("settings", "said"),
    [("[visit]\nvolum = 3", "visit.volume"), (REAL + "[finger.pins]\nlid = 17", "GPIO 17")],
)
def test_bad_settings_and_a_pin_given_twice_are_bad_input(check, settings, said):
    status, _, out = check(settings)
    assert status == 2 and said in out and len(out.splitlines()) == 1


def test_no_display_sound_or_voice_is_a_remark_until_a_part_is_real(check, factory, monkeypatch):
    def no_engine(*_):
        raise FileNotFoundError

    Cabinet(factory)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    monkeypatch.setattr("exhibit.screen.window.open_display", lambda: False)
    monkeypatch.setattr(computer, "recite", no_engine)
    status, _, out = check()
    assert status == 0 and out.count("remark") == 3
    status, failed, _ = check(REAL)
    assert status == 1 and [line.split()[1] for line in failed.splitlines()] == ["display", "sound", "speech"]


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("content/cards.toml", "[oops", "cards.toml"),
        ("data/records.sqlite", "not a store" * 20, "sets it aside"),
        ("data/choices.json", "{", "choices.json"),
        ("data/choices.json", '{"version": 99}', "newer release"),
        ("data/choices.json", '{"version": 1, "choices": {"pitch": 150}}', "calibrate again"),
        ("data/choices.json", '{"version": 1, "choices": {"stop_latched": true}}', "latched"),
        ("data/stop.txt", "", "latched"),
    ],
)
def test_a_bad_file_fails_and_is_left_as_it_is(check, tmp_path, file, content, said):
    (path := tmp_path / file).parent.mkdir()
    path.write_text(content)
    status, failed, _ = check()
    assert status == 1 and said in failed
    assert list(path.parent.iterdir()) == [path] and path.read_text() == content


def test_a_folder_that_cannot_be_made_fails(check, tmp_path):
    assert "cannot be written" in check(data=tmp_path / "settings.toml" / "data")[1]


def test_a_missing_library_is_named(check, monkeypatch):
    monkeypatch.setitem(sys.modules, "serial", None)
    assert "serial does not load" in check()[1]


def test_a_device_that_is_barred_names_its_group(check, factory, tmp_path):
    Cabinet(factory)
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev" / "gpiochip0").touch(mode=0)
    assert "group gpio" in check(REAL)[1]


def test_real_parts_with_no_pi_say_so(check, monkeypatch, tmp_path):
    monkeypatch.setattr("hardware.pins.CHIPS", tmp_path)
    assert "no Raspberry Pi GPIO chip" in check(REAL)[1]


def test_a_good_cabinet_passes_and_nothing_moves_lights_or_rings(check, factory):
    cabinet = Cabinet(factory)
    cabinet.board.set(EMPTY_BOARD.changed(EMPTY_BOARD.slots[:3]))
    cabinet.gantry.recording = True
    status, _, out = check(REAL)
    assert status == 0 and "partitions: 3" in out
    assert (cabinet.gantry.permits, cabinet.gantry.pulses, cabinet.lamps.ever) == (
        0,
        {"a": [], "b": []},
        set(),
    )


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda it: it.panel.set("left", True), "left reads as pressed"),
        (lambda it: setattr(it.board.chain, "plugged", False), "board's cable"),
        (lambda it: it.gantry.set_switch("stop", True), "GPIO 20"),
        (lambda it: it.gantry.set_fault("contact", True), "touching"),
        (lambda it: it.gantry.set_fault("lift", True), "free the lift"),
        (lambda it: it.gantry.set_fault("limit", True), "home switch"),
    ],
)
def test_each_broken_part_is_named(check, factory, harm, said):
    harm(Cabinet(factory))
    status, failed, _ = check(REAL)
    assert status == 1 and said in failed


@contextmanager
def running(plotter):
    done = threading.Event()

    def serve():
        while not done.wait(0.002):
            plotter.tick(time.monotonic())

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        plotter.unplug()


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda it: None, ""),
        (lambda it: it.unplug(), "0 ports match"),
        (lambda it: setattr(it, "mute", True), "did not answer"),
        (lambda it: setattr(it, "banner", "Grbl 0.9j ['$' for help]"), "0.9j"),
        (lambda it: setattr(it, "build", ["[OPT:VNMSL,35,1024]"]), "not the 8-bit GRBL"),
        (lambda it: it.gantry.set_fault("contact", True), "probe"),
    ],
)
def test_a_plotter_is_greeted_and_only_asked_its_build(check, factory, tmp_path, monkeypatch, harm, said):
    gantry = Gantry(factory, FingerSettings(driver="grbl"), time.monotonic)
    plotter = Plotter(tmp_path, gantry)
    plotter.port.chmod(0o666)  # root asks whether others could open it
    harm(plotter)
    monkeypatch.setattr(grbl_dialogue, "PORT_WAIT", 0)
    if plotter.mute:
        monkeypatch.setattr(grbl_dialogue, "RESET_WAITS", (0.02,))
    with running(plotter):
        status, failed, _ = check(f'[finger]\ndriver = "grbl"\nport = "{plotter.pattern}"')
    assert status == bool(said) and said in failed, failed
    assert set(plotter.received) <= {"$I"} and gantry.permits == 0


@pytest.mark.parametrize(("cause", "expected"), [(Cause.HUB, 0), (Cause.BOARD_LOST, 1)])
def test_a_running_kiosk_is_asked_and_no_pin_is_claimed(check, factory, tmp_path, cause, expected):
    with closing(StatusFile(tmp_path / "data", lambda: None, threaded=False)) as kiosk:
        kiosk.obey(Status("attract", False, (Fault(cause),)), 0)
        kiosk.tick(0)
        status, _, out = check(REAL)
    assert status == expected and "showing attract" in out and cause in out
    assert not factory.pins


def test_the_hours_are_shown_as_understood_with_the_time_zone(check, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        said = check('[visit]\nhours = "6pm-2am"\nclosed = ["Mon"]')[2]
    time.tzset()
    assert "open 18:00-02:00 (on the next day); closed on Monday" in said
    assert "in the time zone JST-9 (JST, UTC+0900)" in said


def test_a_usb_panel_needs_no_pins_and_its_assignment_and_presence_are_told(check, tmp_path):
    usb, data = '[buttons]\ndriver = "usb"', tmp_path / "data"
    status, _, out = check(usb)
    assert status == 0 and "no USB panel is assigned yet" in out and "not fitted: lamps, board, finger" in out
    store(data, {"go": UsbInput("0079:0006", "button 0")})
    status, failed, out = check(usb)
    assert status == 1 and "0079:0006 is not plugged in" in failed and "no key and no PIN" in out
    pygame.joystick.init()
    JoystickModel()
    status, _, out = check(usb)
    pygame.joystick.quit()
    assert status == 0 and "0079:0006 is plugged in" in out
    (data / "panel.json").write_text("{")
    assert "panel.json cannot be read" in check(usb)[1]


def test_a_touch_screen_is_told_from_a_joystick(check, tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "INPUTS", tmp_path)
    for number, (name, properties, said) in enumerate(
        [("Pad", "0", "no touch screen was found"), ("Glass", "2", "Glass is plugged in")]
    ):
        (device := tmp_path / f"input{number}" / "capabilities").mkdir(parents=True)
        for file, text in ("abs", "260800000000003"), ("../properties", properties), ("../name", name):
            (device / file).write_text(f"{text}\n")
        status, _, out = check("[screen]\ntouch = true\nrotate = 90")
        assert status == 0 and said in out and "turned by 90°" in out
