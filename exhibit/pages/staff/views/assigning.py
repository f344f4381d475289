"""A tile for each button and for the key, which fills in as it is assigned and lights while it is pressed."""

from collections.abc import Iterator

from exhibit.core.events import Button
from exhibit.core.texts import unit
from exhibit.pages.staff.assigning import Assigning
from exhibit.pages.staff.messages import KEY, name_of
from exhibit.pages.staff.views.tiles import places, tile
from exhibit.screen.legend import icon
from exhibit.screen.lettering import MIDDLE, figure
from exhibit.screen.palette import AMBER, BLUE, DIM, INK
from exhibit.screen.panels import Pen, panels, view, wide_caption
from exhibit.screen.sprites import Disc, Layer, Stroke, group

KEY_ICON = group(Disc(INK, 15, 6).at(-16, 0), Stroke(INK, ((-4, 0), (28, 0), (28, 12)), 6).at(0, 0))


@view.register
def assigning(scene: Assigning, pen: Pen) -> Iterator[Layer]:
    layout, language = pen.layout, pen.language
    yield panels(layout.stage, layout.wide_caption)
    grid = places(layout.stage, 5, 2) if layout.upright else places(layout.stage, 3, 3)
    for switch, place in zip(scene.switches, grid, strict=False):
        answer = scene.answers.get(switch)
        picture = KEY_ICON if switch == "key" else icon(Button(switch), language.code)
        name = KEY if switch == "key" else name_of(Button(switch))
        remark = unit("Not fitted") if switch in scene.answers and not answer else ""
        outline = AMBER if switch == scene.asked else BLUE if answer in (scene.closed or ()) else None
        yield tile(language, place, picture, name, remark, bool(answer), outline)
    yield wide_caption(pen, scene.caption())
    answered = f"{len(scene.answers)}/{len(scene.switches)}"
    yield (figure(answered, layout.aside.x, layout.aside.y, 72, DIM, MIDDLE),)
