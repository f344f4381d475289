"""Content from a stick. It is copied into the data folder and checked there, before it takes the old one's place."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from exhibit.core.stick import Setback
from exhibit.host.curator.places import MOST_FILES, kept_content
from exhibit.host.stick.copying import DEEPEST, TOO_MANY, copy_in, emptied, entries, need_room, sync_tree
from exhibit.host.stick.drive import JobFailed
from exhibit.services.files import locked, sync_folder

NAME = "content"
EARLIER = "content-before"  # empty if the technician's was in use then
CHECKED = "content-checked"  # whole, but refused in part
SEARCH_DEPTH = 3
MOST_SEARCHED = 2000  # folders


def find_content(stick: Path) -> list[str]:
    """Each folder called `content`, as `theseus content new` makes it. Those nearest the top come first."""
    found, folders = [], [stick]
    for _ in range(SEARCH_DEPTH):
        below: list[Path] = []
        for folder in folders:
            for entry in entries(folder):
                if entry.is_dir(follow_symlinks=False):
                    if entry.name.lower() == NAME:
                        found.append(Path(entry).relative_to(stick).as_posix())
                    elif len(below) < MOST_SEARCHED:
                        below.append(Path(entry))
        folders = below
    return found


def copy_content(source: Path, target: Path) -> None:
    """Everything is measured before anything is copied."""
    files: dict[Path, int] = {}
    for number, entry in enumerate(_walk(source, DEEPEST)):
        name = Path(entry).relative_to(source)
        if number >= MOST_FILES:
            raise JobFailed(Setback.TOO_LARGE, TOO_MANY)
        if entry.is_file(follow_symlinks=False):
            files[name] = entry.stat().st_size
        elif not entry.is_dir(follow_symlinks=False):
            raise JobFailed(Setback.BAD_CONTENT, f"{name.as_posix()}: not a plain file")
    if not files:
        raise JobFailed(Setback.BAD_CONTENT, "There is no file in it")
    need_room(target.parent, sum(files.values()))
    target.mkdir()
    for name, size in files.items():
        with (source / name).open("rb") as file:
            copy_in(file, size, target / name)


def _walk(folder: Path, depth: int) -> Iterator[os.DirEntry[str]]:
    for entry in entries(folder):
        yield entry
        if entry.is_dir(follow_symlinks=False):
            if not depth:
                raise JobFailed(Setback.BAD_CONTENT, f"{entry.name}: too many folders within folders")
            yield from _walk(Path(entry), depth - 1)


def put_in_use(data: Path, new: Path) -> None:
    """An empty folder stands for the technician's content. What was in use becomes `EARLIER`."""
    kept, earlier = kept_content(data), data / EARLIER
    sync_tree(new)
    with locked(data):
        emptied(earlier)
        if kept.exists():
            earlier.rmdir()
            kept.rename(earlier)
        if any(new.iterdir()):
            new.rename(kept)
        else:
            shutil.rmtree(new)
        sync_folder(data)
