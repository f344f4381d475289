"""Importing this registers the view of each scene."""

from exhibit.stations.shannon.views import (
    break_it,
    demonstration,
    experiments,
    inside,
    posters,
    two_relays,
    your_turn,
)

__all__ = ["break_it", "demonstration", "experiments", "inside", "posters", "two_relays", "your_turn"]
