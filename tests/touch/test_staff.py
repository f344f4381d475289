"""The PIN, maintenance by touch, and a kiosk that has no finger."""

import pytest

from exhibit.core.commands import SetSwitch
from exhibit.files.errors import BadInput
from exhibit.host.settings import load
from exhibit.services import latch
from tests.services.recording import full_disk
from tests.staff.steward import Reader
from tests.visits.steps import says, switch


def give(on, digits):
    if on.scene.name != "pin":
        on.tap((9, 9), seconds=4.5)
    on.tap(*digits, "enter")


def take(on, words):
    on.tap(f"row {Reader(on).rows.index(words) + 1}")


@pytest.mark.parametrize("corner", [(9, 9), (1910, 9), (9, 1070), (1910, 1070)])
def test_any_corner_asks_for_the_pin_and_no_visit_is_counted(kiosk, corner):
    on = kiosk()
    on.tap(corner, seconds=4.5)
    give(on, "4071")
    assert (on.scene.name, on.visit.visitor.number) == ("maintenance", 0)
    on.tap("back")
    assert on.scene.name == "attract"


def test_with_no_pin_there_is_no_way_in(kiosk):
    on = kiosk(staff={})
    on.tap((9, 9), seconds=6)
    for name in ("go", "back"):
        on.do(SetSwitch(name, True))
    assert not on.wait(9, until=lambda: on.state()["scene"] in ("pin", "maintenance"))


def test_buttons_alone_can_give_it(visit):
    on = visit(staff={"pin": "0000"})
    for down in (True, False):
        switch(on, "go", down)
        switch(on, "back", down)
        on.wait(4.1)
    on.press("left", *["go"] * 4, "right", "go")
    assert on.scene.name == "maintenance"


def test_it_can_be_given_when_go_is_dead_and_nobody_has_said_so(visit):
    on = visit(staff={"pin": "0000"})
    for down in (True, False):
        switch(on, "language", down)
        switch(on, "down", down)
        on.wait(4.1)
    on.press("left", *["language"] * 4, "right", "language")
    assert on.scene.name == "maintenance" and on.exhibit.dead_buttons.stand_in is None


def test_a_visitor_who_cancels_loses_nothing_and_one_who_leaves_is_reset(begun):
    begun.drag("E1", "C2")
    begun.tap((9, 9), seconds=4.5)
    begun.tap("back")
    assert (begun.scene.name, begun.state()["goals"]) == ("shannon", ["C2"])
    begun.tap((9, 9), seconds=4.5)
    begun.wait(31)
    assert begun.scene.name == "attract"


def test_the_wait_doubles_and_a_restart_begins_it_again(kiosk, tmp_path):
    on = kiosk(data=tmp_path / "data")
    for wait in (2, 4, 8, 16):
        give(on, "40711")
        assert says(on, f"in {wait} seconds") and "4" not in on.targets()
        on.wait(wait)
    give(on, "407")
    on.close()
    on = kiosk(data=tmp_path / "data")
    on.tap((9, 9), seconds=4.5)
    assert says(on, "in 28 seconds") and "4" not in on.targets()
    on.wait(28)
    give(on, "4071")
    on.tap("back")
    give(on, "1")
    assert says(on, "in 2 seconds")


def test_a_wrong_pin_is_stored_once_a_full_disk_has_room(kiosk, tmp_path):
    on = kiosk(data=tmp_path)
    with full_disk():
        give(on, "1")
        assert "disk not writable: wrong-pins.txt" in on.state()["faults"]
    on.wait(6)
    assert (on.state()["faults"], (tmp_path / "wrong-pins.txt").read_text()) == ([], "1\n")


def test_the_wait_grows_to_a_quarter_of_an_hour_and_no_further(kiosk):
    on = kiosk(visit={"hours": "03:00-03:30"})
    for _ in range(14):
        give(on, "1")
        on.wait(900)
    give(on, "1")
    assert says(on, "in 900 seconds")


@pytest.mark.parametrize("pin", ['"123"', '"12a4"', '"١٢٣٤"', "-1234", "true", "12.34", '"1234567890123"'])
def test_a_pin_that_could_not_be_typed_is_refused(tmp_path, pin):
    (tmp_path / "settings.toml").write_text(f"[staff]\npin = {pin}\n", "utf-8")
    with pytest.raises(BadInput, match="pin"):
        load(tmp_path / "settings.toml")


def test_the_finger_jogs_while_an_arrow_is_touched_and_stops_if_the_touch_sticks(visit):
    on = visit(staff={"pin": 4071})
    give(on, "4071")
    take(on, "Finger")
    take(on, "Jog")
    on.tap("go")
    on.wait(15)

    def east():
        on.wait(1)
        return float(Reader(on).reading("East").removesuffix(" mm"))

    start = east()
    on.tap("right")
    assert east() == start + 0.5
    on.tap("right", seconds=2)
    assert (held := east()) > start + 4 and east() == held
    on.touch("right")
    on.wait(10)
    assert (stuck := east()) > held and east() == stuck


def test_maintenance_offers_nothing_that_is_not_there(kiosk):
    on = kiosk()
    give(on, "4071")
    reader, seen = Reader(on), []

    def read_each_row():
        for _ in reader.rows:
            seen.append(reader.caption)
            on.tap("down")

    read_each_row()
    for page in ("Tests", "Records"):
        take(on, page)
        read_each_row()
        on.tap("back")
    words = set(" ".join(seen).lower().replace(",", " ").replace(".", " ").split())
    assert "sound" in words and not words & {
        "finger",
        "lid",
        "key",
        "slot",
        "jack",
        "lamps",
        "button",
        "bell",
    }


def test_with_no_finger_a_stored_latch_is_neither_shown_nor_cleared(kiosk, visit, theseus, tmp_path):
    data, config = tmp_path / "data", tmp_path / "settings.toml"
    cabinet = visit(data=data)
    switch(cabinet, "stop", True)
    cabinet.close()
    on = kiosk(data=data)
    switch(on, "lid", True)
    on.tap("go")
    assert on.until_goal(200)
    assert (on.state()["faults"], on.state()["on_screen"]) == ([], False)
    on.close()
    config.write_text("[screen]\ntouch = true\n")
    report = theseus("check", "--config", config, "--data", data)[1]
    assert "latched" not in report and "no key and no PIN" in report
    assert latch.why_latched(data)
