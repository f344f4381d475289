"""Homework for the screen, so that a station opens at once."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from exhibit.core.events import Button, EntryChosen, Event, Pressed
from exhibit.host.exhibit import Exhibit
from exhibit.host.picture import picture
from exhibit.screen.window import Window
from exhibit.stations.registry import stations


def first_looks(exhibit: Exhibit, window: Window) -> Iterator[None]:
    """A second exhibit, whose commands go nowhere, opens each station and the menu. The painter prepares for them."""
    choices, content = exhibit.choices, replace(exhibit.content, refused=())
    unseen = Exhibit(choices.settings, choices.chosen, content, exhibit.cabinet, Random(0), 0, wrong_pins=0)
    events: list[Event] = [*map(EntryChosen, stations()), Pressed(Button.BACK)]
    for event in events:
        unseen.turn([event], 0)
        yield
        if painter := window.painter:
            for layer in picture(unseen, painter.layout, 0):
                yield
                painter.prepare(layer)
