"""A tile that shows how one switch stands. It is sunk into the panel, since it cannot be pressed."""

from collections.abc import Iterator
from functools import lru_cache

from exhibit.core.texts import Language
from exhibit.pages.staff.pages import Sign, Value, as_item
from exhibit.pages.staff.views.lists import SIGNS, put
from exhibit.screen.layout import Area
from exhibit.screen.lettering import write
from exhibit.screen.palette import DIM, GROUND, Colour
from exhibit.screen.sprites import Box, Layer, Mark, Sprite

GAP = 16


def places(area: Area, rows: int, columns: int) -> Iterator[Area]:
    inside = Area.about(area.x, area.y, area.width - 24, area.height - 24)
    cells = (cell for row in inside.rows(rows) for cell in row.columns(columns))
    return (Area.about(cell.x, cell.y, cell.width - GAP, cell.height - GAP) for cell in cells)


@lru_cache(maxsize=32)
def tile(
    language: Language,
    place: Area,
    icon: Sprite,
    name: Value,
    remark: Value,
    ticked: bool,
    outline: Colour | None,
) -> Layer:
    x, y = place.left + 112, place.y
    marks: list[Mark] = [Box(GROUND, place.width, place.height, 14).about(place.x, y), icon.at(x - 54, y)]
    marks += write(language, as_item(name), x, y - 24 if remark else y, width=round(place.right - x - 76))
    marks += put(language, remark, x, y + 26, DIM)
    if ticked:
        marks.append(SIGNS[Sign.GOOD].at(place.right - 44, y))
    if outline:
        marks.append(Box(outline, place.width, place.height, 14, 8).about(place.x, y))
    return tuple(marks)
