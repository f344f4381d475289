"""`theseus play`."""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from exhibit.cli import options


@click.command()
@click.argument("script", type=options.FILE)
@click.option("--shots", type=options.FOLDER, default=".", help="Where `shot` writes. Default: here.")
@options.seed
@options.config
@click.option("--data", type=options.FOLDER, help="Where records are kept. Default: a scratch folder.")
def play(script: Path, shots: Path, seed: int, config: Path | None, data: Path | None) -> None:
    """Run a scripted visit, on the virtual cabinet and a virtual clock."""
    from exhibit.host.settings import load
    from exhibit.lab.rehearsal import Rehearsal
    from exhibit.lab.script import NoArrival, read_script

    settings, steps = load(config), read_script(script, shots, click.echo)
    with (
        TemporaryDirectory() as scratch,
        closing(Rehearsal(settings, data or Path(scratch), seed)) as rehearsal,
    ):
        try:
            for step in steps:
                step(rehearsal)
        except NoArrival as late:
            click.echo(f"theseus: {late}", err=True)
            sys.exit(1)
