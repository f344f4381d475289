"""Runs the programs of a presentation beside the loop, one run at a time."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from exhibit.core.events import Event
from exhibit.core.part import Part
from exhibit.core.programs import ProgramRan, Runner, RunProgram
from exhibit.files.errors import BadInput
from exhibit.maze.recording import Recording
from exhibit.services.programs.program import Program
from exhibit.services.worker import Wake, Worker


class Programs(Part):
    """`commands` are by name. `show` is given what the programs print to standard error, and why one failed."""

    obeys = (RunProgram,)

    def __init__(
        self, commands: Mapping[str, str], show: Callable[[str], None], wake: Wake, threaded: bool = True
    ) -> None:
        self._commands, self._show = commands, show
        self._worker: Worker[ProgramRan] = Worker("programs", wake, threaded)
        self._programs: dict[Runner, Program] = {}
        self._wanted: dict[Runner, RunProgram] = {}
        self._busy_with: Runner | None = None
        self._closing = False

    def obey(self, command: RunProgram, now: float) -> None:
        runner, earlier = command.runner, self._wanted.get(command.runner)
        self._wanted[runner] = replace(command, forget=True) if earlier and earlier.forget else command
        if command.forget and self._busy_with == runner and runner in self._programs:
            self._programs[runner].interrupt()

    def tick(self, now: float) -> Sequence[Event]:
        if self._worker.idle and self._wanted:
            self._busy_with = next(iter(self._wanted))
            self._worker.start(partial(self._run, self._wanted.pop(self._busy_with)))
        if not isinstance(ran := self._worker.take(), ProgramRan):
            return ()
        self._busy_with = None
        return (ran,)

    @property
    def deadline(self) -> float:
        return 0 if self._worker.idle and self._wanted else super().deadline

    def _run(self, order: RunProgram) -> ProgramRan:
        name = order.runner.program
        try:
            if order.runner not in self._programs:
                self._programs[order.runner] = Program(self._commands[name], self._show)
            program = self._programs[order.runner]
            if order.forget:
                program.forget()
            recording = program.run(order.maze)
        except BadInput as error:  # its file has gone
            recording = Recording(failure=str(error))
        if recording.failure and not (self._closing or order.runner in self._wanted):
            self._show(f"{name}: {recording.failure}.")
        return ProgramRan(order.runner, order.ticket, recording)

    def close(self) -> None:
        self._closing = True
        for _ in range(20):  # a program that is stopped between two runs is started once more
            for program in list(self._programs.values()):
                program.interrupt()
            if self._worker.idle or self._worker.take(patience=0.1):
                break
        self._worker.close()
        for program in list(self._programs.values()):
            program.close()
