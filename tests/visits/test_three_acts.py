"""Shannon's demonstration, as a visitor who only presses Go meets it."""

from random import Random
from statistics import median, quantiles

import pytest
from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.host.content import for_the_board, ours
from exhibit.maze.generate import bushy, corridors, with_loops
from exhibit.maze.grid import EMPTY_BOARD
from exhibit.maze.machine import trip
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import Shannon
from exhibit.stations.shannon.trap import find_trap
from tests.visits import sight
from tests.visits.guests import watch
from tests.visits.steps import change, run, says, slot, sq, to_the_trick, wall_in


def test_the_replicas_maze_gives_its_known_runs(visit, public_mazes):
    on = visit()
    on.set_board(for_the_board(public_mazes / "replica" / "trace.maze"))
    on.wait(0.5)
    assert run(on) == (56, 71)
    assert run(on) == (10, 0)


def test_it_explores_rings_and_then_goes_straight_there(visit):
    on = visit()
    expected = trip(RelayMachine.switched_on(), on.board)
    assert on.state()["scene"] == "attract"
    assert run(on) == (expected.moves, expected.bumps)
    state = on.state()
    assert state["relays"] == expected.machine.relays
    assert (state["finger"], state["strategy"]) == ("E1", "goal")
    assert {"bell", "finger"} <= set(state["lamps"])
    assert Sound.BELL in on.app.audio.played
    assert run(on) == (8, 0)
    assert says(on, "It has learned")
    assert "First run" in sight.shown(on) and sight.figures(on, "move") == [expected.moves, 8]


def test_the_motors_are_on_throughout_a_run_and_off_when_nobody_is_there(visit):
    on = visit()
    assert not on.state()["motors_on"]
    on.press("go")
    on.wait(100, until=lambda: on.scene.arrived or not on.visit.finger.state.permit)
    assert on.scene.arrived
    on.wait(200)
    assert not on.state()["motors_on"]


def test_the_first_steps_are_slow_and_explained_for_at_most_twelve_seconds(visit):
    on = visit()
    on.press("go")
    captions = []
    on.each_turn = lambda: captions.append((on.now, on.exhibit.caption().headline.text))
    on.until_goal(100)
    explained = [(time, text) for time, text in captions if text.startswith(("Bump!", "A way through"))]
    assert {text[:4] for _, text in explained} == {"Bump", "A wa"}
    assert 8 < explained[-1][0] <= 12


def test_go_alone_springs_a_trap_that_the_machine_breaks_out_of(visit):
    on = visit()
    board = on.board
    to_the_trick(on)
    assert says(on, "Trick it")
    assert not on.state()["motors_on"]
    on.press("go")
    assert on.wait(30, until=lambda: says(on, "Trapped"))
    assert len(sight.ring(on)) == 4 and sq(on.state()["finger"]) in sight.ring(on)
    assert on.wait(30, until=lambda: says(on, "breaks out"))
    assert (on.state()["moves"], on.state()["strategy"]) == (24, "explore")
    assert on.until_goal(30)
    assert says(on, "found the goal again")
    assert on.board == board
    assert run(on)[1] == 0


def test_the_visitor_is_guided_one_slot_at_a_time(visit):
    on = visit()
    first, second = sorted(to_the_trick(on), key=lambda it: not says(on, "{} and {}".format(*it.between)))
    assert says(on, "1 of 2") and says(on, f"between {first.between[0]} and {first.between[1]}")
    change(on, walls=on.board.walls ^ {first})
    assert says(on, "2 of 2")
    assert on.app.audio.played[-1] is Sound.YES
    change(on, walls=on.board.walls ^ {second})
    assert says(on, "The trap is set")
    on.press("go")
    on.wait(2)
    assert on.state()["motors_on"]
    assert on.wait(30, until=lambda: says(on, "Trapped"))


def test_the_trap_can_be_set_with_the_buttons(visit):
    on = visit()
    trap = on.board.changed(to_the_trick(on))
    on.press("right", "right")
    on.wait(1)
    assert says(on, "The trap is set")
    assert on.board.walls == trap.walls


def test_nobody_is_asked_to_reach_in_until_the_finger_has_parked(visit):
    on = visit()
    run(on)
    run(on)
    on.press("go")
    assert on.wait(10, until=lambda: says(on, "Trick it:"))
    assert on.visit.finger.state.parked and not on.visit.finger.state.permit


def test_a_change_that_fools_nobody_is_called_so(visit):
    on = visit()
    to_the_trick(on)
    change(on, walls=on.board.walls ^ {slot("D5 east")})
    assert says(on, "of your own")
    assert run(on) == (8, 0)
    assert says(on, "not fooled")


