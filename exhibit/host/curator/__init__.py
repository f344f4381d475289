"""The curator's folder, on top of our content. A bad entry is named, and ours stands."""

from pathlib import Path

from msgspec.structs import replace

from exhibit.core.content import Content
from exhibit.core.faults import Fault
from exhibit.host.content import ours
from exhibit.host.curator.cards import read_cards
from exhibit.host.curator.folder import ContentFolder
from exhibit.host.curator.languages import Languages
from exhibit.host.curator.mazes import in_use, read_mazes
from exhibit.host.curator.museum import MuseumFile
from exhibit.host.curator.places import (
    FONT_COPIES,
    SAVED_MAZES,
    files_in,
    folder_in_force,
    kept_content,
    stamp_of,
)
from exhibit.host.curator.strays import name_strays
from hardware.causes import Cause


def load_content(folder: str = "", data: Path | None = None, *, to_run: bool = False) -> Content:
    """This is the content check too: it raises nothing, and whatever is wrong is in `refused` and `unused`.

    With `data`, content that is kept there stands over `folder`, and the mazes that staff saved are added.
    It writes nothing unless the content is `to_run`, when its fonts are copied there.
    It is slow and sets type, so a running exhibit calls `part.load_apart` instead.
    """
    stamp = stamp_of(folder, data)
    try:
        return replace(_read(folder, data, to_run), stamp=stamp)
    except OSError as error:
        refusal = Fault(Cause.CONTENT, f"{error.filename}: {error.strerror}")
        return replace(ours(), refused=(refusal,), stamp=stamp)


def _read(named: str, data: Path | None, to_run: bool) -> Content:
    kept = ContentFolder(data) if data else None
    saved = read_mazes(kept, SAVED_MAZES) if kept and (kept.path / SAVED_MAZES).is_dir() else {}
    content = replace(ours(), saved_mazes=saved, refused=tuple(kept.refused) if kept else ())
    if not (path := folder_in_force(named, data)):
        return replace(content, mazes=tuple(dict.fromkeys((*saved.values(), *content.mazes))))
    folder = ContentFolder(path)
    if not path.is_dir():
        folder.refuse(f"{path}: no such folder")
    if named and data and path == kept_content(data) and files_in(Path(named)):
        folder.note(f"{named}: has no effect, since the content in {path} stands over it")
    languages = Languages(folder, data / FONT_COPIES if data and to_run else None)
    file = MuseumFile(folder, languages.english)
    own = (*read_mazes(folder, "mazes").values(), *saved.values())
    content = replace(
        content,
        museum=file.museum(),
        cards=read_cards(folder, languages.english),
        mazes=in_use(folder, own, file.entry.only_own_mazes),
    )
    content = replace(content, languages=languages.read(content.phrases))
    name_strays(folder)
    return replace(
        content,
        refused=(*content.refused, *folder.refused),
        refused_texts=tuple(languages.refused_texts),
        unused=tuple(folder.unused),
    )
