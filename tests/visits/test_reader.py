"""Kearsley's reader and the two pages behind it, used with the buttons, the board and the touch screen."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from exhibit.core.commands import SetSwitch
from exhibit.maze.grid import EMPTY_BOARD
from exhibit.screen.sprites import Text
from exhibit.stations.reader.drawings import EXAMPLES

DRAW_AN_L = ("go", "down", "go", "right", "down", "go")
AT_WORK = ("First it must learn", "A new network is learning", "Both are learning")


@pytest.fixture
def on(visit):
    return visit(visit={"machines": ["reader"]})


def caption(on):
    return on.state()["caption"]


def written(on):
    """Every line of text in the picture."""
    return [mark.sprite.text for layer in on.picture() for mark in layer if isinstance(mark.sprite, Text)]


def progress(on):
    [percent] = (int(text[:-1]) for text in written(on) if re.fullmatch(r"\d+%", text))
    return percent


def networks(on):
    """Each has a tile with its confidence. The other numbers name the board's five rows, and five digits."""
    return sum(text.isdigit() and text != "2007" for text in written(on)) - 5 - 5


def settle(on):
    for _ in range(60):
        on.wait(0.5)
        if not caption(on).startswith(AT_WORK):
            return caption(on)
    raise AssertionError("it is still learning")


def until_the_reset(on):
    for _ in range(20):
        on.wait(10)
        if on.state()["scene"] == "attract":
            return True
    return False


def build(on, walls):
    on.set_board(replace(on.board, walls=frozenset(walls)))
    on.wait(1)


def test_go_alone_shows_examples_and_teaches_a_sign_that_the_reset_forgets(on):
    on.open("reader")
    assert "First it must learn" in caption(on)
    settle(on)
    for sign in "H3AE":
        assert f"It reads: {sign}" in caption(on)
        on.press("go")
    assert "Not sure" in caption(on)
    on.press("go")
    on.wait(1)
    assert "A new network is learning" in caption(on)
    assert 0 < progress(on) < 100
    assert "It reads: your sign 1" in settle(on)
    assert networks(on) == 32
    assert "Teach it" not in written(on)
    on.press("go")
    on.wait(2)
    assert "No network knows this one. These are the walls of the maze" in caption(on)
    assert "?" in written(on)
    on.press("go")
    assert "It reads: H" in caption(on)

    assert until_the_reset(on)
    on.open("reader")
    assert "It reads: H" in caption(on)
    on.press(*["go"] * 4)
    assert re.match("Not sure.*These stairs are no letter", caption(on))
    assert networks(on) == 31


def test_learning_goes_on_where_the_last_visitor_left_it_and_serves_every_page(on):
    on.open("reader")
    on.wait(6)
    left_at = progress(on)
    on.press("back")
    assert until_the_reset(on)
    on.open("reader")
    assert 30 < left_at <= progress(on) < 100
    on.open("layers")
    assert "The letters have the last word" in settle(on)
    on.open("reader")
    on.wait(0.1)
    assert "It reads: H" in caption(on)


def test_drawing_with_the_buttons_is_read_aloud_and_leaves_the_maze_alone(on):
    maze = on.board
    on.open("reader")
    settle(on)
    on.press("listen", "left")
    assert "Draw a capital letter" in caption(on)
    on.press(*DRAW_AN_L)
    assert "It reads: L" in caption(on)
    on.wait(30)
    heard = " ".join(speech.text for speech in on.app.audio.said)
    assert "A wall between B3 and C3" in heard
    assert "L: 100 per cent" in heard
    assert on.board == on.visit.mazes.shown == maze


def test_a_touched_network_shows_a_shape_that_it_has_learned(on):
    on.open("reader")
    assert "network A" not in on.targets()
    settle(on)
    on.press(*["go"] * 5)
    settle(on)
    signs = [name.removeprefix("network ") for name in on.targets() if name.startswith("network ")]
    assert len(signs) == 32
    for sign in signs:
        on.tap(f"network {sign}")
        name = sign.replace("/", " or ").replace("#", "your sign ")
        assert f"It reads: {name} This is one of the shapes" in caption(on)


