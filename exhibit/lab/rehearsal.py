"""The real loop on a virtual clock, with a pair of hands: what scripts, soak and tests all play on."""

import math
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace

from exhibit.cabinet.gestures import SECOND_TAP
from exhibit.core.cabinet import PartName
from exhibit.core.commands import Command, SetBoard, SetSwitch, SetTouch
from exhibit.core.content import Content
from exhibit.core.events import BoardKept, Button, EntryChosen, StartMoved
from exhibit.host.app import App
from exhibit.host.curator import load_content
from exhibit.host.ending import ENDING
from exhibit.host.picture import draw, picture
from exhibit.host.settings import Settings
from exhibit.host.touchscreen import Touchscreen, live_targets
from exhibit.maze.grid import Maze
from exhibit.screen.layout import layout_for
from exhibit.screen.painter import Painter
from exhibit.screen.sprites import Layer, Point
from exhibit.stations.shannon.demonstration import Demonstration
from exhibit.visit.scene import Scene

if TYPE_CHECKING:
    from gpiozero import Factory

TAP = 0.1


def all_virtual(settings: Settings) -> Settings:
    """A USB panel with nothing beside it is kept, so that the screens are those of such a kiosk."""
    if not settings.wired:
        return settings
    return replace(
        settings, **{part: replace(getattr(settings, part), driver="virtual") for part in PartName}
    )


class Rehearsal:
    """The cabinet is virtual, unless a pin `factory` with modelled parts behind it is given."""

    def __init__(
        self,
        settings: Settings,
        data: Path,
        seed: int = 0,
        *,
        day: datetime | None = None,
        factory: "Factory | None" = None,
        content: Content | None = None,  # if it has been loaded already
    ) -> None:
        self.now = 0.0
        self.each_turn: Callable[[], None] = lambda: None
        began = day or datetime.now()
        self.app = App(
            settings if factory else all_virtual(settings),
            content or load_content(settings.content.folder, data, to_run=True),
            data,
            Random(seed),
            self.now,
            calendar=lambda: began + timedelta(seconds=self.now),
            factory=factory,
            scripted=not factory,
        )
        self.exhibit, self.visit = self.app.exhibit, self.app.exhibit.visit
        self._size = settings.screen.width, settings.screen.height
        self._contacts: dict[object, Point] = {}
        self.app.add(Touchscreen(self.exhibit, lambda: layout_for(*self._size)))
        self._turn()

    def close(self) -> None:
        with ENDING:
            self.app.close()

    def _turn(self) -> None:
        with ENDING:
            self.app.turn(self.now)

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Jump from deadline to deadline. True, and at once, if `until` comes to hold."""
        end = self.now + seconds
        while not until():
            if self.now >= end:
                return False
            self.now = min(end, max(self.app.deadline, math.nextafter(self.now, math.inf)))
            self._turn()
            self.each_turn()
        return True

    def do(self, command: Command) -> None:
        with ENDING:
            self.app.do(command)
            self._turn()

    def press(self, *buttons: str) -> None:
        for button in buttons:
            for down in (True, False):
                self.do(SetSwitch(Button(button), down))
                self.wait(TAP)

    def targets(self) -> dict[str, pygame.Rect]:
        """In pixels. Of two with one name, the topmost."""
        found = live_targets(self.exhibit, layout_for(*self._size), self.now)
        return {name: self.painter.pixels(area) for name, area in reversed(found)}

    def touch(self, place: str | Point, contact: object = None) -> None:
        """Land on or move to a pixel, or the middle of a target."""
        self._contacts[contact] = point = self.painter.point(self._pixel(place))
        self.do(SetTouch(contact, point, down=True))

    def lift(self, contact: object = None) -> None:
        if contact in self._contacts:
            self.do(SetTouch(contact, self._contacts.pop(contact), down=False))

    def tap(self, *places: str | Point, seconds: float = TAP) -> None:
        for pixel in map(self._pixel, places):
            self.touch(pixel)
            self.wait(seconds)
            self.lift()
            self.wait(SECOND_TAP + 0.01)

    def drag(self, *places: str | Point) -> None:
        for pixel in list(map(self._pixel, places)):  # before the first touch moves any target
            self.touch(pixel)
            self.wait(TAP)
        self.lift()
        self.wait(TAP)

    def _pixel(self, place: str | Point) -> Point:
        return self.targets()[place].center if isinstance(place, str) else place

    @property
    def scene(self) -> Scene:
        return self.exhibit.scene

    def open(self, name: str) -> None:
        self.app.tell(EntryChosen(name))
        self._turn()

    @property
    def board(self) -> Maze:
        """As the hands have left it, whether or not it has settled."""
        present = self.app.board.present
        return replace(
            self.visit.mazes.board,
            walls=present.walls,
            goals=present.goals,
            start=self.visit.mazes.usual_start,
        )

    def set_board(self, maze: Maze) -> None:
        if maze.start != self.visit.mazes.usual_start:
            self.app.tell(StartMoved(maze.start))
        self.do(SetBoard(maze.walls, maze.goals))

    def keep_board(self) -> None:
        """Let the reset come back to the board as it is now."""
        self.app.tell(BoardKept(self.board))
        self._turn()

    def until_goal(self, seconds: float) -> bool:
        return self.wait(seconds, until=lambda: self.scene.arrived)

    @cached_property
    def painter(self) -> Painter:
        return Painter(pygame.Surface(self._size))

    def picture(self) -> list[Layer]:
        return picture(self.exhibit, layout_for(*self._size), self.now)

    def draw(self) -> pygame.Surface:
        draw(self.exhibit, self.painter, self.now)
        return self.painter.surface

    def state(self) -> dict[str, object]:
        exhibit, visit = self.exhibit, self.visit
        caption, say = exhibit.caption(), exhibit.language.say
        # Looking must not give the visitor a machine that they have not opened.
        shannon = visit.scene_of(Demonstration) if Demonstration in visit.scenes else Demonstration(visit)
        machine, run = shannon.runs.machine, shannon.runs.latest
        return {
            "time": round(self.now, 3),
            "scene": exhibit.scene.name,
            "language": visit.visitor.language.code,
            "caption": f"{say(caption.headline)} {say(caption.body)}",
            "buttons": {button: say(c.label) for c in self.exhibit.controls() for button in c.does},
            "targets": [
                {"name": name, "x": it.x, "y": it.y, "width": it.width, "height": it.height}
                for name, it in self.targets().items()
            ],
            "finger": str(run.square if run else visit.mazes.shown.start),
            "act": shannon.story.act.name.lower(),
            "strategy": machine.strategy,
            "moves": run.tally.moves if run else 0,
            "bumps": run.tally.bumps if run else 0,
            "arrows": {str(square): str(way) for square, way in machine.arrows.items()},
            "relays": machine.relays,
            "start": str(visit.mazes.shown.start),
            "goals": sorted(map(str, visit.mazes.shown.goals)),
            "walls": sorted(map(str, visit.mazes.shown.walls)),
            "on_screen": exhibit.scene.badge is not None,
            "speed": visit.visitor.level,
            "volume": visit.sounds.volume,
            "listening": visit.voice.listening,
            "lamps": sorted(self.app.lamps.on),
            "motors_on": visit.finger.state.permit,
            "faults": list(map(str, exhibit.faults.serious)),
            "advice": [str(fault) for fault in exhibit.faults.all if fault not in exhibit.faults.serious],
        }
