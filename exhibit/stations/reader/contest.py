"""Many small networks against one large one. Both know the same signs, and are taught one more."""

from __future__ import annotations

from collections.abc import Iterator
from math import log
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from exhibit.stations.reader.board import Drawing, picture_of, slipped
from exhibit.stations.reader.drawings import BATCH, FEW, HEBBIAN, NEAT, SEED, practice, some_lessons
from exhibit.stations.reader.network import Array, Networks
from exhibit.stations.reader.reader import SURE, Indices, Reader, arbiter, inputs

LARGE_HIDDEN = 64
SLIPS = 30  # untidy copies of the new sign, which are taught with it
MOST_STEPS = 150


class Standing(Struct, frozen=True):
    """How far one side has come."""

    steps: int = 0
    changes: int = 0  # of a weight
    learned: bool = False  # the new sign wins, and it is sure
    forgotten: frozenset[str] = frozenset()  # signs whose neat drawing it used to read, and now misreads


Sides = tuple[Standing, Standing]  # the small and the large


def large_learning(reader: Reader) -> Iterator[Networks]:
    """One network with an output for each sign. It gets the small ones' lessons, in as many steps of the same size."""
    random, count = Random(SEED), len(reader.signs)
    large = Networks.random((reader.networks.sizes[0], LARGE_HIDDEN, count), random).unsure(count)
    for rate, chosen in practice(len(reader.lessons), random):
        targets = reader.answers[chosen, None] == np.arange(count)
        large = replace(large, rate=rate).backprop(inputs(reader.pictures[chosen]), targets)
        yield large


def contest(reader: Reader, large: Networks, drawing: Drawing, revising: bool) -> Iterator[Sides | None]:
    """The small side and the large, after each step. Both get the same examples, and each stops when it has learned.

    The small side makes a network, with Kearsley's Hebbian start, and changes no other. The large one gains an
    output, and all its weights take part. With `revising`, most examples are of the old signs, and a side goes on
    until it has also forgotten nothing. None is only a pause.
    """
    random, count = Random(SEED), len(reader.signs)
    pictures = [picture_of(drawing).ravel()]
    for _ in range(SLIPS):
        yield None
        pictures.append(picture_of(slipped(drawing, random)).ravel())
    new = inputs(np.array(pictures))
    exam, right = np.vstack([inputs(reader.pictures[:NEAT]), new[:1]]), reader.answers[:NEAT]
    old_small = reader.networks.query(exam)
    yield None
    knew = [arbiter(answers[:-1]) == right for answers in (old_small, large.query(exam))]

    def standing(side: int, confidences: Array, steps: int, changes: int) -> Standing:
        winners = arbiter(confidences)
        lost = frozenset(reader.signs[sign] for sign in right[knew[side] & (winners[:-1] != right)])
        return Standing(steps, changes, bool(winners[-1] == count and confidences[-1, -1] >= SURE), lost)

    def done(side: Standing) -> bool:
        return side.learned and not (revising and side.forgotten)

    small = replace(Networks.random(reader.networks.sizes, random), rate=large.rate).reinforced(
        new[:1], HEBBIAN
    )
    large = large.with_output(bias=-log(count) / 2)
    many = standing(0, np.hstack([old_small, small.query(exam)]), 0, small.weights)
    one = standing(1, large.query(exam), 0, 0)
    yield many, one
    for step in range(1, MOST_STEPS + 1):
        if done(many) and done(one):
            return
        examples, answers = _examples(reader, new, revising, random)
        if not done(many):
            small = small.backprop(examples, answers[:, None] == count)
            many = standing(0, np.hstack([old_small, small.query(exam)]), step, many.changes + small.weights)
        yield None
        if not done(one):
            large = large.backprop(examples, answers[:, None] == np.arange(count + 1))
            one = standing(1, large.query(exam), step, one.changes + large.weights)
        yield many, one


def _examples(reader: Reader, new: Array, revising: bool, random: Random) -> tuple[Array, Indices]:
    own = new[[0] * (FEW // 2) + random.choices(range(len(new)), k=FEW // 2)]
    old = some_lessons(BATCH - FEW, len(reader.lessons), random)
    old = old[: len(old) * revising]
    answers = np.r_[[len(reader.signs)] * FEW, reader.answers[old]]
    return np.vstack([own, inputs(reader.pictures[old])]), answers
