"""A gantry and its GRBL controller on mock pins. A motion process can load this, and little comes with it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from exhibit.lab.models.carriage import Gantry, Wall
from exhibit.lab.models.grbl import Plotter
from hardware.finger.settings import FingerSettings
from hardware.settings import Gpio

AS_FLASHED = {23: 3.0}  # it homes towards -X and -Y


class PlotterPins(MockFactory):  # type: ignore[misc]
    """The plotter's port appears beside `settings.port`, and the carriage starts in its bay."""

    def __init__(
        self, settings: FingerSettings, walls: Iterable[Wall], clock: Callable[[], float], gpio: Gpio
    ) -> None:
        super().__init__()
        self.gantry = Gantry(self, settings, clock, at=settings.park)
        self.gantry.walls = frozenset(walls)
        self.plotter = Plotter(Path(settings.port).parent, self.gantry, settings=AS_FLASHED)
        # The guard looks at the lid about every millisecond while anything moves, so that drives the plotter.
        lid = self.pin(settings.pins.lid)
        self._lid_open: Callable[[], bool] = lid.read
        lid.read = self._look_at_lid

    def _look_at_lid(self) -> bool:
        self.plotter.tick(self.gantry.clock())
        return self._lid_open()

    def close(self) -> None:
        self.plotter.unplug()
        super().close()
