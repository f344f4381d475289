"""Results in columns, for a terminal."""

from collections.abc import Sequence

import click


def tell(subject: str, text: object) -> None:
    """One finding, on one line."""
    click.echo(f"{subject:<9}  {' '.join(str(text).splitlines())}")


def columns(rows: Sequence[Sequence[str]], aligns: Sequence[str]) -> list[str]:
    """`aligns` has "<" or ">" for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = "  ".join(f"{{:{align}{width}}}" for align, width in zip(aligns, widths, strict=True))
    return [line.format(*row).rstrip() for row in rows]
