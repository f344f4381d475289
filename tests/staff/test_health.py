from pathlib import Path

import pytest

from exhibit.core.commands import Inject, SetSwitch
from exhibit.core.events import FaultBegan, FaultEnded
from exhibit.core.faults import Fault
from exhibit.pages.staff.messages import MESSAGES
from hardware.causes import Cause
from tests.staff.steward import Steward
from tests.visits.sight import lettering


def report(exhibit, *faults, news=FaultBegan):
    for fault in faults:
        exhibit.app.tell(news(fault))
    exhibit.wait(0.1)


def health(steward):
    """As it is shown beside the first row that has no picture of its own."""
    texts = steward.find("Tests").details
    return dict(zip(texts[::2], texts[1::2], strict=True))


def test_the_stewards_page_has_every_message_and_no_other():
    page = (Path(__file__).parents[2] / "docs" / "steward" / "messages.md").read_text("utf-8")
    table = page.partition("## Messages")[2].partition("\n## ")[0]
    rows = [line for line in table.splitlines() if line.startswith("| ")][1:]
    assert set(MESSAGES) == set(Cause)
    assert rows == [f"| {it.name.text} | {it.cure.text} | {cause} |" for cause, it in MESSAGES.items()]


def test_every_cause_comes_first_with_its_cure_and_marks_one_part(visit):
    steward = Steward(exhibit := visit())
    well = health(steward)
    for cause in set(Cause) - {Cause.LID}:
        report(exhibit, Fault(cause))
        assert steward.rows[0] == MESSAGES[cause].name.text
        assert MESSAGES[cause].cure.text in steward.find(steward.rows[0]).caption
        assert len(health(steward).items() - well.items()) == 1
        exhibit.draw()
        report(exhibit, Fault(cause), news=FaultEnded)
        assert steward.rows[0] == "Nothing is wrong"


@pytest.mark.parametrize(
    ("fault", "part", "named"),
    [
        (Fault(Cause.NOISE, "go"), "Buttons", ": Go"),
        (Fault(Cause.NOISE, "key"), "Buttons", ": Key"),
        (Fault(Cause.NOISE, "board cable"), "Board", ": Board"),
        (Fault(Cause.NOISE, "A1"), "Board", ": A1"),
        (Fault(Cause.SILENT, "slot C3 north"), "Board", ": C3–C4"),
        (Fault(Cause.SILENT, "button left"), "Buttons", ": Left"),
    ],
)
def test_a_fault_names_its_switch_and_its_part(visit, fault, part, named):
    steward = Steward(exhibit := visit())
    report(exhibit, fault)
    assert named in steward.caption
    assert health(steward)[part] == "Needs a look"


@pytest.mark.parametrize("middle", ["is quite wrong", "word " * 400, "x" * 3000, "a\0b\udcff{c}\n"])
def test_a_long_message_shows_its_place_and_its_reason_within_the_panel(visit, caplog, middle):
    caplog.set_level("ERROR")  # a log with a stray surrogate cannot pass between parallel test workers
    Steward(exhibit := visit())
    report(exhibit, Fault(Cause.CONTENT, f"cards.toml: “{middle}” is too long"))
    exhibit.draw()
    shown = [mark for mark in lettering(exhibit) if mark.x > 920 and 120 < mark.y < 640]
    whole = " ".join(mark.sprite.text for mark in shown)
    assert whole.startswith("cards.toml:") and whole.endswith("is too long")
    assert max(mark.x + mark.sprite.width for mark in shown) < 1864


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920), (1024, 768)])
def test_the_first_page_of_a_healthy_cabinet_is_all_in_sight(visit, size):
    rows = Steward(visit(screen={"width": size[0], "height": size[1]})).rows
    assert (rows[0], rows[-1]) == ("Nothing is wrong", "Restart or power off")


def test_the_marker_keeps_its_row_when_a_fault_arrives(visit):
    steward = Steward(exhibit := visit())
    steward.find("Settings")
    report(exhibit, Fault(Cause.HUB), Fault(Cause.DISK))
    assert steward.caption.startswith("Settings")
    assert steward.rows[:2] == ["Nothing can be saved", "The hub does not answer"]


def test_a_lost_button_cable_is_read_before_the_buttons_that_it_kills(visit):
    report(exhibit := visit(), Fault(Cause.BUTTON_STUCK, "down"), Fault(Cause.NOISE, "button cable"))
    assert "Push its plug home" in Steward(exhibit).caption


def test_the_stop_clears_only_once_it_is_released(visit):
    steward = Steward(exhibit := visit())
    steward.switch("stop", True)
    steward.choose("The stop is not cleared")
    assert exhibit.state()["faults"] == ["emergency stop"] and "still down" in steward.caption
    steward.switch("stop", False)
    steward.choose("The stop is not cleared")
    assert exhibit.state()["faults"] == []


def test_a_finger_that_was_given_up_runs_again_after_a_retry(visit):
    exhibit = visit()
    exhibit.do(Inject("jam", True))
    exhibit.press("go")
    assert exhibit.wait(90, until=lambda: exhibit.visit.finger.state.given_up)
    exhibit.do(Inject("jam", False))
    Steward(exhibit).choose("The finger is jammed").switch("key", False)
    exhibit.press("go")
    assert exhibit.until_goal(120) and not exhibit.state()["on_screen"]


def test_a_withdrawn_screen_is_brought_back(visit):
    exhibit = visit()
    report(exhibit, Fault(Cause.SCENE, "history"))
    Steward(exhibit).choose("A screen keeps failing")
    assert not exhibit.exhibit.faults.withdraw("history") and not exhibit.exhibit.faults.need_staff


def test_a_forgotten_key_closes_any_screen_until_it_is_turned_again(visit):
    steward = Steward(exhibit := visit()).choose("Tests", "Buttons and switches")
    exhibit.wait(330)
    assert exhibit.state()["scene"] == "attract"
    exhibit.do(SetSwitch("key", False))
    steward.switch("key", True)
    assert steward.rows[0] == "Nothing is wrong"


def test_visitors_who_keep_pressing_do_not_keep_a_forgotten_key_alive(visit):
    Steward(exhibit := visit())
    while exhibit.state()["scene"] == "maintenance":
        assert exhibit.now < 1900
        exhibit.press("down")
        exhibit.wait(60)
    assert exhibit.now > 1800
