import math
import random
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from exhibit.core.commands import Reach, ReadUsage, RecordFault, RecordWear, SaveChoices
from exhibit.core.events import Button, UsageRead
from exhibit.core.faults import Fault
from exhibit.core.preferences import Choices
from exhibit.core.usage import Day
from exhibit.services import store
from exhibit.services.batch import KEPT_FAULTS
from exhibit.services.reading import NAME, read_usage, read_visits
from hardware.causes import Cause
from tests.services.recording import MORNING, contents, full_disk, record, recorder, visit

JAM, LINK = Fault(Cause.JAM), Fault(Cause.LINK)


def test_the_latest_word_on_each_visit_stands(tmp_path):
    loop = recorder(tmp_path)
    loop.tell(visit(1, 0, Reach.STARTED))
    loop.wait(1)
    assert read_usage(tmp_path).visits == 1
    loop.tell(visit(1, 80, Reach.REMEMBERED, "de", True, ["shannon", "dice"]), visit(2, 20, Reach.STARTED))
    loop.part.close()
    usage = read_usage(tmp_path)
    assert (usage.visits, usage.seconds, usage.listened, usage.undated) == (2, 100, 1, 0)
    assert usage.reach == {"started": 2, "explored": 1, "remembered": 1, "tricked": 0}
    assert (usage.languages, usage.scenes) == ({"de": 1, "en": 1}, {"shannon": 2, "dice": 1})
    assert usage.days == (Day(MORNING.date(), 2, 100),)


def test_two_programs_on_one_folder_both_count(tmp_path):
    loops = [recorder(tmp_path, threaded=True) for _ in range(2)]
    for number in range(1, 21):
        for loop in loops:
            loop.now += 1
            loop.tell(visit(number), RecordWear({"bell": 1}))
    for loop in loops:
        loop.part.close()
        assert not loop.troubles
    usage = read_usage(tmp_path)
    assert (usage.visits, usage.wear, usage.starts, len(read_visits(tmp_path))) == (40, {"bell": 40}, 2, 40)


def test_staff_see_what_was_recorded_a_moment_ago(tmp_path):
    loop = recorder(tmp_path, threaded=True)
    loop.tell(visit(1), RecordWear({"metres": 1.5, "bell": math.nan}), ReadUsage())
    loop.until(lambda: loop.events)
    (answer,) = loop.events
    assert (answer.usage.visits, answer.usage.wear) == (1, {"metres": 1.5})
    assert answer.usage.today == MORNING.date()
    assert loop.part.deadline == math.inf
    loop.part.close()


def test_faults_keep_their_count_dates_and_first_cause(tmp_path):
    loop = recorder(tmp_path)
    loop.tell(RecordFault(JAM), RecordFault(Fault(Cause.LID)))
    loop.wait(3600)
    loop.tell(RecordFault(Fault(Cause.HUB)), RecordFault(LINK))
    loop.wait(2)
    loop.tell(RecordFault(JAM))
    loop.part.close()
    usage = read_usage(tmp_path)
    jam, link = usage.faults
    assert (jam.fault, jam.count, jam.first_cause, link.first_cause) == (JAM, 2, LINK, LINK)
    assert (jam.first, jam.last) == (MORNING, MORNING + timedelta(seconds=3602))
    assert [tally.fault.cause for tally in usage.advice] == [Cause.HUB]


def test_the_store_is_bounded_and_loses_no_total(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "KEPT_VISITS", 10)
    monkeypatch.setattr(store, "KEPT_DAYS", 5)
    loop = recorder(tmp_path)
    for number in range(1, 31):
        faults = [RecordFault(Fault(Cause.SCENE, f"{number} {n} \udcff")) for n in range(30)]
        loop.tell(visit(number, number), *faults)
        loop.wait(86400)
    usage = read_usage(tmp_path)
    assert (usage.visits, usage.seconds, len(usage.days), usage.undated) == (30, 465, 5, 25)
    assert [kept.seconds for kept in read_visits(tmp_path)] == list(range(21, 31))
    assert (len(usage.faults), sum(tally.count for tally in usage.faults)) == (KEPT_FAULTS + 1, 900)


def test_a_full_disk_is_a_fault_that_mends_with_nothing_lost(tmp_path):
    loop = recorder(tmp_path)
    with full_disk():
        for number in range(1, 4):
            loop.tell(visit(number), RecordFault(JAM), RecordWear({"bell": 1}))
            loop.wait(20)
        loop.tell(ReadUsage())
    assert loop.causes == {Cause.DISK}
    assert isinstance(loop.events[-1], UsageRead)
    loop.wait(5)
    usage = read_usage(tmp_path)
    assert (loop.troubles, usage.visits, usage.faults[0].count, usage.wear) == (set(), 3, 3, {"bell": 3})
    assert not list(tmp_path.glob("damaged*"))


