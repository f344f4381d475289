"""Captions about Shannon's machine: the three acts, his experiments, and the visitor's turn."""

from collections.abc import Mapping
from itertools import pairwise

from exhibit.lab.soak.captions.account import MOST_TRIES_IN_THE_DARK, Account, Check, Trail
from exhibit.maze.grid import DIRECTIONS, EAST, WEST, Direction, Maze, Square
from exhibit.maze.machine import trip
from exhibit.maze.routes import shortest
from exhibit.stations.shannon.circuit import MCCULLOCHS
from exhibit.stations.shannon.machine import Shannon, Strategy, Wiring

COUNTER = 24


def along(arrows: Mapping[Square, Direction], square: Square, maze: Maze | None = None) -> list[Square]:
    """Where the arrows lead: off the board, back to a square on the way or, in a maze, to a wall or a goal."""
    way = [square]
    while square in arrows and square not in way[:-1]:
        if maze and (square in maze.goals or maze.blocked(square, arrows[square])):
            break
        way.append(square := square.step(arrows[square]))
    return way


def alike(one: Maze, other: Maze) -> bool:
    return (one.walls, one.goals) == (other.walls, other.goals)


def known(a: Account) -> set[Square]:
    return {square for run in a.earlier for square in run.path}


def as_learned(a: Account) -> bool:
    return alike([run for run in a.learner.runs if run.reached][-1].maze, a.maze)


def trusting(a: Account) -> bool:
    return a.machine.strategy is Strategy.GOAL


def following(a: Account) -> bool:
    return trusting(a) and not a.run.halt


def arrows_lead_here(a: Account) -> bool:
    return a.run.reached and a.run.square in along(a.machine.arrows, a.run.path[0])


def counter_ran_out(a: Account) -> bool:
    return a.run.set_out_as.strategy is Strategy.GOAL and a.run.moves >= COUNTER + a.run.reached


def arrived_straight(a: Account) -> bool:
    return a.run.reached and a.run.straight and bool(a.arrivals)


