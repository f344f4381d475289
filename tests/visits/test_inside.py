"""Inside the machine, a jammed relay, the reversed motors, and the cards that lead to them."""

from itertools import pairwise

import pytest

from exhibit.core.commands import Sound
from exhibit.maze.grid import DIRECTIONS
from exhibit.relays.circuit import CONTACTS, Kind
from exhibit.screen.palette import AMBER, BLUE
from exhibit.stations.shannon.break_it import OUTCOMES, beside
from exhibit.stations.shannon.circuit_machine import BIT, RELAYS, Breakdown
from exhibit.stations.shannon.decision import CHAIN, bumped, link
from exhibit.stations.shannon.views import parts
from tests.visits import sight
from tests.visits.steps import run, says


def drawn(on):
    return {mark.sprite for mark in sight.marks(on)}


def heard(on):
    return " ".join(said.text for said in on.app.audio.said)


@pytest.mark.parametrize("number", range(len(CHAIN)))
def test_each_link_is_an_unbroken_path_of_closed_contacts_at_a_moment_of_the_real_trace(number):
    shown = link(number)
    live = shown.before if shown.lets_go else shown.caused
    assert shown.after in {change.state for change in bumped().trace}
    assert all(set(one.between) & set(other.between) for one, other in pairwise(shown.path))
    for contact in (part for part in shown.path if part.kind in CONTACTS):
        assert bool(live & BIT[contact.of]) == (contact.kind is Kind.MAKE)
    assert bumped().trace[-1].seconds < 1  # as the last caption says


def test_the_pictures_alone_show_the_coil_then_the_arm_then_the_lamp_and_each_going_back(visit):
    on = visit()
    on.open("inside")
    signs = {"magnet": parts.coil(BLUE, True), "arm": parts.arm(16, False), "lamp": parts.lamp(True)}
    seen = [()]
    for _ in range(140):
        sprites = drawn(on)
        sprites |= {signs["arm"]} if parts.arm(16, True) in sprites else set()
        if (now := tuple(name for name, sign in signs.items() if sign in sprites)) != seen[-1]:
            seen.append(now)
        on.wait(0.05)
    assert seen == [(), ("magnet",), ("magnet", "arm"), ("magnet", "arm", "lamp"), ("arm", "lamp"), ()]
    assert list(on.app.audio.played).count(Sound.CLICK) == 2


def test_once_the_visitor_has_flipped_the_switch_it_stays_as_they_left_it(visit):
    on = visit()
    on.open("inside")
    on.tap("circuit")
    on.wait(6)
    assert parts.lamp(False) in drawn(on)
    on.press("up")
    on.wait(7)
    assert parts.lamp(True) in drawn(on)


def test_the_memory_relay_stays_down_when_the_one_that_worked_it_lets_go(visit):
    on = visit()
    on.open("inside")
    on.tap("step 7")
    assert {parts.coil(BLUE, True), parts.coil(AMBER, True)} <= drawn(on)
    on.wait(5)
    assert {parts.coil(BLUE, False), parts.arm(0, False), parts.coil(AMBER, True)} <= drawn(on)
    assert says(on, "how it remembers")


def test_a_relay_that_has_just_pulled_stays_down_as_it_slides_over_to_work_the_next(visit):
    on = visit()
    on.open("inside")
    on.tap("step 3")
    assert parts.arm(16, False) in drawn(on)


def test_go_alone_leads_a_listener_from_the_bump_to_a_jam(visit):
    on = visit()
    on.open("inside")
    on.press("listen")
    for _ in range(11):
        on.wait(30, until=lambda: not on.visit.voice.speaking)
        on.press("go")
    on.wait(30)
    places = [
        heard(on).index(words) for words in ("a spring", "Bump!", "remembers", "north!", "into the wall")
    ]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("relay", "taps", "verdict"),
    [
        ("bump", 1, "drives on into the wall"),
        ("bump", 2, "no motor runs"),
        ("goal", 2, "not the goal"),
        ("trying.1", 1, "for ever"),
        ("centre", 2, "again and again"),
        ("row.3", 1, "cannot stop"),
        ("strategy", 1, "took longer"),
        ("E5.1", 1, "No harm"),
        ("bump", 3, "Press Go to jam it"),
    ],
)
def test_a_jam_is_on_screen_only_and_leaves_the_visitors_machine_alone(visit, relay, taps, verdict):
    on = visit()
    run(on)
    before = on.state()["relays"]
    on.open("break it")
    on.wait(10)
    on.tap(*[f"relay {relay}"] * taps)
    for _ in range(40):
        assert not on.visit.finger.busy
        if says(on, verdict):
            break
        on.wait(1)
    assert says(on, verdict) and not on.scene.busy
    assert on.state()["relays"] == before and on.state()["on_screen"]


def test_the_arrows_reach_every_relay_and_so_does_a_touch(visit):
    reached = ["bump"]
    for relay in reached:
        reached += {beside(relay, way) for way in DIRECTIONS}.difference(reached)
    on = visit()
    on.open("break it")
    targets = [on.targets()[f"relay {relay}"] for relay in RELAYS]
    assert sorted(reached) == sorted(RELAYS)
    assert all(min(it.size) >= 44 and len(it.collidelistall(targets)) == 1 for it in targets)
    assert OUTCOMES.keys() == set(Breakdown)


def test_either_motor_and_both_can_be_reversed_but_not_a_motor_without_its_switches(visit):
    on = visit()
    on.open("reversed feedback")
    for verdict in ("still finds", "still finds", "cancel out", "drives on into the wall"):
        on.press("go")
        on.wait(100, until=lambda: not on.scene.busy)
        assert says(on, verdict)
    assert on.state()["buttons"]["go"] == "Another maze"


def turn_to(on, words):
    on.open("history")
    for _ in on.exhibit.content.cards:
        if not says(on, words):
            on.press("go")
    assert says(on, words)


@pytest.mark.parametrize(
    ("words", "then"),
    [("peel a potato", "Two batteries"), ("called feedback", "backwards"), ("real one", "magnet")],
)
def test_a_card_leads_to_the_place_where_it_can_be_tried(visit, words, then):
    on = visit()
    turn_to(on, words)
    on.press("up")
    assert says(on, then)


def test_a_card_does_not_lead_to_a_station_that_is_left_out(visit):
    on = visit(visit={"machines": ["wallace"]})
    turn_to(on, "peel a potato")
    assert "up" not in on.state()["buttons"]


@pytest.mark.parametrize("tabs", [(), ("tab 2",), ("tab 2", "tab 1")])
def test_back_returns_to_the_run_whose_relays_were_touched(visit, tabs):
    on = visit(screen={"touch": True})
    on.tap("go", "inside", *tabs, "back")
    assert on.state()["scene"] == "shannon"
    on.open("inside")
    on.tap(*tabs, "back")
    assert on.state()["scene"] == "menu"


def test_the_figures_under_the_verdict_on_two_runs_add_up_to_its_number(visit):
    on = visit()
    on.open("break it")
    on.tap("relay E2.2")
    on.wait(60, until=lambda: says(on, "Two runs"))
    (moves,), (bumps,) = sight.figures(on, "move"), sight.figures(on, "bump")
    assert says(on, f"Two runs took {moves + bumps} moves and bumps")
