"""What a touch can do at Shannon's station is plain to see, and within reach."""

import pytest

from exhibit.stations.shannon.views.touching import MAGNIFIER
from tests.visits import sight


def magnifiers(on):
    return [(mark.x, mark.y) for mark in sight.marks(on) if mark.sprite == MAGNIFIER]


def test_each_magnifier_opens_a_closer_look(begun):
    opened = []
    for place in magnifiers(begun):
        begun.tap(place)
        opened.append(begun.state()["scene"])
        begun.tap("back")
    assert opened == ["relays", "inside"]


@pytest.mark.parametrize(
    ("page", "hint"), [("shannon", "You can draw walls"), ("break it", "touch any relay")]
)
def test_only_a_touch_screen_invites_a_touch(begun, visit, page, hint):
    with_buttons = visit()
    for on in (begun, with_buttons):
        on.open(page)
    assert hint in sight.shown(begun)
    assert hint not in sight.shown(with_buttons) and not magnifiers(with_buttons)


@pytest.mark.parametrize(
    ("page", "name"), [("your turn", "up"), ("inside", "step 1"), ("break it", "relay A5.1")]
)
def test_upright_what_is_touched_most_is_in_the_lower_half(kiosk, page, name):
    on = kiosk({"width": 1080, "height": 1920})
    on.open(page)
    assert on.targets()[name].top > 960


def test_the_editors_caption_is_about_the_wall_that_was_touched(begun):
    begun.tap("left")
    begun.tap("C3")
    begun.tap("A1 east")
    assert begun.state()["caption"].startswith("A wall between A1 and B1")
    assert begun.state()["buttons"]["go"] == "Take wall out"
