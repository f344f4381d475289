from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis.strategies import floats

from hardware.finger.plan import HOME, line, top_speed
from hardware.finger.settings import FingerSettings


@given(floats(0.1, 500), floats(10, 500), floats(100, 5000), floats(0, 10), floats(2, 50))
@example(2.0, 15.0, 100.0, 1e-300, 2.0)
def test_a_stroke_keeps_to_its_speeds_and_acceleration(length, speed, acceleration, creep, creep_speed):
    stroke = line(HOME, (length, 0.0), speed, acceleration, creep=creep, creep_speed=creep_speed)
    tick = stroke.duration / 200
    places = [stroke.distance_at(n * tick) for n in range(-1, 202)]
    speeds = [(b - a) / tick for a, b in pairwise(places)]
    assert (places[0], places[-1]) == (0, length)
    assert -1e-3 <= min(speeds) <= max(speeds) <= speed * 1.001
    assert max(abs(b - a) for a, b in pairwise(speeds)) <= acceleration * tick * 1.001
    assert all(v <= creep_speed * 1.001 for at, v in zip(places, speeds, strict=False) if at > length - creep)
    assert stroke.time_at(places[100]) == pytest.approx(99 * tick, rel=1e-4)


def test_a_lone_move_takes_the_textbook_time():
    assert line(HOME, (60.0, 0.0), 200, 1500).duration == pytest.approx(60 / 200 + 200 / 1500)


def test_the_top_speed_allows_for_how_late_each_driver_brakes():
    assert top_speed(FingerSettings(driver="stepdir"), 1500) == 200
    # The real firmware overshot by all of 15 mm at 100 mm/s and 500 mm/s².
    assert 90 < top_speed(FingerSettings(driver="grbl"), 500) < 100
