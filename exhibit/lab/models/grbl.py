"""A stand-in for GRBL 1.1h on a pseudo-terminal, which moves a modelled gantry.

It answers as the real firmware was seen to in an AVR simulator, the awkward parts included: "ok" after an
alarm, silence while homing and after a limit, 50 ms of queued steps after a touch, and CoreXY's slow feed.
From its source come a reset that is forgotten just after a limit, a limit at any change of a switch, a probe
that is blind to its last step, start-up lines, and limits of speed that are each motor's. Bytes take their time on the wire.
"""

import contextlib
import math
import os
import re
import sys
import tty
from collections.abc import Generator
from pathlib import Path
from typing import TypeVar

from exhibit.lab.models.carriage import Gantry

SLICE = 0.001
BYTES = 11  # in a slice, at 115200 baud
QUEUED = 0.05
BANNER = "Grbl 1.1h ['$' for help]"
FACTORY: dict[int, float] = {1: 25, 10: 2, 13: 0, 20: 0, 21: 0, 22: 0, 23: 0, 24: 25, 25: 500, 26: 250, 27: 1}
FACTORY |= {
    base + axis: value for base, value in {100: 80, 110: 500, 120: 10, 130: 200}.items() for axis in range(3)
}

T = TypeVar("T")
Work = Generator[object, None, T]  # it yields once in each slice: "idle" if it has nothing to do


class Alarm(Exception):
    pass


