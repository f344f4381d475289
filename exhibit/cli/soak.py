"""`theseus soak`."""

import shlex
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill, indent
from typing import TYPE_CHECKING, Any

import click
import msgspec

from exhibit.cli import options
from exhibit.cli.progress import progress

if TYPE_CHECKING:
    from exhibit.lab.soak.run import BrokenRun, Soak


@click.command()
@click.option("--visits", type=options.Whole(1), default=200, show_default=True, help="How many to play.")
@click.option("--replay", type=options.FILE, help="Play this script under the same rules, and nothing else.")
@options.seed
@options.as_json
@options.config
@click.option("--data", type=options.FOLDER, help="Make the scratch folder in here. Nothing else is touched.")
def soak(
    visits: int, replay: Path | None, seed: int, as_json: bool, config: Path | None, data: Path | None
) -> None:
    """Play random visitors, stewards and faults, and check the exhibit's rules throughout.

    All is virtual: no pin is claimed and no record is touched. If a rule breaks, the exit status is 1 and
    the output is a script that replays the failure with `theseus play`.
    """
    from exhibit.host.settings import load
    from exhibit.lab.script import read_script
    from exhibit.lab.soak.run import Soak

    settings = load(config)
    if data:
        data.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="soak-", dir=data) as folder:
        run = Soak(settings, scratch := Path(folder))
        if replay:
            failure = run.replay(read_script(replay, scratch), seed)
        else:
            failure = run.run(visits, seed, partial(progress, unit="visits", always=True))
        findings = _findings(run, seed)
        if failure:
            click.echo(f"theseus: a rule is broken: {failure.rule}", err=True)
            failure = failure if replay else run.shorten(failure)
            script = _script(failure, config)
            findings["failure"] = {
                "rule": failure.rule,
                "detail": failure.detail,
                "seed": failure.seed,
                "script": script,
            }
    findings["passed"] = not failure
    click.echo(msgspec.json.encode(findings) if as_json else script if failure else _text(findings))
    sys.exit(1 if failure else 0)


def _findings(run: "Soak", seed: int) -> dict[str, Any]:
    from exhibit.lab.soak.captions import CHECKS
    from exhibit.lab.soak.memory import resident

    def family(word: str) -> dict[str, int]:
        return {k.removeprefix(word): n for k, n in sorted(run.tally.items()) if k.startswith(word)}

    return {
        "visits": run.visits,
        "seed": seed,
        "failure": None,
        "cpu_seconds": round(time.process_time(), 2),
        "exhibit_hours": round(run.tally["milliseconds"] / 3_600_000, 2),
        **{name: run.tally[name] for name in ("lines", "turns", "frames")},
        "people": family("person "),
        "faults": family("fault "),
        "scenes": family("scene "),
        "captions": {"checked": len(family("caption ")), "with_a_check": len(CHECKS)},
        "memory": {
            "longest_life": run.longest_life,
            "exhibit_bytes": run.weights,
            "warm_process_bytes": run.warm_size,
            "process_bytes": resident(),
        },
    }


def _text(findings: dict[str, Any]) -> str:
    lines = [
        "Every rule held in {visits:,} visits, with seed {seed}.",
        "{exhibit_hours:,.1f} hours of the exhibit took {cpu_seconds:,.1f} s of computing: "
        "{lines:,} script lines, {turns:,} turns of the loop, {frames:,} frames.",
    ]
    lines = [line.format_map(findings) for line in lines]
    for name in ("people", "faults", "scenes"):
        if counts := ", ".join(f"{what} {count:,}" for what, count in findings[name].items()):
            lines.append(f"{name.title()}: {counts}.")
    lines.append(
        "Captions: {checked} of the {with_a_check} that have a check came up.".format_map(
            findings["captions"]
        )
    )
    memory = findings["memory"]
    if weights := memory["exhibit_bytes"]:
        lines.append(
            f"Memory: over {memory['longest_life']:,} visits one exhibit went from {weights[0] >> 10} KiB, "
            f"by {weights[len(weights) // 2] >> 10} KiB half-way, to {weights[-1] >> 10} KiB."
        )
    if warm := memory["warm_process_bytes"]:
        lines.append(
            f"The process had {warm >> 20} MiB once warm, and {memory['process_bytes'] >> 20} at the end."
        )
    return "\n".join(fill(line, 100, subsequent_indent="  ") for line in lines)


def _script(failure: "BrokenRun", config: Path | None) -> str:
    same = shlex.join(["--seed", str(failure.seed), *(["--config", str(config)] if config else [])])
    head = (
        f"Broken: {failure.rule}.\n{failure.detail}\n"
        f"To see it:   theseus play FILE {same}\n"
        f"To judge it: theseus soak --replay FILE {same}"
    )
    return "\n".join([indent(head, "# ", lambda line: True), *failure.lines, "shot failure", "state"])
