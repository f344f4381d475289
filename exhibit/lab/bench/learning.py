"""How long the reader takes to learn its font, beside scikit-learn's MLPClassifier on the same glyphs."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import product
from statistics import median
from time import thread_time
from typing import Any

import numpy as np
from msgspec import Struct

from exhibit.lab.bench.figure import Findings, LeftOut, ratio
from exhibit.stations.reader import page
from exhibit.stations.reader.font import glyphs
from exhibit.stations.reader.network import Array
from exhibit.stations.reader.reader import inputs, stacked

GOAL = 0.5
MOST_ITERATIONS = 32
FINALISTS = 5
Options = dict[str, Any]


class Rival(Struct, frozen=True):
    """MLPClassifier's settings, and whether it is given dots as -1 and 1, like ours, or as 0 and 1."""

    settings: Options
    centred: bool


class LearningTimes(Struct, frozen=True):
    """Median seconds of one thread's CPU, from nothing to no error in 95 characters."""

    ours: float
    theirs: float
    rival: Rival


def measure(scale: float) -> Findings:
    name, times = "reader's learning against scikit-learn", learning_times()
    if times is None:
        return [LeftOut(name, "scikit-learn is not installed; it is the `bench` extra")]
    return [ratio(name, times.ours * 1000, times.theirs * 1000, GOAL, "ms")]


def rivals() -> Iterator[Rival]:
    """Every solver, with no hidden layer or one of three sizes, over rates from timid to reckless."""
    shapes: list[Options] = [{"hidden_layer_sizes": ()}]
    shapes += [
        {"hidden_layer_sizes": (size,), "activation": activation}
        for size, activation in product((32, 64, 128), ("relu", "tanh"))
    ]
    solvers: list[Options] = [{"solver": "lbfgs"}]
    solvers += [{"solver": "adam", "learning_rate_init": rate} for rate in (0.03, 0.1, 0.3, 1, 3)]
    solvers += [{"solver": "sgd", "learning_rate_init": rate} for rate in (1, 3, 10, 30, 100, 1000)]
    for shape, solver, centred in product(shapes, solvers, (True, False)):
        yield Rival(shape | solver | {"alpha": 0, "shuffle": False, "random_state": 0}, centred)


def learning_times(repeats: int = 21) -> LearningTimes | None:
    """Search for scikit-learn's fastest settings, then time both in turn. None if it is not installed."""
    if find_spec("sklearn") is None:
        return None
    from threadpoolctl import threadpool_limits

    pictures = stacked(glyphs().values(), page.DOTS)
    dots = inputs(pictures)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), threadpool_limits(1):
        fastest = tuned(dots)
        times = [(seconds(page.untaught), seconds(partial(fit, fastest, dots))) for _ in range(repeats)]
    if page.untaught().winners(pictures)[0].tolist() != list(range(len(pictures))):
        raise RuntimeError("the reader did not learn its font, so it has no learning time")
    ours, theirs = map(median, zip(*times, strict=True))
    return LearningTimes(ours, theirs, fastest)


def tuned(dots: Array) -> Rival:
    """Give each rival the fewest iterations that leave no error, and keep the one that then fits fastest."""
    timed: list[tuple[float, Rival]] = []
    for rival in rivals():
        for iterations in range(1, MOST_ITERATIONS + 1):
            trial = Rival(rival.settings | {"max_iter": iterations}, rival.centred)
            started = thread_time()
            flawless = fit(trial, dots)
            took = thread_time() - started
            if flawless:
                timed.append((took, trial))
            if flawless or took > 2 * min((best for best, _ in timed), default=took):
                break
    finalists = [rival for _, rival in sorted(timed, key=lambda entry: entry[0])[:FINALISTS]]
    return min(finalists, key=lambda rival: median(seconds(partial(fit, rival, dots)) for _ in range(7)))


def fit(rival: Rival, dots: Array) -> bool:
    """Learn, and check once that no error is left, as ours does."""
    from sklearn import config_context
    from sklearn.neural_network import MLPClassifier

    examples, answers = 2 * dots - 1 if rival.centred else dots, np.arange(len(dots))
    with config_context(assume_finite=True, skip_parameter_validation=True):
        try:
            classifier = MLPClassifier(**rival.settings).fit(examples, answers)
        except ValueError:  # its weights overflowed
            return False
        return bool((classifier.predict(examples) == answers).all())


def seconds(job: Callable[[], object]) -> float:
    started = thread_time()
    job()
    return thread_time() - started
