"""The staff's choices, in a file of their own so that they outlive any damage to the records."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from exhibit.core.commands import SaveChoices
from exhibit.core.fault_changes import NOTICE_SECONDS
from exhibit.core.preferences import Choices
from exhibit.services.files import Newer, copy_aside, locked, replace_durably
from exhibit.services.keeper import Keeper
from exhibit.services.worker import Wake

NAME = "choices.json"
SPARE = "choices-spare.json"  # the last good copy, for when the file itself cannot be read
VERSION = 1
DAMAGE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Stored(msgspec.Struct, frozen=True):
    """What can be used of a file. `flaws` names the fields that cannot."""

    choices: Choices = Choices()
    flaws: tuple[str, ...] = ()


def read_stored(path: Path) -> Stored:
    """Raises one of `DAMAGE`, `Newer` or another OSError if nothing in the file can be used."""
    if not path.exists():
        return Stored()
    file = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=dict[str, Raw])
    version = msgspec.json.decode(file.get("version", b"null"))
    if isinstance(version, int | float) and version > VERSION:
        raise Newer(f"{path}: written by a newer release")
    fields = msgspec.json.decode(file.get("choices", b"null"), type=dict[str, Raw])
    good: dict[str, object] = {}
    flaws = [] if version == VERSION else ["version"]
    for name, value in fields.items():
        if _fits(name, value):
            good[name] = value
            continue
        flaws.append(name)
        with suppress(*DAMAGE):  # in a list, one bad entry does not lose the others either
            if entries := [e for e in msgspec.json.decode(value, type=list[Raw]) if _fits(name, [e])]:
                good[name] = entries
    return Stored(_choices(good), tuple(flaws))


def _choices(fields: Mapping[str, object]) -> Choices:
    return msgspec.json.decode(msgspec.json.encode(fields), type=Choices)


def _fits(name: str, value: object) -> bool:
    try:
        _choices({name: value})
    except DAMAGE:
        return False
    return name in Choices.__struct_fields__


def read_choices(data: Path) -> Choices:
    """Raises one of `DAMAGE`, `Newer` or another OSError if there is a file with anything wrong."""
    stored = read_stored(data / NAME)
    if stored.flaws:
        raise msgspec.ValidationError(f"these are not valid: {', '.join(stored.flaws)}")
    return stored.choices


def load_choices(data: Path) -> Choices:
    """All that can be had of what staff chose. `ChoiceKeeper` reports any damage. Changes no file."""
    for name in (NAME, SPARE):
        with suppress(OSError, *DAMAGE):
            return read_stored(data / name).choices
    return Choices()


def keep(data: Path, changes: Mapping[str, object]) -> bool:
    """Make these changes to what is stored, which a second program may have saved. Says if it was damaged."""
    with locked(data):
        if not (changes or (data / NAME).exists()):
            (data / SPARE).unlink(missing_ok=True)
            return False
        damaged = False
        try:
            choices = read_choices(data)
        except DAMAGE:
            choices, damaged = load_choices(data), True
            copy_aside(data, NAME)
        choices = replace(choices, **changes)
        _choices(asdict(choices))  # what would not load must not replace what does
        saved = {"version": VERSION, "choices": choices}
        content = msgspec.json.format(msgspec.json.encode(saved, order="deterministic")) + b"\n"
        if changes or damaged:
            replace_durably(data / NAME, content)
        with suppress(OSError):  # the choices themselves are safe
            if not ((data / SPARE).exists() and (data / SPARE).read_bytes() == content):
                replace_durably(data / SPARE, content)
        return damaged


class ChoiceKeeper(Keeper[bool]):
    obeys = (SaveChoices,)

    def __init__(self, data: Path, wake: Wake, threaded: bool = True) -> None:
        super().__init__(NAME, wake, threaded)
        self._data, self.choices = data, load_choices(data)
        self._changes: dict[str, object] = {}  # since all was last saved
        self._due = -math.inf  # the first job only looks the file over

    def obey(self, command: SaveChoices, now: float) -> None:
        before, self.choices, self._due = asdict(self.choices), command.choices, now
        self._changes |= {name: new for name, new in asdict(self.choices).items() if new != before[name]}

    def _job(self) -> Callable[[], bool]:
        return partial(keep, self._data, self._changes.copy())

    def _ended(self, was_damaged: bool | Exception | None, now: float) -> None:
        if was_damaged is True:
            self._notice_ends = now + NOTICE_SECONDS
        if self.saved:
            self._changes.clear()
