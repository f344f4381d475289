"""The greedy robot and the curious one, as a visitor meets them."""

from itertools import pairwise

import pytest

from tests.visits import sight
from tests.visits.dice_sight import number
from tests.visits.guests import said as caption


def points(on):
    """The greedy robot's and the curious one's."""
    texts = [mark.sprite.text for mark in sight.lettering(on)]
    return [number(one) for one, next_ in pairwise(texts) if next_ == "points"]


def dial(on):
    return next(mark.sprite.text for mark in sight.lettering(on) if mark.sprite.text.endswith("%"))


def verdict(on):
    on.press("go")
    assert on.wait(60, until=lambda: not on.scene.busy)
    return caption(on)


@pytest.fixture
def curiosity(visit):
    on = visit(0)
    on.open("curiosity")
    return on


def test_upright_the_dial_is_in_the_lowest_third_and_can_be_dragged(visit):
    on = visit(screen={"width": 1080, "height": 1920, "touch": True})
    on.open("curiosity")
    assert all(it.top > 1280 for name, it in on.targets().items() if name.startswith("dial"))
    on.drag("dial 100", "dial 50", "dial 25")
    assert dial(on) == "25%"


def test_the_verdict_follows_the_points(curiosity):
    on, verdicts = curiosity, set()
    for _ in range(12):
        words = verdict(on)
        greedy, curious = points(on)
        assert ("paid off" in words) == (curious > greedy)
        assert ("lucky" in words) == (greedy > 40 * 20)
        verdicts.add("paid off" in words)
    assert verdicts == {True, False}


def test_the_dial_falls_or_stays_and_at_nothing_both_robots_play_alike(curiosity):
    on, readings = curiosity, {}
    for how in ("falling", "fixed"):
        on.press("go")
        readings[how] = set()
        while on.scene.busy:
            readings[how].add(dial(on))
            on.wait(0.5)
        on.press("right")
    assert readings["falling"] > {"100%", "0%"} and readings["fixed"] == {"100%"}
    on.press(*["down"] * 6)
    assert "A draw! With the dial at 0" in verdict(on)
    assert len(set(points(on))) == 1
