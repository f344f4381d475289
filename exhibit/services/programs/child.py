"""A program as a process: its pipes, a watch on its silences, and its end with all its children."""

import itertools
import math
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Literal

import psutil

from exhibit.files.errors import BadInput
from exhibit.files.text import printable

LONGEST_LINE = 1000  # bytes; the rest counts as another line
LAST_REMARKS, MOST_REMARKS_SHOWN = 4, 500  # lines of its standard error
MOST_REMARKS = 20_000_000  # bytes


def words_of(command: str) -> list[str]:
    """There is no shell. A Python file is run by our own Python, so that its name alone is enough."""
    try:
        words = (
            [command]
            if Path(command).is_file()
            else [it.strip('"') for it in shlex.split(command, posix=os.name != "nt")]
        )
    except (ValueError, OSError) as error:
        raise BadInput(f"--program: {command[:80]}: {error}") from None
    if words and words[0].endswith(".py") and Path(words[0]).is_file():
        return [sys.executable, *words]
    if words and shutil.which(words[0]):
        return words
    if len(words) == 1 and words[0].endswith(".py"):
        raise BadInput(
            f"--program: {command[:80]}: no such file; check its name, and which folder you are in"
        )
    raise BadInput(
        f"--program: {command[:80]!r} is no program here; "
        'write it as you would to run it, such as "python3 mine.py" or "./mine"'
    )


class Child:
    """`show` is given its first remarks: the lines of its standard error, and those that are passed on."""

    def __init__(self, words: Sequence[str], show: Callable[[str], None]) -> None:
        pipe = subprocess.PIPE
        unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
        try:
            self._process = process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, env=unbuffered, start_new_session=True
            )
        except OSError as error:
            raise BadInput(f"--program: {words[0]}: {error.strerror}") from None
        assert process.stdin and process.stdout and process.stderr
        self._to, self._from, self._errors = process.stdin, process.stdout, process.stderr
        self.remarks: deque[str] = deque(maxlen=LAST_REMARKS)
        self.stopped_for: Literal["silence", "remarks"] | None = None
        self.due = math.inf  # when it is stopped, unless this is put off
        self._show, self._shown = show, itertools.count()
        self._ended = threading.Event()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def hear(self) -> str | None:
        """Its next line, or None when there will be no more."""
        line = self._from.readline(LONGEST_LINE)
        return line.decode(errors="replace").rstrip("\r\n") if line else None

    def tell(self, answer: str) -> None:
        with suppress(OSError):  # it has ended, which `hear` finds out
            os.write(self._to.fileno(), f"{answer}\n".encode())

    def pass_on(self, remark: str) -> None:
        if next(self._shown) < MOST_REMARKS_SHOWN:
            self._show(printable(remark))

    def end(self) -> int:
        """Gives its exit status."""
        self._ended.set()
        self.kill()
        self._listener.join(1)
        self._to.close()
        return self._process.wait()

    def wait_for_it(self) -> None:
        """One that has closed its output may still be writing its last words."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)

    def kill(self) -> None:
        if self._process.poll() is None:
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    child.kill()
        if sys.platform != "win32":  # for children that have outlived their parent
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def _watch(self) -> None:
        while not self._ended.wait(0.1):
            if monotonic() > self.due:
                self.stopped_for = "silence" if self._process.poll() is None else None
                self.kill()
                return

    def _listen(self) -> None:
        written = 0
        for line in iter(partial(self._errors.readline, LONGEST_LINE), b""):
            remark = printable(line.decode(errors="replace").rstrip())
            self.remarks.append(remark)
            self.pass_on(remark)
            if (written := written + len(line) + 20) > MOST_REMARKS:
                self.stopped_for = "remarks"
                self.kill()
                return
