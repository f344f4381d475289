"""The whole picture: the scene's view, inside the title, the buttons and any warning."""

import math
from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules

from pygame import Rect

from exhibit import pages
from exhibit.core.events import Button
from exhibit.core.texts import Language, Phrase, badge
from exhibit.host.exhibit import Exhibit
from exhibit.pages.asleep import Asleep
from exhibit.pages.attract.scene import Attract
from exhibit.screen import board
from exhibit.screen.hands import under_hands
from exhibit.screen.layout import PAD, Area, Layout
from exhibit.screen.legend import Legend, legend
from exhibit.screen.lettering import MIDDLE, figure, set_in_type, write
from exhibit.screen.painter import Painter
from exhibit.screen.palette import AMBER, BLACK, FAINT, GROUND, RED, RULE, Colour
from exhibit.screen.panels import Pen, arranged, captioned, view
from exhibit.screen.sprites import Box, Disc, Layer, Stroke
from exhibit.stations.registry import load_views
from exhibit.visit.idle import WARNING, WARNING_SECONDS

for page in iter_modules(pages.__path__):
    if page.ispkg:
        import_module(f"{pages.__name__}.{page.name}.views")
load_views()

BY_EAR = badge("Swipe, or tap twice")


def legend_of(exhibit: Exhibit, layout: Layout) -> Legend:
    visit = exhibit.visit
    return legend(
        layout,
        visit.visitor.language,
        exhibit.offered,
        visit.visitor.next_language,
        visit.voice.listening,
        exhibit.dead_buttons.stand_in,
        frozenset(Button) if exhibit.scene.takes_every_button else exhibit.dead_buttons.missing,
        exhibit.cabinet.touch,
    )


def picture(exhibit: Exhibit, layout: Layout, now: float) -> list[Layer]:
    scene = exhibit.scene
    if isinstance(scene, Asleep):
        return []
    layout = arranged(scene, layout)
    pen = Pen(
        exhibit.language,
        layout,
        now,
        exhibit.choices.preferences.reduced_motion,
        exhibit.content.museum,
    )
    needs_staff = isinstance(scene, Attract) and exhibit.faults.need_staff
    layers = [
        _top(
            layout,
            pen.language,
            scene.title,
            scene.year,
            BY_EAR if exhibit.touch.by_ear.on else scene.badge,
            needs_staff,
            pen.accent,
            pen.highlight,
        ),
        legend_of(exhibit, layout).marks,
    ]
    if scene.bare:
        layers = [(), ()]
    layers.append(board.touchable(layout.board) if scene.shows_board else ())
    layers += view(scene, pen)
    layers.append(under_hands(exhibit.touch.grips, layout, layers))
    if exhibit.idle.warning:
        layers.append(
            _warning(layout, pen.language, math.ceil(min(WARNING_SECONDS, exhibit.idle.deadline - now)))
        )
    return layers


def draw(exhibit: Exhibit, painter: Painter, now: float) -> list[Rect]:
    """Bring the painter's surface up to date, and give the areas that changed."""
    try:
        return painter.paint(
            picture(exhibit, painter.layout, now), BLACK if isinstance(exhibit.scene, Asleep) else GROUND
        )
    except Exception as error:
        exhibit.fail(error)
        painter.forget()
        return []


@lru_cache(maxsize=8)
def _top(
    layout: Layout,
    language: Language,
    title: Phrase,
    year: str,
    badge: Phrase | None,
    needs_staff: bool,
    accent: Colour,
    highlight: Colour,
) -> Layer:
    row, corner = layout.title, (layout.screen.right - 28, 28)
    marks = list(write(language, title, row.left, row.y))
    if year:
        marks.append(figure(year, row.left + set_in_type(language, title).width + 20, row.y + 3, 34, accent))
    if badge:
        marks.append(Box(highlight, set_in_type(language, badge).width + 40, 50, 25, 2).about(*layout.badge))
        marks += write(language, badge, *layout.badge, highlight, MIDDLE)
    if needs_staff:
        marks += (Disc(RED, 11, 3).at(*corner), Stroke(RED, ((0, -4), (0, 4)), 3).at(*corner))
    return tuple(marks)


@lru_cache(maxsize=2)
def _warning(layout: Layout, language: Language, seconds: int) -> Layer:
    x, y = layout.screen.x, layout.screen.y - 15
    box = Area.about(x, y, 1008, 420) if layout.upright else Area.about(x, y, 1160, 250)
    clock = (x, box.bottom - 110) if layout.upright else (box.right - 120, y)
    return (
        Box(GROUND, layout.screen.width, layout.legend[0].top).at(0, 0, 0.8),
        Box(RULE, box.width, box.height, 24).about(x, y),
        Box(AMBER, box.width, box.height, 24, 5).about(x, y),
        *captioned(language, WARNING, box.left + 16 + PAD, box.top + 64),
        Disc(FAINT, 76, 6).at(*clock),
        figure(seconds, *clock, 76, AMBER, MIDDLE),
    )
