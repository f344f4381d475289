"""The dice game, as a visitor meets it."""

from random import Random

import pytest

from exhibit.core.commands import Sound
from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST
from exhibit.maze.routes import shortest
from exhibit.screen.palette import AMBER
from exhibit.screen.sprites import Disc
from tests.maze.examples import passages
from tests.visits import sight
from tests.visits.dice_sight import doorways, eyes_show, faces, robot, round_number, signs, the_sum, trail
from tests.visits.guests import overhear
from tests.visits.guests import said as caption
from tests.visits.steps import change, says, slot, switch

ROUND_THE_BATTERY = {slot("D1 east"), slot("E1 north")}
COMB = passages("A5 B5 C5 D5 E5 E4 E3 E2 E1", "A5 A4", "C5 C4", "E3 D3", goal="E1")
TERMS = ("Agent", "State", "Action", "Reward")


@pytest.fixture
def dice(visit):
    def open_game(seed=0, maze=None, real_finger=False, page="dice", **preferences):
        on = visit(seed, visit=preferences, told={"real": {"finger"} if real_finger else set()})
        if maze:
            on.set_board(maze)
            on.wait(1)
        on.open(page)
        return on

    return open_game


def hear(on, words, seconds=75):
    return on.wait(seconds, until=lambda: words in on.exhibit.caption().headline.text)


def finish(on, seconds=90):
    return hear(on, "A whole round changed nothing", seconds)


# One battery


@pytest.mark.parametrize("seed", range(3))
def test_one_go_plays_until_the_batterys_value_has_spread_back_to_the_start(dice, seed):
    on, trails, moves = dice(seed, COMB, reduced_motion=True), [], []
    on.press("go")
    while not says(on, "changed nothing"):
        assert on.wait(30, until=lambda: not on.scene.arrived) and on.until_goal(90)
        assert the_sum(on) == (100, "battery", 99)
        trails.append(trail(on))
        moves += sight.figures(on, "move")
    assert trails == [2, 6, 8, 8]
    assert [signs(on)[name] for name in ("A5", "C5", "E3")] == [97, 98, 99]
    assert signs(on).keys().isdisjoint({"B5", "D5", "E5", "E4", "E2"})
    assert says(on, f"highest numbers. Moves in the first round: {moves[0]}. Now: 8.")


def test_the_trail_grows_from_the_battery_towards_the_crossing(dice):
    on = dice(maze=COMB)
    on.press("go")
    assert on.until_goal(90)
    lengths = []
    for _ in range(4):
        lengths.append(trail(on))
        on.wait(0.33)
    assert lengths == [0, 1, 2, 2]


def test_a_way_that_is_not_the_shortest_is_called_so(dice):
    outcomes = set()
    for seed in range(5):
        on = dice(seed, speed=5)
        on.press("go")
        assert finish(on)
        outcomes.add(longer := sight.figures(on, "move")[0] > shortest(on.board))
        assert says(on, "not the shortest") == longer
    assert outcomes == {True, False}


def test_the_first_screen_names_reinforcement_learning_and_its_terms(dice):
    on = dice()
    assert all(words in sight.shown(on) for words in ("reinforcement learning", *TERMS))


def test_numbers_are_written_when_the_dice_land_and_each_rule_is_explained_at_leisure(dice):
    on = dice()
    on.press("go")
    assert on.wait(10, until=lambda: Sound.DICE in on.app.audio.played)
    assert says(on, "roll the dice") and doorways(on, "A5") == {}
    on.wait(3)
    assert says(on, "roll the dice") and [*doorways(on, "A5").values()] == faces(on) == [6, 2]
    assert hear(on, "A dead end!")
    on.wait(3)
    assert says(on, "had a 6") and robot(on) == "C5"
    assert (signs(on)["C5"], doorways(on, "A5"), the_sum(on)) == (-1, {EAST: -2}, (-1, "dead end", -2))
    assert hear(on, "It corrects")
    on.wait(3)
    ahead = max(doorways(on, "A4").values())
    assert (the_sum(on), doorways(on, "A5")[SOUTH]) == ((ahead, "best ahead", ahead - 1), ahead - 1)


@pytest.mark.parametrize(("wall", "words"), [(True, "It starts in a dead end"), (False, "roll the dice")])
def test_the_dice_are_announced_only_where_there_is_a_choice(dice, wall, words):
    on = dice()
    change(on, walls=frozenset({slot("A5 east")} if wall else ()))
    on.press("go")
    assert says(on, words)
    on.wait(3)
    assert says(on, words) and (Sound.DICE in on.app.audio.played) != wall


