"""The jobs with a USB stick, as a steward does them. A folder stands in for the stick."""

import errno
import json
import os
import sqlite3
import zipfile
from contextlib import closing
from datetime import datetime

import pytest

from exhibit.core.commands import SaveMaze, SetSwitch
from exhibit.host.stick import copying
from exhibit.maze.generate import corridors
from exhibit.services.choices import load_choices
from exhibit.services.reading import NAME, read_usage
from tests.staff.steward import Steward

MONDAY = datetime(2027, 3, 1, 10)
BACKUP = "Theseus/backup-2027-03-01-1000.zip"


class Kiosk:
    def __init__(self, exhibit, data):
        self.exhibit, self.data, self.stick = exhibit, data, data / "stick"
        self.stick.mkdir()

    def visitors(self, count):
        self.exhibit.do(SetSwitch("key", False))
        for _ in range(count):
            self.exhibit.wait(1)
            self.exhibit.press("language")
            self.exhibit.exhibit.modes.reset()

    def job(self, *rows):
        self.exhibit.do(SetSwitch("key", False))
        self.exhibit.wait(0.2)
        self.steward = Steward(self.exhibit).choose("USB stick", *rows)
        return self.steward.caption

    def restore(self):
        return self.job("Restore a backup", "Backup", "Restore a backup")

    def take(self):
        return self.job("Take content", "This content", "Take content")

    def put(self, name, text):
        (self.stick / name).parent.mkdir(parents=True, exist_ok=True)
        (self.stick / name).write_text(text)

    @property
    def museum(self):
        for _ in range(3):
            self.exhibit.wait(2.1)
        name = self.exhibit.exhibit.content.museum.name
        return name and name.text

    def standing(self):
        """All that a job could spoil."""
        museum, usage = self.museum, read_usage(self.data)
        return (
            usage.visits,
            usage.languages,
            load_choices(self.data),
            museum,
            sorted(self.exhibit.visit.mazes.saved),
        )

    def alter_backup(self, changes):
        with zipfile.ZipFile(self.stick / BACKUP) as backup:
            files = {name: backup.read(name) for name in backup.namelist()}
        with zipfile.ZipFile(self.stick / BACKUP, "w", zipfile.ZIP_DEFLATED) as backup:
            for name, content in (files | changes).items():
                backup.writestr(name, content)

    def alter_store(self, script):
        with zipfile.ZipFile(self.stick / BACKUP) as backup:
            path = backup.extract(NAME, self.stick / "work")
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
        self.alter_backup({NAME: (self.stick / "work" / NAME).read_bytes()})


@pytest.fixture
def kiosk(visit, tmp_path):
    kiosk = Kiosk(visit(data=tmp_path / "data", day=MONDAY), tmp_path / "data")
    kiosk.visitors(2)
    return kiosk


def test_the_report_has_the_visit_of_a_moment_ago_and_nothing_is_overwritten(kiosk):
    for _ in range(2):
        assert kiosk.job("Copy the report").startswith("Done")
    first, second = sorted((kiosk.stick / "Theseus").iterdir())
    assert (first.name, second.name) == ("report-2027-03-01-1000", "report-2027-03-01-1000-2")
    assert {path.name for path in first.glob("*.html")} == {"everything.html", "2027.html", "2027-03.html"}
    assert "<b>2</b> visits" in (first / "2027-03.html").read_text()
    assert "total,visits,2," in (first / "spreadsheets" / "2027-03.csv").read_text()


def test_a_backup_furnishes_a_new_kiosk_and_that_can_be_undone(kiosk, visit, tmp_path, theseus):
    kiosk.put("ours/content/museum.toml", 'name = "Riverside"')
    kiosk.take()
    kiosk.exhibit.do(SaveMaze(corridors(kiosk.exhibit.visit.random)))
    kiosk.exhibit.exhibit.choices.choose(volume=2, hours="09:00-17:00")
    before = kiosk.standing()
    assert kiosk.job("Copy a backup").startswith("Done")
    new = Kiosk(visit(data=tmp_path / "new", day=MONDAY), tmp_path / "new")
    new.visitors(1)
    new.exhibit.wait(11)
    fresh = new.standing()
    (kiosk.stick / "Theseus").rename(new.stick / "Theseus")
    assert new.restore().startswith("Done")
    assert new.standing() == before != fresh
    assert new.job("Undo a restore", "Undo this", "Undo this").startswith("Done")
    assert new.standing() == fresh
    new.visitors(1)
    new.exhibit.wait(11)
    assert (read_usage(new.data).visits, new.exhibit.state()["faults"]) == (2, [])
    zipfile.ZipFile(new.stick / BACKUP).extractall(tmp_path / "laptop")
    assert theseus("report", "--data", tmp_path / "laptop")[1].startswith("Visits: 2")


