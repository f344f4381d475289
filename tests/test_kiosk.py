"""The window, the keyboard and the mouse, through the kiosk's own turn."""

import math
from itertools import pairwise

import pygame
import pytest

from exhibit.core.events import EntryChosen
from exhibit.core.faults import Fault
from exhibit.host import kiosk as kiosk_module
from exhibit.host.settings import ScreenSettings, Settings
from exhibit.host.touchscreen import live_targets
from exhibit.screen import window
from exhibit.screen.layout import layout_for
from exhibit.screen.sprites import Group
from exhibit.stations.reader.school import school_of
from hardware.causes import Cause
from hardware.settings import ButtonSettings
from tests.visits.steps import slot, sq


@pytest.fixture
def open_kiosk(tmp_path, monkeypatch):
    clock, opened = [0.0], []
    monkeypatch.setattr(kiosk_module, "monotonic", lambda: clock[0])

    def start(driver="virtual", **screen):
        kiosk = kiosk_module.Kiosk(
            Settings(screen=ScreenSettings(960, 540, **screen), buttons=ButtonSettings(driver)), tmp_path
        )

        def wait(seconds):
            for _ in range(round(seconds / 0.02)):
                clock[0] += 0.02
                kiosk.turn()

        opened.append(kiosk)
        wait(0.1)
        return kiosk, kiosk.app.exhibit, wait

    yield start
    for kiosk in opened:
        kiosk.app.close()


def type_key(key, **more):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=key, **more))


def click(point, button=1):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=(point[0] / 2, point[1] / 2), button=button))


def test_enter_is_go_and_f2_is_the_key(open_kiosk):
    _, exhibit, wait = open_kiosk()
    type_key(pygame.K_RETURN)
    wait(0.1)
    assert exhibit.scene.runs.under_way
    for scene in ("maintenance", "attract"):
        type_key(pygame.K_F2)
        wait(0.2)
        assert exhibit.scene.name == scene


def test_the_mouse_moves_walls_goal_and_start_and_presses_buttons(open_kiosk):
    _, exhibit, wait = open_kiosk()
    walls = exhibit.visit.mazes.shown.walls
    click((1400, 300))
    wait(0.1)
    click(layout_for(1920, 1080).board.slot_middle(slot("D5 east")))
    click(layout_for(1920, 1080).board.middle(*sq("B2")))
    click(layout_for(1920, 1080).board.middle(*sq("C4")), button=3)
    wait(0.6)
    assert (
        exhibit.visit.mazes.shown.walls ^ walls,
        exhibit.visit.mazes.shown.goals,
        exhibit.visit.mazes.shown.start,
    ) == (
        {slot("D5 east")},
        {sq("B2")},
        sq("C4"),
    )
    click((84, 1018))
    wait(0.1)
    assert exhibit.scene.runs.under_way


def test_a_display_missing_at_boot_is_reported_and_taken_when_it_comes(open_kiosk, monkeypatch):
    with monkeypatch.context() as unplugged:
        unplugged.setenv("SDL_VIDEODRIVER", "no such driver")
        pygame.display.quit()
        kiosk, exhibit, wait = open_kiosk()
        wait(1)
        assert Fault(Cause.NO_DISPLAY) in exhibit.faults.all
    wait(window.RETRY)
    assert Fault(Cause.NO_DISPLAY) not in exhibit.faults.all
    assert kiosk.window.painter.surface.get_at((250, 250))[:3] != (0, 0, 0)


def test_closing_the_window_ends_it(open_kiosk):
    kiosk, _, wait = open_kiosk()
    pygame.event.post(pygame.Event(pygame.QUIT))
    wait(0.1)
    assert kiosk.keyboard.quitting


@pytest.mark.parametrize(
    ("key", "scancode"),
    [(ord("д"), pygame.KSCAN_L), (ord("λ"), pygame.KSCAN_L), (pygame.K_l, pygame.KSCAN_P)],
)
def test_l_changes_the_language_on_russian_greek_and_dvorak_keyboards(open_kiosk, key, scancode):
    _, exhibit, wait = open_kiosk()
    type_key(key, scancode=scancode)
    wait(0.1)
    assert exhibit.visit.visitor.language.code != "en"


@pytest.mark.parametrize("installed", [False, True])
def test_a_laptops_full_screen_has_a_pointer_and_a_way_out_and_the_kiosks_has_neither(
    open_kiosk, monkeypatch, installed
):
    monkeypatch.setattr(kiosk_module, "is_installed_service", lambda: installed)
    kiosk, _, wait = open_kiosk(fullscreen=True)
    assert pygame.mouse.get_visible() != installed
    type_key(pygame.K_F11)
    type_key(pygame.K_q, mod=0)
    wait(0.1)
    assert (kiosk.window.size == (960, 540)) != installed
    assert not kiosk.keyboard.quitting
    type_key(pygame.K_q, mod=pygame.KMOD_LCTRL)
    wait(0.1)
    assert kiosk.keyboard.quitting != installed


