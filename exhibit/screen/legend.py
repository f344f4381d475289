"""The bottom row: what each live button does, in that button's own shape."""

from functools import lru_cache

from msgspec import Struct

from exhibit.core.events import Button
from exhibit.core.texts import OWN_NAME, Language, Phrase, action, label
from exhibit.screen.layout import TALL_ROW, Area, Layout
from exhibit.screen.lettering import BOLD, CAPITAL, MIDDLE, set_in_type, write
from exhibit.screen.palette import BLUE, DIM, FAINT, FLOOR, GREEN, GROUND, INK, RED
from exhibit.screen.sprites import Box, Disc, Layer, Mark, Polygon, Sprite, Stroke, Text, group
from exhibit.screen.targets import target
from exhibit.visit.dead_buttons import StandIn
from exhibit.visit.scene import Offered

ICON = 56
ROOMY = 24  # between entries
MARGIN = 6  # round each entry of a tall row
POINTER = Polygon(GROUND, ((-17, -3), (2, -3), (2, -11), (18, 0), (2, 11), (2, 3), (-17, 3)))
DEGREES = {Button.RIGHT: 0, Button.UP: 90, Button.LEFT: 180, Button.DOWN: 270}
TRIANGLE = ((-23, 0), (19, -24), (19, 24))
WIDEST_KEY = 150  # 12 mm on a 7-inch screen
HOLD = label("hold")


class Legend(Struct, frozen=True):
    marks: Layer
    gap: float  # between one entry and the next


def _shape(button: Button) -> Mark:
    match button:
        case Button.LISTEN:
            return Box(BLUE, 52, 52, 9).about(0, 0)
        case Button.LANGUAGE:
            return Polygon(INK, ((-32, 0), (0, -30), (32, 0), (0, 30))).at(0, 0)
        case Button.BACK:
            return group(
                Polygon(RED, TRIANGLE).at(0, 0), Stroke(RED, (*TRIANGLE, TRIANGLE[0]), 12).at(0, 0)
            ).at(0, 0)
        case Button.GO:
            return Disc(GREEN, 29).at(0, 0)
    return Disc(INK, 27).at(0, 0)


def _sign(button: Button, code: str) -> Mark:
    match button:
        case Button.LISTEN:
            return Polygon(GROUND, ((-16, -7), (-7, -7), (10, -17), (10, 17), (-7, 7), (-16, 7))).at(1, 0)
        case Button.BACK:
            return Polygon(GROUND, ((-11, 0), (12, -13), (12, 13))).at(0, 0)
        case Button.GO | Button.LANGUAGE:
            text = Text(GROUND, "GO" if button is Button.GO else code[:2].upper(), BOLD, 26)
            return text.at(-text.width / 2, 26 * CAPITAL / 2)
    return POINTER.turned(DEGREES[button]).at(0, 0)


@lru_cache(maxsize=32)
def icon(button: Button, code: str = "", host: Button | None = None) -> Sprite:
    """A dead button's sign is shown on the shape of its `host`."""
    return group(_shape(host or button), _sign(button, code))


