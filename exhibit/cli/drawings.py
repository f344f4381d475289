"""`theseus drawings`."""

import math
from pathlib import Path

import click

from exhibit.cli import options
from exhibit.files.errors import BadInput
from exhibit.host.settings import load
from exhibit.lab.drawings import draw
from exhibit.lab.drawings.plan import PITCHES
from exhibit.lab.output import write_file


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.config
@click.option("--pitch", metavar="MM", help="The side of a square, in mm. Default: the finger's setting.")
def drawings(folder: Path, config: Path | None, pitch: str | None) -> None:
    """Draw the board, the wiring and the pin table into DIR.

    The wiring is that of the parts that the settings call real, or of the whole cabinet if none is.
    The reference cabinet gets only the pin table.
    """
    settings = load(config)
    least, most = PITCHES
    try:
        side = settings.finger.pitch if pitch is None else float(pitch)
    except ValueError:
        side = math.nan
    if pitch is not None and not least <= side <= most:
        raise BadInput(f"--pitch: {pitch} is not a number between {least} and {most} mm, such as 62.5")
    if pitch is not None and settings.cabinet.build == "reference":
        raise BadInput("--pitch is for a cabinet of your own, and the settings are the reference cabinet's")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in draw(settings, side).items():
        write_file(folder / name, text)
        click.echo(folder / name)
    if settings.cabinet.build == "reference":
        click.echo("The reference cabinet's board and wiring are drawn in fabrication/README.md.", err=True)
