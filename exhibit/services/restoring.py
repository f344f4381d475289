"""Putting another store's records in place of ours. Only its rows are taken, so nothing in it can run."""

import sqlite3
from contextlib import closing
from pathlib import Path

from exhibit.services import daily
from exhibit.services.clock import YEARS
from exhibit.services.figures import Period, archive_in
from exhibit.services.reading import NAME, Damaged, diagnosed, last_visit_in, snapshot
from exhibit.services.store import SCHEMA

PATIENCE_SECONDS = 30
LONGEST_VALUE = 1_000_000  # bytes
TABLES = "SELECT name, sql FROM sqlite_master WHERE type = 'table'"


def copy_of_store(data: Path) -> bytes | None:
    """As it is at one instant, while the kiosk goes on writing."""
    with snapshot(data) as db:
        return db.serialize() if db else None


def checked_copy(folder: Path) -> Path:
    """A store of our own making, with the rows of the one in `folder`. Raises `Damaged` or `Newer`."""
    path = folder / f"checked-{NAME}"
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.executescript(SCHEMA)
        copy.execute("BEGIN")
        daily.bring_up_to_date(copy)
        with snapshot(folder) as theirs:
            if not theirs:
                raise Damaged(f"{NAME} is missing")
            theirs.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
            found = dict(theirs.execute(TABLES))
            for name, definition in copy.execute(TABLES).fetchall():
                if found.get(name) == definition:
                    _replace_rows(name, theirs, copy)
                elif name in found or name not in daily.TABLES:
                    raise Damaged(f"{NAME}: the table {name} is not as the exhibit writes it")
            daily.bring_up_to_date(copy)
            daily.set_mark(copy, daily.NOTED_UNTIL, None)  # what happened since is unknown, and was no outage
            daily.set_mark(copy, daily.STARTS, None)
            archive = archive_in(copy, Period(), None)
            archive.figures(Period())
            if any(not YEARS.start - 1 <= day.year <= YEARS.stop for day in archive.dates):
                raise Damaged(f"{NAME}: it has a date that the exhibit would not believe")
            daily.visits_in(copy)
            last_visit_in(copy)
        copy.execute("COMMIT")
    return path


def replace_records(data: Path, checked: Path) -> None:
    """In one transaction, so the kiosk may be running, and a power cut leaves the old or the new."""
    address = f"{(data / NAME).absolute().as_uri()}?mode=rw"
    with (
        diagnosed(data / NAME),
        closing(sqlite3.connect(checked)) as copy,
        closing(sqlite3.connect(address, PATIENCE_SECONDS, isolation_level=None, uri=True)) as db,
        db,
    ):
        db.execute("PRAGMA synchronous = FULL")
        db.execute("BEGIN IMMEDIATE")
        for name, _ in copy.execute(TABLES).fetchall():
            _replace_rows(name, copy, db)


def _replace_rows(table: str, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    rows = source.execute(f"SELECT * FROM {table}")
    target.execute(f"DELETE FROM {table}")
    try:
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
    except (sqlite3.IntegrityError, sqlite3.DataError) as error:
        raise Damaged(f"{NAME}: {error}") from error
