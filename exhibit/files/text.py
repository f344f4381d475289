"""Text files that users give us: settings, scripts, catalogues, cards and pages for the reader."""

from pathlib import Path

from exhibit.files.errors import BadInput

LARGEST = 1 << 20


def read_text(path: Path, most: int = LARGEST) -> str:
    """No more than `most` characters are read, even from a pipe or a device."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: byte {error.start}: not UTF-8; save the file as UTF-8") from error
    if len(text) > most:
        limit = "1 MiB" if most == LARGEST else f"{most:,} characters"
        raise BadInput(f"{path}: larger than {limit}, the limit")
    return text


def printable(text: str) -> str:
    """On one line, with a space for whatever a terminal would obey or a font could not draw."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_cell(text: str) -> str:
    """For a CSV file: a spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
