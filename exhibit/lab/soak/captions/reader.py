"""Captions about Kearsley's reader. The networks' confidence is what Listen reads out."""

from typing import Any

from exhibit.lab.soak.captions import sight
from exhibit.lab.soak.captions.account import Account, Check
from exhibit.stations.reader.board import picture_of
from exhibit.stations.reader.school import school_of

SURE, A_GUESS = 80, 20  # per cent
MOST_WALLS = 28
SMALL_WEIGHTS, LARGE_WEIGHTS = 82 * 10 + 11, 82 * 64 + 65 * 32
OWN_SIGN = "your sign {number}"


def percents(a: Account) -> dict[Any, int]:
    return {values["sign"]: values["percent"] for values in a.each("{sign}: {percent} per cent.")}


def surest(a: Account) -> int:
    return sorted(percents(a).values())[-1]


def reads(a: Account, sign: object) -> bool:
    return percents(a).get(sign) == surest(a) >= A_GUESS


def reads_a_sign_of_theirs(a: Account) -> bool:
    return getattr(a["sign"], "text", None) == OWN_SIGN and reads(a, a["sign"]) and surest(a) >= SURE


def shows_the_board(a: Account) -> bool:
    return sight.drawing(a.on.scene) == a.on.visit.mazes.board.walls


def shows_a_lesson(a: Account) -> bool:
    """A sign that a visitor taught is shown as they drew it, which the account does not keep."""
    picture = picture_of(sight.drawing(a.on.scene)).tobytes()
    return a.was_taught or picture in school_of(a.on.visit).reader.lessons


def paid_as_shown(a: Account) -> bool:
    """The figures are those on the picture, and whole lessons for networks of these sizes."""
    many, one = sight.contest(a.on.scene)
    costs = a["changes"], a["other_changes"]
    shown = costs == (many.changes, one.changes) and (a["small"], a["large"]) == (
        len(many.forgotten),
        len(one.forgotten),
    )
    return shown and costs[0] % SMALL_WEIGHTS == costs[1] % LARGE_WEIGHTS == 0


def learned(*sides: bool) -> Check:
    return lambda a: tuple(side.learned for side in sight.contest(a.on.scene)) == sides


def no_sign(a: Account) -> bool:
    return not 0 < len(sight.drawing(a.on.scene)) <= MOST_WALLS


def speaks(a: Account, layer: str) -> bool:
    """It has an answer, and is switched on."""
    says = {"reflex": no_sign(a), "variations": bool(a.each("A variation says {sign}."))}
    return says[layer] and layer not in sight.layers_off(a.on.scene)


def letters_say(a: Account) -> object:
    return a.each("The letters say {sign}.")[0]["sign"]


CHECKS: dict[str, Check] = {
    "It reads: {sign}": lambda a: reads(a, a["sign"]) and surest(a) >= SURE,
    "Not sure. Perhaps {sign}?": lambda a: reads(a, a["sign"]) and surest(a) <= SURE,
    "No network knows this one.": lambda a: surest(a) < A_GUESS,
    "This E has one wall too many. With untidy signs, the networks can make mistakes.": lambda a: (
        not reads(a, "E")
    ),
    "This E has one wall too many, but its network still wins. It practised on untidy signs too.": lambda a: (
        reads(a, "E")
    ),
    "It has been taught these stairs already. Press Left to draw a sign of your own.": lambda a: a.was_taught,
    "It has learned your sign, and will forget it when you leave. Press Right to change a wall.": lambda a: (
        a.taught_well and reads_a_sign_of_theirs(a)
    ),
    "The new network could not learn this one. Try a sign that is less like the others.": lambda a: (
        a.was_taught and not a.taught_well
    ),
    "These are the walls on the board. Move them to build a capital letter or a digit.": shows_the_board,
    "These are the walls of the maze. Press Left to draw a letter or a digit of your own.": shows_the_board,
    "This is one of the shapes that this network practised on. Its size and place do not matter.": shows_a_lesson,
    "Too many walls for a sign.": no_sign,
    "A simple reflex counts the walls, and overrides all the networks. Take some walls away.": no_sign,
    "A sign needs some walls, but not too many. Press Left to draw one.": no_sign,
    "The small side changed its connections {changes} times, the large {other_changes}. Press Up to revise old signs too.": paid_as_shown,
    "Revising took {changes} changes against {other_changes}. In our test the large side learned a whole alphabet faster.": (
        paid_as_shown
    ),
    "The small side could not learn it.": learned(False, True),
    "The large side could not learn it.": learned(True, False),
    "Neither could learn it.": learned(False, False),
    "The small side forgot more.": lambda a: a["small"] > a["large"],
    "The large side forgot more.": lambda a: a["small"] < a["large"],
    "Each forgot as many signs.": lambda a: a["small"] == a["large"] > 0,
    "Neither forgot a sign.": lambda a: a["small"] == a["large"] == 0,
    "The reflex has the last word.": lambda a: speaks(a, "reflex"),
    "A variation has the last word.": lambda a: speaks(a, "variations") and not speaks(a, "reflex"),
    "The letters have the last word.": lambda a: not speaks(a, "variations") and not speaks(a, "reflex"),
    "A higher layer would override them, but it is switched off. They never stopped answering.": lambda a: (
        letters_say(a) and (no_sign(a) or a.each("A variation says {sign}."))
    ),
    "This is meant to be a T, but one wall misleads them. Press Go to give this variation its own network.": lambda a: (
        letters_say(a) != "T"
    ),
    "There is nothing to read yet. Press Left to draw.": lambda a: not sight.drawing(a.on.scene),
    "Is that what you drew? If it is a sign of your own, press Up to teach it.": lambda a: sight.drawing(
        a.on.scene
    ),
}
