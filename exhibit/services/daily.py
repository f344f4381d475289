"""What the store holds for each day. Release 1.0.0 passes these tables by, so it still opens the store."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from datetime import date

import msgspec

from exhibit.services.batch import UNDATED, DayKey, VisitRow, add_to

TABLES = {
    "daily": "CREATE TABLE daily (day TEXT PRIMARY KEY, counts TEXT NOT NULL)",
    "minutes": "CREATE TABLE minutes (day TEXT PRIMARY KEY, codes BLOB NOT NULL) WITHOUT ROWID",
    "marks": "CREATE TABLE marks (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID",
}
DAILY_RUN = "daily-"  # begins the `run` of each visit that was added to `daily` as it was recorded
ADDED_UP_TO = "folded"  # the `id` up to which every other visit has been added too
NOTED_UNTIL = "noted until"  # the minute after the latest in `minutes`
STARTS = "starts"  # the total as it was last left; if it differs, release 1.0.0 has run since

DayCounts = dict[str, dict[str, int | float]]  # by kind and name
HOURS = {str(hour) for hour in range(24)}


def _decode(text: str) -> DayCounts:
    counts = msgspec.json.decode(text, type=DayCounts)
    if not (HOURS.issuperset(counts.get("hour", ())) and all(map(str.isdecimal, counts.get("stay", ())))):
        raise ValueError("not an hour, or not a length")
    return counts


def has_daily(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'daily'").fetchone())


def mark(db: sqlite3.Connection, name: str) -> int | None:
    row = db.execute("SELECT value FROM marks WHERE name = ?", [name]).fetchone() if has_daily(db) else None
    return msgspec.convert(row[0], int) if row else None


def set_mark(db: sqlite3.Connection, name: str, value: int | None) -> None:
    db.execute("DELETE FROM marks WHERE name = ?", [name])
    if value is not None:
        db.execute("INSERT INTO marks VALUES (?, ?)", (name, value))


def visits_in(db: sqlite3.Connection, where: str = "1", *values: object) -> list[VisitRow]:
    query = f"SELECT began, seconds, reach, language, listened, scenes FROM visits WHERE {where} ORDER BY id"
    visits = [
        dict(zip(VisitRow.__struct_fields__, (*row, json.loads(scenes)), strict=True))
        for *row, scenes in db.execute(query, values)
    ]
    return msgspec.convert(visits, list[VisitRow], strict=False)


def _not_yet_added(db: sqlite3.Connection) -> dict[DayKey, float]:
    """What the visits that release 1.0.0 recorded would add, if they have not been added yet."""
    amounts: defaultdict[DayKey, float] = defaultdict(int)
    for visit in visits_in(db, "id > ? AND run NOT LIKE ?", mark(db, ADDED_UP_TO) or 0, f"{DAILY_RUN}%"):
        add_to(amounts, visit.daily(None))
    return amounts


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """Within a transaction, and before those visits drop off the end of their table."""
    if not has_daily(db):
        for table in TABLES.values():
            db.execute(table)
    add_daily(db, _not_yet_added(db))
    set_mark(db, ADDED_UP_TO, db.execute("SELECT max(id) FROM visits").fetchone()[0])


def _add(days: dict[str, DayCounts], amounts: Mapping[DayKey, float]) -> None:
    for (day, kind, name), amount in amounts.items():
        named = days.setdefault(day, {}).setdefault(kind, {})
        if (total := round(named.pop(name, 0) + amount, 6)) > 0:
            named[name] = total


def add_daily(db: sqlite3.Connection, amounts: Mapping[DayKey, float]) -> None:
    amounts = {key: amount for key, amount in amounts.items() if amount}
    days = {}
    for day in {day for day, _, _ in amounts}:
        row = db.execute("SELECT counts FROM daily WHERE day = ?", [day]).fetchone()
        days[day] = _decode(row[0]) if row else {}
    _add(days, amounts)
    rows = [(day, msgspec.json.encode(counts).decode()) for day, counts in days.items()]
    db.executemany("INSERT INTO daily VALUES (?, ?) ON CONFLICT DO UPDATE SET counts = excluded.counts", rows)


def check_daily(db: sqlite3.Connection) -> None:
    """Raises what `daily_in` would, but holds one day at a time."""
    for day, counts in db.execute("SELECT * FROM daily"):
        _decode(counts)
        if day != UNDATED:
            date.fromisoformat(day)


def daily_in(db: sqlite3.Connection, first: str, last: str) -> dict[str, DayCounts]:
    rows = db.execute("SELECT * FROM daily WHERE day BETWEEN ? AND ?", (first, last)) if has_daily(db) else ()
    days = {day: _decode(counts) for day, counts in rows}
    _add(days, {key: amount for key, amount in _not_yet_added(db).items() if first <= key[0] <= last})
    return days
