"""Captions about the inside of Shannon's machine, and about its jammed relays."""

from exhibit.lab.soak.captions import sight
from exhibit.lab.soak.captions.account import Account, Check, Trail
from exhibit.maze.machine import trip
from exhibit.stations.shannon import circuit as c
from exhibit.stations.shannon.circuit_machine import BIT, Breakdown, fate
from exhibit.stations.shannon.decision import BACK_OFF, MEMORY, SET_OFF
from exhibit.stations.shannon.machine import Shannon
from exhibit.stations.shannon.relay_words import job_of, name_of


def works(cause: str, effect: str) -> Check:
    """The current that is drawn passes the one's contact, and turns the other on."""

    def check(a: Account) -> bool:
        link = sight.link(a.on.scene)
        path = [part.of for part in link.path]
        return cause in path[:-1] and path[-1] == effect and bool(link.after & ~link.before & BIT[effect])

    return check


def memory_holds(a: Account) -> bool:
    link = sight.link(a.on.scene)
    return link.holds and not link.after & BIT[c.TURN] and bool(link.before & BIT[c.TURN])


def last(a: Account) -> Trail:
    return a.pairs[-1][-1]


def jammed(a: Account, shut: bool) -> bool:
    relay, up = last(a).machine.jam or ("", None)
    return up is shut and (a["relay"], a["job"]) == (name_of(relay), job_of(relay))


def broke_down(*ways: Breakdown) -> Check:
    return lambda a: last(a).machine.breakdown in ways


def drives_on(a: Account) -> bool:
    _, way, bumped = last(a).tries[-1]
    return bumped and last(a).machine.motors == (way,) and last(a).machine.on(c.FINGER)


def never_ends(a: Account) -> bool:
    return fate(last(a).set_out_as, last(a).maze) is Breakdown.ENDLESS


def tries(a: Account) -> int:
    first, second = a.pairs[-2][-1], last(a)
    if not (first.reached and second.reached):
        raise LookupError("two runs have not reached the goal")
    return len(first.tries) + len(second.tries)


def usual_tries(a: Account) -> int:
    maze = last(a).maze
    first = trip(Shannon.switched_on(maze.width, maze.height), maze)
    return first.tries + trip(first.machine, maze).tries


CHECKS: dict[str, Check] = {
    "The touch lets current through to the Bump relay, and its magnet pulls.": works(c.FINGER, c.BUMP),
    "The Bump relay’s arm sends current to the motor, which runs backwards.": works(c.BUMP, BACK_OFF),
    "The Centre relay passes current to the Timer, a slow relay that sets the beat.": works(
        c.CENTRE, c.TIMER
    ),
    "That way was blocked, so the Timer’s current is steered to the Turn relay.": works(c.TIMER, c.TURN),
    "The Turn relay works one of this square’s Memory relays, and east becomes north.": works(c.TURN, MEMORY),
    "The Turn relay lets go, but the Memory relay stays on: its own arm now feeds its own magnet.": memory_holds,
    "The Memory relay passes the new direction on to a Trying relay, which will pick the motor.": works(
        MEMORY, c.TRYING[1]
    ),
    "On the Timer’s next beat no turn is needed, so the current is steered to the Drive relay.": works(
        c.TIMER, c.GO
    ),
    "The Drive relay starts the motor. At full speed, all this takes less than a second.": works(
        c.GO, SET_OFF
    ),
    "{relay}: jammed shut, so always on. Its job was {job}.": lambda a: jammed(a, shut=True),
    "{relay}: jammed open, so always off. Its job was {job}.": lambda a: jammed(a, shut=False),
    "It is stuck: no motor runs.": lambda a: last(a).halt and not (last(a).machine.motors or last(a).reached),
    "It drives two ways at once!": lambda a: len(last(a).machine.motors) > 1,
    "It swerves between two squares!": broke_down(Breakdown.SWERVES),
    "It hits the same wall again and again!": broke_down(Breakdown.JUDDERS),
    "It cannot stop in the middle!": broke_down(Breakdown.OVERRUNS),
    "It drives on into the wall!": drives_on,
    "It rings, but this is not the goal!": lambda a: (
        last(a).machine.on(c.BELL) and last(a).square not in last(a).maze.goals
    ),
    "It chatters, and never decides!": broke_down(Breakdown.NEVER_SETTLES),
    "A short circuit!": broke_down(Breakdown.SHORT_CIRCUIT),
    "It will go on like this for ever!": never_ends,
    "It got there, but it took longer.": lambda a: tries(a) > usual_tries(a),
    "No harm done, this time.": lambda a: tries(a) <= usual_tries(a),
    "Two runs took {tries} moves and bumps. With no jam they take {usual}. Try another relay!": lambda a: (
        (a["tries"], a["usual"]) == (tries(a), usual_tries(a))
    ),
}
