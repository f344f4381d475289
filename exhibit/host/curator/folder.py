"""A folder as it is being read: which files have been taken, and what is wrong with them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unicodedata import normalize

from exhibit.core.faults import Fault
from exhibit.files.errors import BadInput
from exhibit.files.toml import read_tables
from exhibit.host.curator.places import files_in, is_hidden
from hardware.causes import Cause


def _plain(name: str) -> str:
    return normalize("NFC", name).casefold()


class ContentFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.refused: dict[Fault, None] = {}  # each once, in order
        self.unused: dict[str, None] = {}
        self.unread: set[str] = set()  # the TOML files that are refused whole
        self._taken: set[Path] = set()

    def refuse(self, why: str) -> None:
        self.refused[Fault(Cause.CONTENT, why)] = None

    def note(self, why: str) -> None:
        """Of a file that has no effect, but that visitors lose nothing by."""
        self.unused[why] = None

    def name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def files(self, within: str, *patterns: str) -> list[Path]:
        """Found alike on every system, in capitals or not. `glob` would pass over a folder that may not be read."""
        places = [self.path]
        for step in Path(within).parts:
            places = [
                path for place in places for path in self._in(place) if _plain(path.name) == _plain(step)
            ]
        found = (path for place in places for path in self._in(place))
        return [path for path in found if any(Path(_plain(path.name)).match(it) for it in patterns)]

    def file(self, within: str, name: str) -> Path | None:
        return next((path for path in self.files(within, "*") if _plain(path.name) == _plain(name)), None)

    def _in(self, place: Path) -> list[Path]:
        with self.reading(place), suppress(FileNotFoundError):
            return sorted(path for path in place.iterdir() if not is_hidden(path.name))
        return []

    def tables(self, name: str) -> tuple[Path, dict[str, Any]]:
        """A TOML file at the top, and what it holds: nothing, if it is missing or refused."""
        if path := self.file("", name):
            with self.reading(path):
                try:
                    return path, read_tables(path)
                except ValueError as error:
                    self.unread.add(name)
                    raise ValueError(f"{error}; until then none of this file is used") from error
        return self.path / name, {}

    def untaken(self) -> list[Path]:
        """The files that have been neither used nor named."""
        return [path for path in files_in(self.path) if path not in self._taken]

    @contextmanager
    def reading(self, path: Path, place: str = "") -> Iterator[None]:
        """What goes wrong within is refused, with the file's name and this place in it."""
        self._taken.add(path)
        try:
            yield
        except BadInput as error:
            self.refuse(str(error).replace(str(path), self.name(path)))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            self.refuse(": ".join(filter(None, (self.name(path), place, cause))))
