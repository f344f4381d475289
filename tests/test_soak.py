"""The soak passes on the exhibit as it is, and each of its rules catches a bug planted for it."""

import json
import math
import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from exhibit.core.commands import ReadUsage
from exhibit.core.events import Button
from exhibit.core.faults import Fault
from exhibit.core.texts import Caption, Language, action, body, headline
from exhibit.host import picture
from exhibit.host.bookkeeper import Bookkeeper
from exhibit.host.exhibit import Exhibit
from exhibit.host.modes import Modes
from exhibit.host.settings import Settings
from exhibit.lab.soak import life, people, run
from exhibit.lab.soak.person import Person
from exhibit.lab.soak.rules import Rule
from exhibit.pages.menu.scene import MORE, TURN, Menu, every_entry
from exhibit.pages.staff.maintenance import Maintenance
from exhibit.stations.registry import stations
from exhibit.visit import idle, maze_run
from exhibit.visit.finger import SharedFinger
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.mazes import Mazes
from exhibit.visit.scene import Control
from exhibit.visit.visit import Visit
from hardware.causes import Cause
from hardware.finger.virtual import World


@pytest.fixture
def soak(theseus):
    def call(*args):
        status, out, _ = theseus("soak", "--json", *args)
        findings = json.loads(out)
        assert status == (0 if findings["passed"] else 1)
        return findings

    return call


def test_a_short_soak_passes_and_leaves_the_museums_records_alone(theseus, soak, tmp_path):
    data, script = tmp_path / "data", tmp_path / "visit.txt"
    script.write_text("press go\nestop on\nwait 1\n")
    theseus("play", script, "--data", data)
    before = {path: path.read_bytes() for path in data.iterdir()}
    findings = soak("--visits", 60, "--data", data)
    assert findings["failure"] is None and findings["visits"] == sum(findings["people"].values()) == 60
    assert {"Attract", "Demonstration", "Menu", "Editor", "Maintenance"} <= findings["scenes"].keys()
    assert findings["faults"] and findings["frames"] > 60 and findings["exhibit_hours"] > 1
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_the_words_say_what_was_played(theseus):
    status, out, err = theseus("soak", "--visits", 4)
    assert status == 0 and out.startswith("Every rule held in 4 visits") and "0/4" in err


def test_looking_at_the_state_breaks_no_rule(soak, tmp_path):
    (script := tmp_path / "script.txt").write_text("state\npress go\nwait 400\nstate\nwait 1\n")
    assert soak("--replay", script)["failure"] is None


def test_bad_input_is_refused(theseus, tmp_path):
    (file := tmp_path / "file").write_text("jump\n")
    for args in (["--visits", 0], ["--data", file / "below"], ["--replay", file], ["--config", file]):
        status, out, err = theseus("soak", *args)
        assert (status, out, err.count("\n")) == (2, "", 1)


def test_explorers_choose_every_entry_in_the_menu(tmp_path):
    chosen = set()
    with life.living(Settings(), tmp_path, 0, Counter()) as living:
        person = Person(living, Random(0))
        living.play("press back")
        menu, press = living.on.scene, person.press

        def press_within_the_menu(button):
            if button is Button.GO and menu.entry.name not in (MORE, TURN):
                chosen.add(menu.entry.name)
                if menu.entry.name not in ("volume", "history", *stations()):
                    press(Button.BACK)
            else:
                press(button)

        person.press = press_within_the_menu
        ours = {entry.name for entry in every_entry(stations())} - {"welcome"}  # that one is a museum's own
        for _ in range(3000):
            person.choose(menu)
            if chosen == ours:
                break
    assert chosen == ours


def test_a_mender_puts_the_finger_back_to_work(tmp_path):
    with life.living(Settings(), tmp_path, 0, Counter()) as living:
        living.play("fault jam on", "press go", "wait 60", "estop on", "wait 1")
        living.on.exhibit.tools.choose(without_board=True, unused_slots=frozenset({"A1 north"}))
        assert len(living.on.exhibit.faults.serious) == 2
        people.mends(Person(living, Random(0)))
        assert living.on.visit.finger.can_run and not living.on.exhibit.choices.chosen.unused_slots


def test_a_whole_life_ends_in_the_same_state_when_another_process_plays_its_script(tmp_path):
    with life.living(Settings(), tmp_path, 7, Counter()) as living:
        person = Person(living, Random(7))
        for story, _ in people.PEOPLE.values():
            story(person)
            person.leave()
        living.play("press go", "wait 20")
        state = living.on.state()
    (script := tmp_path / "life.txt").write_bytes(living.script + b"state\n")
    command = [sys.executable, "-m", "exhibit", "play", script, "--seed", "7"]
    played = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert json.loads(played.stdout) == state


def test_a_failure_prints_a_short_script_with_which_play_meets_the_same_bug(
    theseus, tmp_path, monkeypatch, caplog
):
    def unlucky(mazes):
        return mazes.ours[1] if mazes._random.random() < 0.5 else {}["planted"]

    monkeypatch.setattr(Mazes, "another", unlucky)
    status, out, _ = theseus("soak", "--visits", 100)
    assert status == 1 and "KeyError: 'planted'" in out
    assert len([line for line in out.splitlines() if not line.startswith("#")]) < 40
    (script := tmp_path / "failure.txt").write_text(out)
    advised = out.partition("theseus play FILE")[2].splitlines()[0].split()
    assert theseus("play", script, *advised, "--shots", tmp_path)[0] == 0
    assert [repr(record.exc_info[1]) for record in caplog.records if record.exc_info] == [
        "KeyError('planted')"
    ]
    assert (tmp_path / "failure.png").exists()


