"""Reading a page of print, and teaching from one: the two things that the command does with it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from exhibit.stations.reader.font import HEIGHT, WIDTH, glyphs
from exhibit.stations.reader.printed.aligning import trimmed
from exhibit.stations.reader.printed.focusing import STRANGE, Focus, focus_on
from exhibit.stations.reader.printed.lines import Line, usual_tall
from exhibit.stations.reader.printed.reading import ReadLine, laid_out, rows_of
from exhibit.stations.reader.printed.strips import ALIKE, MARGIN, TALL, Lens, differences, strip_of
from exhibit.stations.reader.printed.teaching import cut_up, slant_of, typeface_of
from exhibit.stations.reader.printed.typeface import Letter, Typeface
from exhibit.stations.reader.reader import Reader, stacked
from exhibit.stations.reader.transcript import Transcript, Unreadable, mistakes

# A character is in doubt if it leaves this share of its squared ink, and so many times its line's usual share
DOUBT, DOUBT_TIMES, ALWAYS_DOUBT = 0.06, 3, 0.15
# A page is refused with more than this share of doubts in all, or in most of its lines
MOST_DOUBTS, USUAL_DOUBTS = 0.2, 0.05
SAME_TYPEFACE = 0.01  # a page is in a known typeface if no more of the characters that it knows are misread
SMALL_PRINT = 13  # pixels in a tall letter, at about 18 to the em
MOST_TYPEFACES, MOST_NETWORKS = 12, 500
MOST_TAUGHT, LONGEST_LINE = 20_000, 400  # characters on a page that is taught, and in one of its lines


class Taught(Struct, frozen=True, eq=False):
    """What came of teaching a page. The typeface that it made or changed comes first."""

    typefaces: list[Typeface]
    before: list[int]  # the mistakes in each line
    after: list[int]
    made: int  # networks
    destroyed: int


def _dot_typeface(reader: Reader) -> Typeface:
    """The reader's own font, for pages that have been cropped, padded or resized. Each glyph means what it was taught."""
    pictures = stacked(glyphs().values(), WIDTH * HEIGHT)[1:]
    signs = [reader.signs[winner] for winner in reader.winners(pictures)[0]]
    cap, zoom = HEIGHT - 2, 4  # a square cell of `cap` dots becomes TALL columns
    cells = np.pad(pictures.reshape(-1, HEIGHT, WIDTH), ((0, 0), (0, 0), (1, 1)))
    ink = np.hstack(list(cells)).repeat(zoom, axis=0).repeat(zoom, axis=1)
    strip = strip_of(Line(ink, 0, 0, cap * zoom, cap * zoom), Lens(cap * zoom), slant=0)[MARGIN:]
    dot, letters = TALL / cap, []
    for number, sign in enumerate(signs):
        weights, offset = trimmed(strip[number * TALL : (number + 1) * TALL])
        letters.append(Letter(sign, weights, offset - dot / 2, TALL - offset - len(weights) - dot / 2))
    return Typeface(tuple(letters), space=(WIDTH + 1) * dot, fixed_pitch=True)


def read(lines: Sequence[Line], typefaces: Sequence[Typeface], reader: Reader) -> Transcript:
    transcript = _transcript(rows_of(lines, typefaces, [_dot_typeface(reader)]))
    doubts = Counter(line for line, _ in transcript.doubts)
    usual = median(doubts[number] / len(line) for number, line in enumerate(transcript.lines) if line)
    if doubts.total() > MOST_DOUBTS * transcript.length or (doubts.total() > 10 and usual > USUAL_DOUBTS):
        tall = usual_tall(lines)
        small = f". Its letters are also only {tall:.0f} pixels tall" if tall < SMALL_PRINT else ""
        raise Unreadable(
            "not a page of text in a typeface that it knows, the right way up; "
            f"`theseus reader teach` learns a typeface from one page and its text{small}"
        )
    return transcript


def _transcript(rows: Sequence[ReadLine]) -> Transcript:
    lines, doubts = [], []
    for number, characters in enumerate(laid_out(rows)):
        usual = median(character.misfit for character in characters) if characters else 0
        most = min(DOUBT + DOUBT_TIMES * usual, ALWAYS_DOUBT) if usual < STRANGE else 0
        line = ""
        for character in characters:
            line += " " * character.spaces
            if character.misfit > most:
                doubts.append((number, len(line)))
            line += character.sign
        lines.append(line)
    return Transcript(lines, doubts)


