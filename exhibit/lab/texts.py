"""Gathers every text from the source into the template, and brings the catalogues into step with it.

Run `python -m exhibit.lab.texts` after changing a text.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib

import exhibit
from exhibit.core import texts
from exhibit.core.texts import FOR_TOUCH, OWN_NAME, Phrase, Role
from exhibit.host.content import TEMPLATE, TEXTS
from exhibit.visit.voice import RESPELLINGS

SOURCE = Path(exhibit.__file__).parent
WITH_TEXTS = ("core", "visit", "screen", "pages", "stations", "host", "lab/printing")
ROLES = {name for name, value in vars(texts).items() if isinstance(value, Role)}
HINTS = {
    OWN_NAME: "The name of your language, in that language.",
    RESPELLINGS: "Words that the voice gets wrong, as written=said, with ; between the pairs.",
    FOR_TOUCH: "How your texts change on a touch screen, as for buttons=for touch, with ; between the pairs.",
}
HEADER = {"Project-Id-Version": "Theseus", "MIME-Version": "1.0", "Content-Type": "text/plain; charset=UTF-8"}


def phrases() -> Iterator[tuple[Phrase, Path]]:
    """Each text, in the order of the source, with the file that has it."""
    for path in sorted(path for folder in WITH_TEXTS for path in SOURCE.glob(f"{folder}/**/*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if isinstance(call.func, ast.Name) and call.func.id in ROLES:
                yield Role(call.func.id)(*map(ast.literal_eval, call.args)), path.relative_to(SOURCE.parent)


def template() -> polib.POFile:
    entries: dict[tuple[str, str], polib.POEntry] = {}
    for phrase, path in phrases():
        entry = polib.POEntry(
            msgctxt=phrase.role,
            msgid=phrase.text,
            comment=HINTS.get(phrase, ""),
            occurrences=[(str(path), "")],
        )
        if phrase.plural:
            entry.msgid_plural, entry.msgstr_plural = phrase.plural, {0: "", 1: ""}
        entries.setdefault((phrase.role, phrase.text), entry)
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = dict(HEADER)
    catalogue.extend(entries.values())
    return catalogue


def update() -> None:
    fresh = template()
    fresh.save(str(TEMPLATE))
    for path in TEXTS.glob("*.po"):
        catalogue = polib.pofile(str(path), wrapwidth=0)
        translated = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in catalogue}
        catalogue.clear()
        for wanted in fresh:
            entry = translated.get((wanted.msgctxt, wanted.msgid, wanted.msgid_plural), wanted)
            entry.occurrences = []
            catalogue.append(entry)
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    update()
