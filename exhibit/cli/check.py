"""`theseus check`."""

import sys
from pathlib import Path

import click

from exhibit.cli import options


@click.command()
@options.config
@options.data
def check(config: Path | None, data: Path) -> None:
    """Check the settings, the platform and each real part, and say what to fix. Nothing moves."""
    from exhibit.host.settings import load
    from exhibit.lab.check.findings import findings
    from exhibit.lab.check.line import CheckOutcome

    failures = 0
    for finding in findings(load(config), config, data):
        click.echo(f"{finding.verdict:<6}  {finding.subject:<11}  {finding.text}")
        failures += finding.verdict is CheckOutcome.FAILED
    click.echo(f"\n{failures} failed." if failures else "\nNothing failed.")
    sys.exit(1 if failures else 0)
