"""What the staff's screens share. Most are lists, in which every job has two buttons, since one may be dead."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from exhibit.core.cabinet import PartName
from exhibit.core.events import Event
from exhibit.core.texts import (
    Caption,
    Phrase,
    action,
    badge,
    body,
    headline,
    item,
    label,
    speech,
    title,
    word,
)
from exhibit.maze.grid import Maze, Slot, Square
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Control, Scene, Touchable

Value = Phrase | str  # a string needs no translating


def decimal(number: float, style: str = "g") -> Value:
    """With the language's own decimal sign."""
    whole, _, fraction = format(number, style).partition(".")
    return word("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def millimetres(number: float, style: str = "g") -> Phrase:
    return label("{number} mm", number=decimal(number, style))


CHOOSE, NEXT = action("Choose"), action("Next")


class Sign(Enum):
    GOOD = auto()
    BAD = auto()
    WARNING = auto()
    NEITHER = auto()


class BarChart(Struct, frozen=True):
    bars: tuple[tuple[Value, int], ...]
    upright: bool = False


Picture = BarChart | Maze | Slot | Square | str | None


class Row(Struct, frozen=True):
    label: Phrase  # an `item`
    blurb: Phrase  # a `body`
    act: Callable[[], object] | None = None
    verb: Phrase = CHOOSE
    value: Value = ""  # a `label`, at the end of the row
    ticked: bool | None = None
    sign: Sign | None = None
    picture: Picture = None  # shown in place of the parts' health
    leads_on: bool = False  # to another screen, and changes nothing

    @property
    def key(self) -> object:
        return self.label, self.value, self.picture


def as_item(value: object) -> Phrase:
    return item("{value}", value=value)


def fitted(tools: Tools, *rows: tuple[PartName, Row]) -> list[Row]:
    """Those of the rows whose part is there."""
    return [row for part, row in rows if tools.cabinet.has(part)]


def onward(verb: Phrase, act: Callable[[], object]) -> Control:
    return Control(verb, go=act, right=act)


class Staff(Scene):
    """One of the staff's screens. Each is made afresh when its row is chosen."""

    INTRODUCTION: Phrase  # which is its row's blurb too
    name = "maintenance"
    title = title("Maintenance")
    staff = True

    def __init__(self, tools: Tools, heading: Phrase, parent: Scene | None) -> None:
        self.tools, self.heading, self._parent = tools, heading, parent

    def caption(self) -> Caption:
        return Caption.of(self.heading, self.INTRODUCTION)

    def controls(self) -> Sequence[Control]:
        return onward(action("Done"), self.back), self.way_back

    @property
    def badge(self) -> Phrase | None:
        return self._parent.badge if self._parent else badge("Key off to leave")

    def back(self) -> None:
        if self._parent:
            self.tools.visit.navigator.show(self._parent)

    @property
    def way_back(self) -> Control:
        return Control(action("Back"), back=self.back, left=self.back)


class Listing(Scene):
    """A list. Its rows are made afresh at each event, and the marker keeps to its row as others come and go."""

    def __init__(self, heading: Phrase, make: Callable[[Listing], Sequence[Row]]) -> None:
        self.heading, self._make = heading, make
        self.rows: Sequence[Row] = ()
        self.index = 0

    @property
    def row(self) -> Row:
        return self.rows[self.index]

    def caption(self) -> Caption:
        row = self.row
        more = []
        if row.ticked is not None:
            more.append(speech("Ticked.") if row.ticked else speech("Not ticked."))
        if isinstance(row.picture, str):
            more.append(as_item(row.picture))
        if isinstance(row.picture, BarChart):
            more += (headline("{entry}: {value}", entry=name, value=n) for name, n in row.picture.bars)
        if row.value:
            named = headline("{entry}: {value}", entry=row.label, value=row.value)
            return Caption(named, row.blurb, tuple(more))
        return Caption.of(row.label, row.blurb, tuple(more))

    def controls(self) -> Sequence[Control]:
        row, down = self.row, partial(self._move, 1)
        if len(self.rows) == 1:
            return (onward(row.verb, row.act),) if row.act else ()
        return (
            onward(row.verb, row.act) if row.act else onward(NEXT, down),
            Control(action("Move"), up=partial(self._move, -1), down=down),
        )

    def touches(self) -> Mapping[str, Touchable]:
        """A tap ticks a box or leads on. Any other row is first marked, to be read about, and a second tap chooses it."""
        table = {}
        for index in range(len(self.rows)):
            table[f"row {index + 1}"] = Touchable(partial(self._tap, index))
            table[f"to row {index + 1}"] = Touchable(partial(self._move, index - self.index))
        return table

    def _tap(self, index: int) -> None:
        again, self.index = index == self.index, index
        if self.row.act and (again or self.row.leads_on or self.row.ticked is not None):
            self.row.act()

    def enter(self) -> None:
        self.tick()

    def hear(self, event: Event) -> None:
        self.tick()

    def tick(self) -> None:
        rows = self._make(self)
        marked = (row.key == self.row.key if self.rows else row.ticked for row in rows)
        self.index = next((index for index, it in enumerate(marked) if it), min(self.index, len(rows) - 1))
        self.rows = rows

    def _move(self, by: int) -> None:
        self.index = (self.index + by) % len(self.rows)


class Page(Listing, Staff):
    """One of the staff's lists."""

    def __init__(
        self, tools: Tools, heading: Phrase, parent: Scene | None, make: Callable[[Page], Sequence[Row]]
    ) -> None:
        Staff.__init__(self, tools, heading, parent)
        Listing.__init__(self, heading, lambda _: make(self))

    def controls(self) -> Sequence[Control]:
        return (*super().controls(), self.way_back) if self._parent else super().controls()

    def opening(
        self, label: Phrase, blurb: Phrase, kind: Callable[[Tools, Phrase, Scene], Scene], value: Value = ""
    ) -> Row:
        show = self.tools.visit.navigator.show
        return Row(label, blurb, lambda: show(kind(self.tools, label, self)), value=value, leads_on=True)

    def listing(
        self, label: Phrase, blurb: Phrase, make: Callable[[Page], Sequence[Row]], value: Value = ""
    ) -> Row:
        return self.opening(label, blurb, partial(Page, make=make), value)

    def confirming(
        self, label: Phrase, blurb: Phrase, act: Callable[[], object], picture: Picture = None
    ) -> Row:
        """The marker starts on Cancel, so that one press too many does no harm."""

        def agree(question: Page) -> None:
            question.back()
            act()

        def answers(question: Page) -> Sequence[Row]:
            cancel = Row(
                item("Cancel"),
                body("Nothing changes. To go ahead, choose the next row."),
                question.back,
                picture=picture,
                leads_on=True,
            )
            return cancel, Row(label, blurb, partial(agree, question), picture=picture)

        return replace(self.listing(label, blurb, answers), picture=picture)
