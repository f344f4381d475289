"""Shannon's claims, in the order in which they are numbered."""

from functools import partial

from exhibit.core.claim import Claim, Verdict
from exhibit.stations.shannon import claims_bigelow as bigelow
from exhibit.stations.shannon import claims_exploring as exploring
from exhibit.stations.shannon import claims_memory as memory

_claim = partial(Claim, "shannon")

CLAIMS = (
    _claim(
        "Exploring solves any solvable maze, loops or not; a hand on the wall does not.", exploring.solves
    ),
    _claim("It then goes directly to the goal from any square that it has visited.", memory.remembers),
    _claim(
        "From a new square it fumbles to known ground, goes directly on, and keeps it.",
        memory.fumbles,
        Verdict.CALIBRATED,
    ),
    _claim(
        "Without skipping the entrance it took about three times as long.",
        exploring.skips,
        Verdict.CALIBRATED,
    ),
    _claim(
        "Moved partitions set up a vicious circle; it breaks out after about six laps.",
        memory.breaks_out,
        Verdict.BUILT_IN,
    ),
    _claim(
        "The vectors lead to the finger, but branch if followed backwards.", exploring.leads_to_the_finger
    ),
    _claim(
        "With no goal it tours every square and barrier, and stops at a goal put in later.", exploring.tours
    ),
    _claim("The memory's wires can be shifted over, and it still works.", memory.shifts, Verdict.BUILT_IN),
    _claim(
        "With one feedback sign reversed it turns clockwise; with both, as before.",
        exploring.reverses,
        Verdict.BUILT_IN,
    ),
    _claim(
        "It need not find the best way, but the odds favour the shorter of two.", memory.favours_the_shorter
    ),
    _claim("Turned off, the relays forget everything.", memory.forgets, Verdict.BUILT_IN),
    _claim("When it explores a changed maze, the old information is doing it harm.", memory.is_harmed),
    _claim("Going back to the origin to test each arrow in turn would be rather slow.", bigelow.is_slow),
)
