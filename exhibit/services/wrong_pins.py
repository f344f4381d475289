"""How many wrong PINs count against the next try, kept so that a restart does not undo the wait."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from exhibit.core.commands import SaveWrongPins
from exhibit.services.files import locked, replace_durably
from exhibit.services.keeper import Keeper
from exhibit.services.worker import Wake

NAME = "wrong-pins.txt"


def _store(data: Path, count: int) -> None:
    with locked(data):
        replace_durably(data / NAME, b"%d\n" % count)


class WrongPins(Keeper[None]):
    """A file that cannot be read counts as none, so that staff can get in to see what is wrong."""

    obeys = (SaveWrongPins,)

    def __init__(self, data: Path, wake: Wake, threaded: bool = True) -> None:
        super().__init__(NAME, wake, threaded)
        self._data = data
        try:
            self.count = int((data / NAME).read_bytes())
        except (OSError, ValueError):
            self.count = 0

    def obey(self, command: SaveWrongPins, now: float) -> None:
        self.count, self._due = command.count, now

    def _job(self) -> Callable[[], None]:
        return partial(_store, self._data, self.count)
