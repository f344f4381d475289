"""The wiring diagrams. Their pins come from the settings, and their order of wires from the drivers."""

from exhibit.cabinet.board import PLACES
from exhibit.lab.drawings.sheet import DrawingSheet
from exhibit.lab.drawings.symbols import (
    GROUND,
    HIGH,
    SUPPLY,
    Chip,
    Item,
    capacitor,
    chips,
    closed_switch,
    coil,
    diode,
    fuse,
    lamp,
    mosfet,
    open_switch,
    resistor,
    rung,
)
from exhibit.maze.grid import Slot
from hardware import board as board_driver
from hardware import buttons as button_driver
from hardware.reference.pins import GRBL
from hardware.settings import (
    CHAIN_BUTTONS,
    OUTPUTS,
    SWITCHES,
    BoardSettings,
    ButtonSettings,
    LampSettings,
    chained,
    direct,
)

HC165 = ("SH/LD", "CLK", *"EFGH", "/QH", "GND", "QH", "SER", *"ABCD", "CLK INH", "VCC")
HC595 = (*(f"Q{bit}" for bit in "BCDEFGH"), "GND", "QH′", "SRCLR", "SRCLK", "RCLK", "OE", "SER", "QA", "VCC")
ULN2803 = (*(f"IN {n}" for n in range(1, 9)), "GND", "COM", *(f"OUT {n}" for n in range(8, 0, -1)))
POWER = {"VCC": HIGH, "GND": GROUND}
PULL_UP = Item(resistor, "2.7 kΩ", HIGH)  # gold contacts are rated from 1 mA
PULL_DOWN = Item(resistor, "10 kΩ", GROUND)
SERIES = Item(resistor, "1 kΩ")
GATE = (SERIES, PULL_DOWN)  # the pull-down comes last, so that no break before it leaves the gate floating
PI_HIGH = "The Pi's 3.3 V"
LEGEND = "Points with the same name are joined. A bare leg is left open. Put 100 nF across each 74HC chip."
FINGER_SWITCHES = {
    "lid": "Lid, pole 2: closed when shut",
    "stop": "Stop, pole 2: opens when pressed",
    "lift_up": "Closed when the tip is up",
    "contact": "Tip: opens at a touch",
    "home_x": "West home: opens when reached",
    "home_y": "South home: opens when reached",
}


def gpio(number: int) -> str:
    return f"GPIO {number}"


def level(high: bool) -> str:
    return HIGH if high else GROUND


def switch_input(sheet: DrawingSheet, name: str, switch: Item) -> None:
    rung(sheet, name, [Item(capacitor, "10 nF", GROUND), SERIES, PULL_UP, switch], GROUND)


def switched_load(
    sheet: DrawingSheet, control: str, name: str, supply: str, load: Item, gate: tuple[Item, ...] = GATE
) -> None:
    rung(sheet, control, gate, f"{name} gate")
    rung(sheet, supply, [load, Item(mosfet, f"{name}, AO3400A")], GROUND)


def hc165(title: str, inputs: list[str], load: str, clock: str, out: str, serial: str) -> Chip:
    nets = {"SH/LD": load, "CLK": clock, "QH": out, "SER": serial, "CLK INH": GROUND}
    return Chip(f"{title}: 74HC165", HC165, POWER | nets | dict(zip("HGFEDCBA", inputs, strict=True)))


def buttons(settings: ButtonSettings) -> str:
    sheet = DrawingSheet("Buttons and key")
    if on_chain := chained(settings, SWITCHES):
        sheet.notes(LEGEND)
        inputs = [name.title() if name in on_chain else HIGH for name in CHAIN_BUTTONS]
        last, serial = map(level, button_driver.CHECK)
        load, clock, data = map(gpio, (settings.load_pin, settings.clock_pin, settings.data_pin))
        chips(sheet, [hc165("Buttons", [*inputs, last], load, clock, data, serial)])
        sheet.heading("Each button on the chip")
        switch_input(sheet, "Its input", Item(open_switch, "Closes when pressed"))
    sheet.heading("On pins of their own")
    for name, pin in direct(settings, SWITCHES).items():
        action = "turned on" if name == "key" else "pressed"
        switch_input(sheet, gpio(pin), Item(open_switch, f"{name.title()}: closes when {action}"))
    return sheet.svg()


