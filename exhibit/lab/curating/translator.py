"""The translator's file: what this museum's visitors can meet, with what most of them see first."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from datetime import datetime
from functools import cache
from pathlib import Path

import polib
from babel import Locale, UnknownLocaleError
from babel.messages.plurals import get_plural

from exhibit.core.texts import OWN_NAME, SAMPLES, Language, Phrase
from exhibit.files.catalogues import CODE, read_catalogue
from exhibit.files.errors import BadInput
from exhibit.files.text import read_text
from exhibit.host.content import TEMPLATE, TEXTS, ours
from exhibit.host.curator.languages import TextKey, meant_by
from exhibit.host.curator.reworded import for_todays_english
from exhibit.host.curator.wording import letters_held, rooms_of
from exhibit.lab.curating.coverage import VisitorsText, key_of, visitors_texts
from exhibit.lab.curating.walk import MAZES, Walk, speaking, walk
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.rehearsal import Rehearsal
from exhibit.lab.texts import HEADER
from exhibit.pages.attract.scene import Attract
from exhibit.screen.lettering import Room

PLAIN_WORDS = "It is a way to see how far the old machine can go on its own, and what it does next. " * 9


def locale_of(code: str) -> Locale | None:
    """None for a language that the Unicode locale data does not have."""
    if not CODE.fullmatch(code) or len(code) > 20:
        raise BadInput(f"{code[:40]!r} is not a language’s code, such as nl or pt_BR")
    try:
        return Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        for meant, name in Locale("en").languages.items():
            if name.casefold() == code.casefold():
                raise BadInput(f"{code}: give the language’s code, which is {meant}") from None
        return None


def most_seen_first(space: Workspace, routes: Iterable[Walk]) -> dict[TextKey, tuple[VisitorsText, str]]:
    """By the fewest presses that bring a text up, and then by its seconds on screen. Each has a screen's name.

    Those that the walk never met come last, in the order in which their source files were met.
    """
    texts = visitors_texts(space)
    met: dict[TextKey, tuple[float, str]] = {}
    seconds: Counter[TextKey] = Counter()

    def look(on: Rehearsal, effort: int) -> None:
        if not on.scene.staff:
            with speaking(on, "en") as english:
                on.picture()
                for phrase in on.exhibit.caption().more:
                    english.say(phrase)
            seconds.update(keys := set(map(key_of, english.said)))
            for key in keys:
                met[key] = min(met.get(key, (math.inf, "")), (effort, on.scene.name))

    for route in routes:
        if route.name != MAZES:  # a museum may have hundreds, and the kept scripts have the same captions
            walk(space, route, look, each_second=True)
    nearest: dict[Path | None, float] = {}
    for key in met.keys() & texts.keys():
        nearest[texts[key].source] = min(nearest.get(texts[key].source, math.inf), met[key][0])

    def rank(key: TextKey) -> tuple[bool, bool, float, int]:
        effort = met[key][0] if key in met else nearest.get(texts[key].source, math.inf)
        return key != key_of(OWN_NAME), key not in met, effort, -seconds[key]

    return {key: (texts[key], met.get(key, (0, ""))[1]) for key in sorted(texts, key=rank)}


def translators_file(
    space: Workspace, code: str, routes: Iterable[Walk], on_paper: Mapping[str, list[Phrase]]
) -> polib.POFile:
    """It has all that the museum's present file has, so that it can take that file's place.

    `on_paper` has the texts of each page that the museum prints. They come last.
    """
    locale = locale_of(code)
    theirs, rule = _entries_of(space.folder / "texts" / f"{code}.po")
    our_entries, our_rule = _entries_of(TEXTS / f"{code}.po")
    rule = rule or our_rule or get_plural(locale or "en").plural_forms
    forms = int(rule.partition(";")[0].removeprefix("nplurals="))
    texts = most_seen_first(space, routes)
    theirs = for_todays_english(theirs, texts)
    pages = {}
    for name, phrases in on_paper.items():
        for phrase in phrases:
            pages[key_of(phrase)] = f"Printed page: {name}."
            texts.setdefault(key_of(phrase), (VisitorsText(phrase, None), ""))
    given: dict[TextKey, polib.POEntry] = {
        (entry.msgctxt, entry.msgid): entry
        for entry in our_entries
        if rule == our_rule or not entry.msgid_plural
    }
    others: dict[tuple[str | None, str], polib.POEntry] = {}
    hints = {(entry.msgctxt, entry.msgid): entry.comment for entry in polib.pofile(str(TEMPLATE))}
    not_met = hints.keys() - texts.keys()
    for entry in sorted(theirs, key=lambda entry: entry.msgctxt is not None):
        keys = meant_by(entry, texts)
        given |= dict.fromkeys(keys, entry)
        # One that names no role may also stand for a text of the staff's, or one on paper.
        unmet = [role for role, _ in meant_by(entry, not_met)] if keys else [entry.msgctxt]
        for role in sorted(unmet):
            kept = others[role, entry.msgid] = copy(entry)
            kept.msgctxt, kept.comment = role, "Kept from the earlier file. Visitors do not meet this text."
    refused = {
        (it.role, it.text): f"Refused: {' '.join(it.why.split(': ', 2)[-1].split())}"
        for it in space.content.refused_texts
        if it.language == code
    }
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = HEADER | {
        "PO-Revision-Date": f"{datetime.now().astimezone():%Y-%m-%d %H:%M%z}",
        "Last-Translator": "",
        "Language-Team": "",
        "Content-Transfer-Encoding": "8bit",
        "Language": code.replace("-", "_"),
        "Plural-Forms": rule,
        "X-Source-Language": "en",
    }
    for key, (text, screen) in texts.items():
        notes = (hints.get(key), pages.get(key), *_notes(text.phrase, screen, space.content.languages["en"]))
        entry = _entry(text.phrase, given.get(key), forms)
        entry.comment = "\n".join(
            filter(None, (*notes, refused.get(key), given[key].comment if key in given else ""))
        )
        if key in refused or (key in given and given[key].fuzzy):
            entry.flags.insert(0, "fuzzy")
        if text.phrase == OWN_NAME and not entry.msgstr and locale and code != "en":
            name = locale.get_language_name() or ""
            entry.msgstr = name[:1].upper() + name[1:]
        catalogue.append(entry)
    catalogue.extend(others.values())
    return catalogue


def _entries_of(path: Path) -> tuple[list[polib.POEntry], str]:
    """Those that have a translation, even an unsure one; and its Plural-Forms, if it states them in full."""
    if not path.is_file():
        return [], ""
    try:
        catalogue = read_catalogue(path)
        if catalogue.flaws:
            raise ValueError(catalogue.flaws[0])
        catalogue.plural_rule()
    except ValueError as error:
        raise BadInput(f"{path}: {error}; mend that first, so that nothing in it is lost") from error
    entries = [entry for entry in catalogue.entries if entry.msgstr or any(entry.msgstr_plural.values())]
    with suppress(OSError):  # polib is stricter than we are, and is asked only for the translator's own notes
        # With no entry before it, a first note would be taken for the file's title.
        file = polib.pofile(f'msgid "-"\nmsgstr ""\n\n{read_text(path)}')
        notes = {(entry.msgctxt, entry.msgid): entry.tcomment for entry in file}
        for entry in entries:
            entry.tcomment = notes.get((entry.msgctxt, entry.msgid), "")
    return entries, catalogue.plural_forms


def _entry(phrase: Phrase, given: polib.POEntry | None, forms: int) -> polib.POEntry:
    entry = polib.POEntry(msgctxt=phrase.role, msgid=phrase.text)
    if phrase.plural:
        entry.msgid_plural, entry.msgstr_plural = phrase.plural, dict.fromkeys(range(forms), "")
    elif "{" in phrase.text:
        entry.flags.append("python-brace-format")  # so that Poedit checks the placeholders
    if given:
        entry.tcomment = given.tcomment
        if phrase.plural:
            entry.msgstr_plural |= given.msgstr_plural or dict.fromkeys(range(forms), given.msgstr)
        else:
            entry.msgstr = given.msgstr or given.msgstr_plural[0]
    return entry


def _notes(phrase: Phrase, screen: str, english: Language) -> Iterator[str]:
    yield _room(phrase.role, *rooms_of(phrase)[:1])
    if screen:
        yield "On the waiting screen." if screen == Attract.name else f"Screen: {screen}."
    for name, samples in SAMPLES.items():
        if f"{{{name}}}" in phrase.text:
            sample = english.say(samples[0]) if isinstance(samples[0], Phrase) else samples[0]
            yield f"{{{name}}} is, for example, “{sample}”."
    if reworded := english.texts.get(key_of(phrase)):
        yield f"The museum’s English is: {' '.join(reworded[0].split())}"


@cache
def _room(role: str, room: Room | None = None) -> str:
    if not room:
        return {"speech": "Only spoken.", "word": "Goes into other texts, so keep it short."}.get(role, "")
    lines, letters = room.lines, letters_held(ours().languages["en"], room, PLAIN_WORDS)
    return f"Room: about {letters} letters, on {lines} line{'s' * (lines > 1)}."
