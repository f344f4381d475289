"""Kearsley's claims: his premise on one network, and his inference with 95 small networks against one large one.

All use our font and the same library.
Each side is tuned for each question over its own grid of sizes and the same rates. Both start at random,
with the same prior, and get the same work: a pass over the font costs one update for every weight.
"""

from collections.abc import Iterator
from itertools import product
from math import inf
from random import Random
from statistics import median

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from exhibit.core.claim import Claim, Finding, Verdict
from exhibit.maze.trials import clearly_positive
from exhibit.stations.reader import page
from exhibit.stations.reader.font import INK, glyphs
from exhibit.stations.reader.layers import Variations
from exhibit.stations.reader.network import Array, Networks
from exhibit.stations.reader.reader import SURE, Indices, Reader, arbiter, inputs, stacked

GLYPHS = inputs(stacked(glyphs().values(), page.DOTS))
COUNT = len(GLYPHS)
TARGETS = np.eye(COUNT, dtype=np.float32)
WORK = 600_000
NOISE = 0.1
MARGIN = 0.01  # of the characters: a smaller shortfall is no weakness
ALIKE = 0.02  # in confidence, which runs from 0 to 1: a smaller gap is no difference
SHAPES = ((), (1,), (2,), (4,), (8,), (16,), (4, 4), (8, 4))  # the hidden layers that the search tries
SEARCH_RATES, STARTS = (0.3, 1, 2, 4, 8, 16), 3
SET_SIZES, SETS, MOST_PASSES, EARLY = (2, 5, 20, COUNT), 12, 30, 10


class Design(Struct, frozen=True):
    """So many networks share the font, with any of these numbers of hidden neurons and learning rates."""

    networks: int
    hidden: tuple[int, ...]
    rates: tuple[float, ...] = (0.3, 1, 2, 4, 8)


SMALL = Design(COUNT, (1, 2, 4, 8))
LARGE = Design(1, (16, 32, 64, 128, 256))
LONE = Design(1, (64,), (0.1, 0.3, 1))


def beginners(design: Design, generator: np.random.Generator, count: int = COUNT) -> Iterator[Networks]:
    for hidden, rate in product(design.hidden, design.rates):
        yield beginner((hidden,), rate, generator, design.networks, count)


