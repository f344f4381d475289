"""`theseus bench`."""

import json
import sys

import click

from exhibit.cli import options
from exhibit.cli.progress import progress

MEASUREMENTS = {  # and the module of exhibit.lab.bench that makes each
    "frames": "frames",
    "latency": "latency",
    "idle": "idle",
    "visit": "lateness",
    "memory": "memory",
    "launch": "launch",
    "route": "cabinet",
    "pulses": "motion",
    "reader": "learning",
    "print": "printing",
    "circuit": "circuit",
}


@click.command()
@click.option(
    "--only", type=click.Choice(list(MEASUREMENTS)), multiple=True, help="Measure just this. May be repeated."
)
@click.option("--quick", is_flag=True, help="Take a fifth of the samples.")
@options.as_json
def bench(only: tuple[str, ...], quick: bool, as_json: bool) -> None:
    """Measure speed, CPU and memory beside a baseline. It touches no pin and no records.

    Exit status 1 means that a goal was missed.
    """
    from msgspec.structs import asdict

    from exhibit.lab.bench import suite
    from exhibit.lab.bench.figure import Figure, LeftOut

    display = suite.choose_display()
    found = [
        f
        for name in progress(only or MEASUREMENTS, "measurements")
        for f in suite.measure(MEASUREMENTS[name], 0.2 if quick else 1.0)
    ]
    figures = [figure for figure in found if isinstance(figure, Figure)]
    left_out = [figure for figure in found if isinstance(figure, LeftOut)]
    if as_json:
        rows = [asdict(figure) | {"met": figure.met} for figure in figures]
        click.echo(json.dumps({"figures": rows, "left_out": list(map(asdict, left_out)), "display": display}))
    else:
        click.echo(f"Display: {display}. Lower is better; × is a share of the baseline.")
        for figure in figures:
            unit = figure.unit or "×"
            verdict = "" if figure.goal is None else "met" if figure.met else "MISS"
            value, goal = f"{figure.value:.3g} {unit}", f"goal {figure.goal:.3g} {unit}" if verdict else ""
            click.echo(f"{verdict:5}{figure.name:43}{value:>10}  {goal:13}{figure.detail}")
        for missing in left_out:
            click.echo(f"left out: {missing.name}: {missing.reason}")
    sys.exit(0 if all(figure.met for figure in figures) else 1)
