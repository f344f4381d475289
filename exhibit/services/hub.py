"""Reports to the museum's Exhibitera hub, and obeys it, by the Core API of Exhibitera 6."""

import math
import socket
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from uuid import UUID, uuid4, uuid5

import msgspec

from exhibit.core.commands import Status
from exhibit.core.events import Event, Opening, Refresh
from exhibit.core.fault_changes import FaultChanges
from exhibit.core.faults import ADVICE, Fault
from exhibit.core.part import Part
from exhibit.services.files import locked, replace_durably
from exhibit.services.settings import HubSettings
from exhibit.services.worker import Wake, Worker
from hardware.causes import Cause

IDENTITY = "hub-uuid.txt"
FIRST_PI = "hub-pi.txt"  # which Pi that identity belongs to
SERIAL_NUMBER = Path("/sys/firmware/devicetree/base/serial-number")
PORT = 8000
PATIENCE_SECONDS = 10  # generous, since the hub sends each command only once
MISSES = 3
LONGEST_REPLY = 65536
PERMISSIONS = {"refresh": True, "sleep": True, "restart": False, "shutdown": False, "audio": False}
COMMANDS: dict[str, Event] = {
    "refresh_page": Refresh(),
    "sleep_display": Opening(False),
    "wake_display": Opening(True),
    "power_off": Opening(False),  # these two are what its schedule sends
    "power_on": Opening(True),
}


class Reply(msgspec.Struct, frozen=True):
    success: bool
    commands: tuple[object, ...] = ()


def identity(data: Path, proposal: UUID) -> UUID:
    """A copy of the card has another in each other Pi, or the hub would take them all for one exhibit."""
    uuid = _kept(data / IDENTITY, proposal)
    try:
        pi = uuid5(uuid, SERIAL_NUMBER.read_text())
    except OSError:  # not a Pi
        return uuid
    return uuid if _kept(data / FIRST_PI, pi) == pi else pi


def _kept(path: Path, proposal: UUID) -> UUID:
    """The one that is kept; or else the proposal, which is kept if the disk allows."""
    with suppress(OSError, ValueError):
        return UUID(path.read_text().strip())
    with suppress(OSError), locked(path.parent):
        replace_durably(path, f"{proposal}\n".encode())
    return proposal


def ping(uuid: UUID, name: str, status: Status) -> bytes:
    notifications = {
        str(fault): {
            "message": str(fault),
            "type": "warning" if fault.cause in ADVICE else "error",
            "uuid": uuid5(uuid, str(fault)),
        }
        for fault in status.faults
        if fault.cause not in (Cause.HUB, Cause.LID)
    }
    facts = {"uuid": uuid, "id": name, "current_interaction": status.visitor, "permissions": PERMISSIONS}
    return msgspec.json.encode(facts | {"notifications": notifications})  # only an empty one clears the last


class Hub(Part):
    """With no address it starts no thread, opens no connection and writes no file."""

    obeys = (Status,)

    def __init__(self, settings: HubSettings, data: Path, wake: Wake) -> None:
        self._settings, self._data = settings, data
        self._worker: Worker[list[Event]] = Worker("hub", wake)
        self._due = -math.inf if settings.address else math.inf
        self._status = Status("", visitor=False, faults=())
        self._visited = False  # since the last ping
        self._uuid = uuid4()
        self._socket: socket.socket | None = None
        self._give_up = math.inf
        self._misses = 0
        self._fault_changes = FaultChanges()

    def obey(self, command: Status, now: float) -> None:
        self._status = command
        self._visited |= command.visitor

    def tick(self, now: float) -> Sequence[Event]:
        events: list[Event] = []
        if (outcome := self._worker.take()) is not None:
            if isinstance(outcome, Exception):
                self._misses += 1
            else:
                self._misses, events = 0, outcome
            events += self._fault_changes.become([Fault(Cause.HUB)] if self._misses >= MISSES else [])
        if now >= self.deadline:
            self._give_up = now + PATIENCE_SECONDS
            if self._worker.idle:
                self._due = now + self._settings.ping_seconds
                status = msgspec.structs.replace(self._status, visitor=self._visited)
                self._visited = self._status.visitor
                self._worker.start(partial(self._exchange, status))
            else:
                self._hang_up()
        return events

    @property
    def deadline(self) -> float:
        return self._due if self._worker.idle else self._give_up

    def close(self) -> None:
        self._hang_up()
        self._worker.close()

    def _hang_up(self) -> None:
        """A socket's timeout alone would let a trickling reply go on for ever."""
        if line := self._socket:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

    def _exchange(self, status: Status) -> list[Event]:
        from http.client import HTTPConnection  # which knows nothing of proxies or redirects

        self._uuid = identity(self._data, self._uuid)
        body = ping(self._uuid, self._settings.name, status)
        hub = urlsplit("//" + self._settings.address.removeprefix("http://"))
        assert hub.hostname
        with closing(HTTPConnection(hub.hostname, hub.port or PORT, PATIENCE_SECONDS)) as connection:
            connection.connect()
            self._socket = connection.sock
            connection.request("POST", "/core/ping", body, {"Content-Type": "application/json"})
            with connection.getresponse() as response:
                if response.status != 200:
                    raise OSError(f"the hub answered with status {response.status}")
                reply = msgspec.json.decode(response.read(LONGEST_REPLY), type=Reply)
        if not reply.success:
            raise OSError("the hub refused our report")
        known = [name for name in reply.commands if isinstance(name, str) and name in COMMANDS]
        return [COMMANDS[name] for name in reversed(dict.fromkeys(reversed(known)))]  # the last of each
