"""Doing without what is broken. Each is undone by the press that did it."""

from collections.abc import Iterable, Sequence, Sized
from functools import partial

from exhibit.core.cabinet import PartName
from exhibit.core.events import Button
from exhibit.core.texts import Phrase, action, body, item
from exhibit.maze.grid import EMPTY_BOARD, Slot
from exhibit.pages.staff.messages import Switch, name_of
from exhibit.pages.staff.pages import Page, Row, as_item, fitted
from exhibit.pages.staff.tools import Tools

ONE_BUTTON = body("A ticked button is ignored, and another stands in for it. Only one can be ticked.")
READ_AS_EMPTY = body("Those that are ticked count as empty. Leave them empty, and tape them over.")


def _verb(unused: bool) -> Phrase:
    return action("Use again") if unused else action("Take out of use")


def _can_spare(tools: Tools, switch: Switch) -> bool:
    """Any two buttons can be dead and staff still reach every list. A third could lock them out."""
    others = set(tools.dead_buttons.all) - tools.choices.chosen.unused_buttons - {switch}
    return not isinstance(switch, Button) or len(others) < 2


def _toggle(tools: Tools, switch: Switch) -> None:
    choices = tools.choices.chosen
    if isinstance(switch, Button):
        tools.choose(unused_buttons=frozenset({switch}) - choices.unused_buttons)
    elif isinstance(switch, Slot):
        tools.choose(unused_slots=choices.unused_slots ^ {str(switch)})
    else:
        tools.choose(unused_jacks=choices.unused_jacks ^ {str(switch)})


def without_switch(tools: Tools, switch: Switch) -> Row:
    choices = tools.choices.chosen
    unused = str(switch) in {*choices.unused_buttons, *choices.unused_slots, *choices.unused_jacks}
    blurb, place = (ONE_BUTTON, None) if isinstance(switch, Button) else (READ_AS_EMPTY, switch)
    toggle = partial(_toggle, tools, switch) if unused or _can_spare(tools, switch) else None
    return Row(as_item(name_of(switch)), blurb, toggle, _verb(unused), ticked=unused, picture=place)


def without_board(tools: Tools) -> Row:
    unused = tools.choices.chosen.without_board
    return Row(
        item("Run without the board"),
        body("When ticked, visitors change the maze with the buttons, and every run is on the screen."),
        partial(tools.choose, without_board=not unused),
        _verb(unused),
        ticked=unused,
    )


def workaround_rows(page: Page) -> Sequence[Row]:
    tools, choices = page.tools, page.tools.choices.chosen

    def family(name: Phrase, blurb: Phrase, switches: Iterable[Switch], unused: Sized) -> Row:
        return page.listing(
            name, blurb, lambda _: [without_switch(tools, it) for it in switches], str(len(unused))
        )

    without_finger = Row(
        item("Run without the finger"),
        body("When ticked, every run is on the screen. The finger moves only for staff."),
        partial(tools.choose, without_finger=not choices.without_finger),
        _verb(choices.without_finger),
        ticked=choices.without_finger,
    )
    return fitted(
        tools,
        (PartName.FINGER, without_finger),
        (PartName.BOARD, without_board(tools)),
        (PartName.BUTTONS, family(item("Button out of use"), ONE_BUTTON, Button, choices.unused_buttons)),
        (
            PartName.BOARD,
            family(item("Slots out of use"), READ_AS_EMPTY, EMPTY_BOARD.slots, choices.unused_slots),
        ),
        (
            PartName.BOARD,
            family(item("Jacks out of use"), READ_AS_EMPTY, EMPTY_BOARD.squares, choices.unused_jacks),
        ),
    )
