"""The whole way on real drivers, against models of the parts at their pins."""

from random import Random

import msgspec
import pytest
from gpiozero.pins.mock import MockFactory

from exhibit.host.content import ours
from exhibit.host.settings import Settings
from exhibit.lab.models.carriage import Gantry
from exhibit.maze.generate import corridors
from exhibit.maze.machine import trip
from exhibit.screen.layout import layout_for
from exhibit.screen.palette import AMBER
from exhibit.stations.shannon.machine import Shannon
from tests.models.switches import BoardModel, LampsModel, PanelModel
from tests.visits.steps import says

REAL = {part: {"driver": "gpio"} for part in ("buttons", "lamps", "board")} | {
    "finger": {"driver": "stepdir"}
}


class Cabinet:
    def __init__(self, visit, maze):
        settings, factory = msgspec.convert(REAL, Settings), MockFactory()
        self.on = None
        self.panel = PanelModel(factory, settings.buttons, self.clock)
        self.board = BoardModel(factory, settings.board, self.clock)
        self.lamps = LampsModel(factory, settings.lamps)
        self.gantry = Gantry(factory, settings.finger, self.clock)
        self.board.set(maze)
        self.gantry.walls = maze.walls
        self.on = visit(factory=factory, **REAL)
        self.on.wait(1)

    def clock(self):
        return self.on.now if self.on else 0.0

    def tap(self, button):
        for closed in (True, False):
            self.panel.set(button, closed)
            self.on.wait(0.05)


def drawn_arrow(surface, square):
    """The way that an amber arrow's head points, judged from the pixels: it is wider than the tail."""
    x, y = layout_for(1920, 1080).board.middle(*square)
    for way, (east, north) in zip(
        ("east", "north", "west", "south"), ((1, 0), (0, 1), (-1, 0), (0, -1)), strict=True
    ):
        barbs = [(x + 10 * east + side * north, y - 10 * north + side * east) for side in (-15, 15)]
        if all(surface.get_at((round(u), round(v)))[:3] == AMBER for u, v in barbs):
            return way
    return None


def test_pins_set_a_maze_and_press_go_and_the_carriage_rings_the_bell(visit):
    maze = ours().mazes[4]
    cabinet = Cabinet(visit, maze)
    on, expected = cabinet.on, trip(Shannon.switched_on(5, 5), maze)
    assert "go" in cabinet.lamps.on and not cabinet.gantry.permit
    cabinet.tap("go")
    assert on.until_goal(120)
    on.wait(1)
    assert cabinet.gantry.square == pytest.approx(next(iter(maze.goals)), abs=0.01)
    assert cabinet.lamps.strokes == 1 and "finger" in cabinet.lamps.on
    assert (on.state()["moves"], on.state()["bumps"]) == (expected.moves, expected.bumps)
    on.wait(2)  # for the sparks at the goal to clear
    surface = on.draw()
    for square in set(expected.path) - maze.goals:
        assert drawn_arrow(surface, square) == str(expected.machine.arrow(square))
    assert cabinet.gantry.breaches == []


def test_a_long_run_of_a_real_finger_can_be_finished_on_screen(visit):
    random = Random(1)
    mazes = (msgspec.structs.replace(corridors(random), start=ours().mazes[0].start) for _ in range(200))
    maze = next(maze for maze in mazes if trip(Shannon.switched_on(5, 5), maze).tries > 120)
    cabinet = Cabinet(visit, maze)
    on = cabinet.on
    cabinet.tap("go")
    while not says(on, "take a while"):  # not at every turn, of which a real finger makes thousands a second
        assert on.now < 32
        on.wait(0.2)
    assert on.scene.busy
    cabinet.tap("right")
    on.wait(6)
    assert not cabinet.gantry.permit and on.state()["on_screen"]
    assert on.until_goal(45)
    assert on.state()["moves"] == trip(Shannon.switched_on(5, 5), maze).moves
