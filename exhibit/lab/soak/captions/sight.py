"""What the soak reads off the picture, beyond the caption. Only this module knows the scenes' fields.

It takes what is drawn (a finger's trail, a machine's memory, a chart), and never a scene's opinion of it.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from exhibit.maze.grid import Maze, Slot
from exhibit.pages.board.run import BoardRun
from exhibit.pages.board.runs import Runs
from exhibit.stations.dice.batteries import TwoBatteries
from exhibit.stations.race.scene import Race
from exhibit.stations.reader.contest import Standing
from exhibit.stations.reader.easel import Easel
from exhibit.stations.reader.last_word import SWITCHES, LastWord
from exhibit.stations.reader.many_or_one import ManyOrOne
from exhibit.stations.shannon.decision import CauseAndEffect
from exhibit.stations.shannon.inside import Inside
from exhibit.stations.wallace.loops import Loops
from exhibit.stations.wallace.problems import FreshRun
from exhibit.stations.wallace.railway import Railway
from exhibit.stations.wallace.toy_track import ToyTrack
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.scene import Scene

S = TypeVar("S", bound=Scene)


def _as(kind: type[S], scene: Scene) -> S:
    if not isinstance(scene, kind):
        raise LookupError(f"{kind.__name__} is not on screen")
    return scene


def _on_the_board(scene: Scene) -> Runs[Any] | None:
    return next((activity for activity in scene.activities() if isinstance(activity, Runs)), None)


def board_run(scene: Scene) -> BoardRun[Any] | None:
    """The present or last run on the visitor's board."""
    return board.latest if (board := _on_the_board(scene)) else None


def machine(scene: Scene) -> Any:
    """The one that runs on the visitor's board, if any."""
    return (board := _on_the_board(scene)) and board.machine


def runs(scene: Scene) -> Sequence[MazeRun[Any]]:
    """One on the visitor's board, or two side by side."""
    if board := _on_the_board(scene):
        return [board.latest] if board.latest else []
    return [activity for activity in scene.activities() if isinstance(activity, MazeRun)]


def railway(scene: Scene) -> Railway[Any]:
    return _as(ToyTrack, scene).railway


def attempt(scene: Scene) -> FreshRun:
    return _as(Loops, scene).attempt


def batteries_found(scene: Scene) -> tuple[Sequence[int], Sequence[int]]:
    """The worth of each round's battery, for the greedy robot and the curious one."""
    game = _as(TwoBatteries, scene)
    return game.greedy.found, game.curious.found


def race_course(scene: Scene) -> Maze:
    race = _as(Race, scene)
    return race.results.heats[race.heat].maze if race.heat else race.results.maze


def drawing(scene: Scene) -> frozenset[Slot]:
    return _as(Easel, scene).drawing


def contest(scene: Scene) -> Sequence[Standing]:
    """The small networks' side and the large one's, once they have been given a sign."""
    if not (sides := _as(ManyOrOne, scene).sides):
        raise LookupError("no sign has been given")
    return sides


def layers_off(scene: Scene) -> set[str]:
    return {SWITCHES[level] for level in _as(LastWord, scene).off}


def link(scene: Scene) -> CauseAndEffect:
    return _as(Inside, scene).link
