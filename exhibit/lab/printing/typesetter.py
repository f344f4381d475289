"""Sets the texts of one page in one language, with the screen's own lettering, and notes what it cannot set."""

from collections.abc import Iterator

from msgspec.structs import replace

from exhibit.core.content import Artwork, Museum
from exhibit.core.texts import Language, Phrase, printed
from exhibit.lab.printing.patches import (
    COLUMN,
    GREY,
    GUTTER,
    WIDTH,
    Patch,
    beside,
    boxed,
    line_to_write_on,
    rule,
    stack,
)
from exhibit.screen.artwork import Photo
from exhibit.screen.lettering import BOLD, CAPITAL, LEFT, MIDDLE, MONO, Room, ink_of, set_in_room
from exhibit.screen.palette import AMBER, BLACK, GROUND, PAPER, Colour, contrast
from exhibit.screen.sprites import Disc, Mark, Text
from exhibit.screen.wrapping import flaw_in

BODY, SMALL = 36, 29  # 10 and 8 points
ANY_LINES = 99  # the page's own height is the limit


class Typesetter:
    """`scale` shrinks all type alike. A row runs the way that the language does."""

    def __init__(self, language: Language, museum: Museum, scale: float = 1) -> None:
        self.language, self.museum, self._scale = language, museum, scale
        self.phrases: list[Phrase] = []  # all that it has set
        self.objections: list[str] = []

    def text(
        self,
        phrase: Phrase,
        width: float = COLUMN,
        size: int = BODY,
        *,
        bold: bool = False,
        colour: Colour = BLACK,
        lines: int = ANY_LINES,
        centred: bool = False,
    ) -> Patch:
        """One with a limit on its `lines` may shrink by a quarter to keep it."""
        size = round(size * self._scale)
        smallest = size if lines == ANY_LINES else size * 3 // 4
        room = Room(int(width), size, smallest, lines, bold, leading=1.12 if size > 80 else 1.28)
        language, said = self.language, self.language.say(phrase)
        setting = set_in_room(language, phrase, room)
        self.phrases += _within(phrase)
        if flaw := flaw_in(said, language.fonts.faces(bold)):
            self.objections.append(f"{flaw}, for “{said}”")
        elif not setting.fits:
            self.objections.append(f"“{said}” is too long for its place, which is {width / 10:.0f} mm wide")
        baseline = max((setting.leading + setting.size * CAPITAL) / 2, _reach(setting.lines[0])[0])
        below = max((setting.leading - setting.size * CAPITAL) / 2, _reach(setting.lines[-1])[1])
        marks = setting.marks(colour, centred * width / 2, baseline, MIDDLE if centred else LEFT, width)
        return Patch(width, baseline + setting.leading * (len(setting.lines) - 1) + below, marks)

    def tag(self, phrase: Phrase, most: float, size: int = BODY, *, bold: bool = False) -> Patch:
        """One line, and no wider than its words."""
        patch = self.text(phrase, most, size, bold=bold, lines=1)
        [line] = patch.marks
        assert isinstance(line.sprite, Text)
        return Patch(line.sprite.width, patch.height, (replace(line, x=0),))

    def row(self, *patches: Patch, gap: float = GUTTER, centred: bool = False) -> Patch:
        return beside(*patches[:: -1 if self.language.right_to_left else 1], gap=gap, centred=centred)

    def flush(self, patch: Patch, width: float) -> Patch:
        """At the side of that width where lines begin."""
        return self.row(patch, Patch(width - patch.width, 0), gap=0)

    def titled(self, title: Phrase, text: Phrase, width: float = COLUMN, size: int = BODY) -> Patch:
        return stack(self.text(title, width, size, bold=True), self.text(text, width, size), gap=0)

    def section(self, heading: Phrase, *patches: Patch, width: float = COLUMN) -> Patch:
        return stack(stack(self.text(heading, width, 46, bold=True), rule(width), gap=4), *patches)

    def numbered(self, number: int, patch: Patch, size: int = BODY) -> Patch:
        """It is wider than the patch by twice `size`."""
        radius, middle = size * self._scale * 0.66, size * self._scale * 0.64
        x = size * 2 - radius if self.language.right_to_left else radius
        badge = Disc(BLACK, radius).at(x, middle), sign(number, x, middle, round(radius * 1.4), PAPER)
        return self.row(Patch(size * 2, 0, badge), patch, gap=0)

    def steps(self, *steps: Phrase, first: int = 1, width: float = COLUMN) -> Patch:
        patches = (self.text(step, width - 2 * BODY) for step in steps)
        return stack(*(self.numbered(number, patch) for number, patch in enumerate(patches, first)))

    def head(self, title: Phrase, aside: Patch | None = None) -> Patch:
        aside = aside or Patch(0, 0)
        name = self.text(title, WIDTH - aside.width - GUTTER, 92, bold=True, lines=1)
        return stack(self.row(name, aside, centred=True), self.band(), gap=14)

    def band(self) -> Patch:
        return rule(WIDTH, 14, self.museum.accent or AMBER)

    def name_to_fill_in(self) -> Patch:
        return stack(line_to_write_on(440, 60), self.small(printed("Name"), 440), gap=4)

    def questions(self, *asked: Phrase) -> Patch:
        """Side by side, with lines for the answers."""
        lines = stack(line_to_write_on(COLUMN), line_to_write_on(COLUMN), gap=10)
        return stack(
            self.row(*(self.text(it, bold=True) for it in asked)), self.row(*(lines for _ in asked)), gap=0
        )

    def small(self, phrase: Phrase, width: float = COLUMN) -> Patch:
        return self.text(phrase, width, SMALL, colour=GREY)

    def signature(self, width: float, height: float, size: int) -> Patch:
        """The museum's logo and name. It has no height if there is neither."""
        parts = [_logo(self.museum.logo, width * 0.4, height)] if self.museum.logo else []
        if self.museum.name:
            room = width - sum(part.width + size for part in parts)
            parts.append(self.tag(self.museum.name, room, size, bold=True))
        return self.flush(self.row(*parts, gap=size, centred=True), width) if parts else Patch(width, 0)

    def foot(self, note: Phrase) -> Patch:
        return self.row(self.small(note), self.signature(COLUMN, 80, SMALL), centred=True)


