"""The reader that names what is drawn on the board. Its long jobs are generators of very short steps."""

from collections.abc import Iterator, Mapping
from random import Random

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from exhibit.maze.grid import EMPTY_BOARD
from exhibit.stations.reader.board import SIDE, SLOT_AT, Drawing, middles, picture_of, slipped, stretched
from exhibit.stations.reader.font import Dots, font
from exhibit.stations.reader.reader import NOTHING, SURE, Indices, Reader, arbiter

SHAPES = font("partitions")
NEAT = len(SHAPES)  # each shape gives one picture, however it is stretched, and these are the first lessons
HIDDEN, RATE, HEBBIAN = 10, 0.2, 0.02
SEED = 18  # one with which the stairs puzzle the networks, and the contest's examples end in three ways
BATCH, FEW = 64, 8  # lessons in a step of practice, and how many of them are those that matter most
HANDFULS, HANDFUL = 30, 4  # steps that make slips of each shape, and slips in each step
SCRIBBLES = 6  # for each shape: random partitions, which teach the networks to be unsure
LEARNING_STEPS, TEACHING_STEPS, MOST_TEACHING_STEPS = 2400, 200, 1200


class Progress(Struct, frozen=True):
    """`done` rises to exactly 1 at the last step. The reader can be asked, and shown, at any step."""

    done: float
    reader: Reader


class Judgement(Struct, frozen=True, eq=False):
    """What the networks see, what each says, and which suppresses the rest. An empty board has no winner."""

    picture: Dots
    confidences: Mapping[str, float]
    winner: str | None

    @property
    def sure(self) -> bool:
        return self.winner is not None and self.confidences[self.winner] >= SURE


def verdict(reader: Reader, drawing: Drawing) -> Judgement:
    picture = picture_of(drawing)
    if not drawing or not reader.signs:
        return Judgement(picture, dict.fromkeys(reader.signs, 0.0), None)
    [confidences] = reader.confidences(picture.reshape(1, -1))
    by_sign = dict(zip(reader.signs, confidences.tolist(), strict=True))
    return Judgement(picture, by_sign, reader.signs[arbiter(confidences)])


def drawing_of(shape: Dots) -> Drawing:
    """From a sheet that shows the whole board."""
    return frozenset(SLOT_AT[point] for point in middles(shape))


EXAMPLES = {sign: drawing_of(shape) for sign, shape in font("examples")}


def neatly_drawn(sign: str, random: Random) -> Drawing:
    """One of the shapes that its network learns, in any size and place."""
    return stretched(middles(random.choice([shape for name, shape in SHAPES if name == sign])), random)


def learning() -> Iterator[Progress]:
    """Learn the letters and digits of the partition font, neat and with slips."""
    random = Random(SEED)
    reader = Reader.blank(SIDE * SIDE, HIDDEN, RATE)
    steps = len(SHAPES) * HANDFULS + LEARNING_STEPS
    neat: dict[bytes, str] = {}
    untidy: dict[bytes, str] = {}
    for number, (sign, shape) in enumerate(SHAPES):
        points, so_far = middles(shape), Progress(number * HANDFULS / steps, reader)
        neat[picture_of(stretched(points, random)).tobytes()] = sign
        for _ in range(SCRIBBLES):
            yield so_far
            scribble = frozenset(random.sample(EMPTY_BOARD.slots, random.randint(6, 28)))
            untidy.setdefault(picture_of(scribble).tobytes(), NOTHING)
        for handful in range(HANDFULS):
            for _ in range(HANDFUL):
                untidy.setdefault(picture_of(slipped(stretched(points, random), random)).tobytes(), sign)
            yield Progress((number * HANDFULS + handful) / steps, reader)
    # Neat pictures come first, and overrule a slip that makes one sign into another.
    for lessons in (neat, untidy | neat):
        reader = reader.shown(lessons, random, HEBBIAN)
        yield from [Progress((steps - LEARNING_STEPS) / steps, reader)] * 4  # as long as four steps
    for step, (rate, chosen) in enumerate(practice(len(reader.lessons), random), 1):
        reader = replace(reader, networks=replace(reader.networks, rate=rate)).practised(chosen)
        yield Progress((steps - LEARNING_STEPS + step) / steps, reader)


def practice(lessons: int, random: Random) -> Iterator[tuple[float, Indices]]:
    """For each step: a rate that slows, and some lessons."""
    for left in reversed(range(LEARNING_STEPS)):
        yield RATE * (0.25 + 0.75 * left / LEARNING_STEPS), some_lessons(BATCH, lessons, random)


def some_lessons(count: int, lessons: int, random: Random) -> Indices:
    """So many of all the lessons, of which a few are neat ones."""
    return np.array(random.choices(range(NEAT), k=FEW) + random.choices(range(lessons), k=count - FEW))


def teaching(reader: Reader, drawing: Drawing, sign: str, seed: int = 0) -> Iterator[Progress]:
    """Learn that a drawing is this sign, new or not. To forget it, go back to the reader that was given."""
    if not drawing:
        raise ValueError("an empty board cannot be taught")
    random = Random(seed)
    own = picture_of(drawing).tobytes()
    lessons = {own: sign}
    for _ in range(HANDFULS):
        slips = (picture_of(slipped(drawing, random)).tobytes() for _ in range(HANDFUL))
        lessons |= {picture: sign for picture in slips if not reader.lessons.get(picture)}
        yield Progress(0.0, reader)
    reader = reader.shown(lessons, random, HEBBIAN)
    yield Progress(0.0, reader)
    itself = [list(reader.lessons).index(own)] * (FEW // 2)
    variants = np.flatnonzero(reader.answers == reader.signs.index(sign)).tolist()
    for step in range(1, MOST_TEACHING_STEPS):
        others = random.choices(range(len(reader.lessons)), k=BATCH - FEW)
        reader = reader.practised(np.array(itself + random.choices(variants, k=FEW // 2) + others))
        if step >= TEACHING_STEPS and (found := verdict(reader, drawing)).winner == sign and found.sure:
            break
        yield Progress(min(step / TEACHING_STEPS, 0.99), reader)
    yield Progress(1.0, reader)