def going_round(path: list[Square]) -> bool:
    return any(path[-lap:] == path[-2 * lap : -lap] for lap in range(2, len(path) // 2 + 1))


def arrows_make_a_ring(a: Account) -> bool:
    way = along(a.machine.arrows, a.run.square)
    return way[-1] in way[:-1]


def turned(a: Account, to_the_left: int) -> bool:
    square, way, bumped = a.run.tries[-1]
    return bumped and a.machine.arrow(square) is DIRECTIONS[(way + to_the_left) % 4]


def skipped_the_entrance(a: Account) -> bool:
    square, way, _ = a.run.tries[-1]
    return turned(a, 2) and square.step(way.left) == a.run.path[-2]


def arrows_were_wrong(a: Account) -> bool:
    before = a.run.set_out_as.arrows
    return along(before, a.run.path[0], a.maze)[-1] not in a.maze.goals and before != a.machine.arrows


def trap_is_set(a: Account) -> bool:
    path = list(trip(a.machine.rules, a.maze, 5000).path)
    return shortest(a.maze) is not None and len(path) > COUNTER + 1 and going_round(path[: COUNTER + 1])


def asks_for(a: Account, taking_out: bool) -> bool:
    return (a.slot in a.maze.walls) == taking_out and 1 <= a["number"] <= a["total"] <= 3


def built(a: Account) -> Trail:
    return a.pairs[-1][0]


def twin(a: Account) -> Trail:
    return a.pairs[-1][1]


def turns_clockwise(run: Trail) -> bool:
    """After a bump: a quarter turn to the right, or two where it skips the entrance."""
    turns = {(after.way - before.way) % 4 for before, after in pairwise(run.tries) if before.bumped}
    return 3 in turns and turns <= {3, 2}


def relays_mean_it(a: Account) -> bool:
    left, right = (bool(a.each(f"The {side} relay is on.")) for side in ("left", "right"))
    return a.towards is DIRECTIONS[2 * left + right]


def tries_are_counted(a: Account) -> bool:
    its = (trip(Shannon.switched_on(maze.width, maze.height), maze).tries for maze in a.ours)
    return a["yours"] == a.tries_in_the_dark <= MOST_TRIES_IN_THE_DARK and a["its"] in its


CHECKS: dict[str, Check] = {
    "The finger starts on {square}.": lambda a: (
        a.each("The finger starts on {square}.") == [{"square": a.maze.start}]
    ),
    "The goal is on {square}.": lambda a: (
        {v["square"] for v in a.each("The goal is on {square}.")} <= a.maze.goals
    ),
    "Switched off, it forgets.": lambda a: not (trusting(a) or any(run.begun for run in a.learner.runs)),
    "Every memory relay has let go, so every arrow points east again. Press Go and it must start afresh.": lambda a: (
        set(a.machine.arrows.values()) == {EAST}
    ),
    "The walls and the goal are as it left them. Press Go to see.": as_learned,
    "The maze has changed.": lambda a: any(not alike(maze, a.maze) for maze in a.learner.mazes),
    "The machine does not know that. It still trusts its old arrows. Press Go to see what happens.": lambda a: (
        trusting(a) and not as_learned(a)
    ),
    "A way through, {towards}!": lambda a: a.run.tries[-1][1:] == (a.towards, False),
    "The arrow stays behind. Two clicking switches, called relays, remember it.": lambda a: (
        a.machine.arrow(a.run.path[-2]) is a.run.tries[-1].way
    ),
    "Bump! A wall {towards}.": lambda a: a.run.tries[-1][1:] == (a.towards, True),
    "It turns this square’s arrow, and tries again.": lambda a: turned(a, 1),
    "It turns this square’s arrow, skips the way that it came in, and tries again.": skipped_the_entrance,
    "Now it follows its arrows.": following,
    "It follows its old arrows.": following,
    "It does not know that the maze has changed.": lambda a: not as_learned(a),
    "It has never been here before.": lambda a: a.run.square not in known(a),
    "Bump! Its memory was wrong.": lambda a: any(t.bumped and t.square in known(a) for t in a.run.tries),
    "It turns that arrow, but still trusts the others.": lambda a: following(a) and a.run.bumps,
    "Trapped! Round and round it goes.": lambda a: following(a) and going_round(a.run.path),
    "Its arrows make a ring, and it cannot tell. But it counts its moves, up to 24.": arrows_make_a_ring,
    "24 moves, no goal: it breaks out!": lambda a: counter_ran_out(a) and not a.run.halt,
    "Its counter is full, so it stops trusting the arrows and explores again.": lambda a: not trusting(a),
    "It found the goal!": lambda a: a.run.reached,
    "Its arrows now lead here. Has it learned the way? Press Go to put it back at the start.": arrows_lead_here,
    "It found the goal again!": lambda a: a.run.reached and a.arrivals,
    "Its arrows did not get it here in 24 moves, so it explored. Now it knows a new way. Press Go to see.": lambda a: (
        counter_ran_out(a) and arrows_lead_here(a)
    ),
    "It was not fooled.": lambda a: a.run.reached and not counter_ran_out(a),
    "In spite of the change, it reached the goal within 24 moves. Press Go to run it again.": lambda a: (
        a.run.moves <= COUNTER and not all(alike(maze, a.arrivals[-1].maze) for maze in a.run.mazes)
    ),
    "Straight there. It has learned!": arrived_straight,
    "Straight there, once again!": arrived_straight,
    "No bumps and no dead ends. But can its memory be fooled? Press Go to try.": lambda a: a.run.straight,
    "It found its way.": lambda a: a.run.reached,
    "The maze was not quite as it had learned it, so it had to feel its way.": lambda a: (
        a.run.disturbed and not a.run.straight
    ),
    "Some of its arrows did not lead to the goal, so it turned them on the way.": arrows_were_wrong,
    "It fumbled at first, but it has added those squares to what it knows.": lambda a: (
        a.run.path[0] not in known(a) and not a.run.straight and arrows_lead_here(a)
    ),
    "The trap is set.": trap_is_set,
    "The machine still trusts its old arrows. Press Go and watch where they lead.": trusting,
    "Trick it: take a wall out ({number} of {total})": lambda a: asks_for(a, taking_out=True),
    "Trick it: put a wall in ({number} of {total})": lambda a: asks_for(a, taking_out=False),
    "Your maze was too good for us, so it learned one of ours. Press Right for the wall {between}.": lambda a: (
        a.learner.taught_off_stage
    ),
    # The experiments
    "Moves as built: {built}. Moves rewired: {twin}.": lambda a: (
        (a["built"], a["twin"]) == (built(a).moves, twin(a).moves)
    ),
    "The machine as built skips the way that it came in, to try the others first. Its twin does not.": lambda a: (
        built(a).machine.wiring.skip and not twin(a).machine.wiring.skip
    ),
    "Skipping was quicker.": lambda a: len(built(a).tries) < len(twin(a).tries),
    "The twin kept going over old ground. Without skipping, Shannon’s own machine took about three times as long.": lambda a: (
        len(set(twin(a).path)) < len(twin(a).path)
    ),
    "Here skipping did not help.": lambda a: len(built(a).tries) >= len(twin(a).tries),
    "In the twin, the wires to the memory are moved two places along. Watch the relays.": lambda a: (
        twin(a).machine.wiring.shift == (2, 0)
    ),
    "Now we shift them after it has learned.": lambda a: (
        twin(a).set_out_as.memory == a.pairs[-2][1].machine.memory
    ),
    "In the twin, every square now reads some other square’s arrow.": lambda a: (
        twin(a).machine.wiring != a.pairs[-2][1].machine.wiring
    ),
    "Exactly the same path!": lambda a: built(a).reached and built(a).tries == twin(a).tries,
    "It had to learn again.": lambda a: twin(a).reached and len(twin(a).tries) > len(built(a).tries),
    "Its arrows were all still there, but they belonged to the wrong squares.": lambda a: (
        twin(a).set_out_as.memory == a.pairs[-2][1].machine.memory
    ),
    "It was lucky.": lambda a: twin(a).reached and twin(a).straight,
    "In this maze the wrong arrows happened to work.": lambda a: twin(a).straight,
    "In the twin, east and west are swapped, in the motor and in the switches that tell it where it is.": lambda a: (
        twin(a).machine.wiring.reverse_east_west
    ),
    "Now north and south are swapped instead, in the motor and in its switches.": lambda a: (
        twin(a).machine.wiring == Wiring(reverse_north_south=True)
    ),
    "Both of the twin’s motors are reversed, and so are all its position switches.": lambda a: (
        twin(a).machine.wiring == Wiring(reverse_east_west=True, reverse_north_south=True)
    ),
    "Two reversals cancel out!": lambda a: twin(a).reached and not turns_clockwise(twin(a)),
    "Its arrows turn the same way as ever. Its path may differ, because they began by pointing west.": lambda a: (
        set(twin(a).set_out_as.arrows.values()) == {WEST} and not turns_clockwise(twin(a))
    ),
    "Warren McCulloch asked that. The twin’s east-west motor is reversed, but its switches are not.": lambda a: (
        twin(a).machine.wiring == MCCULLOCHS
    ),
    "It got away with it!": lambda a: twin(a).reached and twin(a).machine.wiring == MCCULLOCHS,
    "In this maze it never bumped going east or west, so it never had to back away with that motor.": lambda a: (
        not any(it.bumped and it.way in (EAST, WEST) for it in twin(a).tries)
    ),
    "After a bump the switches should steer it back. Now this feedback pushes it further the wrong way.": lambda a: (
        twin(a).tries[-1].bumped and twin(a).machine.motors == (twin(a).tries[-1].way,)
    ),
    "It still finds the goal!": lambda a: twin(a).reached,
    "But only because its position switches are reversed too. Its arrows now turn clockwise, and that works as well.": lambda a: (
        turns_clockwise(twin(a))
    ),
    "This pair means: {towards}.": relays_mean_it,
    # The visitor's turn
    "You found it. A draw!": lambda a: a["yours"] == a["its"],
    "You beat the machine!": lambda a: a["yours"] < a["its"],
    "The machine was quicker!": lambda a: a["yours"] > a["its"],
    "Counting moves and bumps, you took {yours} and it took {its}. It remembers its way with one arrow for each square.": tries_are_counted,
}