def beginner(
    hidden: tuple[int, ...],
    rate: float,
    generator: np.random.Generator,
    networks: int = COUNT,
    count: int = COUNT,
) -> Networks:
    """Every output starts at odds of 1 in `count`. Without that prior, neither side can bear a brisk rate."""
    return replace(
        Networks.random((page.DOTS, *hidden, count // networks), generator, networks).unsure(count), rate=rate
    )


def passes(networks: Networks) -> Iterator[Networks]:
    for _ in range(WORK // networks.weights):
        networks = networks.backprop(GLYPHS, TARGETS)
        yield networks


def trained(design: Design, generator: np.random.Generator) -> Iterator[Networks]:
    for networks in beginners(design, generator):
        yield page.last(passes(networks))


def right(answers: Indices) -> Indices:
    """1 for each right answer and 0 for each wrong one, to the font once or many times over."""
    return np.array(answers == np.arange(len(answers)) % COUNT, np.intp)


def accuracy(networks: Networks, pictures: Array) -> float:
    return float(right(arbiter(networks.query(pictures))).mean())


def passes_needed(networks: Networks) -> float:
    """To read the whole font."""
    return next((number for number, it in enumerate(passes(networks), 1) if accuracy(it, GLYPHS) == 1), inf)


def least_work(design: Design, generator: np.random.Generator) -> tuple[float, float]:
    """To read the whole font: the fewest weight updates, and the fewest passes, each at its own best tuning."""
    updates, fewest = inf, inf
    for begun in beginners(design, generator):
        for number, networks in enumerate(passes(begun), 1):
            work = number * networks.weights
            if (work >= updates and number >= fewest) or accuracy(networks, GLYPHS) == 1:
                updates, fewest = min(updates, work), min(fewest, number)
                break
    return updates, fewest


def leads(networks: Networks, pictures: Array = GLYPHS) -> Array:
    """By how much the confidence in each right character beats the next."""
    confidences = networks.query(pictures)
    margins: Array = confidences.diagonal() - (confidences - np.eye(len(pictures))).max(axis=1)
    return margins


def noisy(generator: np.random.Generator, copies: int, noise: float) -> Array:
    pictures = np.tile(GLYPHS, (copies, 1))
    return np.where(generator.random(pictures.shape) < noise, 1 - pictures, pictures)


def for_numpy(random: Random) -> np.random.Generator:
    return np.random.default_rng(random.getrandbits(64))


def sides(small: float, large: float) -> dict[str, float]:
    return {"95 small networks": small, "one large network": large}


def sooner(random: Random, small: Design = SMALL, large: Design = LARGE) -> Finding:
    """He counts passes, which he calls epochs. Weight updates also count what a pass costs."""
    many, one = (least_work(design, for_numpy(random)) for design in (small, large))
    first, second = (
        f"{updates:,} weight updates or {number} passes" if updates < inf else f"over {WORK:,} weight updates"
        for updates, number in (many, one)
    )
    wins = [ours < theirs for ours, theirs in zip(many, one, strict=True)]
    return Finding(
        f"To read all 95 characters took at best {first} with small networks, and {second} with one.",
        all(wins),
        "weight updates",
        sides(min(many[0], WORK), min(one[0], WORK)),
        Verdict.IN_PART if any(wins) else Verdict.FAILS,
    )


def more_confident(random: Random, small: Design = SMALL, large: Design = LARGE) -> Finding:
    many, one = (
        max(float(leads(networks).mean()) for networks in trained(design, for_numpy(random)))
        for design in (small, large)
    )
    return Finding(
        f"After equal work the right character led the next by {many:.3f} in confidence with the small "
        f"networks, and by {one:.3f} with one.",
        many > one + ALIKE,
        "lead in confidence",
        sides(many, one),
        Verdict.FAILS if one > many + ALIKE else Verdict.NO_DIFFERENCE,
    )


def smaller_sets(random: Random, design: Design = LONE) -> Finding:
    """One network learns sets of characters drawn at random. Each size gets its own best rate."""
    generator, needed, confidence = for_numpy(random), [], []
    for size in SET_SIZES:
        sets = (GLYPHS[generator.choice(COUNT, size, replace=False)] for _ in range(SETS))
        lessons = [[_learn(it, pictures) for it in beginners(design, generator, size)] for pictures in sets]
        numbers, early = np.mean(lessons, axis=0).T
        needed.append(float(numbers.min()))
        confidence.append(float(early.max()))
    return Finding(
        f"For sets of {', '.join(map(str, SET_SIZES))} characters, one network needed a mean of "
        f"{', '.join(f'{number:.1f}' for number in needed)} passes. After {EARLY} passes the right character "
        f"led by {', '.join(f'{lead:.2f}' for lead in confidence)} in confidence.",
        needed == sorted(needed) and needed[-1] > 2 * needed[0] and confidence[0] > confidence[-1] + ALIKE,
        "passes",
        {f"{size} characters": number for size, number in zip(SET_SIZES, needed, strict=True)},
    )


def _learn(networks: Networks, pictures: Array) -> tuple[int, float]:
    """The passes until it reads them all, or the most allowed, and its mean lead early on."""
    history = []
    for _ in range(MOST_PASSES):
        networks = networks.backprop(pictures, np.eye(len(pictures)))
        history.append(leads(networks, pictures))
    flawless = (number for number, margins in enumerate(history, 1) if margins.min() > 0)
    return next(flawless, MOST_PASSES), float(history[EARLY - 1].mean())


def nearest_glyphs(pictures: Array) -> Indices:
    """The glyph that differs in the fewest dots. When dots flip at random, no reader does better on average."""
    return arbiter((2 * pictures - 1) @ (2 * GLYPHS - 1).T)


def weak_in_noise(
    random: Random, small: Design = SMALL, large: Design = LARGE, noise: float = NOISE
) -> Finding:
    """The paper admits a limit, and compares no rival. It holds if they clearly misread what could be read.

    Each side is tuned on one noisy sample and marked on another.
    """
    generator = for_numpy(random)
    tuning, marking = noisy(generator, 4, noise), noisy(generator, 40, noise)
    tuned = (
        max(trained(design, generator), key=lambda nets: accuracy(nets, tuning)) for design in (small, large)
    )
    many, one = (right(arbiter(networks.query(marking))) for networks in tuned)
    best = right(nearest_glyphs(marking))
    return Finding(
        f"With {noise:.0%} of the dots flipped the small networks read {many.mean():.1%} right, one network "
        f"{one.mean():.1%}, and taking the nearest glyph, which is the best possible, {best.mean():.1%}.",
        clearly_positive((best - many - MARGIN).tolist()),
        "% read right",
        sides(100 * float(many.mean()), 100 * float(one.mean()))
        | {"nearest glyph": 100 * float(best.mean())},
    )


def hebbian_start(random: Random, strength: float = page.HEBBIAN) -> Finding:
    """The reader's own networks with their Hebbian start, against the best random start of that size."""
    generator = for_numpy(random)
    reader = Reader.blank(page.DOTS, page.HIDDEN, page.RATE).shown(page.font_lessons(), generator, strength)
    begun = reader.networks
    helped = 0 if accuracy(begun, GLYPHS) == 1 else passes_needed(begun)
    unaided = least_work(Design(COUNT, (page.HIDDEN,)), generator)[1]
    most = WORK // begun.weights
    first, second = (f"{count:.0f}" if count < inf else f"over {most}" for count in (helped, unaided))
    return Finding(
        f"To read all 95 characters took {first} passes of back-propagation after a Hebbian start, and "
        f"{second} after a random one.",
        helped < unaided,
        "passes",
        {"Hebbian start": min(helped, most), "random start": min(unaided, most)},
    )


def dimensions(random: Random, shapes: tuple[tuple[int, ...], ...] = SHAPES) -> Finding:
    """The search that he left open. Each shape gets its best rate, and the middle result of a few random starts."""
    generator = for_numpy(random)

    def work(hidden: tuple[int, ...], rate: float) -> float:
        begun = beginner(hidden, rate, generator)
        return passes_needed(begun) * begun.weights

    least = {
        shape: min(median(work(shape, rate) for _ in range(STARTS)) for rate in SEARCH_RATES)
        for shape in shapes
    }
    ranked = sorted(shapes, key=least.__getitem__)
    names = {shape: " + ".join(map(str, shape)) or "none" for shape in shapes}
    figures = (
        f"{names[it]}: {least[it]:,}" if least[it] < inf else f"{names[it]}: over {WORK:,}" for it in ranked
    )
    return Finding(
        f"Weight updates to read the font, by hidden neurons in each small network, best first. {'; '.join(figures)}.",
        min(least[ranked[-1]], WORK) > 2 * least[ranked[0]],
        "weight updates",
        {f"hidden: {names[shape]}": min(least[shape], WORK) for shape in ranked[:4]},
    )


def remedy(random: Random, small: Design = SMALL, noise: float = NOISE) -> Finding:
    """Each noisy character that is misread gets a network, in a layer that overrides the rest when it is sure."""
    generator = for_numpy(random)
    seen, fresh = noisy(generator, 40, noise), noisy(generator, 40, noise)
    networks = max(trained(small, generator), key=lambda nets: accuracy(nets, seen[: 4 * COUNT]))
    misread = np.flatnonzero(1 - right(arbiter(networks.query(seen))))
    if not len(misread):
        return Finding("Nothing was misread, so there was nothing to remedy.", False, "% read right", {})
    variations = Variations.none(page.DOTS).taught(
        INK * seen[misread].astype(np.uint8), map(str, misread % COUNT)
    )

    def with_remedy(pictures: Array) -> float:
        winners, confidence = variations.winners(INK * pictures.astype(np.uint8))
        answers = np.where(confidence >= SURE, misread[winners] % COUNT, arbiter(networks.query(pictures)))
        return float(right(answers).mean())

    (was, now), (fresh_was, fresh_now) = ((accuracy(networks, it), with_remedy(it)) for it in (seen, fresh))
    return Finding(
        f"{len(misread)} more networks took the {len(seen):,} noisy characters that it had met from {was:.1%} right to "
        f"{now:.1%}. As many with fresh noise went from {fresh_was:.1%} to {fresh_now:.1%}.",
        now > 1 - MARGIN and fresh_now < fresh_was + MARGIN,
        "% read right",
        {
            "met, before": 100 * was,
            "met, after": 100 * now,
            "fresh, before": 100 * fresh_was,
            "fresh, after": 100 * fresh_now,
        },
    )


CLAIMS = (
    Claim("kearsley", "His inference: many small networks learn more rapidly than one large one.", sooner),
    Claim(
        "kearsley",
        "His inference: many small networks are more confident than one large one.",
        more_confident,
    ),
    Claim("kearsley", "The small networks have a limited ability to deal with noise.", weak_in_noise),
    Claim("kearsley", "Hebbian reinforcement speeds learning from scratch.", hebbian_start, Verdict.BUILT_IN),
    Claim(
        "kearsley", "His premise: a network learns a smaller set sooner, and more confidently.", smaller_sets
    ),
    Claim("kearsley", "Speed and efficiency depend highly on the networks' dimensions.", dimensions),
    Claim(
        "kearsley",
        "A new network for every variation deals with noise, but not efficiently.",
        remedy,
        Verdict.BUILT_IN,
    ),
)
