"""The curator's catalogues and fonts, on top of our languages."""

import dataclasses
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from difflib import get_close_matches
from itertools import product
from pathlib import Path

import polib

from exhibit.core import texts as words
from exhibit.core.content import RefusedText
from exhibit.core.texts import OWN_NAME, Fonts, Language, Phrase
from exhibit.files.catalogues import CODE, RULE_EXAMPLE, forms_of, read_catalogue
from exhibit.host.content import OUR_FONTS, TEMPLATE, ours
from exhibit.host.curator.folder import ContentFolder
from exhibit.host.curator.reworded import GONE, for_todays_english
from exhibit.host.curator.wording import letters_held, objection_with_room, tidied
from exhibit.screen.fonts import has_glyph, objection_to_font
from exhibit.screen.lettering import BOLD, REGULAR, ROOMS, set_in_type
from exhibit.screen.proof import at_its_longest, can_contain, objection
from exhibit.services.files import locked, replace_durably

FACES = {"regular": REGULAR, "bold": BOLD}
COUNTS = (*range(1, 200), 0)  # enough to meet every plural form that the exhibit can need
MOST_ADVICE = 20  # refusals; finding our nearest text is slow, and a whole file may be another program's
TextKey = tuple[str, str]  # a role and our text
OWN_KEY = OWN_NAME.role, OWN_NAME.text
Known = dict[TextKey, str | None]  # the plural of each, if it has one


def _forms(
    entry: polib.POEntry, theirs: Callable[[int], int] | None, used: Callable[[int], int]
) -> tuple[str, ...]:
    """The entry's forms, in the order of the rule that is used. Its own file may have another rule, or none."""
    forms = forms_of(entry)
    if not entry.msgstr_plural:
        return forms
    if not theirs and len(forms) > len(set(map(used, COUNTS))):
        raise ValueError(f"{len(forms)} plural forms need a rule in the header, like {RULE_EXAMPLE}")
    wanted = {used(n): (theirs or used)(n) for n in reversed(COUNTS)}
    if not all(0 <= at < len(forms) and forms[at] for at in wanted.values()):
        raise ValueError(f"“{entry.msgid}” lacks one of its plural forms")
    return tuple(forms[wanted.get(at, 0)] for at in range(max(wanted) + 1))


def meant_by(entry: polib.POEntry, keys: Collection[TextKey]) -> list[TextKey]:
    """An entry that names no role stands for the text in every role."""
    typed = tidied(entry.msgid)  # a pasted text may have other spaces, and a typed one has straight quotes
    curled = re.sub('"(.*?)"', r"“\1”", typed).replace("'", "’")
    meant = dict.fromkeys((entry.msgid, typed, curled))
    roles = sorted({role for role, _ in keys}) if entry.msgctxt is None else [entry.msgctxt]
    return [key for key in product(roles, meant) if key in keys]


def _replaced_by(entry: polib.POEntry, known: Known, advise: bool) -> list[TextKey]:
    if keys := meant_by(entry, known):
        return keys
    if roles := [role for role, _ in meant_by(polib.POEntry(msgid=entry.msgid), known)]:
        raise ValueError(f"the role of “{entry.msgid}” is {' or '.join(roles)}, not {entry.msgctxt}")
    near = (
        get_close_matches(entry.msgid[:500], [text for _, text in known], n=1, cutoff=0.5) if advise else []
    )
    advice = "".join(f"; the nearest is “{text}”" for text in near)
    raise ValueError(f"the exhibit has no text “{entry.msgid}” to replace{advice}")


def _with_texts(language: Language, keys: list[TextKey], forms: tuple[str, ...], known: Known) -> Language:
    language = dataclasses.replace(language, texts={**language.texts, **dict.fromkeys(keys, forms)})
    for word in [Phrase(*key) for key in keys if key[0] == words.word.name]:  # it lengthens what it goes into
        keys = keys + [key for key in known if "{" in key[1] and can_contain(Phrase(*key, known[key]), word)]
    for key in keys:
        if why := objection_with_room(language, Phrase(*key, known[key])):
            raise ValueError(why)
    return language


