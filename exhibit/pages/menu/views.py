"""The menu, as pictures that a child who does not read can choose from."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language, Phrase
from exhibit.pages.menu.scene import ACROSS, MORE, TURN, Menu
from exhibit.screen.artwork import signature
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.lettering import MIDDLE, RIGHT, SMALL_TILE, TILE, set_in_type, write
from exhibit.screen.palette import AMBER, BLUE, INK, PANEL, RULE, WALL, Colour, mix
from exhibit.screen.panels import Pen, lone_caption, panels, view, wide_caption
from exhibit.screen.posters import at, draws, poster, spots, sway
from exhibit.screen.sprites import Box, Disc, Layer, Polygon, Stroke
from exhibit.screen.targets import target
from exhibit.visit.station import Entry

GAP = 8  # round each tile
SMALL_ROW = 250  # at most


@view.register
def menu(scene: Menu, pen: Pen) -> Iterator[Layer]:
    layout, words = pen.layout, pen.layout.wide_caption
    large, small = _rooms(layout)
    signed = pen.museum.name or pen.museum.logo
    yield panels(words)
    yield (wide_caption if signed else lone_caption)(pen, scene.caption())
    if layout.upright:
        yield signature(pen.language, pen.museum, Area(words.left + PAD, words.bottom - 130, 880, 100))
    else:
        yield signature(
            pen.language, pen.museum, layout.tabs._replace(top=layout.tabs.y - 36, height=72), RIGHT
        )
    cells = [cell for row in large.rows(2) for cell in row.columns(ACROSS)][: len(scene.large)]
    if count := len(scene.small):
        cells += small.columns(count if layout.upright else max(ACROSS, count))[-count:]
    for entry, cell in zip((*scene.large, *scene.small), cells, strict=True):
        yield from tile(pen, entry, cell, moving=entry is scene.entry, marked=entry is scene.entry)


def _rooms(layout: Layout) -> tuple[Area, Area]:
    """For the large tiles, whose edges line up with the caption's panel, and for the small ones."""
    stage, words = layout.stage.panel, layout.wide_caption.panel
    large = Area.about(stage.x, stage.y, stage.width + 2 * GAP, stage.height + 2 * GAP)
    if layout.upright:
        large = large._replace(top=stage.top, height=layout.tabs.bottom - stage.top - SMALL_ROW - GAP)
        return large, large._replace(top=large.bottom, height=SMALL_ROW)
    return large, Area.about(layout.aside.x, words.y, layout.aside.width, min(words.height, SMALL_ROW))


def tile(pen: Pen, entry: Entry, cell: Area, moving: bool, marked: bool = False) -> Iterator[Layer]:
    """An entry's picture, with its name beside it or under it."""
    frame, picture = _frame(pen.language, entry.name, entry.label, cell, pen.highlight if marked else None)
    yield frame
    yield poster(entry.name, picture, pen.now if moving and not pen.calm else None)


@lru_cache(maxsize=32)
def _frame(
    language: Language, name: str, label: Phrase, cell: Area, marked: Colour | None
) -> tuple[Layer, Area]:
    box = Area.about(cell.x, cell.y, cell.width - 2 * GAP, cell.height - 2 * GAP)
    large = box.height > SMALL_ROW
    ground = PANEL if large else mix(PANEL, RULE, 0.6)  # a small one may stand on the caption's panel
    marks = [
        Box(mix(PANEL, marked, 0.12) if marked else ground, box.width, box.height, 18).about(box.x, box.y)
    ]
    if 1.6 < box.width / box.height < 3:
        side = min(box.height - 36, box.width - 330)
        picture = Area.about(box.left + 20 + side / 2, box.y, side, side)
        left = picture.right + 22
        width = round(box.right - left - 12)
        marks += write(language, label, left, box.y, INK, centred=True, width=width, lines=TILE.lines)
    else:
        one_line = set_in_type(language, label).width <= box.width - 32
        words = 120 if large else 70 if one_line and box.width > 250 else 96
        side = min(box.width - 36, box.height - words - 28)
        picture = Area.about(box.x, box.y - words / 2 + 6, side, side)
        y, lines = picture.bottom + words / 2 + 4, (TILE if large else SMALL_TILE).lines
        marks += write(language, label, box.x, y, INK, MIDDLE, True, round(box.width - 32), lines)
    if marked:
        marks.append(Box(marked, box.width, box.height, 18, 7).about(box.x, box.y))
    return (*marks, target(name, box)), picture


@draws(MORE)
def _flask(area: Area, share: float) -> Layer:
    outline = spots(area, (0.4, 0.06), (0.4, 0.38), (0.14, 0.92), (0.86, 0.92), (0.6, 0.38), (0.6, 0.06))
    bubbles = ((0.45, 0.0), (0.55, 0.33), (0.5, 0.66))
    return (
        Polygon(AMBER, spots(area, (0.29, 0.6), (0.14, 0.92), (0.86, 0.92), (0.71, 0.6))).at(
            area.left, area.top
        ),
        Stroke(WALL, outline, area.width * 0.06).at(area.left, area.top),
        *(
            Disc(INK, area.width * 0.04).at(*at(area, x, 0.84 - 0.36 * ((share + lag) % 1)))
            for x, lag in bubbles
        ),
    )


@draws(TURN)
def _onwards(area: Area, share: float) -> Layer:
    chevron = Stroke(BLUE, spots(area, (0, 0.2), (0.28, 0.5), (0, 0.8)), area.width * 0.12)
    return tuple(chevron.at(*at(area, x + 0.08 * sway(share), 0)) for x in (0.16, 0.5))