def after(kind, name, act):
    """The method works as before, and then does this as well."""
    method = getattr(kind, name)

    def both(self, *args):
        result = method(self, *args)
        act(self)
        return result

    return kind, name, both


def keeping(part):
    """The reset keeps this much of the visit."""
    forget = Visit.forget

    def faulty(visit, volume):
        level, scenes = visit.visitor.level, dict(visit.scenes)
        forget(visit, volume)
        if part == "speed":
            visit.visitor.level = level
        else:
            visit.scenes.update(scenes)

    return Visit, "forget", faulty


def saying(text, **values):
    return Menu, "caption", lambda menu: Caption(headline("Menu"), body(text, **values))


def offering(*controls):
    return Menu, "controls", lambda menu: controls


def for_ever(*_):
    while True:
        pass


def heedless(machine, maze, square, orders=maze_run.orders):
    """It still heeds the rim, beyond which the circuit has no switches."""
    return orders(machine, maze.changed(maze.walls), square)


def unguarded(world):
    world.permit = True


def asks_again(exhibit):
    if exhibit.scene.name == "menu":
        exhibit.tools.do(ReadUsage())


def foreign(visit):
    visit.visitor.speak(Language("xx", visit.visitor.language.fonts))


GO = Control(action("Go"), go=lambda: None)
MENU, WALK_OFF = "press back", "press back\nwait 200"
PLANTED = {
    "scene": (Rule.CRASH, (Menu, "_move", lambda *_: 1 / 0), "press back\npress down"),
    "view": (Rule.CRASH, (picture, "view", lambda *_: 1 / 0), "wait 1"),
    "placeholder": (Rule.CRASH, saying("{missing}"), MENU),
    "hang": (Rule.HANG, (Menu, "enter", for_ever), MENU),
    "past deadline": (Rule.SPIN, (Menu, "deadline", -math.inf), MENU),
    "endless commands": (Rule.SPIN, after(Exhibit, "_tick", asks_again), MENU),
    "permit": (Rule.FINGER, after(World, "drive", unguarded), "press go\nlid open\nwait 1"),
    "late reset": (Rule.RESET, (idle, "WARNING_SECONDS", 125), WALK_OFF),
    "always busy": (Rule.RESET, (Menu, "busy", True), "press back\nwait 2000"),
    "forgotten key": (Rule.RESET, (idle, "STAFF_SECONDS", math.inf), "key on\nwait 400"),
    "speed": (Rule.FORGET, keeping("speed"), "press go\npress up\nwait 300"),
    "volume": (Rule.FORGET, after(Visit, "forget", lambda visit: visit.sounds.set_volume(1)), WALK_OFF),
    "language": (Rule.FORGET, after(Visit, "forget", foreign), WALK_OFF),
    "memory": (Rule.FORGET, keeping("scenes"), WALK_OFF),
    "no parking": (
        Rule.REST,
        (SharedFinger, "park", lambda *_, **__: None),
        "press go\nwait 5\nhold back\nwait 20",
    ),
    "back door": (
        Rule.KEY,
        after(Modes, "attend", lambda it: it.tools.visit.navigator.show(Maintenance(it.tools))),
        "press back",
    ),
    "dead key": (Rule.KEY, (Modes, "turn_key", lambda *_: None), "key on"),
    "no Go": (Rule.GO, offering(), MENU),
    "idle Go": (Rule.GO, offering(GO), "press back\npress go"),
    "no arrival": (Rule.ARRIVAL, (MazeRun, "_give_order", lambda _: None), "press go\nuntil goal 100"),
    "ghost": (Rule.WALLS, (maze_run, "orders", heedless), "lid open\npress go\nwait 30"),
    "Go twice": (Rule.CONTROLS, offering(GO, GO), MENU),
    "too long": (Rule.WORDS, saying("On and on. " * 30), MENU),
    "insides": (Rule.WORDS, saying("{what}", what=object()), MENU),
    "false alarm": (
        Rule.FAULTS,
        after(Modes, "attend", lambda it: it.tools.faults.begin(Fault(Cause.JAM))),
        "press go",
    ),
    "lost visit": (Rule.RECORDS, (Bookkeeper, "note_visit", lambda *_, **__: None), "press go"),
}


@pytest.mark.parametrize(("rule", "bug", "lines"), PLANTED.values(), ids=PLANTED)
def test_each_rule_catches_its_bug_and_holds_without_it(soak, tmp_path, monkeypatch, rule, bug, lines):
    (script := tmp_path / "script.txt").write_text(lines)
    assert soak("--replay", script)["failure"] is None
    monkeypatch.setattr(*bug)
    if rule is Rule.HANG:
        monkeypatch.setattr(life, "HANG_SECONDS", 0.3)
    failure = soak("--replay", script)["failure"]
    assert failure["rule"] == rule
    script.write_text(failure["script"])
    assert soak("--replay", script)["failure"]["rule"] == rule


def test_an_exhibit_that_keeps_a_little_of_each_turn_is_caught(soak, monkeypatch):
    monkeypatch.setattr(run, "LONG_SHARE", 1)
    monkeypatch.setattr(people, "PEOPLE", {"walks off": (people.walks_off, 1)})
    assert soak("--visits", 24)["failure"] is None
    monkeypatch.setattr(*after(Exhibit, "_tick", lambda it: vars(it).setdefault("log", []).append(bytes(50))))
    assert soak("--visits", 24)["failure"]["rule"] == Rule.MEMORY


def test_a_process_that_grows_is_caught(soak, monkeypatch):
    hoard = []
    monkeypatch.setattr(run, "WARM_UP", 1)
    monkeypatch.setattr(people, "PEOPLE", {"hoarder": (lambda person: hoard.append(b"x" * (40 << 20)), 1)})
    assert "the process grew" in soak("--visits", 3)["failure"]["detail"]
