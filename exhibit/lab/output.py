"""The files that commands write."""

from pathlib import Path

from exhibit.files.errors import BadInput


def write_file(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8. The error of a full disk names no file, so this does."""
    try:
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
