"""The dice game's three screens, and the way from each to the others."""

from collections.abc import Mapping
from typing import NamedTuple

from exhibit.core.texts import title
from exhibit.stations.dice.commentary import BATTERY
from exhibit.visit.scene import Action, Scene, Touchable
from exhibit.visit.touches import tab_touches


class DiceScene(Scene):
    name = "dice"
    title = title("The dice game")
    goal_words = BATTERY


class Parts(NamedTuple):
    """What opens each, in the order of their tabs."""

    game: Action
    two_batteries: Action
    closer_look: Action

    def tabs(self, on_screen: Action) -> Mapping[str, Touchable]:
        return tab_touches(*((lambda: None) if part is on_screen else part for part in self))
