"""Learning a typeface from one page and its text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from statistics import median

import numpy as np
from msgspec.structs import replace

from exhibit.stations.reader.network import Array
from exhibit.stations.reader.printed.aligning import Specimen, extents, specimens, trimmed
from exhibit.stations.reader.printed.lines import Line
from exhibit.stations.reader.printed.strips import TALL, Lens, centred, differences, middle_of, strip_of
from exhibit.stations.reader.printed.typeface import Letter, Typeface

VARIATION = 0.1  # a picture that differs from its character's networks by more than this needs another
MOST_VARIATIONS = 4
ROUNDS = 3
DASHES = "-–—_"  # so thin that a pixel's rounding moves them clear of their network, so each has three


def slant_of(lines: Sequence[Line], lenses: Sequence[Lens]) -> float:
    """The lean at which the upright strokes stand out most."""

    def sharpness(slant: float) -> float:
        strips = (strip_of(line, lens, slant) for line, lens in zip(lines[:8], lenses, strict=False))
        return sum(float(np.square(strip.sum(axis=1)).sum()) for strip in strips)

    best = max((step / 40 for step in range(4, 17)), key=sharpness)
    return best if sharpness(best) > 1.02 * sharpness(0) else 0.0


def cut_up(strips: Sequence[Array], texts: Sequence[str]) -> list[list[Specimen]]:
    """Each round cuts the lines with the help of what the round before made of the commoner characters."""
    widths: dict[str, float] = {}
    known, cut = None, []
    for _ in range(ROUNDS):
        found = [extents(strip, text, widths, known) for strip, text in zip(strips, texts, strict=True)]
        cut = [specimens(*line) for line in zip(strips, texts, found, strict=True)]
        sizes = defaultdict(list)
        for text, line in zip(texts, found, strict=True):
            for sign, (start, end) in zip(text.replace(" ", ""), line, strict=True):
                sizes[sign].append(end - start)
        widths = {sign: median(seen) for sign, seen in sizes.items() if len(seen) > 2}
        common = [
            Letter(sign, trimmed(next(_variations(seen))[0])[0])
            for sign, seen in _by_sign(cut).items()
            if sign in widths
        ]
        known = Typeface(tuple(common)) if common else None
    return cut


def typeface_of(cut: Sequence[Sequence[Specimen]], slant: float) -> Typeface:
    """A network for each character, and one more for each variation that is like no other character."""
    found = {sign: list(_variations(seen)) for sign, seen in _by_sign(cut).items()}
    mains = np.array([variations[0][0] for variations in found.values()])
    counts = np.array([variations[0][1] for variations in found.values()])
    letters = []
    for sign, ((main, _), *others) in found.items():
        letters.append(Letter(sign, trimmed(main)[0]))
        if sign in DASHES:
            letters += (Letter(sign, np.roll(trimmed(main)[0], rows, axis=1)) for rows in (-1, 1))
        for picture, count in others:
            # What looks like a commoner character is a slip in the text, and one odd picture may be a bad cut.
            if count > 1 and not (differences(picture[None], mains)[0] < VARIATION)[counts > count].any():
                letters.append(Letter(sign, trimmed(picture)[0]))
    return _with_spacing(letters, cut, slant)


def _by_sign(cut: Iterable[Sequence[Specimen]]) -> dict[str, list[Specimen]]:
    by_sign = defaultdict(list)
    for specimen in chain.from_iterable(cut):
        by_sign[specimen.sign].append(specimen)
    return by_sign


def _variations(seen: Sequence[Specimen]) -> Iterator[tuple[Array, int]]:
    """Hebb's rule: the mean of each heap of like pictures, and their number. The largest heap comes first."""
    whole = [specimen for specimen in seen if specimen.whole]
    chosen = whole if len(whole) > len(seen) / 5 else seen
    pictures = np.array([centred(specimen.picture) for specimen in chosen[:: 1 + len(chosen) // 200]])
    for _ in range(MOST_VARIATIONS):
        apart = differences(pictures, pictures)
        heap = apart[np.minimum(apart, VARIATION).sum(axis=1).argmin()] < VARIATION
        if not heap.any():  # they are blank
            heap = ~heap
        yield pictures[heap].mean(axis=0), int(heap.sum())
        if not len(pictures := pictures[~heap]):
            return


def _with_spacing(letters: Sequence[Letter], cut: Sequence[Sequence[Specimen]], slant: float) -> Typeface:
    """Least squares: a gap is what one character keeps after it, what the next keeps before it, and any spaces."""
    mains = {letter.sign: letter.weights for letter in reversed(letters)}
    numbers = {sign: number for number, sign in enumerate(mains)}
    widths = np.array([len(weights) for weights in mains.values()])
    middles = {sign: middle_of(weights) for sign, weights in mains.items()}
    pairs = np.array(
        [
            (numbers[one.sign], numbers[other.sign], other.spaces, there - here - len(mains[one.sign]))
            for line in cut
            for (one, here), (other, there) in pairwise(
                (it, it.place + middle_of(it.picture) - middles[it.sign]) for it in line
            )
        ]
    ).reshape(-1, 4)
    first, second = pairs[:, :2].T.astype(np.intp)
    spaces, gaps = pairs[:, 2:].T
    steps = (gaps + (widths[first] + widths[second]) / 2) / (1 + spaces)
    pitch = float(np.median(steps)) if len(steps) else 0.0
    fixed_pitch = len(steps) > 8 and bool(np.percentile(abs(steps - pitch), 75) < 0.07 * pitch)
    if fixed_pitch:
        space = pitch
        sides = (pitch * np.array([len(sign) for sign in mains]) - widths) / 2
    else:
        usual = np.median(gaps[spaces == 0]) if 0 in spaces else 0
        space = float(np.median(gaps[spaces == 1]) - usual) if 1 in spaces else 0.4 * TALL
        sides = np.full(len(mains), usual / 2)
    terms = np.hstack([np.eye(len(mains))[first], np.eye(len(mains))[second]])
    rest = gaps - spaces * space - sides[first] - sides[second]
    trust = np.where(spaces, 0.3, 1) * (abs(rest) < TALL / 2)  # justified lines have spaces of any width
    weighted = terms.T * trust
    after, before = sides + np.linalg.solve(
        weighted @ terms + 0.5 * np.eye(2 * len(mains)), weighted @ rest
    ).reshape(2, -1)
    spaced = []
    for letter in letters:
        number, wider = numbers[letter.sign], (len(letter.weights) - len(mains[letter.sign])) / 2
        spaced.append(
            replace(letter, before=float(before[number] - wider), after=float(after[number] - wider))
        )
    return Typeface(tuple(spaced), slant, max(space, 0.15 * TALL), fixed_pitch)
