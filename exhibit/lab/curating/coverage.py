"""Which texts this museum's visitors can meet, and how many of them a language has."""

import re
from pathlib import Path

from msgspec import Struct

from exhibit.core.texts import FOR_TOUCH, OWN_NAME, SAMPLES, Language, Phrase
from exhibit.host import picture  # noqa: F401 (so that every placeholder's samples are declared)
from exhibit.host.content import ours
from exhibit.host.curator.languages import TextKey
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.texts import phrases
from exhibit.pages.history.scene import ABOUT_WELCOME, CREDITS, WELCOME, Welcome
from exhibit.screen.proof import placeholders
from exhibit.stations.registry import folders, stations

NOT_FOR_VISITORS = (
    Path("exhibit/pages/staff"),
    Path("exhibit/host/notice.py"),  # a notice has no content
    Path("exhibit/lab/printing"),
)


class VisitorsText(Struct, frozen=True):
    phrase: Phrase
    source: Path | None  # the file that has it, or None for the museum's own


def key_of(phrase: Phrase) -> TextKey:
    return phrase.role, phrase.text


def visitors_texts(space: Workspace) -> dict[TextKey, VisitorsText]:
    """Not the staff's, a hidden station's, a replaced card's, or those for a touch screen that it does not have."""
    _, *optional = stations()
    offered = space.settings.visit.among(optional)
    hidden = [Path(*folders()[name].split(".")) for name in optional if name not in offered]
    absent = set(ours().phrases) | (set() if space.content.museum.pages else {Welcome.title, *ABOUT_WELCOME})
    absent |= {WELCOME, CREDITS}  # which come with the museum's pages, if it has them
    if not space.settings.screen.touch:
        absent.add(FOR_TOUCH)
        hidden.append(Path("exhibit/visit/by_ear.py"))
    texts: dict[TextKey, VisitorsText] = {}
    for phrase, path in phrases():
        if phrase not in absent and not any(map(path.is_relative_to, (*NOT_FOR_VISITORS, *hidden))):
            texts.setdefault(key_of(phrase), VisitorsText(phrase, path))
    for text in list(texts.values()):  # the race names a machine even if its own station is hidden
        for sample in (it for name in sorted(placeholders(text.phrase.text)) for it in SAMPLES.get(name, ())):
            if isinstance(sample, Phrase):
                texts.setdefault(key_of(sample), VisitorsText(sample, text.source))
    for phrase in space.content.phrases:
        texts.setdefault(key_of(phrase), VisitorsText(phrase, None))
    return {key: text for key, text in texts.items() if not re.fullmatch(r"{\w+}", key[1])}


class Coverage(Struct, frozen=True):
    language: Language
    total: int
    missing: list[Phrase]  # which stay in our English

    @classmethod
    def of(cls, language: Language, texts: dict[TextKey, VisitorsText]) -> "Coverage":
        return cls(
            language, len(texts), [it.phrase for key, it in texts.items() if key not in language.texts]
        )

    @property
    def name(self) -> str:
        return f"{self.language.say(OWN_NAME)} ({self.language.code})"

    @property
    def done(self) -> int:
        return self.total if self.language.code == "en" else self.total - len(self.missing)

    def __str__(self) -> str:
        share = f"{self.done} of {self.total} texts, {100 * self.done // self.total}%"
        if self.language.code == "en":
            return f"{share}; {self.total - len(self.missing)} reworded"
        return f"{share}; {len(self.missing)} left in English" if self.missing else share
