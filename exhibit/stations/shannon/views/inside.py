"""Inside the machine: one link of the chain, the maze beside it, and all the relays small."""

import math
from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.finger import Pose
from exhibit.core.texts import Language, heading, label, note, tab
from exhibit.maze.grid import EAST, EMPTY_BOARD, NORTH, Slot, Square
from exhibit.screen import board
from exhibit.screen.layout import Area, Grid, Layout
from exhibit.screen.lettering import MIDDLE, RIGHT, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, GREEN, GROUND, INK, RULE, Colour
from exhibit.screen.panels import Pen, panels, tabs, view, wide_caption
from exhibit.screen.relays import relay
from exhibit.screen.sprites import Box, Disc, Layer, Mark
from exhibit.screen.targets import target
from exhibit.stations.shannon import circuit as c
from exhibit.stations.shannon.circuit_machine import BIT, RELAYS, RelayMachine
from exhibit.stations.shannon.decision import BACK_OFF, MEMORY, SET_OFF, SQUARE
from exhibit.stations.shannon.inside import STEPS, Inside
from exhibit.stations.shannon.machine import AS_BUILT
from exhibit.stations.shannon.relay_words import name_of
from exhibit.stations.shannon.views import parts
from exhibit.stations.shannon.views.parts import CONTACT, FEED, HINGE, RAIL, Way
from exhibit.visit.screen_finger import REACH, ease

PAGES = (tab("Look inside"), tab("Break it"))
SLIDE, TRAVEL = 0.8, 1.4  # seconds for a relay to take its new place, and for the finger to move
DRIFT, SPIN = 70, 240  # pixels a second of the current's beads, and degrees a second of a motor
HOME = Square(0, 0)  # where the square of the decision lies in the piece of maze that is shown
NAMES = {
    c.FINGER: heading("Finger"),
    c.LAMP: heading("Lamp"),
    BACK_OFF: heading("Motor"),
    SET_OFF: heading("Motor"),
}


class Playing:
    """How far each part of a step has come, from 0 to 1."""

    def __init__(self, scene: Inside, pen: Pen) -> None:
        link, cues = scene.link, scene.cues

        def share(start: float, end: float) -> float:
            return max(0.0, pen.since(scene.began + start, max(end - start, 0.001)))

        def held(share: float) -> float:
            return 1 - share if link.lets_go else share

        self.link, self.time = link, 0.0 if pen.calm else pen.now
        self.slid = 1.0 if link.cause_moves else ease(share(0, SLIDE))
        self.fed = share(cues.switch, cues.switch + (cues.arm - cues.switch) * 0.7)
        self.arm = held(share(cues.arm, cues.current) ** 2) if link.cause_moves else 1.0
        self.current = share(cues.current, cues.fed)
        if link.lets_go:
            self.fed, self.current = float(not self.fed), float(round(self.arm * 16) == 16)
        self.working = self.current > 0.6 or not link.effect_moves
        self.pulled = share(cues.pull, cues.end) ** 2 if link.effect_moves else 1.0
        self.holding = link.holds and not (link.lets_go and self.current)
        self.travelled = ease(share(cues.fed, cues.fed + TRAVEL))
        self.clicks = share(cues.current, cues.current + 0.5), share(cues.end, cues.end + 0.5)
        done = (
            self.pulled == 1
            if link.effect in RELAYS and link.effect_moves
            else share(cues.current, cues.fed) > 0.6
        )
        self.state = link.after if done else link.caused if held(self.arm) == 1 else link.before


@view.register
def inside(scene: Inside, pen: Pen) -> Iterator[Layer]:
    layout, playing = pen.layout, Playing(scene, pen)
    maze, circuit, steps = _regions(layout)
    yield panels(layout.stage, layout.wide_caption)
    yield tabs(pen, PAGES, 0)
    yield from _maze(maze, playing)
    yield wide_caption(pen, scene.caption())
    yield _all_relays(layout.aside, playing.state, (scene.link.cause, scene.link.effect))
    yield write(pen.language, label("75 relays"), layout.aside.x + 408, layout.aside.bottom - 44, DIM, RIGHT)
    yield (target("circuit", circuit),)
    yield _steps(steps, scene.step)
    yield from Bench(circuit, playing, pen.language).layers()


def _regions(layout: Layout) -> tuple[Grid, Area, Area]:
    """The maze's, the circuit's and the steps'. Upright, the steps are lowest, within reach."""
    stage, aside = layout.stage, layout.aside
    if layout.upright:
        circuit = stage._replace(top=stage.bottom - 690, height=600)
        return (
            Grid(stage.x - 210, stage.top + 40, 210, 2),
            circuit,
            Area(stage.x - 450, circuit.bottom, 900, 76),
        )
    circuit = stage._replace(left=stage.left + 520, width=stage.width - 540)
    return (
        Grid(stage.left + 50, stage.y - 210, 210, 2),
        circuit,
        Area(aside.x - 415, aside.bottom - 68, 620, 62),
    )


