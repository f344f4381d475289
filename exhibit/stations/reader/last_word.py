"""Subsumption, shown: three layers answer, and the highest that speaks has the last word."""

from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, Phrase, action, body, headline, speech, title
from exhibit.stations.reader.board import NEXT_TO, picture_of
from exhibit.stations.reader.drawings import EXAMPLES
from exhibit.stations.reader.easel import Easel, Showing, named
from exhibit.stations.reader.layers import Level, Variations, answers, last_word
from exhibit.stations.reader.tour import TANGLE
from exhibit.visit.scene import Control, Touchable
from exhibit.visit.visit import Visit

MEANT = "T"  # the letter that the examples are of
NEAT = EXAMPLES[MEANT]
SLIPS = tuple(NEAT | {slot} for slot in sorted(frozenset().union(*map(NEXT_TO.__getitem__, NEAT)) - NEAT))
# The layers that can be switched off, and their targets.
SWITCHES = {Level.REFLEX: "reflex", Level.VARIATIONS: "variations"}


def _misread(said: Mapping[Level, str]) -> bool:
    """The letters are wrong, and there is no network for this variation."""
    return Level.VARIATIONS not in said and said.get(Level.LETTERS, MEANT) != MEANT


class LastWord(Easel):
    name = "layers"
    title = title("The last word")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, NEAT)
        self.variations = Variations.none()
        self.off: frozenset[Level] = frozenset()
        self._stop = 0
        self.look()

    def look(self) -> None:
        self.said = answers(self.school.reader, self.variations, self.drawing)

    @property
    def _misled(self) -> bool:
        return self.showing is Showing.EXAMPLE and self.drawing in SLIPS and _misread(self.said)

    @property
    def speaker(self) -> Level | None:
        return last_word(self.said, self.off)

    def explain(self) -> Caption:
        match self.speaker:
            case Level.REFLEX:
                top = headline("The reflex has the last word.")
                words = body(
                    "It only counts walls. With none, or too many, there is no sign, whatever the networks guess."
                )
            case Level.VARIATIONS:
                top = headline("A variation has the last word.")
                words = body(
                    "A new network for each variation was Kearsley’s remedy for noise. But each knows just one picture."
                )
            case _:
                top, words = headline("The letters have the last word."), self._of_the_letters()
        return Caption(top, self.how_to_draw if self.cursor else words, self._spoken())

    def _of_the_letters(self) -> Phrase:
        if self.said.keys() & self.off:
            return body(
                "A higher layer would override them, but it is switched off. They never stopped answering."
            )
        if self._misled:
            return body(
                "This is meant to be a T, but one wall misleads them. Press Go to give this variation its own network."
            )
        return body(
            "Three layers look at the drawing, each on its own. The highest one that speaks overrides the rest."
        )

    def _spoken(self) -> tuple[Phrase, ...]:
        spoken = []
        if Level.REFLEX in self.said:
            spoken.append(speech("The reflex says that this is no sign."))
        if variation := self.said.get(Level.VARIATIONS):
            spoken.append(speech("A variation says {sign}.", sign=named(variation)))
        if guess := self.said.get(Level.LETTERS):
            spoken.append(speech("The letters say {sign}.", sign=named(guess)))
        return tuple(spoken)

    def choices(self) -> Sequence[Control]:
        go = Control(action("Next example"), go=self._next)
        if self.learning:
            return (go,)
        if self._misled:
            go = Control(action("Correct it"), go=self._correct)
        if (speaker := self.speaker) in SWITCHES:
            return go, Control(action("Layer off"), up=partial(self._switch, self.off | {speaker}))
        if self.off:
            return go, Control(action("Layers on"), up=partial(self._switch, frozenset()))
        return (go,)

    def touches(self) -> Mapping[str, Touchable]:
        switches = {
            name: Touchable(partial(self._switch, self.off ^ {level})) for level, name in SWITCHES.items()
        }
        return {**super().touches(), **switches}

    def _switch(self, off: frozenset[Level]) -> None:
        self.off = off
        self.visit.sounds.play(Sound.CLICK)

    def _next(self) -> None:
        """A neat letter, two slips that it really misreads, and a tangle."""
        self._stop = (self._stop + 1) % 4
        misread = (it for it in SLIPS if _misread(answers(self.school.reader, self.variations, it)))
        slip = next(misread, SLIPS[0])
        self._switch(frozenset())
        self.show((NEAT, slip, slip, TANGLE)[self._stop], Showing.EXAMPLE)
        self.visit.visitor.get_as_far_as(Reach.EXPLORED, "reader")

    def _correct(self) -> None:
        self.variations = self.variations.taught(picture_of(self.drawing).reshape(1, -1), [MEANT])
        self.off = frozenset()
        self.look()
        self.visit.sounds.play(Sound.YES)
        self.visit.visitor.get_as_far_as(Reach.TRICKED, "reader")
