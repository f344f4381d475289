"""Finds the stations. Nothing else lists them."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from exhibit import stations as folder
from exhibit.visit.station import Paper, Station, SwitchOn


@cache
def stations() -> dict[str, Station]:
    """By name, in the order of their places."""
    return {station.name: station for station, _ in _found()}


def machines() -> dict[str, SwitchOn]:
    """Every maze machine, by its station's name."""
    return {name: station.machine for name, station in stations().items() if station.machine}


def folders() -> dict[str, str]:
    """The full name of each station's package, by the station's name."""
    return {station.name: package for station, package in _found()}


def load_views() -> None:
    for station, package in _found():
        if station.views:
            import_module(f"{package}.{station.views}")


def papers() -> dict[Paper, str]:
    """Each with the full name of the module that has its claims."""
    return {station.paper: f"{package}.claims" for station, package in _found() if station.paper}


def _found() -> list[tuple[Station, str]]:
    packages = [
        f"{folder.__name__}.{module.name}" for module in iter_modules(folder.__path__) if module.ispkg
    ]
    found = [(import_module(f"{package}.station").STATION, package) for package in packages]
    return sorted(found, key=lambda pair: (pair[0].place, pair[0].name))
