"""`theseus strategies`: the starter and its examples, for a pupil to change."""

from pathlib import Path

import click

from assets import FOLDER
from exhibit.cli import options
from exhibit.lab.output import write_file


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
def strategies(folder: Path) -> None:
    """Copy a starter strategy in Python, and three examples, into DIR. A file that is there is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for example in sorted((FOLDER / "strategies").glob("*.py")):
        if (copy := folder / example.name).exists():
            click.echo(f"{copy} is there already")
        else:
            write_file(copy, example.read_bytes())
            click.echo(copy)
