"""Cutting a line into its characters, given its text."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view

from exhibit.stations.reader.network import Array
from exhibit.stations.reader.printed.blots import blots_of
from exhibit.stations.reader.printed.strips import TALL, blurred
from exhibit.stations.reader.printed.typeface import Typeface

Extent = tuple[int, int]  # a first column, and the one after the last

WIDEST = 2 * TALL
INKED, FAINT = 0.4, 0.12
ROUGH_WIDTHS = {"il.,:;'|!‘’I": 0.25, 'jtfr()[]-`1"/\\{}': 0.45, "mwMW@%—…": 1.1}  # of TALL, to begin with


class Specimen(Struct, frozen=True, eq=False):
    """One character as it stands on the page."""

    sign: str
    picture: Array
    place: int  # the column at which the picture begins
    spaces: int  # before it
    whole: bool  # it was not cut from a neighbour


def rough_width(sign: str) -> float:
    usual = 0.8 if sign.isupper() else 0.6
    return TALL * next((width for signs, width in ROUGH_WIDTHS.items() if sign in signs), usual)


def spaced(text: str) -> list[tuple[str, int]]:
    """Each character, and the number of spaces before it."""
    places = [place for place, sign in enumerate(text) if sign != " "]
    return [(text[place], place - last - 1) for last, place in zip([-1, *places], places, strict=False)]


def extents(sharp: Array, text: str, widths: Mapping[str, float], known: Typeface | None) -> list[Extent]:
    """The cheapest way to give each character its columns, in order.

    It costs to cut through ink, to leave ink out, to have an odd width, to have a gap where the text has none or
    none where it has a space, and to look unlike the character's network if there is one.
    """
    count = len(sharp) + 1
    inked = sharp.max(axis=1) > INKED
    cut = np.r_[
        0, 2.5 * np.minimum(sharp[1:], sharp[:-1]).clip(FAINT).sum(axis=1) - 2.5 * FAINT * sharp.shape[1], 0
    ]
    skipped = np.cumsum(np.r_[0, 3 * (sharp * (sharp > INKED)).sum(axis=1)])
    paper = np.cumsum(np.r_[0, ~inked])
    sizes = np.arange(WIDEST, 0, -1)
    ends = np.arange(count)
    starts = (ends[:, None] - sizes).clip(0)  # [end, size]
    shape = cut[starts] + cut[:, None] + 1.0 * (paper[:, None] - paper[starts])
    shape += 3 * ~np.r_[inked, False][starts] + 3 * ~np.r_[False, inked][:, None]
    unlike = _unlikeness(sharp, known, starts) if known else {}
    gaps = np.arange(WIDEST, -1, -1)
    cost, steps = skipped, []
    for number, (sign, spaces) in enumerate(spaced(text)):
        gap = np.zeros(count, np.intp)
        if number:
            price = 1.5 * (0.3 * TALL - gaps).clip(0) if spaces else 0.5 * (gaps - 0.2 * TALL).clip(0)
            options = _last(cost - skipped, len(gaps)) + price
            gap, least = gaps[options.argmin(axis=1)], options.min(axis=1)
            if spaces:  # which may be of any width
                lowest = np.minimum.accumulate(least)
                since = np.maximum.accumulate(np.where(least == lowest, ends, 0))
                gap, least = gap[since] + ends - since, lowest
            cost = least + skipped
        width = widths.get(sign) or rough_width(sign)
        odd = ((sizes - width) / (1 + 0.1 * width if sign in widths else 2 + 0.15 * width)) ** 2
        options = _last(cost, WIDEST + 1)[:, :-1] + shape + odd + unlike.get(sign, 0)
        choice = options.argmin(axis=1)
        cost = options[ends, choice]
        steps.append((sizes[choice], gap))
    end, found = int(np.argmin(cost - skipped)), []
    for size, gap in reversed(steps):
        start = max(0, end - int(size[end]))
        found.append((start, end))
        end = max(0, start - int(gap[start]))
    return found[::-1]


def _last(costs: np.ndarray, count: int) -> np.ndarray:
    """[column, count]: the costs up to and including each column."""
    return sliding_window_view(np.r_[np.full(count - 1, 1e9), costs], count)


def _unlikeness(sharp: Array, known: Typeface, starts: np.ndarray) -> dict[str, np.ndarray]:
    """For each sign, [end, size]: how poorly its network answers when its picture is centred on those columns."""
    poor = 8 * (1 - known.gains(blurred(sharp)) / (known.energies + 1e-6)).clip(0, 1)
    poor[1:-1] = np.minimum(poor[1:-1], np.minimum(poor[2:], poor[:-2]) + 0.5)
    middles = starts + np.arange(len(starts))[:, None]
    return {
        letter.sign: poor[((middles - len(letter.weights)) // 2).clip(0, len(poor) - 1), number]
        for number, letter in enumerate(known.letters)
    }


def specimens(sharp: Array, text: str, found: Sequence[Extent]) -> list[Specimen]:
    """A blot goes whole to its character, overhang and all. One that is the body of several is cut between them."""
    blots = blots_of(sharp > INKED)
    edges = [(end + start) / 2 for (_, end), (start, _) in pairwise(found)]
    by_column = np.searchsorted(edges, np.arange(len(sharp)), "right")
    columns, rows = np.nonzero(blots.map >= 0)
    blot = blots.map[columns, rows]
    shares = np.zeros((len(blots.area) + 1, len(found)))
    np.add.at(shares, (blot, by_column[columns]), 1)
    bodies = shares > 0.35 * shares.sum(axis=0)
    joined = bodies.sum(axis=1) > 1
    owners = np.full(sharp.shape, -1)
    owners[columns, rows] = np.where(joined[blot], by_column[columns], shares.argmax(axis=1)[blot])
    for axis in (1, 0, 1, 0):  # the faint edge of a stroke goes with it
        for step in (1, -1):
            owners = np.where(owners < 0, np.roll(owners, step, axis), owners)
    touches = (bodies[:, :-1] & bodies[:, 1:]).any(axis=0).tolist()
    signs, cut = spaced(text), []
    first = 0
    for last, (sign, _) in enumerate(signs):
        touches_next = last < len(touches) and touches[last]
        if touches_next and sign == "f" and signs[last + 1] in (("f", 0), ("i", 0), ("l", 0)):
            continue  # a ligature
        start, end = max(0, found[first][0] - TALL // 2), found[last][1] + TALL // 2
        own = (owners[start:end] >= first) & (owners[start:end] <= last)
        picture, offset = trimmed(blurred(sharp[start:end] * own))
        whole = not touches_next and not (first and touches[first - 1])
        name = "".join(sign for sign, _ in signs[first : last + 1])
        cut.append(Specimen(name, picture, start + offset, signs[first][1], whole))
        first = last + 1
    return cut


def trimmed(picture: Array) -> tuple[Array, int]:
    """Without its empty columns at either side, and how many went from the left."""
    inked = np.flatnonzero(picture.max(axis=1) >= min(FAINT, picture.max()))
    return picture[inked[0] : inked[-1] + 1], int(inked[0])