def test_with_no_crossing_on_the_way_no_path_is_said_to_get_99(dice):
    on = dice(maze=passages("A5 B5 C5", goal="C5"))
    on.press("go")
    assert on.until_goal(30)
    assert says(on, "no number to correct") and the_sum(on) is None
    assert finish(on)


def test_the_visitor_rolls_may_take_the_lower_number_and_is_asked_only_at_crossings(dice):
    on = dice(maze=COMB)
    on.press("right")
    on.wait(8)
    assert says(on, "your roll") and doorways(on, "A5") == {}
    on.press("go")
    on.wait(1)
    on.press("up")
    on.wait(2)
    assert (robot(on), doorways(on, "A5")) == ("A5", {EAST: 6, SOUTH: 2})
    on.press("down")
    assert hear(on, "A dead end!", 5) and hear(on, "Which way now?", 5)
    on.wait(5)
    assert (robot(on), doorways(on, "A5")) == ("A5", {EAST: 6, SOUTH: -2})
    on.press("right")
    on.wait(8)
    assert robot(on) == "C5" and says(on, "your roll")
    on.press("go", "go")
    assert finish(on)


@pytest.mark.parametrize("seconds", [4.5, 4.9, 5.3, 6])
def test_my_turn_between_crossings_waits_at_the_next_one(dice, seconds):
    on = dice(maze=COMB)
    on.press("go")
    on.wait(seconds)
    on.press("right")
    on.wait(10)
    assert robot(on) in ("A5", "C5")
    assert says(on, "your roll") or says(on, "Which way now?")


def test_a_pause_holds_between_rounds_and_shows_every_number(dice):
    on = dice(maze=COMB)
    on.press("go")
    assert on.until_goal(60)
    assert says(on, "worth 100") and signs(on)["E3"] == 99 and doorways(on, "E3") == {}
    on.press("go")
    on.wait(20)
    assert round_number(on) == 1
    assert [[*doorways(on, name)] for name in ("A5", "E3")] == [[EAST, SOUTH], [NORTH, WEST, SOUTH]]
    on.press("go")
    assert finish(on)


def test_the_robot_hides_no_number_and_none_hides_the_robot(dice):
    on = dice(reduced_motion=True)
    on.press("go")
    assert hear(on, "A dead end!")
    on.wait(1)
    assert eyes_show(on) and signs(on)[robot(on)] == -1
    assert on.until_goal(60)
    on.wait(1)
    assert eyes_show(on) and robot(on) == "E1" and "100" in [it.sprite.text for it in sight.lettering(on)]
    assert on.wait(60, until=lambda: the_sum(on) == (99, "best ahead", 98))
    on.wait(0.5)
    assert eyes_show(on) and signs(on)[robot(on)] == 99


def test_the_editor_speaks_of_the_battery_and_never_of_a_goal(dice):
    on, shown = dice(), []
    for button in ("left", "up", "go", "up", "go", "up"):
        on.press(button)
        shown.append(sight.shown(on).lower())
    assert all("battery" in words and "goal" not in words for words in shown)


def test_a_pause_on_a_board_with_no_walls_keeps_to_one_number_for_each_square(dice):
    on = dice(speed=5)
    change(on, walls=frozenset())
    on.wait(1)
    on.press("go")
    assert on.wait(200, until=lambda: round_number(on) == 4)
    on.press("go")
    assert len(signs(on)) > 10 and doorways(on, "C3") == {}


def test_a_paused_game_shows_the_latest_sum(dice):
    on = dice(maze=COMB, speed=5)
    on.press("go")
    assert on.wait(200, until=lambda: round_number(on) == 4 and sight.figures(on, "move") == [6])
    on.press("go")
    assert the_sum(on) == (99, "best ahead", 98)


@pytest.mark.parametrize("walled_off", [True, False])
def test_it_stops_and_says_so_when_no_battery_is_within_reach(dice, walled_off):
    on = dice()
    on.press("go")
    on.wait(12)
    change(on, **{"walls": on.board.walls | ROUND_THE_BATTERY} if walled_off else {"goals": frozenset()})
    on.wait(1)
    assert "No battery is within reach" in caption(on)
    assert not on.scene.busy
    on.press("go")
    on.wait(5)
    assert ("no way to the battery" if walled_off else "has no battery") in caption(on)
    on.press("go")
    assert finish(on, 120)


def test_a_moved_wall_is_learned_on_the_old_paper(dice):
    on = dice()
    on.press("go")
    assert finish(on)
    rounds, before = round_number(on), signs(on)
    change(on, walls=on.board.walls | {slot("E1 north")})
    on.wait(1)
    assert says(on, "maze has changed") and signs(on) == before
    on.press("go")
    assert finish(on, 600)
    assert round_number(on) > rounds + 1
    assert sight.figures(on, "move") == [shortest(on.board)]