def _with_name_cut_short(language: Language, name: str, known: Known) -> Language:
    """A language needs a name, and a long one must not cost all the rest."""
    for letters in range(letters_held(language, ROOMS[OWN_NAME.role], name), 0, -1):
        with suppress(ValueError):
            return _with_texts(language, [OWN_KEY], (f"{name[:letters].rstrip()}…",), known)
    return language


class Languages:
    """A font is read letter by letter for as long as it is in use, so the exhibit uses a copy in `font_copies`."""

    def __init__(self, folder: ContentFolder, font_copies: Path | None) -> None:
        self._folder, self._font_copies = folder, font_copies
        self.refused_texts: list[RefusedText] = []
        self._shared = self._faces_in("fonts")
        paths = sorted(folder.files("texts", "*.po"), key=lambda path: path.stem)
        self._catalogues = {it.stem: it for it in paths if it.suffix == ".po" and CODE.fullmatch(it.stem)}
        codes = dict.fromkeys((*ours().languages, *self._catalogues))
        self._own = {code: self._faces_in(f"fonts/{code}") for code in codes}
        self.english = Language("en", self._fonts("en"))

    def read(self, museum_phrases: Iterable[Phrase]) -> dict[str, Language]:
        """The museum's own phrases can be translated, as well as ours."""
        known = {
            (entry.msgctxt, entry.msgid): entry.msgid_plural or None
            for entry in read_catalogue(TEMPLATE).entries
        }
        theirs: Known = {(phrase.role, phrase.text): None for phrase in museum_phrases}
        known |= theirs
        languages: dict[str, Language] = {}
        for code in self._own:
            language = self._language(code, known)
            if language and (code in ours().languages or self._is_new(language, languages)):
                # Our own texts in our own fonts have been proofed by the tests.
                changed = code in self._catalogues or language.fonts != OUR_FONTS
                languages[code] = self._proofed_for_touch(language, known if changed else theirs)
        return languages

    def _is_new(self, language: Language, languages: dict[str, Language]) -> bool:
        """A copy of a catalogue under another name is no new language."""
        name = language.say(OWN_NAME)
        for other in languages.values():
            if other.say(OWN_NAME).casefold() == name.casefold():
                self._folder.refuse(
                    f"texts/{language.code}.po: {other.code} is already called “{name}”; "
                    f"call the file {other.code}.po, or translate “{OWN_NAME.text}” as another name"
                )
                return False
        return True

    def _faces_in(self, within: str) -> dict[str, str]:
        faces = {}
        for face in FACES:
            for path in self._folder.files(within, f"{face}.[ot]tf")[-1:]:
                with self._folder.reading(path):
                    if why := objection_to_font(copy := str(self._copy_of(path))):
                        raise ValueError(why)
                    faces[face] = copy
        return faces

    def _fonts(self, code: str) -> Fonts:
        """A letter comes from this language's own face, or else the one for all languages, or else ours.

        Failing those it comes from their other face, and then from another language's, as a museum's name may.
        """

        def in_turn(face: str, other: str) -> tuple[str, ...]:
            nearest = (self._own[code], self._shared, FACES)
            paths = [faces.get(it) for it in (face, other) for faces in nearest]
            paths += [faces.get(it) for faces in self._own.values() for it in (face, other)]
            return tuple(dict.fromkeys(filter(None, paths)))

        regular, bold = in_turn("regular", "bold"), in_turn("bold", "regular")
        if {*regular} == {*FACES.values()}:
            return OUR_FONTS
        return Fonts(regular[0], bold[0], regular[1:], bold[1:])

    def _copy_of(self, path: Path) -> Path:
        """Or the font itself, if the disk refuses."""
        if self._font_copies:
            from hashlib import sha256  # which loads OpenSSL, so only a museum with fonts has it

            face = path.read_bytes()
            copy = self._font_copies / f"{sha256(face).hexdigest()[:32]}{path.suffix}"
            with suppress(OSError), locked(self._font_copies):
                if not copy.exists():
                    replace_durably(copy, face)
                return copy
        return path

    def _language(self, code: str, known: Known) -> Language | None:
        base = ours().languages.get(code, Language(code, OUR_FONTS))
        language = dataclasses.replace(base, fonts=self._fonts(code))
        if path := self._catalogues.get(code):
            with self._folder.reading(path):
                language = self._translated(language, path, known)
                if code not in ours().languages and OWN_KEY not in language.texts:
                    raise ValueError(self._why_nameless(code))
        if code not in ours().languages and OWN_KEY not in language.texts:
            return None
        self._note_what_is_too_wide(language, known)
        return language

    def _proofed_for_touch(self, language: Language, known: Known) -> Language:
        """A text that would be cut short once it is reworded for a touch screen stays as it is written."""
        touch, too_long = language.for_touch(), set()
        for (role, text), plural in known.items():
            phrase = Phrase(role, text, plural)
            changes = role in ROOMS and any(
                touch.say(it) != language.say(it) for it in at_its_longest(phrase)
            )
            if changes and (why := objection(touch, phrase)):
                too_long.add((role, text))
                self._folder.note(f"rewording for touch, in {language.code}: no effect where {why}")
        return dataclasses.replace(language, as_written=frozenset(too_long))

    def _why_nameless(self, code: str) -> str:
        if any((it.language, it.role, it.text) == (code, *OWN_KEY) for it in self.refused_texts):
            return (
                f"its own name cannot be shown, so the language is left out; its font goes in fonts/{code}/"
            )
        meant = re.split("[-_@]", code.lower())[0]
        advice = f", or call the file {meant}.po" if meant in ours().languages else ""
        return f"translate “{OWN_NAME.text}” as this language’s own name{advice}"

    def _note_what_is_too_wide(self, language: Language, known: Known) -> None:
        faces = language.fonts.regular, language.fonts.bold
        if not any(has_glyph(face, "e") for face in {*faces} - {REGULAR, BOLD}):
            return  # their Latin is ours in any case
        phrases = (Phrase(role, text, plural) for (role, text), plural in known.items() if role in ROOMS)
        longest = (max(at_its_longest(phrase), key=lambda it: len(language.say(it))) for phrase in phrases)
        wide = [phrase for phrase in longest if set_in_type(language, phrase).lines[0].font not in faces]
        if wide:
            self._folder.note(
                f"fonts, for {language.code}: no effect on the texts that are too wide in them, which are set in "
                f"ours: {len(wide)}, such as “{wide[0].text}”"
            )

    def _translated(self, language: Language, path: Path, known: Known) -> Language:
        catalogue = read_catalogue(path)
        for flaw in catalogue.flaws:
            self._folder.refuse(f"texts/{path.name}: {flaw}")
        if catalogue.entries and not catalogue.translated:
            self._folder.note(
                f"texts/{path.name}: has no effect; each entry is empty or marked as needing work"
            )
        rule = None
        with self._folder.reading(path):
            rule = catalogue.plural_rule()
        if rule and language.code not in ours().languages:  # our own translations need their own rule
            language = dataclasses.replace(language, form=rule)
        entries = for_todays_english(catalogue.translated, known)
        latest = {(entry.msgctxt, entry.msgid): entry for entry in entries}
        # Its own name comes first, since that tells which way the language runs.
        for entry in sorted(entries, key=lambda it: (it.msgid != OWN_NAME.text, it.msgctxt is not None)):
            if entry.msgid in GONE and not meant_by(entry, known):
                self._folder.note(
                    f"texts/{path.name}: line {entry.linenum}: has no effect; the exhibit no longer says “{entry.msgid}”"
                )
                continue
            keys: list[TextKey] = []
            try:
                if forms_of(last := latest[entry.msgctxt, entry.msgid]) != forms_of(entry):
                    raise ValueError(f"“{entry.msgid}” is given again on line {last.linenum}, which is used")
                keys = _replaced_by(entry, known, advise=len(self._folder.refused) < MOST_ADVICE)
                language = _with_texts(language, keys, _forms(entry, rule, language.form), known)
            except ValueError as error:
                self._folder.refuse(why := f"texts/{path.name}: line {entry.linenum}: {error}")
                self.refused_texts += (RefusedText(language.code, *key, why) for key in keys)
                if OWN_KEY in keys and OWN_KEY not in language.texts and "too long" in why:
                    language = _with_name_cut_short(language, entry.msgstr, known)
        return language
