"""Which scene is on screen."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from exhibit.core.events import Event
from exhibit.core.texts import action
from exhibit.visit.scene import Action, Activity, Control, Scene

S = TypeVar("S", bound=Scene)


class Navigator:
    """Changes the scene, and passes time and events to it and its activities."""

    def __init__(self, open_menu: Action) -> None:
        self.scene = Scene()
        self.seen: set[str] = set()  # the names of the scenes of this visit
        self.open_menu = open_menu

    @property
    def to_menu(self) -> Control:
        return Control(action("Menu"), back=self.open_menu)

    def back_to(self, scene: Scene | None) -> Control:
        """For a page that another scene can open. With no scene, it came from the menu."""
        return Control(action("Back"), back=partial(self.show, scene)) if scene else self.to_menu

    def show(self, scene: S) -> S:
        for listener in self._listeners():
            listener.leave()
        self.scene = scene
        self.seen.add(scene.name)
        for listener in self._listeners():
            listener.enter()
        self.maze_changed()
        return scene

    def drop(self) -> None:
        """Give up a broken scene without asking it to leave."""
        self.scene = Scene()

    def forget(self) -> None:
        self.seen = set()

    def maze_changed(self) -> None:
        for listener in self._listeners():
            listener.maze_changed()

    def hear(self, event: Event) -> None:
        for listener in self._listeners():
            listener.hear(event)

    def tick(self) -> None:
        for listener in self._listeners():
            listener.tick()

    @property
    def deadline(self) -> float:
        return min(listener.deadline for listener in self._listeners())

    def _listeners(self) -> Iterator[Activity]:
        """The scene and its activities, until one of them shows another scene."""
        scene = self.scene
        yield scene
        for activity in scene.activities():
            if self.scene is scene:
                yield activity
