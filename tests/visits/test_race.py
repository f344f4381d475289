"""The race, as a visitor meets it."""

from itertools import pairwise

import pytest
from msgspec import Struct
from msgspec.structs import replace

from exhibit.host.content import ours
from exhibit.maze.grid import EAST, EMPTY_BOARD, WEST, Slot, Square
from exhibit.maze.machine import Halt, trip
from exhibit.maze.routes import shortest
from exhibit.stations import registry
from exhibit.stations.race.results import Results
from exhibit.stations.shannon.machine import Shannon
from exhibit.visit.strategies import Strategies
from tests.screen.test_pictures import ink
from tests.visits import sight
from tests.visits.guests import mash_and_walk_away, opened, overhear, said, watch

HEATS = ("First run", "Second run", "Tenth run", "Wall moved")


class Stubborn(Struct, frozen=True):
    """It always makes the same choice."""

    choice: object
    senses_exits = False
    bits = 1

    def choose(self):
        return self.choice

    def put_down(self, here):
        return self

    sense = put_down


@pytest.fixture(autouse=True)
def four_machines(monkeypatch):
    """The winners and the times below are those of this field, whatever else has been added."""
    field = {name: registry.machines()[name] for name in ("shannon", "wallace", "dice", "mapper")}
    monkeypatch.setattr(registry, "machines", lambda: field)


def test_go_alone_runs_four_heats_and_compares_memory_within_a_minute(visit):
    on = opened(visit, "race")
    began = on.now
    on.wait(1)
    assert "your maze" in said(on)
    for heat in HEATS:
        assert sight.row(on, heat) == []
        assert min(watch(on).values()) > 3.5
        assert len(sight.row(on, heat)) == len(registry.machines())
    on.press("go")
    assert "Least memory: Wallace’s train It keeps its way in 12 bits" in said(on)
    assert on.now - began < 60
    on.press("go")
    assert "A maze of ours" in said(on)
    assert on.board == ours().mazes[0] and "Our maze" in sight.shown(on)


@pytest.mark.parametrize("maze", ours().mazes[:3])
def test_the_verdict_names_the_best_score_in_the_table(visit, maze):
    on = opened(visit, "race", maze)
    for heat in HEATS:
        watch(on)
        scores = [int(score) for score in sight.row(on, heat) if score.isdigit()]
        assert f" {min(scores)}" in said(on)
        assert ("A tie" in said(on)) == (scores.count(min(scores)) > 1)
    assert sight.row(on, "First run")[0] == str(trip(Shannon.switched_on(5, 5), maze).tries)


@pytest.mark.parametrize("maze", ours().mazes[:3])
def test_the_results_are_those_of_the_machines_themselves(maze):
    results = Results(maze, 1, Strategies(print))
    list(results.work())
    machines, done = dict(results.machines), 0
    assert list(machines) == list(registry.machines())
    for heat, result in results.heats.items():
        for _ in range(heat - done):
            trips = {name: trip(machine, result.maze) for name, machine in machines.items()}
            machines = {name: made.machine for name, made in trips.items()}
        done = heat
        assert [a.tries for a in result.attempts.values()] == [made.tries for made in trips.values()]
    assert len(result.maze.walls) == len(maze.walls)
    assert len(result.maze.walls - maze.walls) == 1
    assert shortest(result.maze)


@pytest.mark.parametrize("goals", [(), ("A5",)])
def test_without_a_route_it_races_in_our_maze_and_says_so(visit, goals):
    on = opened(visit, "race", replace(EMPTY_BOARD, goals=frozenset(map(Square.named, goals))))
    assert "this is one of ours" in said(on)
    watch(on)
    assert any(score.isdigit() for score in sight.row(on, "First run"))
    on.set_board(ours().mazes[2])
    on.wait(1)
    assert "None of them has seen your maze" in said(on)


def test_where_no_wall_can_move_that_heat_is_left_out(visit):
    passage = {Slot(Square(column, 4), EAST) for column in range(2)}
    walls = frozenset(EMPTY_BOARD.slots) - passage
    on = opened(visit, "race", replace(EMPTY_BOARD, walls=walls, goals=frozenset({Square.named("C5")})))
    for _ in range(4):
        watch(on)
    assert "We skipped the last race" in said(on)


def test_new_machines_get_a_lane_and_those_that_fail_never_win(visit, monkeypatch):
    field = registry.machines() | {
        "quitter": lambda *_: Stubborn(Halt.GAVE_UP),
        "mule": lambda *_: Stubborn(WEST),
    }
    monkeypatch.setattr(registry, "machines", lambda: field)
    on = opened(visit, "race")
    heard = overhear(on)
    watch(on, seconds=90)
    on.wait(30)
    assert "First place" in said(on) and not any(name in said(on).lower() for name in ("quitter", "mule"))
    assert sight.row(on, "First run")[-2:] == ["gave up", "too slow"]
    assert "quitter gave up. mule ran out of time." in " ".join(heard)


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)], ids=str)
def test_with_eight_lanes_no_words_meet(visit, monkeypatch, size):
    losers = dict.fromkeys(("a mule with a long name", "b"), lambda *_: Stubborn(WEST))
    four = registry.machines()
    field = four | losers | dict.fromkeys(("c", "a mapper with a long name"), four["mapper"])
    monkeypatch.setattr(registry, "machines", lambda: field)
    on = visit(screen={"width": size[0], "height": size[1]}, visit={"language": "es"})
    on.open("race")
    on.press("go")
    assert on.until_goal(90)
    places = list(map(ink, sight.lettering(on)))
    assert [it for it in places if len(it.collidelistall(places)) > 1 or it.right > size[0] - 24] == []


def test_the_clock_only_goes_forward_and_a_heat_can_be_skipped(visit):
    on = opened(visit, "race")
    on.wait(2)
    on.press("go")
    clock = []
    for _ in range(6):
        on.wait(1)
        clock.append(max(map(int, sight.row(on, "First run"))))
    assert clock[0] == 0
    assert all(earlier < later for earlier, later in pairwise(clock[2:]))
    on.press("go")
    assert "First place" in said(on)


def test_go_is_answered_at_once_though_the_results_are_still_being_worked_out(visit):
    on = visit()
    on.open("race")
    on.press("go")
    assert "The first run" in said(on) and sight.row(on, "First run") == []
    assert on.until_goal(30) and "First place" in said(on)


def test_a_tab_that_is_tapped_before_then_runs_its_own_heat(visit):
    on = visit()
    on.open("race")
    on.tap("tab 3")
    assert on.wait(5, until=lambda: "One wall has moved" in said(on))


def test_mashed_and_left_alone_it_resets(visit):
    assert mash_and_walk_away(opened(visit, "race"))


def test_go_pressed_twice_before_the_heats_are_worked_out_skips_to_the_end_of_the_first(visit):
    on = visit()
    on.open("race")
    on.press("go")
    assert on.state()["buttons"]["go"] == "Skip to the end"
    on.press("go")
    assert on.wait(4, until=lambda: on.scene.arrived) and on.state()["buttons"]["go"] == "Second run"
