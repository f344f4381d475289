"""The reports that go on a stick: one for everything, and one for each year and each month."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date

from exhibit.core.content import Content
from exhibit.host.report.page import page
from exhibit.host.report.sheet import sheet
from exhibit.services.figures import Archive, Period


def reports(archive: Archive, content: Content) -> Iterator[tuple[str, bytes]]:
    """Each file's name within their folder, and what it holds."""
    periods = {"everything": Period()}
    for year, month in sorted({(day.year, day.month) for day in archive.dates}):
        periods[f"{year}"] = Period(date(year, 1, 1), date(year, 12, 31))
        periods[f"{year}-{month:02}"] = Period(
            date(year, month, 1), date(year, month, monthrange(year, month)[1])
        )
    for name, period in periods.items():
        figures = archive.figures(period)
        yield f"{name}.html", page(figures, content, archive.usage.today).encode()
        table = sheet(figures, archive.usage if period == Period() else None)
        yield f"spreadsheets/{name}.csv", table.encode("utf-8-sig")
