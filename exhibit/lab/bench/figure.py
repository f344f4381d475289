"""One line of the benchmark's table."""

from collections.abc import Sequence

from msgspec import Struct


class Figure(Struct, frozen=True):
    """Lower is better. With no `unit` the value is ours divided by the baseline's."""

    name: str
    value: float
    goal: float | None
    unit: str = ""
    detail: str = ""

    @property
    def met(self) -> bool:
        return self.goal is None or self.value <= self.goal


class LeftOut(Struct, frozen=True):
    name: str
    reason: str


Findings = list[Figure | LeftOut]


def ratio(name: str, ours: float, baseline: float, goal: float, unit: str) -> Figure:
    return Figure(name, ours / baseline, goal, detail=f"{ours:.3g} against {baseline:.3g} {unit}")


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[len(values) * rank // 100]
