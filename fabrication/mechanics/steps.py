"""The manual's steps in order, and how each is pictured. Their words are in manual.txt."""

from dataclasses import dataclass, field

from fabrication.mechanics.model import Item, Model, Pose
from fabrication.mechanics.shapes import Place
from hardware.reference.dimensions import LIFT_STROKE

SHOWN_POSE = Pose(90.0, 150.0, LIFT_STROKE)


@dataclass(frozen=True)
class Step:
    name: str
    stage: int
    view: tuple[float, float]  # degrees round from the front towards the east, and above the level
    since: str = "carcass"  # the first of the steps whose parts are shown: on the bench, only a few
    apart: dict[str, Place] = field(default_factory=dict)  # parts drawn away from their places
    margin: float | None = None  # frame the new parts with this much round them, not everything
    without: tuple[str, ...] = ()  # parts that would hide the work
    pose: Pose = SHOWN_POSE


_UP = (0, 0, 160)
_LID = ("Lid", "Handle", "Key bracket", "Lid switch's key", "M4 lock nut")
STEPS = (
    Step("carcass", 1, (145, 25)),
    Step("case", 1, (150, 42)),
    Step("worktop", 1, (25, 35), apart={"Worktop": _UP}),
    Step("back", 1, (155, 15)),
    Step("screen", 1, (112, 14), margin=60, apart={"Screen": (0, -120, 0)}),
    Step("buttons", 1, (38, 42), "buttons"),
    Step("panel", 1, (18, 36), margin=10, apart={"Riser": (0, -170, 0)}),
    Step("controller", 1, (205, 24), "controller", apart={"Controller": (0, 50, 0)}),
    Step("cupboard", 1, (205, 12), margin=40, without=("Door", "Back", "Piano hinge", "Cam lock")),
    Step("rim", 2, (20, 32), "rim", apart={"Rim": (0, 0, 40)}),
    Step("guide", 2, (20, -28), "rim", apart={"Guide": (0, 0, -130)}),
    Step(
        "sensors",
        2,
        (20, 24),
        "guide",
        apart=dict.fromkeys(("Sensor board", "Sensor", "M3 washer"), (0, 0, -150))
        | {"M3 spacer, Ø 6 × 8": (0, 0, -100)},
    ),
    Step("deck", 2, (-15, 50), margin=30),
    Step(
        "tray",
        2,
        (170, 6),
        margin=140,
        apart={"Tray": (0, 480, 0)},
        without=("Door", "Piano hinge", "Cam lock"),
    ),
    Step("pieces", 2, (18, 42), margin=50, apart={"Goal": (0, 0, 70)}),
    Step("bed", 3, (50, 34), "bed"),
    Step("feet", 3, (50, -35), "bed"),
    Step("east motor", 3, (165, 8), "bed", margin=15),
    Step("east idler", 3, (140, -8), "bed", margin=25),
    Step("mount", 3, (-68, 12), "bed"),
    Step("beam", 3, (32, 28), "beam"),
    Step("carriage", 3, (120, -30), "beam", margin=25),
    Step("north motor", 3, (125, 25), "beam", margin=30),
    Step(
        "nose",
        3,
        (62, 24),
        "beam",
        margin=15,
        apart={"Nose": (0, -45, 0), "Microswitch": (0, -45, 0), "M2 nut": (0, -45, 0)},
    ),
    Step("head plate", 3, (62, 18), "head plate"),
    Step("solenoid", 3, (66, 18), "head plate"),
    Step("contact", 3, (70, 22), "contact", apart={"Contact dome": (0, 0, 8), "Solder tag": (0, 0, -16)}),
    Step("lift", 3, (48, 14), "head plate"),
    Step("stylus", 3, (60, 22), "head plate", apart={"Stylus": (0, 0, 22), "Contact pin": (0, 0, 22)}),
    Step("cap", 3, (50, 20), "head plate", apart={"Cap": (0, 0, 50)}),
    Step("anchor", 3, (-68, 8), "head plate"),
    Step("head on", 3, (72, 8), "beam", margin=75),
    Step("join", 3, (140, 50), "bed", margin=70),
    Step("belts", 3, (205, 32), "bed"),
    Step("chains", 3, (-60, 30), "bed"),
    Step(
        "level", 3, (25, 10), margin=110, pose=Pose(139.0, 150.0, LIFT_STROKE), without=("Partition", "Goal")
    ),
    Step("frame", 3, (22, 32), margin=10),
    Step(
        "lid switch", 3, (200, 25), margin=90, without=("Back", "Screen", "M4 spacer, Ø 10 × 20", "M4 washer")
    ),
    Step("cover", 3, (22, 30), margin=10),
    Step("lid", 3, (62, 22), margin=60, apart=dict.fromkeys(_LID, (0, 0, 170))),
    Step("roof", 3, (25, 30), margin=60),
)
ORDER = {step.name: n for n, step in enumerate(STEPS)}


def present(item: Item, step: str) -> bool:
    """Whether it is in the cabinet at the end of that step."""
    return ORDER[item.step] <= ORDER[step] < ORDER.get(item.until, len(STEPS))


def finished(model: Model) -> list[Item]:
    return [item for item in model.items if present(item, STEPS[-1].name)]
