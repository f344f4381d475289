"""The staff's live tests: the buttons, the screen, the board and the finger."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from exhibit.core.events import Button
from exhibit.core.texts import Language, Phrase, label, unit
from exhibit.maze.grid import Slot
from exhibit.pages.staff.burn_in import BurnIn, duration
from exhibit.pages.staff.driving import Driving
from exhibit.pages.staff.finger import SLOTS, Tour
from exhibit.pages.staff.finger_switches import FingerSwitchTest, SwitchTile, tiles
from exhibit.pages.staff.fitting import PLACES, Fitting, SlotOrJack, reading
from exhibit.pages.staff.jogging import Calibrating, Jogging
from exhibit.pages.staff.messages import LID, STOP, name_of
from exhibit.pages.staff.pages import Sign, Staff, Value, millimetres
from exhibit.pages.staff.tools import Tools
from exhibit.pages.staff.trials import HOLD_TO_LEAVE, ButtonTest, ScreenTest
from exhibit.pages.staff.views.lists import SIGNS, put
from exhibit.screen import board
from exhibit.screen.layout import PAD, Layout
from exhibit.screen.legend import icon
from exhibit.screen.lettering import MIDDLE, figure, write
from exhibit.screen.palette import AMBER, BLACK, BLUE, DIM, FLOOR, GROUND, INK, RED, mix
from exhibit.screen.panels import Pen, caption, panels, view, wide_caption
from exhibit.screen.sprites import Box, Disc, Layer, Mark

WHITE = (255, 255, 255)
ON, OFF = unit("On"), unit("Off")

Reading = tuple[Phrase, Value]


def _interlocks(tools: Tools) -> tuple[Reading, ...]:
    finger = tools.visit.finger.state
    if finger.stop_pressed:
        stop = unit("Pressed")
    elif finger.stop_latched:
        stop = unit("Not yet cleared")
    else:
        stop = unit("Released")
    return (LID, unit("Open") if finger.lid_open else unit("Shut")), (STOP, stop)


def _frame(scene: Staff, pen: Pen, *readings: Reading) -> Iterator[Layer]:
    layout = pen.layout
    yield panels(layout.subject, layout.detail, layout.caption)
    yield write(pen.language, scene.heading, layout.detail.left + PAD, layout.detail.top + 52, AMBER)
    yield _readings(layout, pen.language, readings)
    yield caption(pen, scene.caption())


@lru_cache(maxsize=4)
def _readings(layout: Layout, language: Language, readings: tuple[Reading, ...]) -> Layer:
    marks: list[Mark] = []
    for index, (name, value) in enumerate(readings):
        y = layout.detail.top + 140 + index * 78
        marks.append(Box(FLOOR, layout.detail.width - 2 * PAD, 66, 14).about(layout.detail.x, y))
        marks += write(language, name, layout.detail.left + 2 * PAD, y, DIM) + put(
            language, value, layout.detail.x - 120, y, INK
        )
    return tuple(marks)


@view.register
def button_test(scene: ButtonTest, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    dead, held = scene.tools.dead_buttons.all, 1 - (scene.deadline - pen.now) / HOLD_TO_LEAVE
    yield from _frame(scene, pen, *_interlocks(scene.tools))
    for index, button in enumerate(Button):
        yield _button(
            layout, pen.language, index, button, scene.presses[button], button in scene.down, button in dead
        )
    length = round(held * 20) / 20 * (layout.subject.width - 40) if held > 0.15 else 0
    yield (
        (Box(BLUE, length, 12, 6).at(layout.subject.left + 20, layout.subject.bottom - 28),) if length else ()
    )


@lru_cache(maxsize=32)
def _button(
    layout: Layout, language: Language, index: int, button: Button, presses: int, down: bool, dead: bool
) -> Layer:
    pitch = (layout.subject.height - 52) / 4
    x, y = layout.subject.x - 398 + index % 2 * 406, layout.subject.top + 20 + index // 2 * pitch
    marks = [Box(FLOOR, 390, pitch - 16, 14).at(x, y), icon(button, language.code).at(x + 60, y + 90)]
    marks += put(language, name_of(button), x + 120, y + 62, INK)
    if dead:
        marks += write(language, unit("Out of use"), x + 120, y + pitch - 44, RED)
    marks.append(figure(presses, x + 120, y + 110, 36, DIM))
    if presses:
        marks.append(SIGNS[Sign.GOOD].at(x + 340, y + 50))
    if down:
        marks.append(Box(BLUE, 390, pitch - 16, 14, 8).at(x, y))
    return tuple(marks)


@view.register
def finger_switch_test(scene: FingerSwitchTest, pen: Pen) -> Iterator[Layer]:
    readings, switches = [*_interlocks(scene.tools)], scene.switches
    if switches and switches.supply is not None:
        readings.append((label("Motors"), ON if switches.supply else OFF))
    yield from _frame(scene, pen, *readings)
    for index, tile in enumerate(tiles(switches)):
        yield _switch(pen.layout, pen.language, index, tile, scene.passed(tile.name))


@lru_cache(maxsize=16)
def _switch(layout: Layout, language: Language, index: int, tile: SwitchTile, passed: bool) -> Layer:
    pitch = (layout.subject.height - 24) / 4
    x, y, width, height = layout.subject.x - 398, layout.subject.top + 20 + index * pitch, 796, pitch - 16
    middle = y + height / 2
    marks: list[Mark] = [Box(FLOOR, width, height, 14).at(x, y)]
    marks.append((Disc(BLUE, 30) if tile.on else Disc(DIM, 30, 4)).at(x + 70, middle))
    marks += write(language, tile.name, x + 140, middle - 26, INK)
    marks += write(language, tile.state, x + 140, middle + 28, BLUE if tile.on else DIM)
    if passed:
        marks.append(SIGNS[Sign.GOOD].at(x + width - 60, middle))
    return tuple(marks)


@view.register
def screen_test(scene: ScreenTest, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    yield panels(layout.stage, layout.wide_caption)
    yield _test_card(layout)
    yield wide_caption(pen, scene.caption())


@lru_cache(maxsize=1)
def _test_card(layout: Layout) -> Layer:
    screen, left, top = layout.screen, layout.stage.left + PAD, layout.stage.top + PAD
    step = min(96, (layout.stage.width - 2 * PAD) // 12)
    ring = (
        (layout.stage.x, layout.stage.bottom - 300)
        if layout.upright
        else (layout.stage.right - 310, layout.stage.y)
    )
    colours = [(red, green, blue) for green in (255, 0) for red in (255, 0) for blue in (255, 0)]
    return (
        *(Box(INK, screen.width, 6).at(0, y) for y in (0, screen.height - 6)),
        *(Box(INK, 6, screen.height).at(x, 0) for x in (0, screen.width - 6)),
        *(
            Box(colour, step * 1.5, 290).at(left + step * 1.5 * index, top)
            for index, colour in enumerate(colours)
        ),
        *(Box(mix(BLACK, WHITE, n / 11), step, 170).at(left + step * n, top + 310) for n in range(12)),
        *(figure(n + 1, left + step * (n + 0.5), top + 516, 26, DIM, MIDDLE) for n in range(12)),
        Disc(INK, 250, 8).at(*ring),
    )


def _board(layout: Layout, tools: Tools, passed: Mapping[SlotOrJack, bool]) -> Iterator[Layer]:
    read = reading(tools)
    yield board.floor(layout.board, named=True)
    yield board.goals(layout.board, read.goals) if read else ()
    yield board.walls(layout.board, read.walls if read else frozenset())
    yield _verdicts(layout, tuple(passed.items()))


@lru_cache(maxsize=2)
def _verdicts(layout: Layout, passed: tuple[tuple[SlotOrJack, bool], ...]) -> Layer:
    marks: list[Mark] = []
    for place, good in passed:
        point = layout.board.slot_middle(place) if isinstance(place, Slot) else layout.board.middle(*place)
        marks += Disc(GROUND, 24).at(*point), SIGNS[Sign.GOOD if good else Sign.BAD].at(*point)
    return tuple(marks)


def _score(passed: Mapping[SlotOrJack, bool], places: int) -> tuple[Reading, ...]:
    good = sum(passed.values())
    return (label("Passed"), f"{good}/{places}"), (label("Failed"), str(len(passed) - good))


@view.register
def fitting(scene: Fitting, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    read = reading(scene.tools)
    walls, goals = (str(len(read.walls)), str(len(read.goals))) if read else ("?", "?")
    yield from _frame(
        scene, pen, (label("Walls"), walls), (label("Goals"), goals), *_score(scene.passed, len(PLACES))
    )
    yield from _board(layout, scene.tools, scene.passed)
    yield board.marker(layout.board, scene.asked) if scene.asked else ()
    yield board.marker(layout.board, scene.stray, RED) if scene.stray else ()


@view.register
def driving(scene: Driving, pen: Pen) -> Iterator[Layer]:
    layout, tools = pen.layout, scene.tools
    readings = [*_interlocks(tools), (label("Motors"), ON if tools.visit.finger.state.permit else OFF)]
    if isinstance(scene, Tour):
        readings += _score(scene.passed, len(SLOTS))
    elif isinstance(scene, BurnIn):
        readings[-1:] = (
            (label("Time left") if scene.under_way else label("Duration"), duration(scene.seconds_left)),
            (label("Squares"), str(scene.tally.moves)),
            (label("Failures"), str(scene.tally.failures)),
        )
    elif isinstance(scene, Jogging) and (point := scene.millimetres(pen.now)):
        readings += (
            (label("East"), millimetres(point[0], ".1f")),
            (label("North"), millimetres(point[1], ".1f")),
        )
    yield from _frame(scene, pen, *readings)
    yield from _board(layout, tools, scene.passed if isinstance(scene, Tour) else {})
    yield board.marker(layout.board, scene.asked) if isinstance(scene, Calibrating) and scene.placed else ()
    yield board.finger(layout.board, scene.pose(pen.now)) if scene.pose else ()
