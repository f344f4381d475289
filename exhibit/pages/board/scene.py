"""What every scene has in which one machine runs on the visitor's board."""

from collections.abc import Sequence

from exhibit.core.texts import Caption
from exhibit.maze.machine import M
from exhibit.pages.board.runs import Runs
from exhibit.visit.maze_run import Follower
from exhibit.visit.scene import Activity, Control, Scene
from exhibit.visit.visit import Visit


class BoardScene(Scene, Follower[M]):
    shows_board = True

    def __init__(self, visit: Visit, machine: M, gives_up: bool = False) -> None:
        self.visit = visit
        self.runs = Runs(visit, machine, self, gives_up)

    def comment(self) -> Caption:
        """The caption, while nothing is amiss with the board or the finger."""
        raise NotImplementedError

    def between_runs(self) -> Sequence[Control]:
        """What Go does then, and at most two more controls on Up, Down and Right."""
        raise NotImplementedError

    def activities(self) -> Sequence[Activity]:
        return (self.runs,)

    def caption(self) -> Caption:
        return self.runs.amiss() or self.comment()

    def controls(self) -> Sequence[Control]:
        return self.runs.controls(self.between_runs)