def test_a_maze_that_cannot_be_trapped_from_its_start_is_trapped_from_another(visit):
    on = visit()
    random = Random(0)
    mazes = (corridors(random) for _ in range(500))
    maze = next(maze for maze in mazes if not find_trap(trip(Shannon.switched_on(5, 5), maze).machine, maze))
    on.set_board(maze)
    on.wait(0.5)
    to_the_trick(on)
    assert sight.walls(on) == maze.walls and on.state()["start"] != str(maze.start)
    on.press("go")
    assert on.wait(30, until=lambda: says(on, "Trapped"))


def test_a_maze_that_cannot_be_trapped_at_all_gives_way_to_one_of_ours(visit):
    on = visit()
    change(on, walls=frozenset(EMPTY_BOARD.slots) - {slot("A5 east")}, goals=frozenset({sq("B5")}))
    to_the_trick(on)
    assert says(on, "one of ours")
    on.press("go")
    assert on.wait(30, until=lambda: says(on, "Trapped"))
    assert on.until_goal(60)


@pytest.mark.parametrize("maze", ours().mazes)
def test_our_mazes_are_short_and_trappable_in_two_changes(maze):
    first = trip(Shannon.switched_on(5, 5), maze)
    assert first.tries <= 60
    assert len(find_trap(first.machine, maze).changes) <= 2


def test_the_acts_fit_a_visit(visit):
    random, on, both, third = Random(4), visit(), [], []
    for number in range(80):
        maze = (corridors, bushy)[number % 2](random)
        maze = with_loops(random, maze, random.choice([0, 0, 2, 5]))
        on.wait(0.5)  # for the last reset to put its own maze back
        on.set_board(maze)
        on.wait(0.5)
        began = on.now
        run(on)
        run(on)
        both.append(on.now - began)
        assert sight.walls(on) == maze.walls
        on.press("go")
        on.wait(5)
        began = on.now
        run(on)
        third.append(on.now - began)
        on.exhibit.modes.reset()
    print(
        f"both acts: median {median(both):.1f} s, 95% {quantiles(both, n=20)[-1]:.1f} s; third {median(third):.1f} s"
    )
    assert median(both) <= 30
    assert quantiles(both, n=20)[-1] <= 60
    assert median(third) <= 30


def test_a_blocked_board_shows_the_smallest_fix_and_then_plays_a_maze_of_ours(visit):
    on = visit()
    wall_in(on, "E1")
    board = on.board
    on.press("go")
    assert says(on, "no way to the goal") and len(sight.outlined(on)) == 1
    assert on.until_goal(60)
    assert on.state()["on_screen"] and not on.state()["motors_on"]
    assert on.board == board
    assert run(on)[1] == 0


def test_mending_a_blocked_board_lets_it_run(visit):
    on = visit()
    wall_in(on, "A5")
    on.press("go", "right")
    on.wait(20)
    assert says(on, "Can a machine learn")
    run(on)
    assert not on.state()["on_screen"]


def test_a_board_inherited_with_no_goal_is_explained_and_replaced(visit):
    on = visit()
    change(on, goals=frozenset())
    on.keep_board()
    on.wait(100)
    on.press("go")
    assert says(on, "no goal")
    assert on.until_goal(60)


def test_two_goals_are_explained_and_the_first_one_found_counts(visit):
    on = visit()
    change(on, goals=frozenset({sq("E1"), sq("B2")}))
    on.press("go")
    assert says(on, "More than one goal")
    assert on.until_goal(60)
    assert on.state()["finger"] == "B2"


def test_a_goal_on_the_start_moves_the_start(visit):
    on = visit()
    change(on, goals=frozenset({sq("A5")}))
    assert run(on)[0] > 5
    assert on.state()["finger"] == "A5"
    assert replace(on.board, start=on.visit.mazes.shown.start) == on.visit.mazes.shown


def test_with_go_alone_every_caption_stays_for_three_seconds(visit):
    on = visit()
    stays = watch(on) | watch(on)
    on.press("go")
    on.wait(5)
    stays |= watch(on)
    bumps = sum(stays.pop(caption) for caption in list(stays) if caption.startswith("Bump! A wall"))
    assert len(stays) == 11
    assert min(bumps, *stays.values()) >= 3, stays


def test_after_the_third_act_it_points_to_the_menu(visit):
    on = visit()
    to_the_trick(on)
    run(on)
    run(on)
    assert says(on, "the menu has much more")


def test_the_right_button_says_which_change_it_makes(visit):
    on = visit()
    to_the_trick(on)
    assert on.state()["buttons"]["right"] == "Put wall in"
    on.press("right")
    assert on.state()["buttons"]["right"] == "Take wall out"


def test_a_learned_route_of_ten_moves_takes_under_five_seconds_from_go(visit):
    on = visit()
    on.set_board(ours().mazes[1])
    on.wait(0.5)
    run(on)
    began = on.now
    assert run(on) == (10, 0)
    assert on.now - began < 5
