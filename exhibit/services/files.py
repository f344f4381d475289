"""Changes to the data folder that neither a power cut nor a second program can leave half made."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


class Newer(OSError):
    """A later release wrote this file, so this one leaves it alone."""


@contextmanager
def locked(data: Path) -> Iterator[None]:
    """Make the folder if need be, and keep other writers out of it."""
    data.mkdir(parents=True, exist_ok=True)
    with (data / "write.lock").open("ab") as lock:
        if sys.platform == "win32":
            import portalocker

            portalocker.lock(lock, portalocker.LOCK_EX)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def replace_durably(path: Path, content: bytes) -> None:
    """Call this while `locked`."""
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    if sys.platform == "win32":  # which cannot open a folder
        return
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def set_aside(data: Path, names: Iterable[str]) -> None:
    """Move these files into a new folder, damaged-1 or the next number. Call this while `locked`."""
    folder = _next_folder(data)
    for name in names:
        if (data / name).exists():
            (data / name).rename(folder / name)


def copy_aside(data: Path, name: str) -> None:
    """As `set_aside`, for a file that stays until a mended one replaces it. A retry makes no second copy."""
    content = (data / name).read_bytes()
    if not any(copy.read_bytes() == content for copy in data.glob(f"damaged-*/{name}")):
        replace_durably(draft := data / "damaged.copy", content)
        draft.rename(_next_folder(data) / name)


def _next_folder(data: Path) -> Path:
    folder = next(path for number in count(1) if not (path := data / f"damaged-{number}").exists())
    folder.mkdir()
    return folder
