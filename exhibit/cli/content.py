"""`theseus content`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exhibit.cli import options
from exhibit.cli.print import PAGE
from exhibit.cli.progress import progress
from exhibit.cli.tables import tell
from exhibit.files.errors import BadInput
from exhibit.lab.output import write_file

if TYPE_CHECKING:
    from exhibit.lab.curating.workspace import Workspace

NAMED_MISSING = 3
directory = click.argument("directory", metavar="DIR", type=options.FOLDER)


@click.group(cls=options.StrictGroup)
def content() -> None:
    """The curator's tools. DIR holds settings.toml and content/."""


@content.command()
@directory
def new(directory: Path) -> None:
    """Make a commented folder to start from. No file is overwritten."""
    from exhibit.lab.curating.workspace import start

    for path, made in start(directory):
        click.echo(f"{'made' if made else 'kept'}  {path}")
    click.echo(f"\nStart with {directory / 'README.txt'}.")


@content.command()
@directory
def check(directory: Path) -> None:
    """Say what is refused and why, what has no effect, and how complete each language is."""
    from exhibit.lab.curating.coverage import Coverage, visitors_texts
    from exhibit.lab.curating.workspace import open_workspace

    space = open_workspace(directory)
    found, texts = space.content, visitors_texts(space)

    for subject, text in space.summary():
        tell(subject, text)
    for language in space.languages:
        coverage = Coverage.of(language, texts)
        tell("language", f"{coverage.name}: {coverage}")
        if language.code != "en" and len(coverage.missing) <= NAMED_MISSING:
            for phrase in coverage.missing:
                tell("", f"  “{phrase.text}”")
    for remark in found.unused:
        tell("no effect", remark.replace(": has no effect; ", ": ", 1))
    for fault in found.refused:
        tell("REFUSED", fault.subject)
    click.echo(f"\n{_verdict(space)}")
    sys.exit(1 if found.refused else 0)


@content.command()
@directory
@click.option("--html", type=options.FILE, help="The page to write. Default: preview.html in DIR.")
def preview(directory: Path, html: Path | None) -> None:
    """Write one web page with every screen in each language on offer, and the refusals marked."""
    from exhibit.lab.curating.preview import page
    from exhibit.lab.curating.screens import screens
    from exhibit.lab.curating.walk import routes
    from exhibit.lab.curating.workspace import open_workspace

    space, html = open_workspace(directory), html or directory / "preview.html"
    _make_room_for(html, ".html", ".htm")
    found = screens(space, progress(routes(space), "visits"))
    write_file(html, (f"{line}\n" for line in page(space, found)))
    codes = ", ".join(language.code for language in space.languages)
    click.echo(f"{html}: {len(found)} screens in {codes}. {_verdict(space)}")


@content.command()
@directory
@click.argument("code")
@click.option("--po", type=options.FILE, help="The file to write. Default: CODE.po in DIR.")
@click.option(
    "--page",
    "pages",
    type=PAGE,
    multiple=True,
    help="Add the texts of this page of `theseus print`. May be repeated.",
)
def translate(directory: Path, code: str, po: Path | None, pages: tuple[str, ...]) -> None:
    """Write a file for Poedit, with what this museum's visitors will see, most-seen first.

    CODE is the language's, such as nl. What is translated already is filled in.
    """
    from exhibit.lab.curating.translator import locale_of, translators_file
    from exhibit.lab.curating.walk import routes
    from exhibit.lab.curating.workspace import open_workspace
    from exhibit.lab.printing.printouts import PRINTOUTS

    space = open_workspace(directory)
    code = {known.lower(): known for known in space.content.languages}.get(code.lower(), code)
    locale, po = locale_of(code), po or directory / f"{code}.po"
    if po.exists():
        raise BadInput(f"{po}: is there already, and may hold a translator’s work; move it, or use --po")
    _make_room_for(po, ".po")
    on_paper = {name: PRINTOUTS[name].phrases(space) for name in pages}
    catalogue = translators_file(space, code, progress(routes(space), "visits"), on_paper)
    write_file(po, str(catalogue))
    name = locale.english_name if locale else f"{code}, a code that is not known: see to its Plural-Forms"
    click.echo(f"{po}: {name}. {len(catalogue)} texts, {len(catalogue.untranslated_entries())} to translate.")
    click.echo(f"When it comes back, save it as {space.folder / 'texts' / f'{code}.po'}.")


def _make_room_for(path: Path, *suffixes: str) -> None:
    """Before the long work, and so that a slip cannot write over one of the curator's own files."""
    if path.is_file() and path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: is there already, and is not a {suffixes[0]} file")
    path.parent.mkdir(parents=True, exist_ok=True)


def _verdict(space: "Workspace") -> str:
    refused = len(space.content.refused)
    return f"{refused} refused: visitors get ours instead." if refused else "Nothing is refused."
