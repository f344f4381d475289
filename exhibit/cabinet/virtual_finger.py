"""The finger with no hardware, whose lid, stop and faults are worked by keys and scripts."""

from exhibit.cabinet.finger import CabinetFinger
from exhibit.core.commands import Command, Inject, SetSwitch
from exhibit.core.finger import Expect, FingerOrder
from hardware.finger.motion import Motion
from hardware.finger.settings import FingerSettings
from hardware.finger.virtual import FAULTS, VirtualDriver, World

INJECTABLE = tuple(FAULTS)


class VirtualFinger(CabinetFinger):
    obeys = (*CabinetFinger.obeys, SetSwitch, Inject)

    def __init__(self, settings: FingerSettings, stop_latched: bool) -> None:
        self.world = World(settings)
        self._motion = Motion(settings, self.world, VirtualDriver(self.world), stop_latched)
        super().__init__(settings, self._motion, stop_latched)

    def check_invariants(self, now: float) -> list[str]:
        return self.world.breaches(now)

    def obey(self, command: Command, now: float) -> None:
        super().obey(command, now)
        match command:
            case Expect(walls):
                self.world.partitions = frozenset((side, at[side] + 1, at[1 - side]) for at, side in walls)
            case SetSwitch(name="lid" | "stop"):
                self.world.set_switch(command.name, command.on, now)
            case Inject() if command.fault in FAULTS:
                self.world.set_fault(command.fault, command.on)
            case _:
                return
        self._motion.nudge()

    def _begin(self, order: FingerOrder, now: float) -> None:
        self.world.settings = self._settings  # a virtual board is wherever it is said to be
        super()._begin(order, now)
