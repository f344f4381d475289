"""`theseus print`."""

import sys
from itertools import product
from pathlib import Path

import click

from exhibit.cli import options
from exhibit.cli.tables import tell
from exhibit.files.errors import BadInput
from exhibit.lab.output import write_file

PAGES = ("label", "steward", "lesson", "shannon", "answers", "dice")
PAGE = click.Choice(PAGES, case_sensitive=False)


@click.command()
@click.argument("directory", metavar="DIR", type=options.FOLDER)
@click.option("--page", "names", type=PAGE, multiple=True, help="Only this one.")
@click.option("--language", "codes", metavar="CODE", multiple=True, help="Default: each that is on offer.")
@click.option(
    "--paper", "papers", type=click.Choice(("a4", "letter"), False), multiple=True, help="Default: both."
)
def print(directory: Path, names: tuple[str, ...], codes: tuple[str, ...], papers: tuple[str, ...]) -> None:
    """Write the wall label, the steward's page, a lesson plan and worksheets into DIR/print, as PDF.

    DIR holds the museum's settings.toml and content/, or is any other folder. Each option may be repeated.
    Exit status 1 if a page is refused.
    """
    from exhibit.lab.curating.workspace import open_workspace
    from exhibit.lab.printing import lesson, shannon, steward
    from exhibit.lab.printing.pdf import as_pdf
    from exhibit.lab.printing.printouts import PAPERS, PRINTOUTS, NotPrintable

    space, folder, refused = open_workspace(directory, may_be_bare=True), directory / "print", 0
    known = {code.lower(): language for code, language in space.content.languages.items()}
    for code in codes:
        if code.lower() not in known:
            raise BadInput(f"there is no language {code!r}; choose from {', '.join(space.content.languages)}")

    languages = dict.fromkeys(known[code.lower()] for code in codes) or space.languages
    pages = dict.fromkeys(names or PAGES)
    for language, name in product(languages, pages):
        printout, code = PRINTOUTS[name], language.code
        if not (names and codes) and printout.title in printout.untranslated(space, language):
            tell("left out", f"{name}-{code}: not translated; see `theseus content translate --page {name}`")
            continue
        for paper in dict.fromkeys(papers or PAPERS):
            path = folder / paper / f"{name}-{code}.pdf"
            try:
                pdf = as_pdf(printout.page(space, language, paper), language.say(printout.title), code)
            except NotPrintable as why:
                path.unlink(missing_ok=True)  # or an earlier one would be taken for today's
                tell("REFUSED", f"{path}: {why}")
                refused += 1
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, pdf)
                tell("made", path)
    if "lesson" in pages and folder.is_dir() and not (maze := folder / lesson.MAZE_FILE).exists():
        write_file(maze, shannon.DRAWN)
        tell("made", maze)
    if steward.by_keyboard(space.settings) and {"label", "steward"} & pages.keys():
        tell(
            "note",
            "the label and the steward’s page describe a laptop. "
            f"For a museum’s exhibit, first put its settings.toml in {directory.resolve()}",
        )
    for fault in space.content.refused:
        tell("REFUSED", fault.subject)
    sys.exit(1 if refused or space.content.refused else 0)
