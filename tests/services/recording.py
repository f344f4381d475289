"""What the tests of the records share."""

import resource
from contextlib import contextmanager
from datetime import datetime, timedelta

from exhibit.core.commands import Reach, RecordVisit
from exhibit.core.preferences import Choices, Preferences
from exhibit.services.records import Records
from tests.services.turning import Loop

MORNING = datetime(2027, 3, 1, 10)  # a Monday


def visit(
    number,
    seconds=60.0,
    reach=Reach.EXPLORED,
    language="en",
    listened=False,
    scenes=("shannon",),
    at="shannon",
):
    return RecordVisit(number, seconds, reach, language, listened, frozenset(scenes), {at: reach})


class Dated(Loop):
    def __init__(self, moment=MORNING):
        super().__init__()
        self.set_clock(moment)

    def set_clock(self, moment):
        epoch = moment - timedelta(seconds=self.now)
        self.set_calendar(lambda: epoch + timedelta(seconds=self.now))

    def set_calendar(self, calendar):
        self._calendar = calendar

    def calendar(self):
        return self._calendar()


def recorder(data, moment=MORNING, threaded=False, hours=None):
    loop = Dated(moment)
    return loop.host(Records(data, loop.calendar, hours or Preferences(), Choices(), loop.wake, threaded))


def record(data, *commands, moment=MORNING):
    loop = recorder(data, moment)
    loop.tell(*commands)
    loop.part.close()
    return loop


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@contextmanager
def full_disk():
    """The kernel refuses this process every write to a file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
