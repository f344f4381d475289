"""Sets phrases in type, each within the room that its role gives it."""

from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from assets import FOLDER
from exhibit.core.texts import Fonts, Language, Phrase
from exhibit.screen.fonts import has_glyph
from exhibit.screen.palette import INK, Colour
from exhibit.screen.sprites import Layer, Letters, Mark, Text
from exhibit.screen.wrapping import ISOLATED, unbroken, wrapped

MONO = str(FOLDER / "fonts" / "IBMPlexMono-Medium.ttf")
BOLD = str(FOLDER / "fonts" / "AtkinsonHyperlegibleNext-Bold.ttf")
REGULAR = str(FOLDER / "fonts" / "AtkinsonHyperlegibleNext-Regular.ttf")
SMALLEST = 26  # capitals of 4.8 mm on a 24-inch screen
CAPITAL = 0.67  # of the size
HEADROOM = 0.4  # of the size: how far tall scripts may reach beyond a room's lines, above and below together
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0


class Room(Struct, frozen=True):
    """Type shrinks from `size` to `smallest` until the text fits."""

    width: int
    size: int
    smallest: int = SMALLEST
    lines: int = 1
    bold: bool = False
    leading: float = 1.26
    on_two_lines: int | None = None  # the largest size for a text that needs more than one line

    def narrowed(self, width: int) -> "Room":
        """What it loses in width is made up for in lines."""
        if width >= self.width:
            return self
        return replace(self, width=width, lines=self.lines * self.width // width + 2)


ROOMS = {
    "title": Room(530, 46, 34, bold=True),
    "badge": Room(290, 27),
    "tab": Room(190, 32),
    "headline": Room(880, 46, 34, bold=True),
    "body": Room(880, 34, 30, lines=3),
    "action": Room(170, 31, lines=2, leading=1.04, on_two_lines=27),
    "heading": Room(270, 32, bold=True),
    "subheading": Room(212, 32, bold=True),
    "count": Room(112, 28),
    "label": Room(150, 28),
    "unit": Room(270, 28),
    "note": Room(520, 28),
    "line": Room(880, 30),
    "item": Room(490, 35, 28),
    "card": Room(1040, 40, 32, lines=8, leading=1.34),
}
# The least that the menu has for an `item` beside a large picture and under a small one, and an upright card.
TILE, SMALL_TILE = Room(252, 35, 28, lines=3), Room(168, 35, 28, lines=2)
UPRIGHT_CARD = ROOMS["card"].narrowed(920)


class Setting(Struct, frozen=True):
    lines: tuple[Text, ...]
    size: int
    leading: float  # from one baseline to the next
    width: int
    fits: bool

    def marks(
        self, colour: Colour, x: float, baseline: float, align: float = LEFT, column: float = 0
    ) -> Layer:
        """Lines that run from right to left end together: at the far side of a `column`, if there is one."""
        marks = []
        for row, line in enumerate(self.lines):
            flush_right = line.right_to_left and align == LEFT
            left = x + max(column, self.width) - line.width if flush_right else x - line.width * align
            marks.append(replace(line, colour=colour).at(left, baseline + self.leading * row))
        return tuple(marks)


@lru_cache(maxsize=1024)
def fit(text: str, room: Room, fonts: Fonts, right_to_left: bool = False) -> Setting:
    """A text that is too wide in the museum's font is tried in the next, as far as ours."""
    faces, ours = fonts.faces(room.bold), BOLD if room.bold else REGULAR
    letters = "".join(filter(str.isalpha, text))
    if letters and letters.isascii():  # English takes its punctuation from a font that has its letters
        faces = tuple(sorted(faces, key=lambda face: not has_glyph(face, "e")))
    setting = _shrunk(text, room, faces, right_to_left)
    for face in faces[1 : faces.index(ours) + 1] if ours in faces and not setting.fits else ():
        if (other := _shrunk(text, room, (face, *faces), right_to_left)).fits:
            return other
    return setting


def _shrunk(text: str, room: Room, faces: tuple[str, ...], right_to_left: bool) -> Setting:
    for size in range(room.size, room.smallest - 1, -1):
        lines = tuple(wrapped(text, faces, size, room.width, right_to_left))
        width = max(line.width for line in lines)
        allowed = room.lines if size <= (room.on_two_lines or size) else 1
        if len(lines) <= allowed and width <= room.width:
            leading, height = _spacing(lines, size * room.leading)
            if height <= room.size * (room.lines * room.leading + HEADROOM):
                return Setting(lines, size, leading, width, fits=True)
    last = unbroken(lines[: room.lines][-1].text + "…", faces, size, right_to_left)
    return Setting((*lines[: room.lines - 1], last), size, size * room.leading, width, fits=False)


def _spacing(lines: tuple[Text, ...], usual: float) -> tuple[float, float]:
    """The leading at which no line's ink touches the next one's, and the height of it all."""
    if not any(line.spans for line in lines):
        return usual, usual * len(lines)
    inks = [ink_of(line) for line in lines]
    leading = max([usual, *(depth + rise for (_, depth), (rise, _) in pairwise(inks))])
    return leading, leading * (len(lines) - 1) + inks[0][0] + inks[-1][1]


def ink_of(line: Text) -> tuple[int, int]:
    """How far it reaches above its baseline, and below."""
    reaches = [_reach(span, line.size) for span in line.spans or [Letters(line.text, line.font)]]
    return max(rise for rise, _ in reaches), max(depth for _, depth in reaches)


@lru_cache(maxsize=4096)
def _reach(span: Letters, size: int) -> tuple[int, int]:
    painting, _, top = span.paint(INK, size, 1)
    ink = painting.get_bounding_rect().move(0, top)
    return (-ink.top, ink.bottom) if ink else (0, 0)


def _isolated(phrase: Phrase) -> Phrase:
    """So that −3 keeps its sign in front, and “C3: 5” does not read as one piece of Latin."""

    def value(name: str, given: object) -> object:
        if isinstance(given, Phrase):
            return _isolated(given)
        return given if name == "n" or str(given)[:1].isdigit() else ISOLATED.format(given)

    return replace(phrase, values=tuple((name, value(name, given)) for name, given in phrase.values))


def _is_translated(language: Language, phrase: Phrase) -> bool:
    """One that only passes another on, as “{entry}” does, goes by that one."""
    if len(phrase.values) == 1 and phrase.text == f"{{{phrase.values[0][0]}}}":
        return isinstance(inner := phrase.values[0][1], Phrase) and _is_translated(language, inner)
    return (phrase.role, phrase.text) in language.texts


def set_in_room(language: Language, phrase: Phrase, room: Room) -> Setting:
    leftwards = language.right_to_left and _is_translated(language, phrase)
    return fit(language.say(_isolated(phrase) if leftwards else phrase), room, language.fonts, leftwards)


def set_in_type(language: Language, phrase: Phrase) -> Setting:
    return set_in_room(language, phrase, ROOMS[phrase.role])


@lru_cache(maxsize=512)
def write(
    language: Language,
    phrase: Phrase,
    x: float,
    y: float,
    colour: Colour = INK,
    align: float = LEFT,
    centred: bool = False,
    width: int | None = None,
    lines: int | None = None,
    column: float = 0,
) -> Layer:
    """`y` is the middle of the first line's capitals or, if `centred`, of all the lines.

    `width` and `lines` limit its role's room. Prose has a `column`, at whose right edge Hebrew and Arabic begin.
    """
    room = ROOMS[phrase.role].narrowed(width) if width else ROOMS[phrase.role]
    setting = set_in_room(language, phrase, replace(room, lines=lines) if lines else room)
    baseline = y + setting.size * CAPITAL / 2 - (centred * setting.leading * (len(setting.lines) - 1) / 2)
    return setting.marks(colour, x, baseline, align, column)


@lru_cache(maxsize=1024)
def figure(
    value: object,
    x: float,
    y: float,
    size: int,
    colour: Colour = INK,
    align: float = LEFT,
    spares: tuple[str, ...] = (),
) -> Mark:
    """A number, a square's name or anything else that needs no translating. `y` is its middle.

    A message that may quote the museum's words has `spares`, the faces for letters that ours lacks.
    """
    text = replace(unbroken(str(value), (MONO, *spares), size), colour=colour)
    return text.at(x - text.width * align, y + size * 0.35)
