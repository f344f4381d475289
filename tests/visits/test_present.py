"""A teacher's presentation: from maintenance mode, and as `theseus present` opens it."""

from contextlib import closing
from random import Random

import pytest

from assets import FOLDER
from exhibit.core.commands import SetSwitch
from exhibit.core.events import Click, Clicked, Refresh
from exhibit.host.app import App
from exhibit.host.settings import Settings
from exhibit.maze.grid import Maze, Square
from exhibit.maze.machine import trip
from exhibit.maze.routes import shortest
from exhibit.pages.present.scene import Talk
from exhibit.screen.palette import INK
from exhibit.screen.sprites import Disc
from exhibit.services.programs.part import Programs
from exhibit.stations.registry import machines
from tests.visits import sight
from tests.visits.steps import says

OPEN_FIELD = Maze(32, 9, goals=frozenset({Square(31, 8)}))


@pytest.fixture
def present(visit):
    def opened(subject=None, maze=None, programs=(), **settings):
        on = visit(**settings)
        commands = {name: str(path) for name, path in dict(programs).items()}
        on.printed = []
        on.app.add(Programs(commands, on.printed.append, lambda: None, threaded=False))
        on.visit.strategies.know(list(commands))
        on.exhibit.modes.keep_presenting(Talk(subject, maze))
        on.wait(0.1)
        return on

    return opened


def step(on, button="right"):
    on.press(button)
    on.wait(3)


def click(on, *clicks):
    for it in clicks:
        on.app.tell(Clicked(it))
        on.wait(0.01)


def counts(on):
    return sight.figures(on, "move")[0], sight.figures(on, "bump")[0]


def choose(on, label):
    for _ in range(20):
        if says(on, label):
            return on.press("go")
        on.press("down")
    raise AssertionError(f"no row says {label}")


def from_maintenance(on):
    on.do(SetSwitch("key", True))
    on.wait(0.2)
    choose(on, "Present to a class")


@pytest.mark.parametrize("name", list(machines()))
def test_going_back_shows_each_picture_again_through_two_runs(present, name):
    on, seen = present(name), []
    while len(seen) < 70 and not says(on, "Run 3"):
        seen.append(set(sight.marks(on)))
        step(on)
    for earlier in reversed(seen):
        step(on, "left")
        assert set(sight.marks(on)) == earlier
    assert len(set(map(frozenset, seen))) > 10


def test_any_way_through_the_run_ends_as_the_machine_does_alone(present):
    on, random = present(), Random(1)
    first = trip(machines()["shannon"](5, 5, 0), on.board)
    for button in random.choices(["right", "left", "go", "down"], [6, 3, 2, 0.2], k=60):
        on.press(button)
        on.wait(random.random())
    on.press("left", "up")
    on.wait(1)
    assert says(on, "found the goal") and counts(on) == (first.moves, first.bumps)
    step(on, "left")
    assert counts(on) == (first.moves - 1, first.bumps)
    step(on)
    step(on)
    assert says(on, "Run 2 starts")
    on.press("go")
    assert on.until_goal(60) and counts(on) == (trip(first.machine, on.board).moves, 0)


def test_a_run_that_cannot_be_beaten_is_not_asked_to_do_better(present):
    on = present()
    step(on, "up")
    assert says(on, "do better next time") and counts(on)[1] > 0
    step(on)
    step(on, "up")
    assert says(on, "No run can do better") and counts(on) == (shortest(on.board), 0)


def test_quick_clicks_are_each_a_step(present):
    on = present()
    click(on, *[Click.NEXT] * 7)
    on.wait(20)
    assert sum(counts(on)) == 7
    click(on, Click.PREVIOUS, Click.PREVIOUS)
    assert sum(counts(on)) == 5


def test_the_question_comes_before_each_step_and_the_picture_does_not_answer_it(present):
    on = present()
    on.press("back")
    choose(on, "Ask which way next")
    on.press("back")
    for done in range(6):
        step(on)
        assert says(on, "Which way") and sum(counts(on)) == done and "?" in sight.shown(on).split()
        machine = on.scene.timeline.run.machine
        answer = sight.board.needle(
            on.painter.layout.board, on.scene.timeline.run.square, 90 * machine.choose()
        )
        assert answer[0] not in sight.marks(on)
        step(on)
        assert not says(on, "Which way") and sum(counts(on)) == done + 1


def test_the_maze_alone_has_no_words_and_still_answers_a_touch(present):
    on = present(screen={"touch": True})
    click(on, Click.BLANK)
    assert all(len(mark.sprite.text) == 1 for mark in sight.lettering(on))
    on.tap("right")
    on.wait(3)
    click(on, Click.BLANK)
    assert sum(counts(on)) == 1


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)])
def test_a_large_maze_fits_the_screen_and_can_be_skipped_through(present, size):
    on = present("mapper", OPEN_FIELD, screen={"width": size[0], "height": size[1]})
    on.press("up")
    on.wait(5)
    run = trip(machines()["mapper"](32, 9, 0), OPEN_FIELD)
    assert counts(on) == (run.moves, run.bumps) and not on.state()["motors_on"]
    assert all(0 <= mark.x <= size[0] and 0 <= mark.y <= size[1] for mark in sight.marks(on))


def test_a_wall_moved_between_runs_meets_the_old_memory(present):
    on = present()
    on.press("up")
    on.wait(1)
    learned = trip(machines()["shannon"](5, 5, 0), on.board).machine
    path = trip(learned, on.board).path
    changed = on.board.changed([sight.board.Slot.beside(path[3], path[3].towards(path[4]))])
    on.set_board(changed)
    on.wait(2)
    assert says(on, "Run 2 starts")
    on.press("go")
    on.wait(6)
    assert counts(on)[1] > 0