def test_on_a_touch_screen_the_captions_invite_a_finger(visit):
    on = visit(visit={"machines": ["reader"]}, screen={"touch": True})
    on.open("reader")
    assert "Draw a letter with your finger" in settle(on)
    on.tap("left")
    assert "Draw along the lines with your finger" in caption(on)


def test_real_partitions_are_read_once_the_finger_is_parked(visit):
    on = visit(visit={"machines": ["reader"]}, told={"real": {"finger", "board"}})
    on.press("go")
    assert on.until_goal(200)
    on.press("back", "right")
    on.do(SetSwitch("go", True))
    assert on.wait(1, until=lambda: on.state()["scene"] == "reader")
    assert "The finger is moving out of your way" in caption(on)
    on.do(SetSwitch("go", False))
    assert on.wait(30, until=lambda: on.visit.finger.state.parked)
    settle(on)
    build(on, EXAMPLES["T"])
    assert "It reads: T These are the walls on the board" in caption(on)
    build(on, EMPTY_BOARD.slots)
    assert "Too many walls for a sign" in caption(on)
    assert "Teach it" not in written(on)


def test_a_sixth_sign_takes_the_place_of_the_oldest(on):
    on.open("reader")
    settle(on)
    random = Random(0)
    scribbles = [random.sample(on.board.slots, 14) for _ in range(6)]
    for number, scribble in zip("123451", scribbles, strict=True):
        build(on, scribble)
        on.press("up", "go")
        assert f"your sign {number} It has learned your sign" in settle(on)
    assert networks(on) == 31 + 5
    build(on, scribbles[1])
    assert "It reads: your sign 2" in caption(on)
    build(on, scribbles[0])
    assert "It reads: your sign 1" not in caption(on)


def test_either_side_may_forget_and_revision_mends_it_at_a_price(on):
    def costs():
        return [int(number) for number in re.findall(r"\d+", caption(on))]

    on.open("many or one")
    assert "Many small networks, or one large?" in settle(on)
    on.press("go")
    assert "The large side forgot more" in settle(on)
    small, large = costs()
    assert small < large
    assert {str(small), str(large)} <= set(written(on))
    on.press("up")
    assert "Neither forgot a sign" in settle(on)
    assert costs()[1] > large
    on.press("go", "go")
    assert "The small side forgot more" in settle(on)

    build(on, EXAMPLES["H"])
    on.press("go")
    on.wait(1.5)
    on.press("back")
    on.open("many or one")
    assert "Press Up to revise" in settle(on)
    assert "Neither forgot" not in caption(on)
    on.press("left", "back")
    assert "A sign needs some walls" in caption(on)


def test_a_higher_layer_overrides_a_lower_one_until_it_is_switched_off(on):
    on.open("layers")
    assert "The letters have the last word" in settle(on)
    for made in (1, 2):  # the first variation is no help with the second
        on.press("go")
        assert "meant to be a T, but one wall misleads them" in caption(on)
        assert "T" not in written(on)
        on.press("go")
        assert "A variation has the last word" in caption(on)
        assert written(on).count("T") == 2
        assert f"Networks made so far: {made}" in written(on)
    on.press("up")
    assert "A higher layer would override them" in caption(on)
    assert written(on).count("T") == 1
    on.press("go")
    assert "The reflex has the last word" in caption(on)
    on.tap("reflex")
    assert "The letters have the last word" in caption(on)
    on.press("up")
    assert "The reflex has the last word" in caption(on)


def test_mashing_breaks_nothing_and_the_reset_comes(on):
    random = Random(0)
    for page in ("reader", "many or one", "layers", "many or one"):
        for press in range(70):
            if on.state()["scene"] != page:
                on.open(page)
            on.press(random.choice(["go", "go", "up", "down", "left", "right", "back"]))
            on.wait(random.choice([0, 0.3]))
            if press % 5 == 0:
                on.draw()
            assert on.state()["scene"] in (page, "menu")
    assert until_the_reset(on)