def test_a_backup_changes_no_speed_calibration_pin_or_latch_and_runs_nothing(kiosk):
    kiosk.job("Copy a backup")
    choices = {"volume": 1, "speed": 5, "pitch": 45, "origin": [1, 1], "stop_latched": False}
    kiosk.alter_store("CREATE TRIGGER spoil AFTER INSERT ON visits BEGIN DELETE FROM totals; END")
    kiosk.alter_backup(
        {
            "choices.json": json.dumps({"version": 1, "choices": choices}),
            "stop.txt": "clear\n",
            "wrong-pins.txt": "0\n",
            "settings.toml": "",
        }
    )
    kiosk.exhibit.do(SetSwitch("stop", True))
    kiosk.exhibit.wait(1)
    kiosk.exhibit.do(SetSwitch("stop", False))
    kiosk.exhibit.exhibit.choices.choose(speed=2)
    (kiosk.data / "wrong-pins.txt").write_text("3\n")
    assert kiosk.restore().startswith("Done")
    kiosk.visitors(1)
    kiosk.exhibit.wait(11)
    chosen = load_choices(kiosk.data)
    assert (chosen.volume, chosen.speed, chosen.pitch, chosen.origin) == (1, 2, None, None)
    assert (kiosk.data / "wrong-pins.txt").read_text() == "3\n"
    assert chosen.stop_latched and (kiosk.data / "stop.txt").read_text() == "latched\n"
    assert read_usage(kiosk.data).visits == 3 and not (kiosk.data / "settings.toml").exists()


def cut_short(kiosk):
    os.truncate(kiosk.stick / BACKUP, 500)


def flip_a_byte(kiosk):
    whole = bytearray((kiosk.stick / BACKUP).read_bytes())
    whole[200] ^= 0xFF
    (kiosk.stick / BACKUP).write_bytes(whole)


DAMAGED = "This backup is damaged"
BAD_BACKUPS = {
    "cut short": (cut_short, DAMAGED),
    "a flipped byte": (flip_a_byte, DAMAGED),
    "a way out": (lambda it: it.alter_backup({"content/../../escaped": "x"}), DAMAGED),
    "a file within a file": (lambda it: it.alter_backup({"content/a": "x", "content/a/b": "x"}), DAMAGED),
    "no database": (lambda it: it.alter_backup({NAME: "text" * 99}), DAMAGED),
    "an empty database": (lambda it: it.alter_backup({NAME: ""}), DAMAGED),
    "bad choices": (lambda it: it.alter_backup({"choices.json": "[" * 9999}), DAMAGED),
    "a view": (lambda it: it.alter_store("DROP TABLE switches; CREATE VIEW switches AS SELECT 1"), DAMAGED),
    "hour 99": (lambda it: it.alter_store("""UPDATE daily SET counts = '{"hour": {"99": 1}}'"""), DAMAGED),
    "no minutes": (lambda it: it.alter_store("INSERT INTO minutes VALUES ('2026-01-01', x'00')"), DAMAGED),
    "year 9999": (lambda it: it.alter_store("UPDATE daily SET day = '9999-01-01'"), DAMAGED),
    "newer": (lambda it: it.alter_store("PRAGMA user_version = 2"), "This backup is too new"),
    "swollen": (lambda it: it.alter_backup({"content/zeros": bytes(3_000_000)}), "This is too large"),
}


@pytest.mark.parametrize(("spoil", "said"), BAD_BACKUPS.values(), ids=BAD_BACKUPS)
def test_a_bad_backup_changes_nothing(kiosk, monkeypatch, spoil, said):
    monkeypatch.setattr(copying, "MOST_BYTES", 2_000_000)
    kiosk.job("Copy a backup")
    spoil(kiosk)
    kiosk.visitors(1)
    kiosk.exhibit.wait(11)
    before, files = kiosk.standing(), sorted(kiosk.data.parent.rglob("*"))
    assert kiosk.restore().startswith(said)
    assert (kiosk.standing(), sorted(kiosk.data.parent.rglob("*"))) == (before, files)


