"""How one square's two relays make an arrow."""

from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.commands import Sound
from exhibit.core.texts import TOWARDS, Caption, action, body, headline, speech, title
from exhibit.maze.grid import DIRECTIONS, EAST
from exhibit.stations.shannon.machine import pair_for
from exhibit.visit.navigator import Navigator
from exhibit.visit.scene import Control, Scene, Touchable
from exhibit.visit.sounds import Sounds


class TwoRelays(Scene):
    name = "relays"
    title = title("Two relays, one arrow")

    def __init__(self, sounds: Sounds, navigator: Navigator, back_to: Scene | None = None) -> None:
        self._sounds, self._back = sounds, navigator.back_to(back_to)
        self.arrow = EAST

    def caption(self) -> Caption:
        first, second = pair_for(self.arrow)
        return Caption(
            headline("This pair means: {towards}.", towards=TOWARDS[self.arrow]),
            body(
                "A relay is a switch worked by a magnet. It is either on or off. Two of them make four patterns, one for each direction."
            ),
            (
                speech("The left relay is on.") if first else speech("The left relay is off."),
                speech("The right relay is on.") if second else speech("The right relay is off."),
            ),
        )

    def controls(self) -> Sequence[Control]:
        return (
            Control(action("Quarter turn"), go=lambda: self._set(self.arrow.left)),
            Control(action("Left relay"), left=lambda: self._set(self.arrow ^ 2)),
            Control(action("Right relay"), right=lambda: self._set(self.arrow ^ 1)),
            self._back,
        )

    def touches(self) -> Mapping[str, Touchable]:
        return {
            "left relay": Touchable(partial(self._set, self.arrow ^ 2)),
            "right relay": Touchable(partial(self._set, self.arrow ^ 1)),
            "arrow": Touchable(partial(self._set, self.arrow.left)),
            **{str(way): Touchable(partial(self._set, way)) for way in DIRECTIONS},
        }

    def _set(self, pattern: int) -> None:
        self.arrow = DIRECTIONS[pattern]
        self._sounds.play(Sound.CLICK)
