"""`theseus circuit`: a machine's relay circuit, in words, as a netlist or as a schematic."""

from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import wrap

import click
import msgspec

from exhibit.cli import options
from exhibit.lab.drawings.schematic import in_words, schematic
from exhibit.lab.output import write_file
from exhibit.relays.circuit import OHMS, VOLTS, Circuit
from exhibit.stations.shannon.circuit import shannons_circuit
from exhibit.stations.wallace.circuit import wallaces_circuit

CIRCUITS: dict[str, Callable[[], Circuit]] = {"shannon": shannons_circuit, "wallace": wallaces_circuit}


@click.command()
@click.argument("name", metavar="MACHINE", type=click.Choice(list(CIRCUITS), False))
@options.as_json
@click.option("--svg", type=options.FILE, help="Draw the schematic.")
def circuit(name: str, as_json: bool, svg: Path | None) -> None:
    """List a machine's relay circuit, part by part. MACHINE is shannon or wallace.

    Each is our reconstruction: Shannon gives no circuit, and we have Wallace's text but not his diagram.
    """
    wired = CIRCUITS[name]()
    if svg:
        write_file(svg, schematic(wired))
    click.echo(_json(wired) if as_json else svg or "\n".join(_lines(wired)))


def _json(wired: Circuit) -> bytes:
    return msgspec.json.encode(
        {
            "title": wired.title,
            "volts": VOLTS,
            "relays": [relay.name for relay in wired.relays],
            "switches": wired.switches,
            "steppers": wired.steppers,
            "outputs": wired.outputs,
            "seconds": {relay.name: [relay.pick_up, relay.release] for relay in wired.armatures},
            "ohms": OHMS,
            "parts": wired.parts,
        }
    )


def _lines(wired: Circuit) -> Iterator[str]:
    yield wired.title
    yield f"{len(wired.relays)} relays, {len(wired.switches)} switches, {len(wired.contacts)} contacts."
    yield "Each line is a part, its relay or switch, and the two nets that it joins."
    for stepper in wired.steppers:
        yield from wrap(in_words(stepper), 100)
    of = 2 + max(len(part.of) for part in wired.parts)
    net = 2 + max(len(part.between[0]) for part in wired.parts)
    for group in wired.groups:
        yield ""
        yield group.name
        yield from wrap(group.purpose, 100)
        for part in wired.parts:
            if part.group == group.name:
                yield f"  {part.kind:<9}{part.of:<{of}}{part.between[0]:<{net}}{part.between[1]}"
