"""Which input of a USB panel is which button. It has a file of its own, which earlier releases pass over."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec

from exhibit.core.commands import Assign
from exhibit.core.usb import Assignment
from exhibit.services.choices import DAMAGE
from exhibit.services.files import locked, replace_durably
from exhibit.services.keeper import Keeper
from exhibit.services.worker import Wake

NAME = "panel.json"


def load_assignment(data: Path) -> Assignment | None:
    """None if there never was one, and empty if it cannot be read."""
    try:
        return msgspec.json.decode((data / NAME).read_text("utf-8-sig"), type=Assignment)
    except FileNotFoundError:
        return None
    except (OSError, *DAMAGE):
        return {}


def store(data: Path, assignment: Assignment) -> None:
    with locked(data):
        replace_durably(data / NAME, msgspec.json.format(msgspec.json.encode(assignment)) + b"\n")


class AssignmentKeeper(Keeper[None]):
    obeys = (Assign,)

    def __init__(self, data: Path, wake: Wake, threaded: bool = True) -> None:
        super().__init__(NAME, wake, threaded)
        self._data = data
        self._assignment: Assignment = {}

    def obey(self, command: Assign, now: float) -> None:
        self._assignment, self._due = command.assignment, now

    def _job(self) -> Callable[[], None]:
        return partial(store, self._data, self._assignment)
