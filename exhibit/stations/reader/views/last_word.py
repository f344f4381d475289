"""The layers, one above another. The lowest one's wire runs to the answer, and each higher one can break into it."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, heading, label, note
from exhibit.screen.layout import PAD, Area
from exhibit.screen.lettering import MIDDLE, figure, write
from exhibit.screen.palette import AMBER, BLUE, DIM, FAINT, FLOOR, GROUND, INK, RULE, Colour
from exhibit.screen.panels import Pen, view
from exhibit.screen.posters import draws
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Stroke
from exhibit.screen.targets import target
from exhibit.stations.reader.last_word import SWITCHES, LastWord
from exhibit.stations.reader.layers import Level
from exhibit.stations.reader.views.easel import easel

WIDE, TALL, DOWN = 664, 140, 158
# Where each breaks into the wire, from the left of the layers.
JOINS = {Level.REFLEX: 742, Level.VARIATIONS: 702}
ANSWER, ANSWER_WIDE = 770, 122


@view.register
def last_word(scene: LastWord, pen: Pen) -> Iterator[Layer]:
    yield from easel(scene, pen)
    left, top = pen.layout.detail.left + PAD - 6, pen.layout.detail.top + PAD
    said, made = {} if scene.learning else scene.said, len(scene.variations.signs)
    speaker = None if scene.learning else scene.speaker
    yield _wires(left, top, speaker, frozenset(said) - scene.off)
    for row, level in enumerate(Level):
        area = Area(left, top + row * DOWN, WIDE, TALL)
        yield _layer(pen.language, area, level, said.get(level), level is speaker, level in scene.off, made)
    yield _answer(pen.language, left, top + 2 * DOWN, said[speaker] if speaker else None)


@lru_cache(maxsize=16)
def _layer(
    language: Language, area: Area, level: Level, answer: str | None, heard: bool, off: bool, made: int
) -> Layer:
    name, job = {
        Level.REFLEX: (heading("Reflex"), note("Counts the walls")),
        Level.VARIATIONS: (heading("Variations"), note("Networks made so far: {made}", made=made)),
        Level.LETTERS: (heading("Letters"), note("The surest network wins")),
    }[level]
    x = area.right - 66
    marks: list[Mark] = [Box(GROUND if off else FLOOR, WIDE, TALL, 12).at(area.left, area.top)]
    if heard:
        marks.append(Box(BLUE, WIDE, TALL, 12, 4).at(area.left, area.top))
    marks += write(language, name, area.left + 22, area.y - 26, DIM if off else INK)
    marks += write(language, job, area.left + 22, area.y + 28, DIM)
    marks.append(Box(FLOOR if off else GROUND, 104, 104, 8).about(x, area.y))
    marks += _sign(answer, x, area.y, INK if heard else DIM)
    if level in SWITCHES:
        switch = area.left + 480, area.y - 26
        marks += (
            Box(RULE if off else BLUE, 68, 36, 18).about(*switch),
            Disc(DIM if off else GROUND, 13).at(switch[0] + (-16 if off else 16), switch[1]),
            target(SWITCHES[level], area),
        )
    return tuple(marks)


def _sign(answer: str | None, x: float, y: float, colour: Colour) -> Layer:
    """Nothing for silence, and a crossed ring for "no sign"."""
    if answer is None:
        return ()
    if answer:
        return (figure(answer, x, y, 72 if len(answer) == 1 else 48, colour, MIDDLE),)
    return Disc(colour, 32, 7).at(x, y), Stroke(colour, ((-20, 20), (20, -20)), 7).at(x, y)


@lru_cache(maxsize=8)
def _wires(left: float, top: float, speaker: Level | None, speaking: frozenset[Level]) -> Layer:
    """An answer that is overridden gets as far as the joint where that happens."""
    low = top + 2 * DOWN + TALL / 2

    def colour(level: Level | None) -> Colour:
        return RULE if level not in speaking else BLUE if level is speaker else FAINT

    marks: list[Mark] = []
    joints: list[Mark] = []
    carried, start = Level.LETTERS, WIDE
    for row, level in ((1, Level.VARIATIONS), (0, Level.REFLEX)):
        x, y = JOINS[level], top + row * DOWN + TALL / 2
        marks += (
            Box(colour(carried), x - start, 6).at(left + start, low - 3),
            Box(colour(level), x - WIDE + 3, 6).at(left + WIDE, y - 3),
            Box(colour(level), 6, low - y).at(left + x - 3, y),
        )
        carried, start = level if level in speaking else carried, x
        joints.append(Disc(colour(carried), 13).at(left + x, low))
    return *marks, Box(colour(carried), ANSWER - start, 6).at(left + start, low - 3), *joints


@lru_cache(maxsize=8)
def _answer(language: Language, left: float, top: float, answer: str | None) -> Layer:
    return (
        Box(GROUND, ANSWER_WIDE, TALL, 12).at(left + ANSWER, top),
        *write(language, label("It reads"), left + ANSWER + ANSWER_WIDE / 2, top - 26, INK, MIDDLE),
        *_sign(answer, left + ANSWER + ANSWER_WIDE / 2, top + TALL / 2, AMBER),
    )


@draws("layers")
def _poster(area: Area, share: float) -> Layer:
    """Each of three layers in turn has the last word."""
    pitch, heard = area.height // 3, 2 - int(share * 3)
    x, marks = area.left + area.width * 0.86, []
    for row in range(3):
        y = area.top + (row + 0.4) * pitch
        marks.append(Box(BLUE if row == heard else RULE, area.width * 0.86, 5).at(area.left, y - 2))
        marks.append(
            Box(BLUE if row == heard else DIM, area.width * 0.64, pitch * 0.7, 7).at(
                area.left, y - pitch * 0.35
            )
        )
    start, end = area.top + (heard + 0.4) * pitch, area.top + 2.4 * pitch
    return *marks, Box(BLUE, 5, end - start + 4).at(x - 2, start - 2), Disc(AMBER, pitch * 0.33).at(x, end)
