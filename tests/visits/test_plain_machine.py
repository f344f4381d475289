"""The machine that the architecture page adds, as a visitor meets it."""

import re
from pathlib import Path

import pytest

from exhibit.stations import registry
from tests.visits import sight
from tests.visits.steps import says

PAGE = Path(__file__).parents[2] / "docs" / "programmer" / "architecture.md"


@pytest.fixture
def rambler(monkeypatch):
    module = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1], module)
    monkeypatch.setitem(registry.stations(), "rambler", module["STATION"])


def test_it_runs_with_the_cabinets_finger_on_a_screen_that_shows_the_maze(visit, rambler):
    on = visit()
    on.open("rambler")
    assert sight.walls(on) == on.board.walls
    on.press("go")
    on.wait(1)
    assert on.state()["motors_on"] and says(on, "looking for the goal")
    assert on.until_goal(200) and says(on, "found the goal")
    (moves,), (bumps,) = sight.figures(on, "move"), sight.figures(on, "bump")
    assert f"each run {moves + bumps}" in sight.shown(on)
    on.press("right")
    assert f"each run {moves + bumps}" not in sight.shown(on)


def test_it_has_a_lane_in_the_race(visit, rambler):
    on = visit()
    on.open("race")
    assert "Rambler" in sight.shown(on)
