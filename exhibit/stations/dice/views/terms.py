"""Agent, state, action and reward, each with a small picture."""

from functools import lru_cache

from exhibit.maze.grid import EAST, Direction, Square
from exhibit.screen import board
from exhibit.screen.lettering import MIDDLE, figure
from exhibit.screen.palette import BLUE, DIM, INK
from exhibit.screen.sprites import Box, Layer, Point, Polygon
from exhibit.stations.dice.robot import Robot
from exhibit.stations.dice.views.paper import face, tag


def pictures_of(places: tuple[Point, ...], robot: Robot, square: Square) -> Layer:
    """They show the path that the robot is on, or has just come to the end of."""
    path = robot.taken or (robot.updated and (robot.updated.square, robot.updated.path))
    crossing, way = path or (square, EAST)
    return pictures(places, square, way, robot.numbers_at(crossing).get(way) if path else None)


@lru_cache(maxsize=8)
def pictures(places: tuple[Point, ...], square: Square, way: Direction, number: int | None) -> Layer:
    """In the order of the terms. A robot that is on no path has no action to show, and no reward."""
    agent, state, action, reward = places
    marks = [
        face(34).at(*agent),
        Box(BLUE, 68, 68, 10, 4).about(*state),
        figure(square, *state, 32, INK, MIDDLE),
    ]
    if number is None:
        marks += (figure("?", *place, 60, DIM, MIDDLE) for place in (action, reward))
    else:
        marks += arrow(118, way).at(*action), *tag(way, number, True, reward)
    return tuple(marks)


def arrow(size: float, way: Direction) -> Polygon:
    return Polygon(BLUE, tuple((x * size, y * size * 1.5) for x, y in board.ARROW)).turned(90 * way)
