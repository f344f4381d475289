"""`theseus reader`: Kearsley's three phases, on files."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

from exhibit.cli import options
from exhibit.cli.progress import progress
from exhibit.files.errors import BadInput
from exhibit.files.text import read_text

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

    from exhibit.stations.reader.page import Cells
    from exhibit.stations.reader.printed.typeface import Typeface
    from exhibit.stations.reader.reader import Reader

T = TypeVar("T")

TAUGHT, TYPEFACES = "reader.networks", "reader.typefaces"
MOST_MISTAKES = 0.01  # of the characters of a page of print, once it has been taught
MOST_PIXELS = 40_000_000
MOST_CHARACTERS = 1_000_000
MOST_SAVED_BYTES = 40_000_000
FORMATS: dict[str, dict[str, Any]] = {  # each with how it is saved
    "PNG": {"compress_level": 2},
    "JPEG": {"quality": 95},
    "GIF": {},
    "BMP": {},
    "TIFF": {},
    "WEBP": {"lossless": True},
    "PPM": {},
}
LONGEST_SIDES = {"GIF": 65_535, "JPEG": 65_500, "WEBP": 16_383}  # in pixels; the other formats take any page

image_argument = click.argument("image", type=options.FILE)
text_argument = click.argument("text_file", type=options.FILE)


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    return options.config(options.data(command))


@click.group(cls=options.StrictGroup, no_args_is_help=False)
@shared_options
def reader(**_: Any) -> None:
    """Kearsley's character reader: print a page, read it, teach it."""


@reader.command()
@text_argument
@image_argument
@click.option("--scale", type=options.Whole(1, 64), default=1, show_default=True, help="Pixels to a dot.")
@shared_options
def render(text_file: Path, image: Path, scale: int, **_: Any) -> None:
    """Print TEXT_FILE as IMAGE in the reader's font, line for line."""
    from PIL import Image

    from exhibit.stations.reader import page

    check_settings()
    kind = Image.registered_extensions().get(image.suffix.lower())
    if kind not in FORMATS:
        raise BadInput(f"{image}: end its name with .png, .jpg, .gif, .bmp, .tif, .webp or .pgm")
    with blaming(text_file):
        lines = lines_in(text_file)
        width, height = (side * scale for side in page.size_of(lines))
        check_size(width, height)
        if kind in LONGEST_SIDES and max(width, height) > LONGEST_SIDES[kind]:
            raise BadInput(
                f"{image}: the page is {width:,} by {height:,} pixels, but {kind} holds at most "
                f"{LONGEST_SIDES[kind]:,} on a side; write a .png, or use a smaller --scale"
            )
        picture = Image.fromarray(page.render(lines)).resize((width, height), Image.Resampling.NEAREST)
    with blaming(image):
        encoded = BytesIO()
        picture.save(encoded, kind, **FORMATS[kind])
        image.write_bytes(encoded.getvalue())


@reader.command()
@image_argument
@shared_options
def read(image: Path, **_: Any) -> None:
    """Print the text on IMAGE: a page in the reader's own font, or print in a typeface that it has been taught.

    Exit status 1 means that it is not sure of some characters, and says where they are.
    """
    from exhibit.stations.reader import page
    from exhibit.stations.reader.printed import pages
    from exhibit.stations.reader.printed.lines import lines_of

    check_settings()
    picture = picture_in(image)
    if (cells := cells_in(picture)) is not None:
        transcript = page.read(kept_reader(), cells)
    else:
        typefaces, own_font = kept_typefaces(), kept_reader()
        with blaming(image):
            transcript = pages.read(lines_of(picture), typefaces, own_font)
    click.echo("".join(f"{line}\n" for line in transcript.lines), nl=False)
    if transcript.doubts:
        click.echo(f"theseus: {image}: {transcript.doubts_told()}; teach it a page that has them", err=True)
        sys.exit(1)


@reader.command()
@image_argument
@text_argument
@click.option("--new", is_flag=True, help="On a page in its own font, allow characters that the font lacks.")
@shared_options
def teach(image: Path, text_file: Path, new: bool, **_: Any) -> None:
    """Learn from IMAGE, whose right text is in TEXT_FILE, line for line. One page teaches a typeface.

    What is taught is kept in the data folder, as reader.typefaces or, for its own font, reader.networks.
    Delete the file to forget it.
    """
    check_settings()
    picture, lines = picture_in(image), lines_in(text_file)
    if (cells := cells_in(picture)) is not None:
        learned = teach_dots(cells, lines, text_file, new)
    else:
        learned = teach_print(picture, image, lines, text_file)
    sys.exit(0 if learned else 1)