def lamps(settings: LampSettings) -> str:
    sheet = DrawingSheet("Lamps and bell")
    sheet.notes(LEGEND, "GND joins the Pi's ground to the 12 V supply's minus. A diode's bar is its band.")
    on_chain = chained(settings, OUTPUTS)
    signals = {name: f"{name.title()} on" for name in on_chain}
    signals |= {name: gpio(pin) for name, pin in direct(settings, OUTPUTS).items()}
    row = []
    if on_chain:
        shared = POWER | {"SRCLR": HIGH, "SRCLK": gpio(settings.clock_pin)}
        shared |= {"RCLK": gpio(settings.latch_pin), "OE": gpio(settings.enable_pin)}
        for title, names, links in (
            ("First", OUTPUTS[:8], {"SER": gpio(settings.data_pin), "QH′": "Link"}),
            ("Second", OUTPUTS[8:], {"SER": "Link"}),
        ):
            legs = {f"Q{bit}": signals[n] for bit, n in zip("ABCDEFGH", names, strict=False) if n in on_chain}
            row.append(Chip(f"{title} 74HC595", HC595, shared | links | legs))
    nets = {"GND": GROUND}
    for channel, name in enumerate(OUTPUTS[:8], 1):
        if name in signals:
            nets |= {f"IN {channel}": signals[name], f"OUT {channel}": f"{name.title()} −"}
    chips(sheet, [*row, Chip("ULN2803A", ULN2803, nets)])
    if on_chain:
        sheet.heading("Outputs off until the program has cleared them")
        rung(sheet, gpio(settings.enable_pin), [Item(resistor, "10 kΩ")], HIGH)
    sheet.heading("Supply, and each button's lamp")
    rung(sheet, SUPPLY, [Item(fuse, "F1, 1 A")], "Lamp supply")
    rung(sheet, "Lamp supply", [Item(lamp, "12 V LED")], "Its − on the ULN2803A")
    if "finger" in signals:
        sheet.heading("The finger's lamp")
        switched_load(sheet, signals["finger"], "Q1", "Lamp supply", Item(lamp, "12 V LED"))
    if "bell" in signals:
        sheet.heading("The bell, with its time limit")
        limit = (
            PULL_DOWN,
            SERIES,
            Item(capacitor, "4.7 µF film"),
            Item(resistor, "100 kΩ", GROUND),
            Item(diode, "1N4148", GROUND),
        )
        switched_load(sheet, signals["bell"], "Q2", "Lamp supply", Item(coil, "Bell"), limit)
    return sheet.svg()


def board(settings: BoardSettings) -> str:
    sheet = DrawingSheet("Board")
    sheet.notes(LEGEND, "Slots are named by the square to their west or south. Chip 1 is nearest the Pi.")
    sheet.heading("The cable: resistors and fuse at the Pi's end, and a ground wire beside each signal")
    rung(sheet, gpio(settings.load_pin), [Item(resistor, "100 Ω")], "Load")
    rung(sheet, gpio(settings.clock_pin), [Item(resistor, "100 Ω")], "Clock")
    pull_up = Item(resistor, "10 kΩ", PI_HIGH)
    rung(sheet, gpio(settings.data_pin), [pull_up, Item(resistor, "100 Ω")], "Data 1")
    rung(sheet, PI_HIGH, [Item(fuse, "100 mA, resettable")], HIGH)
    sheet.heading("Each slot and jack")
    static = [Item(resistor, "10 kΩ"), Item(capacitor, "100 nF", GROUND)]
    rung(sheet, "Its input", [*static, PULL_UP, Item(open_switch, "Closes when the piece is home")], GROUND)
    inputs = [str(place) if isinstance(place, Slot) else f"Jack {place}" for place in PLACES]
    inputs += map(level, board_driver.CHECK)
    count = len(inputs) // 8
    outs = [*(f"Data {n + 1}" for n in range(count)), HIGH]
    chain = [
        hc165(f"Chip {n + 1}", inputs[8 * n : 8 * n + 8], "Load", "Clock", outs[n], outs[n + 1])
        for n in range(count)
    ]
    for first in range(0, count, 3):
        chips(sheet, chain[first : first + 3])
    return sheet.svg()