@lru_cache(maxsize=16)
def legend(
    layout: Layout,
    language: Language,
    offers: Offered,
    following: Language,
    listening: bool,
    standing: StandIn | None,
    missing: frozenset[Button],
    touch: bool,
) -> Legend:
    marks: list[Mark] = []

    def put(
        buttons: tuple[Button, ...], words: Phrase, tongue: Language, x: float, row: Area, margin: float
    ) -> None:
        """The words count as a part of the last button."""
        held, end = standing is not None and standing.hold in buttons, x + width(buttons, words, tongue)
        for button in buttons:
            host = standing.host if standing and button is standing.dead else None
            reach = end - x if button is buttons[-1] else ICON + 4
            marks.append(icon(button, following.code, host).at(x + ICON / 2, row.y))
            before, after = (margin * (button is outer) for outer in (buttons[0], buttons[-1]))
            marks.append(target(button, Area(x - before, row.top, before + reach + after, row.height)))
            x += ICON + 4
        marks.extend(write(tongue, words, x + 8, row.y + 14 * held, INK, centred=True))
        if held:
            marks.extend(write(language, HOLD, x + 8, row.y - 26, DIM))

    def width(buttons: tuple[Button, ...], words: Phrase, tongue: Language) -> float:
        return len(buttons) * (ICON + 4) + 8 + set_in_type(tongue, words).width

    scenes = [(buttons, words, language) for buttons, words in offers]
    always = [((Button.LISTEN,), action("Quiet") if listening else action("Listen"), language)]
    if following is not language:
        always.append(((Button.LANGUAGE,), OWN_NAME, following))
    given_up = {standing.host} if standing and not standing.shared else set()
    always = [entry for entry in always if entry[0][0] not in missing | given_up]
    entries = scenes + always
    widths = [width(*entry) for entry in entries]
    last = len(scenes) - bool(offers and Button.BACK in offers[-1][0])
    gaps: list[float] = []
    for row, among in zip(layout.legend, _rows(widths, layout.legend, last), strict=True):
        if touch and row.height >= TALL_ROW:
            on_the_left = max(0, len(scenes) - among.start)
            marks += _keys(row, entries[among.start : among.stop], on_the_left, following.code)
            gaps.append(2 * MARGIN)
            continue
        spare = row.width - sum(widths[index] for index in among)
        gaps.append(gap := min(44.0, spare / max(1, len(among))))
        x = row.left
        for index in among:
            if index == max(len(scenes), among[0]):  # Listen and Language keep to the right
                x += spare - gap * (len(among) - 1)
            buttons, words, tongue = entries[index]
            if touch:
                marks.extend(_pad(Area(x, row.top, widths[index], row.height), gap))
            put(buttons, words, tongue, x, row, margin=min(14, gap / 2))
            x += widths[index] + gap
    return Legend(tuple(marks), min(gaps))


def _keys(
    row: Area, entries: list[tuple[tuple[Button, ...], Phrase, Language]], on_the_left: int, code: str
) -> Layer:
    """In a tall row the words go under the icons, which last room for a wide target round each of those."""

    def widths(key: int) -> list[float]:
        return [
            max(key * len(buttons), set_in_type(tongue, words).width + 24) + 2 * MARGIN
            for buttons, words, tongue in entries
        ]

    fitting = (it for key in range(WIDEST_KEY, ICON, -2) if sum(it := widths(key)) <= row.width)
    chosen, x = next(fitting, widths(ICON)), row.left - MARGIN
    marks: list[Mark] = []
    for index, ((buttons, words, tongue), width) in enumerate(zip(entries, chosen, strict=True)):
        x += (row.width + 2 * MARGIN - sum(chosen)) * (index == on_the_left)
        entry, size = Area(x, row.top, width, row.height), (width - 2 * MARGIN, row.height - 6)
        marks += Box(FLOOR, *size, 20).about(entry.x, row.y), Box(FAINT, *size, 20, 2).about(entry.x, row.y)
        for button, place in zip(buttons, entry.columns(len(buttons)), strict=True):
            marks += icon(button, code).at(place.x, row.y - 32), target(button, place)
        marks += write(tongue, words, entry.x, row.y + 34, INK, MIDDLE, centred=True)
        x += width
    return tuple(marks)


def _pad(entry: Area, gap: float) -> Layer:
    """Behind an entry on a touch screen, so that it looks like a button. It takes what room the gap allows."""
    size = entry.width + min(30, gap - 4), entry.height - 4
    return Box(FLOOR, *size, 20).about(entry.x + 2, entry.y), Box(FAINT, *size, 20, 2).about(
        entry.x + 2, entry.y
    )


def _rows(widths: list[float], rows: tuple[Area, ...], split: int) -> list[range]:
    """Which entries go in each row. The second begins at `split` if there is room, so that Back keeps its place."""
    if len(rows) == 1:
        return [range(len(widths))]
    if rows[0].height >= TALL_ROW or sum(widths[:split]) + ROOMY * split > rows[0].width:
        split = min(range(len(widths), -1, -1), key=lambda at: max(sum(widths[:at]), sum(widths[at:])))
    return [range(split), range(split, len(widths))]
