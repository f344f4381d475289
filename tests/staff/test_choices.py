"""Work-arounds, settings, records and power."""

from datetime import datetime

import pytest

from exhibit.core.commands import Power, SetSwitch
from exhibit.core.events import FaultBegan
from exhibit.core.faults import Fault
from exhibit.core.part import Part
from exhibit.core.preferences import Choices
from exhibit.stations.registry import stations
from hardware.causes import Cause
from tests.staff.steward import Steward
from tests.visits.sight import row

MONDAY_NOON = datetime(2030, 1, 7, 12)


@pytest.mark.parametrize(
    ("way", "effect"),
    [
        (["Run without the finger"], lambda visit: not visit.finger.can_run),
        (["Run without the board"], lambda visit: not visit.mazes.board_in_use),
        (["Slots out of use", "B1–C1"], lambda visit: "B1 east" not in map(str, visit.mazes.shown.walls)),
        (["Jacks out of use", "E1"], lambda visit: not visit.mazes.shown.goals),
    ],
)
def test_a_workaround_outlives_a_restart_and_is_undone_the_same_way(visit, tmp_path, way, effect):
    exhibit = visit(data=tmp_path)
    assert not effect(exhibit.visit)
    Steward(exhibit).choose("Work-arounds", *way).switch("key", False)
    assert effect(exhibit.visit)
    again = visit(data=tmp_path)
    assert effect(again.visit)
    Steward(again).choose("Work-arounds", *way).switch("key", False)
    assert not effect(again.visit) and again.exhibit.choices.chosen == Choices()


def test_the_next_visit_starts_from_the_staffs_settings_until_they_are_undone(visit):
    steward = Steward(exhibit := visit(visit={"volume": 8})).choose("Settings", "Volume", "2")
    assert exhibit.app.audio.volume == 2
    steward.press("back")
    steward.choose("Speed", "5").press("back")
    steward.choose("Machines").press("go")
    steward.switch("key", False)
    assert (exhibit.state()["volume"], exhibit.state()["speed"]) == (2, 5)
    assert exhibit.exhibit.choices.preferences.machines == tuple(stations())[2:]
    Steward(exhibit).choose("Settings", "Undo all of these", "Undo all of these")
    assert exhibit.exhibit.choices.chosen == Choices() and exhibit.app.audio.volume == 8


def test_a_curators_language_can_be_made_the_first(visit, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "nl.po").write_text('msgctxt "action"\nmsgid "English"\nmsgstr "Nederlands"\n')
    exhibit = visit(content={"folder": str(tmp_path)})
    Steward(exhibit).choose("Settings", "Language", "Nederlands").press("back")
    assert row(exhibit, "Language")[0] == "Nederlands"
    exhibit.do(SetSwitch("key", False))
    exhibit.wait(0.2)
    assert exhibit.state()["language"] == "nl"


@pytest.mark.parametrize("way", [["Closed days", "Monday"], ["Open day and night", "Closes at", "11:30"]])
def test_closing_takes_effect_at_key_off_and_the_key_still_opens(visit, way):
    steward = Steward(exhibit := visit(day=MONDAY_NOON)).choose("Settings", "Opening hours", *way)
    assert exhibit.state()["scene"] == "maintenance"
    steward.switch("key", False)
    assert exhibit.state()["scene"] == "asleep"
    assert Steward(exhibit).rows[0] == "Nothing is wrong"


def test_changing_one_end_of_the_hours_keeps_the_other(visit):
    steward = Steward(visit(visit={"hours": "9:15 – 24:00"}))
    steward.choose("Settings", "Opening hours", "Closes at", "00:30")
    assert steward.exhibit.exhibit.choices.preferences.hours == "09:15-00:30"


def test_the_records_chart_days_reach_and_wear_and_give_first_causes(visit):
    exhibit = visit(day=MONDAY_NOON)
    exhibit.press("go")
    assert exhibit.until_goal(120)
    exhibit.wait(200)
    exhibit.press("go")
    for cause in (Cause.BOARD_LOST, Cause.DISK):
        exhibit.app.tell(FaultBegan(Fault(cause)))
    steward = Steward(exhibit).choose("Records")
    assert steward.find("Visits").spoken[-2:] == ["6: 0", "7: 2"]
    assert steward.find("How far visitors get").details[1::2] == ["2", "1", "0", "0"]
    assert "Go: 3" in steward.find("Button presses").spoken
    assert steward.reading("The finger’s travel") != "0 m"
    steward.choose("Past faults").find("Nothing can be saved")
    assert "First cause: The board does not answer" in steward.caption
    assert steward.find("The board does not answer").caption.endswith("Seen once, at 2030-01-07 12:03.")


def test_empty_records_and_a_wrong_clock_can_be_shown(visit):
    steward = Steward(visit(day=datetime(1970, 1, 1))).choose("Records")
    for name in steward.rows:
        steward.find(name)
        steward.exhibit.draw()
    assert steward.reading("Visits") == "0"


class Mains(Part):
    obeys = (Power,)

    def __init__(self):
        self.told = []

    def obey(self, command, now):
        self.told.append(command)


@pytest.mark.parametrize("name", ["Restart", "Power off"])
def test_power_needs_a_confirmation_that_no_run_of_go_can_give(visit, name):
    mains = (exhibit := visit()).app.add(Mains())
    steward = Steward(exhibit).choose("Restart or power off", name)
    steward.press(*["go"] * 6)
    assert not mains.told
    steward.choose(name)
    assert mains.told == [Power(restart=name == "Restart")] and steward.rows == ["Shutting down"]
    assert set(exhibit.state()["buttons"].values()) == {"Back"}