def _colour(name: str) -> Colour:
    return BLUE if name in c.CONTROL_RELAYS else AMBER


class Bench:
    """The battery, the cause on the left and the effect on the right, and the wires between them."""

    def __init__(self, area: Area, playing: Playing, language: Language) -> None:
        self.playing, self.link, self.language = playing, playing.link, language
        spare = area.width - 1008
        x, self.ground = area.left + 52 + spare * 0.04, area.top + 516
        self.battery, self.switch = (x, self.ground + RAIL * 0.36), x + 62 + spare * 0.17
        self.left, self.right = x + 256 + spare * 0.36, area.right - 172 - spare * 0.1
        self.rail = self.ground + RAIL

    def layers(self) -> Iterator[Layer]:
        """Until the cause has slid to its place, it stands alone with the battery."""
        left = round(self.right + (self.left - self.right) * self.playing.slid)
        wired = self.playing.slid == 1
        yield self._card(self.link.cause, left)
        if wired:
            yield self._card(self.link.effect, self.right)
            yield tuple(mark for way in self._ways() for mark in parts.wire(way))
            yield self._currents()
            yield (*self._contacts(), *self._effect(self.right))
        yield (parts.battery().at(*self.battery), *self._cause(left))

    def _card(self, name: str, x: float) -> Layer:
        words, colour = (NAMES[name], INK) if name in NAMES else (name_of(name), _colour(name))
        card = parts.CARD.at(x + parts.CARD_LEFT, self.ground + parts.CARD_TOP)
        return card, *write(self.language, words, x + 5, self.ground + 44, colour, MIDDLE)

    # The wires, each as the points that it passes

    def _from_battery(self, x: float, y: float) -> Way:
        return self.battery, (self.battery[0], self.rail), (x, self.rail), (x, y)

    def _through_load(self, x: float, load: float) -> Way:
        """Down at `x`, into the coil or the output that stands at `load`, and back to the battery."""
        ground, battery = self.ground, self.battery
        return (x, ground + FEED), (load, ground + FEED), (load, ground), (battery[0], ground), battery

    def _to_arm(self, x: float) -> Way:
        return self._from_battery(x + HINGE[0], self.ground + HINGE[1])

    def _from_contact(self, x: float, aside: float, load: float) -> Way:
        x, y = x + CONTACT[0], self.ground + CONTACT[1]
        return (x, y), (x + aside, y), *self._through_load(x + aside, load)

    def _own_loop(self, x: float) -> tuple[Way, Way]:
        return self._to_arm(x), self._from_contact(x, 26, x)

    @property
    def _feed(self) -> tuple[Way, ...]:
        """What works the cause's own coil."""
        if self.link.cause == MEMORY:
            return self._own_loop(self.left)
        way = *self._from_battery(self.switch, self.rail), *self._through_load(self.switch, self.left)
        return (way,) if self.link.cause in RELAYS else ()

    @property
    def _path(self) -> tuple[Way, Way]:
        """Up to the cause's arm, and on from its contact."""
        return self._to_arm(self.left), self._from_contact(self.left, 62, self.right)

    def _ways(self) -> Iterator[Way]:
        yield from (*self._feed, *self._path)
        if self.link.effect == MEMORY:
            yield from self._own_loop(self.right)
        elif self.link.effect in RELAYS:
            yield from (self._to_arm(self.right), self._from_contact(self.right, 52, 0)[:2])

    @property
    def _passed(self) -> float:
        """How far beyond the cause's contact the current has come; less than nothing until it is there."""
        first, second = map(parts.length, self._path)
        return self.playing.current * (first + second) - first

    def _currents(self) -> Layer:
        """In the cause's own colour what works its magnet, and in yellow what its arm lets through."""
        playing, (first, second) = self.playing, self._path
        marks: list[Mark] = []
        for way in self._feed if playing.fed else ():
            reach = round(parts.length(way) * playing.fed)
            marks += parts.wire(way, _colour(self.link.cause), parts.LIVE_WIRE, reach)
        drift = playing.time * DRIFT
        marks += parts.current(first, self._passed + parts.length(first), drift)
        marks += parts.current(second, self._passed, drift)
        for way in self._own_loop(self.right) if playing.holding and self.link.effect == MEMORY else ():
            marks += parts.current(way, math.inf, drift)
        return tuple(marks)

    # The parts

    def _contacts(self) -> Iterator[Mark]:
        """One switch stands for all that feeds the cause. The others are the path's own contacts."""
        playing, link, ground = self.playing, self.link, self.ground
        if link.cause in RELAYS and link.cause != MEMORY:
            closed, colour = playing.fed > 0, GREEN if link.cause == c.GOAL else BLUE
            plate = colour if closed or link.cause == c.GOAL else FAINT
            yield parts.switch(closed, plate, 27, upright=True).at(self.switch, self.rail + 100)
        before, after = link.other_contacts
        for place in range(before):
            plate = parts.CURRENT if self._passed > -100 else FAINT
            yield parts.switch(True, plate, 14, upright=True).at(
                self.left + HINGE[0], self.rail + 96 - 48 * place
            )
        start, end = self.left + CONTACT[0] + 70, self.right + parts.CARD_LEFT + 30
        if after:
            between = (self.left + self.right) / 2 + 5, ground + FEED + 56
            yield from write(self.language, note("Other switches"), *between, DIM, MIDDLE)
        for place in range(after):
            x = round(start + (end - start) * (place + 0.5) / after)
            live = self._passed > x - self.left - CONTACT[0] + FEED - CONTACT[1]
            yield parts.switch(True, parts.CURRENT if live else FAINT, 14).at(x, ground + FEED)

    def _cause(self, x: float) -> Layer:
        playing, link, live = self.playing, self.link, self._passed > 0
        if link.cause == c.FINGER:
            return parts.finger_at_a_wall(x, self.ground, playing.arm, live)
        return self._relay(
            link.cause, x, playing.fed > 0.55, playing.arm, live, playing.clicks[0] * link.cause_moves
        )

    def _effect(self, x: float) -> Layer:
        playing, name, ground = self.playing, self.link.effect, self.ground
        if name == c.LAMP:
            return (parts.lamp(playing.working).at(x, ground),)
        if name in RELAYS:
            clicked = playing.clicks[1] * self.link.effect_moves
            return self._relay(
                name, x, playing.working, playing.pulled, playing.holding and name == MEMORY, clicked
            )
        way = -1 if name == BACK_OFF else 1
        degrees = round(playing.time * SPIN / 10) * 10 * way % 120 if playing.working else 0
        heading = parts.driving(180 if name == BACK_OFF else 90, playing.working)
        return parts.motor(degrees, playing.working).at(x, ground), heading.at(x, ground - 364)

    def _relay(self, name: str, x: float, fed: bool, pulled: float, live: bool, clicked: float) -> Layer:
        ground, colour = self.ground, _colour(name)
        return (
            parts.coil(colour, fed).at(x, ground),
            *((parts.pull(colour).at(x, ground - 40 * (1 - pulled)),) if fed and pulled < 1 else ()),
            parts.arm(round(pulled * 16), live).at(x, ground),
            *parts.click(x + CONTACT[0], ground + CONTACT[1] - 10, clicked * (pulled == 1)),
        )


