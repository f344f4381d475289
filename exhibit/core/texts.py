"""Things to say, apart from the language that they are said in.

Each text is written where it is used, as `headline("Bump!")` or `unit("move", "moves", n=3)`. Its role
fixes the room that it has on screen (`screen.lettering.ROOMS`), and is its context in the catalogues.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from unicodedata import bidirectional

from msgspec import Struct

from exhibit.maze.grid import EAST, NORTH, SOUTH, WEST, Slot


class Phrase(Struct, frozen=True, cache_hash=True):
    role: str
    text: str
    plural: str | None = None  # used according to the value `n`
    values: tuple[tuple[str, object], ...] = ()  # each a phrase, or anything that needs no translating


class Role(Struct, frozen=True):
    name: str

    def __call__(self, text: str, plural: str | None = None, /, **values: object) -> Phrase:
        return Phrase(self.name, text, plural, tuple(values.items()))


title = Role("title")  # of a screen
tab = Role("tab")  # beside the title
badge = Role("badge")  # between the title and the tabs
headline = Role("headline")  # a caption's first line
body = Role("body")  # the rest of the caption
action = Role("action")  # what a button does
heading = Role("heading")  # of a panel
subheading = Role("subheading")  # of a small panel, or with something beside it
label = Role("label")  # a word or two beside a drawing
count = Role("count")  # after a number, where two stand in half a panel
unit = Role("unit")  # after a number
note = Role("note")  # one short line
line = Role("line")  # one long line
item = Role("item")  # in a menu
card = Role("card")  # a paragraph
word = Role("word")  # goes inside other phrases
speech = Role("speech")  # only ever spoken
printed = Role("printed")  # only ever on paper, where the page gives it its room
wording = Role("wording")  # pairs of `these words=those words`, with ; between them


class Caption(Struct, frozen=True):
    """What is happening now. It is also what Listen says, followed by `more`."""

    headline: Phrase
    body: Phrase
    more: tuple[Phrase, ...] = ()  # what the rest of the picture shows

    @classmethod
    def of(cls, entry: Phrase, blurb: Phrase, more: tuple[Phrase, ...] = ()) -> Caption:
        """Headed by an entry of a menu or a list."""
        return cls(headline("{entry}", entry=entry), blurb, more)


# What each placeholder can stand for, so that texts can be proofed at their longest. Others are numbers.
SAMPLES: dict[str, tuple[object, ...]] = {"square": ("D4",), "other": ("D4",)}


def stands_for(placeholder: str, *samples: object) -> None:
    SAMPLES[placeholder] = SAMPLES.get(placeholder, ()) + samples


TOWARDS = {
    EAST: word("to the east"),
    NORTH: word("to the north"),
    WEST: word("to the west"),
    SOUTH: word("to the south"),
}
stands_for("towards", *TOWARDS.values())


def between(slot: Slot) -> Phrase:
    square, other = slot.between
    return word("between {square} and {other}", square=square, other=other)


stands_for("between", word("between {square} and {other}", square="D4", other="D4"))


class Fonts(Struct, frozen=True, cache_hash=True):
    """A letter that a face lacks comes from the first of its spares that has it."""

    regular: str
    bold: str
    spare_regular: tuple[str, ...] = ()
    spare_bold: tuple[str, ...] = ()

    def faces(self, bold: bool) -> tuple[str, ...]:
        return (self.bold, *self.spare_bold) if bold else (self.regular, *self.spare_regular)


def english_form(n: int) -> int:
    return int(n != 1)


FOR_TOUCH = wording(
    "press Go=touch Go; press Back=touch the Back triangle; press Left=touch the left arrow; press Right=touch the right arrow; "
    "press Up=touch the up arrow; press Down=touch the down arrow; press Right to do it, at the mark=touch the mark; "
    "the arrow buttons move the marker.=or draw walls and drag things with your finger.; arrow buttons=arrows; "
    "press any button=touch the screen; press to start=touch to start; a firm press=a touch; "
    "keep the Back triangle pressed=keep a finger on Back; or Down=or the down arrow; "
    "press Back to choose one=touch one to try it; press Back for these=touch its middle for these"
)


SPACED = r"(?=\w)[\0-\u2e7f]"  # a letter of a script that has spaces between its words
WORD_EDGE = rf"(?:(?<!{SPACED})|(?!{SPACED}))"


def pairs_in(text: str) -> Iterator[tuple[str, str]]:
    """Of a text such as `one=another; this=that`. A pair that lacks a side is left out."""
    for pair in text.split(";"):
        old, _, new = map(str.strip, pair.partition("="))
        if old and new:
            yield old, new


@lru_cache(maxsize=16)
def _rewording(pairs: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern that finds the old words, and the new words for each."""
    swaps = {
        " ".join((case(old[0]) + old[1:]).split()): case(new[0]) + new[1:]
        for old, new in pairs_in(pairs)
        for case in (str.lower, str.upper)
    }
    olds = "|".join(r"\s".join(map(re.escape, old.split())) for old in sorted(swaps, key=len, reverse=True))
    return re.compile(f"{WORD_EDGE}(?:{olds}){WORD_EDGE}"), swaps


