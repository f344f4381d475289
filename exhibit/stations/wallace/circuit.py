"""Wallace's computer as ten relays, a selector and six memory switches.

The parts, their names and the way of each signal are from his text. The contacts are ours: we have not seen his
Figure 10. Each function here wires one group, which its `purpose` explains.
"""

from enum import StrEnum

from exhibit.relays.circuit import (
    BATTERY,
    GROUND,
    Circuit,
    CurrentPath,
    Element,
    Kind,
    Relay,
    Stepper,
    Subcircuit,
    coil,
    either,
    fork,
    merge,
    off,
    on,
    output,
)
from exhibit.stations.wallace.computer import BEYOND, INITIAL, LEVELS, Motor, Order, Post

# The director network.
LEFT_ORDER, RIGHT_ORDER, REVERSE_ORDER = "left turn order", "right turn order", "reverse order"
FORWARD_CONTROL, FORWARD_POWER = "forward control", "forward power"
REVERSE_CONTROL, REVERSE_POWER = "reverse control", "reverse power"
TRIGGER_1, TRIGGER_2 = "motor trigger 1", "motor trigger 2"
EXTERNAL_REVERSE = "external reverse"
ORDER_RELAYS = {Order.LEFT: LEFT_ORDER, Order.RIGHT: RIGHT_ORDER, Order.REVERSE: REVERSE_ORDER}

BUTTONS = {post: f"{post} button" for post in Post}
START_CONTACTOR, REVERSE_CONTACTOR = "start contactor", "reverse contactor"
MOTORS = {Motor.FORWARD: "motor forward", Motor.REVERSE: "motor reverse"}
TURNS = {Order.LEFT: "throw left", Order.RIGHT: "throw right"}  # the solenoids of the track switch
LAMP = "lamp"

ADDER, SUBTRACTER = "adder", "subtracter"
SELECTOR = Stepper("selector", tuple(f"selector {n}" for n in range(BEYOND + 1)), ADDER, back=SUBTRACTER)
MEMORY = tuple(
    Stepper(
        f"switch {n}", tuple(f"switch {n} {order}" for order in Order), f"stepping {n}", home=f"homing {n}"
    )
    for n in range(1, LEVELS + 1)
)
STORAGE_ARM, CHANGE_ARM, LOCK = "storage arm", "change arm", "lock"  # nets

SLOW = 0.08  # seconds
SLOW_RELAYS = (Relay(TRIGGER_2, pick_up=SLOW), *(Relay(name, release=SLOW) for name in ORDER_RELAYS.values()))


class Extra(StrEnum):
    """Switches that we add for the experiment on his two kinds of problem."""

    CUT = "loop cut"
    LIGHT_LEFT = "light on the left"
    LIGHT_RIGHT = "light on the right"


def wallaces_circuit(extras: bool = False) -> Circuit:
    uncut = (off(Extra.CUT),) if extras else ()
    return Circuit.wired(
        "Wallace's maze solving computer, 1952: his parts and signals, with our wiring",
        (*BUTTONS.values(), START_CONTACTOR, REVERSE_CONTACTOR, *(Extra if extras else ())),
        (
            _triggers(),
            _orders(_eye_and_cut() if extras else (STORAGE_ARM,)),
            _storage(),
            _motor(),
            _selector(uncut),
            _change(),
            _goal(),
        ),
        SLOW_RELAYS,
        steppers=(SELECTOR, *MEMORY),
    )


def _triggers() -> Subcircuit:
    return Subcircuit(
        "Stopping the motor",
        "Any of the four buttons picks up the first trigger, and that picks up the second, which is slow. Between "
        "the two the lock is dead, and the control relay that it held lets go.",
        (
            (BATTERY, either(*map(on, BUTTONS.values())), *coil(TRIGGER_1)),
            (BATTERY, on(TRIGGER_1), *coil(TRIGGER_2)),
            (BATTERY, either(off(TRIGGER_1), on(TRIGGER_2)), LOCK),
        ),
    )


def _eye_and_cut() -> CurrentPath:
    """The eye gives the order if it sees a light. If not, and the way to the selector is cut, the order is left."""
    dark = fork((off(Extra.CUT), STORAGE_ARM), (on(Extra.CUT), LEFT_ORDER))
    seen = (on(Extra.LIGHT_LEFT), LEFT_ORDER), (on(Extra.LIGHT_RIGHT), RIGHT_ORDER)
    return (fork((off(Extra.LIGHT_LEFT), off(Extra.LIGHT_RIGHT), dark), *seen),)


