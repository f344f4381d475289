"""Wallace's train, as a visitor meets it."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from exhibit.maze.grid import EMPTY_BOARD, squares_of
from exhibit.maze.machine import trip
from exhibit.relays.simulator import Simulator
from exhibit.screen.palette import BLUE, GREEN, RED
from exhibit.screen.relays import relay
from exhibit.screen.sprites import Glow
from exhibit.stations.wallace import circuit, circuit_computer
from exhibit.stations.wallace.computer import Computer, Order, Post
from exhibit.stations.wallace.train import Train
from exhibit.stations.wallace.views.computer import guidepost, memory_switch
from tests.relays.proof import without
from tests.visits import sight
from tests.visits.guests import mash_and_walk_away, opened, overhear, said, watch
from tests.visits.steps import change

MAZES = (replace(EMPTY_BOARD, goals=frozenset({goal})) for goal in squares_of(5, 5))
BEYOND_IT = next(maze for maze in MAZES if not trip(Train(25, Computer()), maze).reached)


def lit_relays(on):
    """The names that stand beside them."""
    lit = [mark for mark in sight.marks(on) if mark.sprite == relay(True, BLUE, 28, 34)]
    names = sight.lettering(on)
    return {
        it.sprite.text for mark in lit for it in names if 0 < it.x - mark.x < 40 and abs(it.y - mark.y) < 20
    }


def arrows(on, size=1):
    """Where the amber switches point, from the left."""
    orders = {memory_switch(order, True, size): order for order in Order}
    return " ".join(orders[mark.sprite] for mark in sight.marks(on) if mark.sprite in orders)


def crossed(on):
    """The ends with a red cross, counted from 1."""
    places = [mark.x for mark in sight.marks(on) if mark.sprite == guidepost(Post.DEAD_END, 15, RED)]
    ends = [on.targets().get(f"end {end}") for end in range(1, 9)]
    return [end for end, area in enumerate(ends, 1) if any(area.left < x < area.right for x in places)]


def fireworks(on):
    return any(
        isinstance(it.sprite, Glow) and it.sprite.colour == GREEN and it.sixteenths < 16
        for it in sight.marks(on)
    )


def test_go_alone_shows_it_learn_remember_and_relearn_within_a_minute(visit):
    on = opened(visit, "wallace")
    began = on.now
    captions = watch(on)
    assert "It met 3 dead ends" in said(on)
    assert (crossed(on), arrows(on)) == ([1, 2, 3], "left right right")
    captions |= watch(on)
    assert "Not one wrong turn" in said(on)
    assert not crossed(on)
    captions |= watch(on)
    assert f"That took {len(crossed(on))} dead ends" in said(on)
    assert crossed(on)[0] == 4
    assert on.now - began < 60
    assert len(captions) == 10
    assert min(captions.values()) > 3.5


def test_the_goal_is_celebrated_once(visit):
    on = opened(visit, "wallace")
    watch(on)
    on.wait(0.5)
    assert fireworks(on)
    on.wait(3)
    assert not fireworks(on)


def test_external_reverse_takes_it_home_with_its_memory_untouched(visit):
    on = opened(visit, "wallace")
    watch(on)
    on.press("go")
    assert "external reverse" in said(on)
    while "external reverse" in said(on):
        assert {"External reverse", "Reverse power"} <= lit_relays(on)
        assert arrows(on) == "left right right"
        on.wait(0.25)


def test_a_signal_is_shown_relay_by_relay_in_the_circuits_order(visit):
    on = opened(visit, "wallace", speed=1)
    on.press("go")
    on.wait(2)
    on.press("go", "right")  # on to the first fork
    risen, before = [], lit_relays(on)
    while len(risen) < 5 or risen[-1] != "Forward power":
        on.wait(0.1)
        risen, before = [*risen, *(now := lit_relays(on)) - before], now
        assert on.now < 30
    assert risen == [
        "Motor trigger 1",
        "Motor trigger 2",
        "Left turn order",
        "Forward control",
        "Forward power",
    ]


def test_with_one_contact_gone_the_train_goes_wrong(visit, monkeypatch):
    whole = circuit.wallaces_circuit()
    broken = Simulator(without(whole, next(part for part in whole.contacts if part.of == "subtracter")))
    monkeypatch.setattr(circuit_computer, "simulator", lambda extras: broken)  # no switch can be stepped
    for presses in (["go"], ["down", "go"]):
        on = opened(visit, "wallace", speed=5)
        on.press(*presses)
        assert not on.until_goal(30)
        assert set(arrows(on).split()) == {"left"}


def test_a_goal_moved_to_the_left_is_found_after_a_second_sweep(visit):
    on = opened(visit, "wallace")
    watch(on)
    on.press("left", "left")
    assert "The goal post has moved" in said(on)
    assert any("the entrance post sends it in again" in caption for caption in watch(on))
    assert "That took 6 dead ends" in said(on)


def test_the_lamp_is_lit_only_while_the_goal_post_touches_the_train(visit):
    on = opened(visit, "wallace")
    watch(on)
    on.press("left")
    assert "Lamp on" not in sight.shown(on)
    on.press("right")
    assert "Lamp on" in sight.shown(on)


def test_a_goal_put_back_has_not_moved(visit):
    on = opened(visit, "wallace")
    watch(on)
    on.press("left", "right")
    watch(on)
    assert "Not one wrong turn" in said(on)


@pytest.mark.parametrize(("presses", "forks"), [(1, 15), (2, 31), (3, 63), (4, 3)])
def test_every_size_of_track_is_searched_to_its_last_end(visit, presses, forks):
    on = opened(visit, "wallace")
    on.press(*["up"] * presses)
    assert f"{forks} forks" in said(on)
    on.press(*["left"] * ((forks + 1) * 2 // 5 + 1))
    watch(on, seconds=75)
    assert f"It met {forks} dead ends" in said(on)


def test_it_can_be_paused_stepped_and_skipped(visit):
    on = opened(visit, "wallace")
    on.press("go", "go")
    for _ in range(5):  # to the entrance, three forks and the first end
        on.wait(5)
        assert sight.figures(on, "dead ends met") == [0]
        on.press("right")
    on.wait(5)
    assert sight.figures(on, "dead end met") == [1]
    assert "Reverse order" in lit_relays(on)
    on.press("left")
    assert "It met 3 dead ends" in said(on)


@pytest.mark.parametrize("tab", ["tab 2", "tab 3"])
def test_a_long_search_is_skipped_a_few_guideposts_at_a_time(visit, tab):
    on, met = opened(visit, "wallace"), [0]
    on.press("up", "up", "up")
    on.each_turn = lambda: met.extend(sight.figures(on, "dead ends met"))
    on.tap(tab)
    assert max(met) > 20
    assert max(after - before for before, after in pairwise(met)) <= 5
    assert on.until_goal(200)
    assert ("Not one wrong turn" if tab == "tab 2" else "It has learned the new way") in said(on)


def test_listen_tells_every_guidepost_and_then_the_switches(visit):
    on = opened(visit, "wallace")
    heard = overhear(on)
    watch(on, seconds=300)
    on.wait(20)
    speech = " ".join(heard)
    assert speech.count("Dead end.") == 3
    assert "Fork: reverse." in speech
    assert speech.split("Dead end.")[0].count("Fork: left.") == 3, "the entrance is no fork"
    assert "Switch 1 says: left. Switch 2 says: right. Switch 3 says: right." in speech


def test_on_the_board_it_drives_the_finger_and_says_that_this_is_ours(visit):
    on = opened(visit, "wallace")
    on.press("down")
    assert "our addition" in said(on)
    on.press("go")
    assert on.wait(10, until=lambda: on.state()["motors_on"])
    assert not on.state()["on_screen"]
    assert on.until_goal(120)
    assert "It had to back up" in said(on)
    watch(on)
    assert "never had to back up! There is a shorter way" in said(on)
    on.press("down")
    assert "Can a computer on rails learn?" in said(on)


def test_a_maze_beyond_six_switches_is_not_called_shut(visit):
    on = opened(visit, "wallace", BEYOND_IT, speed=5)
    on.press("down")
    watch(on, seconds=600)
    assert "This maze is beyond it. There is a way through!" in said(on)


def test_when_the_goal_is_taken_away_it_does_not_claim_a_way(visit):
    on = opened(visit, "wallace", speed=5)
    on.press("down", "go")
    change(on, goals=frozenset())
    assert on.wait(60, until=lambda: "given up" in on.state()["caption"])
    assert "there is none that it could reach" in said(on)


def test_mashed_and_left_alone_it_resets(visit):
    assert mash_and_walk_away(opened(visit, "wallace"))


@pytest.mark.parametrize("shut_off", [True, False])
def test_a_search_that_will_fail_is_watched_to_its_end_with_no_warning(visit, shut_off):
    on = opened(visit, "wallace", BEYOND_IT, idle_seconds=10)
    on.press("down", "go")
    if shut_off:
        change(on, goals=frozenset())
    assert on.wait(900, until=lambda: on.exhibit.idle.warning or on.state()["buttons"]["go"] != "Pause")
    assert "found no goal within six forks" in said(on)
    assert on.wait(60, until=lambda: on.state()["scene"] == "attract")


def until_it_ends(on):
    assert on.wait(90, until=lambda: on.state()["buttons"]["down"] == "Show again")
    on.wait(2)
    return said(on), [*sight.figures(on, "dead ends met"), *sight.figures(on, "dead end met")][0]


def test_go_alone_shows_the_three_loops_and_both_kinds_of_problem(visit):
    on = opened(visit, "loops")
    assert all(
        block in sight.shown(on) for block in ("Environment", "Reception", "Direction", "Memorization")
    )
    for loop in ("adapting", "altering", "learning"):
        on.press("go")
        assert f"The {loop} loop" in said(on)
    on.press("go")
    assert "Two kinds of problem" in said(on)
    for words, dead_ends in (
        ("never asked", 0),
        ("with no memory", 0),
        ("again and again", 3),
        ("of the senses", 3),
    ):
        assert min(watch(on).values()) > 5
        caption, met = until_it_ends(on)
        assert (words in caption, met) == (True, dead_ends)
    assert (crossed(on), arrows(on, 0.6)) == ([1, 2, 3], "left right right")


@pytest.mark.parametrize(
    ("end", "words"), [(1, "Found by luck"), (2, "again and again"), (8, "again and again")]
)
def test_with_the_loop_cut_it_finds_any_goal_in_sight_but_only_the_leftmost_hidden_one(visit, end, words):
    on = opened(visit, "loops")
    for name in ("tab 2", "learning loop", f"end {end}"):
        on.tap(name)
    assert "Straight there, with no memory" in until_it_ends(on)[0]
    on.tap("tab 3")
    assert words in until_it_ends(on)[0]
    on.press("up")
    assert until_it_ends(on)[1] == end - 1


def test_the_cards_tell_of_his_forerunners_and_wieners_leads_to_the_loops(visit):
    on, told = opened(visit, "train story"), ""
    for _ in range(8):
        told += said(on)
        on.press("go")
    assert all(
        name in told for name in ("Ross", "Wiener", "Grey Walter", "Shannon", "animal", "wiring is our own")
    )
    on.press("go", "go", "up")
    assert on.state()["scene"] == "loops"


def test_the_loops_mashed_and_left_alone_reset(visit):
    assert mash_and_walk_away(opened(visit, "loops"))
