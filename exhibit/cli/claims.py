"""`theseus claims`: test what the papers claim."""

import sys
from itertools import groupby
from pathlib import Path
from textwrap import fill

import click
import msgspec

from exhibit.cli import options
from exhibit.cli.progress import progress
from exhibit.core.claim import Verdict
from exhibit.lab.claims.registry import PAPERS, Result, claims_of, put_to_the_test, total

COLOURS = {Verdict.HOLDS: "green", Verdict.FAILS: "red"}


@click.command()
@click.option(
    "--paper",
    "papers",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    multiple=True,
    help="Only this paper's claims. May be given several times.",
)
@options.picture("--plot", "picture", help="Draw the findings, as PNG or SVG.")
@click.option("--strict", is_flag=True, help="Exit with 1 unless every claim holds in full.")
@options.seed
@options.as_json
def claims(papers: tuple[str, ...], picture: Path | None, strict: bool, seed: int, as_json: bool) -> None:
    """Test what the papers claim, each by a seeded experiment.

    A claim that does not hold is a finding, so the exit status is 0 unless you ask for --strict.
    """
    numbered = [claim for paper in PAPERS if paper in (papers or PAPERS) for claim in claims_of(paper)]
    results = [put_to_the_test(*claim, seed) for claim in progress(numbered, "claims", always=True)]
    click.echo(_json(results, seed) if as_json else _text(results, seed))
    if picture:
        from exhibit.lab.pictures.claims import plot

        plot(results, seed).save(picture)
    sys.exit(1 if strict and not all(result.finding.holds for result in results) else 0)


def _json(results: list[Result], seed: int) -> bytes:
    rows = [
        {
            "paper": result.claim.paper,
            "number": result.number,
            "claim": result.claim.claim,
            "verdict": result.verdict,
        }
        | {name: getattr(result.finding, name) for name in ("measured", "holds", "unit", "bars")}
        for result in results
    ]
    return msgspec.json.encode({"seed": seed, "claims": rows})


def _text(results: list[Result], seed: int) -> str:
    lines = []
    for paper, group in groupby(results, lambda result: result.claim.paper):
        lines += [click.style(PAPERS[paper], bold=True), ""]
        for result in group:
            verdict = click.style(f"{result.verdict:15}", fg=COLOURS.get(result.verdict))
            indent = " " * 21
            claim, measured = (
                fill(text, 100, initial_indent=indent, subsequent_indent=indent)
                for text in (result.claim.claim, f"Measured: {result.finding.measured}")
            )
            lines += [f"{result.number:2}  {verdict}  {claim.lstrip()}", measured, ""]
    return "\n".join([*lines, fill(f"{total(results)} The seed was {seed}.", 100)])
