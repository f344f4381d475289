"""`museum.toml` and the logo: the museum's name, colours, welcome and credits."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from exhibit.core import texts as words
from exhibit.core.content import Artwork, Card, Museum
from exhibit.core.texts import Language, Phrase
from exhibit.files.toml import convert, shown
from exhibit.host.curator.artwork import KINDS, read_artwork
from exhibit.host.curator.folder import ContentFolder
from exhibit.host.curator.wording import as_written, objection_with_room, proofed, tidied
from exhibit.pages.history.scene import CREDITS, WELCOME
from exhibit.screen.palette import FLOOR, PAPER, TEXT_CONTRAST, Colour, contrast, mix

MOST_CREDITS = 60


class MuseumEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    welcome: str = ""
    credits: tuple[str, ...] | str = ()
    accent: str = ""
    highlight: str = ""
    only_own_mazes: bool = False


class MuseumFile:
    """One bad line costs no other."""

    def __init__(self, folder: ContentFolder, english: Language) -> None:
        self._folder, self._english = folder, english
        path, values = folder.tables("museum.toml")
        self._reading = partial(folder.reading, path)
        self.entry = MuseumEntry()
        for key, value in values.items():
            with self._reading():
                if isinstance(value, dict):
                    raise ValueError(f"[{key[:60]}]: this file has no tables; take that line out")
                self.entry = replace(self.entry, **{key: getattr(convert({key: value}, MuseumEntry), key)})

    def museum(self) -> Museum:
        entry, logo = self.entry, self._logo()
        name = self._phrase("name", words.item, entry.name)
        texts = [(WELCOME, self._phrase("welcome", words.card, entry.welcome))]
        texts += [(CREDITS, page) for page in self._credits()]
        return Museum(
            name,
            logo,
            self._colour("accent", entry.accent),
            self._colour("highlight", entry.highlight),
            tuple(Card("", headline, text, name, "museum", logo) for headline, text in texts if text),
        )

    def _phrase(self, key: str, role: words.Role, text: str) -> Phrase | None:
        """A blank line begins a paragraph."""
        paragraphs = filter(None, map(tidied, re.split(r"\n\s*\n", text)))
        with self._reading(key):
            return proofed(role, "\n\n".join(paragraphs), self._english) if text.strip() else None
        return None

    def _credits(self) -> list[Phrase]:
        """Each starts a line, and they run on to as many pages as they need."""
        given = self.entry.credits
        credits = list(filter(None, map(tidied, given.splitlines() if isinstance(given, str) else given)))
        if len(credits) > MOST_CREDITS:
            self._folder.refuse(f"museum.toml: credits: only the first {MOST_CREDITS} are shown, the limit")
        pages: list[str] = []
        for credit in credits[:MOST_CREDITS]:
            if not self._phrase("credits", words.card, credit):
                continue
            if pages and not objection_with_room(
                self._english, as_written(words.card, f"{pages[-1]}\n{credit}\n")
            ):
                pages[-1] += f"\n{credit}"  # which leaves a line spare, for longer translations
            else:
                pages.append(credit)
        return [as_written(words.card, page) for page in pages]

    def _colour(self, key: str, text: str) -> Colour | None:
        with self._reading(key):
            return _legible(text) if text else None
        return None

    def _logo(self) -> Artwork | None:
        paths = [path for kind in KINDS for path in self._folder.files("", f"logo{kind}")]
        for path in paths[:1]:
            with self._folder.reading(path):
                return read_artwork(path)
        return None


def _legible(text: str) -> Colour:
    """An accent is written on our grounds and written over in them. `FLOOR` is the lightest."""
    if not (written := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", text.strip().lower())):
        raise ValueError(
            f'{shown(text)} is not a colour; write red, green and blue as on the web, like "#FFB43D"'
        )
    digits = written[1] if len(written[1]) == 6 else "".join(digit * 2 for digit in written[1])
    red, green, blue = bytes.fromhex(digits)
    colour = red, green, blue
    if (found := contrast(colour, FLOOR)) < TEXT_CONTRAST:
        tints = (mix(colour, PAPER, share / 100) for share in range(101))
        tint = next(tint for tint in tints if contrast(tint, FLOOR) >= TEXT_CONTRAST)
        raise ValueError(
            f"{shown(text)} is too dark to read on the screen: its contrast is {int(found * 10) / 10}, and must "
            f'be {TEXT_CONTRAST}; the nearest tint that passes is "#{bytes(tint).hex().upper()}"'
        )
    return colour
