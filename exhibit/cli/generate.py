"""`theseus generate`."""

import re
from pathlib import Path
from random import Random

import click
from msgspec.structs import replace

from exhibit.cli import options
from exhibit.files.errors import BadInput
from exhibit.lab.output import write_file
from exhibit.maze.files import centre, draw
from exhibit.maze.generate import bushy, corridors, with_loops
from exhibit.maze.grid import Square
from exhibit.maze.sheet import MOST_SQUARES

KINDS = {"corridors": corridors, "bushy": bushy}


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.FOLDER, required=False)
@click.option(
    "--size", default="5x5", show_default=True, help="Squares across and up, or one number for both."
)
@click.option(
    "--kind",
    type=click.Choice(list(KINDS), False),
    default="corridors",
    show_default=True,
    help="Long winding passages, or many short blind alleys.",
)
@click.option(
    "--loops", type=options.Whole(0), default=0, help="Walls to take out afterwards; each makes a loop."
)
@click.option("--centre", "to_centre", is_flag=True, help="From A1 to the centre, as mms solvers expect.")
@click.option("--count", type=options.Whole(1, 10_000), default=1, help="How many to write into DIR.")
@click.option(
    "--seed", type=options.Whole(0), help="Default: a new one each time, which is in the maze's title."
)
def generate(
    folder: Path | None, size: str, kind: str, loops: int, to_centre: bool, count: int, seed: int | None
) -> None:
    """Make a new maze, from the top left corner to the bottom right. Print it, or write it into DIR."""
    sides = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[xX×]\s*([0-9]{1,4})\s*)?", size)
    width, height = (int(sides[1]), int(sides[2] or sides[1])) if sides else (0, 0)
    if not 2 + to_centre <= min(width, height) <= max(width, height) <= MOST_SQUARES:
        raise BadInput(f"--size: write it like 8x5, with sides from {2 + to_centre} to {MOST_SQUARES}")
    if loops > (most := (width - 1) * (height - 1)):
        raise BadInput(f"--loops: a {width}×{height} maze has only {most} walls to take out")
    if count > 1 and not folder:
        raise BadInput("--count needs a folder to write the mazes into")
    first = Random().randrange(10**6) if seed is None else seed
    start = Square(0, 0 if to_centre else height - 1)
    goals = centre(width, height) if to_centre else frozenset({Square(width - 1, 0)})
    for number in range(first, first + count):
        random = Random(number)
        maze = replace(
            with_loops(random, KINDS[kind](random, width, height), loops), start=start, goals=goals
        )
        text = f"Made by theseus generate: {kind}, {loops} loops, seed {number}\n{draw(maze)}"
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            file = folder / f"{kind}-{width}x{height}-{number}.txt"
            if file.exists() and file.read_bytes() != text.encode():
                raise BadInput(f"{file}: another maze of this name is there, and is left as it is")
            write_file(file, text)
        click.echo(file if folder else text.rstrip("\n"))
