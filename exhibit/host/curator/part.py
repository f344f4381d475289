"""Takes up changes to the content while the exhibit runs, and saves the staff's mazes."""

import itertools
import math
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from exhibit.core.commands import DeleteMaze, SaveMaze
from exhibit.core.content import Content
from exhibit.core.events import ContentRead, Event
from exhibit.core.faults import Fault
from exhibit.host.curator import load_content
from exhibit.host.curator.places import SAVED_MAZES, stamp_of
from exhibit.maze.files import draw
from exhibit.services.files import locked, replace_durably
from exhibit.services.keeper import Keeper
from exhibit.services.worker import Wake, Worker
from hardware.causes import Cause

LOOK_SECONDS = 2
PATIENCE_SECONDS = 120
UNREAD = Fault(Cause.CONTENT, "the changed content could not be read, so the earlier content stands")

MazeChange = SaveMaze | DeleteMaze


def load_apart(folder: str, data: Path | None = None) -> Content:
    """`load_content` in a process of its own, for a worker to call. Raises SubprocessError if that dies or hangs.

    A thread would not do: it would take the loop's time, and share its fonts.
    """
    command = [sys.executable, "-P", "-m", __package__, folder, str(data or "")]
    quiet = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}  # its greeting would spoil the answer
    done = subprocess.run(
        command,
        env=quiet,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        timeout=PATIENCE_SECONDS,
        check=True,
    )
    content: Content = pickle.loads(done.stdout)
    return content


def change_mazes(data: Path, changes: Sequence[MazeChange]) -> int:
    """Gives their number. Doing it twice is the same as doing it once."""
    folder = data / SAVED_MAZES
    with locked(data):
        folder.mkdir(exist_ok=True)
        for change in changes:
            if isinstance(change, DeleteMaze):
                (folder / change.name).unlink(missing_ok=True)
                continue
            drawing = (draw(change.maze).rstrip("\n") + "\n").encode()
            if not any(path.read_bytes() == drawing for path in folder.glob("*.txt")):
                free = next(path for n in itertools.count(1) if not (path := folder / f"{n:02}.txt").exists())
                replace_durably(free, drawing)
    return len(changes)


class ContentKeeper(Keeper[int]):
    """Looking sets no deadline: it looks when the loop turns, which a kiosk's does several times a second."""

    obeys = (SaveMaze, DeleteMaze)

    def __init__(self, folder: str, data: Path, content: Content, wake: Wake, threaded: bool = True) -> None:
        super().__init__(SAVED_MAZES, wake, threaded)
        self._folder, self._data = folder, data
        self._load = load_apart if threaded else partial(load_content, to_run=True)
        self._reader: Worker[Content | None] = Worker("content", wake, threaded)
        self._read = self._seen = content.stamp  # the reader's alone
        self._changes: list[MazeChange] = []
        self._written = False  # since the last look
        self._look_at = -math.inf
        self._unread: list[Fault] = []

    def obey(self, command: MazeChange, now: float) -> None:
        if self._changes[-1:] != [command]:
            self._changes.append(command)
        self._due = now

    def tick(self, now: float) -> Sequence[Event]:
        if now < self._look_at and self._reader.idle and self.saved:
            return ()
        unsaved = self._write(now)
        if self._reader.idle and now >= self._look_at:
            self._reader.start(partial(self._look, at_once=self._written))
            self._look_at, self._written = now + LOOK_SECONDS, False
        news: list[Event] = []
        match self._reader.take():
            case Exception():
                self._unread = [UNREAD]
            case Content() as content:
                self._unread, news = [], [ContentRead(content)]
        return news + self._fault_changes.become(unsaved + self._unread)

    def close(self) -> None:
        super().close()
        self._reader.close()

    def _job(self) -> Callable[[], int]:
        return partial(change_mazes, self._data, self._changes.copy())

    def _ended(self, done: int | Exception | None, now: float) -> None:
        if isinstance(done, int):
            self._changes, self._written, self._look_at = self._changes[done:], True, now

    def _look(self, at_once: bool) -> Content | None:
        """Files that are being copied in are left until they have been still from one look to the next."""
        before, self._seen = self._seen, stamp_of(self._folder, self._data)
        if self._seen == self._read or not (at_once or self._seen == before):
            return None
        self._read = self._seen
        content = self._load(self._folder, self._data)
        if content.stamp == self._read == stamp_of(self._folder, self._data):
            return content
        self._read = ""
        return None
