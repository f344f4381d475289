"""`cards.toml`: the museum's history cards, and its changes to ours."""

from difflib import get_close_matches
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from exhibit.core import texts as words
from exhibit.core.content import Card
from exhibit.core.texts import Language, Phrase, Role
from exhibit.files.toml import convert
from exhibit.host.curator.artwork import read_artwork
from exhibit.host.curator.folder import ContentFolder
from exhibit.host.curator.wording import proofed, tidied
from exhibit.pages.history.scene import CARDS

MOST_PHOTOGRAPHS = 30  # each is kept in memory


class PhotographEntry(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """All that one of our cards needs, to keep its words and their translations."""

    photograph: str = ""
    credit: str = ""
    description: str = ""


class CardEntry(PhotographEntry, frozen=True):
    headline: str
    text: str
    source: str
    year: Annotated[int, Meta(ge=0, le=9999)] | None = None
    sketch: Literal[
        "finger", "circle", "mouse", "arrows", "relays", "meeting", "feedback", "fork", "potato"
    ] = "finger"


def read_cards(folder: ContentFolder, english: Language) -> tuple[Card, ...]:
    cards = dict(CARDS)
    path, tables = folder.tables("cards.toml")

    def phrase(role: Role, text: str) -> Phrase | None:
        return proofed(role, tidied(text), english) if text.strip() else None

    for name, table in tables.items():
        with folder.reading(path, f"[{name}]"):
            if (
                name in CARDS
                and isinstance(table, dict)
                and table.keys() <= set(PhotographEntry.__struct_fields__)
            ):
                entry = convert(table, PhotographEntry, "part of a card")
            else:
                entry = whole = convert(table, CardEntry, "part of a card")
                headline, text = phrase(words.headline, whole.headline), phrase(words.card, whole.text)
                if not (headline and text):
                    raise ValueError("the headline and the text may not be blank")
                source = phrase(words.line, whole.source)
                cards[name] = Card(str(whole.year or ""), headline, text, source, whole.sketch)
            if entry.photograph and sum(bool(it.photograph) for it in cards.values()) >= MOST_PHOTOGRAPHS:
                raise ValueError(f"only {MOST_PHOTOGRAPHS} cards may have a photograph, the limit")
            if entry.photograph:  # the card stands without it, and it is never shown without its credit
                cards[name] = _with_photograph(
                    cards[name],
                    folder,
                    entry.photograph,
                    phrase(words.note, entry.credit),
                    phrase(words.speech, entry.description),
                )
            elif entry.credit or entry.description:
                raise ValueError('a credit or a description needs a photograph, as photograph = "name.jpg"')
    return tuple(cards.values())


def _with_photograph(
    card: Card, folder: ContentFolder, name: str, credit: Phrase | None, description: Phrase | None
) -> Card:
    if not (path := folder.file("photographs", name.replace("\\", "/").removeprefix("photographs/"))):
        near = get_close_matches(name, [path.name for path in folder.files("photographs", "*")], n=1)
        raise ValueError(
            f"there is no photographs/{name[:60]}" + "".join(f"; did you mean {it}?" for it in near)
        )
    with folder.reading(path):
        return replace(card, photograph=read_artwork(path), credit=credit, description=description)
    return card
