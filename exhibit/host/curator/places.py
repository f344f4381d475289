"""Where content is, and whether it has changed. What staff add goes in the data folder, which is always writable."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

SAVED_MAZES = "saved-mazes"  # apart from the content, so that new content does not take them away
FONT_COPIES = "fonts-in-use"
MOST_FILES = 2000


def kept_content(data: Path) -> Path:
    """While this folder exists, it is used in place of the one that the settings name."""
    return data / "content"


def folder_in_force(named: str, data: Path | None) -> Path | None:
    if data and os.path.isdir(kept_content(data)):  # noqa: PTH112 (the data folder may be shut to us)
        return kept_content(data)
    return Path(named) if named else None


def files_in(folder: Path) -> list[Path]:
    """At every depth, less what is hidden, and no more than `MOST_FILES`."""
    found: list[Path] = []
    for parent, folders, names in islice(os.walk(folder, followlinks=True), MOST_FILES):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        found += (Path(parent, name) for name in sorted(names) if not is_hidden(name))
    return found[:MOST_FILES]


def is_hidden(name: str) -> bool:
    """Windows and macOS leave these in any folder, and do not show them."""
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini", "__macosx")


def stamp_of(named: str, data: Path | None) -> str:
    """It is different whenever a file that content is read from has come, gone or been written to."""
    facts: list[object] = []
    for folder in filter(None, (folder_in_force(named, data), data and data / SAVED_MAZES)):
        facts.append(str(folder))
        around_data = data and data.absolute().is_relative_to(folder.absolute())
        for path in files_in(folder):
            if data and around_data and path.absolute().is_relative_to(data.absolute()):
                continue  # the records are written all the time
            with suppress(OSError):
                state = path.stat()
                facts.append((str(path), state.st_size, state.st_mtime_ns, state.st_ctime_ns))
    return repr(facts)