@lru_cache(maxsize=2048)
def reworded(text: str, pairs: str) -> str:
    """Whole words are replaced, the longest match first. A capital at the start carries over."""
    olds, swaps = _rewording(pairs)
    return olds.sub(lambda found: swaps[" ".join(found[0].split())], text) if swaps else text


def without_mention(text: str, names: Sequence[str]) -> str:
    """A name counts with its capital, so not as a sentence's first word: “press Back”, but not “Back to it”."""
    mention = rf"\w.*{WORD_EDGE}(?:{'|'.join(map(re.escape, names))}){WORD_EDGE}"
    return "".join(it for it in re.split("(?<=[.!?。！？])", text) if not re.search(mention, it)).strip()


@lru_cache(maxsize=8)
def without_buttons(language: Language, names: tuple[Phrase, ...]) -> Language:
    return replace(language, missing_buttons=names) if names else language


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    fonts: Fonts
    texts: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)  # forms by role and text
    form: Callable[[int], int] = english_form
    touch: bool = False  # texts are written for buttons, and then reworded `FOR_TOUCH`
    as_written: frozenset[tuple[str, str]] = frozenset()  # by role and text: those too long once reworded
    missing_buttons: tuple[Phrase, ...] = ()  # their names; a caption loses each sentence that has one

    def for_touch(self) -> Language:
        return replace(self, touch=True)

    @cached_property
    def right_to_left(self) -> bool:
        """As its own name runs."""
        return any(bidirectional(letter) in ("R", "AL") for letter in self.say(OWN_NAME))

    def say(self, phrase: Phrase) -> str:
        """The phrase in this language, or in English where there is no translation."""
        if self.touch and (phrase.role, phrase.text) in self.as_written:
            return replace(self, touch=False).say(phrase)
        values = dict(phrase.values)
        forms = self.texts.get((phrase.role, phrase.text))
        if phrase.plural is None:
            text = forms[0] if forms else phrase.text
        else:
            n = values["n"]
            assert isinstance(n, int)
            text = forms[self.form(n)] if forms else phrase.text if n == 1 else phrase.plural
        text = text.format_map(
            {name: self.say(v) if isinstance(v, Phrase) else v for name, v in values.items()}
        )
        if self.missing_buttons and phrase.role == body.name:
            text = without_mention(
                text, [self.say(name) if forms else name.text for name in self.missing_buttons]
            )
        if not self.touch or phrase == FOR_TOUCH:
            return text
        return reworded(text, self.say(FOR_TOUCH) if forms else FOR_TOUCH.text)


OWN_NAME = action("English")  # each catalogue gives its language's own name here
