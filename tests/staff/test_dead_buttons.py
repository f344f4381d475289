"""With any one button dead, a steward reaches every screen and leaves it."""

import pytest

from exhibit.core.events import Button
from tests.staff.steward import Steward
from tests.visits.sight import shown


def walk(steward, path=()):
    """Yields the way to every screen. It opens rows, and neither ticks nor confirms."""
    on, passed, boxes = steward.exhibit, [], 0
    while (
        name := steward.headline.partition(": ")[0]
    ) not in passed and boxes < 3:  # three begin a list of boxes alone
        passed.append(name)
        if {"Ticked.", "Not ticked."} & set(steward.spoken):
            boxes += 1
        elif name not in ("Cancel", *path[-1:]) and on.state()["buttons"].get("go") == "Choose":
            here = steward.caption
            steward.press("go")
            opened = on.state()
            assert opened["scene"] == "maintenance"
            yield (*path, name)
            if steward.rows:
                yield from walk(steward, (*path, name))
            steward.hold("back", 2.1 if opened["buttons"]["back"] == "Hold to leave" else 0.1)
            assert steward.caption == here
        steward.press("down")


@pytest.mark.parametrize("dead", ["go", "back", "down"])
def test_a_button_whose_wire_has_broken_unnoticed_is_not_needed(visit, dead):
    settings = {"visit": {"hours": "9:15-17:00"}}
    everywhere = set(walk(Steward(visit(**settings))))
    assert {("Tests", "Screen"), ("Settings", "Opening hours", "Closes at")} < everywhere
    assert set(walk(Steward(visit(**settings), dead))) == everywhere


@pytest.mark.parametrize("dead", list(Button))
def test_a_button_is_taken_out_of_use_without_it_and_put_back_by_its_stand_in(visit, dead):
    steward = Steward(exhibit := visit(), dead).choose("Work-arounds", "Button out of use", dead.title())
    assert exhibit.exhibit.choices.chosen.unused_buttons == {dead}
    steward.switch("key", False)
    steward = Steward(exhibit, dead, instead="language").choose(
        "Work-arounds", "Button out of use", dead.title()
    )
    assert not exhibit.exhibit.choices.chosen.unused_buttons


def test_only_one_button_is_ever_out_of_use(visit):
    steward = Steward(visit()).choose("Work-arounds", "Button out of use", "Language", "Listen", "Right")
    assert steward.exhibit.exhibit.choices.chosen.unused_buttons == {Button.RIGHT}


def test_a_third_button_cannot_be_given_up(visit):
    steward = Steward(exhibit := visit(visit={"languages": ["en"]}))
    for button in ("language", "listen"):
        steward.switch(button, True, 31)
    steward.choose("Work-arounds", "Button out of use", "Go")
    assert not exhibit.exhibit.choices.chosen.unused_buttons


@pytest.mark.parametrize("button", list(Button))
def test_the_button_test_counts_a_tap_and_ends_at_a_hold(visit, button):
    steward = Steward(exhibit := visit()).choose("Work-arounds", "Button out of use", "Left")
    steward.press("back", "back")
    steward.choose("Tests", "Buttons and switches").press(button, button)
    assert steward.beside("GOOD") == [button.title()]
    assert f"{button.title()} {'Out of use' if button == 'left' else 2}" in shown(exhibit)
    assert not exhibit.state()["listening"]
    steward.hold(button, 2.1)
    assert "Bell" in steward.rows


@pytest.mark.parametrize("dead", ["go", "back"])
def test_jogging_can_be_left_by_either_of_two_buttons(visit, dead):
    steward = Steward(exhibit := visit(), dead).choose("Finger", "Jog")
    steward.press("go")
    exhibit.wait(5)
    exhibit.press("back" if dead == "go" else "go")
    assert "Home" in steward.rows
