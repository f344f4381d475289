"""The safety rules hold under seeded random orders, lids, stops and faults. The machinery judges them."""

import random

import pytest

from exhibit.cabinet.virtual_finger import INJECTABLE
from exhibit.core.finger import (
    Calibrate,
    ClearStop,
    Cross,
    Done,
    Feel,
    Hover,
    Interrupted,
    Jog,
    Moved,
    Place,
    Rest,
    RetryFinger,
)
from exhibit.maze.grid import DIRECTIONS, EMPTY_BOARD


def order_for(luck, square):
    pace = luck.choice([1, 1, 0.7, 20])
    if square is None or luck.random() < 0.06:
        anywhere = luck.choice(EMPTY_BOARD.squares)
        jog = Jog(luck.uniform(-9, 9), luck.uniform(-9, 9))
        return luck.choice([Place(anywhere, pace)] * 6 + [Hover(anywhere), Rest(), Rest(home=True), jog])
    direction = luck.choice(DIRECTIONS)
    squares = luck.randint(1, 4)
    inside = square.step(direction, squares) in EMPTY_BOARD
    return Cross(direction, squares, pace) if inside or luck.random() < 0.02 else Feel(direction, pace)


def shake(rig, luck, orders):
    """Gives how many orders were done."""
    slots = [str(slot) for slot in luck.sample(EMPTY_BOARD.slots, 16)]
    rig.walls(slots[:13], real=slots[1:])
    square, done, undo = None, 0, []
    for _ in range(orders):
        order = order_for(luck, square)
        rig.send(order)
        reports = []
        if luck.random() < 0.12:
            reports += rig.wait(luck.expovariate(2))
            meddle, name = luck.choice(
                [(rig.switch, luck.choice(["lid", "stop"])), (rig.fault, luck.choice(INJECTABLE))]
            )
            meddle(name, True)
            undo.append((meddle, name))
            reports += rig.wait(luck.choice([0.001, 0.004, 0.03, 0.5]))
        if not rig.gantry and luck.random() < 0.1:  # a virtual board can change under the finger
            reports += rig.wait(luck.expovariate(4))
            rig.walls([str(slot) for slot in luck.sample(EMPTY_BOARD.slots, 14)])
            rig.send(Calibrate((luck.uniform(80, 95), 40.0), luck.uniform(50, 60)))
        while undo and luck.random() < 0.6:
            meddle, name = undo.pop()
            meddle(name, False)
        if not any(isinstance(report, Done | Interrupted) for report in reports):
            reports += rig.finish()

        assert [report for report in reports if isinstance(report, Done | Interrupted)] == [reports[-1]]
        assert rig.breaches == []
        assert rig.permit == rig.state.permit
        assert rig.state.ready or not rig.permit

        if reports[-1] != Done() or isinstance(order, Rest | Jog):
            square = None
        elif isinstance(order, Place | Hover):
            square = order.square
        else:
            square = square.step(order.direction, reports.count(Moved()))
        done += reports[-1] == Done()
        if not rig.state.ready:
            rig.wait(0.1)
            rig.send(luck.choice([ClearStop(), RetryFinger()]))
    return done


@pytest.mark.parametrize("seed", range(3))
def test_the_safety_rules_hold(rig, seed):
    orders = 60 if rig.gantry else 3000
    assert shake(rig, random.Random(seed), orders) > orders / 4
