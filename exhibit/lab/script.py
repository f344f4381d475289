"""Scripted visits: one step a line. The whole script is checked before any of it is played."""

import json
import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from typing import NoReturn

import pygame
from msgspec import Struct
from msgspec.structs import replace

from exhibit.cabinet.virtual_finger import INJECTABLE
from exhibit.core.commands import Inject, SetSwitch
from exhibit.core.events import Button
from exhibit.files.errors import BadInput
from exhibit.files.text import read_text
from exhibit.host.content import for_the_board, ours
from exhibit.lab.output import write_file
from exhibit.lab.rehearsal import Rehearsal
from exhibit.maze.grid import DIRECTIONS, EMPTY_BOARD, Slot, Square
from exhibit.pages.menu.scene import every_entry
from exhibit.pages.staff.pages import Listing
from exhibit.screen.sprites import Point
from exhibit.stations.registry import stations

LONGEST_WAIT = 7 * 24 * 3600
NUMBER = re.compile(r"-?\d{1,9}(\.\d*)?")
FORMS = {
    "maze": "maze FILE",
    "wall": "wall SQUARE DIRECTION on|off",
    "goal": "goal SQUARE... or goal none",
    "start": "start SQUARE",
    "keep": "keep board",
    "open": "open NAME",
    "find": "find ROW",
    "choose": "choose ROW",
    "press": "press BUTTON",
    "hold": "hold BUTTON",
    "release": "release BUTTON",
    "tap": "tap X Y or tap NAME",
    "touch": "touch X Y for SECONDS or touch NAME for SECONDS",
    "drag": "drag X Y X Y or drag NAME to NAME",
    "contact": "contact NUMBER X Y or contact NUMBER off",
    "key": "key on|off",
    "lid": "lid open|closed",
    "estop": "estop on|off",
    "fault": "fault NAME on|off",
    "wait": "wait SECONDS",
    "until": "until goal SECONDS",
    "shot": "shot NAME",
    "state": "state",
}
SWITCH_STEPS = {
    "key on": SetSwitch("key", True),
    "key off": SetSwitch("key", False),
    "lid open": SetSwitch("lid", True),
    "lid closed": SetSwitch("lid", False),
    "estop on": SetSwitch("stop", True),
    "estop off": SetSwitch("stop", False),
}
FAULTS = ("board", *INJECTABLE)

Deed = Callable[[Rehearsal], object]


class ScriptStep(Struct, frozen=True):
    line: str  # with single spaces and no comment
    deed: Deed

    @property
    def verb(self) -> str:
        return self.line.partition(" ")[0].lower()

    def __call__(self, on: Rehearsal) -> None:
        self.deed(on)


class NoArrival(Exception):
    """`until goal` ran out of time, or a step found no such entry, row or target."""


def read_script(
    path: Path, shots: Path = Path(), say: Callable[[str], object] = lambda state: None
) -> list[ScriptStep]:
    return parse(read_text(path), path, shots, say)


def parse(
    text: str, path: Path = Path(), shots: Path = Path(), say: Callable[[str], object] = lambda state: None
) -> list[ScriptStep]:
    """`say` is given what `state` prints."""
    steps = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := line.partition("#")[0].strip():
            try:
                deed = _deed(line, f"{path}: line {number}", path.parent, shots, say)
            except (ValueError, OSError, BadInput) as error:
                raise BadInput(f"{path}: line {number}: {error}") from error
            steps.append(ScriptStep(" ".join(line.split()), deed))
    return steps


def _deed(line: str, place: str, folder: Path, shots: Path, say: Callable[[str], object]) -> Deed:
    rest = "".join(line.split(maxsplit=1)[1:]).strip("\"'")
    match line.lower().split():
        case ["maze", _, *_]:
            file = folder / rest if (folder / rest).exists() else Path(rest)
            for_the_board(file)
            return lambda on: _lay_out(on, file)
        case ["keep", "board"]:
            return Rehearsal.keep_board
        case ["wall", name, side, "on" | "off" as setting]:
            slot = Slot.beside(_square(name), DIRECTIONS[_among(side, [str(way) for way in DIRECTIONS])])
            if slot not in EMPTY_BOARD.slots:
                raise ValueError(f"{name.upper()} {side} is the rim, which is fixed")
            change = frozenset.union if setting == "on" else frozenset.difference
            return lambda on: on.set_board(replace(on.board, walls=change(on.board.walls, {slot})))
        case ["goal", _, *_] as words:
            goals = frozenset(() if words[1:] == ["none"] else map(_square, words[1:]))
            return lambda on: on.set_board(replace(on.board, goals=goals))
        case ["start", name]:
            start = _square(name)
            return lambda on: on.set_board(replace(on.board, start=start))
        case ["open", *words] if words:
            name = " ".join(words)
            _among(name, ["menu", *(entry.name for entry in every_entry(stations()))])
            return lambda on: _open(on, name, place)
        case ["find" | "choose" as verb, *words] if words:
            return lambda on: _go_to_row(on, " ".join(words), place, choose=verb == "choose")
        case ["press", button]:
            _among(button, list(Button))
            return lambda on: on.press(button)
        case ["hold" | "release" as verb, button]:
            _among(button, list(Button))
            return lambda on: on.do(SetSwitch(Button(button), verb == "hold"))
        case ["tap", *words] if words:
            spot = _spot(words, place)
            return lambda on: on.tap(spot(on))
        case ["touch", *words, "for", time] if words:
            spot, seconds = _spot(words, place), _seconds(time)
            return lambda on: on.tap(spot(on), seconds=seconds)
        case ["drag", *words] if len(ends := _ends(words)) > 1:
            spots = [_spot(end, place) for end in ends]
            return lambda on: on.drag(*(spot(on) for spot in spots))
        case ["contact", number, "off"] if number.isdecimal():
            return lambda on: on.lift(number)
        case ["contact", number, *words] if number.isdecimal() and words:
            spot = _spot(words, place)
            return lambda on: on.touch(spot(on), number)
        case words if switch := SWITCH_STEPS.get(" ".join(words)):
            return lambda on: on.do(switch)
        case ["fault", fault, "on" | "off" as setting]:
            _among(fault, FAULTS)
            return lambda on: on.do(Inject(fault, setting == "on"))
        case ["wait", time]:
            seconds = _seconds(time)
            return lambda on: on.wait(seconds)
        case ["until", "goal", time]:
            seconds = _seconds(time)
            return lambda on: on.until_goal(seconds) or _give_up(f"{place}: no arrival within {time} s")
        case ["shot", _]:
            if not re.fullmatch(r"\w[\w.-]{0,99}", rest):
                raise ValueError(
                    f"a shot's name may have only letters, digits, dots and dashes, not {rest!r}"
                )
            return lambda on: _shoot(on, shots / f"{rest.removesuffix('.png')}.png")
        case ["state"]:
            return lambda on: say(json.dumps(on.state()))
        case words:
            _among(words[0], list(FORMS))
            raise ValueError(f"write this as: {FORMS[words[0]]}")


