"""The benchmark runs, and its baseline is fair. No test here judges a time."""

import json
import math
from contextlib import closing
from statistics import mean

import pygame
import pytest

from exhibit.host.picture import draw
from exhibit.lab.bench import frames, suite
from exhibit.lab.bench.baseline import FullRedraw
from exhibit.lab.bench.figure import Figure, percentile
from exhibit.screen.painter import Painter
from exhibit.stations.registry import stations


@pytest.mark.parametrize(
    ("module", "count"),
    [
        ("frames", 3 * len(stations()) + 1),
        ("latency", 4),
        ("idle", 2),
        ("lateness", 2),
        ("memory", 1),
        ("launch", 1),
    ],
)
def test_each_measurement_gives_its_figures(monkeypatch, module, count):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    found = suite.measure(module, 0.1 if module == "frames" else 0.02)
    assert len(found) == count
    assert all(0 <= it.value < math.inf for it in found if isinstance(it, Figure))


@pytest.mark.parametrize(("value", "status"), [(0.9, 0), (1.1, 1)])
def test_a_missed_goal_is_the_exit_status_and_a_figure_without_one_is_not(
    theseus, monkeypatch, value, status
):
    monkeypatch.setattr(suite, "choose_display", lambda: "none")
    monkeypatch.setattr(
        suite, "measure", lambda *_: [Figure("judged", value, 1), Figure("told", 5, None, "ms")]
    )
    assert ("MISS" in theseus("bench", "--only", "idle")[1]) == bool(status)
    got, out, _ = theseus("bench", "--only", "idle", "--json")
    assert (got, [it["met"] for it in json.loads(out)["figures"]]) == (status, [not status, True])


@pytest.mark.parametrize("station", stations())
def test_the_baseline_shows_our_picture(visit, station):
    on = visit()
    usual = FullRedraw(pygame.Surface(on.painter.surface.size))
    on.open(station)
    on.press("go")
    for _ in range(3):
        on.wait(0.7)
        assert draw(on.exhibit, usual, on.now) == [usual.surface.get_rect()]
        assert pygame.image.tobytes(usual.surface, "RGB") == pygame.image.tobytes(on.draw(), "RGB")


@pytest.mark.parametrize("station", stations())
def test_a_frame_of_a_run_uploads_little_of_the_screen(station):
    with closing(frames.open_window()) as window:
        uploaded = frames.uploads(frames.play(station, window, Painter, 400))
    assert 0 < mean(uploaded) <= 3 and percentile(uploaded, 95) <= 10
