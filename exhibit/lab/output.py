"""The files that commands write."""

from collections.abc import Iterator
from pathlib import Path

from exhibit.files.errors import BadInput


def write_file(path: Path, content: str | bytes | Iterator[str]) -> None:
    """Text is written as UTF-8, and may come in pieces. The error of a full disk names no file, so this does."""
    pieces = content if isinstance(content, Iterator) else [content]
    try:
        with path.open("wb") as file:
            file.writelines(it.encode(errors="replace") if isinstance(it, str) else it for it in pieces)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
