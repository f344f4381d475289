"""Charts, as HTML and SVG that need no script. Every text goes through `escape` here."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from msgspec import Struct

WIDTH, LEFT, RIGHT, TOP, BOTTOM = 720, 46, 14, 20, 22  # of a chart of columns, and its margins
WIDEST_COLUMN = 44


class Column(Struct, frozen=True):
    value: float | None  # None is unknown
    tip: str
    label: str = ""  # under it
    second: float | None = None  # drawn as a line across it


class Marker(Struct, frozen=True):
    at: float  # in columns from the left edge
    words: str


def percent(share: float | None, places: int = 0) -> str:
    """Never 100% for less than all, nor 0% for more than none."""
    if share is None:
        return "unknown"
    least = 10.0**-places
    if 0 < 100 * share < least:
        return f"under {least:.{places}f}%"
    return "100%" if share == 1 else f"{min(100 * share, 100 - least):.{places}f}%"


def columns(
    summary: str,
    values: Sequence[Column],
    *,
    height: int = 170,
    shares: bool = False,
    from_edges: bool = False,
    marker: Marker | None = None,
) -> str:
    """With `from_edges` each label says where its column begins, as in a histogram."""
    greatest = 100 if shares else max((it.value or 0 for it in values), default=0)
    step = 25 if shares else _step(greatest)
    top = step * max(1, math.ceil(greatest / step))
    floor, pitch = height - BOTTOM, (WIDTH - LEFT - RIGHT) / max(1, len(values))
    thick = min(WIDEST_COLUMN, pitch * (0.78 if pitch > 5 else 1))

    def level(value: float) -> float:
        return floor - (floor - TOP) * value / top

    def parts() -> Iterator[str]:
        for value in range(0, top + 1, step):
            yield f'<path class="rule" d="M{LEFT} {level(value):.1f}H{WIDTH - RIGHT}"/>'
            words = f"{value}%" if shares else f"{value:,}"
            yield f'<text x="{LEFT - 6}" y="{level(value) + 4:.1f}" text-anchor="end">{words}</text>'
        for index, it in enumerate(values):
            edge = LEFT + index * pitch
            left, tip = edge + (pitch - thick) / 2, f"<title>{escape(it.tip)}</title>"
            if it.value is None:
                yield f'<path class="unknown" d="M{edge:.2f} {floor}V{TOP}h{pitch:.2f}V{floor}">{tip}</path>'
            else:
                yield f'<path class="bar" d="M{left:.2f} {floor}V{level(it.value):.1f}h{thick:.2f}V{floor}">{tip}</path>'
            if it.second is not None:
                yield f'<path class="second" d="M{left:.2f} {level(it.second):.1f}h{thick:.2f}"/>'
            if it.label:
                x = edge if from_edges else edge + pitch / 2
                yield f'<text x="{x:.1f}" y="{floor + 16}" text-anchor="middle">{escape(it.label)}</text>'
        if marker:
            x = LEFT + marker.at * pitch
            anchor = "start" if x < WIDTH / 2 else "end"
            yield f'<path class="marker" d="M{x:.1f} {floor}V{TOP - 4}"/>'
            yield f'<text class="marker" x="{x:.1f}" y="{TOP - 8}" text-anchor="{anchor}">{escape(marker.words)}</text>'

    kind = "shares" if shares else "counts"
    return f'<svg class="{kind}" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(summary)}">{"".join(parts())}</svg>'


def _step(greatest: float) -> int:
    """Between the rules, so that there are at most five above the floor."""
    steps = (digit * 10**power for power in range(30) for digit in (1, 2, 5))
    return int(next(step for step in steps if greatest <= 5 * step))


def bar(share: float) -> str:
    return f'<span class="track"><span style="width:{min(1, share):.1%}"></span></span>'


def bars(counts: Iterable[tuple[str, int]], whole: int) -> str:
    rows = (
        f'<tr><th scope="row"><bdi>{escape(name)}</bdi></th><td class="wide">{bar(count / whole)}</td>'
        f"<td>{count:,}</td><td>{percent(count / whole)}</td></tr>"
        for name, count in counts
    )
    return f'<table class="bars">{"".join(rows)}</table>' if whole else ""


def _head(heading: Sequence[str]) -> str:
    return "".join(f'<th scope="col">{escape(name)}</th>' for name in heading)


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    return f'<table class="plain"><thead><tr>{_head(heading)}</tr></thead><tbody>{body}</tbody></table>'


def heat(heading: Sequence[str], rows: Sequence[tuple[str, Sequence[int]]]) -> str:
    """A table whose cells are the darker the greater their number."""
    greatest = max(count for _, counts in rows for count in counts) or 1

    def cell(count: int) -> str:
        return f'<td style="--heat:{count / greatest:.0%}">{count:,}</td>' if count else "<td></td>"

    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(map(cell, counts))}</tr>' for name, counts in rows
    )
    dense = " dense" if len(heading) * len(f"{greatest:,}") > 80 else ""
    return f'<table class="heat{dense}"><tr><td></td>{_head(heading)}</tr>{body}</table>'
