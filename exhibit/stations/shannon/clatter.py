"""The relays' part in a step, seen and heard. The circuit's time is scaled to the run, so no finger waits for it."""

from functools import lru_cache

from msgspec.structs import replace

from exhibit.core.commands import Sound
from exhibit.relays.simulator import Change
from exhibit.stations.shannon.circuit_machine import RelayMachine
from exhibit.visit.maze_run import MazeRun
from exhibit.visit.screen_finger import NEXT_SQUARE
from exhibit.visit.sounds import Sounds

QUICKEST_SEEN = 0.25  # a decision that is scaled to less would only flicker, so just its outcome is shown


@lru_cache(maxsize=4)
def _clicks(machine: RelayMachine) -> list[Change]:
    return machine.clicks


def _scale(run: MazeRun[RelayMachine]) -> float:
    """Real seconds to one of the circuit's: 1 if there is the time before the finger's next step."""
    clicks, room = _clicks(run.machine), NEXT_SQUARE / run.pace.speed + run.pace.dwell
    return min(1.0, room / clicks[-1].seconds) if clicks and clicks[-1].seconds else 1.0


def clatter(sounds: Sounds, machine: RelayMachine, scale: float = 1.0) -> None:
    """A click for each relay that moved in its last step, each at its own time."""
    sounds.play_clicks(tuple(click.seconds * scale for click in _clicks(machine)))


def play_step(run: MazeRun[RelayMachine]) -> None:
    """The bump, if there was one, and the relays."""
    if run.last and run.last.bumped:
        run.visit.sounds.play(Sound.BUMP)
    clatter(run.visit.sounds, run.machine, _scale(run))


def as_seen(run: MazeRun[RelayMachine], now: float) -> RelayMachine:
    """The machine with its relays as far through the last step as the clicks have come."""
    machine = run.machine
    if not run.begun or (scale := _scale(run)) < QUICKEST_SEEN:
        return machine
    seconds, clicks = (now - run.stepped_at) / scale, _clicks(machine)
    done = [click.state for click in clicks if click.seconds <= seconds]
    if len(done) == len(clicks):
        return machine
    return replace(machine, state=done[-1] if done else machine.before)
