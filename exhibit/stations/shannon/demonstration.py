"""Shannon's demonstration in three acts, for a visitor who need only press Go."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, action, speech, title
from exhibit.maze.machine import Machine, Step
from exhibit.maze.routes import distances, shortest
from exhibit.pages.board.scene import BoardScene
from exhibit.pages.editor.scene import change_of
from exhibit.stations.shannon import commentary, workshop
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.clatter import clatter, play_step
from exhibit.stations.shannon.lesson import Lesson
from exhibit.stations.shannon.machine import Strategy
from exhibit.stations.shannon.story import Act, Story
from exhibit.stations.shannon.trick import Trick, learned
from exhibit.stations.shannon.two_relays import TwoRelays
from exhibit.visit.finger import GANTRY_SPEED
from exhibit.visit.goal_words import GOAL
from exhibit.visit.maze_run import MazeRun, Pace
from exhibit.visit.scene import Activity, Control, Touchable
from exhibit.visit.touches import tab_touches
from exhibit.visit.visit import Visit

TITLE, YEAR = title("Shannon’s maze machine"), "1951"
STRAIGHT_THERE = 0.42  # of the speed, while it follows a memory that is right
WATCHABLE = 0.3  # and while it is being tricked
SURPRISE = 3.0  # seconds that it stands at its first bump and at breaking out, so that they can be read about
LAP = 4  # moves between spoken readings of the counter


class Demonstration(BoardScene[RelayMachine]):
    name = "shannon"
    title, year = TITLE, YEAR
    goal_words = replace(GOAL, endless=commentary.TOUR)

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, RelayMachine.switched_on())
        self.story = Story(self.runs, visit.mazes)
        self.trick: Trick | None = None
        self._lesson: Lesson | None = None
        self._taught = False

    def activities(self) -> Sequence[Activity]:
        return (self.runs, self.trick.chore) if self.trick else (self.runs,)

    @property
    def arrived(self) -> bool:
        return self.runs.arrived and not self.trick

    def comment(self) -> Caption:
        return self.trick.caption() if self.trick else commentary.of(self.story)

    def between_runs(self) -> Sequence[Control]:
        trick, begin, maze = self.trick, self.runs.begin, self.visit.mazes.shown
        if trick and (trick.own_idea or (trick.trap and not trick.to_do)):
            return [Control(action("Run"), go=begin)]
        if trick:
            by_hand = [
                Control(change_of(slot, maze), right=trick.make_one_change) for slot in trick.to_do[:1]
            ]
            return [Control(action("Set trap and run"), go=partial(self._spring, trick)), *by_hand]
        if maze.goals and shortest(maze) is None:
            return [Control(action("Show me"), go=begin)]
        if self.runs.machine.strategy is Strategy.EXPLORE:
            return [Control(action("Explore"), go=begin)]
        if self.runs.finished and self.story.act is Act.REMEMBER:
            return [Control(action("Trick it"), go=self._plan_trick)]
        return [Control(action("Run again"), go=begin)]

    def touches(self) -> Mapping[str, Touchable]:
        lesson = TwoRelays(self.visit.sounds, self.visit.navigator, back_to=self)
        return {
            **tab_touches(*(partial(self._jump_to, act) for act in Act)),
            "relays": Touchable(partial(self.visit.navigator.show, lesson)),
            "inside": Touchable(lambda: self.visit.navigator.show(workshop.inside(self.visit, back_to=self))),
        }

    def _jump_to(self, act: Act) -> None:
        """If the act needs a machine that knows this maze, it learns it at once."""
        if act is self.story.act and (self.runs.under_way or self.trick):
            return
        maze, runs = self.visit.mazes.shown, self.runs
        if act is Act.EXPLORE or not shortest(maze):
            self.switch_off(to_see_it_forget=False)
            runs.begin()
            return
        if runs.machine.strategy is Strategy.EXPLORE or not self.story.maze_is_as_learned:
            self.switch_off(to_see_it_forget=False)
            machine, felt = learned(runs.machine.rules, maze)
            runs.replace_machine(machine)
            self.story.take_as_learned(maze, felt)
        if act is Act.REMEMBER:
            runs.begin()
        else:
            runs.replace_machine(runs.machine)  # which takes its last run off the screen
            self._plan_trick()

    # The runs

    def began(self, run: MazeRun[RelayMachine]) -> None:
        self.trick = None
        self.story.begin(run)
        self._lesson = None if self._taught else Lesson(self.visit.visitor.level, self.visit.clock.now)

    def put_down(self, run: MazeRun[RelayMachine]) -> None:
        self.story.put_down(run)
        play_step(run)

    def quick_twin(self, machine: RelayMachine) -> Machine:
        return machine.rules

    def pace(self, run: MazeRun[RelayMachine]) -> Pace:
        usual = self.visit.visitor.speed
        pace = Pace(usual)
        if self._lesson and not (self.runs.latest and self.runs.latest.hopeless):
            pace = self._lesson.pace(run)
        elif run.machine.strategy is Strategy.GOAL:
            pace = Pace(
                run.finger.slowed(usual, STRAIGHT_THERE if self.story.act is Act.REMEMBER else WATCHABLE)
            )
        return Pace(pace.speed, SURPRISE * min(1.0, GANTRY_SPEED / usual)) if self.story.surprised else pace

    def stepped(self, run: MazeRun[RelayMachine], step: Step[RelayMachine]) -> None:
        run.narrate(step)
        self._taught = True
        self.story.follow(run, step)
        play_step(run)
        if self.story.broke_out_at == run.stepped_at:
            self.visit.sounds.play(Sound.YES)
        moved_from_memory = run.before.strategy is Strategy.GOAL and not step.bumped
        if moved_from_memory and self.story.ring and run.tally.moves % LAP == 0:
            self.visit.voice.narrate(speech("Counter: {count}.", count=run.tally.moves))

    def halted(self, run: MazeRun[RelayMachine]) -> None:
        run.ring_at_the_goal()
        self.story.end(run)
        self.visit.visitor.get_as_far_as(list(Reach)[self.story.act], self.name)

    def maze_changed(self) -> None:
        self.story.maze_changed()
        if self.trick and not self.trick.trap and self.visit.mazes.shown != self.trick.asked_in:
            self._drop_trick()
        elif self.trick:
            self.trick.confirm()

    # The third act

    def _plan_trick(self) -> None:
        self.story.turn_to(Act.TRICK)
        self.trick = Trick(self.visit, self.runs.machine, self.story.felt, then=self._offer_trick)
        self.visit.finger.park()

    def _drop_trick(self) -> None:
        self.story.turn_to(Act.REMEMBER)
        self.trick = None

    def _offer_trick(self, trick: Trick) -> None:
        if not trick.trap:
            self._drop_trick()
            return
        if trick.machine is not self.runs.machine:
            self.runs.replace_machine(trick.machine)
            self.story.take_as_learned(trick.unchanged, trick.felt)
        self.visit.mazes.show(trick.unchanged)
        trick.confirm()
        if trick.awaited:
            self._spring(trick)

    def _spring(self, trick: Trick) -> None:
        trick.awaited = True
        if trick.trap:
            self.trick = None
            self.visit.mazes.show(trick.trap.maze)
            self.runs.begin()

    # Free play

    def switch_off(self, to_see_it_forget: bool = True) -> None:
        self.runs.replace_machine(self.runs.machine.switched_off_and_on())
        self.story, self.trick = Story(self.runs, self.visit.mazes, forgot=to_see_it_forget), None
        clatter(self.visit.sounds, self.runs.machine)

    def start_somewhere_new(self) -> None:
        """On a square that it has never felt; or, if it has felt them all, on any other."""
        maze = self.visit.mazes.shown
        squares = [s for s in distances(maze, *maze.goals) if s not in maze.goals and s != maze.start]
        if squares := [square for square in squares if square not in self.story.felt] or squares:
            self.visit.mazes.show(replace(maze, start=self.visit.random.choice(squares)))
        self.runs.begin()

    def take_goal_away(self) -> None:
        self.visit.mazes.take_goal_away()
        self.runs.begin()

    def try_another_maze(self) -> None:
        self.switch_off(to_see_it_forget=False)
        self.visit.mazes.edit(self.visit.mazes.another())
