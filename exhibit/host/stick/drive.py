"""Getting at the stick. The kiosk may mount nothing itself, so it asks systemd to, for the length of one job."""

import errno
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from exhibit.core.stick import Setback

MOUNT_POINT = Path("/run/theseus-stick")
STATUSES = {"3": Setback.NO_STICK, "4": Setback.OTHER_FORMAT, "5": Setback.TWO_STICKS}  # of systemd/stick.sh
PATIENCE_SECONDS = 120
STAND_IN = "stick"  # in the data folder, wherever the exhibit is not installed as a kiosk
WRITING = {errno.ENOSPC: Setback.STICK_FULL, errno.EROFS: Setback.STICK_LOCKED}
OWN_DISK = (errno.ENOSPC, errno.EROFS, errno.EDQUOT, errno.EFBIG)  # while reading, no stick gives these

# Gives the stick's top folder, to write or only to read.
Drive = Callable[[bool], AbstractContextManager[Path]]


class JobFailed(Exception):
    def __init__(self, setback: Setback, *details: str) -> None:
        super().__init__(setback, *details)
        self.setback, self.details = setback, details


@contextmanager
def usb_drive(to_write: bool) -> Iterator[Path]:
    unit = f"theseus-stick@{'rw' if to_write else 'ro'}.service"
    if (start := _systemctl("restart", unit)).returncode:
        status = _systemctl("show", "--value", "--property=ExecMainStatus", unit).stdout.strip()
        if status in STATUSES:
            raise JobFailed(STATUSES[status])
        raise JobFailed(Setback.STICK_FAILED, start.stderr.partition("\n")[0])
    try:
        with _as_setbacks(to_write):
            yield MOUNT_POINT
    finally:
        _systemctl("stop", unit)


@contextmanager
def folder_drive(folder: Path, to_write: bool) -> Iterator[Path]:
    if not folder.is_dir():
        raise JobFailed(Setback.NO_STICK)
    with _as_setbacks(to_write):
        yield folder


@contextmanager
def _as_setbacks(writing: bool) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if writing:
            setback = WRITING.get(error.errno or 0, Setback.STICK_FAILED)
        else:
            setback = Setback.OWN_DISK if error.errno in OWN_DISK else Setback.STICK_FAILED
        raise JobFailed(setback, error.strerror or str(error)) from error


def _systemctl(*words: str) -> "subprocess.CompletedProcess[str]":
    command = ["systemctl", "--no-ask-password", *words]
    with suppress(subprocess.TimeoutExpired):
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=PATIENCE_SECONDS
        )
    raise JobFailed(Setback.STICK_FAILED, os.strerror(errno.ETIMEDOUT))
