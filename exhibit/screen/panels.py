"""What most views draw: panels, the caption, its row of figures, and tabs."""

from collections.abc import Iterable
from functools import lru_cache, singledispatch

from msgspec import Struct
from msgspec.structs import replace

from exhibit.core.content import Museum
from exhibit.core.texts import Caption, Language, Phrase
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.lettering import MIDDLE, ROOMS, figure, set_in_room, set_in_type, write
from exhibit.screen.palette import AMBER, BLUE, DIM, GROUND, INK, PANEL, Colour
from exhibit.screen.sprites import Box, Layer, Mark, Polygon, Text
from exhibit.screen.targets import target
from exhibit.visit.scene import Scene

CHOSEN = Polygon(GROUND, ((-8, -12), (10, 0), (-8, 12)))  # on the marked row of a list
COLUMN = ROOMS["body"].width
LARGE_HEADLINE, LARGE_BODY = replace(ROOMS["headline"], size=64), replace(ROOMS["body"], size=46, lines=4)


class Pen(Struct, frozen=True):
    """What a view needs besides its scene."""

    language: Language
    layout: Layout
    now: float
    calm: bool  # reduced motion
    museum: Museum = Museum()

    @property
    def accent(self) -> Colour:
        """For the museum's name, years and tabs. What stands for memory is always `AMBER`, as the captions say."""
        return self.museum.accent or AMBER

    @property
    def highlight(self) -> Colour:
        """For what is chosen in the menu, and the badge. What stands for the finger is always `BLUE`."""
        return self.museum.highlight or BLUE

    def since(self, moment: float, seconds: float) -> float:
        """How far, from 0 to 1, through a flourish that began at this moment. A calm screen has none."""
        return 1.0 if self.calm else min(1.0, (self.now - moment) / seconds)


@singledispatch
def view(scene: Scene, pen: Pen) -> Iterable[Layer]:
    """Each `views` module registers the pictures of its scenes, back to front.

    A view runs for every frame, so what seldom changes comes from a cached function: the painter passes
    over a layer that is the same object, in the same place in the order, as last time.
    """
    return (caption(pen, scene.caption()),)


@singledispatch
def arranged(scene: Scene, layout: Layout) -> Layout:
    """A scene whose regions lie elsewhere registers its own."""
    return layout


@lru_cache(maxsize=32)
def panels(*areas: Area) -> Layer:
    return tuple(
        Box(PANEL, area.width, area.height, 18).at(area.left, area.top) for area in (it.panel for it in areas)
    )


def caption(pen: Pen, words: Caption) -> Layer:
    return captioned(pen.language, words, pen.layout.caption.left + PAD, pen.layout.caption.top + 48)


def wide_caption(pen: Pen, words: Caption) -> Layer:
    return captioned(
        pen.language, words, pen.layout.wide_caption.left + PAD, pen.layout.wide_caption.top + 41
    )


def lone_caption(pen: Pen, words: Caption) -> Layer:
    """A `wide_caption` for a scene with nothing under it. Upright, it has the room for larger type."""
    return (
        _enlarged(pen.language, words, pen.layout.wide_caption)
        if pen.layout.upright
        else wide_caption(pen, words)
    )


@lru_cache(maxsize=8)
def _enlarged(language: Language, words: Caption, area: Area) -> Layer:
    headline, body = (
        set_in_room(language, words.headline, LARGE_HEADLINE),
        set_in_room(language, words.body, LARGE_BODY),
    )
    x, y = area.left + PAD, area.y - 22 - body.leading * (len(body.lines) - 1) / 2
    return headline.marks(INK, x, y, column=COLUMN) + body.marks(INK, x, y + 80, column=COLUMN)


@lru_cache(maxsize=32)
def captioned(language: Language, words: Caption, x: float, y: float) -> Layer:
    return write(language, words.headline, x, y, column=COLUMN) + write(
        language, words.body, x, y + 55, column=COLUMN
    )


def under_caption(pen: Pen, *counts: tuple[object, Phrase]) -> Layer:
    return figures(
        pen.language, *counts, x=pen.layout.caption.left + PAD, y=pen.layout.figures_y, column=COLUMN
    )


@lru_cache(maxsize=32)
def figures(
    language: Language,
    *counts: tuple[object, Phrase],
    x: float,
    y: float,
    colour: Colour = AMBER,
    column: float = 0,
) -> Layer:
    """Numbers in a row, each with its `label`; the last may have a `unit`. Three fit under a caption."""
    marks: list[Mark] = []
    left = x
    for number, name in counts:
        marks.append(figure(number, x, y, 42, colour))
        assert isinstance(marks[-1].sprite, Text)
        digits = marks[-1].sprite.width
        marks += write(language, name, x + digits + 12, y + 5, DIM)
        x += max(digits, 50) + set_in_type(language, name).width + 44
    return in_reading_order(tuple(marks), left, column)


def in_reading_order(row: Layer, left: float, column: float = 0) -> Layer:
    """Texts that are read one after another change places if any of them runs from right to left."""
    texts = [(mark, mark.sprite) for mark in row if isinstance(mark.sprite, Text)]
    if not any(text.right_to_left for _, text in texts):
        return row
    right = max(left + column, *(mark.x + text.width for mark, text in texts))
    return tuple(replace(mark, x=right - (mark.x - left) - text.width) for mark, text in texts)


def tabs(pen: Pen, names: tuple[Phrase, ...], chosen: int) -> Layer:
    """Up to three numbered tabs, whose targets are `tab 1` and so on."""
    return _tabs(pen.layout, pen.language, names, chosen, pen.accent)


@lru_cache(maxsize=16)
def _tabs(
    layout: Layout, language: Language, names: tuple[Phrase, ...], chosen: int, accent: Colour
) -> Layer:
    marks: list[Mark] = []
    row = layout.tabs
    right = row.x + len(names) * 133 - 6 if layout.upright else row.right
    for index, name in enumerate(names):
        left = right - 254 - (len(names) - 1 - index) * 266
        ground, ink = (accent, GROUND) if index == chosen else (PANEL, DIM)
        start = left + (254 - set_in_type(language, name).width - 32) / 2
        marks += (
            Box(ground, 254, 58, 29).at(left, row.top),
            target(f"tab {index + 1}", Area(left, row.panel.top, 254, row.panel.height)),
        )
        number = figure(index + 1, start + 8, row.y, 30, ink, MIDDLE)
        marks += in_reading_order((number, *write(language, name, start + 32, row.y, ink)), start)
    return tuple(marks)


@lru_cache(maxsize=32)
def titled(language: Language, name: Phrase, x: float, y: float, remark: Phrase | None = None) -> Layer:
    """A `heading`, and perhaps a quieter `unit` or `note` after it."""
    marks = write(language, name, x, y, INK)
    if remark:
        marks += write(language, remark, x + set_in_type(language, name).width + 16, y + 1, DIM)
    return in_reading_order(marks, x)
