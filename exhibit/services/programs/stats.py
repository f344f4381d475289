"""The figures that a program can ask for with `getStat`."""

RESET_PENALTY, UNSOLVED = 15, 2000
KINDS = ("distance", "turns", "effective-distance")
SPANS = ("total", "best-run", "current-run")
FIGURES = {f"{span}-{kind}": (span, kind) for span in SPANS for kind in KINDS}
NAMES = {"score", *FIGURES}


class Stats:
    def __init__(self) -> None:
        self._total = dict.fromkeys(KINDS, 0.0)
        self._current: dict[str, float] | None = None
        self._best: dict[str, float] | None = None
        self._running = False
        self._penalty = 0

    def move(self, squares: float, from_start: bool) -> None:
        if from_start:
            self._current, self._running = dict.fromkeys(KINDS, 0.0), True
        self._add("distance", squares)
        self._add("effective-distance", self._penalty + (squares / 2 + 1 if squares > 2 else squares))
        self._penalty = 0

    def turn(self) -> None:
        self._add("turns", 1)

    def arrive(self) -> None:
        if self._running and self._current and (not self._best or _cost(self._current) < _cost(self._best)):
            self._best = dict(self._current)
        self._running = False

    def reset(self) -> None:
        self._running, self._penalty = False, RESET_PENALTY

    def get(self, name: str) -> str:
        if name == "score":
            return f"{_cost(self._best) + _cost(self._total) / 10 if self._best else UNSOLVED:g}"
        span, kind = FIGURES[name]
        figures = {"total": self._total, "best-run": self._best, "current-run": self._current}[span]
        if not figures:
            return "-1"
        return f"{figures[kind] if kind == 'effective-distance' else int(figures[kind]):.10g}"

    def _add(self, kind: str, amount: float) -> None:
        self._total[kind] += amount
        if self._running and self._current:
            self._current[kind] += amount


def _cost(figures: dict[str, float]) -> float:
    return figures["turns"] + figures["effective-distance"]
