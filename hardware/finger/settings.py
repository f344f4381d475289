"""The `[finger]` table of the settings file."""

from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

SQUARES = 5  # along each side of the board
MAX_STEP_RATE = 2000  # pulses a second that Python can time
MIN_REACH = 5.0  # from the middle of a square to a touch

Position = tuple[float, float]
Millimetres = Annotated[float, Meta(ge=0, le=1500)]
Pin = Annotated[int, Meta(ge=0, le=27)]
# These pins are pulled down while the Pi boots, and no bus claims them.
SafePin = Annotated[int, Meta(ge=16, le=27)]


class FingerPins(Struct, frozen=True, forbid_unknown_fields=True):
    """BCM numbers. Each input has its switch to ground, and reads as danger if its wire breaks."""

    step_a: Annotated[Pin, Meta(description="Step of motor A, which moves a Cartesian gantry east.")] = 12
    dir_a: Annotated[Pin, Meta(description="Direction of motor A.")] = 13
    step_b: Annotated[Pin, Meta(description="Step of motor B, which moves a Cartesian gantry north.")] = 18
    dir_b: Annotated[Pin, Meta(description="Direction of motor B.")] = 19
    permit: Annotated[SafePin, Meta(description="High lets the motors have power. Needs a pull-down.")] = 26
    lift: Annotated[SafePin, Meta(description="High lowers the tip. Needs a pull-down.")] = 21
    home_x: Annotated[Pin, Meta(description="West home switch, which opens when reached.")] = 22
    home_y: Annotated[Pin, Meta(description="South home switch, which opens when reached.")] = 23
    contact: Annotated[Pin, Meta(description="The tip's contact, which opens at a touch.")] = 24
    lift_up: Annotated[Pin, Meta(description="The lift's switch, closed only when the tip is up.")] = 25
    lid: Annotated[Pin, Meta(description="Lid switch, closed only when the lid is shut.")] = 16
    stop: Annotated[Pin, Meta(description="Emergency stop, which opens when pressed.")] = 20
    supply: Annotated[
        Pin | Literal["none"], Meta(description='Low while the motors have power, or "none" if not sensed.')
    ] = "none"

    def fitted(self) -> dict[str, int]:
        return {name: pin for name, pin in asdict(self).items() if pin != "none"}


