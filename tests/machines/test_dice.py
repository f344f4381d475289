from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exhibit.maze.grid import DIRECTIONS, EAST, NORTH, SOUTH, WEST
from exhibit.maze.machine import Bump, Halt, Here, notice, trip
from exhibit.maze.routes import distances
from exhibit.maze.trials import watched
from exhibit.stations.dice.claims import ToTheLetter
from exhibit.stations.dice.mazes import two_batteries
from exhibit.stations.dice.robot import Correction, Exploration, Marking, PathEnd, Robot, written
from tests.maze.examples import boards, passages, squares

C3, D3 = squares("C3 D3")
CROSSING = (EAST, NORTH, WEST)


def at_crossing(seed, *exploration):
    return Robot.switched_on(5, 5, seed, *exploration).put_down(Here(C3, False, DIRECTIONS))


def test_it_rolls_a_fair_die_for_each_path_and_takes_the_highest():
    robots = [at_crossing(seed) for seed in range(600)]
    faces = Counter(face for robot in robots for _, face in robot.rolled)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert min(faces.values()) > 340
    for robot in robots:
        numbers = robot.numbers[C3]
        assert numbers == dict(robot.rolled)
        assert numbers[robot.choose()] == max(numbers.values())
    tied = [robot for robot in robots if robot.numbers[C3][EAST] == robot.numbers[C3][SOUTH] == 6]
    assert {robot.choose() for robot in tied} >= {EAST, SOUTH}


def test_the_texts_three_examples():
    robot = at_crossing(0).taking(EAST)
    dead_end = robot.sense(Here(D3, False, (WEST,)))
    assert (dead_end.numbers[D3], dead_end.rolled) == ({WEST: -1}, ())
    assert dead_end.updated == Correction(C3, EAST, robot.numbers[C3][EAST], -2, PathEnd.DEAD_END)
    crossings = [at_crossing(seed).taking(EAST).sense(Here(D3, False, CROSSING)) for seed in range(40)]
    assert {robot.numbers[C3][EAST] for robot in crossings if 6 in robot.numbers[D3].values()} == {5}
    assert robot.sense(Here(D3, True, (WEST,))).numbers[C3][EAST] == 99
    assert robot.sense(Here(D3, True, (WEST,), worth=20)).numbers[C3][EAST] == 19


def test_a_corridor_gets_no_dice_and_no_number_and_costs_nothing():
    robot = at_crossing(0, Exploration(1)).taking(EAST)
    bend = robot.sense(Here(D3, False, (NORTH, WEST)))
    assert (bend.choose(), bend.rolled, bend.paper) == (NORTH, (), robot.paper)
    assert bend.taking(WEST) == bend
    assert bend.sense(Here(D3.step(NORTH), True, (SOUTH,))).numbers[C3][EAST] == 99


def test_a_dead_end_has_minus_one_whenever_it_is_reached_and_the_way_out_changes_nothing():
    robot = at_crossing(0)
    for _ in range(3):
        inside = robot.taking(EAST).sense(Here(D3, False, (WEST,)))
        robot = inside.sense(Here(C3, False, DIRECTIONS))
        assert (robot.numbers[D3], robot.numbers[C3][EAST]) == ({WEST: -1}, -2)
        assert robot.paper == inside.paper


def test_to_the_letter_a_dead_end_can_trap_it_and_our_rule_frees_it():
    paper = written(Robot.switched_on(5, 5).paper, C3, Marking(CROSSING, (-2, -5, -3)))
    for build, afterwards in ((ToTheLetter, EAST), (Robot, WEST)):
        inside = build(paper, 0).put_down(Here(C3, False, CROSSING)).sense(Here(D3, False, (WEST,)))
        assert inside.numbers[D3] == {WEST: -1}
        assert inside.sense(Here(C3, False, CROSSING)).choose() is afterwards


@given(boards(), st.integers())
def test_it_departs_from_the_text_only_where_minus_two_would_be_the_highest_number(maze, seed):
    for step in watched(Robot.switched_on(5, 5, seed), maze):
        if (correction := step.machine.updated) and correction.end is PathEnd.DEAD_END:
            others = step.machine.numbers_at(correction.square)
            assert others.pop(correction.path) == correction.new < max(others.values())
            assert correction.new == -2 or max(others.values()) <= -2


