"""The curator's directory, with `settings.toml` and `content/`: making one, and opening one."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from assets import FOLDER
from exhibit.core.content import Content
from exhibit.core.preferences import Choices
from exhibit.core.texts import Language
from exhibit.files.errors import BadInput
from exhibit.host.content import ours
from exhibit.host.curator import load_content
from exhibit.host.curator.places import files_in
from exhibit.host.curator.strays import PLACES, not_on_offer
from exhibit.host.settings import ContentSettings, Settings, load
from exhibit.lab.output import write_file
from exhibit.pages.history.scene import CREDITS, WELCOME
from exhibit.visit.choices import StaffChoices

STARTER = FOLDER / "starter"
EMPTY_FOLDERS = ("fonts", "mazes", "photographs")


class Workspace(Struct, frozen=True):
    settings: Settings
    folder: Path  # of the content, whether or not it is there
    content: Content

    @property
    def languages(self) -> list[Language]:
        """Those on offer, with the one that visits start in first."""
        choices = StaffChoices(self.settings.visit, Choices(), self.content.languages, lambda _: None)
        return list({it.code: it for it in (choices.usual_language, *choices.languages)}.values())

    def summary(self) -> Iterator[tuple[str, str]]:
        """What is in use, by subject."""
        content, museum = self.content, self.content.museum
        name = content.languages["en"].say(museum.name) if museum.name else ""
        parts = {
            f"“{name}”": name,
            "logo": museum.logo,
            "accent": museum.accent,
            "highlight": museum.highlight,
            "welcome": any(page.headline == WELCOME for page in museum.pages),
            "credits": any(page.headline == CREDITS for page in museum.pages),
        }
        yield "museum", ", ".join(part for part, it in parts.items() if it) or "nothing yet"
        theirs = sum(card not in ours().cards for card in content.cards)
        photographs = sum(bool(card.photograph) for card in content.cards)
        yield "cards", f"{len(content.cards)}: {theirs} yours or changed, {photographs} with a photograph"
        theirs = sum(maze not in ours().mazes for maze in content.mazes)
        yield "mazes", f"{len(content.mazes)}: {theirs} yours, {len(content.mazes) - theirs} ours"


def start(directory: Path) -> Iterator[tuple[Path, bool]]:
    """Gives each file, and whether it was made. One that is there already is left as it is."""
    for name in EMPTY_FOLDERS:
        (directory / "content" / name).mkdir(parents=True, exist_ok=True)
    for source in files_in(STARTER):
        path = directory / source.relative_to(STARTER)
        if missing := not path.exists():
            path.parent.mkdir(exist_ok=True)
            write_file(path, source.read_bytes())
        yield path, missing


def open_workspace(directory: Path, may_be_bare: bool = False) -> Workspace:
    """Its `unused` has also what only the settings, or the directory around the content, can show.

    If it `may_be_bare`, one that has nothing of a museum's gives our content and the default settings.
    """
    file, folder = directory / "settings.toml", directory / "content"
    if not (file.exists() or folder.is_dir()):
        signs = ("museum.toml", "cards.toml", "texts") if may_be_bare else PLACES  # a class has mazes too
        within = directory.resolve().name == "content" or any((directory / it).exists() for it in signs)
        if may_be_bare and not within:
            return Workspace(Settings(), folder, ours())
        advice = "name the folder that has content/ in it" if within else "`theseus content new` makes them"
        raise BadInput(f"{directory}: has no settings.toml and no content/; {advice}")
    settings = load(file) if file.exists() else Settings()
    if settings.content.folder not in ("", str(folder.absolute())):
        folder = Path(settings.content.folder)
    elif folder.is_dir():
        settings = replace(settings, content=ContentSettings(str(folder)))
    space = Workspace(settings, folder, load_content(settings.content.folder))
    unused = [
        *space.content.unused,
        *not_on_offer(space.content, settings.visit),
        *_outside(directory, folder),
    ]
    return replace(space, content=replace(space.content, unused=tuple(unused)))


def _outside(directory: Path, folder: Path) -> Iterator[str]:
    for path in sorted(directory.iterdir()) if not (folder.exists() and folder.samefile(directory)) else ():
        name = path.name.lower()
        if path.suffix == ".po":
            yield f"{path}: has no effect here; once it is translated, move it into {folder / 'texts'}"
        elif name in PLACES or path.stem.lower() == "logo":
            yield f"{path}: has no effect here; move it into {folder}"
        elif name == "content" and not (folder.exists() and folder.samefile(path)):
            yield f"{path}: has no effect; the exhibit reads {folder}"
        elif name.startswith("settings.toml."):
            yield f"{path}: has no effect; only settings.toml is read"
