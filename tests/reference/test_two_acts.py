"""A visitor's first two acts on the reference cabinet's modelled finger, by the virtual clock."""

import pytest
from msgspec.structs import replace

from exhibit.host.content import ours
from exhibit.lab.bench.cabinet import GOAL, on_the_cabinet, two_acts
from exhibit.maze.grid import Square


def test_explore_and_remember_fit_their_time():
    acts = two_acts(ours().mazes[0])
    assert 30 < acts.explore < acts.seconds <= GOAL


@pytest.mark.parametrize("start", ["A1", "C3", "A5", "E5"])
def test_the_explaining_is_over_within_twelve_seconds_however_far_the_finger_must_go(start):
    with on_the_cabinet(replace(ours().mazes[0], start=Square.named(start))) as on:
        began = on.now
        on.press("go")
        assert on.wait(12, until=lambda: on.scene.runs.latest.tally.tries == 2)
        assert on.wait(12, until=lambda: not on.scene.runs.latest.pace.dwell)
        assert 11.5 < on.now - began <= 12
