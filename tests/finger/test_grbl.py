import os
import re

import pytest
import serial
from gpiozero.pins.mock import MockFactory

from exhibit.cabinet.finger_errands import APPROACH
from exhibit.core.finger import Bumped, Cross, Done, Feel, Interrupted, Moved, Place, Rest
from exhibit.lab.models.carriage import Gantry
from exhibit.lab.models.grbl import BANNER, Plotter
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST
from hardware.causes import Cause
from hardware.finger.grbl_link import Link
from hardware.finger.messages import MotionError
from hardware.finger.settings import FingerSettings
from hardware.reference.settings import SETTINGS
from tests.finger.rigs import ROUTE, sq

REFERENCE = {name: value for name, value in SETTINGS["finger"].items() if name != "pins"}


@pytest.fixture
def rig(build):
    return build("grbl")


@pytest.mark.parametrize(
    "machine",
    [
        {"plotter": {"corexy": True}},
        {"plotter": {"settings": {23: 3}}},
        {"plotter": {"settings": {23: 1}}, "swap_axes": True},
    ],
)
def test_other_builds_and_home_corners(build, machine):
    rig = build("grbl", **machine)
    rig.walls([], real=["E2 north"])
    rig.place("A1")
    began = rig.now
    assert rig.do(Cross(EAST, 4)) == [Moved()] * 4 + [Done()]
    assert rig.now - began == pytest.approx(rig.finger.seconds(Cross(EAST, 4)), rel=0.02)
    assert rig.do(Feel(EAST)) == [Bumped(), Done()]
    assert rig.do(Cross(NORTH, 3)) == [Moved(), Bumped(), Done()]
    assert rig.is_on("E2")


@pytest.mark.parametrize(
    "plotter", [{"rate": 0.3}, {"rate": 8.0}, {"settings": {100: 2000, 101: 2000}}], ids=str
)
def test_it_does_not_count_on_the_plotters_speed(build, plotter):
    rig = build("grbl", plotter=plotter)
    rig.walls([], real=["D1 east"])
    rig.place("A1")
    assert rig.do(Cross(EAST, 4)) == [Moved()] * 3 + [Bumped(), Done()]
    rig.plotter.alarm(1)
    assert rig.do(Cross(NORTH, 1)) == [Interrupted(Cause.LIMIT)]
    rig.place("A1")
    assert rig.is_on("A1")


def test_the_lid_at_any_moment_of_starting_up_leaves_no_stray_answer(rig):
    for hundredths in range(0, 150, 6):
        rig.send(Place(sq("A1")))
        rig.wait(hundredths / 100)
        rig.switch("lid", True)
        assert rig.finish() == [Interrupted(Cause.LID)]
        rig.switch("lid", False)
        rig.wait(0.05)
    rig.place("A1")
    assert rig.is_on("A1")


def test_a_touch_on_a_probes_last_step_is_a_bump(rig):
    rig.place("A1")
    rig.gantry.toys = [(rig.gantry.x + rig.settings.reach - APPROACH - 1e-6, 30, 250, 50)]
    assert rig.do(Feel(EAST)) == [Bumped(), Done()]


@pytest.mark.parametrize(("line", "end"), [("G92X5Y5", Done()), ("G1X-50F600", Interrupted(Cause.ALARM))])
def test_a_stored_start_up_line_cannot_shift_home(build, line, end):
    rig = build("grbl", plotter={"startup": line})
    assert rig.do(Place(sq("A1"))) == [end]
    assert rig.is_on("A1") == (end == Done())


def test_a_port_that_takes_no_more_is_not_waited_for(rig):
    link = Link(rig.plotter.pattern)
    link.open()
    with pytest.raises(MotionError):
        for _ in range(10_000):
            link.send(b"?" * 100)
    assert not link.is_open


def test_settings_are_written_only_where_they_differ(rig):
    rig.place("A1")
    written = rig.plotter.writes
    assert (rig.plotter.settings[110], rig.plotter.settings[120]) == (12000, 1500)
    rig.do(Rest())
    rig.plotter.power_up()
    rig.place("A1")
    assert (rig.plotter.received.count("$$"), rig.plotter.writes) == (2, written)
    assert "" not in rig.plotter.received
    assert "$X" not in rig.plotter.received


def test_an_absent_port_is_a_fault_and_gets_no_permit(rig):
    rig.plotter.unplug()
    for _ in range(3):
        assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.LINK)]
    assert (rig.state.given_up, rig.gantry.permits) == (Cause.LINK, 0)


