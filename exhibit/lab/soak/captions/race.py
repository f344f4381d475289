"""Captions about the race. The scores are those that Listen reads out."""

from typing import Any

from exhibit.lab.soak.captions import sight
from exhibit.lab.soak.captions.account import Account, Check
from exhibit.maze.grid import Maze
from exhibit.maze.routes import shortest


def course(a: Account) -> Maze:
    return sight.race_course(a.on.scene)


def scores(a: Account) -> dict[Any, int]:
    return {values["racer"]: values["tries"] for values in a.each("{racer}: {tries}.")}


def sizes(a: Account) -> dict[Any, int]:
    return {values["racer"]: values["bits"] for values in a.each("{racer}: {bits} bits.")}


def best(a: Account) -> int:
    return sorted(scores(a).values())[0]


def winners(a: Account) -> list[Any]:
    return [racer for racer, tries in scores(a).items() if tries == best(a)]


def short_of_perfect(a: Account) -> bool:
    return bool(a["best"] == best(a) > a["shortest"] == shortest(course(a)))


def least(a: Account) -> int:
    return sorted(sizes(a).values())[0]


def one_wall_moved(a: Account) -> bool:
    walls = course(a).walls
    return any(len(walls - maze.walls) == 1 >= len(maze.walls - walls) for maze in (a.maze, *a.ours))


CHECKS: dict[str, Check] = {
    "None of them has seen your maze before. The fewest moves and bumps wins. Press Go.": lambda a: (
        course(a) == a.maze
    ),
    "A maze of ours, and every memory wiped. The fewest moves and bumps wins. Press Go.": lambda a: (
        course(a) in a.ours
    ),
    "Your maze has no route to race along, so this is one of ours. Press Go, or change your maze.": lambda a: (
        not shortest(a.maze) and course(a) in a.ours
    ),
    "One wall has moved!": one_wall_moved,
    "The marked wall now stands in the way. None of them has been told.": one_wall_moved,
    "Nobody got there.": lambda a: not scores(a),
    "There is a way, but none of them found it.": lambda a: shortest(course(a)) and not scores(a),
    "First place: {racer}": lambda a: winners(a) == [a["racer"]],
    "A tie between {tied} machines!": lambda a: len(winners(a)) == a["tied"] > 1,
    "Just {n} move and no bump. No way through this maze is shorter.": lambda a: (
        a["n"] == best(a) == shortest(course(a))
    ),
    "The best score is {best}, and a perfect one would be {shortest}. A first run is partly luck.": short_of_perfect,
    "The best score is {best}. Knowing the new maze, {shortest} would have been enough.": short_of_perfect,
    "The best score is {best}. The shortest way, with no bump, would score {shortest}.": short_of_perfect,
    "Least memory: {racer}": lambda a: sizes(a)[a["racer"]] == least(a),
    "It keeps its way in {least} bits. The largest needs {most}. One bit is a yes or a no: what one relay can hold.": lambda a: (
        (a["least"], a["most"]) == (least(a), max(sizes(a).values()))
    ),
    "It keeps its way in {least} bits. We skipped the last race: moving a wall into their way would shut off the goal.": lambda a: (
        a["least"] == least(a) and course(a) in (a.maze, *a.ours)
    ),
}
