"""Captions about the dice game."""

from exhibit.lab.soak.captions import sight
from exhibit.lab.soak.captions.account import Account, Check, Trail
from exhibit.maze.grid import FULL_WORTH, NORTH, Direction, Square
from exhibit.maze.machine import trip
from exhibit.maze.routes import shortest

ROUNDS = 40


def in_corridor(a: Account, square: Square) -> bool:
    return len(a.maze.exits(square)) == 2 and square not in (a.run.path[0], *a.maze.goals)


def last_path(a: Account) -> tuple[Square, Direction, Square]:
    """Of the last path that was walked to its end: its crossing, its direction there, and its end."""
    path = a.run.path
    places = [index for index, square in enumerate(path) if not in_corridor(a, square)]
    begun, ended = places[-2], places[-1]
    return path[begun], path[begun].towards(path[begun + 1]), path[ended]


def path_behind_has(a: Account, number: int) -> bool:
    """In a maze that has changed, the trail does not tell where a path began."""
    if a.run.disturbed:
        return True
    crossing, way, _ = last_path(a)
    return bool(a.machine.numbers_at(crossing)[way] == number)


def corrected(a: Account) -> bool:
    if a.run.disturbed:
        return True
    crossing, _, end = last_path(a)
    ahead = a.machine.numbers_at(end).values()
    return len(ahead) > 1 and (end == crossing or path_behind_has(a, max(ahead) - 1))


def met_a_dead_end(a: Account) -> bool:
    return a.run.disturbed or [*a.machine.numbers_at(last_path(a)[2]).values()] == [-1]


def new_paths(a: Account) -> bool:
    """The last place that it came to is a crossing, and this round's first visit there."""
    places = [square for square in a.run.path if not in_corridor(a, square)]
    return a.run.disturbed or (len(a.maze.exits(places[-1])) > 1 and places.count(places[-1]) == 1)


def rounds(a: Account) -> list[int]:
    return [run.moves for run in a.learner.runs if run.reached]


def learned_a_way(a: Account) -> bool:
    greedy = trip(a.machine, a.maze, len(a.maze.squares))
    return greedy.reached and (a["first"], a["last"]) == (rounds(a)[0], rounds(a)[-1])


def looked_at(a: Account) -> Trail:
    return a.pairs[-1][0]


def at_the_crossing(a: Account) -> list[int]:
    return list(looked_at(a).machine.numbers_at(looked_at(a).path[0]).values())


def big(a: Account) -> tuple[int, int]:
    """How often the greedy robot and the curious one reached the big battery."""
    greedy, curious = sight.batteries_found(a.on.scene)
    if not len(greedy) == len(curious) == ROUNDS:
        raise LookupError("the rounds have not been played")
    return greedy.count(FULL_WORTH), curious.count(FULL_WORTH)


CHECKS: dict[str, Check] = {
    "A new crossing: roll the dice!": new_paths,
    "A new crossing: your roll!": lambda a: a.machine.rolled,
    "It starts in a dead end.": lambda a: len(a.maze.exits(a.run.path[0])) == 1 or a.run.disturbed,
    "It corrects the path it took.": lambda a: a.run.tries,
    "That path gets the highest number of the crossing that it led to, minus 1.": corrected,
    "A dead end!": met_a_dead_end,
    "The robot writes −1. The path that led here had a {old}. Now it gets −1 − 1 = −2.": lambda a: (
        path_behind_has(a, -2)
    ),
    "The path behind gets {ahead} minus 1: {new}.": lambda a: (
        path_behind_has(a, a["new"]) and a["new"] == a["ahead"] - 1
    ),
    "The battery is worth 100!": lambda a: a.run.reached,
    "So the path to it gets 100 − 1 = 99. Then the robot goes back for another round.": lambda a: (
        path_behind_has(a, 99)
    ),
    "But the robot chose no path to get here, so it has no number to correct.": lambda a: (
        a.run.disturbed or len(a.maze.exits(last_path(a)[0])) == 1
    ),
    "The 100 spreads back.": lambda a: any(max(it.values()) > 6 for it in a.machine.numbers.values()),
    "The robot keeps its old numbers. It must correct the wrong ones, one path at a time.": lambda a: (
        a.learner.runs
    ),
    "A whole round changed nothing.": lambda a: a.run.reached and a.run.set_out_as.paper == a.machine.paper,
    "It has learned a way: just follow the highest numbers. Moves in the first round: {first}. Now: {last}.": learned_a_way,
    "It has learned a way, though not the shortest. Moves in the first round: {first}. Now: {last}.": lambda a: (
        learned_a_way(a) and a["last"] > shortest(a.maze)
    ),
    # A closer look
    "The 6 looks good.": lambda a: looked_at(a).machine.numbers_at(looked_at(a).path[0])[NORTH] == 6,
    "It is the highest number, so the robot takes that path. It cannot see where the path ends.": lambda a: (
        looked_at(a).machine.taken == (looked_at(a).path[0], NORTH) and max(at_the_crossing(a)) == 6
    ),
    "A dead end, {moves} moves later!": lambda a: (
        len(looked_at(a).maze.exits(looked_at(a).square)) == 1 and looked_at(a).moves == a["moves"]
    ),
    "An action can look good now, and turn out badly much later. The 6 becomes −1 − 1 = −2.": lambda a: (
        at_the_crossing(a) == [-2, 1, 2]
    ),
    "The walk was not wasted. The robot now knows that this path is bad.": lambda a: -2 in at_the_crossing(a),
    "Now the 2 is the highest.": lambda a: max(at_the_crossing(a)) == 2,
    "The 2 was the best path!": lambda a: looked_at(a).reached,
    "It gets 100 − 1 = 99. We chose these dice, to show how a first guess can be wrong.": lambda a: (
        at_the_crossing(a) == [-2, 1, 99]
    ),
    # Two batteries
    "A draw!": lambda a: a["curious"] == a["greedy"],
    "Curiosity paid off!": lambda a: a["curious"] > a["greedy"],
    "The greedy robot won this time.": lambda a: a["curious"] < a["greedy"],
    "With the dial at 0, both robots are greedy. Turn it up, and play again.": lambda a: (
        big(a)[0] == big(a)[1] and a["curious"] == a["greedy"]
    ),
    "The greedy robot was lucky: it ran into the big battery without being curious. Try another maze.": lambda a: (
        big(a)[0] >= ROUNDS / 2
    ),
    "Both mostly kept to the small battery. Would more curiosity help? Turn the dial.": lambda a: (
        max(big(a)) < ROUNDS / 2
    ),
    "The greedy robot mostly took the small battery. The curious one reached the big one {n} time.": lambda a: (
        big(a)[0] < ROUNDS / 2 and big(a)[1] == a["n"]
    ),
    "The curious robot reached the big battery more often, but wasted too many moves.": lambda a: (
        big(a)[1] > big(a)[0] and a["curious"] <= a["greedy"]
    ),
}
