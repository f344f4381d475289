"""Proof-reads a museum's words, and says of those that are too long how much room there is."""

from bisect import bisect_left
from functools import cache
from unicodedata import normalize

from exhibit.core.texts import Language, Phrase, Role
from exhibit.pages.menu.scene import pictured
from exhibit.screen.lettering import ROOMS, SMALL_TILE, TILE, UPRIGHT_CARD, Room, fit
from exhibit.screen.proof import LONGEST, at_its_longest, objection
from exhibit.stations.registry import stations


def as_written(role: Role, text: str) -> Phrase:
    """With no placeholders."""
    return role(text.replace("{", "{{").replace("}", "}}"))


def tidied(text: str) -> str:
    """On one line, and with each accent joined to its letter."""
    return normalize("NFC", " ".join(text.split()))


def proofed(role: Role, text: str, language: Language) -> Phrase:
    """Raises ValueError if it may not go on screen."""
    phrase = as_written(role, text)
    if why := objection_with_room(language, phrase):
        raise ValueError(why)
    return phrase


@cache
def _tiles() -> dict[Phrase, Room]:
    large, small = pictured(stations())
    return dict.fromkeys(large, TILE) | dict.fromkeys(small, SMALL_TILE)


def rooms_of(phrase: Phrase) -> list[Room]:
    """Each that it must fit, beginning with the one that holds least."""
    rooms = _tiles().get(phrase), ROOMS.get(phrase.role), UPRIGHT_CARD if phrase.role == "card" else None
    return list(filter(None, rooms))


def objection_with_room(language: Language, phrase: Phrase) -> str | None:
    if not (rooms := rooms_of(phrase)):
        return objection(language, phrase)
    for room in rooms:
        if why := objection(language, phrase, room):
            return why + _measured(language, phrase, room) if "too long" in why else why
    return None


def _measured(language: Language, phrase: Phrase, room: Room) -> str:
    text = max((language.say(example) for example in at_its_longest(phrase)), key=len)
    held = letters_held(language, room, text)
    place = " on a picture of the menu" if room in (TILE, SMALL_TILE) else ""
    said = f"; the room{place} is {room.lines} line{'s' * (room.lines > 1)}"
    return f"{said}, for {held} of these {len(text)} letters" if held < len(text) else said


def letters_held(language: Language, room: Room, text: str) -> int:
    """How many of them, from the first, fit in the room."""

    def overflows(letters: int) -> bool:
        return not fit(text[:letters], room, language.fonts, language.right_to_left).fits

    return bisect_left(range(1, min(len(text), LONGEST) + 1), True, key=overflows)
