"""Reading lines of print with the typefaces that have been taught."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median_low

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from exhibit.stations.reader.network import Array
from exhibit.stations.reader.printed.blots import runs_of
from exhibit.stations.reader.printed.focusing import STRANGE, Focus, focus_on, refocus
from exhibit.stations.reader.printed.lines import Line
from exhibit.stations.reader.printed.neighbours import by_neighbours, twins_in
from exhibit.stations.reader.printed.strips import MARGIN, TALL, out_of_sight, strip_of
from exhibit.stations.reader.printed.typeface import Typeface, Winners
from exhibit.stations.reader.reader import Indices
from exhibit.stations.reader.transcript import Unreadable

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
SECOND_LOOK, MOST_LOOKS = 0.05, 150  # so many characters that leave more of their ink are contested again
MOST_COLUMNS = 700_000
MOST_FAILURES = 3  # lines for which no size or typeface is found, after which it stops looking


class Character(Struct, frozen=True):
    sign: str
    spaces: int  # before it
    misfit: float


class ReadLine(Struct, frozen=True, eq=False):
    """What was made of one line."""

    line: Line
    focus: Focus
    characters: list[Character]
    start: float  # where the first character's room begins, in pixels
    misfit: float


def rows_of(
    lines: Sequence[Line], typefaces: Sequence[Typeface], spare: Sequence[Typeface] = ()
) -> list[ReadLine]:
    """Most lines share one size and typeface. Each of the others is then given a look of its own.

    The spare typefaces are tried only on print that is strange to the others.
    """
    focus = focus_on(lines, typefaces or spare)
    if typefaces and spare and focus.misfit > STRANGE / 2:
        focus = min(focus, focus_on(lines, spare), key=lambda it: it.misfit)
    rows = read_with(lines, focus)
    tried: set[int] = set()
    failures = 0
    while failures < MOST_FAILURES:
        strange = [n for n, row in enumerate(rows) if row.misfit > STRANGE and n not in tried]
        if not strange:
            break
        longest = max(strange, key=lambda n: lines[n].ink.shape[1])
        tried.add(longest)
        other = refocus(lines[longest], focus, [*typefaces, *spare])
        failures += other.misfit >= STRANGE
        if other.misfit < STRANGE:
            for n, row in zip(strange, read_with([lines[n] for n in strange], other), strict=True):
                rows[n] = min(rows[n], row, key=lambda it: it.misfit)
    return rows


class Fit(Struct, frozen=True, eq=False):
    """How well the winners account for a strip."""

    winners: Winners
    starts: Indices  # each winner's columns
    ends: Indices
    left: Array  # the squared ink that is left in each column
    misfits: Array  # and in each winner's, as a share of its own

    @classmethod
    def of(cls, strip: Array, winners: Winners, typeface: Typeface) -> "Fit":
        rest = strip - typeface.drawn(winners, len(strip))
        left = np.einsum("ij,ij->i", rest, rest)
        starts = np.rint(winners.places).astype(np.intp).clip(0)
        ends = np.minimum(starts + typeface.widths[winners.letters], len(strip))
        so_far = np.concatenate([[0], left.cumsum()])
        own = typeface.energies[winners.letters] + typeface.energies.mean() / 4
        return cls(winners, starts, ends, left, (so_far[ends] - so_far[starts]) / own)


def read_with(lines: Sequence[Line], focus: Focus) -> list[ReadLine]:
    typeface = focus.typeface
    if sum(line.ink.shape[1] for line in lines) * focus.lens.across > MOST_COLUMNS:
        raise Unreadable(
            "not a page of text, or one with more print than the limit of about 50,000 characters"
        )
    strips = [strip_of(line, focus.lens, typeface.slant) for line in lines]
    fits = [Fit.of(*each, typeface) for each in zip(strips, typeface.compete(strips), strict=True)]
    twins = twins_in(typeface)
    fits = _looked_at_again(strips, fits, typeface.loosened)
    return [_row(*each, focus, twins) for each in zip(lines, strips, fits, strict=True)]


def _looked_at_again(strips: Sequence[Array], fits: Sequence[Fit], loose: Typeface) -> list[Fit]:
    """The characters that fit worst are contested again, each with its neighbours."""
    misfits = np.sort(np.concatenate([fit.misfits for fit in fits]))
    if not len(misfits) or misfits[-1] <= SECOND_LOOK:
        return list(fits)
    least = max(SECOND_LOOK, misfits[-MOST_LOOKS:][0] * (len(misfits) > MOST_LOOKS))
    spans, pieces = [], []
    for number, (strip, fit) in enumerate(zip(strips, fits, strict=True)):
        poor = np.convolve(np.r_[fit.misfits > least, 0], [1, 1, 1])[1:-2] > 0
        for first, after in runs_of(poor):
            start, end = max(0, fit.starts[first] - 3), min(len(strip), fit.ends[after - 1] + 3)
            beside = fit.winners.picked([n for n in (first - 1, after) if 0 <= n < len(poor)])
            spans.append((number, first, after, start))
            pieces.append(strip[start:end] - loose.drawn(beside, len(strip))[start:end])
    contested = loose.compete(pieces) if pieces else []
    winners = {number: fits[number].winners for number, *_ in spans}
    for (number, first, after, start), again in reversed(list(zip(spans, contested, strict=True))):
        winners[number] = winners[number].spliced(first, after, again, start)
    return [Fit.of(strips[n], winners[n], loose) if n in winners else fit for n, fit in enumerate(fits)]


def _row(line: Line, strip: Array, fit: Fit, focus: Focus, twins: Mapping[str, set[str]]) -> ReadLine:
    typeface = focus.typeface.loosened
    letters = [typeface.letters[number] for number in fit.winners.letters.tolist()]
    found = [
        (place - letter.before, place + len(letter.weights) + letter.after, letter.sign, misfit)
        for place, letter, misfit in zip(
            fit.winners.places.tolist(), letters, fit.misfits.tolist(), strict=True
        )
    ]
    found += [(start, end, UNKNOWN, 1.0) for start, end in _unclaimed(fit)]
    if not found:
        return ReadLine(line, focus, [Character(UNKNOWN, 0, 1.0)], line.left, 1.0)
    starts, ends, chosen, misfits = zip(*sorted(found, key=lambda it: it[0] + it[1]), strict=True)
    gaps = [(start - end) / typeface.space for start, end in zip(starts[1:], ends, strict=False)]
    spaces = [0, *(max(0, round(gap)) if typeface.fixed_pitch else int(gap > 0.5) for gap in gaps)]
    signs = []
    for first, after in pairwise([0, *np.flatnonzero(spaces).tolist(), len(spaces)]):
        word = chosen[first:after]
        signs += by_neighbours([twins.get(sign, sign) for sign in word], word)
    start = line.left + (starts[0] - MARGIN) / focus.lens.across
    misfit = float(fit.left.sum() / (np.vdot(strip, strip) + 1e-6))
    # Enough small characters, crowded together, can account for any ink.
    crowded = sum(gap * typeface.space < -1.5 for gap in gaps) > 1 + 0.15 * len(gaps)
    if crowded or out_of_sight(line, focus.lens) > 0.1:
        misfit, misfits = 1.0, (1.0,) * len(signs)
    return ReadLine(line, focus, list(map(Character, signs, spaces, misfits)), start, misfit)


def _unclaimed(fit: Fit) -> Iterator[tuple[int, int]]:
    """Stretches of ink that no network won."""
    size = len(fit.left) + 1
    claims = np.cumsum(np.bincount(fit.starts, minlength=size) - np.bincount(fit.ends, minlength=size))
    free = (fit.left > 0.15) & (claims[:-1] == 0)
    for start, end in runs_of(free):
        if fit.left[start:end].sum() > TALL / 8:
            yield start, end


def laid_out(rows: Sequence[ReadLine]) -> list[list[Character]]:
    """With an empty line where one would fit, and, in a typeface of fixed pitch, with each line's indent."""
    feet = [row.line.top + row.line.baseline for row in rows]
    steps = [below - above for above, below in pairwise(feet)]
    usual = [
        step for step, row in zip(steps, rows[1:], strict=True) if row.line.tall < step < 3 * row.line.tall
    ]
    pitch = median_low(usual) if usual else 1.7 * rows[0].line.tall
    margin = min(row.start for row in rows)
    page: list[list[Character]] = []
    for row, step in zip(rows, [0, *steps], strict=True):
        page += [[]] * (round(step / pitch - 0.1) - 1)
        characters, typeface = list(row.characters), row.focus.typeface
        if typeface.fixed_pitch:
            indent = round((row.start - margin) * row.focus.lens.across / typeface.space)
            characters[0] = replace(characters[0], spaces=indent)
        page.append(characters)
    return page
