"""Restart and power-off, for the installed kiosk alone."""

import subprocess
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from exhibit.core.commands import Power
from exhibit.core.events import Event
from exhibit.core.part import Part
from exhibit.services.worker import Wake, Worker

SERVICE = "/system.slice/theseus.service"
PATIENCE_SECONDS = 30


def is_installed_service(groups: Path = Path("/proc/self/cgroup")) -> bool:
    """Asks the kernel. systemd's environment variables would not do, as desktop terminals inherit them."""
    return groups.exists() and any(line.endswith(f":{SERVICE}") for line in groups.read_text().splitlines())


def systemctl(verb: str) -> None:
    command = ["systemctl", "--no-ask-password", verb]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS)
    if done.returncode:
        raise OSError(f"systemctl {verb} was refused: {done.stderr.decode(errors='replace').strip()}")


class PowerSwitch(Part):
    """Does nothing unless it `controls_machine`. systemd then stops the service in the ordinary way."""

    obeys = (Power,)

    def __init__(self, controls_machine: bool, wake: Wake) -> None:
        self._controls_machine = controls_machine
        self._worker: Worker[None] = Worker("power", wake)

    def obey(self, command: Power, now: float) -> None:
        if self._controls_machine and self._worker.idle:
            self._worker.start(partial(systemctl, "reboot" if command.restart else "poweroff"))

    def tick(self, now: float) -> Sequence[Event]:
        self._worker.take()  # a refusal has been logged, and staff may ask again
        return ()

    def close(self) -> None:
        self._worker.close(patience=2)
