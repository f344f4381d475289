import math

import pytest
from gpiozero.pins.mock import MockFactory

from exhibit.cabinet.virtual_finger import INJECTABLE
from exhibit.core.finger import Bumped, Cross, Done, Feel, Interrupted, Moved, Place, Rest
from exhibit.lab.models.carriage import Gantry
from exhibit.maze.grid import EAST, WEST
from hardware.causes import Cause
from hardware.finger import guard
from hardware.finger.settings import FingerSettings
from hardware.finger.virtual import World
from tests.finger.rigs import Rig, sq


@pytest.fixture
def rig(build):
    return build("virtual")


@pytest.mark.parametrize("mid_run", [False, True])
@pytest.mark.parametrize("fault", ["jam", "limit", "contact", "lift", "link", "alarm", "reset"])
def test_a_scripts_fault_ends_in_giving_up_within_half_a_minute(rig, fault, mid_run):
    assert fault in INJECTABLE
    if mid_run:
        rig.place("A1")
        rig.send(Cross(EAST, 4))
        rig.wait(0.2)
    began = rig.now
    rig.fault(fault)
    if mid_run:
        assert rig.finish() == [Interrupted(Cause[fault.upper()])]
    for _ in range(3):
        rig.do(Place(sq("A1")))
    assert rig.state.given_up is Cause[fault.upper()]
    assert rig.now - began < 30


def test_slipping_motors_and_a_toy_can_be_injected(rig):
    rig.walls(["B1 east"])
    rig.fault("steps")
    rig.place("A1")
    rig.do(Cross(EAST, 1))
    assert not rig.is_on("B1")
    assert rig.do(Feel(EAST)) == [Bumped(), Done()]
    assert rig.is_on("B1")
    rig.fault("steps", False)
    rig.fault("toy")
    assert rig.do(Cross(WEST, 1)) == [Bumped(), Done()]
    rig.fault("toy", False)
    assert rig.do(Cross(WEST, 1)) == [Moved(), Done()]


@pytest.mark.parametrize("pace", [0.1, 1, 20])
def test_a_wall_put_in_at_any_moment_of_a_run_breaks_nothing(rig, pace):
    outcomes = set()
    for hundredths in range(100):
        rig.walls([])
        rig.place("A1")
        rig.send(Cross(EAST, 2, pace))
        reports = rig.wait(rig.finger.seconds(Cross(EAST, 2, pace)) * hundredths / 100)
        rig.walls(["B1 east"])
        outcomes.add(tuple(reports + rig.finish()))
    assert outcomes == {(Moved(), Bumped(), Done()), (Moved(), Moved(), Done())}
    assert rig.troubles == set()


def test_it_wakes_only_when_something_happens(rig):
    rig.place("A1")
    for order, most in ((Feel(WEST), 3), (Cross(EAST, 4), 5)):
        rig.wakes = 0
        rig.do(order)
        assert rig.wakes <= most
    rig.do(Rest())
    assert rig.finger.deadline == math.inf


def test_the_world_convicts_a_guard_that_ignores_the_lid(tmp_path, monkeypatch):
    monkeypatch.setattr(guard.Guard, "danger", lambda *_: None)
    rig = Rig("virtual", tmp_path)
    rig.place("A1")
    rig.switch("lid", True)
    rig.wait(0.03)
    assert rig.breaches == ["the permit outlasted the lid or the stop"]


def test_the_models_would_notice_a_broken_tip():
    """They are pushed by hand here, with no driver."""
    settings = FingerSettings(driver="stepdir")
    world, gantry = World(settings), Gantry(MockFactory(), settings, lambda: 0.0, at=settings.origin)
    gantry.permit = gantry._lower = True
    for tenths in range(1, 390):
        gantry.shift(-0.1, 0)
        world.come_to_rest(settings.origin, pressed=tenths / 10 - settings.reach)
        if tenths == 379:
            assert gantry.breaches == world.breaches(0.0) == []
    assert gantry.breaches == world.breaches(0.0) == ["the tip broke"]
