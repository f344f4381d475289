"""Noise on the finger's wires teaches no wall, hides no danger, and is told to staff."""

import pytest

from exhibit.core.finger import Bumped, Cross, Done, Feel, Interrupted, Moved, Place, Rest
from exhibit.maze.grid import EAST, WEST
from hardware.causes import Cause
from hardware.finger.guard import Senses
from hardware.finger.messages import Home, Interlocks
from hardware.finger.motion import Motion
from hardware.finger.settings import FingerSettings
from hardware.finger.virtual import VirtualDriver, World
from tests.finger.rigs import sq
from tests.models.switches import Spikes


@pytest.fixture(params=["cartesian", "grbl"])
def rig(build, request):
    return build(request.param, steps_per_mm=10.0)


def blips(rig, seconds_apart):
    return Spikes(1 / seconds_apart, first=rig.now + seconds_apart)


class MaskedWires:
    """The guard's wires, on which each spike makes an open switch read as closed."""

    polled = True

    def __init__(self, spikes):
        self.spikes, self.now, self.open, self.permit = spikes, 0.0, None, False

    def sense(self):
        seen = None if self.spikes.on(self.now) else self.open
        return Senses(seen == "lid", seen == "stop", False)

    def drive(self, permit, lower, now):
        self.permit = permit


@pytest.mark.parametrize("hertz", [200, 333, 540, 1000, 1080, 2160, 1e5])
@pytest.mark.parametrize("switch", ["lid", "stop"])
def test_no_train_of_spikes_hides_the_lid_or_the_stop_for_20_ms(switch, hertz):
    for attempt in range(20):
        wires, settings = MaskedWires(Spikes(hertz)), FingerSettings()
        motion = Motion(settings, wires, VirtualDriver(World(settings)), stop_latched=False)
        motion.ask(Home(), 0, 0.0)
        opened, news = 0.01 + attempt * 0.00173, []
        while wires.now < opened + 0.02:
            wires.open = switch if wires.now >= opened else None
            news += motion.tick(wires.now)
            wires.now = motion.deadline
        assert Interlocks(permit=True) in news
        assert not wires.permit


def test_a_lid_that_noise_makes_read_shut_at_times_stays_open_and_staff_are_told(build):
    rig = build("cartesian")
    rig.switch("lid", True)
    rig.wait(0.1)
    rig.gantry.spikes["lid"], seen = Spikes(200), len(rig.log)
    rig.wait(5)
    assert all(getattr(event, "lid_open", True) for _, event in rig.log[seen:])
    assert rig.noisy == {"lid"}
    rig.gantry.spikes.clear()
    rig.wait(61)
    assert rig.noisy == set()


def test_a_lid_that_is_used_often_is_not_called_noisy(build):
    rig = build("cartesian")
    for turn in range(30):
        rig.switch("lid", turn % 2 == 0)
        rig.wait(0.6)
    assert rig.noisy == set()


def test_spikes_of_1_ms_on_the_lid_and_the_stop_trip_nothing(build):
    rig = build("cartesian")
    rig.place("A1")
    rig.gantry.spikes = {"lid": Spikes(50), "stop": Spikes(60)}
    assert rig.do(Cross(EAST, 4)) == [Moved()] * 4 + [Done()]


def test_a_blip_on_the_tips_wire_is_no_wall(rig):
    rig.walls([], real=["D1 east"])
    rig.place("A1")
    rig.gantry.spikes["contact"] = blips(rig, 0.5107)
    assert rig.do(Cross(EAST, 4)) == [Moved()] * 3 + [Bumped(), Done()]
    assert rig.do(Cross(WEST, 3)) == [Moved()] * 3 + [Done()]
    assert rig.do(Feel(WEST)) == [Bumped(), Done()]
    assert rig.do(Place(sq("C3"))) == [Done()]
    assert rig.is_on("C3")
    assert rig.noisy == {"tip"}


@pytest.mark.parametrize("hertz", [200, 1000, 2000])
@pytest.mark.parametrize("wall", [False, True])
def test_a_train_of_spikes_on_the_tips_wire_teaches_no_wall_and_breaks_no_tip(rig, hertz, wall):
    rig.walls([], real=["A1 east"] * wall)
    rig.place("A1")
    rig.gantry.spikes["contact"] = Spikes(hertz, first=rig.now + (0.1704 if wall else 0.0504))
    reports = rig.do(Cross(EAST, 2))
    if not (wall and reports == [Bumped(), Done()]):
        assert (reports, rig.noisy) == ([Interrupted(Cause.CONTACT)], {"tip"})


@pytest.mark.parametrize("wire", ["home_x", "home_y"])
def test_blips_on_a_home_switchs_wire_do_not_give_the_finger_up_or_move_its_home(rig, wire):
    rig.place("A1")
    rig.gantry.spikes[wire] = Spikes(1 / 1.3003, first=rig.now + 0.2003)
    if rig.plotter:  # the first is an alarm
        assert rig.do(Cross(EAST, 4))[-1] == Interrupted(Cause.LIMIT)
    rig.place("A2")
    assert rig.is_on("A2")
    assert rig.do(Cross(EAST, 3)) == [Moved()] * 3 + [Done()]
    assert rig.do(Rest(home=True)) == [Done()]
    assert rig.point == pytest.approx(rig.settings.park, abs=0.5)
    if rig.plotter:
        assert rig.noisy == {"home switches"}


def test_a_blip_in_the_search_for_home_is_no_jam(rig):
    rig.push(100, 100)
    rig.gantry.spikes["home_x"] = Spikes(0.01, first=1.0)
    rig.place("A1")
    assert rig.is_on("A1")


def test_with_grbls_own_limits_off_a_home_switch_still_stops_it_and_they_come_back_in_a_day(build):
    rig = build("grbl")
    rig.place("A1")
    rig.plotter.alarm(1)
    assert rig.do(Cross(EAST, 1)) == [Interrupted(Cause.LIMIT)]
    rig.place("A1")
    assert rig.plotter.settings[21] == 0
    rig.push(-85, 0)
    assert rig.do(Rest()) == [Interrupted(Cause.LIMIT)]
    assert rig.do(Rest()) == [Done()]
    rig.now += 24 * 3600
    rig.place("A1")
    assert (rig.plotter.settings[20], rig.plotter.settings[21], rig.noisy) == (1, 1, set())


def test_a_true_limit_is_not_taken_for_noise(build):
    rig = build("grbl")
    rig.place("A1")
    rig.push(-85, 0)
    assert rig.do(Rest()) + rig.do(Rest()) == [Interrupted(Cause.LIMIT), Done()]
    assert (rig.plotter.settings[21], rig.noisy) == (1, set())
