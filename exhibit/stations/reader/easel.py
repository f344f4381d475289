"""What the reader's three screens share: a drawing, the ways to change it, and the networks' first lessons."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial

from exhibit.core.commands import Sound
from exhibit.core.texts import Caption, Phrase, action, between, body, headline, speech, stands_for, word
from exhibit.maze.grid import DIRECTIONS, EAST, EMPTY_BOARD, Direction, Slot, Square
from exhibit.pages.editor.scene import moved
from exhibit.stations.reader.board import Drawing
from exhibit.stations.reader.school import school_of
from exhibit.visit.clock import Chore
from exhibit.visit.finger import PARKING
from exhibit.visit.scene import Activity, Control, Scene, Touchable, arrows
from exhibit.visit.visit import Visit

LEARNING_SLICES = 2  # steps at a time

LEARNING = Caption(
    headline("First it must learn its letters."),
    body(
        "Each letter gets a network, like a tiny pretend brain. They are practising now, on thousands of drawings."
    ),
)
BY_BUTTONS = body(
    "The arrow buttons move the marker, and Go draws or rubs out. The outer rim does not count."
)
BY_FINGER = body(
    "Draw along the lines with your finger, or move the marker and press Go. The outer rim does not count."
)


def named(sign: str) -> Phrase | str:
    """A visitor's signs are "#1" and so on. Two characters that look alike share a sign, as in "O/0"."""
    if sign.startswith("#"):
        return word("your sign {number}", number=sign[1:])
    letter, _, digit = sign.partition("/")
    return word("{letter} or {digit}", letter=letter, digit=digit) if digit else letter


stands_for("sign", "W", named("O/0"), named("#5"))


class Showing(Enum):
    EXAMPLE = auto()
    BOARD = auto()
    OWN = auto()  # drawn with the buttons, which leave the board as it is
    TAUGHT = auto()
    LESSON = auto()  # of the network that they touched


class Easel(Scene):
    """A scene fills in `look`, `explain`, `choices` and, if it teaches, `hurry`. The drawing stays as it is while `teaching`."""

    year = "2007"

    def __init__(self, visit: Visit, first: Drawing, with_large: bool = False) -> None:
        self.visit, self.school = visit, school_of(visit)
        self.drawing, self.showing = first, Showing.EXAMPLE
        self.cursor: Square | Slot | None = None  # while they draw with the buttons
        self.teaching = False
        self._with_large = with_large
        self._walls = visit.mazes.board.walls
        lessons = self.school.learning(with_large, self.look)
        self._lessons = Chore(visit.clock, lessons, LEARNING_SLICES, then=self.look)

    def look(self) -> None:
        """The drawing or the networks have changed."""
        raise NotImplementedError

    def explain(self) -> Caption:
        raise NotImplementedError

    def choices(self) -> Sequence[Control]:
        """What Go does, and perhaps Up, while nobody draws or teaches."""
        raise NotImplementedError

    def hurry(self) -> None:
        """Show the rest of the teaching faster."""

    def show(self, drawing: Drawing, showing: Showing) -> None:
        self.drawing, self.showing = drawing, showing
        self.look()

    @property
    def learned(self) -> float:
        """How far through its first lessons it is, from 0 to 1."""
        return self.school.done(self._with_large)

    @property
    def learning(self) -> bool:
        return self.learned < 1

    @property
    def busy(self) -> bool:
        return self.learning or self.teaching

    def caption(self) -> Caption:
        if self.visit.finger.in_the_way:
            return PARKING
        return LEARNING if self.learning else self.explain()

    # Drawing

    @property
    def how_to_draw(self) -> Phrase:
        return BY_FINGER if self.visit.touch else BY_BUTTONS

    def controls(self) -> Sequence[Control]:
        if self.cursor:
            label = action("Rub out") if self._under_cursor <= self.drawing else action("Draw")
            return (
                Control(label, go=self._draw),
                arrows(action("Move"), self._move),
                Control(action("Done"), back=self._put_pen_down),
            )
        if self.teaching:
            return Control(action("Faster"), go=self.hurry), self.visit.navigator.to_menu
        go, *up = self.choices()
        return (
            go,
            Control(action("Draw your own"), left=partial(self._take_pen, frozenset())),
            Control(action("Change it"), right=partial(self._take_pen, self.drawing)),
            *up,
            self.visit.navigator.to_menu,
        )

    def touches(self) -> Mapping[str, Touchable]:
        """A tap draws a line or rubs it out. A drag draws, and on a drawing that is not theirs it starts afresh."""
        if self.teaching:
            return {}
        strokes = {str(slot): partial(self._stroke, slot) for slot in EMPTY_BOARD.slots}
        return {str(square): Touchable(over=strokes) for square in EMPTY_BOARD.squares} | {
            str(slot): Touchable(partial(self._draw_by_hand, self.drawing ^ {slot}), over=strokes)
            for slot in EMPTY_BOARD.slots
        }

    def _stroke(self, slot: Slot) -> None:
        self._draw_by_hand((self.drawing if self.showing is Showing.OWN else frozenset()) | {slot})

    def _draw_by_hand(self, drawing: Drawing) -> None:
        if not self.teaching and (drawing, Showing.OWN) != (self.drawing, self.showing):
            self.cursor = None
            self.show(drawing, Showing.OWN)
            self.visit.sounds.play(Sound.CLICK)

    def _take_pen(self, drawing: Drawing) -> None:
        self.cursor = Slot(Square.named("B4"), EAST)
        self.show(drawing, Showing.OWN)
        self._tell_of_cursor()

    def _put_pen_down(self) -> None:
        self.cursor = None

    @property
    def _under_cursor(self) -> frozenset[Slot]:
        """A slot, or all the sides of a square."""
        assert self.cursor
        if isinstance(self.cursor, Slot):
            return frozenset({self.cursor})
        return frozenset(Slot.beside(self.cursor, side) for side in DIRECTIONS).intersection(
            EMPTY_BOARD.slots
        )

    def _move(self, way: Direction) -> None:
        assert self.cursor
        self.cursor = moved(self.cursor, way, EMPTY_BOARD)
        self._tell_of_cursor()

    def _draw(self) -> None:
        slots = self._under_cursor
        self.show(self.drawing - slots if slots <= self.drawing else self.drawing | slots, Showing.OWN)
        self.visit.sounds.play(Sound.CLICK)
        self._tell_of_cursor()

    def _tell_of_cursor(self) -> None:
        cursor = self.cursor
        if not isinstance(cursor, Slot):
            self.visit.voice.narrate(speech("Square {square}.", square=cursor))
        elif cursor in self.drawing:
            self.visit.voice.narrate(speech("A wall {between}.", between=between(cursor)))
        else:
            self.visit.voice.narrate(speech("A gap {between}.", between=between(cursor)))

    # As a scene

    def activities(self) -> Sequence[Activity]:
        return (self._lessons,)

    def enter(self) -> None:
        self.visit.finger.park()

    def tick(self) -> None:
        walls = self.visit.mazes.board.walls
        if walls != self._walls and not self.teaching:
            self._walls, self.cursor = walls, None
            self.show(walls, Showing.BOARD)
            self.board_changed()

    def board_changed(self) -> None:
        """A visitor has moved a partition, and the board is now the drawing."""
