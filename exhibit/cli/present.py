"""`theseus present`."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from exhibit.cli import options
from exhibit.files.errors import BadInput
from exhibit.host.ending import ENDING, Signalled
from exhibit.maze.files import read_maze
from exhibit.pages.present.scene import LARGEST_SIDE, Talk
from exhibit.services.programs.program import named_programs
from exhibit.stations.registry import machines

MOST_PROGRAMS = 4  # for which the race has lanes
HELP = (
    "Right or Page Down: one step.  Left or Page Up: a step back.  Enter or F5: run, pause.\n"
    "Up, Down: to the end or start.  B: the maze alone.  Backspace: options.\n"
)


@click.command()
@click.argument("file", metavar="[MAZE]", type=options.FILE, required=False)
@click.option("--machine", type=click.Choice(list(machines()), False), help="The one to begin with.")
@click.option(
    "--program",
    "commands",
    metavar="COMMAND",
    multiple=True,
    help=f"Your own, which speaks the mms protocol. Up to {MOST_PROGRAMS}; they also join the race.",
)
@options.config
@options.data
def present(
    file: Path | None, machine: str | None, commands: tuple[str, ...], config: Path | None, data: Path
) -> None:
    """Show a machine to a class, a step at a time, with no reset.

    MAZE is any maze file of up to 32×32. Without one, it is the maze on the board.
    """
    from exhibit.cli.run import open_kiosk
    from exhibit.host.keyboard import WAY_OUT
    from exhibit.host.settings import load
    from exhibit.services.programs.part import Programs

    maze = read_maze(file).maze if file else None
    if maze and max(maze.width, maze.height) > LARGEST_SIDE:
        raise BadInput(
            f"{file}: this maze is {maze.width}×{maze.height}, and the screen takes up to "
            f"{LARGEST_SIDE}×{LARGEST_SIDE}; `theseus solve --picture` draws a larger one"
        )
    if len(commands) > MOST_PROGRAMS:
        raise BadInput(f"--program: at most {MOST_PROGRAMS} at a time; `theseus compare` takes more")
    programs, settings = named_programs(commands, taken=machines()), load(config)
    with suppress(Signalled), ENDING:
        kiosk = open_kiosk(settings, config, data)
        app = kiosk.app
        app.add(Programs(programs, partial(click.echo, err=True), app.woken.set))
        app.exhibit.visit.strategies.know(list(programs))
        app.exhibit.modes.keep_presenting(Talk(machine or next(iter(programs), None), maze))
        click.echo(HELP + WAY_OUT, err=True)
        kiosk.run()
