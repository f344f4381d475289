"""What the loop needs of each part of the cabinet and each service."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

from exhibit.core.events import Event


class Part:
    """The loop calls every method on its own thread, so none may wait for anything.

    A part with a thread or process of its own is handed a `wake` function, to call when it has news.
    On a virtual clock the same parts run inline, and the loop jumps to the earliest deadline.
    """

    obeys: ClassVar[tuple[type, ...]] = ()

    def obey(self, command: Any, now: float) -> None:
        """Take a command of a type in `obeys`. The loop ticks again before it sleeps."""

    def tick(self, now: float) -> Sequence[Event]:
        """Catch up with the time and give any news. It may be called at any moment, and often is."""
        return ()

    @property
    def deadline(self) -> float:
        """When the next tick is due, at the latest."""
        return math.inf

    def close(self) -> None:
        """Leave everything safe and written. This alone may wait."""