def teach(lines: Sequence[Line], text: Sequence[str], typefaces: Sequence[Typeface]) -> Taught:
    """A page in a known typeface adds to it. Any other makes a new one."""
    numbers = [number for number, line in enumerate(text, 1) if line.strip()]
    texts = [text[number - 1].strip() for number in numbers]
    _check(lines, texts, numbers)
    focus = focus_on(lines, typefaces) if typefaces else None
    before = mistakes(_transcript(rows_of(lines, [focus.typeface])).lines if focus else [], texts)
    known = focus.typeface if focus and _is_known(focus, texts, sum(before)) else None
    tall = usual_tall(lines)
    usual = focus.lens if focus and known else Lens(tall)
    lenses = [
        replace(usual, tall=usual.tall * _size(line.tall / tall, words))
        for line, words in zip(lines, texts, strict=True)
    ]
    slant = known.slant if known else slant_of(lines, lenses)
    strips = [strip_of(line, lens, slant, blur=0) for line, lens in zip(lines, lenses, strict=True)]
    learned = typeface_of(cut_up(strips, texts), slant)
    typeface = _joined(known, learned) if known else learned
    others = [other for other in typefaces if other is not known]
    if len(others) >= MOST_TYPEFACES or len(typeface.letters) > MOST_NETWORKS:
        raise Unreadable(
            f"it can keep {MOST_TYPEFACES} typefaces of {MOST_NETWORKS} networks, and this would make more"
        )
    after = mistakes(_transcript(rows_of(lines, [typeface])).lines, texts)
    for number, words, count in zip(numbers, texts, after, strict=False):
        if count > max(4, 0.3 * len(words)):
            raise Unreadable(
                f"line {number} does not match the page: {count} of its {len(words)} characters look otherwise"
            )
    old, new = set(known.letters if known else ()), set(typeface.letters)
    return Taught([typeface, *others], before, after, len(new - old), len(old - new))


def _is_known(focus: Focus, texts: Sequence[str], misread: int) -> bool:
    """Each character that the typeface lacks may cost two mistakes."""
    text, signs = "".join(texts), {" ", *(letter.sign for letter in focus.typeface.letters)}
    lacking = sum(sign not in signs for sign in text)
    return focus.misfit < STRANGE * 0.6 and misread <= 2 * lacking + SAME_TYPEFACE * len(text)


def _check(lines: Sequence[Line], texts: Sequence[str], numbers: Sequence[int]) -> None:
    if not texts or len(texts) != len(lines):
        raise Unreadable(
            f"it has {len(texts)} lines of text, and the page has {len(lines)} of print; "
            "give every line, broken as on the page"
        )
    if sum(map(len, texts)) > MOST_TAUGHT or max(map(len, texts)) > LONGEST_LINE:
        raise Unreadable(f"a page to teach may have {MOST_TAUGHT:,} characters, and {LONGEST_LINE} in a line")
    for number, words, line in zip(numbers, texts, lines, strict=True):
        if strange := [sign for sign in words if not sign.isprintable()]:
            raise Unreadable(f"line {number}: {strange[0]!r} cannot be printed")
        usual_width = line.ink.shape[1] / usual_tall(lines) / len(words.replace(" ", ""))
        if not 0.2 < usual_width < 2 * LONGEST_LINE / len(words):
            raise Unreadable(f"line {number} does not match the page: it is too long or too short")


def _size(ratio: float, words: str) -> float:
    """A heading or a footnote has a size of its own. A line with few tall letters only seems to."""
    tall = sum(sign.isupper() or sign in "bdfhkl" for sign in words) / len(words)
    return ratio if ratio > 1.13 or (ratio < 0.87 and tall > 0.2) else 1.0


def _joined(known: Typeface, learned: Typeface) -> Typeface:
    """Networks are made for pictures that are new, and destroyed if their picture has been given another sign."""
    alike = differences(known.pictures, learned.pictures) < ALIKE
    same = np.equal.outer(*([letter.sign for letter in it.letters] for it in (known, learned)))
    fresh = ~(alike & same).any(axis=0)
    overruled = alike[:, fresh].any(axis=1) & ~same.any(axis=1)
    kept = [known.letters[number] for number in np.flatnonzero(~overruled)]
    made = [learned.letters[number] for number in np.flatnonzero(fresh)]
    return replace(known, letters=(*kept, *made))
