"""The kept scripts that use nothing but touch, on a wide screen and an upright one."""

import json
from pathlib import Path

import pytest

from exhibit.lab import script
from exhibit.screen.layout import SMALLEST_TARGET
from exhibit.stations.registry import stations

SCRIPTS = Path(__file__).with_name("scripts")
each_shape = pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)], ids=["wide", "upright"])


def play(kiosk, monkeypatch, name, size):
    """Gives each `state`. Every screen on the way is held to the rules for targets."""
    on, states, path = kiosk({"width": size[0], "height": size[1]}), [], SCRIPTS / f"{name}.txt"
    verbs = {line.split()[0] for line in path.read_text().splitlines()}
    assert verbs <= {"#", "tap", "touch", "drag", "wait", "until", "shot", "state"}
    monkeypatch.setattr(script, "_shoot", lambda on, file: on.draw())
    for step in script.read_script(path, Path(), lambda text: states.append(json.loads(text))):
        step(on)
        targets = on.targets()
        for name, place in targets.items():
            assert min(place.size) >= SMALLEST_TARGET, (on.scene.name, name)
            assert on.painter.surface.get_rect().contains(place), (on.scene.name, name)
        assert {button for control in on.exhibit.controls() for button in control.does} <= targets.keys()
        assert on.scene.badge is None
    return states


@each_shape
def test_the_three_acts(kiosk, monkeypatch, size):
    tricked, own_maze, still_here = play(kiosk, monkeypatch, "three_acts", size)
    assert tricked["act"] == "trick" and "24 moves" in tricked["caption"]
    assert (own_maze["act"], own_maze["goals"]) == ("trick", ["C3"])
    assert still_here["walls"] == own_maze["walls"] and "still there" not in still_here["caption"]


@each_shape
def test_every_station(kiosk, monkeypatch, size):
    states = {state["scene"]: state for state in play(kiosk, monkeypatch, "stations", size)}
    assert {name for name, it in stations().items() if it.views} - {"shannon"} <= states.keys()
    assert "It reads: L" in states["reader"]["caption"]
    assert states["volume"]["volume"] == 3


@each_shape
def test_by_ear(kiosk, monkeypatch, size):
    (state,) = play(kiosk, monkeypatch, "by_ear", size)
    assert state["scene"] == "shannon" and state["moves"] + state["bumps"] > 0


@each_shape
def test_staff(kiosk, monkeypatch, size):
    assert [(it["scene"], it["volume"]) for it in play(kiosk, monkeypatch, "staff", size)] == [
        ("maintenance", 6),
        ("attract", 9),
    ]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("tap 1 2 3", 2, "two numbers"),
        ("tap 1920 5", 2, "off the screen"),
        ("tap -4 5", 2, "off the screen"),
        ("drag 1 2 3", 2, "write this as: drag"),
        ("tap listn", 1, "did you mean listen?"),
    ],
)
def test_a_wrong_step_is_explained(theseus, tmp_path, line, status, words):
    (tmp_path / "visit.txt").write_text(line)
    code, _, error = theseus("play", tmp_path / "visit.txt")
    assert code == status and "line 1" in error and words in error
