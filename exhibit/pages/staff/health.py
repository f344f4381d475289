"""How each part is, and a row for each fault in which Go applies the cure."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from exhibit.core.cabinet import PartName
from exhibit.core.faults import ADVICE, Fault
from exhibit.core.finger import ClearStop, RetryFinger
from exhibit.core.texts import Phrase, action, body, unit
from exhibit.maze.grid import Slot, Square
from exhibit.pages.staff import messages
from exhibit.pages.staff.messages import BUTTON_CABLE, MESSAGES, part_of, subject_of, switch_of
from exhibit.pages.staff.pages import Row, Sign
from exhibit.pages.staff.tools import Tools
from exhibit.pages.staff.workarounds import without_board, without_switch
from hardware.causes import Cause

Health = tuple[Phrase, Sign, Phrase]  # of a part
PARTS = {
    PartName.BUTTONS: messages.BUTTONS,
    PartName.BOARD: messages.BOARD,
    PartName.FINGER: messages.FINGER,
    PartName.LAMPS: messages.LAMPS,
}
STILL_PRESSED = body("The stop button is still down. When all is safe, twist or pull it to release it.")


def parts(tools: Tools) -> Iterator[Health]:
    choices = tools.choices.chosen
    faulty = {part_of(fault) for fault in tools.faults.serious}
    advised = {part_of(fault) for fault in tools.faults.all}
    there = {part: name for name, part in PARTS.items() if tools.cabinet.has(name)}
    virtual = {part for part, name in there.items() if name not in tools.cabinet.real}
    unused = {messages.BOARD: choices.without_board, messages.FINGER: choices.without_finger}
    partly = {
        messages.BUTTONS: choices.unused_buttons,
        messages.BOARD: choices.unused_slots | choices.unused_jacks,
    }
    always = messages.SCREEN, messages.SOUND, messages.RECORDS, messages.CLOCK, messages.CONTENT
    for part in (*there, *always, *advised & {messages.HUB}):
        if unused.get(part):
            yield part, Sign.WARNING, unit("Out of use")
        elif part in faulty:
            yield part, Sign.BAD, unit("Has a fault")
        elif part in advised:
            yield part, Sign.WARNING, unit("Needs a look")
        elif partly.get(part):
            yield part, Sign.WARNING, unit("Partly in use")
        elif part == messages.FINGER and tools.visit.finger.state.lid_open:
            yield part, Sign.WARNING, unit("Lid open")
        elif part in virtual:
            yield part, Sign.NEITHER, unit("Virtual")
        elif part == messages.LAMPS:  # which cannot be read back
            yield part, Sign.NEITHER, unit("Test by eye")
        else:
            yield part, Sign.GOOD, unit("No fault")


def described(fault: Fault) -> Row:
    message, switch, subject = MESSAGES[fault.cause], switch_of(fault), subject_of(fault)
    picture = switch if isinstance(switch, Slot | Square) else None if subject else fault.subject or None
    return Row(message.name, message.cure, value=subject, picture=picture)


def fault_row(tools: Tools, fault: Fault) -> Row:
    row = replace(described(fault), sign=Sign.WARNING if fault.cause in ADVICE else Sign.BAD)
    switch = switch_of(fault)
    if fault.cause is Cause.STOP:
        blurb = STILL_PRESSED if tools.visit.finger.state.stop_pressed else row.blurb
        return replace(row, blurb=blurb, verb=action("Clear the stop"), act=partial(tools.do, ClearStop()))
    if fault.cause is tools.visit.finger.state.given_up:
        return replace(row, verb=action("Try again"), act=partial(tools.do, RetryFinger()))
    if fault.cause is Cause.SCENE:
        return replace(row, verb=action("Bring back"), act=partial(tools.faults.end, fault))
    if fault.cause is Cause.BOARD_LOST or (switch and fault.cause is not Cause.BUTTON_STUCK):
        without = without_switch(tools, switch) if switch else without_board(tools)
        return replace(row, verb=without.verb, act=without.act)
    return row


def fault_rows(tools: Tools) -> list[Row]:
    """Faults before advice. A lost button cable goes first, as it may leave no button to move the marker."""
    ordered = sorted(tools.faults.all, key=lambda fault: (fault != BUTTON_CABLE, fault.cause in ADVICE))
    return [fault_row(tools, fault) for fault in ordered]
