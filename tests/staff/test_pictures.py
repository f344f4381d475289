"""The screens that no script can reach. Each shot is written to the test's folder: see pytest's `--basetemp`."""

from itertools import combinations

import pygame
import pytest

from exhibit.core.usb import UsbInput, UsbState
from exhibit.lab.script import parse
from tests.screen.test_pictures import ink
from tests.visits.sight import lettering, shown

each_screen = pytest.mark.parametrize(
    ("language", "size"),
    [
        ("en", (1920, 1080)),
        ("de", (1080, 1920)),
        ("fr", (1024, 768)),
        ("es", (800, 480)),
    ],
    ids=lambda it: it if isinstance(it, str) else str(it[0]),
)


@pytest.fixture
def play(tmp_path):
    """At each shot, every text must be on the screen and clear of the others."""

    def play(on, steps):
        for step in parse(steps.replace("; ", "\n"), shots=tmp_path / "shots"):
            step(on)
            if step.verb == "shot":
                places = [(ink(mark), mark.sprite.text) for mark in lettering(on) if mark.sprite.text]
                screen = pygame.FRect(on.painter.layout.screen[:4])
                assert [text for place, text in places if not screen.contains(place)] == [], step.line
                assert [(a[1], b[1]) for a, b in combinations(places, 2) if a[0].colliderect(b[0])] == []

    return play


@each_screen
def test_assigning_a_usb_panel(visit, play, language, size):
    def panel(*closed):
        on.app.tell(UsbState(closed=frozenset(UsbInput("0079:0006", f"button {it}") for it in closed)))
        on.wait(0.2)

    def press(*buttons):
        for button in buttons:
            panel(button)
            panel()

    on = visit(told={"usb": True}, screen={"width": size[0], "height": size[1]}, visit={"language": language})
    play(on, "key on; wait 1; choose Assign the buttons; choose Assign the buttons")
    panel()
    play(on, "shot assign-first")
    press(0, 1, 2, 2)
    play(on, "shot assign-taken")
    assert language != "en" or "Which is “Down”? That one is taken." in shown(on)
    press(3, 4, 5, 0, 7)
    play(on, "shot assign-key")
    press(2)
    assert language != "en" or "Turn the key on, then off That one is taken." in shown(on)
    press(8)
    panel(4)
    play(on, "shot assign-last")
    assert on.state()["scene"] == "assigning"
    assert language != "en" or ("Language Not fitted" in shown(on) and "Are they right?" in shown(on))


@each_screen
def test_the_stick_and_the_pin_on_a_touch_screen(visit, play, tmp_path, language, size):
    (content := tmp_path / "data/stick/Riverside/content").mkdir(parents=True)
    (content / "museum.toml").write_text('name = "Riverside"\naccent = "navy"')
    screen = {"touch": True, "width": size[0], "height": size[1]}
    on = visit(data=tmp_path / "data", screen=screen, staff={"pin": "4071"}, visit={"language": language})
    play(on, "touch corner for 4.5; tap 1; tap 2; shot pin; tap enter; shot pin-refused; wait 2")
    play(on, "tap 4; tap 0; tap 7; tap 1; tap enter; shot touch-health")
    play(on, "choose Settings; choose Volume; shot touch-volume")
    assert ("1/2" in shown(on)) == ("8 9 10" not in shown(on))
    play(on, "tap back; tap back")
    play(on, "choose USB stick; choose Copy a backup; shot stick-done; tap back")
    play(
        on,
        "choose Restore a backup; shot stick-backups; choose Backup; shot stick-confirm; tap back; tap back",
    )
    play(on, "choose Take content; choose This content; choose Take content; shot stick-refused")
    assert "museum.toml: accent:" in shown(on)
