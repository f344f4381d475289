"""Changes to the content while the exhibit runs, and the mazes that staff save."""

import shutil
import subprocess

import pytest

from exhibit.core.events import ContentRead
from exhibit.host.content import ours
from exhibit.host.curator import load_content
from exhibit.host.curator.part import ContentKeeper
from exhibit.host.curator.places import SAVED_MAZES, kept_content
from exhibit.screen.lettering import BOLD, REGULAR
from tests.curating.samples import MAZE, QUESTION, entry, plain
from tests.services.turning import INLINE, Loop
from tests.staff.steward import Steward
from tests.visits.steps import change, says, slot, wall_in

REWORDED = {"texts/en.po": entry(QUESTION, "Can it learn?")}
SAVE = "Save the maze on the board"


def test_a_change_is_taken_up_while_nobody_is_there(museum, visit):
    on = visit(**museum.settings)
    museum.save(REWORDED | {"mazes/mine.txt": MAZE})
    assert on.wait(8, until=lambda: says(on, "Can it learn?"))
    assert on.state()["walls"] == sorted(map(str, museum.load().mazes[0].walls))
    shutil.rmtree(museum.folder / "texts")
    assert on.wait(8, until=lambda: says(on, QUESTION))


def test_new_content_is_worded_for_a_touch_screen_too(museum, visit):
    on = visit(**museum.settings, screen={"touch": True})
    museum.save(REWORDED)
    assert on.wait(8, until=lambda: says(on, "Can it learn?")) and says(on, "Touch Go")


def test_a_visitor_keeps_what_they_began_with(museum, visit):
    on = visit(**museum.save({"texts/nl.po": entry("English", "Nederlands")}).settings)
    on.press("go", *["language"] * 4)
    (museum.folder / "texts/nl.po").unlink()
    museum.save(REWORDED)
    on.wait(30)
    assert (on.state()["scene"], on.state()["language"]) == ("shannon", "nl")
    assert "nl" in on.exhibit.content.languages
    assert on.wait(300, until=lambda: on.scene.name == "attract") and says(on, "Can it learn?")
    on.press(*["language"] * 4)
    assert on.state()["language"] == "en"


def test_a_refusal_comes_and_goes_with_its_cause(museum, visit):
    on = visit(**museum.settings)
    museum.save({"cards.toml": "[ours"})
    assert on.wait(8, until=lambda: on.state()["advice"])
    museum.save({"cards.toml": ""})
    assert on.wait(8, until=lambda: not on.state()["advice"])


def test_files_that_are_still_being_copied_are_left(museum, tmp_path):
    loop = Loop().host(
        ContentKeeper(str(museum.folder), tmp_path, load_content(str(museum.folder), tmp_path), **INLINE)
    )
    for number in range(5):
        museum.save({f"mazes/{number}.txt": MAZE})
        loop.wait(2)
    assert loop.events == []
    for _ in range(5):
        loop.wait(2)
    assert [type(event) for event in loop.events] == [ContentRead]


def test_records_that_are_kept_within_the_content_folder_are_no_change(museum, visit):
    on = visit(**museum.settings, data=museum.folder / "data")
    before = on.exhibit.content
    on.wait(20)
    assert on.exhibit.content is before


def test_content_in_the_data_folder_stands_over_the_settings_folder(museum, visit, tmp_path):
    on = visit(**museum.save(REWORDED).settings, data=tmp_path / "data")
    kept = kept_content(tmp_path / "data")
    (kept / "texts").mkdir(parents=True)
    (kept / "texts/en.po").write_text(entry(QUESTION, "From the stick"))
    assert on.wait(8, until=lambda: says(on, "From the stick"))
    assert "stands over it" in on.exhibit.content.unused[0]
    shutil.rmtree(kept)
    assert on.wait(8, until=lambda: says(on, "Can it learn?"))


def test_a_font_that_is_written_over_during_a_visit_does_no_harm(museum, visit):
    (museum.folder / "fonts").mkdir()
    font = shutil.copy(REGULAR, museum.folder / "fonts/bold.ttf")
    on = visit(**museum.settings)
    on.press("go")
    before = on.exhibit.content.languages["en"].fonts.bold
    font.write_bytes(b"half a font")
    on.open("history")
    on.draw()
    assert on.scene.name == "history"
    shutil.copy(BOLD, font)
    on.wait(120)
    assert on.exhibit.content.languages["en"].fonts.bold not in (before, BOLD)


def test_a_kiosk_reads_it_in_another_process(museum, tmp_path, monkeypatch):
    loop = Loop()
    part = ContentKeeper(str(museum.folder), tmp_path, museum.load(), loop.wake)
    monkeypatch.setattr("exhibit.host.curator._read", None)
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT")
    rule = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n%3;"\n\n'
    museum.save({"texts/nl.po": rule + entry("English", "Nederlands"), "logo.png": plain()})

    def heard():
        loop.wait(2)
        return loop.events

    loop.host(part).until(heard)
    part.close()
    content = loop.events[0].content
    assert content.languages["nl"].form(5) == 2 and content.museum.logo.width == 300


def test_if_reading_fails_the_earlier_content_stands(museum, visit, monkeypatch):
    def crash_once(*args, **options):
        if not crashed:
            crashed.append(True)
            raise subprocess.CalledProcessError(-11, "reading")
        return load_content(*args, **options)

    crashed = []
    monkeypatch.setattr("exhibit.host.curator.part.load_content", crash_once)
    visit.expect_failures = True
    on = visit(**museum.settings)
    museum.save(REWORDED)
    assert on.wait(8, until=lambda: on.state()["advice"]) and says(on, QUESTION)
    museum.save({"cards.toml": ""})
    assert on.wait(8, until=lambda: says(on, "Can it learn?")) and on.state()["advice"] == []


@pytest.fixture
def with_a_new_maze(visit, tmp_path):
    on = visit(data=tmp_path)
    change(on, walls=on.board.walls ^ {slot("C3 east")})
    return on


def test_staff_save_the_board_and_it_outlasts_a_restart_and_new_content(
    with_a_new_maze, visit, museum, tmp_path
):
    on, maze = with_a_new_maze, with_a_new_maze.board
    steward = Steward(on).choose("Settings", "The museum’s mazes", SAVE)
    assert "already among" in steward.caption and steward.rows == [SAVE, "Saved maze"]
    museum.save({"museum.toml": "only_own_mazes = true", "mazes/mine.txt": MAZE})
    assert visit(data=tmp_path, **museum.settings).exhibit.content.mazes == (museum.load().mazes[0], maze)
    steward.choose("Saved maze", "Delete this maze")
    assert steward.rows == [SAVE] and visit(data=tmp_path).exhibit.content.mazes == ours().mazes


def test_a_board_with_no_way_through_is_not_saved(with_a_new_maze, tmp_path):
    wall_in(with_a_new_maze, "E1")
    steward = Steward(with_a_new_maze).choose("Settings", "The museum’s mazes", SAVE)
    assert "a way there" in steward.caption and not (tmp_path / SAVED_MAZES).exists()


def test_a_maze_is_saved_when_the_disk_mends(with_a_new_maze, tmp_path):
    on = with_a_new_maze
    (tmp_path / SAVED_MAZES).write_text("in the way")
    steward = Steward(on).choose("Settings", "The museum’s mazes", SAVE)
    assert "being saved" in steward.caption and SAVED_MAZES in on.state()["faults"][0]
    (tmp_path / SAVED_MAZES).unlink()
    on.wait(6)
    assert "already among" in steward.caption and on.state()["faults"] == []
