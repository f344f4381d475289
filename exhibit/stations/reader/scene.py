"""Kearsley's reader names what is drawn with partitions, and learns a visitor's own signs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, Phrase, action, body, headline, speech, title
from exhibit.stations.reader.drawings import neatly_drawn
from exhibit.stations.reader.easel import Easel, Showing, named
from exhibit.stations.reader.layers import is_no_sign
from exhibit.stations.reader.school import SIGNS, Pupil
from exhibit.stations.reader.tour import STAIRS, STOPS, TOUR, UNTIDY_E
from exhibit.visit.clock import Chore
from exhibit.visit.scene import Activity, Control, Touchable
from exhibit.visit.visit import Visit

SLOW_MOTION = 0.02  # seconds between steps of teaching, which would otherwise be over at once
TEACHING = Caption(
    headline("A new network is learning."),
    body("It practises saying yes to this sign, and no to the others. We show it in slow motion."),
)
CROWDED = Caption(
    headline("Too many walls for a sign."),
    body("A simple reflex counts the walls, and overrides all the networks. Take some walls away."),
)


class ReadingRoom(Easel):
    name = "reader"
    title = title("Kearsley’s reader")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, STOPS[0])
        self._stop = 0
        self.pupil = Pupil(self.school)
        self._lesson: Iterator[None] = iter(())
        self._chore = Chore(visit.clock, self._lesson)
        self.look()

    def look(self) -> None:
        self.reading, self.read_at = self.pupil.read(self.drawing), self.visit.clock.now
        if self.showing is Showing.OWN and self.drawing:
            self.visit.visitor.get_as_far_as(Reach.REMEMBERED, self.name)

    def _end_lesson(self) -> None:
        if self._has_learned:
            self.visit.sounds.play(Sound.YES)
            self.visit.visitor.get_as_far_as(Reach.TRICKED, self.name)
        self.teaching = False
        self.tick()

    @property
    def _has_learned(self) -> bool:
        return self.reading.sure and self.reading.winner == self.pupil.newest

    # What is said

    def explain(self) -> Caption:
        if self.teaching:
            return TEACHING
        if self.drawing and is_no_sign(self.drawing):
            return CROWDED
        reading = self.reading
        if reading.winner is None:
            return Caption(headline("Draw a capital letter or a digit."), self._advice())
        sign = named(reading.winner)
        answer = headline("It reads: {sign}", sign=sign)
        if not reading.guess:
            answer = headline("No network knows this one.")
        elif not reading.sure:
            answer = headline("Not sure. Perhaps {sign}?", sign=sign)
        scores = (
            speech("{sign}: {percent} per cent.", sign=named(sign), percent=percent)
            for sign, percent in reading.leaders
        )
        return Caption(answer, self._advice(), tuple(scores))

    def _advice(self) -> Phrase:
        if self.cursor:
            return self.how_to_draw
        match self.showing:
            case Showing.EXAMPLE if self.drawing == STAIRS and not self._stairs_are_new:
                return body("It has been taught these stairs already. Press Left to draw a sign of your own.")
            case Showing.EXAMPLE if self.drawing == UNTIDY_E and self.reading.guess == "E":
                return body(
                    "This E has one wall too many, but its network still wins. It practised on untidy signs too."
                )
            case Showing.EXAMPLE if self.drawing == STOPS[0] and self.visit.touch:
                return body(
                    "Each sign has its own small network, which says how sure it is. Draw a letter with your finger, and see!"
                )
            case Showing.LESSON:
                return body(
                    "This is one of the shapes that this network practised on. Its size and place do not matter."
                )
            case Showing.EXAMPLE:
                return TOUR[self.drawing]
            case Showing.BOARD if self.visit.mazes.real_board:
                return body(
                    "These are the walls on the board. Move them to build a capital letter or a digit."
                )
            case Showing.BOARD:
                return body(
                    "These are the walls of the maze. Press Left to draw a letter or a digit of your own."
                )
            case Showing.TAUGHT if self._has_learned:
                return body(
                    "It has learned your sign, and will forget it when you leave. Press Right to change a wall."
                )
            case Showing.TAUGHT:
                return body(
                    "The new network could not learn this one. Try a sign that is less like the others."
                )
            case Showing.OWN if not self.drawing:
                return body("There is nothing to read yet. Press Left to draw.")
        return body("Is that what you drew? If it is a sign of your own, press Up to teach it.")

    # The buttons

    def choices(self) -> Sequence[Control]:
        onwards = Control(action("Next example"), go=self._next)
        if self.learning or is_no_sign(self.drawing) or self.showing in (Showing.TAUGHT, Showing.LESSON):
            return (onwards,)
        if self.showing is Showing.EXAMPLE and self.drawing == STAIRS and self._stairs_are_new:
            return (Control(action("Teach it"), go=self._teach),)
        return onwards, Control(action("Teach it"), up=self._teach)

    def touches(self) -> Mapping[str, Touchable]:
        signs = () if self.busy else (*SIGNS, *self.pupil.own)
        networks = {f"network {sign}": Touchable(partial(self._show_lesson, sign)) for sign in signs}
        return {**super().touches(), **networks}

    def _show_lesson(self, sign: str) -> None:
        self.cursor = None
        self.visit.sounds.play(Sound.CLICK)
        self.show(self.pupil.own.get(sign) or neatly_drawn(sign, self.visit.random), Showing.LESSON)

    @property
    def _stairs_are_new(self) -> bool:
        return STAIRS not in self.pupil.own.values()

    def _next(self) -> None:
        """After the last example comes the board itself."""
        self._stop = (self._stop + 1) % (len(STOPS) + 1)
        self.visit.visitor.get_as_far_as(Reach.EXPLORED, self.name)
        self.visit.sounds.play(Sound.CLICK)
        if self._stop < len(STOPS):
            self.show(STOPS[self._stop], Showing.EXAMPLE)
        else:
            self.show(self.visit.mazes.board.walls, Showing.BOARD)

    def _teach(self) -> None:
        self.teaching, self.showing = True, Showing.TAUGHT
        self._lesson = self.pupil.teaching(self.drawing, self.look)
        self._chore = Chore(self.visit.clock, self._lesson, then=self._end_lesson, gap=SLOW_MOTION)

    def hurry(self) -> None:
        self.visit.sounds.play(Sound.CLICK)
        self._chore = Chore(self.visit.clock, self._lesson, then=self._end_lesson)

    def activities(self) -> Sequence[Activity]:
        return *super().activities(), self._chore

    def board_changed(self) -> None:
        self.visit.visitor.get_as_far_as(Reach.REMEMBERED, self.name)
