"""How the exhibit meets its visitors: the technician's settings, and the staff's choices on top of them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from exhibit.core.events import Button

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAY = 24 * 60  # minutes

VolumeLevel = Annotated[int, Meta(ge=0, le=10, description="Loudness at the start of each visit.")]
Speed = Annotated[int, Meta(ge=1, le=5, description="The machines' speed at the start of each visit.")]
LanguageCode = Annotated[str, Meta(description="The language at the start of each visit.")]
Machines = Annotated[
    tuple[str, ...] | Literal["all"],
    Meta(description='What the menu offers beside Shannon\'s machine: a list of names, or "all".'),
]
HoursText = Annotated[
    str,
    Meta(
        pattern=r"^(always|([01]?\d|2[0-3]):[0-5]\d ?[-–] ?([01]?\d|2[0-4]):[0-5]\d)$",
        description='Opening hours, as "09:30-17:00", "9am-5pm" or "always". Outside them the exhibit sleeps.',
    ),
]
Weekdays = Annotated[
    tuple[Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"], ...],
    Meta(description='Days on which the exhibit does not open, as ["Monday"] or ["Sat-Sun"].'),
]


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    """What each visit starts from. Staff can change most of these in maintenance mode."""

    language: LanguageCode = "en"
    languages: Annotated[
        tuple[str, ...],
        Meta(description="What the Language button steps through. Empty means every language there is."),
    ] = ()
    volume: VolumeLevel = 6
    speed: Speed = 3
    machines: Machines = "all"
    hours: HoursText = "always"
    closed: Weekdays = ()
    reduced_motion: Annotated[
        bool, Meta(description="Arrows turn at once, nothing pulses, and the waiting screen is slower.")
    ] = False
    idle_seconds: Annotated[
        float,
        Meta(
            ge=10,
            le=155,
            description="Time without input before the 20-second warning; at most 130 with Listen on.",
        ),
    ] = 60

    def among(self, stations: Iterable[str]) -> list[str]:
        """Those of these stations that the menu offers, in its order."""
        known = list(stations)
        return (
            known
            if self.machines == "all"
            else [name for name in dict.fromkeys(self.machines) if name in known]
        )


class Choices(Struct, frozen=True, omit_defaults=True):
    """What staff have changed, kept across restarts. None leaves the technician's setting in force."""

    language: LanguageCode | None = None
    volume: VolumeLevel | None = None
    speed: Speed | None = None
    machines: Machines | None = None
    hours: HoursText | None = None
    closed: Weekdays | None = None
    unused_slots: frozenset[str] = frozenset()  # such as "C3 north"; read as empty
    unused_jacks: frozenset[str] = frozenset()
    unused_buttons: frozenset[Button] = frozenset()
    without_finger: bool = False
    without_board: bool = False
    origin: tuple[float, float] | None = None
    pitch: float | None = None
    stop_latched: bool = False  # kept here so that a restart does not clear it

    def over(self, settings: Preferences) -> Preferences:
        chosen = {name: getattr(self, name, None) for name in settings.__struct_fields__}
        return replace(settings, **{name: value for name, value in chosen.items() if value is not None})