def test_the_maze_that_was_named_outlasts_the_first_reading_of_the_board(visit, tmp_path):
    maze, content = Maze(5, 5, start=Square(2, 2), goals=frozenset({Square(0, 0)})), visit().exhibit.content
    with closing(App(Settings(), content, tmp_path, Random(0), 0.0)) as app:
        app.exhibit.modes.keep_presenting(Talk(maze=maze))  # before the first turn, as the command does
        for now in range(3):
            app.turn(now)
        assert app.exhibit.visit.mazes.shown == maze


def test_it_never_resets_and_is_no_visit(present):
    on = present()
    step(on)
    on.app.tell(Refresh())
    on.do(SetSwitch("back", True))
    on.wait(2)
    on.do(SetSwitch("back", False))
    on.wait(5 * 3600)
    assert sum(counts(on)) == 1


def test_from_maintenance_it_lasts_an_hour_with_the_staff_pages_shut(visit):
    on = visit(staff={"pin": "4071"})
    from_maintenance(on)
    on.do(SetSwitch("key", False))
    step(on)
    for button in ("back", "go"):
        on.do(SetSwitch(button, True))
    on.wait(6)
    for button in ("back", "go"):
        on.do(SetSwitch(button, False))
    on.wait(3580)
    assert on.state()["scene"] == "present" and sum(counts(on)) == 1
    on.wait(20)
    assert on.state()["scene"] == "attract"


def test_the_menu_has_no_reset_either_and_leads_back(visit):
    on = visit()
    from_maintenance(on)
    step(on)
    on.open("dice")
    on.wait(1000)
    assert on.state()["scene"] == "dice"
    on.open("present")
    assert sum(counts(on)) == 1
    on.press("back")
    choose(on, "End the presentation")
    on.open("present")
    assert on.state()["scene"] == "menu"


def test_a_strategy_is_watched_with_what_it_draws_and_keeps_its_memory(present):
    on = present("maps", programs={"maps": FOLDER / "strategies" / "map_maker.py"})
    on.press("up")
    on.wait(1)
    first = counts(on)
    assert says(on, "found the goal") and "maps" in sight.shown(on)
    on.press("go")
    assert on.until_goal(60) and counts(on) < first
    on.press("down", "left")
    assert counts(on) == first


def test_a_strategys_texts_are_on_their_squares(present):
    on = present("feet", programs={"feet": FOLDER / "strategies" / "footprints.py"})
    step(on)
    x, y = on.painter.layout.board.middle(*on.board.start)
    near = [it for it in sight.lettering(on) if abs(it.x - x) < 30 and abs(it.y - y) < 30]
    assert [(it.sprite.text, it.sprite.colour) for it in near] == [("1", INK)]


def test_a_crash_is_shown_and_the_mended_file_is_run_at_the_next_go(present, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "mine.py").write_text("print(walls)")
    on = present("mine", programs={"mine": file})
    assert "NameError" in sight.shown(on) and any("crashed" in line for line in on.printed)
    assert says(on, "program has stopped") and 'File "mine.py"' in sight.shown(on)
    file.write_bytes((FOLDER / "strategies" / "map_maker.py").read_bytes())
    on.press("go")
    assert on.until_goal(120)


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)], ids=str)
@pytest.mark.parametrize("goal", [Square(4, 0), Square(2, 4)], ids=str)
def test_the_goals_sparks_keep_off_the_words(present, size, goal):
    on = present(maze=Maze(5, 5, goals=frozenset({goal})), screen={"width": size[0], "height": size[1]})
    on.press("up")
    on.wait(0.8)
    during = set(sight.marks(on))
    on.wait(3)
    sparks = [mark for mark in during - set(sight.marks(on)) if isinstance(mark.sprite, Disc)]
    layout = on.painter.layout
    assert len(sparks) > 20 and not any(layout.caption.holds((mark.x, mark.y)) for mark in sparks)


def test_a_strategy_drives_the_real_finger_until_the_lid_opens(present):
    programs = {"maps": FOLDER / "strategies" / "map_maker.py"}
    on = present("maps", programs=programs, told={"real": {"finger"}})
    on.press("go")
    on.wait(6)
    assert on.state()["motors_on"] and counts(on)[0] > 0
    on.do(SetSwitch("lid", True))
    on.wait(1)
    stopped = counts(on)
    on.wait(5)
    assert not on.state()["motors_on"] and counts(on) == stopped and says(on, "lid is open")
    on.do(SetSwitch("lid", False))
    on.wait(1)
    on.press("left", "go")
    assert on.until_goal(200)


def test_strategies_join_the_race_and_a_broken_one_does_not_stop_it(present, tmp_path):
    (broken := tmp_path / "broken.py").write_text("1 / 0")
    on = present(programs={"maps": FOLDER / "strategies" / "map_maker.py", "broken": broken})
    on.open("race")
    on.wait(5)
    for _ in range(2):
        on.press("go", "go")
    assert {"maps", "broken", "gave up"} <= {mark.sprite.text for mark in sight.lettering(on)}
    assert sight.row(on, "Second run")[-2:] == [str(shortest(on.board)), "gave up"]
    assert sight.row(on, "Memory, in bits")[-2:] == ["?", "?"]
    assert sum("crashed" in line for line in on.printed) == 1


@pytest.mark.parametrize("options", [["--program", "no-such-program"], ["--machine", "none"], ["large.txt"]])
def test_what_cannot_be_presented_is_refused_before_a_window_opens(theseus, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "large.txt").write_text("+---" * 33 + "+\n|" + "    " * 32 + "   |\n" + "+---" * 33 + "+\n")
    status, _, err = theseus("present", *options)
    assert status == 2 and err.count("\n") == 1 and ("33×1" in err or options != ["large.txt"])