def _orders(asking: CurrentPath) -> Subcircuit:
    stopped = BATTERY, on(TRIGGER_2), off(FORWARD_CONTROL), off(REVERSE_CONTROL)
    return Subcircuit(
        "The three orders",
        "Once the motor has stopped, the choice-point button sends a signal to the storage arm, and the dead-end "
        "button gives a reverse order. The control relay that starts the motor cuts the signal off, so a button "
        "that stays down gives one order. The order relays are slow to release, and last until the arms have moved.",
        (
            (
                *stopped,
                fork((on(BUTTONS[Post.CHOICE_POINT]), *asking), (on(BUTTONS[Post.DEAD_END]), REVERSE_ORDER)),
            ),
            *map(coil, ORDER_RELAYS.values()),
            *((BATTERY, on(ORDER_RELAYS[way]), *output(Kind.SOLENOID, name)) for way, name in TURNS.items()),
        ),
    )


def _storage() -> Subcircuit:
    def through(switch: Stepper) -> CurrentPath:
        ways = ((on(at), ORDER_RELAYS[order]) for at, order in zip(switch.positions, Order, strict=True))
        return (fork(*ways),)

    bank = (
        (on(SELECTOR.positions[INITIAL]), LEFT_ORDER),
        *((on(SELECTOR.positions[number]), *through(switch)) for number, switch in enumerate(MEMORY, 1)),
        (on(SELECTOR.positions[BEYOND]), REVERSE_ORDER),
    )
    return Subcircuit(
        "The memory storage bank",
        "The selector leads the signal to the arm of one memory switch, which returns it as one of three orders. "
        "The initial position always orders left and forward, and so sends the train in at the entrance. The "
        "step beyond the sixth switch is ours: it makes a seventh choice point a dead end.",
        tuple((STORAGE_ARM, *contact) for contact in bank),
    )


def _motor() -> Subcircuit:
    forward = merge(
        *((BATTERY, on(it)) for it in (LEFT_ORDER, RIGHT_ORDER, START_CONTACTOR)), (LOCK, on(FORWARD_CONTROL))
    )
    reverse = merge(
        *((BATTERY, on(it)) for it in (REVERSE_ORDER, EXTERNAL_REVERSE)), (LOCK, on(REVERSE_CONTROL))
    )
    until_home = off(BUTTONS[Post.PRE_START]), on(EXTERNAL_REVERSE)
    return Subcircuit(
        "Running the motor",
        "An order picks up a control relay, which locks itself in and works a power relay. External reverse "
        "holds the reverse control relay past every post, until the pre-start button lets it go.",
        (
            (forward, *coil(FORWARD_CONTROL)),
            (reverse, *coil(REVERSE_CONTROL)),
            (BATTERY, on(FORWARD_CONTROL), *coil(FORWARD_POWER)),
            (BATTERY, on(REVERSE_CONTROL), *coil(REVERSE_POWER)),
            (BATTERY, on(FORWARD_POWER), *output(Kind.MOTOR, MOTORS[Motor.FORWARD])),
            (BATTERY, on(REVERSE_POWER), *output(Kind.MOTOR, MOTORS[Motor.REVERSE])),
            (BATTERY, either(on(REVERSE_CONTACTOR), until_home), *coil(EXTERNAL_REVERSE)),
        ),
    )


def _selector(uncut: CurrentPath) -> Subcircuit:
    return Subcircuit(
        "Stepping the selector",
        "A turn order works the adder coil, and a reverse order the subtracter. Each waits for the control relay, "
        "so that the arm moves only when the storage bank is dead. Once the subtracter has pulled, the signal goes "
        "on to the change arm.",
        (
            (BATTERY, *uncut, either(on(LEFT_ORDER), on(RIGHT_ORDER)), on(FORWARD_CONTROL), *coil(ADDER)),
            (
                BATTERY,
                *uncut,
                on(REVERSE_ORDER),
                fork((on(REVERSE_CONTROL), *coil(SUBTRACTER)), (on(SUBTRACTER), CHANGE_ARM)),
            ),
        ),
    )


def _change() -> Subcircuit:
    def coils(position: int) -> CurrentPath:
        stepping = [switch.forward for number, switch in enumerate(MEMORY, 1) if number == position]
        homing = [switch.home for number, switch in enumerate(MEMORY, 1) if number == position + 1]
        return either(*(Element(Kind.COIL, name) for name in (*stepping, *homing))), GROUND

    return Subcircuit(
        "The memory change bank",
        "Each contact leads to the stepping coil of its own switch, and to the homing coil of the next. So the "
        "choice that has failed is changed, and the switch that the train is backing away from starts afresh.",
        tuple(
            (CHANGE_ARM, on(at), *coils(position)) for position, at in enumerate(SELECTOR.positions[:BEYOND])
        ),
    )


def _goal() -> Subcircuit:
    button = on(BUTTONS[Post.GOAL])
    return Subcircuit(
        "The goal and the homing bank",
        "The goal button lights the lamp, and feeds the subtracter through the homing bank and the subtracter's own "
        "normally closed contact. So it buzzes until the arm is at the initial position, which has no contact.",
        (
            (BATTERY, button, *output(Kind.LAMP, LAMP)),
            (BATTERY, button, either(*map(on, SELECTOR.positions[1:])), off(SUBTRACTER), SUBTRACTER),
        ),
    )
