"""How many wrong PINs count against the next try, kept so that a restart does not undo the wait."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from exhibit.core.commands import SaveWrongPins
from exhibit.core.events import Event
from exhibit.core.part import Part
from exhibit.services.files import replace_durably
from exhibit.services.worker import Wake, Worker

NAME = "wrong-pins.txt"
CLOSE_SECONDS = 5


def _store(path: Path, count: int) -> bool:
    replace_durably(path, b"%d\n" % count)
    return True


class WrongPins(Part):
    """A file that cannot be read counts as none, so that staff can get in to see what is wrong."""

    obeys = (SaveWrongPins,)

    def __init__(self, data: Path, wake: Wake, threaded: bool = True) -> None:
        self._path = data / NAME
        self._worker: Worker[bool] = Worker("pins", wake, threaded)
        self._unsaved = False
        try:
            self.count = int(self._path.read_bytes())
        except (OSError, ValueError):
            self.count = 0

    def obey(self, command: SaveWrongPins, now: float) -> None:
        self.count, self._unsaved = command.count, True

    def tick(self, now: float) -> Sequence[Event]:
        self._worker.take()
        if self._unsaved and self._worker.idle:
            self._unsaved = False
            self._worker.start(partial(_store, self._path, self.count))
        return ()

    def close(self) -> None:
        for _ in range(2):  # a job that is under way, and then the last count
            self.tick(0)
            self._worker.take(CLOSE_SECONDS)
        self._worker.close()