def _maze(grid: Grid, playing: Playing) -> Iterator[Layer]:
    """Four squares of it, with what the finger is doing meanwhile."""
    link, wall = playing.link, Slot(HOME, EAST)
    yield board.floor(grid)
    if link.effect == c.LAMP:
        yield board.goals(grid, frozenset({HOME.step(NORTH)})) + board.walls(grid, frozenset({wall}))
        yield board.finger(grid, Pose(0, ease(playing.fed)), playing.working)[:1]
        return
    pose = {
        c.BUMP: Pose(REACH * playing.arm, 0),
        BACK_OFF: Pose(REACH * (1 - playing.travelled), 0),
        SET_OFF: Pose(0, playing.travelled),
    }.get(link.effect, Pose(0, 0))
    before, after = (90 * RelayMachine(AS_BUILT, state).arrow(SQUARE) for state in (link.before, link.after))
    touching = link.effect in (c.BUMP, BACK_OFF) and pose.column > REACH * 0.95
    yield board.needle(grid, HOME, before + 15 * round((after - before) * playing.pulled / 15))
    yield board.walls(grid, frozenset({wall})) + board.bumps(grid, {wall: 0} if touching else {}, 0)
    yield board.finger(grid, pose)[:1]


@lru_cache(maxsize=4)
def _all_relays(area: Area, state: int, ringed: tuple[str, str]) -> Layer:
    """A row for the first relay of every square, one for the second, and one for the control."""
    rows = *zip(*map(c.memory_relays, EMPTY_BOARD.squares), strict=True), c.CONTROL_RELAYS
    marks: list[Mark] = []
    for down, row in enumerate(rows):
        for along, name in enumerate(row):
            x, y = area.x + (along - 12) * 33, area.top + 34 + down * 41
            marks.append(relay(bool(state & BIT[name]), _colour(name), 23, 32).at(x, y))
            if name in ringed:
                marks.append(Box(INK, 35, 44, 9, 3).about(x, y))
    return tuple(marks)


@lru_cache(maxsize=4)
def _steps(area: Area, shown: int) -> Layer:
    marks: list[Mark] = []
    for step, place in enumerate(area.columns(len(STEPS))):
        ground, ink = (parts.CURRENT, GROUND) if step == shown else (RULE, INK)
        marks += (
            Disc(ground, round(place.height * 0.4)).at(place.x, place.y),
            figure(step + 1, place.x, place.y, round(place.height * 0.42), ink, MIDDLE),
            target(f"step {step + 1}", place),
        )
    return tuple(marks)
