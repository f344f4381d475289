"""`theseus compare`."""

import csv
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click
import msgspec

from exhibit.cli import options
from exhibit.cli.progress import progress
from exhibit.cli.tables import columns
from exhibit.files.errors import BadInput
from exhibit.files.text import as_cell
from exhibit.lab import comparison
from exhibit.lab.comparison import BadFile, Means, RunRow, Trial
from exhibit.services.programs.program import named_programs
from exhibit.stations.registry import machines

SUFFIXES = (".txt", ".maz", ".num", ".map", ".csv")
MOST_ROWS = 2_000_000
SENSES = (
    "One that feels finds a wall only by bumping into it, and one that sees is told of the walls beside it;\n"
    "so compare moves across all of them, and bumps only among those that feel."
)


@click.command()
@click.argument("paths", metavar="MAZE...", type=click.Path(path_type=Path), nargs=-1, required=True)
@click.option(
    "--machine",
    "names",
    type=click.Choice(list(machines()), False),
    multiple=True,
    help="May be repeated. Default: all of them.",
)
@click.option("--program", "commands", metavar="COMMAND", multiple=True, help="Your own. May be repeated.")
@click.option("--runs", type=options.Whole(1, 100_000), default=2, show_default=True)
@click.option(
    "--seeds", type=options.Whole(1, 100_000), default=1, help="How many times over. Default: once."
)
@click.option(
    "--limit", type=options.Whole(1), help="Stop a run after this many moves and bumps, as in `solve`."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each run, for a spreadsheet.")
@options.as_json
@options.picture("--plot", help="Draw learning curves, as PNG or SVG.")
@options.light
def compare(
    paths: tuple[Path, ...],
    names: tuple[str, ...],
    commands: tuple[str, ...],
    runs: int,
    seeds: int,
    limit: int | None,
    as_csv: bool,
    as_json: bool,
    plot: Path | None,
    light: bool,
) -> None:
    """Run machines and programs on maze files, or on folders of them.

    A file that cannot be read is named and left out, and the exit status is then 2.
    """
    if as_csv and as_json:
        raise BadInput("give --csv or --json, not both")
    sees = {name: machines()[name](2, 2, 0).senses_exits for name in names or machines()}
    programs = named_programs(commands, taken=machines())
    sees |= dict.fromkeys(programs, True)
    files = list(dict.fromkeys(file for path in paths for file in _files(path)))
    if (wanted := len(files) * len(sees) * seeds * runs) > MOST_ROWS:
        raise BadInput(
            f"that would be {wanted:,} runs, and the limit is {MOST_ROWS:,}; ask for fewer --runs or --seeds"
        )
    trials = [Trial(file, name, seed) for file in files for name in sees for seed in range(seeds)]
    with closing(comparison.compare(trials, programs, runs, limit)) as outcomes:
        found = list(progress(outcomes, "trials", len(trials)))
    refused = list(dict.fromkeys(it for it in found if isinstance(it, BadFile)))
    results = [it for it in found if isinstance(it, list)]
    means = [comparison.means_of(name, sees[name], results) for name in sees]
    rows = [row for rows in results for row in rows]
    for refusal in refused:
        click.echo(f"theseus: {click.format_filename(refusal.maze)}: {refusal.reason}", err=True)
    if as_json:
        click.echo(msgspec.json.encode({"rows": rows, "machines": means, "refused": refused}))
    elif as_csv:
        _write_csv(rows, sees)
    elif results:
        click.echo("\n".join(_table(means, rows, len(files) - len(refused), runs, seeds)))
    if plot and results:
        from exhibit.lab.pictures.curves import curves

        curves(means, runs, light).save(plot)
    sys.exit(2 if refused else 0)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    inside = (it for it in path.rglob("*") if it.suffix.lower() in SUFFIXES and it.is_file())
    files = sorted(it for it in inside if not any(part[0] == "." for part in it.relative_to(path).parts))
    if not files:
        raise BadInput(f"{path}: no file in this folder has a name that ends in {', '.join(SUFFIXES)}")
    return files


def _write_csv(rows: Sequence[RunRow], sees: dict[str, bool]) -> None:
    def cell(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        return as_cell(value) if isinstance(value, str) else value

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*RunRow.__struct_fields__, "senses"])
    for row in rows:
        cells = map(cell, msgspec.structs.astuple(row))
        writer.writerow([*cells, "sees" if sees[row.machine] else "feels"])


def _table(
    means: Sequence[Means], rows: Sequence[RunRow], mazes: int, runs: int, seeds: int
) -> Iterator[str]:
    shown = sorted({1, min(2, runs), runs})
    headings = (heading for run in shown for heading in (f"Run {run}: moves", "bumps"))
    lines = [["", "Senses", "Solved", *headings, "× shortest"]]
    for it in means:
        figures = [f"{mean[run - 1]:,.1f}" for run in shown for mean in (it.moves, it.bumps) if it.solved]
        figures += [f"{times:.2f}" for times in it.times_shortest[-1:]]
        lines.append([it.name, "sees" if it.sees else "feels", f"{it.solved}/{it.trials}", *figures])
        lines[-1] += ["-"] * (len(lines[0]) - len(lines[-1]))
    yield f"Mazes: {mazes}. Runs in each: {runs}. Seeds: {seeds}. Means are over what each one solved.\n"
    yield from columns(lines, "<".ljust(len(lines[0]), ">"))
    yield f"\n“× shortest” is the last run's moves and bumps over the shortest route.\n{SENSES}"
    if shut := list(dict.fromkeys(row.maze for row in rows if row.shortest is None)):
        yield f"\nNot counted: {len(shut)} with no way through. The first is {click.format_filename(shut[0])}."
    failed = [row for row in rows if row.reason and row.shortest is not None]
    counts = Counter(row.machine for row in failed)
    for name, row in {row.machine: row for row in reversed(failed)}.items():
        yield f"\n{name} did not solve {counts[name]}. The first was {click.format_filename(row.maze)}: {row.reason}."
