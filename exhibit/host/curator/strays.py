"""Names each file that has no effect. One that was plainly meant as content is refused, so that staff see it."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from exhibit.core.content import Content
from exhibit.core.preferences import Preferences
from exhibit.files.catalogues import CODE
from exhibit.host.content import ours
from exhibit.host.curator.artwork import KINDS
from exhibit.host.curator.folder import ContentFolder

PLACES = ("museum.toml", "cards.toml", "texts", "fonts", "mazes", "photographs")
PICTURES = (*KINDS, ".svg", ".pdf", ".eps", ".ai", ".heic", ".psd")


def name_strays(folder: ContentFolder) -> None:
    for path in folder.untaken():
        if cure := _mistake(folder, path):
            folder.refuse(cure)
        else:
            folder.note(f"{folder.name(path)}: has no effect; {_reason(folder, path)}")


def not_on_offer(content: Content, preferences: Preferences) -> Iterator[str]:
    """Names each catalogue of a language that the settings leave out."""
    offered = {preferences.language, *(preferences.languages or content.languages)}
    for code, language in content.languages.items():
        theirs = code not in ours().languages or language.texts != ours().languages[code].texts
        if theirs and code not in offered:
            yield f"texts/{code}.po: has no effect; add {code} to `languages` in the settings"


def _mistake(folder: ContentFolder, path: Path) -> str | None:
    name, (top, *below) = folder.name(path), path.relative_to(folder.path).parts
    suffix = path.suffix.lower()
    meant = get_close_matches(top.lower().removesuffix(".txt"), PLACES, n=1, cutoff=0.85)
    if not below and suffix == ".po":
        return f"{name}: not read here; move it into texts/"
    if meant and not folder.file("", meant[0]):
        return f"{top}: not read by this name; did you mean {meant[0]}?"
    if not below and path.stem.lower() == "logo" and suffix in PICTURES and suffix not in KINDS:
        others = folder.files("", *(f"logo{kind}" for kind in KINDS))
        return None if others else f"{name}: not read in this format; export it as logo.png"
    if top.lower() == "texts" and len(below) == 1:
        stem, catalogue, _ = path.name.lower().partition(".po")
        if (
            catalogue
            and path.suffix not in (".po", ".pot")
            and (path.parent / f"{stem}.po") not in folder.files(top, "*")
        ):
            return f"{name}: not read by this name; did you mean {stem}.po?"
        if path.suffix == ".po" and not CODE.fullmatch(path.stem):
            code = CODE.match(stem)
            advice = f"did you mean {code[0]}.po?" if code else "call it by its language, as nl.po"
            return f"{name}: not read by this name; {advice}"
    if top.lower() == "fonts" and suffix in (".ttf", ".otf") and path.stem.lower() not in ("regular", "bold"):
        return f"{name}: not read by this name; call it regular.ttf or bold.ttf"
    return None


def _reason(folder: ContentFolder, path: Path) -> str:
    top, *below = (part.lower() for part in path.relative_to(folder.path).parts)
    suffix = path.suffix.lower()
    if suffix == ".mo":
        return "Poedit makes it, but the exhibit reads the .po file"
    if top == "photographs" and "cards.toml" in folder.unread:
        return "mend cards.toml first"
    if top == "photographs" and len(below) == 1:
        return f'no card that is in use has photograph = "{path.name}"'
    if top == "fonts" and suffix in (".ttf", ".otf"):
        return f"there is no language {path.parent.name}" if len(below) > 1 else "another file has that face"
    if top == "texts" and len(below) == 1:
        return "only files such as nl.po are read here"
    if top in PLACES and len(below) > 1:
        return f"move it up into {top}/"
    if suffix in PICTURES:
        return "the logo is logo.png, and the cards’ pictures go in photographs/"
    return f"the exhibit reads only logo.png, {', '.join(PLACES)}"
