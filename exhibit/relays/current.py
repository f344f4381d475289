"""Ohm's and Kirchhoff's laws: the voltage of each net, and where the current goes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from exhibit.relays.circuit import BATTERY, CONTACTS, GROUND, OHMS, VOLTS, Circuit, Component, Kind

WORKING_VOLTS = VOLTS / 2  # a coil pulls, and an output works, with more than this across it
CONTACT_OHMS = 0.01
TRICKLE = 1e-4  # amperes; less is rounding


def voltages(resistances: Iterable[tuple[str, str, float]], known: Mapping[str, float]) -> dict[str, float]:
    """Of every net, given some. A net that is joined to none of those counts as at ground."""
    conductance: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for one, other, ohms in resistances:
        if one != other:
            conductance[one][other] += 1 / ohms
            conductance[other][one] += 1 / ohms
    # Take out each unknown net, and join its neighbours to each other instead: the star-mesh transform.
    stars = []
    for net in sorted(
        (net for net in conductance if net not in known), key=lambda net: len(conductance[net])
    ):
        star = conductance.pop(net)
        total = sum(star.values())
        for one in star:
            del conductance[one][net]
            for other in star:
                if one != other:
                    conductance[one][other] += star[one] * star[other] / total
        stars.append((net, star, total))
    volts = dict(known)
    for net, star, total in reversed(stars):
        volts[net] = sum(volts[other] * share for other, share in star.items()) / total if star else 0.0
    return volts


def flow(circuit: Circuit, on: Collection[str]) -> dict[Component, float]:
    """The amperes in each part that carries any, while these relays are up and these switches on.

    They are positive if they run from the part's first net to its second.
    """
    ohms = {
        part: OHMS.get(part.kind, CONTACT_OHMS)
        for part in circuit.parts
        if part.kind not in CONTACTS or (part.of in on) == (part.kind is Kind.MAKE)
    }
    volts = voltages(((*part.between, ohms[part]) for part in ohms), {BATTERY: VOLTS, GROUND: 0})
    amperes = {}
    for part in ohms:
        one, other = (volts.get(net, 0) for net in part.between)
        if abs(current := (one - other) / ohms[part]) > TRICKLE:
            amperes[part] = current
    return amperes
