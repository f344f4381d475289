"""The museum's mazes: the curator's files, and those that staff save from the board."""

from collections.abc import Sequence

from exhibit.host.content import for_the_board, ours
from exhibit.host.curator.folder import ContentFolder
from exhibit.maze.grid import Maze
from exhibit.maze.machine import trip
from exhibit.maze.routes import shortest
from exhibit.stations.shannon.machine import Shannon
from exhibit.stations.shannon.trap import find_trap


def read_mazes(folder: ContentFolder, within: str) -> dict[str, Maze]:
    """By the names of their files."""
    mazes: dict[str, Maze] = {}
    for path in folder.files(within, "*"):
        if path.is_dir() or path.suffix == ".draft":
            continue
        with folder.reading(path):
            maze = for_the_board(path)
            if not shortest(maze):
                raise ValueError(f"there is no way from the start, {maze.start}, to a goal on another square")
            if same := [name for name, other in mazes.items() if other == maze]:
                folder.note(f"{folder.name(path)}: has no effect; it is the same maze as {same[0]}")
            else:
                mazes[path.name] = maze
    return mazes


def in_use(folder: ContentFolder, own: Sequence[Maze], only_own: bool) -> tuple[Maze, ...]:
    """Ours stay unless the third act can set its trap in one of the museum's."""
    if only_own and any(map(_can_trap, own)):
        return tuple(dict.fromkeys(own))
    if only_own:
        cause = "the machine cannot be tricked in any maze in mazes/" if own else "mazes/ has no maze to use"
        folder.refuse(f"museum.toml: only_own_mazes: {cause}, so ours stay; add one with a winding way")
    return tuple(dict.fromkeys((*own, *ours().mazes)))


def _can_trap(maze: Maze) -> bool:
    return bool(find_trap(trip(Shannon.switched_on(maze.width, maze.height), maze).machine, maze))
