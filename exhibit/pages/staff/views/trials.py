"""The staff's live tests: the buttons, the screen, the board and the finger."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from exhibit.core.events import Button
from exhibit.core.texts import Language, Phrase, label, unit
from exhibit.maze.grid import Slot
from exhibit.pages.staff.burn_in import BurnIn, duration
from exhibit.pages.staff.driving import Driving
from exhibit.pages.staff.finger import SLOTS, Tour
from exhibit.pages.staff.finger_switches import FingerSwitchTest, tiles
from exhibit.pages.staff.fitting import PLACES, Fitting, SlotOrJack, reading
from exhibit.pages.staff.jogging import Calibrating, Jogging
from exhibit.pages.staff.messages import LID, STOP, name_of
from exhibit.pages.staff.pages import Sign, Staff, Value, millimetres
from exhibit.pages.staff.tools import Tools
from exhibit.pages.staff.trials import HOLD_TO_LEAVE, ButtonTest, ScreenTest
from exhibit.pages.staff.views.lists import SIGNS, put
from exhibit.pages.staff.views.tiles import places, tile
from exhibit.screen import board
from exhibit.screen.layout import PAD, Layout
from exhibit.screen.legend import icon
from exhibit.screen.lettering import MIDDLE, figure, write
from exhibit.screen.palette import AMBER, BLACK, BLUE, DIM, FAINT, GROUND, INK, PANEL, RED, mix
from exhibit.screen.panels import Pen, caption, panels, view, wide_caption
from exhibit.screen.sprites import Box, Disc, Layer, Mark

WHITE, RULE = (255, 255, 255), mix(PANEL, FAINT, 0.4)
ON, OFF = unit("On"), unit("Off")

Reading = tuple[Phrase, Value]


def _interlocks(tools: Tools) -> tuple[Reading, ...]:
    finger = tools.visit.finger.state
    if not tools.visit.finger.fitted:
        return ()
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
        left, y = layout.detail.left + PAD, layout.detail.top + 140 + index * 78
        marks.append(Box(RULE, layout.detail.width - 2 * PAD, 2).at(left, y - 40))
        marks += write(language, name, left, y, DIM) + put(language, value, layout.detail.x - 120, y, INK)
    return tuple(marks)


@view.register
def button_test(scene: ButtonTest, pen: Pen) -> Iterator[Layer]:
    subject, language, dead = pen.layout.subject, pen.language, scene.tools.dead_buttons.all
    yield from _frame(
        scene, pen, (label("Passed"), f"{len(scene.presses)}/{len(Button)}"), *_interlocks(scene.tools)
    )
    above_bar = subject._replace(height=subject.height - 28)
    for button, place in zip(Button, places(above_bar, 4, 2), strict=True):
        presses = scene.presses[button]
        remark = unit("Out of use") if button in dead else str(presses)
        outline = BLUE if button in scene.down else None
        yield tile(
            language, place, icon(button, language.code), name_of(button), remark, presses > 0, outline
        )
    held = 1 - (scene.deadline - pen.now) / HOLD_TO_LEAVE
    length = round(held * 20) / 20 * (subject.width - 40) if held > 0.15 else 0
    yield (Box(BLUE, length, 12, 6).at(subject.left + 20, subject.bottom - 30),) if length else ()


@view.register
def finger_switch_test(scene: FingerSwitchTest, pen: Pen) -> Iterator[Layer]:
    readings, switches = [*_interlocks(scene.tools)], scene.switches
    if switches and switches.supply is not None:
        readings.append((label("Motors"), ON if switches.supply else OFF))
    yield from _frame(scene, pen, *readings)
    for it, place in zip(tiles(switches), places(pen.layout.subject, 4, 1), strict=True):
        lamp = Disc(BLUE, 30) if it.on else Disc(DIM, 30, 4)
        yield tile(
            pen.language, place, lamp, it.name, it.state, scene.passed(it.name), BLUE if it.on else None
        )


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


def _score(passed: Mapping[SlotOrJack, bool], out_of: int) -> tuple[Reading, ...]:
    good = sum(passed.values())
    return (label("Passed"), f"{good}/{out_of}"), (label("Failed"), str(len(passed) - good))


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
