"""A museum's catalogue may be from before we reworded a text. `assets/reworded.toml` lists those."""

import tomllib
from collections.abc import Iterable, Sequence
from copy import copy

import polib

from assets import FOLDER

_TABLES = tomllib.loads((FOLDER / "reworded.toml").read_text("utf-8"))
GONE: list[str] = _TABLES["gone"]
TODAY: dict[str, str] = _TABLES["today"]


def for_todays_english(
    entries: Sequence[polib.POEntry], keys: Iterable[tuple[str, str]]
) -> list[polib.POEntry]:
    """An entry for an earlier text stands for today's, unless that has one of its own.

    `keys` are the texts in use, since a museum's own card may have copied an earlier one.
    """
    given, in_use = {(entry.msgctxt, entry.msgid) for entry in entries}, {text for _, text in keys}
    today = {earlier: text for earlier, text in TODAY.items() if earlier not in in_use}

    def is_superseded(entry: polib.POEntry) -> bool:
        return any((role, today.get(entry.msgid)) in given for role in (entry.msgctxt, None))

    kept = [copy(entry) for entry in entries if not is_superseded(entry)]
    for entry in kept:
        if entry.msgid in today:
            entry.comment, entry.msgid = (
                f"Look this over: our English was “{entry.msgid}”",
                today[entry.msgid],
            )
    return kept