def test_a_folder_that_cannot_be_made_at_first(tmp_path):
    (tmp_path / "disk").touch()
    loop = recorder(tmp_path / "disk" / "data")
    loop.tell(visit(1))
    assert loop.causes == {Cause.DISK}
    (tmp_path / "disk").unlink()
    loop.wait(5)
    assert (loop.troubles, read_usage(tmp_path / "disk" / "data").visits) == (set(), 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database" * 99,
        lambda whole: whole[:5000],
        lambda whole: whole[:4096] + random.Random(1).randbytes(len(whole) - 4096),
        lambda whole: whole.replace(b"2027-03-01", b"\xff" * 10),
        lambda whole: whole.replace(b"2027-03-01", b"2027-13-01"),
    ],
)
def test_a_damaged_store_is_set_aside_as_it_was(tmp_path, damage):
    for time in (1, 2):
        record(tmp_path, visit(1))
        damaged = damage((tmp_path / NAME).read_bytes())
        (tmp_path / NAME).write_bytes(damaged)
        loop = recorder(tmp_path)
        loop.tell(visit(1))
        assert loop.causes == {Cause.STORE}
        loop.wait(86400 + 60)
        loop.part.close()
        assert (tmp_path / f"damaged-{time}" / NAME).read_bytes() == damaged
        assert (loop.troubles, read_usage(tmp_path).visits) == (set(), 1)


def test_damage_that_only_a_reading_finds_is_set_aside_too(tmp_path):
    loop = recorder(tmp_path)
    with closing(sqlite3.connect(tmp_path / NAME)) as db, db:
        db.execute("INSERT INTO totals VALUES ('day visits', 'no date', 1)")
    loop.tell(ReadUsage())
    loop.wait(0)
    assert (loop.causes, read_usage(tmp_path).visits) == ({Cause.STORE}, 0)


def test_a_store_that_is_taken_away_is_begun_again(tmp_path):
    loop = recorder(tmp_path)
    for path in tmp_path.glob(f"{NAME}*"):
        path.unlink()
    loop.tell(visit(1))
    loop.wait(1)
    assert (loop.troubles, read_usage(tmp_path).visits) == (set(), 1)


def test_a_newer_store_is_left_untouched(tmp_path):
    record(tmp_path, visit(1))
    with closing(sqlite3.connect(tmp_path / NAME)) as db:
        db.execute("PRAGMA user_version = 2")
    before = contents(tmp_path)
    assert record(tmp_path, visit(1)).troubles == {Fault(Cause.DISK, f"{NAME} is from a newer release")}
    assert contents(tmp_path) == before


def test_a_store_of_version_1_opens_and_grows(tmp_path):
    with closing(sqlite3.connect(tmp_path / NAME)) as db:
        db.executescript((Path(__file__).parent / "records-1.sql").read_text())
    assert not record(tmp_path, visit(1), RecordFault(JAM)).troubles
    usage = read_usage(tmp_path)
    assert (usage.visits, usage.languages, usage.wear["button go"]) == (3, {"en": 2, "de": 1}, 7)
    assert [(tally.fault, tally.count) for tally in usage.faults] == [(JAM, 2), (LINK, 1)]
    assert [kept.language for kept in read_visits(tmp_path)] == ["en", "de", "en"]


def test_visits_under_a_wrong_clock_are_dated_when_it_comes_right(tmp_path):
    loop = recorder(tmp_path, datetime(1970, 1, 1))
    for number in range(1, 6):
        loop.tell(visit(number, 0))
        loop.wait(600)
    assert (loop.causes, read_usage(tmp_path).undated) == ({Cause.CLOCK}, 5)
    loop.set_clock(MORNING)
    loop.wait(62)
    assert (loop.troubles, read_usage(tmp_path).days) == (set(), (Day(MORNING.date(), 5, 0),))
    assert [kept.began.minute for kept in read_visits(tmp_path)] == [10, 20, 30, 40, 50]


@pytest.mark.parametrize("days", [-30, 30])
def test_a_jumping_clock_neither_loses_nor_misorders(tmp_path, days):
    loop = recorder(tmp_path)
    loop.tell(visit(1, 0))
    loop.set_clock(MORNING + timedelta(days))
    loop.tell(visit(1, 1), visit(2, 2))
    assert loop.causes == {Cause.CLOCK}
    loop.wait(3700)
    assert (loop.troubles, [kept.seconds for kept in read_visits(tmp_path)]) == (set(), [1, 2])
    assert {day.date for day in read_usage(tmp_path).days} == {
        date(2027, 3, 1),
        MORNING.date() + timedelta(days),
    }


def test_a_clock_that_went_back_while_off_is_noticed_but_summer_time_is_not(tmp_path):
    record(tmp_path, visit(1))
    assert record(tmp_path, moment=MORNING - timedelta(hours=1)).causes == set()
    assert record(tmp_path, moment=MORNING - timedelta(days=9)).causes == {Cause.CLOCK}


def use(loop, minutes, chances, luck):
    for _ in range(minutes):
        loop.tell(
            RecordWear({name: luck.randint(1, 300) for name, p in chances.items() if luck.random() < p})
        )
        loop.wait(60)


def test_a_switch_that_falls_silent_among_busy_neighbours(tmp_path):
    loop, luck = recorder(tmp_path), random.Random(0)
    others = {"button go": 0.9, "button listen": 0.03, "slot A1 east": 0.1, "key": 0.01}
    use(loop, 300, others | {"button up": 0.5}, luck)
    loop.wait(90 * 86400)
    use(loop, 150, {"slot A1 east": 1}, luck)
    assert not loop.events
    use(loop, 130, others, luck)
    assert loop.troubles == {Fault(Cause.SILENT, "button up")}
    assert read_usage(tmp_path).silent == ("button up",)
    loop.tell(SaveChoices(Choices(unused_buttons=frozenset({Button.UP}))))
    assert not loop.troubles
    loop.tell(SaveChoices(Choices()))
    assert loop.troubles
    use(loop, 1, {"button up": 1}, luck)
    assert not loop.troubles