def sign(value: object, x: float, y: float, size: int, colour: Colour = BLACK, face: str = BOLD) -> Mark:
    """A number or a square's name, about its middle."""
    text = Text(colour, str(value), face, size)
    return text.at(x - text.width / 2, y + size * CAPITAL / 2)


def command(words: str, width: float = COLUMN) -> Patch:
    """To be typed as it stands."""
    return boxed(Patch(width - 28, 34, (Text(BLACK, words, MONO, 29).at(4, 27),)), 14)


def _reach(line: Text) -> tuple[int, int]:
    """How far its ink goes above and below the baseline, if its script may be taller than Latin."""
    return ink_of(line) if line.spans else (0, 0)


def _within(phrase: Phrase) -> Iterator[Phrase]:
    yield replace(phrase, values=())
    for _, value in phrase.values:
        if isinstance(value, Phrase):
            yield from _within(value)


def _logo(logo: Artwork, width: float, height: float) -> Patch:
    """One that is cut out and light, as for the screen, is put on a dark plate."""
    pixels = [logo.pixels[at : at + 4] for at in range(0, len(logo.pixels), 4 * 97)]
    inked = [(red, green, blue) for red, green, blue, alpha in pixels if alpha > 127]
    lost = sum(contrast(ink, PAPER) < 1.6 for ink in inked)
    is_light = not logo.dark and len(inked) < 0.9 * len(pixels) and lost > 0.2 * len(inked)
    margin = is_light * height * 0.14
    scale = min((width - 2 * margin) / logo.width, (height - 2 * margin) / logo.height)
    photo = Photo(PAPER, logo, *(max(1, round(side * scale)) for side in (logo.width, logo.height)))
    patch = Patch(photo.width, photo.height, (photo.at(0, 0),))
    return boxed(patch, margin, GROUND) if margin else patch