def safety(pins: dict[str, int]) -> str:
    sheet = DrawingSheet("Safety circuit")
    sheet.notes(
        "Drawn with the lid shut, the stop released and no permit. Points with the same name are joined.",
        "Solder each 10 kΩ at its MOSFET, from gate to source. A diode's bar is its band.",
    )
    sheet.heading("Stop and lid carry the motors' current themselves")
    guards = [Item(closed_switch, "Stop, pole 1"), Item(closed_switch, "Lid, pole 1")]
    rung(sheet, SUPPLY, [Item(fuse, "F2, 3 A"), *guards], "Guarded")
    rung(sheet, "Guarded", [Item(open_switch, "Contact of K1")], "Switched")
    sheet.heading("The resistor keeps the rush into the drivers' capacitors under K1's 8 A")
    rung(sheet, "Switched", [Item(resistor, "1.5 Ω, 10 W")], "Motor supply")
    sheet.heading("The permit")
    switched_load(sheet, gpio(pins["permit"]), "Q3", "Guarded", Item(coil, "Relay K1"))
    sheet.heading("The lift: power lowers the tip, and a spring raises it")
    switched_load(sheet, gpio(pins["lift"]), "Q4", "Switched", Item(coil, "Lift, 100% duty"))
    return sheet.svg()


def finger(pins: dict[str, int]) -> str:
    sheet = DrawingSheet("The finger's switches and motors")
    sheet.notes("Every switch is closed when all is well, so a broken wire reads as danger.")
    for name, label in FINGER_SWITCHES.items():
        if name in pins:
            switch_input(sheet, gpio(pins[name]), Item(closed_switch, label))
    if "step_a" in pins:
        sheet.heading("A4988 carriers, set for half steps")
        sheet.notes("Seen from the chip's side. A carrier has no notch or numbers: go by its printed names.")
        legs = ["ENABLE", "MS1", "MS2", "MS3", "RESET", "SLEEP", "STEP", "DIR"]
        legs += ["GND", "VDD", "1B", "1A", "2A", "2B", "GND", "VMOT"]
        nets = dict.fromkeys(("ENABLE", "MS2", "MS3", "GND"), GROUND) | {"VMOT": "Motor supply"}
        nets |= dict.fromkeys(("MS1", "RESET", "SLEEP", "VDD"), HIGH)
        carriers = []
        for motor in "AB":
            own = {leg: gpio(pins[f"{leg}_{motor}".lower()]) for leg in ("STEP", "DIR")}
            for n in "12":
                own |= {f"{n}A": f"{motor}, coil {n} +", f"{n}B": f"{motor}, coil {n} −"}
            carriers.append(Chip(f"Motor {motor}", legs, nets | own))
        chips(sheet, carriers)
        sheet.heading("At each carrier")
        rung(sheet, "STEP", [Item(resistor, "10 kΩ")], GROUND)
        rung(sheet, "VMOT", [Item(capacitor, "100 µF, 35 V, + to VMOT")], GROUND)
    else:
        sheet.heading("At the Uno, since GRBL takes the shortest blip for a switch")
        smoothing = [Item(capacitor, "220 nF", GROUND), Item(resistor, "2.2 kΩ")]
        for name in ("contact", "home_x", "home_y"):
            switch = [Item(resistor, "2.2 kΩ", "Its 5 V"), Item(closed_switch, FINGER_SWITCHES[name])]
            rung(sheet, GRBL[name], [*smoothing, *switch], GROUND)
    return sheet.svg()
