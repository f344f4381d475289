"""Experiments on Wallace's computer, on its own track and on the grid. `computer` is the one under test."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import fmean

from msgspec.structs import replace

from exhibit.core.claim import Claim, Finding, Verdict
from exhibit.maze.generate import with_loops
from exhibit.maze.grid import Maze
from exhibit.maze.machine import Step, Trip, trip
from exhibit.maze.trials import PATIENCE, always, boards, direct, percent, rebuilt, run, tally
from exhibit.stations.wallace.computer import BEYOND, LEVELS, Computer, Post
from exhibit.stations.wallace.problems import FreshRun
from exhibit.stations.wallace.railway import PRE_START, Railway
from exhibit.stations.wallace.train import Train

ENDS = 2**LEVELS
SOUND = Computer()


def _explored(computer: Computer, goal: int, depth: int = LEVELS) -> Railway[Computer]:
    return Railway(computer, depth, goal).start().until_stopped()


def _again(railway: Railway[Computer], goal: int) -> Railway[Computer]:
    """The operator sends it back, sets the goal post and starts it."""
    return railway.external_reverse().until_stopped().with_goal(goal).start().until_stopped()


def explores(random: Random, computer: Computer = SOUND) -> Finding:
    runs = [_explored(computer, end) for end in range(ENDS)]
    found = [run.computer.lamp for run in runs]
    in_order = [run.dead_ends == run.goal for run in runs]
    too_deep = [
        _explored(computer, end, LEVELS + 1).computer.lamp for end in random.sample(range(2 * ENDS), 16)
    ]
    return Finding(
        f"It found {tally(found)} goals on the tree of 63 choice points, {sum(in_order)} of them after "
        f"trying each end to the left once. On a tree of seven levels it found {tally(too_deep)}.",
        always(found) and always(in_order) and not any(too_deep),
        "% of goals found",
        {"six levels": percent(found), "seven levels": percent(too_deep)},
    )


def learns_in_one_trip(random: Random, computer: Computer = SOUND) -> Finding:
    firsts = [_explored(computer, end) for end in range(ENDS)]
    home = [first.external_reverse().until_stopped().place == PRE_START for first in firsts]
    seconds = [_again(first, first.goal) for first in firsts]
    clean = [second.computer.lamp and not second.dead_ends for second in seconds]
    before, after = (fmean(run.dead_ends for run in runs) for runs in (firsts, seconds))
    return Finding(
        f"External reverse brought it back from {tally(home)} goals, and its next run to {sum(clean)} of "
        f"them had no wrong turn. The first met a mean of {before:g} dead ends.",
        always(home) and always(clean),
        "dead ends",
        {"first run": before, "second run": after},
    )


def relearns(random: Random, computer: Computer = SOUND) -> Finding:
    learned, forgot, costs = [], [], []
    for old, new in (random.sample(range(ENDS), 2) for _ in range(150)):
        search = _again(_explored(computer, old), new)
        second = _again(search, new)
        costs.append(search.dead_ends)
        learned.append(
            search.dead_ends == (new - old) % ENDS and second.computer.lamp and not second.dead_ends
        )
        forgot.append(_again(second, old).dead_ends > 0)
    return Finding(
        f"After {tally(learned)} moves of the goal from end a to end b it met (b − a) mod 64 dead ends, "
        f"{fmean(costs):.0f} on average, and then none. In {sum(forgot)} it had forgotten the way to a.",
        always(learned) and always(forgot),
        "% of moves of the goal",
        {"learns the new": percent(learned), "forgets the old": percent(forgot)},
    )


def follows_new_track(random: Random, computer: Computer = SOUND) -> Finding:
    blank, relearned, within_six = Train(25, computer), [], []
    for maze in boards(random, 400, most_loops=0):
        changed = rebuilt(random, maze)
        within_six.append(run(blank, changed).reached)
        if within_six[-1]:
            search = run(run(blank, maze).machine, changed)
            relearned.append(search.reached and direct(run(search.machine, changed)))
    return Finding(
        f"On the grid it can solve {tally(within_six)} mazes without loops. Coming from another maze, it "
        f"relearned {sum(relearned)} of those in one run.",
        always(relearned),
        "% of mazes",
        {"within six choices": percent(within_six), "of those, relearned": percent(relearned)},
    )


def takes_the_first(random: Random, computer: Computer = SOUND) -> Finding:
    blank, first_goal = Train(25, computer), []
    beyond: list[bool] = []
    within_capacity: list[bool] = []
    for tree in boards(random, 400, most_loops=0):
        maze = replace(tree, goals=tree.goals | {random.choice(tree.squares)})
        if (first := run(blank, maze)).reached:
            second = run(first.machine, maze)
            first_goal.append(direct(second) and second.path[-1] == first.path[-1])
        maze = with_loops(random, tree, random.randint(1, 8))
        first, too_deep = _watched_for_depth(blank, maze)
        arrived = first.reached and run(first.machine, maze).moves <= first.moves
        (beyond if too_deep else within_capacity).append(arrived)
    return Finding(
        f"With two goals it learned the first that it found in {tally(first_goal)} mazes. With loops it "
        f"reached {tally(within_capacity)} goals where no run went deeper than six choices. In the other "
        f"{len(beyond)} mazes, for which the paper makes no claim, it reached {sum(beyond)}.",
        always(first_goal) and always(within_capacity),
        "% of mazes",
        {
            "two goals": percent(first_goal),
            "loops, within six": percent(within_capacity),
            "loops, deeper": percent(beyond),
        },
    )


def _watched_for_depth(train: Train[Computer], maze: Maze) -> tuple[Trip[Train[Computer]], bool]:
    """A run, and whether it met a seventh choice point."""
    signals: list[Computer] = []

    def watch(steps: Iterator[Step[Train[Computer]]]) -> Iterator[Step[Train[Computer]]]:
        for step in steps:
            signals.extend(step.machine.signals)
            yield step

    whole = trip(train, maze, PATIENCE, watch)
    return whole, any(
        one.selector == BEYOND and then.post is Post.CHOICE_POINT for one, then in pairwise(signals)
    )


def needs_memory_only_for_a_hidden_goal(random: Random, attempt: type[FreshRun] = FreshRun) -> Finding:
    def found(lit: bool, cut: bool) -> list[bool]:
        return [attempt.begun(LEVELS, end, lit, cut).to_the_end().arrived for end in range(ENDS)]

    seen, hidden, learned = found(lit=True, cut=True), found(lit=False, cut=True), found(lit=False, cut=False)
    return Finding(
        f"With its learning loop cut, the circuit found {tally(seen)} goals that it could see by an eye of ours, "
        f"and {tally(hidden)} hidden ones. With the loop whole it found {tally(learned)} hidden ones.",
        always(seen) and sum(hidden) <= 1 and always(learned),
        "% of goals found",
        {
            "seen, loop cut": percent(seen),
            "hidden, loop cut": percent(hidden),
            "hidden, whole": percent(learned),
        },
    )


CLAIMS = (
    Claim(
        "wallace",
        "Seeking left before right, it finds a goal at most six choice points away.",
        explores,
        Verdict.BUILT_IN,
    ),
    Claim(
        "wallace",
        "It is a one-trip learner: the next run has no wrong choice.",
        learns_in_one_trip,
        Verdict.BUILT_IN,
    ),
    Claim(
        "wallace",
        "If the goal post is moved it learns the new way, and forgets the old.",
        relearns,
        Verdict.BUILT_IN,
    ),
    Claim(
        "wallace",
        "If the geometry of the maze is changed it learns that too.",
        follows_new_track,
        Verdict.BUILT_IN,
    ),
    Claim(
        "wallace",
        "Of several goals or paths it takes the first it finds, if no run is too deep.",
        takes_the_first,
    ),
    Claim(
        "wallace",
        "A goal that can be sensed needs no learning loop, and a hidden one does.",
        needs_memory_only_for_a_hidden_goal,
        Verdict.BUILT_IN,
    ),
)
