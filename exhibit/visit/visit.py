"""What a visitors' scene may use."""

from collections.abc import Callable
from random import Random
from typing import cast

from msgspec import Struct, field

from exhibit.visit.clock import Clock
from exhibit.visit.finger import SharedFinger
from exhibit.visit.mazes import Mazes
from exhibit.visit.navigator import Navigator, S
from exhibit.visit.scene import Scene
from exhibit.visit.sounds import Sounds
from exhibit.visit.strategies import Strategies
from exhibit.visit.visitor import Visitor
from exhibit.visit.voice import Voice


class Visit(Struct, frozen=True, eq=False, weakref=True):
    """The owners of what scenes share. Each is changed only by its own methods.

    Staff choices, faults and commands are not here, so no station can reach them. A scene that needs only a
    few of these is given just those.
    """

    clock: Clock
    random: Random
    visitor: Visitor
    voice: Voice
    sounds: Sounds
    mazes: Mazes
    finger: SharedFinger
    navigator: Navigator
    strategies: Strategies
    touch: bool  # visitors are meant to touch the screen
    scenes: dict[object, Scene] = field(default_factory=dict)  # this visitor's, by what made each

    def scene_of(self, make: "Callable[[Visit], S]") -> S:
        """This visitor's scene of that kind, as they left it."""
        if make not in self.scenes:
            self.scenes[make] = make(self)
        return cast(S, self.scenes[make])

    def open(self, make: "Callable[[Visit], S]") -> S:
        return self.navigator.show(self.scene_of(make))

    def forget(self, volume: int) -> None:
        """Make ready for the next visitor."""
        self.scenes.clear()
        for owner in (self.visitor, self.navigator, self.mazes):
            owner.forget()
        self.voice.listen(False)
        self.sounds.set_volume(volume)
