"""Wallace's train, on its track and on the board."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from exhibit.core.texts import label, tab, unit
from exhibit.maze.grid import DIRECTIONS, Square
from exhibit.pages.board.views import board_and_run
from exhibit.screen import board, scores
from exhibit.screen.layout import Layout
from exhibit.screen.lettering import MIDDLE, SMALLEST, figure
from exhibit.screen.palette import AMBER, BLUE, FLOOR, GROUND, mix
from exhibit.screen.panels import Pen, caption, panels, tabs, under_caption, view
from exhibit.screen.sprites import Disc, Layer, Mark
from exhibit.stations.wallace.computer import LEVELS
from exhibit.stations.wallace.flow import Moment
from exhibit.stations.wallace.on_the_board import OnTheBoard, RelayTrain
from exhibit.stations.wallace.toy_track import ToyTrack
from exhibit.stations.wallace.views import track
from exhibit.stations.wallace.views.computer import as_seen, blocks, clear_of_posts

ACTS = (tab("Explore"), tab("Remember"), tab("Relearn"))


@view.register
def toy_track(scene: ToyTrack, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    railway, ride = scene.railway, scene.ride
    moment = as_seen(pen, (railway.computer,), ride.signalled_at, ride.thinks, ride.paused)
    if scene.goal_moved and not railway.running:  # the post no longer presses its button
        moment = Moment(clear_of_posts(railway.computer), frozenset())
    yield panels(layout.subject, layout.caption)
    yield tabs(pen, ACTS, 2 if scene.goal_moved else scene.act - 1)
    yield from blocks(layout, pen.language, moment, railway.depth)
    yield caption(pen, scene.caption())
    forks, met = railway.ends - 1, len(scene.tried)
    yield under_caption(
        pen,
        (forks, label("fork", "forks", n=forks)),
        (met, unit("dead end met", "dead ends met", n=met)),
    )
    yield from track.railway(pen, railway, moment.computer.switches, scene.tried, ride)
    yield () if railway.running else track.invitation(layout, pen.language)


@view.register
def on_the_board(scene: OnTheBoard, pen: Pen) -> Iterator[Layer]:
    layout = pen.layout
    run, train = scene.runs.shown, scene.runs.machine
    rails, forks = _laid(layout, train) if run and run.begun else ((), ())
    if run and scene.runs.finished and not run.reached:  # it is back at the start, so show where it looked
        rails = board.route(layout.board, run.tally.path, mix(FLOOR, BLUE, 0.3))
    yield panels(layout.subject, layout.caption)
    yield from board_and_run(scene, pen, rails, forks)
    thinks, paused = (run.pace.dwell, run.paused) if run else (0.0, False)
    signals = train.signals or (train.computer,)
    yield from blocks(layout, pen.language, as_seen(pen, signals, scene.signalled_at, thinks, paused), LEVELS)
    yield caption(pen, scene.caption())
    moves = scores.counts(run.tally.moves if run else 0, 0)[0]
    yield under_caption(pen, moves, (train.bits, unit("bits of memory")))


@lru_cache(maxsize=2)
def _laid(layout: Layout, train: RelayTrain) -> tuple[Layer, Layer]:
    """The track behind it, and at each fork the number of the switch that chose."""
    path = list(accumulate((DIRECTIONS[way] for way in train.track), Square.step, initial=train.start))
    squares = [path[fork.moves] for fork in train.forks]
    aside = layout.board.pitch / 2 - 31
    marks: list[Mark] = []
    for index, square in enumerate(squares):
        (x, y), corner = layout.board.middle(*square), squares[:index].count(square)
        x, y = x + (aside if corner % 2 else -aside), y + (aside if corner % 4 > 1 else -aside)
        marks += (Disc(AMBER, 20).at(x, y), figure(index + 1, x, y, SMALLEST + 2, GROUND, MIDDLE))
    return board.route(layout.board, path, mix(FLOOR, BLUE, 0.6)), tuple(marks)