class FingerSettings(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """The finger. Places are millimetres east and north of home, which is in the south-west."""

    driver: Annotated[
        Literal["virtual", "stepdir", "grbl"],
        Meta(description="No hardware, step/dir drivers on the Pi's pins, or a GRBL 1.1 plotter."),
    ] = "virtual"
    layout: Annotated[
        Literal["board", "plate"],
        Meta(description="Feel the visitors' board, or act out its walls over a plate behind glass."),
    ] = "board"
    travel: Annotated[
        tuple[Millimetres, Millimetres], Meta(description="How far the finger may go east and north, in mm.")
    ] = (380.0, 330.0)
    origin: Annotated[
        tuple[Millimetres, Millimetres], Meta(description="The middle of A1, in mm east and north of home.")
    ] = (90.0, 40.0)
    park: Annotated[
        tuple[Millimetres, Millimetres], Meta(description="The park bay, off the board, in mm from home.")
    ] = (10.0, 10.0)
    pitch: Annotated[float, Meta(ge=20, le=200, description="The side of a square, in mm.")] = 60.0
    standoff: Annotated[
        float, Meta(ge=4, le=40, description="The tip's radius plus half a partition's thickness, in mm.")
    ] = 7.0
    tip_travel: Annotated[
        float,
        Meta(ge=5, le=50, description="How far the sprung tip gives, in mm. This caps the speed."),
    ] = 15.0
    speed: Annotated[float, Meta(ge=10, le=500, description="Top speed, in mm/s.")] = 200.0
    acceleration: Annotated[float, Meta(ge=100, le=5000, description="Acceleration, in mm/s².")] = 1500.0
    north_boost: Annotated[
        float,
        Meta(
            ge=1, le=3, description="How many times harder a lighter north axis accelerates. Not for CoreXY."
        ),
    ] = 1.0
    touch_speed: Annotated[
        float, Meta(ge=2, le=50, description="Speed at which a known wall is touched, in mm/s.")
    ] = 25.0
    homing_speed: Annotated[
        float, Meta(ge=10, le=100, description="Speed of the search for the home switches, in mm/s.")
    ] = 60.0
    jog_speed: Annotated[float, Meta(ge=1, le=50, description="Speed of a staff jog, in mm/s.")] = 20.0
    pull_off: Annotated[
        float, Meta(ge=1, le=10, description="How far home is from where its switches trip, in mm.")
    ] = 3.0
    lift_time: Annotated[
        float, Meta(ge=0.05, le=2, description="How long the lift takes to rise or fall, in seconds.")
    ] = 0.15
    kinematics: Annotated[
        Literal["cartesian", "corexy"],
        Meta(description="Step/dir: a motor for each axis, or A = east + north and B = east - north."),
    ] = "cartesian"
    steps_per_mm: Annotated[
        float, Meta(ge=4, le=200, description="Step/dir: 10 is half steps on a 20-tooth GT2 pulley.")
    ] = 10.0
    reverse_a: Annotated[bool, Meta(description="Step/dir: turn motor A the other way.")] = False
    reverse_b: Annotated[bool, Meta(description="Step/dir: turn motor B the other way.")] = False
    port: Annotated[
        str,
        Meta(min_length=1, max_length=300, description="GRBL: its serial port. A * must match just one."),
    ] = "/dev/serial/by-id/*"
    swap_axes: Annotated[bool, Meta(description="GRBL: its X runs north and its Y east.")] = False
    pins: Annotated[
        FingerPins, Meta(description="The finger's pins. GRBL uses five of them, and supply.")
    ] = FingerPins()

    def __post_init__(self) -> None:
        low = [middle - self.pitch / 2 for middle in self.origin]
        high = [edge + SQUARES * self.pitch for edge in low]
        for axis, way in enumerate(("east", "north")):
            if low[axis] < 0 or high[axis] > self.travel[axis]:
                raise ValueError(
                    f"origin and pitch put the board {low[axis]:g} to {high[axis]:g} mm {way} of home, "
                    f"but travel is 0 to {self.travel[axis]:g} mm"
                )
        if not self.within_travel(self.park):
            raise ValueError("park is beyond the finger's travel")
        if all(low[axis] < self.park[axis] < high[axis] for axis in (0, 1)):
            raise ValueError("park is over the board, where the finger would be in the visitors' way")
        if self.reach < MIN_REACH:
            least = 2 * (self.standoff + MIN_REACH)
            raise ValueError(f"pitch must be at least {least:g} mm to leave the tip room at this standoff")
        fastest = max(self.speed, self.homing_speed, self.jog_speed)
        if self.driver == "stepdir" and fastest * self.steps_per_mm > MAX_STEP_RATE:
            raise ValueError(
                f"{fastest:g} mm/s at {self.steps_per_mm:g} steps_per_mm is more than the {MAX_STEP_RATE} "
                "pulses a second that can be timed; lower the speed or use coarser steps"
            )
        owners: dict[int, str] = {}
        for name, pin in self.claimed_pins().items():
            if owners.setdefault(pin, name) != name:
                raise ValueError(f"pins {owners[pin]} and {name} are both GPIO {pin}")

    @property
    def reach(self) -> float:
        """How far the tip goes from the middle of a square before it touches a partition."""
        return self.pitch / 2 - self.standoff

    def within_travel(self, point: Position) -> bool:
        return 0 <= point[0] <= self.travel[0] and 0 <= point[1] <= self.travel[1]

    def claimed_pins(self) -> dict[str, int]:
        """The pins that the chosen driver takes."""
        names = {
            "virtual": (),
            "stepdir": self.pins.__struct_fields__,
            "grbl": ("permit", "lift", "lift_up", "lid", "stop", "supply"),
        }[self.driver]
        return {name: pin for name, pin in self.pins.fitted().items() if name in names}

    def calibrated(self, origin: Position, pitch: float) -> Self:
        """These settings with the board somewhere else. Raises `ValueError` if it cannot be there."""
        return msgspec.convert(msgspec.to_builtins(self) | {"origin": origin, "pitch": pitch}, type(self))