def teach_print(picture: Picture, image: Path, text: list[str], text_file: Path) -> bool:
    from exhibit.services.files import locked, replace_durably
    from exhibit.stations.reader import saved
    from exhibit.stations.reader.printed import pages
    from exhibit.stations.reader.printed.lines import lines_of

    with blaming(image):
        lines = lines_of(picture)
    data = option("data")
    with blaming(data / TYPEFACES), locked(data):
        typefaces = kept_typefaces()
        with blaming(text_file):
            taught = pages.teach(lines, text, typefaces)
        replace_durably(data / TYPEFACES, saved.save_typefaces(taught.typefaces))
    tell(sum(taught.before), sum(taught.after), taught.made, taught.destroyed)
    numbers = (number for number, line in enumerate(text, 1) if line.strip())
    if wrong := [str(number) for number, count in zip(numbers, taught.after, strict=False) if count]:
        click.echo(f"theseus: {text_file}: check these lines against the page: {', '.join(wrong)}", err=True)
    return sum(taught.after) <= MOST_MISTAKES * sum(map(len, text))


def teach_dots(cells: Cells, lines: list[str], text_file: Path, new: bool) -> bool:
    from exhibit.services.files import locked, replace_durably
    from exhibit.stations.reader import page, saved

    with blaming(text_file):
        lessons = page.lessons_from(cells, lines)
    data = option("data")
    with blaming(data / TAUGHT), locked(data):
        before = kept_reader()
        with blaming(text_file):
            if not new:
                page.check_characters(lines, before.signs, advice="; --new makes a network for it")
            steps = page.teaching(before, lessons)
        after = page.last(progress(steps, "steps"))
        replace_durably(data / TAUGHT, saved.save_reader(after))
    was, now = (page.misread(state, cells, lines) for state in (before, after))
    made, destroyed = set(after.signs) - set(before.signs), set(before.signs) - set(after.signs)
    tell(was, now, len(made), len(destroyed))
    return not now


def tell(before: int, after: int, made: int, destroyed: int) -> None:
    click.echo(f"Mistakes: {before} before, {after} after. Networks: {made} made, {destroyed} destroyed.")


def option(name: str) -> Any:
    """As given after the subcommand or before it, or else its default."""
    context = click.get_current_context()
    given = context.get_parameter_source(name) is not ParameterSource.DEFAULT
    return (context if given else context.parent or context).params[name]


def check_settings() -> None:
    if path := option("config"):
        from exhibit.host import settings

        settings.load(path)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise ValueError(f"a page of {width} by {height} is past the limit of {MOST_PIXELS:,} pixels")


def lines_in(path: Path) -> list[str]:
    from exhibit.stations.reader.page import lines_of

    return lines_of(read_text(path, MOST_CHARACTERS))


def cells_in(picture: Picture) -> Cells | None:
    from exhibit.stations.reader import ink, page

    return page.cells_of(ink.ink_of(picture)) if page.scales_for(*picture.size) else None


def picture_in(path: Path) -> Picture:
    from PIL import Image, UnidentifiedImageError

    from exhibit.stations.reader.ink import plain

    with blaming(path), warnings.catch_warnings(action="ignore"):
        try:
            with Image.open(path, formats=list(FORMATS)) as image:
                check_size(*image.size)
                if image.format == "TIFF" and getattr(image, "is_animated", False):
                    raise ValueError("it has several pages; save each as a picture of its own")
                return plain(image)
        except UnidentifiedImageError as error:
            raise ValueError(f"not an image in any of the formats {', '.join(FORMATS)}") from error
        except Image.DecompressionBombError as error:
            raise ValueError(f"past the limit of {MOST_PIXELS:,} pixels") from error
        except SyntaxError as error:  # Pillow's word for a broken chunk
            raise ValueError(f"damaged: {error}") from error


def kept_reader() -> Reader:
    from exhibit.stations.reader import page, saved

    return kept(TAUGHT, lambda data: saved.load_reader(data, page.DOTS), page.untaught)


def kept_typefaces() -> list[Typeface]:
    from exhibit.stations.reader import saved

    return kept(TYPEFACES, saved.load_typefaces, list)


def kept(name: str, load: Callable[[bytes], T], untaught: Callable[[], T]) -> T:
    from exhibit.stations.reader.saved import DamagedNetworks

    path = option("data") / name
    with blaming(path):
        if not path.exists():
            return untaught()
        with path.open("rb") as file:
            try:
                return load(file.read(MOST_SAVED_BYTES))
            except DamagedNetworks as error:
                raise ValueError(f"{error}; move the file away to start again from the font") from error