def test_content_is_taken_undone_and_removed_by_touch(kiosk):
    kiosk.put("Mine/settings.toml", '[staff]\npin = "1234"\n[visit]\nspeed = 5')
    kiosk.put("Mine/content/._museum.toml", "left by macOS")

    def tap(*names):
        for name in names:
            row = f"row {kiosk.steward.rows.index(name) + 1}"
            before = kiosk.steward.rows
            kiosk.exhibit.tap(row)
            if kiosk.steward.rows == before:
                kiosk.exhibit.tap(row)

    for name in ("First", "Second"):
        kiosk.put("Mine/content/museum.toml", f'name = "{name}"')
        kiosk.job()
        tap("Take content", "This content", "Take content", "Done")
        assert kiosk.museum == name
    assert [path.name for path in (kiosk.data / "content").iterdir()] == ["museum.toml"]
    for row, name in [
        ("Undo the content", "First"),
        ("Remove the content", None),
        ("Undo the content", "First"),
    ]:
        tap(row, row, "Done")
        assert kiosk.museum == name


def test_refused_content_is_not_taken_unless_staff_say_so(kiosk):
    kiosk.put("content/museum.toml", 'name = "Riverside"')
    kiosk.put("content/mazes/bad.txt", "no maze")
    assert kiosk.take().startswith("Part of it is refused")
    assert kiosk.steward.find("Refused").details[0].startswith("mazes/bad.txt") and kiosk.museum is None
    kiosk.steward.choose("Take the rest", "Take the rest")
    assert kiosk.museum == "Riverside"


def huge(path):
    with path.open("wb") as file:
        file.truncate(10**11)


ODD_FILES = {
    "a link": (lambda path: path.symlink_to(path.parents[2] / "stop.txt"), "This content will not do"),
    "a loop": (lambda path: path.symlink_to(path.parent), "This content will not do"),
    "a pipe": (os.mkfifo, "This content will not do"),
    "deep": (lambda path: (path / "/".join("abcdefgh")).mkdir(parents=True), "This content will not do"),
    "huge": (huge, "This is too large"),
    "many": (lambda path: [path.with_name(str(n)).touch() for n in range(2001)], "This is too large"),
}


@pytest.mark.parametrize(("make", "said"), ODD_FILES.values(), ids=ODD_FILES)
def test_odd_files_do_no_harm(kiosk, make, said):
    kiosk.put(os.fsdecode(b"\xff\n{x}/../content/museum.toml"), 'name = "Riverside"')
    make(kiosk.stick / "content" / "odd")
    assert kiosk.take().startswith(said)
    assert not list(kiosk.data.glob("content*")) and not (kiosk.data / "incoming").exists()


def test_a_link_in_place_of_our_folder_is_not_written_through(kiosk):
    (kiosk.stick / "Theseus").symlink_to(kiosk.data)
    assert kiosk.job("Copy a backup").startswith("The stick failed")
    assert not list(kiosk.data.glob("*.zip"))


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (errno.EIO, "The stick failed"),
        (errno.ENOSPC, "The stick is full"),
        (errno.EROFS, "The stick is locked"),
    ],
)
@pytest.mark.parametrize("job", ["Copy the report", "Copy a backup"])
def test_half_a_copy_never_passes_for_a_whole_one(kiosk, monkeypatch, job, number, said):
    def fsync(descriptor, real=os.fsync):
        if "unfinished" in os.path.realpath(f"/proc/self/fd/{descriptor}"):
            raise OSError(number, os.strerror(number))
        real(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    assert kiosk.job(job).startswith(said)
    assert not list((kiosk.stick / "Theseus").iterdir())


def test_a_missing_or_empty_stick_is_named(kiosk):
    assert kiosk.job("Restore a backup").startswith("No backup was found")
    assert kiosk.job("Take content").startswith("No content was found")
    kiosk.stick.rmdir()
    assert kiosk.job("Copy the report").startswith("There is no stick")
