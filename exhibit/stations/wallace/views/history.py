"""The drawings of the train's history cards. Each is a sign for its subject, and no portrait of a machine."""

from math import cos, radians, sin

from pygame import Vector2

from exhibit.screen.layout import Area
from exhibit.screen.palette import AMBER, BLUE, DIM, FLOOR, GREEN, GROUND, INK, WALL, Colour, mix
from exhibit.screen.posters import at, draws, spots, sway
from exhibit.screen.sprites import Disc, Glow, Layer, Mark, Point, Polygon, Stroke
from exhibit.stations.wallace.computer import Post
from exhibit.stations.wallace.history import TrainStory
from exhibit.stations.wallace.views.computer import guidepost


def _line(area: Area, colour: Colour, width: float, *shares: Point) -> Mark:
    return Stroke(colour, spots(area, *shares), area.width * width).at(area.left, area.top)


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> tuple[Point, ...]:
    """Of an ellipse, in degrees counterclockwise from east."""
    return tuple(
        (x + across * cos(radians(it)), y - down * sin(radians(it))) for it in range(start, end + 1, 5)
    )


@draws("comb")
def _comb(area: Area, share: float) -> Layer:
    """Five passages, and an arm that reaches into one."""
    teeth = [0.3 + 0.145 * tooth for tooth in range(5)]
    passages = [((0.14, teeth[0]), (0.14, teeth[-1])), *(((0.14, y), (0.9, y)) for y in teeth)]
    tip = (0.6, teeth[1])
    return (
        *(
            _line(area, colour, width, *it)
            for colour, width in ((WALL, 0.12), (FLOOR, 0.085))
            for it in passages
        ),
        guidepost(Post.GOAL, area.width * 0.036, GREEN).at(*at(area, 0.895, teeth[3])),
        _line(area, BLUE, 0.035, (0.1, 0.08), (0.48, 0.1), tip),
        *(Disc(BLUE, area.width * 0.04).at(*at(area, *joint)) for joint in ((0.1, 0.08), (0.48, 0.1), tip)),
    )


@draws("light seeker")
@draws(TrainStory.name)
def _light_seeker(area: Area, share: float) -> Layer:
    """A shell on wheels, between a sound and a light."""
    size, body = area.width, area._replace(left=round(area.left + area.width * 0.05 * (sway(share) - 0.7)))
    light = at(area, 0.86, 0.2)
    rays = (Vector2(size, 0).rotate(turn) for turn in range(0, 360, 45))
    return (
        Glow(AMBER, size * 0.26).at(*light),
        Disc(AMBER, size * 0.06).at(*light),
        *(Stroke(AMBER, ((*(ray * 0.09),), (*(ray * 0.125),)), size * 0.018).at(*light) for ray in rays),
        *(_line(area, BLUE, 0.022, *_arc(0.04, 0.16, reach, reach, -70, 20)) for reach in (0.07, 0.14, 0.21)),
        *(Disc(DIM, size * 0.07).at(*at(body, wheel, 0.84)) for wheel in (0.26, 0.66)),
        _line(body, DIM, 0.045, (0.64, 0.62), (0.66, 0.44)),
        Polygon(WALL, spots(body, *_arc(0.46, 0.82, 0.38, 0.32, 0, 180))).at(body.left, body.top),
        Disc(WALL, size * 0.06).at(*at(body, 0.67, 0.41)),
        Disc(GROUND, size * 0.03).at(*at(body, 0.685, 0.395)),
    )


@draws("paw prints")
def _paw_prints(area: Area, share: float) -> Layer:
    marks = []
    for (across, down), colour in (((0.27, 0.78), DIM), ((0.72, 0.4), WALL)):
        pad = Polygon(colour, spots(area, *_arc(0, 0, 0.125, 0.1, 0, 355))).turned(-20)
        marks.append(pad.at(*at(area, across, down)))
        for turn in (-58, -20, 20, 58):
            x, y = Vector2(0, -0.2).rotate(turn + 20)
            toe = Polygon(colour, spots(area, *_arc(0, 0, 0.046, 0.064, 0, 355))).turned(-20 - turn * 0.6)
            marks.append(toe.at(*at(area, across + x, down + y)))
    return tuple(marks)


@draws("nerve cell")
def _nerve_cell(area: Area, share: float) -> Layer:
    def branches(start: Vector2, heading: float, length: float, width: float) -> list[Mark]:
        end = start + Vector2(length, 0).rotate(heading)
        twigs = (
            branches(end, heading + turn, length * 0.58, width * 0.6) for turn in (-32, 26) if width > 0.012
        )
        return [_line(area, GREEN, width, (*start,), (*end,)), *(mark for twig in twigs for mark in twig)]

    cell, end = Vector2(0.36, 0.36), Vector2(0.72, 0.76)
    return (
        *(mark for heading in (115, 175, 232, 290, 345) for mark in branches(cell, heading, 0.19, 0.032)),
        _line(area, GREEN, 0.028, (*cell,), (0.5, 0.5), (0.58, 0.66), (*end,)),
        *(mark for heading in (0, 75) for mark in branches(end, heading, 0.12, 0.019)),
        Disc(GREEN, area.width * 0.095).at(*at(area, *cell)),
        Disc(mix(GROUND, INK, 0.1), area.width * 0.04).at(*at(area, *cell)),
    )
