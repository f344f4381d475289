"""Every screen that the kept scripts visit, in every language."""

from pathlib import Path

import numpy
import pygame
import pytest

from exhibit.host.picture import draw, legend_of, picture
from exhibit.lab import script
from exhibit.screen import palette
from exhibit.screen.fonts import font
from exhibit.screen.layout import layout_for
from exhibit.screen.lettering import SMALLEST
from exhibit.screen.painter import Painter
from exhibit.screen.sprites import Text
from exhibit.stations.registry import stations
from tests.visits.steps import to_the_trick

SCRIPTS = sorted((Path(__file__).parents[1] / "visits" / "scripts").glob("*.txt"))
SHAPES = (1920, 1080), (1080, 1920)
each_script = pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)


def play(on, path, monkeypatch, at_each_shot):
    monkeypatch.setattr(script, "_shoot", lambda on, file: at_each_shot(file.stem))
    for step in script.read_script(path, Path(), say=lambda state: None):
        step(on)


@each_script
@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)], ids=str)
def test_redrawing_what_changed_gives_the_pixels_of_a_full_redraw(visit, monkeypatch, path, size):
    on, drawn = visit(screen={"width": size[0], "height": size[1]}), [-1.0]

    def now_and_then():
        if on.now > drawn[0] + 0.6:
            drawn[0] = on.now
            on.draw()

    def compare(name):
        for _ in range(3):
            on.draw()
            on.wait(1 / 60)
        afresh = Painter(pygame.Surface(size))
        draw(on.exhibit, afresh, on.now)
        assert on.draw().get_buffer().raw == afresh.surface.get_buffer().raw, name

    on.each_turn = now_and_then
    play(on, path, monkeypatch, compare)


@pytest.mark.parametrize("name", [path.stem for path in SCRIPTS if path.stem in stations()])
def test_a_stations_script_shows_that_station(visit, monkeypatch, name):
    on, shown = visit(), set()
    play(on, SCRIPTS[0].with_name(f"{name}.txt"), monkeypatch, lambda _: shown.add(on.scene.name))
    assert name in shown


def ink(mark):
    text = mark.sprite
    height = font(text.font, text.size).point_size * 0.67
    return pygame.FRect(mark.x + 1, mark.y - height, text.width - 2, height)


@each_script
@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_texts_are_large_enough_whole_apart_and_on_the_screen(visit, monkeypatch, path, language):
    on = visit(visit={"language": language})

    def look_at(layout, name):
        layers = picture(on.exhibit, layout, on.now)[-1 if on.exhibit.idle.warning else 0 :]
        texts = [
            mark for layer in layers for mark in layer if isinstance(mark.sprite, Text) and mark.sprite.text
        ]
        places = [ink(mark) for mark in texts]
        for index, (mark, place) in enumerate(zip(texts, places, strict=True)):
            assert mark.sprite.size >= SMALLEST, (name, mark)
            assert pygame.Rect(20, 20, layout.screen.width - 40, layout.screen.height - 30).contains(place), (
                name,
                mark,
            )
            assert [texts[other].sprite.text for other in place.collidelistall(places[:index])] == [], (
                name,
                mark,
            )
        assert legend_of(on.exhibit, layout).gap >= 12, name

    play(on, path, monkeypatch, lambda name: [look_at(layout_for(*size), (name, size)) for size in SHAPES])


def luminance(colours):
    """As WCAG 2 defines it."""
    shares = numpy.asarray(colours) / 255
    return numpy.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


def contrast(one, other):
    darker, lighter = sorted(luminance([one, other]))
    return (lighter + 0.05) / (darker + 0.05)


@each_script
def test_each_text_stands_out_from_what_is_really_behind_it(visit, monkeypatch, path):
    on, painter = visit(), Painter(pygame.Surface((1920, 1080)))

    def look(name):
        layers = on.picture()
        painter.paint(
            [tuple(mark for mark in layer if not isinstance(mark.sprite, Text)) for layer in layers]
        )
        for layer in layers[-1 if on.exhibit.idle.warning else 0 :]:
            for mark in layer:
                if isinstance(mark.sprite, Text) and mark.sprite.text and mark.sixteenths >= 16:
                    behind = painter.surface.get_at(ink(mark).center)[:3]
                    assert contrast(mark.sprite.colour, behind) >= 4.5, (name, mark.sprite.text, behind)

    play(on, path, monkeypatch, look)


@pytest.mark.parametrize("colour", ["FAINT", "WALL", "AMBER", "BLUE", "GREEN", "RED"])
@pytest.mark.parametrize("ground", ["GROUND", "PANEL", "FLOOR"])
def test_drawings_stand_out_three_to_one(colour, ground):
    assert contrast(getattr(palette, colour), getattr(palette, ground)) >= 3


def flashing_share(frames):
    """WCAG 2's general flash rule, for one second of frames: the largest share of any third-by-third of the
    screen that swings by a tenth of full brightness more than three times there and back. A quarter is the limit.
    """
    anchor, way, swings = frames[0], numpy.zeros_like(frames[0]), numpy.zeros_like(frames[0])
    for frame in frames[1:]:
        change = frame - anchor
        turned = (abs(change) >= 0.1) & (numpy.sign(change) != way)
        swings += turned
        way = numpy.where(turned, numpy.sign(change), way)
        anchor = numpy.where(turned | (numpy.sign(change) == way), frame, anchor)
    flashing, (width, height) = swings > 6, swings.shape
    windows = numpy.lib.stride_tricks.sliding_window_view(flashing, (width // 3, height // 3))
    return windows[::4, ::4].mean(axis=(2, 3)).max()


def test_the_flash_rule_catches_a_strobe():
    assert flashing_share([numpy.full((30, 30), frame // 3 % 2 * 0.5) for frame in range(30)]) == 1


@pytest.mark.parametrize(("entry", "presses"), [("shannon", ["go"]), ("no goal", [])])
def test_at_top_speed_nothing_large_flashes(visit, entry, presses):
    on, frames = visit(screen={"width": 800, "height": 480}), []
    on.open(entry)
    on.press(*presses, "up", "up")
    for _ in range(120):
        on.wait(1 / 40)
        frames.append(luminance(pygame.surfarray.array3d(on.draw())[::4, ::4]))
    assert on.state()["moves"] > 10
    assert max(flashing_share(frames[start : start + 41]) for start in range(0, 80, 10)) < 0.05


def test_with_reduced_motion_nothing_moves_while_it_waits(visit):
    for calm in (True, False):
        on = visit(visit={"reduced_motion": calm})
        to_the_trick(on)
        assert (on.picture() == picture(on.exhibit, on.painter.layout, on.now + 0.3)) is calm
