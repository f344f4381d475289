"""`theseus solve`: run a machine on a maze file."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from exhibit.cli import options
from exhibit.cli.progress import progress
from exhibit.cli.solution import JsonSolution, Solution
from exhibit.files.errors import BadInput
from exhibit.maze.files import read_maze
from exhibit.maze.grid import Maze, Square
from exhibit.maze.machine import LIMIT, Machine, Trip, trips
from exhibit.maze.recording import Replay
from exhibit.maze.routes import distances, enough_to_show, shortest
from exhibit.stations.dice.robot import Exploration, Robot
from exhibit.stations.shannon.machine import Shannon


class MachineName(click.Choice[str]):
    """Finding the stations loads all their scenes, so that waits until a name or the help needs them."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from exhibit.stations.registry import machines

        return *machines(), "relays"


@click.command()
@click.argument("file", metavar="MAZE", type=options.FILE)
@click.option("--machine", "name", type=MachineName(), help="Default: shannon.")
@click.option("--program", "command", metavar="COMMAND", help="Your own, which speaks the mms protocol.")
@click.option(
    "--start",
    metavar="SQUARE",
    help="Such as A5. Default: the file's, or else A5 in a 5×5 maze and A1 in any other.",
)
@click.option(
    "--goal",
    "goals",
    metavar="SQUARE",
    multiple=True,
    help="Default: the file's, or else E1 or the centre. May be repeated.",
)
@click.option("--runs", type=options.Whole(1, 100_000), default=2, show_default=True)
@click.option("--explore", metavar="PERCENT", type=options.Whole(0, 100), help="Dice: the exploration rate.")
@click.option("--falling", is_flag=True, help="Dice: the rate falls evenly, to nothing in the last run.")
@click.option(
    "--limit",
    type=options.Whole(1),
    help=f"Stop a run after this many moves and bumps. Default: {LIMIT:,}, or 60 a square for a program.",
)
@options.picture("--picture", help="Draw the first and last run, as PNG or SVG.")
@options.light
@options.seed
@options.as_json
def solve(
    file: Path,
    name: str | None,
    command: str | None,
    start: str | None,
    goals: tuple[str, ...],
    runs: int,
    explore: int | None,
    falling: bool,
    limit: int | None,
    picture: Path | None,
    light: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Run a machine on a maze file. It keeps what it learns from run to run.

    MAZE is a drawing in text, a .num table or a binary .maz. Exit status 1 if a run does not reach a goal.
    """
    read = read_maze(file)
    maze = replace(
        read.maze,
        start=read.maze.start if start is None else _square(start, "--start", file, read.maze),
        goals=frozenset(_square(goal, "--goal", file, read.maze) for goal in goals) or read.maze.goals,
    )
    known = {"start": start or read.start_marked, "goal": goals or read.goals_marked}
    assumed = [end for end in known if not known[end]]
    if name and command is not None:
        raise BadInput("give --machine or --program, not both; `theseus compare` takes several")
    if (explore is not None or falling) and (name != "dice" or explore is None):
        raise BadInput("--explore is for --machine dice only, and --falling needs --explore")
    if (fewest := shortest(maze)) is None:
        runs, limit = 1, min(limit or LIMIT, enough_to_show(maze))
    on_terminal = sys.stdout.isatty()  # a bar would then be drawn over the results
    if command is not None:
        from exhibit.services.programs.program import Program

        program = click.get_current_context().with_resource(
            closing(Program(command, partial(click.echo, err=True)))
        )
        name, bits, done = program.name, None, program.trips(maze, runs, limit)
    else:
        name = name or "shannon"
        machine = _switched_on(name, maze, seed, file)
        if explore is not None and isinstance(machine, Robot):
            machine = machine.exploring(Exploration(explore / 100, max(1, runs - 1) if falling else None))
        watch = iter if on_terminal and as_json else partial(progress, unit="steps")
        bits, done = machine.bits, trips(machine, maze, runs, limit or LIMIT, watch)
    solution = (JsonSolution if as_json else Solution)(
        maze, assumed, read.convention, read.reading, fewest, name, bits
    )
    click.echo(solution.opening(click.format_filename(file)), nl=False)
    ends: dict[int, Trip[Machine]] = {}  # only the first and the latest, since each holds a whole machine
    for number, run in enumerate(done if on_terminal else progress(done, "runs", runs), 1):
        click.echo(solution.run(number, run), nl=False)
        ends = {1: ends.get(1, run), number: run}
    reason = _no_way(maze) if fewest is None else _failure(run)
    click.echo(solution.closing(reason), nl=False)
    if picture:
        from exhibit.lab.pictures.runs import draw_runs

        draw_runs(f"{click.format_filename(file, shorten=True)} · {name}", maze, ends, light).save(picture)
    sys.exit(1 if reason else 0)


def _switched_on(name: str, maze: Maze, seed: int, file: Path) -> Machine:
    """Shannon's machine is offered twice: by its rules on any size, and by its circuit."""
    if name == "shannon":
        return Shannon.switched_on(maze.width, maze.height)
    from exhibit.stations.registry import machines
    from exhibit.stations.shannon.circuit_machine import RelayMachine, WrongSize

    if name != "relays":
        return machines()[name](maze.width, maze.height, seed)
    try:
        return RelayMachine.switched_on(maze.width, maze.height)
    except WrongSize as error:
        raise BadInput(f"{file}: {error}; use --machine shannon, which follows the same rules") from None


def _square(name: str, option: str, file: Path, maze: Maze) -> Square:
    try:
        square = Square.named(name)
    except ValueError as error:
        raise BadInput(f"{file}: {option}: {error}") from None
    if square not in maze:
        raise BadInput(
            f"{file}: {option}: {square} is outside this maze, which runs from A1 to {maze.squares[-1]}"
        )
    return square


def _failure(run: Trip[Machine]) -> str | None:
    if run.reached:
        return None
    beyond = run.gave_up and not isinstance(run.machine, Replay)
    return f"there is a way, but {'the maze is beyond this machine: ' if beyond else ''}{run.why_not}"


def _no_way(maze: Maze) -> str:
    if (reach := len(distances(maze, maze.start))) == 1:
        return f"the finger is walled in on all four sides at {maze.start}"
    return (
        f"the goal is walled off, with no way to it from {maze.start}; "
        f"{reach} of the {len(maze.squares)} squares are within reach"
    )