def test_a_bump_in_a_corridor_turns_it_back_as_a_dead_end_does_and_a_second_ends_the_round():
    robot = at_crossing(0).taking(EAST).sense(Here(D3, False, (EAST, WEST))).sense(Bump())
    assert (robot.choose(), robot.numbers[C3][EAST]) == (WEST, -2)
    assert robot.sense(Bump()).choose() is Halt.GAVE_UP


def test_a_visitor_may_choose_any_path_that_is_there():
    robot = Robot.switched_on(5, 5).put_down(Here(C3, False, (NORTH, SOUTH)))
    assert [robot.taking(way).choose() for way in robot.paths] == [NORTH, SOUTH]
    assert robot.taking(EAST) == robot


def test_a_path_that_has_gone_is_rubbed_out_and_only_a_new_one_is_rolled_for():
    robot = Robot.switched_on(5, 5).put_down(Here(C3, False, (NORTH, SOUTH)))
    later = robot.put_down(Here(C3, False, (EAST, NORTH)))
    assert [path for path, _ in later.rolled] == [EAST]
    assert later.numbers[C3] == {NORTH: robot.numbers[C3][NORTH], **dict(later.rolled)}


def test_a_crossing_that_has_become_a_corridor_is_rubbed_out():
    robot = at_crossing(0).put_down(Here(D3, False, (WEST,))).sense(Here(C3, False, (EAST, WEST)))
    assert list(robot.numbers) == [D3]


def test_the_batterys_value_spreads_back_one_crossing_a_round():
    maze = passages("A1 B1 C1 D1 E1 E2 E3", "A1 A2", "B1 B2", "D1 D2", goal="E3")
    robot = Robot.switched_on(5, 5)
    for rounds in range(1, 4):
        robot = trip(robot, maze).machine
        assert sum(max(numbers.values()) > 90 for numbers in robot.numbers.values()) == rounds
        assert not robot.finished
    assert trip(robot, maze).machine.finished


@given(boards(), st.integers())
def test_when_a_round_changes_nothing_the_numbers_count_up_to_99(maze, seed):
    run = trip(Robot.switched_on(5, 5, seed), maze)
    while not run.machine.finished:
        run = trip(run.machine, maze)
        assert run.machine.round < 60
    crossings = [
        (at, to) for at, to in pairwise(run.path) if len(maze.exits(at)) > (1 if at == maze.start else 2)
    ]
    numbers = [run.machine.numbers_at(at)[at.towards(to)] for at, to in crossings]
    assert numbers == list(range(100 - len(crossings), 100))


@pytest.mark.parametrize("rate", [0, 0.25, 1])
def test_it_explores_as_often_as_it_is_told(rate):
    robots = [at_crossing(seed, Exploration(rate)) for seed in range(2000)]
    numbers = [(robot.numbers[C3][robot.choose()], sorted(robot.numbers[C3].values())) for robot in robots]
    lower = [taken < dice[-1] for taken, dice in numbers if dice[-2] < dice[-1]]
    assert sum(lower) / len(lower) == pytest.approx(rate * 3 / 4, rel=0.15)


def test_a_falling_rate_falls_evenly_to_nothing():
    assert [Exploration(1, falls_over=4).in_round(number) for number in range(1, 7)] == [
        1,
        0.75,
        0.5,
        0.25,
        0,
        0,
    ]


@given(st.integers())
def test_the_two_batteries_lie_as_chosen_and_are_known_only_on_arrival(seed):
    maze = two_batteries(Random(seed))
    small, large = sorted(maze.goals, key=maze.worth)
    from_start, from_small, from_large = (distances(maze, square) for square in (maze.start, small, large))
    route = [
        square for square in maze.squares if from_start[square] + from_small[square] == from_start[small]
    ]
    assert len(maze.walls) == 16
    assert from_start[small] <= 3
    assert from_start[small] < from_start[large] < from_start[small] + from_small[large]
    assert min(from_large[square] for square in route) == 2
    assert [notice(Robot.switched_on(5, 5), maze, goal).worth for goal in (small, large)] == [20, 100]