class Plotter:
    """Call `tick` with the time. Its port is a link in `folder`, under a new name at each `plug`.

    Its clock runs at `rate`, as a simulator's may. `startup` is a stored line, which it runs after homing.
    """

    port: Path
    _slave: int

    def __init__(
        self,
        folder: Path,
        gantry: Gantry,
        corexy: bool = False,
        settings: dict[int, float] | None = None,
        rate: float = 1.0,
        startup: str = "",
    ) -> None:
        self.folder, self.gantry, self.corexy = folder, gantry, corexy
        self.rate, self.startup = rate, startup
        self._inbound = self._outbound = b""
        self._switches = [gantry.home_switch(0), gantry.home_switch(1)]
        self.settings = FACTORY | (settings or {})
        self.banner = BANNER
        self.build = ["[VER:1.1h.20190830:]", f"[OPT:V{'C' * corexy},15,128]"]
        self.received: list[str] = []
        self.writes = 0
        self.mute = False
        self.stored_offset = [-7.0, 11.0]  # a G54 left by its last owner
        self._now: float | None = None
        self._master: int | None = None
        self._move: Work[object] | None = None
        self._plugged = 0
        self._asked = self._reset = False
        self._input, self._feed = "", 0.0
        self.power_up()
        self.plug()

    @property
    def pattern(self) -> str:
        return str(self.folder / "plotter*")

    def plug(self) -> None:
        if sys.platform != "win32" and self._master is None:  # which has no pseudo-terminals
            self._master, self._slave = os.openpty()
            tty.setraw(self._slave)
            os.set_blocking(self._master, False)
            self._plugged += 1
            self.port = self.folder / f"plotter{self._plugged}"
            self.port.symlink_to(os.ttyname(self._slave))

    def unplug(self) -> None:
        """It has power of its own, so it goes on with what it was told."""
        if self._master is not None:
            self._cut_off = True
            self.port.unlink()
            os.close(self._master)
            os.close(self._slave)
            self._master = None

    def power_up(self) -> None:
        self.position, self._executing = [0.0, 0.0], False
        self.state = "Alarm" if self.settings[22] else "Idle"
        self._restart()

    def alarm(self, code: int) -> None:
        """Raise an alarm, wherever the firmware has got to."""
        self.state, self._move, self._deaf, self._main = "Alarm", None, True, self._serve(code)

    def tick(self, now: float) -> None:
        now *= self.rate
        self._now = now if self._now is None else self._now
        if self._master is not None:
            with contextlib.suppress(OSError):
                self._inbound += os.read(self._master, 4096)
        while self._now + SLICE <= now:
            self._now += SLICE
            self._carry_bytes()
            before, self._switches = self._switches, [self.gantry.home_switch(n) for n in (0, 1)]
            if before != self._switches and self.settings[21] and self.state in ("Idle", "Run"):
                self.alarm(1)
            if self._asked and not self._deaf:
                self._report()
            if next(self._main) == "idle" and not (self._inbound or self._outbound):
                self._now = now

    def _carry_bytes(self) -> None:
        if self._outbound and self._master is not None:
            with contextlib.suppress(OSError):
                os.write(self._master, self._outbound[:BYTES])
        arrived, self._inbound, self._outbound = (
            self._inbound[:BYTES],
            self._inbound[BYTES:],
            self._outbound[BYTES:],
        )
        for byte in arrived.decode():
            self._receive(byte)

    def _receive(self, byte: str) -> None:
        if self.mute:
            self._cut_off = True
        elif byte == "?":
            self._asked = True
        elif byte != "\x18":
            self._input += byte
        elif self.state in ("Run", "Home"):
            self.alarm(6 if self.state == "Home" else 3)
        elif self._deaf:
            self._reset = True
        else:
            self._restart()

    def _say(self, *lines: str) -> None:
        if self._master is not None and not self.mute:
            self._outbound += "".join(f"{line}\r\n" for line in lines).encode()

    def _answer(self, error: str | None = None) -> None:
        """Even a line that was cut short by an alarm or a reset gets its "ok"."""
        if self._executing:
            self._executing = False
            self._say(error or "ok")

    def _restart(self) -> None:
        self._answer()
        self._cut_off = False  # from being told to stop
        self._input, self._asked, self._deaf, self._reset, self._move = "", False, False, False, None
        self._offset, self._feed = list(self.stored_offset), 0.0
        self._main = self._serve()
        self._say("", self.banner, *["[MSG:'$H'|'$X' to unlock]"] * (self.state == "Alarm"))

    def _report(self) -> None:
        self._asked = False
        mpos = self.settings[10] % 2
        x, y = (at - (0 if mpos else offset) for at, offset in zip(self.position, self._offset, strict=True))
        pins = "P" * self.gantry.contact() + "X" * self._limit(0) + "Y" * self._limit(1)
        place = f"{'MPos' if mpos else 'WPos'}:{x:.3f},{y:.3f},0.000"
        self._say(f"<{self.state}|{place}|Bf:15,128|FS:0,0{'|Pn:' + pins if pins else ''}>")

    def _serve(self, alarm: int | None = None) -> Work[None]:
        while True:
            try:
                if alarm:
                    raise Alarm(alarm)
                if self._move:
                    yield from self._turn()
                elif not re.search("[\r\n]", self._input):
                    yield "idle"
                if found := re.match("([^\r\n]*)[\r\n]", self._input):
                    self._input = self._input[found.end() :]
                    self.received.append(found[1])
                    self._executing = True
                    self._answer((yield from self._execute(found[1])))
            except Alarm as raised:
                alarm = None
                yield from self._sound(raised.args[0])

    def _sound(self, code: int) -> Work[None]:
        self.state, self._move, self._deaf = "Alarm", None, True
        self._say(f"ALARM:{code}")
        yield from range(round(0.5 / SLICE))
        if code in (1, 2):
            self._say("[MSG:Reset to continue]")
            self._reset = False
            while not self._reset:
                yield "idle"
        self._deaf = False
        self._answer()
        if self._reset or code != 4:
            self._restart()
        yield None

    def _turn(self) -> Work[None]:
        if not self._move or next(self._move, "done") == "done":
            self._move, self.state = None, "Idle"
        yield None

    def _synchronise(self) -> Work[None]:
        while self._move:
            yield from self._turn()

    def _execute(self, line: str) -> Work[str | None]:
        if len(line) >= 80:
            return "error:11"
        if line.startswith("$"):
            return (yield from self._system(line[1:]))
        if line and self.state == "Alarm":
            return "error:9"
        words = re.findall(r"([A-Z])(-?[\d.]+)", line)
        codes = {number for letter, number in words if letter == "G"}
        values = {letter: float(number) for letter, number in words}
        if codes - {"1", "4", "21", "38.3", "90", "92", "94"}:
            return "error:20"
        if codes & {"1", "4", "38.3"}:
            yield from self._synchronise()
        self._feed = values.get("F", self._feed)
        if "92" in codes:
            self._offset = [at - values[axis] for at, axis in zip(self.position, "XY", strict=True)]
        if not codes & {"1", "38.3"}:
            return None
        target = [
            values[a] + self._offset[n] if a in values else self.position[n] for n, a in enumerate("XY")
        ]
        if not self._feed:
            return "error:22"
        if self.settings[20] and not all(-self.settings[130 + n] <= target[n] <= 0 for n in (0, 1)):
            raise Alarm(2)
        speed = self._feed / 60 / (math.sqrt(2) if self.corexy else 1)
        if "1" in codes:
            self._move = self._travel(target, speed)
            return None
        if math.dist(target, self.position) < 1e-4:
            return "error:33"
        if self.gantry.contact():
            raise Alarm(4)
        touch = yield from self._travel(target, speed, probing=True)
        self.state = "Idle"
        x, y = touch or self.position
        self._say(f"[PRB:{x:.3f},{y:.3f},0.000:{int(bool(touch))}]")
        return None

    def _system(self, command: str) -> Work[str | None]:
        if command == "I":
            self._say(*self.build)
        elif command == "$":
            self._say(*(f"${k}={v:.3f}" if k > 23 else f"${k}={v:.0f}" for k, v in self.settings.items()))
        elif command == "X":
            self.state = "Idle"
            self._say("[MSG:Caution: Unlocked]")
        elif command == "H":
            if not self.settings[22]:
                return "error:5"
            yield from self._home()
            if self.startup:
                self._say(f">{self.startup}:{(yield from self._execute(self.startup)) or 'ok'}")
        elif (found := re.fullmatch(r"(\d+)=([\d.]+)", command)) and int(found[1]) in self.settings:
            if found[1] == "20" and not self.settings[22]:
                return "error:10"
            self.settings[int(found[1])] = float(found[2])
            self.writes += 1
        else:
            return "error:3"
        return None

    def _away(self, axis: int) -> int:
        return 1 if int(self.settings[23]) >> axis & 1 else -1

    def _axis(self, axis: int) -> int:
        """Which of the gantry's axes one of GRBL's is."""
        return axis ^ self.gantry.settings.swap_axes

    def _limit(self, axis: int) -> bool:
        return self.gantry.home_switch(self._axis(axis))

    def _drive(self, delta: list[float], permits: int) -> None:
        """Count out some steps, which a stalled or unpowered motor does not follow."""
        if self.gantry.permit and self.gantry.permits != permits:
            self.gantry.breach("an old move went on when the permit came back")
        if not (self.gantry.permit or self._cut_off or b"\x18" in self._inbound):
            self.gantry.breach("a step was sent without the permit")
        self.position = [at + step for at, step in zip(self.position, delta, strict=True)]
        self.gantry.shift(*(delta[self._axis(n)] * self._away(self._axis(n)) for n in (0, 1)))

    def _travel(self, target: list[float], top: float, probing: bool = False) -> Work[list[float] | None]:
        self.state, permits = "Run", self.gantry.permits
        left = math.dist(target, self.position)
        unit = [(to - at) / (left or 1) for to, at in zip(target, self.position, strict=True)]
        motors = [unit[0] + unit[1], unit[0] - unit[1]] if self.corexy else unit
        limits = [
            [self.settings[base + n] / abs(motors[n]) for n in (0, 1) if motors[n]] for base in (110, 120)
        ]
        top, rate = min([top * 60, *limits[0]]) / 60, min(limits[1], default=1)
        speed, touch, lag = 0.0, None, round(QUEUED / SLICE)
        while left > 0:
            if probing and not touch and self.gantry.contact():
                touch = list(self.position)
            lag -= bool(touch)
            speed = min(top, speed + rate * SLICE * (1 if lag > 0 else -1), math.sqrt(2 * rate * left))
            if speed <= 0:
                return touch
            stride = min(left, speed * SLICE)
            left -= stride
            self._drive([part * stride for part in unit], permits)
            yield None
        self.position = target
        return touch

    def _home(self) -> Work[None]:
        self.state, self._deaf, permits = "Home", True, self.gantry.permits
        for axes in ([0], [1]) if self.corexy else ([0, 1],):
            yield from self._homing_cycle(axes, permits)
        pull_off = self.settings[27]
        self.position = [
            -pull_off if self._away(n) < 0 else pull_off - self.settings[130 + n] for n in (0, 1)
        ]
        if self._asked:
            self._report()
        self._switches = [self.gantry.home_switch(n) for n in (0, 1)]
        self.state, self._deaf = "Idle", False

    def _homing_cycle(self, axes: list[int], permits: int) -> Work[None]:
        """An axis stops for good at the first sign of its switch. Each pass counts its position from zero."""
        settings, pull_off = self.settings, self.settings[27]
        per_slice = SLICE / 60 / (math.sqrt(2) if self.corexy else 1)
        for reach, rate in ((1.5 * max(settings[130 + n] for n in axes), 25), (5 * pull_off, 24)):
            stride, seeking, self.position = settings[rate] * per_slice, axes, [0.0, 0.0]
            for _ in range(round(reach / stride)):
                if not (seeking := [n for n in seeking if not self._limit(n)]):
                    break
                self._drive([-stride * self._away(n) * (n in seeking) for n in (0, 1)], permits)
                yield None
            else:
                raise Alarm(9)
            slices, self.position = math.ceil(pull_off / (settings[25] * per_slice)), [0.0, 0.0]
            for _ in range(slices):
                self._drive([pull_off / slices * self._away(n) * (n in axes) for n in (0, 1)], permits)
                yield None
            if any(map(self._limit, axes)):
                raise Alarm(8)
            yield from range(round(2 * settings[26]))
