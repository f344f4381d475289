"""A bar on standard error, if someone is watching and the wait is long."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], unit: str, total: int | None = None, always: bool = False) -> Iterable[T]:
    """If `always`, it shows at once, and in a log too."""
    if not (always or sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", delay=0 if always else 1, leave=False)
