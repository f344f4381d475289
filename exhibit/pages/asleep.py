"""Outside opening hours."""

from collections.abc import Sequence

from exhibit.core.texts import Caption
from exhibit.pages.attract.scene import INVITATION
from exhibit.visit.scene import Control, Scene


class Asleep(Scene):
    """Nothing is shown, so the caption is only for `play`'s state."""

    name = "asleep"

    def caption(self) -> Caption:
        return INVITATION

    def controls(self) -> Sequence[Control]:
        return ()