def test_a_finger_presses_go_on_a_turned_screen(open_kiosk):
    kiosk, exhibit, wait = open_kiosk(fullscreen=True, rotate=90, touch=True)
    painter = kiosk.window.painter
    x, y = painter.pixels(dict(live_targets(exhibit, painter.layout, 0))["go"]).center
    place = {"x": 1 - y / painter.surface.height, "y": x / painter.surface.width}
    for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
        pygame.event.post(pygame.Event(kind, touch_id=1, finger_id=1, **place))
        wait(0.1)
    assert exhibit.scene.runs.under_way


def test_with_a_usb_panel_every_key_is_the_panels_but_f11(open_kiosk):
    kiosk, exhibit, wait = open_kiosk("usb", fullscreen=True)
    wait(2)
    for key, scancode in (pygame.K_q, pygame.KSCAN_Q), (pygame.K_F2, pygame.KSCAN_F2), (pygame.K_F11, 68):
        type_key(key, scancode=scancode, mod=pygame.KMOD_LCTRL)
        wait(0.2)
    assert "Up" in exhibit.visit.visitor.language.say(exhibit.caption().headline)
    assert kiosk.window.size == (960, 540) and not kiosk.keyboard.quitting


def test_a_touch_screen_that_appears_as_a_mouse_presses_where_it_is_touched(open_kiosk, monkeypatch):
    kiosk, exhibit, wait = open_kiosk(touch=True)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "KMSDRM")
    painter = kiosk.window.painter
    go = painter.pixels(dict(live_targets(exhibit, painter.layout, 0))["go"]).center
    for kind, place in (
        (pygame.MOUSEBUTTONDOWN, (9, 99)),
        (pygame.MOUSEMOTION, go),
        (pygame.MOUSEBUTTONUP, go),
    ):
        pygame.event.post(pygame.Event(kind, pos=place, button=1))
    wait(0.1)
    assert exhibit.scene.runs.under_way


def test_the_reader_has_its_lessons_while_nobody_is_there_and_not_during_a_visit(open_kiosk, monkeypatch):
    kiosk, exhibit, wait = open_kiosk()
    school = school_of(exhibit.visit)
    del kiosk.homework[:2]  # the first looks and the relays' practice, which nobody can see

    def sleep(times):
        with monkeypatch.context() as clock:
            for _ in range(times):
                clock.setattr(kiosk_module, "monotonic", iter([kiosk.app.now - 1e-3, math.inf]).__next__)
                kiosk.sleep()

    sleep(50)
    assert 0 < (begun := school.done(with_large=False)) < 1
    type_key(pygame.K_RETURN)
    wait(0.1)
    sleep(3)
    assert exhibit.modes.attended and school.done(with_large=False) == begun


def test_first_looks_leave_no_trace_and_spare_a_station_its_slow_painting(open_kiosk, monkeypatch):
    kiosk, exhibit, wait = open_kiosk()
    shown, told = pygame.image.tobytes(kiosk.window.painter.surface, "RGB"), []
    with monkeypatch.context() as parts:
        parts.setattr(kiosk.app, "do", told.append)
        for _ in kiosk.homework[0]:
            pass
    assert not told and exhibit.scene.name == "attract" and not exhibit.visit.visitor.number
    assert pygame.image.tobytes(kiosk.window.painter.surface, "RGB") == shown
    painted, paint = [], Group.paint
    monkeypatch.setattr(Group, "paint", lambda *given: painted.append(given) or paint(*given))
    kiosk.app.tell(EntryChosen("wallace"))
    wait(0.1)
    assert exhibit.scene.name == "wallace" and not painted


def test_a_press_is_drawn_at_once_and_a_run_no_oftener_than_the_display_refreshes(open_kiosk, monkeypatch):
    kiosk, _, _ = open_kiosk()
    shown, now = [], kiosk.app.now
    monkeypatch.setattr(kiosk_module, "monotonic", lambda: now)
    monkeypatch.setattr(kiosk, "show", lambda changed: shown.append(now))
    type_key(pygame.K_RETURN)
    for _ in range(1500):
        now += 0.002
        kiosk.turn()
    assert len(shown) > 30 and min(b - a for a, b in pairwise(shown)) >= kiosk_module.FRAME
    for _ in range(2):
        now += 0.002
        type_key(pygame.K_l)
        kiosk.turn()
        assert shown[-1] == now
