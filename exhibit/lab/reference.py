"""The commented example settings and their page in the manual, written from the settings themselves.

Run `python -m exhibit.lab.reference` after changing a setting.
"""

import textwrap
from collections.abc import Iterator
from inspect import getdoc

import msgspec
from msgspec import inspect

from assets import FOLDER
from exhibit.core.preferences import WEEKDAYS
from exhibit.files.toml import as_toml
from exhibit.host.settings import Settings

EXAMPLE = FOLDER / "settings.toml"
PAGE = FOLDER.parent / "docs" / "technician" / "settings.md"
MARK = "<!-- What follows is written by `python -m exhibit.lab.reference`. -->\n"
PREAMBLE = """\
# Settings for Theseus. Each is shown with its default; remove the # in front of one to change it.
# Run `theseus check` afterwards.
"""

SettingRow = tuple[str, str, str, str]  # name, default, values allowed, meaning


def tables(kind: inspect.Type | None = None, name: str = "") -> Iterator[tuple[str, str, list[SettingRow]]]:
    """Each table's name, summary and rows."""
    kind = kind or inspect.type_info(Settings)
    assert isinstance(kind, inspect.StructType)
    rows, nested = [], []
    for field in kind.fields:
        inner, meaning = field.type, ""
        if isinstance(inner, inspect.Metadata):
            meaning, inner = (inner.extra_json_schema or {}).get("description", ""), inner.type
        if isinstance(inner, inspect.StructType):
            nested.append((inner, f"{name}.{field.encode_name}".lstrip(".")))
        else:
            default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            rows.append((field.encode_name, as_toml(default), _allowed(inner), meaning))
    if rows:
        yield name, " ".join((getdoc(kind.cls) or "").split()), rows
    for table in nested:
        yield from tables(*table)


def _allowed(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner):
            return _allowed(inner)
        case inspect.UnionType(types=types):
            each = (_allowed(it) or "a list" * isinstance(it, inspect.VarTupleType) for it in types)
            return " or ".join(filter(None, each))
        case inspect.TupleType(item_types=types):
            return " and ".join(dict.fromkeys(filter(None, map(_allowed, types))))
        case inspect.LiteralType(values=values):
            return ", ".join(map(as_toml, WEEKDAYS if {*values} == {*WEEKDAYS} else values))
        case inspect.IntType() | inspect.FloatType() if kind.le is not None:
            return f"{kind.ge:g} to {kind.le:g}" if kind.ge is not None else f"up to {kind.le:g}"
    return ""


def example() -> str:
    lines = [PREAMBLE]
    for name, summary, rows in tables():
        lines += ["", f"[{name}]", *_comment(summary)]
        for setting, default, allowed, meaning in rows:
            lines += [
                "",
                *_comment(f"{meaning} ({allowed})" if allowed else meaning),
                f"# {setting} = {default}",
            ]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## ")


def page() -> str:
    lines = [PAGE.read_text("utf-8").partition(MARK)[0] + MARK]
    for name, summary, rows in tables():
        lines += [
            f"## `[{name}]`",
            "",
            summary,
            "",
            "| Setting | Default | Allowed | Meaning |",
            "|---|---|---|---|",
        ]
        lines += [
            f"| `{setting}` | `{default}` | {allowed} | {meaning} |"
            for setting, default, allowed, meaning in rows
        ]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    EXAMPLE.write_text(example(), "utf-8")
    PAGE.write_text(page(), "utf-8")
