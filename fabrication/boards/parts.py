"""The electrical parts to order, by stage. What is soldered to a board is in that board's own list."""

import math
from collections import Counter
from typing import NamedTuple

from fabrication.boards.cables import CABLES, connectors, plug
from fabrication.boards.controller import controller
from fabrication.boards.outline import CONTROLLER_SIZE
from hardware.reference.dimensions import BOARD


class Row(NamedTuple):
    stage: int
    part: str
    quantity: int
    maker: str
    number: str
    substitute: str
    checked: str = "no"


def _board(stage: int, name: str, folder: str, width: float, height: float) -> Row:
    order = f"fabrication/boards/out/{folder}"
    needs = (
        f"{width:g} × {height:g} mm, four layers, 1.6 mm, made and assembled: "
        "see docs/technician/reference-boards.md"
    )
    return Row(stage, name, 1, "Any board house", order, needs, "each part is marked in its parts.csv")


BOUGHT = (
    _board(1, "Controller board", "controller", *CONTROLLER_SIZE),
    Row(1, "Raspberry Pi 4 or 5", 1, "Raspberry Pi", "Raspberry Pi 5, 2 GB", "2 GB or more, with the 40-pin header"),
    Row(1, "The Pi's cooler", 1, "Raspberry Pi", "SC1148", "It must keep 7 mm from the header's edge of the Pi"),
    Row(1, "The Pi's supply", 1, "Raspberry Pi", "27 W USB-C Power Supply", "The official one for your Pi and country"),
    Row(1, "Memory card", 1, "SanDisk", "SDSQQNR-032G", "microSD, 32 GB, high endurance"),
    Row(
        1, "12 V supply, and a mains lead", 1, "Mean Well", "GST60A12-P1J",
        "Enclosed and certified, 12 V within 5%, 5 A, 5.5 × 2.1 mm plug with plus in the middle",
    ),
    Row(1, "Fuse F1, and a spare", 2, "Littelfuse", "0297002.WXNV", "Mini blade, 2 A"),
    Row(1, "Clock cell", 1, "Panasonic", "CR2032", "3 V lithium. Keep it from children"),
    _board(2, "Sensor board", "sensors", BOARD, BOARD),
    Row(3, "Fuse F2, and a spare", 2, "Littelfuse", "0297003.WXNV", "Mini blade, 3 A"),
    Row(3, "Arduino Nano, with its pins fitted", 1, "Arduino", "A000005", "ATmega328P at 16 MHz and 5 V. No other Nano"),
    Row(3, "USB lead", 1, "StarTech", "USB2HABM50CM", "A to mini-B, screened, 0.5 m"),
    Row(
        3, "Motor driver, with its two rows of pins and a heat sink", 2, "Watterott", "SilentStepStick TMC2209",
        "TMC2209 on the 16-pin carrier, sixteenth steps with MS1 and MS2 high. Other makers set the current otherwise",
        "the maker's schematic, v2.0: pins, steps and reference voltage",
    ),
)  # fmt: skip


def rows() -> list[Row]:
    sockets = connectors(controller())
    ends: Counter[tuple[int, str, str, str]] = Counter()
    metres: dict[tuple[int, str, str], float] = {}
    for name, cable in CABLES.items():
        maker, housing, contact = plug(sockets[name])
        plugs = 2 if name == "SENSOR BOARD" else 1
        ends[cable.stage, "Plug housing", maker, housing] += plugs
        ends[cable.stage, "Crimp contact (buy spares)", maker, contact] += plugs * len(sockets[name].pins)
        metres[cable.stage, *cable.stock] = metres.get((cable.stage, *cable.stock), 0) + cable.metres
    table = list(BOUGHT)
    for (stage, part, maker, number), count in ends.items():
        table.append(Row(stage, part, count, maker, number, "The same series. Ready-crimped leads will do"))
    for (stage, stock, substitute), length in metres.items():
        table.append(Row(stage, f"{stock}, in metres", math.ceil(length), "Any", "", substitute))
    return sorted(table, key=lambda row: row.stage)