def _lay_out(rehearsal: Rehearsal, file: Path) -> None:
    rehearsal.set_board(for_the_board(file, rehearsal.board.start, rehearsal.board.goals))
    rehearsal.keep_board()


def _open(rehearsal: Rehearsal, name: str, place: str) -> None:
    rehearsal.open(name)
    if rehearsal.scene.staff or (rehearsal.scene.name == "menu") != (name == "menu"):
        _give_up(f"{place}: the visitors' menu does not offer {name} now")


def _row_number(on: Rehearsal, name: str, place: str) -> int:
    """From 0. A row goes by our own English, whatever the language on screen and the museum's wording."""
    if not isinstance(on.scene, Listing):
        _give_up(f"{place}: the {on.scene.name} screen has no list now")
    names = [ours().languages["en"].say(row.label).lower().replace("’", "'") for row in on.scene.rows]
    try:
        return _among(name.replace("’", "'"), names)
    except ValueError as error:
        _give_up(f"{place}: in this list, {error}")


def _go_to_row(on: Rehearsal, name: str, place: str, choose: bool) -> None:
    wanted, listing = _row_number(on, name, place), on.scene
    assert isinstance(listing, Listing)
    on.press(*["down"] * ((wanted - listing.index) % len(listing.rows)), *["go"] * choose)


def _ends(words: list[str]) -> list[list[str]]:
    """The places that a drag passes through."""
    if all(map(NUMBER.fullmatch, words)) and len(words) % 2 == 0:
        return [words[at : at + 2] for at in range(0, len(words), 2)]
    return [end.split() for end in " ".join(words).split(" to ")]


def _spot(words: list[str], place: str) -> Callable[[Rehearsal], Point]:
    """A pixel, or the middle of a target. Only as it is played can it be known to be on screen."""
    name, numbers = " ".join(words).strip("\"'"), len(words) > 1 and all(map(NUMBER.fullmatch, words))
    if numbers and len(words) != 2:
        raise ValueError(f"a pixel is two numbers, X and Y, not {name[:40]!r}")

    def find(on: Rehearsal) -> Point:
        if numbers:
            (x, y), (width, height) = map(float, words), on.painter.surface.size
            if not (0 <= x < width and 0 <= y < height):
                raise BadInput(f"{place}: {name} is off the screen, which is {width} by {height}")
            return x, y
        targets = {known.lower(): rect for known, rect in on.targets().items()}
        wanted = name
        if words[0] == "row" and words[1:] and not words[1].isdecimal():
            wanted = f"row {_row_number(on, ' '.join(words[1:]), place) + 1}"
        try:
            _among(wanted, list(targets))
        except ValueError as error:
            _give_up(f"{place}: on the {on.scene.name} screen, {error}")
        return targets[wanted].center

    return find


def _among(word: str, words: Sequence[str]) -> int:
    if word not in words:
        near = get_close_matches(word, words, n=1, cutoff=0.75)
        advice = f"did you mean {near[0]}?" if near else f"choose from {', '.join(words)}"
        raise ValueError(f"{word[:40]!r} is not known; {advice}")
    return words.index(word)


def _square(name: str) -> Square:
    if (square := Square.named(name)) not in EMPTY_BOARD:
        raise ValueError(f"{square} is off the board, which runs from A1 to E5")
    return square


def _seconds(word: str) -> float:
    if not (re.fullmatch(r"\d+\.?\d*|\.\d+", word) and float(word) <= LONGEST_WAIT):
        raise ValueError(f"{word[:40]!r} is not a number of seconds from 0 to {LONGEST_WAIT}, such as 2.5")
    return float(word)


def _give_up(why: str) -> NoReturn:
    raise NoArrival(why)


def _shoot(rehearsal: Rehearsal, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(rehearsal.draw(), file := BytesIO(), "png")
    write_file(path, file.getvalue())
