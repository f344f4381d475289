"""Copying to and from a stick, within limits, and so that half a copy is never taken for a whole one."""

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from exhibit.core.stick import Setback
from exhibit.host.curator.places import MOST_FILES, is_hidden
from exhibit.host.stick.drive import JobFailed
from exhibit.services.files import sync_folder

OURS = "Theseus"  # the one folder on a stick that is written to
MOST_BYTES = 500_000_000  # of a backup once it is unpacked, or of content
SPARE_BYTES = 10_000_000  # are left free for the records
DEEPEST = 6
PIECE = 1 << 20
TOO_MANY = f"More than {MOST_FILES:,} files"


def entries(folder: Path) -> list[os.DirEntry[str]]:
    """Less what is hidden. At most one more than `MOST_FILES` are looked at."""
    with os.scandir(folder) as found:
        shown = itertools.islice((entry for entry in found if not is_hidden(entry.name)), MOST_FILES + 1)
        return sorted(shown, key=lambda entry: entry.name)


def need_room(data: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise JobFailed(Setback.TOO_LARGE, f"{size / 1e6:,.0f} MB")
    if size + SPARE_BYTES > (free := shutil.disk_usage(data).free):
        raise JobFailed(
            Setback.OWN_DISK, f"{size / 1e6:,.0f} MB will not fit, with {free / 1e6:,.0f} MB free"
        )


def emptied(folder: Path) -> Path:
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """It is on the disk by the end."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def copy_in(source: IO[bytes], size: int, target: Path) -> None:
    with new_file(target) as file:
        while size > 0 and (piece := source.read(min(size, PIECE))):
            size -= file.write(piece)
        if size or source.read(1):
            raise JobFailed(Setback.STICK_FAILED, f"{target.name} changed as it was read")


def sync_tree(top: Path) -> None:
    for folder, _, _ in os.walk(top):
        sync_folder(Path(folder))


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file or a folder, which gets its real name only once it is whole."""
    draft = path.with_name(f"{path.name}.unfinished")
    _discard(draft)
    try:
        yield draft
        sync_tree(draft)
        draft.rename(path)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            _discard(draft)


def _discard(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def free_name(stick: Path, stem: str, suffix: str = "") -> Path:
    """In our folder on the stick. Nothing that is there is ever overwritten."""
    folder = stick / OURS
    if folder.is_symlink() or folder.is_file():
        raise JobFailed(Setback.STICK_FAILED, f"{OURS} on the stick is not a folder")
    folder.mkdir(exist_ok=True)
    sync_folder(stick)
    names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
    return next(path for path in names if not os.path.lexists(path))
