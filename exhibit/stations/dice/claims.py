"""Experiments on the dice game. `build` is the robot under test."""

from random import Random
from statistics import fmean

from exhibit.core.claim import Claim, Finding, Verdict
from exhibit.maze.grid import FULL_WORTH, Maze
from exhibit.maze.machine import Trip
from exhibit.maze.trials import always, boards, clearly_positive, direct, percent, run, tally
from exhibit.stations.dice.mazes import two_batteries
from exhibit.stations.dice.robot import DEAD_END, GREEDY, Exploration, Robot

CURIOUS = Exploration(0.25)
ROUNDS = 60
FALLING = Exploration(1.0, ROUNDS)


class ToTheLetter(Robot, frozen=True):
    """Without our departure: the path into a dead end always gets −2."""

    def _worth_of_dead_end(self, best_other_path: int) -> int:
        return DEAD_END


def _play(
    random: Random, build: type[Robot], maze: Maze, exploration: Exploration = GREEDY
) -> list[Trip[Robot]]:
    """One game. The greedy robot stops when it learns nothing new; an explorer plays every round."""
    robot, played = build.switched_on(5, 5, random.getrandbits(32), exploration), []
    for _ in range(ROUNDS):
        played.append(run(robot, maze))
        robot = played[-1].machine
        if not played[-1].reached or (exploration == GREEDY and robot.finished):
            break
    return played


def _best_route(game: list[Trip[Robot]], maze: Maze) -> Trip[Robot]:
    """Where the highest numbers lead when the game is over."""
    return run(game[-1].machine.exploring(GREEDY), maze)


def _prefers_large(game: list[Trip[Robot]], maze: Maze) -> bool:
    best = _best_route(game, maze)
    return best.reached and maze.worth(best.path[-1]) == FULL_WORTH


def settles(random: Random, build: type[Robot] = Robot) -> Finding:
    reliable, trapped, games = [], [], []
    for maze in boards(random, 400):
        dice = random.random()
        games.append(game := _play(Random(dice), build, maze))
        trapped.append(not _play(Random(dice), ToTheLetter, maze)[-1].reached)
        last, after = game[-1], _best_route(game, maze)
        reliable.append(last.machine.finished and direct(last) and direct(after))
    first, final = (fmean(game[index].moves for game in games) for index in (0, -1))
    return Finding(
        f"In {tally(reliable)} games a round changed nothing, after {fmean(map(len, games)):.1f} rounds on "
        "average, and that round and the next went directly to the battery. Without our rule for a dead end "
        f"whose −2 is the highest number, it was trapped in {sum(trapped)}.",
        always(reliable) and not any(trapped),
        "moves",
        {"first round": first, "last round": final},
        Verdict.IN_PART if always(reliable) else Verdict.FAILS,
    )


def is_greedy(random: Random, build: type[Robot] = Robot) -> Finding:
    small = []
    for maze in (two_batteries(random) for _ in range(300)):
        last = _play(random, build, maze)[-1]
        small.append(last.machine.finished and maze.worth(last.path[-1]) < FULL_WORTH)
    return Finding(
        f"In layouts that we chose for it, with a battery of 20 nearby and one of 100 farther off, "
        f"it kept to the small one in {tally(small)} games ({percent(small):.0f}%).",
        clearly_positive([kept - 0.5 for kept in small]),
        "% of games",
        {"small battery": percent(small), "large battery": 100 - percent(small)},
    )


def explores(random: Random, build: type[Robot] = Robot) -> Finding:
    mazes = [two_batteries(random) for _ in range(150)]
    greedy, curious = (
        [_prefers_large(_play(random, build, maze, exploration), maze) for maze in mazes]
        for exploration in (GREEDY, CURIOUS)
    )
    return Finding(
        f"In such layouts, after {ROUNDS} rounds at 25%, it preferred the large battery in {tally(curious)} games "
        f"({percent(curious):.0f}%); the greedy robot in {sum(greedy)} ({percent(greedy):.0f}%).",
        clearly_positive([one - other for one, other in zip(curious, greedy, strict=True)]),
        "% prefer the large battery",
        {"greedy": percent(greedy), "25% random": percent(curious)},
    )


def explores_less_and_less(random: Random, build: type[Robot] = Robot) -> Finding:
    """Every round counts, so each robot pays for its exploring. Both get the same dice."""
    mazes, dice = [two_batteries(random) for _ in range(160)], random.random()

    def takings(exploration: Exploration) -> list[float]:
        """The worth of the battery less the moves, for the average round of each game."""
        same = Random(dice)
        games = ((maze, _play(same, build, maze, exploration)) for maze in mazes)
        return [
            fmean(maze.worth(run.path[-1]) * run.reached - run.moves for run in runs) for maze, runs in games
        ]

    fixed, falling = takings(CURIOUS), takings(FALLING)
    gains = [one - other for one, other in zip(falling, fixed, strict=True)]
    return Finding(
        f"Battery less moves, over all {ROUNDS} rounds of {len(mazes)} games: {fmean(falling):.0f} "
        f"a round with a rate that falls from 100% to nothing, and {fmean(fixed):.0f} at a fixed 25%.",
        clearly_positive(gains),
        "battery less moves",
        {"fixed at 25%": fmean(fixed), "falling": fmean(falling)},
        Verdict.FAILS if clearly_positive([-gain for gain in gains]) else Verdict.NO_DIFFERENCE,
    )


CLAIMS = (
    Claim("dice", "Played until it learns nothing new, the robot has a reliable path to its goal.", settles),
    Claim(
        "dice",
        "It may settle for one battery when a better one lies along the next path.",
        is_greedy,
        Verdict.CALIBRATED,
    ),
    Claim("dice", "A 25% chance of taking a random path is the solution.", explores, Verdict.CALIBRATED),
    Claim("dice", "The exploration rate can also start high and get lower.", explores_less_and_less),
)
