"""What a machine looks for: the goal or, in the dice game, the battery. Whole texts, since their grammar differs."""

from collections.abc import Callable

from msgspec import Struct

from exhibit.core.texts import Caption, Phrase, action, body, headline, item, speech
from exhibit.maze.grid import Square


class GoalWords(Struct, frozen=True):
    name: Phrase
    put_here: Phrase
    take_away: Phrase
    or_start: Phrase
    how_to_choose: Phrase
    how_to_place: Phrase
    is_here: Phrase
    taken_away: Phrase
    placed_on: Callable[[Square], Phrase]
    missing: Caption  # when Go is pressed
    no_way: Phrase  # likewise, a `headline`
    several: Caption
    walled_off: Caption  # during a run
    endless: Caption  # during a run that has nothing to find


GOAL = GoalWords(
    name=item("Goal"),
    put_here=action("Goal here"),
    take_away=action("Take goal away"),
    or_start=action("Goal or start"),
    how_to_choose=body("Press Go to choose the goal or the start. The arrow buttons move the marker."),
    how_to_place=body("Press Up for the goal, or Down for the start."),
    is_here=speech("The goal is here."),
    taken_away=speech("Goal taken away."),
    placed_on=lambda square: speech("Goal on {square}.", square=square),
    missing=Caption(
        headline("This maze has no goal."),
        body("Put the goal on any square. Or watch the machine in a maze of ours."),
    ),
    no_way=headline("There is no way to the goal."),
    several=Caption(
        headline("More than one goal!"),
        body("That is fine. The machine stops at whichever goal it finds first."),
    ),
    walled_off=Caption(
        headline("The goal is walled off."),
        body(
            "The machine cannot know that, so it keeps looking. Press Left to change the maze and open a way."
        ),
    ),
    endless=Caption(
        headline("There is no goal."),
        body("The machine cannot know that, so it keeps looking. Give it a goal to find."),
    ),
)
