"""Explore and Remember on the reference cabinet, from a press of Go.

Everything from the button's event to the bytes on the serial line is the exhibit's own: scene, machine, run,
finger, guard and GRBL driver. Beyond that are models of GRBL and the gantry. Buttons and board are virtual.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from exhibit.host.content import ours
from exhibit.host.settings import Settings
from exhibit.lab.bench.figure import Figure, Findings
from exhibit.lab.bench.live import Timed
from exhibit.lab.models.cabinet import PlotterPins
from exhibit.lab.rehearsal import Rehearsal
from exhibit.maze.generate import bushy, corridors, with_loops
from exhibit.maze.grid import Maze
from hardware.reference.settings import SETTINGS as REFERENCE_BUILD

GOAL = 40.0
MAZES = 21
PATIENCE = 600.0


class TwoActs(Struct, frozen=True):
    """Seconds from each press of Go to the bell."""

    explore: float
    remember: float

    @property
    def seconds(self) -> float:
        return self.explore + self.remember


def with_reference_finger(settings: Settings, folder: Path) -> Settings:
    finger = REFERENCE_BUILD["finger"] | {"port": str(folder / "plotter*")}
    return replace(settings, finger=msgspec.convert(finger, type(settings.finger)))


@contextmanager
def kiosk_with_finger() -> Iterator[Timed]:
    """On the real clock, with the finger's processes. Its gantry has the partitions of the first maze."""
    with TemporaryDirectory() as data:
        settings = with_reference_finger(Settings(), Path(data))
        # As plain numbers, or the motion process would have to load the mazes' code.
        walls = [((column, row), int(side)) for (column, row), side in ours().mazes[0].walls]
        kiosk = Timed(
            settings, Path(data), open_pins=partial(PlotterPins, settings.finger, walls, time.monotonic)
        )
        with closing(kiosk.app):
            yield kiosk


@contextmanager
def on_the_cabinet(maze: Maze) -> Iterator[Rehearsal]:
    """On the virtual clock, and attracting. The finger is in its bay, without power."""
    with TemporaryDirectory() as data:
        settings, on = with_reference_finger(Settings(), Path(data)), None
        pins = PlotterPins(settings.finger, maze.walls, lambda: on.now if on else 0.0, settings.gpio)
        with closing(pins), closing(on := Rehearsal(settings, Path(data), factory=pins)):
            on.set_board(maze)
            on.wait(1)
            yield on
    if pins.gantry.breaches:
        raise RuntimeError(f"a safety rule was broken: {', '.join(pins.gantry.breaches)}")


def two_acts(maze: Maze) -> TwoActs:
    """Go is pressed, and pressed again as soon as the bell rings."""
    with on_the_cabinet(maze) as on:
        return TwoActs(_act(on), _act(on))


def _act(on: Rehearsal) -> float:
    began = on.now
    on.press("go")
    if not on.until_goal(PATIENCE) or on.state()["on_screen"]:
        raise RuntimeError("the cabinet's finger did not reach the goal")
    return on.now - began


def random_maze(seed: int) -> Maze:
    """With a random start and goal. Half wind and half branch, and half of each have loops."""
    random = Random(seed)
    return with_loops(random, (corridors, bushy)[seed % 2](random), random.choice([0, 0, 2, 5]))


def measure(scale: float) -> Findings:
    acts = two_acts(ours().mazes[0])
    others = [two_acts(random_maze(seed)).seconds for seed in range(max(1, round(MAZES * scale)))]
    detail = (
        f"{acts.explore:.1f} + {acts.remember:.1f} s on the first maze; a median of {median(others):.1f} s "
        f"over {len(others)} random ones, from {min(others):.1f} to {max(others):.1f}"
    )
    return [Figure("Explore and Remember, reference cabinet", acts.seconds, GOAL, "s", detail)]
