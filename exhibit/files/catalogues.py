"""Gettext catalogues as translators save them. polib takes each line's quotes on trust, so they are checked here."""

import gettext
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import polib
from msgspec import Struct

from exhibit.files.text import read_text

CODE = re.compile(r"[A-Za-z][\w@-]*")  # of a language, and so the name of its catalogue
KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?)?\s*(.*)")
QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*')
BROKEN = "\0"  # stands in for a line that cannot be read, so that only its own entry is lost
RULE_EXAMPLE = '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"'


class Catalogue(Struct, frozen=True):
    entries: list[polib.POEntry]  # those that are whole, translated or not
    header: str
    flaws: list[str]  # each with its line

    @property
    def translated(self) -> list[polib.POEntry]:
        """In part at least."""
        return [entry for entry in self.entries if any(forms_of(entry)) and not entry.fuzzy]

    def plural_rule(self) -> Callable[[int], int] | None:
        """None if it states none. Raises ValueError if it states one that cannot be used."""
        if not re.search(r"(?i)plural-forms|plurals?\s*=", self.header):
            return None
        rule = self._rule
        if re.search(r"/|%(?! *[1-9])", rule):
            raise ValueError("Plural-Forms may take remainders only by a plain number, as in n % 10")
        try:
            _compiled(rule)
        except (ValueError, SyntaxError) as error:
            raise ValueError(f"the plural rule is not understood; write it like {RULE_EXAMPLE}") from error
        return partial(_form, rule)  # which can go from one process to another

    @property
    def plural_forms(self) -> str:
        """The header's Plural-Forms, as gettext writes it; empty if it has none. Raises as `plural_rule` does."""
        if not (form := self.plural_rule()):
            return ""
        return f"nplurals={max(map(form, (*range(200), 10**6))) + 1}; plural={self._rule};"

    @property
    def _rule(self) -> str:
        stated = re.search(r"(?i)\bplural\s*=([^;\n]*)", self.header)
        return stated[1].strip() if stated else ""


@cache
def _compiled(rule: str) -> Callable[[int], int]:
    return gettext.c2py(rule)


def _form(rule: str, n: int) -> int:
    return _compiled(rule)(n)


def read_catalogue(path: Path) -> Catalogue:
    """Raises ValueError if its entries cannot be told apart."""
    lines, flaws = [], []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        tidy, flaw = _tidied(" ".join(line.strip().splitlines()))
        lines.append(tidy)
        if flaw:
            flaws.append(f"line {number}: {flaw}")
    try:
        file = polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
    except OSError as error:
        place = "".join(re.findall(r"line \d+", str(error)))
        order = 'an entry is msgctxt "role" if it has one, then msgid "our text", then msgstr "yours"'
        raise ValueError(f"{place}: this is out of place; {order}") from error
    for entry in file:  # polib gives the first entry no line
        entry.linenum = entry.linenum or next(number for number, line in enumerate(lines, 1) if line)
    return catalogue_of(file, flaws)


def catalogue_of(file: polib.POFile, flaws: list[str]) -> Catalogue:
    whole = [
        entry
        for entry in file
        if not entry.obsolete and BROKEN not in f"{entry.msgctxt}{entry.msgid}{''.join(forms_of(entry))}"
    ]
    headers = [f"{name}: {value}" for name, value in file.metadata.items()]
    return Catalogue(whole, "\n".join(headers), flaws)


def _tidied(line: str) -> tuple[str, str | None]:
    """The line as polib expects it, and what is wrong with it."""
    if line.startswith("#,"):
        return f"#, {line[2:]} ,", None
    if not line or line.startswith("#"):
        return line if line.startswith("#~") else "", None
    parts = KEYWORD.fullmatch(line)
    assert parts
    keyword, text, at = parts[1] or "", "", parts.start(2)
    while quoted := QUOTED.match(line, at):
        text, at = text + quoted[1], quoted.end()
    if at == parts.start(2) or line[at : at + 1] not in ("", "#"):
        flaw = 'a text needs a straight quote at each end, as "text", and \\" for a quote within it'
    elif set(re.findall(r"\\(.)", text)) - set('nrt"\\'):
        flaw = 'a \\ may stand only in \\n, \\" and \\\\'
    else:
        return f'{keyword} "{text}"', None
    return f'{keyword} "{BROKEN}"', flaw


def forms_of(entry: polib.POEntry) -> tuple[str, ...]:
    """A form that is left out is empty."""
    plurals = entry.msgstr_plural
    return tuple(plurals.get(at, "") for at in range(max(plurals) + 1)) if plurals else (entry.msgstr,)
