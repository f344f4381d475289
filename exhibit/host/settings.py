"""The technician's settings: one TOML file, checked whole before anything starts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from assets import FOLDER
from exhibit.core.cabinet import PartName
from exhibit.core.preferences import Preferences
from exhibit.files.catalogues import CODE
from exhibit.files.errors import BadInput
from exhibit.files.toml import convert, read_tables, shown
from exhibit.host import typed_hours
from exhibit.services.settings import HubSettings, SoundSettings
from exhibit.stations.registry import stations
from hardware.finger.settings import FingerSettings
from hardware.reference.settings import SETTINGS as REFERENCE_BUILD
from hardware.settings import BoardSettings, ButtonSettings, Gpio, LampSettings


class ScreenSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The picture fills a wide or an upright screen, from 16:9 to square."""

    width: Annotated[
        int, Meta(ge=480, le=3840, description="Of the window, and of the pictures that scripts take.")
    ] = 1920
    height: Annotated[
        int, Meta(ge=480, le=3840, description="Of the window, and of the pictures that scripts take.")
    ] = 1080
    fullscreen: Annotated[
        bool, Meta(description="Fill the display at its own size. The installed exhibit always does.")
    ] = False
    touch: Annotated[bool, Meta(description="A touch screen is the panel, alone or beside real buttons.")] = (
        False
    )
    rotate: Annotated[
        Literal[0, 90, 180, 270],
        Meta(description="Degrees clockwise by which a full screen's picture is turned, and touch with it."),
    ] = 0
    switch_off: Annotated[
        bool, Meta(description="Switch the monitor off while the exhibit sleeps. If false, it shows black.")
    ] = True


class ContentSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The curator's texts, languages, cards, fonts and mazes."""

    folder: Annotated[
        str, Meta(description="Relative to this file. Empty means `content` beside it, if that exists.")
    ] = ""


class CabinetSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Which cabinet this is. A line under any other heading overrides what the build sets."""

    build: Annotated[
        Literal["own", "reference"],
        Meta(description='"reference" makes every part real, with that cabinet\'s pins and dimensions.'),
    ] = "own"


class StaffSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The way into maintenance where there is no key."""

    pin: Annotated[
        str | int,
        Meta(description='Four to twelve digits, such as "4071". With none, only the key opens maintenance.'),
    ] = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([0-9]{4,12})?", str(self.pin)):
            raise ValueError('write the pin as four to twelve digits, such as "4071"')


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    visit: Preferences = Preferences()
    screen: ScreenSettings = ScreenSettings()
    sound: SoundSettings = SoundSettings()
    content: ContentSettings = ContentSettings()
    cabinet: CabinetSettings = CabinetSettings()
    gpio: Gpio = Gpio()
    buttons: ButtonSettings = ButtonSettings()
    lamps: LampSettings = LampSettings()
    board: BoardSettings = BoardSettings()
    finger: FingerSettings = FingerSettings()
    hub: HubSettings = HubSettings()
    staff: StaffSettings = StaffSettings()

    @property
    def real(self) -> frozenset[PartName]:
        return frozenset(part for part in PartName if getattr(self, part).driver != "virtual")

    @property
    def wired(self) -> frozenset[PartName]:
        """The real parts that need the Pi's pins."""
        return self.real - {PartName.BUTTONS} if self.buttons.driver == "usb" else self.real

    @property
    def absent(self) -> frozenset[PartName]:
        """A kiosk with a touch screen or a USB panel has only its real parts. Elsewhere virtual ones stand in."""
        is_kiosk = self.screen.touch or self.buttons.driver == "usb"
        return frozenset(PartName) - self.real if is_kiosk else frozenset()

    def claimed_pins(self) -> Iterator[tuple[str, int]]:
        for part in PartName:
            for name, pin in getattr(self, part).claimed_pins().items():
                yield f"{part} {name}", pin

    def __post_init__(self) -> None:
        owners: dict[int, str] = {}
        for name, pin in self.claimed_pins():
            if owners.setdefault(pin, name) != name:
                raise ValueError(f"GPIO {pin} is given to both {owners[pin]} and {name}")
        for machine in () if self.visit.machines == "all" else self.visit.machines:
            if machine not in stations():  # Shannon's appears whether it is listed or not
                raise ValueError(
                    f"visit.machines: no machine is called {machine!r}; choose from {', '.join(list(stations())[1:])}"
                )


def load(path: Path | None) -> Settings:
    """With no file, the defaults. The content folder comes back as a full path, or empty if there is none."""
    if path is None:
        return Settings()
    try:
        tables = read_tables(path)
        if isinstance(visit := tables.get("visit"), dict):
            _understand_times(visit)
        if isinstance(cabinet := tables.get("cabinet"), dict) and cabinet.get("build") == "reference":
            tables = _laid_over(REFERENCE_BUILD, tables)
        settings = convert(tables, Settings)
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from error
    folder = (path.parent / (settings.content.folder or "content")).absolute()
    spoken = {"en"} | {file.stem for texts in (FOLDER, folder) for file in texts.glob("texts/*.po")}
    spoken = set(filter(CODE.fullmatch, spoken))
    for code in (settings.visit.language, *settings.visit.languages):
        if code not in spoken:
            raise BadInput(
                f"{path}: visit: there is no language {code!r}; choose from {', '.join(sorted(spoken))}"
            )
    if settings.content.folder or folder.is_dir():
        return replace(settings, content=ContentSettings(str(folder)))
    return settings


def rotation(path: Path | None) -> int:
    """As much as can be had of a file that may be refused, so that the notice about it stands upright."""
    with suppress(Exception):
        rotate = read_tables(path)["screen"]["rotate"] if path else 0
        return convert({"rotate": rotate}, ScreenSettings).rotate
    return 0


def _laid_over(under: Any, over: Any) -> Any:
    """Tables within tables, with each of `over`'s lines in place of `under`'s."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {name: _laid_over(under.get(name), value) for name, value in over.items()}


def _understand_times(visit: dict[str, Any]) -> None:
    """Put the hours and the closed days, as they were typed, into the form that the exhibit keeps."""
    for name in visit.keys() & {"hours", "closed"}:
        typed = visit[name]
        texts = [it if isinstance(it, str) else "?" for it in (typed if isinstance(typed, list) else [typed])]
        try:
            visit[name] = (typed_hours.hours if name == "hours" else typed_hours.days)(", ".join(texts))
        except ValueError as error:
            raise ValueError(f"visit.{name}: {shown(typed)} {error}") from error