def test_a_round_in_which_a_wall_moved_does_not_end_the_game(dice):
    on = dice(maze=COMB, speed=1)
    on.press("go")
    assert on.wait(300, until=lambda: round_number(on) == 4 and sight.figures(on, "move") == [4])
    change(on, walls=on.board.walls - {slot("B4 north")})
    assert finish(on, 300)
    assert round_number(on) > 4 and "B5" in signs(on)


def test_a_real_finger_plays_the_beginning_and_the_last_round(dice):
    on = dice(real_finger=True)
    on.press("go")
    on.wait(20)
    assert on.state()["motors_on"] and not on.state()["on_screen"]
    assert hear(on, "Fast forward", 20) and on.state()["on_screen"]
    assert finish(on) and on.state()["motors_on"]


def test_an_opened_lid_stops_the_visitors_turn_and_go_carries_on(dice):
    on = dice()
    on.press("right")
    on.wait(8)
    switch(on, "lid", True)
    on.wait(1)
    assert "lid is open" in caption(on)
    on.press("go")
    assert finish(on)


def test_listen_gives_the_terms_the_numbers_and_each_round(dice):
    on = dice()
    heard = overhear(on)
    on.wait(30)
    on.press("go")
    assert on.until_goal(200)
    (moves,) = sight.figures(on, "move")
    assert finish(on, 300)
    for words in ("reinforcement learning", *TERMS, "6 to the east", "minus 1:", f"1 took {moves} moves"):
        assert words in " ".join(heard)


@pytest.mark.parametrize("calm", [False, True])
def test_the_first_round_and_the_last_end_with_the_bell_and_sparks(dice, calm):
    on, sparks = dice(maze=COMB, reduced_motion=calm), []
    on.press("go")
    for _ in range(4):
        assert on.wait(30, until=lambda: not on.scene.arrived) and on.until_goal(90)
        on.wait(0.5)
        sparks.append(
            any(isinstance(it.sprite, Disc) and it.sprite.colour == AMBER for it in sight.marks(on))
        )
    assert sparks == [not calm, False, False, not calm]
    assert list(on.app.audio.played).count(Sound.BELL) == 2


# A closer look


def test_the_closer_look_names_the_parts_and_follows_a_good_number_into_a_dead_end(dice):
    on = dice(page="closer look")
    assert says(on, "This is reinforcement learning")
    assert [sight.shown(on).count(term) for term in TERMS] == [2] * 4  # on the maze, and beside it
    assert doorways(on, "B3") == {NORTH: 6, WEST: 1, SOUTH: 2}
    for on_the_way, at_rest, square, numbers in (
        ("The 6 looks good", "A dead end, 12 moves later", "E2", [-2, 1, 2]),
        ("Back to the crossing", "Now the 2 is the highest", "B3", [-2, 1, 2]),
        ("Now the 2 is the highest", "The 2 was the best path", "E1", [-2, 1, 99]),
    ):
        on.press("go")
        assert says(on, on_the_way)
        on.wait(15)
        assert says(on, at_rest)
        assert (robot(on), [*doorways(on, "B3").values()]) == (square, numbers)
    assert (signs(on)["E2"], trail(on)) == (-1, 9)
    on.press("go")
    assert says(on, "This is reinforcement learning")


def test_a_tap_on_the_highest_number_takes_that_path(dice):
    on, ends = dice(page="closer look"), []
    for name in ("highest", "go", "highest"):
        on.tap(name)
        on.wait(15)
        ends.append(robot(on))
    assert ends == ["E2", "B3", "E1"]


def test_each_tab_leads_to_each_other_and_so_do_the_buttons(dice):
    on = dice()
    openings = {1: "Can a robot learn", 2: "Two batteries", 3: "This is reinforcement"}
    for tab in (1, 2, 2, 3, 3, 1, 3, 2, 1):
        on.tap(f"tab {tab}")
        assert says(on, openings[tab])
    on.press("go")
    assert finish(on)
    for button, words in (("down", openings[3]), ("up", openings[2]), ("left", "changed nothing")):
        on.press(button)
        assert says(on, words)


@pytest.mark.parametrize("seed", range(3))
def test_mashing_breaks_nothing_and_the_reset_comes(dice, seed):
    on = dice(seed, real_finger=seed == 1, page=("closer look", "dice")[seed > 0], reduced_motion=seed == 2)
    random = Random(seed)
    for press in range(250):
        on.press(random.choice(["go", "go", "up", "down", "left", "right", "right", "back"]))
        on.wait(random.choice([0, 0, 0.3, 2]))
        if on.scene.name == "menu":
            on.press("go")
        if press % 5 == 0:
            on.draw()
    assert on.wait(600, until=lambda: on.scene.name == "attract")
