"""The exhibit with nobody there, and with somebody who has just left."""

import json
from datetime import datetime
from random import Random

import pytest

from exhibit.core.commands import SetSwitch, Sound
from exhibit.core.events import Button, Refresh
from exhibit.screen.palette import WALL
from tests.visits import sight
from tests.visits.steps import change, run, says, slot, switch


def test_it_attracts_in_silence_with_the_motors_off_and_records_no_visit(visit, theseus, tmp_path):
    on = visit(data=tmp_path)
    mazes = set()
    for _ in range(30):
        on.wait(10)
        mazes.add(frozenset(mark for mark in sight.marks(on) if mark.sprite.colour == WALL))
    assert len(mazes) > 3
    assert not on.app.audio.played and not on.app.audio.said and on.app.finger.metres == 0
    assert on.state()["lamps"] == ["back", "go", "language", "listen"]
    assert json.loads(theseus("report", "--json", "--data", tmp_path)[1])["visits"] == 0


@pytest.mark.parametrize(
    ("button", "field", "value"),
    [
        ("go", "motors_on", True),
        ("language", "language", "de"),
        ("listen", "listening", True),
        ("back", "scene", "menu"),
    ],
)
def test_the_first_press_counts(visit, button, field, value):
    on = visit()
    on.wait(7)
    on.press(button)
    assert on.state()[field] == value


def test_each_press_of_language_goes_to_the_next(visit):
    on = visit()
    seen = {}
    for _ in range(4):
        on.press("language")
        seen[on.state()["language"]] = on.state()["caption"]
    assert list(seen) == ["de", "fr", "es", "en"] and len(set(seen.values())) == 4


def test_left_alone_it_warns_then_forgets_everything(visit):
    on = visit()
    fresh = on.state()
    change(on, walls=on.board.walls ^ {slot("D5 east")})
    on.open("volume")
    on.press("up", "back", "back", "go", "up", "language")
    on.until_goal(100)
    left = on.now
    assert on.wait(180, until=lambda: on.exhibit.idle.warning)
    assert on.app.audio.played[-1] is Sound.WARNING
    warned = on.now
    assert on.wait(180, until=lambda: on.state()["scene"] == "attract")
    assert on.now - warned >= 20 and on.now - left <= 180
    on.wait(10)
    for field in ("language", "volume", "speed", "arrows", "strategy", "moves", "motors_on", "walls"):
        assert on.state()[field] == fresh[field]
    assert on.app.audio.volume == fresh["volume"]


def test_any_press_answers_the_warning_and_keeps_the_memory(visit):
    on = visit()
    run(on)
    on.wait(70)
    assert says(on, "still there")
    on.press("left")
    on.wait(30)
    assert says(on, "found the goal")


def test_a_long_run_is_not_idleness_but_a_tour_is(visit):
    on = visit(visit={"idle_seconds": 10, "speed": 1})
    on.press("go")
    assert on.until_goal(200) and on.now > 40
    on.press("listen")
    on.open("no goal")
    assert on.wait(180, until=lambda: on.state()["scene"] == "attract")


def test_holding_back_starts_over(visit):
    on = visit()
    run(on)
    switch(on, "back", True)
    on.wait(2)
    switch(on, "back", False)
    assert (on.state()["scene"], on.state()["strategy"]) == ("attract", "explore")


@pytest.mark.parametrize("seed", range(4))
def test_mashing_breaks_nothing_and_never_opens_maintenance(visit, seed):
    on, random = visit(seed, screen={"width": 800, "height": 480}), Random(seed)
    for _ in range(400):
        on.do(SetSwitch(random.choice(list(Button)), random.random() < 0.5))
        on.wait(random.choice([0, 0.01, 0.05, 0.4]))
        assert not on.scene.staff
        on.draw()
    for button in Button:
        on.do(SetSwitch(button, False))
    assert on.wait(900, until=lambda: on.scene.name == "attract")
    assert on.state()["faults"] == []
    run(on)


def test_outside_its_hours_it_sleeps_until_a_press_and_then_sleeps_again(visit):
    on = visit(day=datetime(2027, 3, 2, 16, 58), visit={"hours": "09:00-17:00"})
    on.wait(200)
    assert (on.state()["scene"], on.state()["lamps"]) == ("asleep", [])
    assert on.draw().get_at((500, 500))[:3] == (0, 0, 0)
    run(on)
    on.wait(200)
    assert (on.state()["scene"], on.state()["motors_on"]) == ("asleep", False)
    on.wait(16 * 3600)
    assert on.state()["scene"] == "attract"


def test_the_hub_can_ask_for_a_fresh_start(visit):
    on = visit()
    run(on)
    on.app.tell(Refresh())
    on.wait(0.1)
    assert on.state()["scene"] == "attract"


def test_a_stuck_go_is_reported_and_language_stands_in_until_it_frees(visit):
    on = visit()
    switch(on, "go", True)
    on.wait(200)
    assert on.state()["faults"] == ["button stuck: go"] and on.exhibit.faults.need_staff
    on.press("language")
    assert on.until_goal(60) and on.state()["language"] == "en"
    switch(on, "language", True)
    on.wait(1)
    switch(on, "language", False)
    assert on.state()["language"] == "de" and on.scene.arrived
    switch(on, "go", False)
    on.wait(10)
    assert on.state()["faults"] == []
    assert run(on)[1] == 0


@pytest.mark.parametrize(
    "broken",
    ["exhibit.stations.shannon.two_relays.TwoRelays.tick", "exhibit.stations.shannon.views.two_relays._pair"],
)
def test_a_screen_that_fails_gives_way_to_attract_and_is_withdrawn_if_it_repeats(visit, monkeypatch, broken):
    visit.expect_failures = True
    monkeypatch.setattr(broken, lambda *_: 1 / 0)
    on = visit()
    for faults in ([], ["screen failed: relays"]):
        on.open("relays")
        on.draw()
        on.wait(0.1)
        assert (on.state()["scene"], on.state()["faults"]) == ("attract", faults)
    on.open("relays")
    assert on.state()["scene"] == "menu"


def test_upright_the_pictures_of_the_stations_are_always_low_enough_to_touch(visit):
    on = visit(screen={"width": 1080, "height": 1920, "touch": True})
    for _ in range(2):
        assert on.wait(200, until=lambda: "How else" in on.exhibit.caption().headline.text)
        assert on.targets()["dice"].top > 800
        on.wait(10)
