"""What is said about the dice game as it is played."""

from collections.abc import Iterator

from exhibit.core.texts import TOWARDS, Caption, Phrase, action, body, headline, item, line, speech
from exhibit.stations.dice.pencil import bright_crossings, last_sum
from exhibit.stations.dice.robot import Correction, PathEnd, Robot
from exhibit.stations.dice.terms import TERMS_SPOKEN
from exhibit.visit.goal_words import GoalWords
from exhibit.visit.maze_run import MazeRun

REINFORCEMENT_LEARNING = line("Learning like this is called reinforcement learning.")

WELCOME = Caption(
    headline("Can a robot learn with dice?"),
    body("It wants the battery, but it has no map. All it has is dice and a pencil. Press Go."),
    (REINFORCEMENT_LEARNING, *TERMS_SPOKEN),
)
NO_BATTERY = Caption(
    headline("No battery is within reach."),
    body("So a round could never end. Press Left to change the maze, or Go for help."),
)
BATTERY = GoalWords(
    name=item("Battery"),
    put_here=action("Battery here"),
    take_away=action("Take battery away"),
    or_start=action("Battery or start"),
    how_to_choose=body("Press Go to choose the battery or the start. The arrow buttons move the marker."),
    how_to_place=body("Press Up for the battery, or Down for the start."),
    is_here=speech("The battery is here."),
    taken_away=speech("Battery taken away."),
    placed_on=lambda square: speech("Battery on {square}.", square=square),
    missing=Caption(
        headline("This maze has no battery."),
        body("Press Left to put one on any square. Or press Go for a maze of ours."),
    ),
    no_way=headline("There is no way to the battery."),
    several=Caption(
        headline("More than one battery!"),
        body("That is fine. A round ends at whichever battery the robot finds first."),
    ),
    walled_off=NO_BATTERY,
    endless=NO_BATTERY,
)
ROLLING = Caption(
    headline("A new crossing: roll the dice!"),
    body("Each path gets a number from a die. The robot takes the path with the highest number."),
)
ONE_PATH = Caption(
    headline("It starts in a dead end."),
    body("One path needs no dice, and gets −1. At a crossing, each path gets a number from a die."),
)
CORRECTING = Caption(
    headline("It corrects the path it took."),
    body("That path gets the highest number of the crossing that it led to, minus 1."),
)
SEARCHING = Caption(
    headline("Where is the battery?"),
    body("Along a corridor it just walks on. Paths that lead nowhere get low numbers, so it tries others."),
)
FOUND = Caption(
    headline("The battery is worth 100!"),
    body("So the path to it gets 100 − 1 = 99. Then the robot goes back for another round."),
)
FOUND_WITHOUT_CHOOSING = Caption(
    FOUND.headline,
    body("But the robot chose no path to get here, so it has no number to correct."),
)
SPREADING = Caption(
    headline("The 100 spreads back."),
    body("Round by round, big numbers creep towards the start: 99, 98, 97. Watch the amber trail grow."),
)
RELEARNING = Caption(
    headline("The maze has changed."),
    body("The robot keeps its old numbers. It must correct the wrong ones, one path at a time."),
)
FAST_FORWARD = Caption(
    headline("Fast forward, on the screen."),
    body("The game takes many moves. The real finger will be back for the last round."),
)
YOUR_ROLL = Caption(
    headline("A new crossing: your roll!"),
    body("Each path needs a number. Press Go to roll the dice."),
)


def learned(first: int, last: int, roundabout: bool) -> Caption:
    way = body(
        "It has learned a way: just follow the highest numbers. Moves in the first round: {first}. Now: {last}.",
        first=first,
        last=last,
    )
    longer_way = body(
        "It has learned a way, though not the shortest. Moves in the first round: {first}. Now: {last}.",
        first=first,
        last=last,
    )
    return Caption(headline("A whole round changed nothing."), longer_way if roundabout else way)


def your_choice(robot: Robot, waiting: bool) -> Caption:
    return Caption(
        headline("Which way now?"),
        body(
            "Pick a path with the arrow buttons. The robot would take the highest number, but you need not."
        ),
        spoken(robot) if waiting else (),
    )


def lessons(robot: Robot) -> Iterator[Caption]:
    """The rules that its last step has shown."""
    if robot.rolled:
        yield ROLLING
    match robot.updated:
        case Correction(end=PathEnd.CROSSING):
            yield CORRECTING
        case Correction(end=PathEnd.DEAD_END, new=-2, old=old) if old > 0:
            yield Caption(
                headline("A dead end!"),
                body(
                    "The robot writes −1. The path that led here had a {old}. Now it gets −1 − 1 = −2.",
                    old=old,
                ),
            )


def first_lesson(robot: Robot) -> Caption:
    """For a robot that has just been put down."""
    if robot.rolled:
        return ROLLING
    return ONE_PATH if len(robot.paths) == 1 else SEARCHING


def spoken(robot: Robot) -> tuple[Phrase, ...]:
    """The last sum, and the numbers on this square."""
    numbers = tuple(
        speech("{number} {towards}.", number=number, towards=TOWARDS[path])
        for path, number in robot.numbers_at(robot.square).items()
    )
    if it := last_sum(robot):
        return speech("The path behind gets {ahead} minus 1: {new}.", ahead=it.new + 1, new=it.new), *numbers
    return numbers


def round_told(run: MazeRun[Robot]) -> Phrase:
    return speech(
        "Round {round} took {n} move. Crossings with a big number: {crossings}.",
        "Round {round} took {n} moves. Crossings with a big number: {crossings}.",
        round=run.machine.round,
        n=run.tally.moves,
        crossings=len(bright_crossings(run.machine.paper)),
    )
