"""`theseus run`."""

import gc
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exhibit.cli import options
from exhibit.files.errors import BadInput
from exhibit.host.ending import ENDING, Signalled
from exhibit.services.power import is_installed_service

if TYPE_CHECKING:
    from exhibit.host.kiosk import Kiosk
    from exhibit.host.settings import Settings


@click.command()
@options.config
@options.data
def run(config: Path | None, data: Path) -> None:
    """Run the exhibit. This is the default command."""
    gc.set_threshold(100_000)  # until the kiosk is up: starting makes next to no garbage
    if is_installed_service():
        from exhibit.host.unattended import serve

        with suppress(Signalled):
            serve(config, data)
        return

    from exhibit.core.cabinet import PartName
    from exhibit.host.keyboard import HELP
    from exhibit.host.settings import load

    settings = load(config)
    with suppress(Signalled), ENDING:  # a signal is how the exhibit is meant to end, so it leaves with 0
        kiosk = open_kiosk(settings, config, data)
        virtual = [part for part in PartName if part not in settings.real | settings.absent]
        if settings.absent:
            click.echo("theseus: F11 enters and leaves full screen.", err=True)
        elif not settings.real:
            click.echo(f"theseus: running on the virtual cabinet, with keyboard and mouse.\n{HELP}", err=True)
        elif virtual:
            click.echo(f"theseus: these parts are virtual: {', '.join(virtual)}", err=True)
        kiosk.run()


def open_kiosk(settings: "Settings", config: Path | None, data: Path) -> "Kiosk":
    from exhibit.host.kiosk import Kiosk
    from hardware.pins import PinsError

    try:
        return Kiosk(settings, data)
    except PinsError as error:
        raise BadInput(f"{config}: real {', '.join(sorted(settings.wired))}: {error}") from error
