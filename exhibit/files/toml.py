"""TOML files that people write, and what is wrong with one in words that they can act on."""

import json
import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields

from exhibit.files.text import read_text

S = TypeVar("S", bound=Struct)
NEAR = 0.75  # how alike two names must be for one to be suggested for the other


def read_tables(path: Path) -> dict[str, Any]:
    """Raises ValueError if it is not TOML."""
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
        line = text.split("\n")[number - 1].strip(" \t")
        raise ValueError(f"line {number}: {_short(line)}: {_advice(line, str(error))}") from error
    except RecursionError as error:
        raise ValueError("too many brackets within brackets") from error
    except ValueError as error:
        raise ValueError("a number has thousands of digits") from error


def _advice(line: str, complaint: str) -> str:
    if complaint.startswith("Cannot"):
        return "this is given twice" + "; put its lines under the first" * line.startswith("[")
    if "\N{NO-BREAK SPACE}" in line:
        return "type this line again, since it holds a no-break space"
    if line.startswith("["):
        return "write the name alone on its line, with no spaces or accents, as [my-name]"
    if "\\" in line:
        return "write / or \\\\ in place of \\"
    if re.search("[“”„‘’«»]", line.partition("=")[2].strip()[:2]):
        return 'use straight quotes, as "text"'
    if line.count('"') == 1:
        return 'end it with a straight quote, or put """ at both ends of a text of several lines'
    return 'write name = value, where a value is like "text", 2.5, true, false or ["one", "two"]'


def convert(values: object, kind: type[S], what: str = "setting") -> S:
    """Raises ValueError, with the name of the first thing that is wrong and what it may be."""
    _check(values, kind, "", list(names(kind)), what)
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:  # a table's own objection to how its values go together
        cause, _, place = str(error).partition(" - at `$.")
        raise ValueError(": ".join(filter(None, (place.rstrip("`"), cause)))) from error


def names(kind: type[Struct], table: str = "") -> Iterator[str]:
    """Every table and setting, as `finger.pins.lid`."""
    for field in fields(kind):
        yield table + field.encode_name
        if isinstance(field.default, Struct):
            yield from names(type(field.default), f"{table}{field.encode_name}.")


def _check(values: object, kind: type[Struct], table: str, everything: list[str], what: str) -> None:
    known = {field.encode_name: field for field in fields(kind)}
    if not isinstance(values, dict):
        heading = f"[{table.rstrip('.') or 'name'}]"
        raise ValueError(f"write {heading} alone on a line, and below it any of {', '.join(known)}")
    for name, value in values.items():
        if name not in known:
            near = _near(name.lower(), table, list(known), everything)
            advice = f"did you mean {near}?" if near else f"choose from {', '.join(known)}"
            raise ValueError(f"{table}{_short(name)}: no such {what}; {advice}")
        if isinstance(default := known[name].default, Struct):
            _check(value, type(default), f"{table}{name}.", everything, what)
            continue
        try:
            msgspec.convert(value, known[name].type)
        except msgspec.ValidationError as error:
            advice = wanted(inspect.type_info(known[name].type))
            raise ValueError(f"{table}{name}: {shown(value)} is not allowed; write {advice}") from error
    for name, field in known.items():
        if field.required and name not in values:
            raise ValueError(f"{table}{name} is missing; write {wanted(inspect.type_info(field.type))}")


def _near(name: str, table: str, beside: list[str], everything: list[str]) -> str:
    """The same name in other tables is as good a guess as a like name in this one."""
    if here := get_close_matches(name, beside, 1, NEAR):
        return table + here[0]
    elsewhere = get_close_matches(name, [full.rpartition(".")[2] for full in everything], 1, 0.8)
    return " or ".join(full for full in everything if full.rpartition(".")[2] in elsewhere)


def wanted(kind: inspect.Type) -> str:
    """What a value may be, to follow the word "write"."""
    match kind:
        case inspect.Metadata(type=inspect.StrType(pattern=str()) | inspect.DictType()):
            description = str((kind.extra_json_schema or {}).get("description", ""))
            return description[:1].lower() + description[1:].rstrip(".")
        case inspect.Metadata(type=inner):
            return wanted(inner)
        case inspect.UnionType(types=types):
            return " or ".join(wanted(one) for one in types if not isinstance(one, inspect.NoneType))
        case inspect.LiteralType(values=values):
            return " or ".join(map(as_toml, values))
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return (
                number if kind.ge is None or kind.le is None else f"{number} from {kind.ge:g} to {kind.le:g}"
            )
        case inspect.BoolType():
            return "true or false, with no quotes"
        case inspect.StrType(min_length=least, max_length=most):
            return "text in quotes" + (f", of {least or 0} to {most} characters" if most else "")
        case inspect.TupleType(item_types=types):
            return f"{len(types)} values in [ ] with commas between, each {wanted(types[0])}"
        case inspect.CollectionType(item_type=inner):
            return f"a list in [ ] with commas between, each item {wanted(inner)}"
    return "it as in the manual"


def as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def shown(value: object) -> str:
    """A user's value, to go into a message."""
    try:
        return _short(as_toml(value))
    except (RecursionError, ValueError):  # too deep or too long even to write out
        return "this"


def _short(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[:60]) + "…" * (len(text) > 60)