def test_a_plotter_replugged_at_rest_is_no_fault(rig):
    rig.do(Rest(home=True))
    before = rig.plotter.port
    rig.plotter.unplug()
    rig.plotter.plug()
    assert rig.plotter.port != before
    rig.place("A1")


def test_of_two_ports_neither_is_guessed(rig):
    (rig.plotter.folder / "plotter9").symlink_to(os.devnull)
    assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.LINK)]
    assert rig.plotter.received == []


@pytest.mark.parametrize(
    "banner",
    [
        "Grbl 0.9j ['$' for help]",
        "GrblHAL 1.1f ['$' or '$HELP' for help]",
        "Grbl 3.7 [FluidNC v3.7.12 (wifi) '$' for help]",
    ],
)
def test_other_firmware_is_not_driven(rig, banner):
    rig.plotter.banner = banner
    assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.LINK)]
    assert (rig.plotter.received, rig.gantry.permits) == ([], 0)


@pytest.mark.parametrize(
    "answer", [["[VER:1.1f.20230101:]", "[OPT:VNMSL,35,1024]"], ["[OPT:V,15,128]", "[FIRMWARE:grblHAL]"], []]
)
def test_nor_is_firmware_that_only_greets_like_grbl(rig, answer):
    rig.plotter.banner, rig.plotter.build = "Grbl 1.1f ['$' for help]", answer
    assert rig.do(Place(sq("A1"))) == [Interrupted(Cause.LINK)]
    assert (rig.plotter.received, rig.gantry.permits) == (["$I"], 0)


def test_a_fork_that_adds_words_to_the_greeting_is_driven_and_its_reset_noticed(rig):
    rig.plotter.banner = "Grbl 1.1h DrawCore V2.09 ['$' for help]"
    rig.place("A1")
    rig.plotter.power_up()
    assert rig.do(Cross(EAST, 1)) == [Interrupted(Cause.RESET)]


def test_a_corexy_build_is_slowed_on_a_diagonal_without_being_named_in_the_settings(build):
    rig = build("grbl", plotter={"corexy": True}, layout="plate")
    rig.place("A1")
    rig.fault("spring")
    rig.send(Place(sq("E5")))
    rig.wait(0.001)
    rig.fault("liar")
    rig.gantry.toys = [(rig.gantry.x + 70, 0, 400, 400)]
    assert rig.finish() == [Interrupted(Cause.CONTACT)]
    assert 8 < rig.gantry.deepest < rig.settings.tip_travel


@pytest.mark.parametrize("corexy", [False, True])
def test_a_controller_that_falls_silent_while_homing_loses_the_permit_when_its_search_would_end(
    build, corexy
):
    rig = build("grbl", plotter={"corexy": corexy})
    rig.send(Place(sq("A1")))
    rig.wait(0.6)
    assert rig.plotter.state == "Home"
    rig.plotter.mute = True
    assert rig.wait(11.4) == [Interrupted(Cause.LINK)]
    assert not rig.permit


def test_the_reference_build_runs_the_slowest_route_within_5_s(build):
    rig = build("grbl", **REFERENCE)
    rig.place("A5")
    began = rig.now
    for run in ROUTE:
        assert rig.do(run) == [Moved(), Done()]
    assert rig.now - began < 5


@pytest.mark.parametrize(
    "machine", [{}, {"swap_axes": True}, {"plotter": {"corexy": True}}], ids=["plain", "swapped", "corexy"]
)
@pytest.mark.parametrize(("way", "wall"), [(EAST, "B1 east"), (NORTH, "A2 north")])
def test_a_boosted_north_axis_keeps_the_tip_on_any_plotter(build, machine, way, wall):
    rig = build("grbl", **REFERENCE, **machine)
    rig.walls([], real=[wall])
    rig.place("A1")
    assert rig.do(Cross(way, 3)) == [Moved(), Bumped(), Done()]
    assert 12 < rig.gantry.deepest < 15


def test_the_boost_is_for_the_north_axis_alone(build):
    rig = build("grbl", **REFERENCE)
    rig.place("A1")
    assert (rig.plotter.settings[120], rig.plotter.settings[121]) == (2000, 6000)
    for way, seconds in ((NORTH, 0.33), (EAST, 0.47), (SOUTH, 0.33), (WEST, 0.47)):
        began = rig.now
        rig.do(Cross(way, 1))
        assert rig.now - began == pytest.approx(seconds, abs=0.015)
        assert rig.finger.seconds(Cross(way, 1)) == pytest.approx(seconds, abs=0.015)


