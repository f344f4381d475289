"""A walk through the exhibit with the museum's content: the kept scripts, and each of the museum's own pages."""

import dataclasses
import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from assets import FOLDER
from exhibit.core.preferences import Preferences
from exhibit.core.texts import Language, Phrase
from exhibit.files.errors import BadInput
from exhibit.host.content import ours
from exhibit.host.curator.places import stamp_of
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.rehearsal import Rehearsal
from exhibit.lab.script import NoArrival, ScriptStep, parse, read_script
from exhibit.maze.grid import Maze
from exhibit.stations.registry import stations

# The wheel has a copy of the tests' scripts: see `force-include` in pyproject.toml.
SCRIPTS = FOLDER / "scripts" if (FOLDER / "scripts").is_dir() else FOLDER.parent / "tests/visits/scripts"
FIRST, MAZES = "three_acts", "mazes"
# In presses of Go.
EFFORT = {"press go": 1, "press back": 3, "open": 6, "wait": 0, "until": 0, "shot": 0, "state": 0}
OTHER_EFFORT = 5
BOARD_STEPS = ("wall", "goal", "start", "drag", "tap", "touch")


class Walk(Struct, frozen=True):
    name: str
    steps: list[ScriptStep]
    maze: Maze | None = None  # on the board at the start, if not the museum's first


def _kept(path: Path) -> Walk:
    """A script that moves pieces is written for our first maze, so it gets that one."""
    steps = read_script(path)
    return Walk(path.stem, steps, ours().mazes[0] if any(it.verb in BOARD_STEPS for it in steps) else None)


def routes(space: Workspace) -> list[Walk]:
    content = space.content
    order = {name: place for place, name in enumerate((FIRST, "menu", *stations()))}
    paths = sorted(SCRIPTS.glob("*.txt"), key=lambda path: (order.get(path.stem, len(order)), path.stem))
    first, *rest = map(_kept, paths)
    pages = {"welcome": content.museum.pages, "history": content.cards}
    return [
        first,
        *(
            Walk(name, parse(f"open {name}\n" + f"shot {name}\npress go\n" * len(cards)))
            for name, cards in pages.items()
            if cards
        ),
        *(
            Walk(MAZES, parse("press go\nuntil goal 600\nwait 1\nshot maze"), maze)
            for maze in content.mazes
            if maze not in ours().mazes
        ),
        *rest,
    ]


Look = Callable[[Rehearsal, int], None]  # given the effort that it took a visitor to get there


def walk(space: Workspace, route: Walk, look: Look, each_second: bool = False) -> None:
    """Look at each `shot`. After a step that this museum's exhibit does not allow, skip to the next `open`."""
    for name in ("exhibit.host.stick", "exhibit.visit.faults"):  # the scripts stage faults, and have no stick
        logging.getLogger(name).setLevel(logging.ERROR)
    usual = Preferences()
    timing = {name: getattr(usual, name) for name in ("hours", "closed", "speed", "idle_seconds")}
    settings = replace(space.settings, visit=replace(space.settings.visit, **timing))
    with TemporaryDirectory() as scratch:
        content = replace(space.content, refused=(), stamp=stamp_of(settings.content.folder, Path(scratch)))
        with closing(Rehearsal(settings, Path(scratch), content=content)) as on:
            effort, lost, looked = 0, False, -1.0

            def look_now_and_then() -> None:
                nonlocal looked
                if each_second and not lost and on.now >= looked + 1:
                    looked = on.now
                    look(on, effort)

            if route.maze:
                on.visit.mazes.keep(route.maze)
                on.exhibit.modes.reset()
            on.each_turn = look_now_and_then
            for step in route.steps:
                effort += EFFORT.get(step.line, EFFORT.get(step.verb, OTHER_EFFORT))
                if lost := lost and step.verb != "open":
                    continue
                if step.verb == "shot":
                    look(on, effort)
                else:
                    try:
                        step(on)
                    except (NoArrival, BadInput):
                        lost = step.verb != "until"


@dataclasses.dataclass(frozen=True, eq=False)
class Overheard(Language):
    """It notes each phrase that it says. A new one is in no cache, so a picture says all of its phrases to it."""

    said: list[Phrase] = dataclasses.field(default_factory=list)

    def say(self, phrase: Phrase) -> str:
        self.said.append(phrase)
        return super().say(phrase)


@contextmanager
def speaking(on: Rehearsal, code: str) -> Iterator[Overheard]:
    """For a look at the same moment in another language."""
    languages, visitor = on.exhibit.content.languages, on.visit.visitor
    before, plain = visitor.language, languages[code]
    heard = Overheard(**{it.name: getattr(plain, it.name) for it in dataclasses.fields(plain) if it.init})
    on.exhibit.choices.know({**languages, code: heard})
    visitor.speak(heard)
    try:
        yield heard
    finally:
        on.exhibit.choices.know(languages)
        visitor.speak(before)
