"""What to say about Shannon's machine. Each caption is chosen by what really happened, not by the act."""

from exhibit.core.texts import TOWARDS, Caption, body, headline, speech
from exhibit.maze.machine import Step
from exhibit.maze.routes import shortest
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.stations.shannon.machine import Strategy
from exhibit.stations.shannon.story import Act, Story
from exhibit.visit.maze_run import MazeRun

SLOW = 1.0  # below this pace there is time to read about each step

TOUR = Caption(
    headline("No goal, so it never stops."),
    body(
        "It settles into a tour of every square and wall that it can reach, and repeats it again and again."
    ),
)


def of(story: Story) -> Caption:
    if story.runs.finished:
        return _afterwards(story, story.runs.finished)
    if story.runs.under_way:
        return _during(story, story.runs.under_way)
    return _before(story)


def _before(story: Story) -> Caption:
    maze = story.mazes.shown
    places = (
        speech("The maze has five squares by five, lettered from the west and numbered from the south."),
        speech("The finger starts on {square}.", square=maze.start),
        *(speech("The goal is on {square}.", square=goal) for goal in sorted(maze.goals)[:3]),
    )
    if story.forgot:
        return Caption(
            headline("Switched off, it forgets."),
            body(
                "Every memory relay has let go, so every arrow points east again. Press Go and it must start afresh."
            ),
        )
    if not maze.goals:
        return Caption(headline("This maze has no goal."), body("What will the machine do? Press Go to see."))
    if shortest(maze) is None:
        return Caption(
            headline("There is no way to the goal."),
            body("Walls shut it off from the start. Press Go and we will show you how to open it up."),
        )
    if story.runs.machine.strategy is Strategy.EXPLORE:
        return Caption(
            headline("Can a machine learn a maze?"),
            body("This one cannot see. It has only a finger to feel with. Press Go and watch it search."),
            places,
        )
    if story.maze_is_as_learned:
        return Caption(
            headline("Will it know the way from here?"),
            body("The walls and the goal are as it left them. Press Go to see."),
            places[1:],
        )
    return Caption(
        headline("The maze has changed."),
        body("The machine does not know that. It still trusts its old arrows. Press Go to see what happens."),
    )


def _during(story: Story, run: MazeRun[RelayMachine]) -> Caption:
    if run.machine.strategy is Strategy.GOAL:
        return _following(story, run)
    if story.broke_out:
        return Caption(
            headline("24 moves, no goal: it breaks out!"),
            body("Its counter is full, so it stops trusting the arrows and explores again."),
        )
    if not run.last:
        return Caption(
            headline("It feels its way with a finger."),
            body("The finger is the blue dot. It tries the way that the arrow points."),
        )
    if run.pace.dwell or run.paused or run.visit.visitor.speed < SLOW:
        return _one_step(run.last)
    return Caption(
        headline("Try, bump, turn, try again."),
        body("It remembers no walls. Each square keeps just one arrow: the way it last tried from there."),
    )


def _one_step(step: Step[RelayMachine]) -> Caption:
    if not step.bumped:
        return Caption(
            headline("A way through, {towards}!", towards=TOWARDS[step.direction]),
            body("The arrow stays behind. Two clicking switches, called relays, remember it."),
        )
    bump = headline("Bump! A wall {towards}.", towards=TOWARDS[step.direction])
    if step.machine.choose() is step.direction.left:
        return Caption(bump, body("It turns this square’s arrow, and tries again."))
    return Caption(
        bump, body("It turns this square’s arrow, skips the way that it came in, and tries again.")
    )


def _following(story: Story, run: MazeRun[RelayMachine]) -> Caption:
    if story.ring:
        return Caption(
            headline("Trapped! Round and round it goes."),
            body("Its arrows make a ring, and it cannot tell. But it counts its moves, up to 24."),
        )
    if story.known.isdisjoint(run.tally.path):
        return Caption(
            headline("It has never been here before."),
            body("It fumbles about until it meets a square that it knows."),
        )
    if story.misled and not story.maze_is_as_learned:
        return Caption(
            headline("Bump! Its memory was wrong."),
            body("It turns that arrow, but still trusts the others."),
        )
    if story.maze_is_as_learned:
        return Caption(
            headline("Now it follows its arrows."),
            body("Each shows the way it last left that square. That cuts out the dead ends."),
        )
    return Caption(
        headline("It follows its old arrows."), body("It does not know that the maze has changed.")
    )


def _afterwards(story: Story, run: MazeRun[RelayMachine]) -> Caption:
    score = (speech("Moves: {moves}. Bumps: {bumps}.", moves=run.tally.moves, bumps=run.tally.bumps),)
    straight = not run.tally.bumps and len(set(run.tally.path)) == len(run.tally.path)
    if run is story.first_run:
        return Caption(
            headline("It found the goal!"),
            body("Its arrows now lead here. Has it learned the way? Press Go to put it back at the start."),
            score,
        )
    if story.broke_out:
        return Caption(
            headline("It found the goal again!"),
            body(
                "Its arrows did not get it here in 24 moves, so it explored. Now it knows a new way. Press Go to see."
            ),
            score,
        )
    if story.act is not Act.REMEMBER:
        return Caption(
            headline("It was not fooled."),
            body("In spite of the change, it reached the goal within 24 moves. Press Go to run it again."),
            score,
        )
    if straight and story.was_tricked:
        return Caption(
            headline("Straight there, once again!"),
            body("Press Go to trick it again. Or press Back: the menu has much more to try."),
            score,
        )
    if straight:
        return Caption(
            headline("Straight there. It has learned!"),
            body("No bumps and no dead ends. But can its memory be fooled? Press Go to try."),
            score,
        )
    if run.disturbed:
        how = body("The maze was not quite as it had learned it, so it had to feel its way.")
    elif run.tally.path[0] in story.known:
        how = body("Some of its arrows did not lead to the goal, so it turned them on the way.")
    else:
        how = body("It fumbled at first, but it has added those squares to what it knows.")
    return Caption(headline("It found its way."), how, score)