def test_a_contact_that_does_not_let_go_of_a_known_wall_stops_the_finger(rig):
    rig.place("A1")
    rig.send(Feel(WEST))
    while Bumped() not in rig.wait(0.001):
        pass
    rig.fault("contact")
    assert rig.finish() == [Interrupted(Cause.CONTACT)]


def test_a_boot_loader_is_waited_for(rig):
    rig.plotter.mute = True
    rig.send(Place(sq("A1")))
    rig.wait(1.6)
    rig.plotter.mute = False
    rig.plotter.power_up()
    assert rig.finish() == [Done()]


def test_a_controller_that_falls_silent_loses_the_permit(rig):
    rig.place("A1")
    rig.plotter.mute = True
    rig.send(Cross(EAST, 4))
    assert rig.wait(2.1) == [Interrupted(Cause.LINK)]
    assert not rig.permit


def test_a_reset_between_orders_is_noticed_before_anything_moves(rig):
    rig.place("A1")
    rig.plotter.power_up()
    assert rig.do(Cross(EAST, 1)) == [Interrupted(Cause.RESET)]
    assert rig.is_on("A1")


def test_a_hard_limit_after_lost_steps_is_recovered_from(rig):
    rig.place("A1")
    rig.push(-85, 0)
    assert rig.do(Rest()) == [Interrupted(Cause.LIMIT)]
    assert rig.do(Rest()) == [Done()]
    assert rig.point == pytest.approx(rig.settings.park, abs=0.1)


def test_the_stand_in_answers_as_the_firmware_did(tmp_path):
    gantry = Gantry(MockFactory(), FingerSettings(driver="grbl", layout="plate"), lambda: now)
    now, gantry.permit = 0.0, True
    tuned = {20: 1, 22: 1, 10: 3, 25: 3000, 24: 300, 27: 2, 110: 12000, 111: 12000, 120: 500, 121: 500}
    plotter = Plotter(tmp_path, gantry, settings=tuned)
    plotter.stored_offset = [0.0, 0.0]
    port = serial.Serial(str(plotter.port), timeout=0)

    def say(data, seconds=3.0):
        nonlocal now
        port.write(data)
        plotter.tick(now)
        now += seconds
        plotter.tick(now)
        return b"".join(iter(lambda: port.read(999), b"")).decode().splitlines()

    def x():
        return float(re.search(r"MPos:([-.\d]+)", say(b"?")[0])[1])

    unlock = "[MSG:'$H'|'$X' to unlock]"
    assert say(b"\x18") == ["", BANNER, unlock]
    assert say(b"G1X-5\n") == ["error:9"]
    assert say(b"$H\n", 0.1) + say(b"?", 0.1) == []
    assert say(b"") == ["<Home|MPos:-2.000,-2.000,0.000|Bf:15,128|FS:0,0>", "ok"]
    assert say(b"G90\r\n") == ["ok", "ok"]
    assert say(b"G1X-100Y-50F6000\n", 0.01) == ["ok"]
    assert say(b"G4P0\n", 0.5) == []
    assert say(b"") == ["ok"]
    assert say(b"G38.3X-100F600\n") == ["error:33"]
    gantry._lower, gantry.toys = True, [(0, 0, gantry.x - 30, 99)]
    for feed, overshoot in ((1200, 1.2), (6000, 15)):
        say(b"G1X-100F6000\n")
        assert re.fullmatch(r"\[PRB:-(70\.0|69\.9)\d+,-50.000,0.000:1\]", say(b"G38.3X-40F%d\n" % feed)[0])
        assert x() + 70 == pytest.approx(overshoot, abs=0.25)
    assert say(b"G38.3X-30F600\n") == ["ALARM:4", "ok"]
    assert say(b"$X\n") == ["[MSG:Caution: Unlocked]", "ok"]
    assert say(b"G1X-150F3000\n", 0.3) + say(b"\x18") == ["ok", "ALARM:3", "", BANNER, unlock]
    assert say(b"$X\nG1X10F600\n")[2:] + say(b"?") == ["ALARM:2", "[MSG:Reset to continue]"]
    assert say(b"\x18") == ["ok", "", BANNER, unlock]
    gantry.set_fault("jam", True)
    assert say(b"$H\n", 10) == ["ALARM:9", "ok", "", BANNER, unlock]
    port.close()
    plotter.unplug()
