"""A typeface as networks of one neuron each, and how they compete for the ink of a line.

Hebb's rule makes a neuron's weights the mean of the pictures that it was shown. Slid along a line, it answers
at each column with its *gain*: by how much the squared ink that is left falls if its picture is taken away there.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view

from exhibit.stations.reader.network import Array
from exhibit.stations.reader.printed.strips import ROWS, centred, stretcher
from exhibit.stations.reader.reader import Indices

OVERLAP = 9  # columns that neighbours may share, as in "To"
RIVALS = 3  # networks that stay in the contest, of those whose pictures end at one column
AT_ONCE = 1024  # columns, which bounds the memory that is used
STRETCHES = (0.94, 1.06)  # a screen rounds the height of capitals and of small letters, each in its own way
CROWDING = 0.08  # of a usual picture: the price of standing too close, without which "cl" can outbid "d"
PRICE = 0.25  # of the lightest picture: what a character must gain to be worth writing


class Letter(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """One network. A character has one for each of its variations, and a ligature such as "fi" has its own."""

    sign: str
    weights: Array  # [column, row]
    before: float = 0.0  # the columns of paper that it keeps on each side
    after: float = 0.0


class Winners(Struct, frozen=True, eq=False):
    """The networks that won a strip, from left to right, and the columns at which their pictures begin."""

    letters: Indices
    places: Array
    gains: Array  # less what each clashes with the one before

    def picked(self, numbers: list[int]) -> Winners:
        return Winners(self.letters[numbers], self.places[numbers], self.gains[numbers])

    def spliced(self, first: int, after: int, others: Winners, shift: int) -> Winners:
        """With others, moved so many columns to the right, in place of some."""

        def splice(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
            return np.concatenate([ours[:first], theirs, ours[after:]])

        return Winners(
            splice(self.letters, others.letters),
            splice(self.places, others.places + shift),
            splice(self.gains, others.gains),
        )


class Typeface(Struct, frozen=True, eq=False, dict=True, forbid_unknown_fields=True):
    """Its fields, and those of its letters, are saved under these names."""

    letters: tuple[Letter, ...]
    slant: float = 0.0
    space: float = 6.0  # in columns
    fixed_pitch: bool = False

    @cached_property
    def widths(self) -> Indices:
        return np.array([len(letter.weights) for letter in self.letters])

    @cached_property
    def weights(self) -> Array:
        """[letter, column, row], all as wide as the widest."""
        weights = np.zeros((len(self.letters), max(OVERLAP, self.widths.max()), ROWS), np.float32)
        for row, letter in zip(weights, self.letters, strict=True):
            row[: len(letter.weights)] = letter.weights
        return weights

    @cached_property
    def energies(self) -> Array:
        """Each picture's squared ink."""
        energies: Array = np.square(self.weights).sum(axis=(1, 2))
        return energies

    @cached_property
    def clashes(self) -> Array:
        """[first, second, columns shared]: the gain that two neighbours would both claim, and the price of crowding."""
        count = len(self.letters)
        padded = np.pad(self.weights, ((0, 0), (OVERLAP, 0), (0, 0)))
        ends = padded[np.arange(count)[:, None], self.widths[:, None] + np.arange(OVERLAP)]
        clashes = np.zeros((count, count, OVERLAP + 1), np.float32)
        paper = np.add.outer([it.after for it in self.letters], [it.before for it in self.letters])
        price = CROWDING * np.minimum(
            self.energies.mean(), 3 * np.minimum.outer(self.energies, self.energies)
        )
        for shared in range(1, OVERLAP + 1):
            first, second = ends[:, -shared:].reshape(count, -1), self.weights[:, :shared].reshape(count, -1)
            squeeze = (shared + paper - 0.5).clip(0, 1.5) / 1.5
            clashes[..., shared] = 2 * first @ second.T + squeeze * price
        return clashes

    @cached_property
    def pictures(self) -> Array:
        return np.array([centred(letter.weights) for letter in self.letters])

    @cached_property
    def loosened(self) -> Typeface:
        """With more networks after its own: for each, a shorter and a taller variation."""
        varied = (replace(it, weights=it.weights @ stretcher(by)) for by in STRETCHES for it in self.letters)
        return replace(self, letters=(*self.letters, *varied))

    def drawn(self, winners: Winners, columns: int) -> Array:
        """The strip as it would be if the winners were right."""
        widest = self.weights.shape[1]
        strip = np.zeros((columns + widest + 1, ROWS), np.float32)
        starts = winners.places.astype(np.intp)
        parts = (winners.places - starts).astype(np.float32)[:, None, None]
        pictures = np.zeros((len(starts), widest + 1, ROWS), np.float32)
        pictures[:, :-1] = (1 - parts) * self.weights[winners.letters]
        pictures[:, 1:] += parts * self.weights[winners.letters]
        for start, picture in zip(starts.clip(0).tolist(), pictures, strict=True):
            strip[start : start + widest + 1] += picture
        return strip[:columns]

    def gains(self, strip: Array) -> Array:
        """[column, letter]: each network's answer if its picture begins at that column."""
        flat = np.pad(strip, ((0, self.weights.shape[1]), (0, 0))).ravel()
        gains = np.empty((len(self.letters), len(strip)), np.float32)
        for group in np.array_split(np.argsort(self.widths), min(2, len(self.letters))):
            width = self.widths[group].max()
            windows = sliding_window_view(flat, width * ROWS)[::ROWS][: len(strip)]
            gains[group] = 2 * self.weights[group, :width].reshape(len(group), -1) @ windows.copy().T
        gains -= self.energies[:, None]
        return gains.T

    def compete(self, strips: Sequence[Array]) -> list[Winners]:
        """For each strip, the row of networks that together account for most of its ink."""
        whole = np.concatenate(strips)
        letters, places, gains = self._bids(whole)
        won = self._best_row(letters, np.rint(places).astype(np.intp), gains, len(whole))
        starts = np.rint(places[won]).astype(np.intp)
        shared = (starts[:-1] + self.widths[letters[won[:-1]]] - starts[1:]).clip(0, OVERLAP)
        gains[won[1:]] -= self.clashes[letters[won[:-1]], letters[won[1:]], shared]
        edges = np.cumsum([0, *map(len, strips)])
        parts = np.split(won, np.searchsorted(places[won] + self.widths[letters[won]] / 2, edges[1:-1]))
        return [
            Winners(letters[it], places[it] - edge, gains[it]) for it, edge in zip(parts, edges, strict=False)
        ]

    def _bids(self, strip: Array) -> tuple[Indices, Array, Array]:
        """Wherever a network's gain peaks, to a part of a column. The best few that end at each column, in order."""
        found = []
        # A thin character may come out twice as thick at one size as at another.
        least = (np.where(self.energies < 0.6 * self.energies.mean(), 0.1, 0.5) * self.energies)[:, None]
        for start in range(0, len(strip), AT_ONCE):
            gains = self.gains(strip[start : start + AT_ONCE + 2 + self.weights.shape[1]]).T[:, : AT_ONCE + 2]
            before, here, after = gains[:, :-2], gains[:, 1:-1], gains[:, 2:]
            peaks = (here > least) & (here > before) & (here >= after)
            at = np.divmod(np.flatnonzero(peaks), max(1, peaks.shape[1]))
            rise, fall = here[at] - before[at], here[at] - after[at]
            part = (rise - fall) / (2 * (rise + fall)) * 0.99
            found.append((at[0], start + 1 + at[1] + part, here[at] + (rise - fall) * part / 4))
        letters, places, gains = map(np.concatenate, zip(*found, strict=True))
        starts = np.rint(places).astype(np.intp)
        ends = np.minimum(starts + self.widths[letters], len(strip))
        energy = np.cumsum(np.r_[0, np.einsum("ij,ij->i", strip, strip)], dtype=float)
        share = gains / (energy[ends] - energy[starts] + 1e-6)
        order = np.argsort(ends - share.clip(0, 1) / 2)
        order = order[share[order] > 0.4]
        order = order[np.arange(len(order)) - np.searchsorted(ends[order], ends[order]) < RIVALS]
        return letters[order], places[order], gains[order]

    def _best_row(self, letters: Indices, starts: Indices, gains: Array, columns: int) -> Indices:
        """Dynamic programming over the bids, which come in order of their ends. All words are solved side by side."""
        count = len(letters)
        if not count:
            return letters
        ends = np.minimum(starts + self.widths[letters], columns)
        # A word begins with a bid that nothing before it can overlap.
        begins = np.r_[True, np.minimum.accumulate(starts[::-1])[::-1][1:] >= ends[:-1]]
        firsts = np.flatnonzero(begins)
        first = firsts[np.cumsum(begins) - 1]
        clear = np.searchsorted(ends, starts, "right") - 1  # the last bid that ends before this one starts
        clear[clear < first] = count
        reach = np.searchsorted(ends, np.minimum(starts + OVERLAP, ends - 1), "right")
        nearest = np.maximum(np.searchsorted(ends, starts, "right"), first)
        # The best total that ends with each bid, and the bid with the best total so far. The last entry is "none".
        total, leader = np.zeros(count + 1, np.float32), np.full(count + 1, count)
        previous, behind = np.full(count, count), np.zeros(count, np.intp)
        ends_or_none = np.r_[ends, 0]
        worth = gains - PRICE * self.energies.min()
        turns = np.arange(count) - first
        for bids in np.split(np.argsort(turns, kind="stable"), np.cumsum(np.bincount(turns))[:-1]):
            others = nearest[bids, None] + np.arange(max(1, (reach[bids] - nearest[bids]).max()))
            possible = others < reach[bids, None]
            others *= possible
            possible &= behind[others] <= starts[bids, None] + 1  # only next neighbours may overlap
            shared = (ends[others] - starts[bids, None]) * possible
            totals = (total[others] - self.clashes[letters[others], letters[bids, None], shared]) * possible
            best = np.arange(len(bids)), totals.argmax(axis=1)
            apart = leader[clear[bids]]
            previous[bids] = np.where(totals[best] > total[apart], others[best], apart)
            behind[bids] = ends_or_none[previous[bids]]
            total[bids] = worth[bids] + np.maximum(totals[best], total[apart])
            so_far = leader[np.where(begins[bids], count, bids - 1)]
            leader[bids] = np.where(total[bids] > total[so_far], bids, so_far)
        won, links = [], previous.tolist()
        for bid in leader[np.r_[firsts[1:], count] - 1].tolist():
            while bid < count:
                won.append(bid)
                bid = links[bid]
        return np.array(sorted(won), np.intp)
