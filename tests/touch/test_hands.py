"""Taps and drags on the board, and the touches that nobody meant."""

import pytest

from exhibit.core.cabinet import PartName
from exhibit.maze.grid import Direction, Slot, Square
from tests.visits import sight
from tests.visits.steps import change, says


def maze(on):
    state = on.state()
    return set(state["walls"]), state["goals"], state["start"]


def middle(on, name, right=0):
    x, y = on.targets()[name].center
    return x + right, y


@pytest.mark.parametrize("touch", [True, False], ids=["touch", "mouse"])
def test_a_tap_anywhere_begins_a_visit_and_edits_nothing_even_if_doubled(visit, touch):
    on = visit(screen={"touch": touch})
    before = maze(on)
    for place in [(x, y) for x in range(20, 1920, 190) for y in range(20, 880, 140)]:
        for _ in range(2):
            on.touch(place)
            on.wait(0.07)
            on.lift()
            on.wait(0.1)
        assert (on.scene.name, maze(on)) == ("shannon", before), place
        on.wait(0.5)
        on.exhibit.modes.reset()


def test_a_touch_shows_before_any_time_has_passed(begun):
    before = begun.draw().copy()
    begun.touch("go")
    assert begun.draw().get_buffer().raw != before.get_buffer().raw


def test_a_drag_only_puts_walls_in_and_a_tap_takes_one_out(begun):
    walls, row = maze(begun)[0], {f"{column}4 north" for column in "ABCDE"}
    assert walls & row and row - walls
    begun.drag("A4 north", "C4 north", "E4 north", "A4 north")
    begun.wait(1)
    assert maze(begun)[0] == walls | row
    begun.tap("C4 north")
    assert maze(begun)[0] == (walls | row) - {"C4 north"}


def test_the_goal_and_the_finger_are_dragged_over_walls_and_draw_none(begun):
    walls = maze(begun)[0]
    begun.drag("E1", "B2")
    begun.drag("finger", "D4")
    assert maze(begun) == (walls, ["B2"], "D4")


def test_no_tap_moves_the_goal_and_no_drag_takes_it_off_the_board(begun):
    before = maze(begun)
    begun.tap("E1", "C3", "E1")
    begun.drag("E1", (1500, 800))
    assert maze(begun) == before


def test_beside_a_real_board_the_change_is_on_screen_only(kiosk):
    on = kiosk(told={"real": frozenset({PartName.BOARD}), "absent": frozenset({PartName.FINGER})})
    on.tap((500, 500))
    board = on.app.board.present
    on.drag("E1", "C2")
    on.tap("go")
    assert on.until_goal(200)
    assert on.state()["finger"] == "C2" and on.app.board.present == board


def test_a_palm_presses_nothing_even_as_it_rocks(begun):
    on, before = begun, maze(begun)
    for contact, right in enumerate((0, 80, 150)):
        on.touch(middle(on, "B3 east", right), contact)
        on.wait(0.03)
    on.wait(1)
    on.lift(2)
    on.wait(0.5)
    on.tap("C3 east")
    on.touch("B1 east", 0)
    on.wait(3)
    on.lift(0)
    on.lift(1)
    assert maze(on) == before and not on.state()["listening"]


def test_two_children_each_get_what_they_asked_for(begun):
    on, walls = begun, maze(begun)[0]
    on.touch("A4 east", "one")
    on.touch("E1", "other")
    on.touch("C1", "other")
    on.lift("one")
    on.lift("other")
    assert maze(on)[:2] == (walls ^ {"A4 east"}, ["C1"])


@pytest.mark.parametrize("overlapping", [True, False])
def test_a_tap_that_is_reported_twice_counts_once(begun, overlapping):
    on, place = begun, middle(begun, "go")
    on.touch(place, 1)
    if not overlapping:
        on.wait(0.08)
        on.lift(1)
    on.touch(place, 2)
    on.wait(0.02)
    on.lift(1)
    on.lift(2)
    assert on.state()["buttons"]["go"] == "Pause"


@pytest.mark.parametrize("place", ["C3 east", "go", "back", (1500, 850)], ids=str)
def test_a_stuck_touch_edits_nothing_blocks_nobody_and_lets_the_exhibit_rest(begun, place):
    on, before = begun, maze(begun)
    on.touch(place, "stuck")
    on.wait(300)
    assert on.scene.name == "attract"
    on.tap((500, 500), "go")
    assert on.until_goal(200)
    on.lift("stuck")
    assert maze(on) == before and not on.state()["listening"]


def test_a_button_can_be_left_by_sliding_off_it_and_back_can_be_held(begun):
    begun.drag("go", (1500, 800))
    assert begun.state()["buttons"]["go"] == "Explore"
    begun.tap("back", seconds=2)
    assert begun.scene.name == "attract"


def test_a_touch_at_the_warning_only_answers_it(begun):
    place, before = middle(begun, "C3 east"), maze(begun)
    begun.wait(65)
    assert says(begun, "Touch the screen to keep going")
    begun.tap(place)
    assert not says(begun, "still there") and maze(begun) == before


def test_beside_real_buttons_texts_say_press_and_a_dead_button_works_on_screen(kiosk):
    on = kiosk(told={"real": frozenset({PartName.BUTTONS}), "absent": frozenset({PartName.FINGER})})
    assert says(on, "Press Go")
    on.exhibit.choices.choose(unused_buttons=frozenset({"go"}))
    on.tap("go")
    assert on.until_goal(200)


@pytest.mark.parametrize(("tab", "act"), [("tab 2", "remember"), ("tab 3", "trick")])
def test_a_later_tab_gives_a_machine_that_knows_the_maze(begun, tab, act):
    begun.tap(tab)
    begun.wait(20)
    assert (begun.state()["act"], begun.state()["bumps"]) == (act, 0)


def test_a_tap_on_the_relays_explains_them_and_back_returns(begun):
    begun.tap("relays", "left relay")
    assert says(begun, "This pair means: to the west")
    begun.tap("back")
    assert begun.scene.name == "shannon"


def test_a_wall_drawn_across_the_ring_ends_the_talk_of_a_ring(begun):
    on = begun
    on.tap("tab 3")
    on.wait(5)
    on.tap("go")
    assert on.wait(60, until=lambda: "Trapped!" in on.exhibit.caption().headline.text)
    state = on.state()
    on.tap("go")
    square = Square.named(state["finger"])
    ahead = square.step(Direction[state["arrows"][str(square)].upper()])
    on.tap(str(Slot.beside(ahead, Direction[state["arrows"][str(ahead)].upper()])), "go")
    assert on.wait(20, until=lambda: on.state()["bumps"] > state["bumps"])
    assert not says(on, "Trapped!")


def test_with_no_goal_to_drag_a_tap_places_one(begun):
    begun.open("dice")
    change(begun, goals=frozenset())
    begun.tap("go")
    assert "Touch a square to place it" in sight.shown(begun)
    begun.tap("C3")
    assert maze(begun)[1] == ["C3"]
