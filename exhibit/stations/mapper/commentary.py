"""What is said about the mapper."""

from exhibit.core.texts import Caption, body, headline, speech
from exhibit.maze.grid import BOARD_SIZE
from exhibit.stations.mapper.machine import Aim, Mapper
from exhibit.stations.shannon.machine import Shannon

BITS = Mapper.switched_on(BOARD_SIZE, BOARD_SIZE).bits
SHANNONS_BITS = Shannon.switched_on(BOARD_SIZE, BOARD_SIZE).bits

QUESTION = Caption(
    headline("Can a machine learn the shortest way?"),
    body(
        "A scientist, Bigelow, asked that in 1951. Shannon said yes, with far more memory. This machine is our answer."
    ),
    (
        speech(
            "Its map takes {bits} bits of memory. Shannon’s arrows take {fewer}.",
            bits=BITS,
            fewer=SHANNONS_BITS,
        ),
    ),
)
CHANGED = Caption(
    headline("Its map has not changed."),
    body("It cannot see what you do to the maze. It only finds out by feeling. Press Go."),
)
WALL_MOVED = Caption(
    headline("A wall has moved!"),
    body("Nobody has told it about the marked wall. It can only find out by bumping into it."),
)
AIMS = {
    Aim.SEARCH: Caption(
        headline("It draws a map as it goes."),
        body(
            "It heads for the nearest square that it has not searched, and notes every wall and gap it feels."
        ),
    ),
    Aim.TRY: Caption(
        headline("It tries the best way it can imagine."),
        body(
            "It hopes that every place it has not felt is open. At each bump it mends its map and its plan."
        ),
    ),
    Aim.RUN: Caption(
        headline("It follows its map."),
        body("By that map no way could be shorter, so there is nothing left to try."),
    ),
}
LUCKY = Caption(
    headline("Lucky! Its map has the shortest way."),
    body("No short cut could beat it, so there is nothing left to learn. Press Go for a harder maze."),
)
DOUBT = Caption(
    headline("Its map showed no way."),
    body("Perhaps something has moved. It has rubbed out the walls, to feel them all afresh."),
)
GAVE_UP = Caption(
    headline("The mapper has given up."),
    body("It searched every square that it could reach, and found no goal. Press Left to change the maze."),
)
DISTURBED = Caption(
    GAVE_UP.headline,
    body("The maze changed while it was searching, and it found no goal. Press Go to let it try again."),
)
MISLED = Caption(
    headline("Its map has misled it."),
    body(
        "It is sure of its route, but the maze has a change or a goal that it has not felt. Try wiping its map."
    ),
)
NOT_PROVED = Caption(
    headline("The goal! But is there a short cut?"),
    body("Places that it has not felt might hide a shorter way. Press Go, and it will try them."),
)
NO_BUMP = headline("The shortest way, with no bump.")


def price_of(mapper: Mapper) -> Caption:
    return Caption(
        NO_BUMP,
        body(
            "The price is memory: {bits} bits for its map, against {fewer} for Shannon’s arrows. What if a wall moves?",
            bits=mapper.bits,
            fewer=SHANNONS_BITS,
        ),
    )


def short_cut(before: int, now: int) -> Caption:
    return Caption(
        headline("Proved: no way is shorter."),
        body(
            "It found a short cut! Moves on its old route: {before}. Now: {now}. No place left to feel could beat that.",
            before=before,
            now=now,
        ),
    )


def proved(moves: int) -> Caption:
    return Caption(
        headline("Proved: no way is shorter."),
        body(
            "Its route takes {n} move. Even if every place it has not felt were open, none could beat that.",
            "Its route takes {n} moves. Even if every place it has not felt were open, none could beat that.",
            n=moves,
        ),
    )
