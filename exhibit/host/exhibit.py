"""The whole exhibit as one state machine: events in, commands out."""

import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from exhibit.core.cabinet import Cabinet, PartName
from exhibit.core.commands import Command, RecordFault
from exhibit.core.content import Content
from exhibit.core.events import (
    BoardKept,
    BoardRead,
    Button,
    ContentRead,
    EntryChosen,
    Event,
    FaultBegan,
    FaultEnded,
    KeyTurned,
    Opening,
    Pressed,
    Refresh,
    Released,
    Spoken,
    StartMoved,
)
from exhibit.core.faults import Fault
from exhibit.core.finger import FingerState, Report
from exhibit.core.preferences import Choices, Preferences
from exhibit.core.programs import ProgramRan
from exhibit.core.stick import ChoicesRestored
from exhibit.core.texts import Caption, Language, action, without_buttons
from exhibit.core.touch import TouchEvent
from exhibit.core.usb import UsbState
from exhibit.host.bookkeeper import Bookkeeper
from exhibit.host.content_in_use import ContentInUse
from exhibit.host.modes import Modes
from exhibit.host.touch_input import TouchInput
from exhibit.maze.grid import Maze
from exhibit.pages.staff.pin_lock import PinLock
from exhibit.visit.choices import StaffChoices
from exhibit.visit.clock import Clock
from exhibit.visit.dead_buttons import DeadButtons
from exhibit.visit.faults import Faults
from exhibit.visit.finger import SharedFinger
from exhibit.visit.idle import WARNING, Idle
from exhibit.visit.mazes import Mazes
from exhibit.visit.navigator import Navigator
from exhibit.visit.presses import Presses
from exhibit.visit.scene import Action, Control, Offered, Scene
from exhibit.visit.sounds import Sounds
from exhibit.visit.strategies import Strategies
from exhibit.visit.visit import Visit
from exhibit.visit.visitor import Visitor
from exhibit.visit.voice import BUTTON_NAMES, Voice, changes_between
from hardware.causes import Cause

log = logging.getLogger(__name__)

FAILURES_TO_WITHDRAW = 2
AUDIBLE = 3  # the volume for Listen, if it was at nothing
STILL_HERE = Control(action("I’m still here"), go=lambda: None)


class Exhibit:
    """It makes the owners of all that scenes share, and passes each event to the owner that it concerns."""

    def __init__(
        self,
        settings: Preferences,
        chosen: Choices,
        content: Content,
        cabinet: Cabinet,
        random: Random,
        now: float,
        wrong_pins: int,
    ) -> None:
        self.cabinet = cabinet
        self._commands: list[Command] = []
        do = self._commands.append
        clock, navigator = Clock(now), Navigator(lambda: self.visit.open(self.modes.menu))
        self.choices = choices = StaffChoices(settings, chosen, content.languages, do)
        self.faults = faults = Faults(do)
        self.dead_buttons = dead_buttons = DeadButtons(cabinet, choices, faults, navigator)
        mazes = Mazes(content, cabinet, choices, faults, random, do, self._maze_changed)
        self.visit: Visit = Visit(
            clock=clock,
            random=random,
            visitor=Visitor(clock, choices),
            voice=Voice(do),
            sounds=Sounds(do),
            mazes=mazes,
            finger=SharedFinger(cabinet, choices, mazes, do),
            navigator=navigator,
            strategies=Strategies(do),
            touch=cabinet.touch,
        )
        visit, lock = self.visit, PinLock(cabinet.pin, wrong_pins, clock, do)
        self.idle = Idle(visit, choices)
        self._content = ContentInUse(content, cabinet, choices, faults, mazes)
        self._books = Bookkeeper(visit, faults, choices, do)
        self.modes: Modes = Modes(
            visit, cabinet, self._content, choices, faults, dead_buttons, self.idle, self._books, lock, do
        )
        self.tools = self.modes.tools
        self._presses = Presses(
            clock, navigator, dead_buttons, self._answer, self.modes.start_over, self.modes.ask_for_pin
        )
        self.touch = TouchInput(visit, cabinet, self.idle, self._presses, self.modes, self.controls)
        self._finger_heard = self._board_heard = False
        self._failures: Counter[str] = Counter()
        if visit.finger.calibration != cabinet.calibration:
            do(visit.finger.calibration)
        self._due = now
        self.offered: Offered = ()  # the controls after the last turn, which no frame need ask for again
        self.modes.reset()

    # For the loop

    def turn(self, events: Sequence[Event], now: float) -> list[Command]:
        self.visit.clock.now = now
        steps: list[Action] = [partial(self._hear, event) for event in events]
        for step in (*steps, self._tick):
            try:
                step()
            except Exception as error:
                self.fail(error)
        self._due = min(
            self.visit.navigator.deadline, self.idle.deadline, self._presses.deadline, self.modes.deadline
        )
        commands = self._commands.copy()
        self._commands.clear()
        return commands

    @property
    def deadline(self) -> float:
        return self.visit.clock.now if self._commands else self._due

    def close(self) -> list[Command]:
        self._books.note_visit(ending=True)
        return self._commands

    def fail(self, error: Exception) -> None:
        """A scene or its view has a bug. Go back to attracting, and withdraw the scene if it fails again."""
        name = self.scene.name
        if (self.modes.talk or not self.modes.attended) and self._failures[name]:
            raise error  # there is nowhere left to go; systemd starts the exhibit afresh
        log.error("the %s screen failed", name, exc_info=error)
        self._failures[name] += 1
        if self._failures[name] >= FAILURES_TO_WITHDRAW and not self.faults.withdraw(name):
            self.faults.begin(Fault(Cause.SCENE, name))
        else:
            self._commands.append(RecordFault(Fault(Cause.SCENE, name)))
        self.visit.navigator.drop()
        self.visit.finger.let_go()
        self.modes.reset()

    # For the screen and the voice

    @property
    def scene(self) -> Scene:
        return self.visit.navigator.scene

    @property
    def content(self) -> Content:
        return self._content.current

    @property
    def language(self) -> Language:
        """The visitor's. No caption in it asks them for a button that is missing; staff are told of those."""
        missing = () if self.scene.staff else sorted(self.dead_buttons.missing)
        return without_buttons(self.visit.visitor.language, tuple(BUTTON_NAMES[it] for it in missing))

    def caption(self) -> Caption:
        return WARNING if self.idle.warning else self.scene.caption()

    def controls(self) -> Sequence[Control]:
        """Those of the scene that the visitor has a button for."""
        controls = [STILL_HERE] if self.idle.warning else self.scene.controls()
        if not self.cabinet.has(PartName.BUTTONS):
            return [control.without(control.spares) for control in controls]
        missing = self.dead_buttons.missing
        return [left for control in controls if (left := control.without(missing)).does]

    # Each event

    def _hear(self, event: Event) -> None:
        """A scene has presses, touches and the finger's reports through their owners, and the rest as they are."""
        self._books.count_wear(event)
        if isinstance(event, Report):
            self.visit.finger.hear(event)
        elif isinstance(event, TouchEvent):
            self.touch.hear(event)
        elif isinstance(event, Pressed | Released):
            self.scene.hear_switch(event)
            self._presses.hear(event)
        else:
            self._tell_owner(event)
            self.visit.navigator.hear(event)

    def _tell_owner(self, event: Event) -> None:
        visit, modes = self.visit, self.modes
        match event:
            case KeyTurned(on):
                modes.turn_key(on)
            case UsbState():
                self.dead_buttons.fit_all_but(event.lacking)
                modes.hear_usb(event)
            case BoardRead():
                self._hear_board(event)
            case StartMoved(square):
                visit.mazes.move_start(square, modes.attend)
            case BoardKept(maze):
                visit.mazes.keep(maze)
            case EntryChosen(name) if not self.scene.staff:
                modes.attend()
                visit.open(modes.menu).choose(name)
            case FingerState():
                self._hear_finger(event)
            case FaultBegan(fault):
                self.faults.begin(fault)
            case FaultEnded(fault):
                self.faults.end(fault)
            case ContentRead(content):
                modes.change_content(content)
            case ChoicesRestored():
                self.choices.restore(event)
            case Spoken():
                visit.voice.finished()
            case Opening(is_open):
                modes.set_open(is_open)
            case ProgramRan():
                visit.strategies.hear(event)
            case Refresh():
                modes.refresh()

    def _answer(self, event: Pressed | Released) -> None:
        """Do what a button means. A press that answers the warning does no more, but for Language and Listen."""
        visit, was_warned = self.visit, self.idle.warning
        visit.navigator.hear(event)
        if isinstance(event, Released):
            return
        self.modes.attend()
        visit.voice.allow_cutting_in()
        if self.scene.takes_every_button:
            return
        if event.button is Button.LANGUAGE:
            visit.visitor.speak(visit.visitor.next_language)
        elif event.button is Button.LISTEN:
            visit.voice.listen(not visit.voice.listening)
            visit.visitor.use_listen()
            visit.sounds.set_volume(visit.sounds.volume or AUDIBLE)
        elif not was_warned:
            for control in self.scene.controls():
                if act := control.does.get(event.button):
                    act()
                    break

    def _hear_board(self, switches: BoardRead) -> None:
        """The first reading is no change, so a presentation that it has disturbed is set up again."""
        self.visit.mazes.read(switches, None if self.modes.asleep else self.modes.attend)
        if self.modes.talk and not self._board_heard:
            self.modes.reset()
        self._board_heard = True

    def _hear_finger(self, state: FingerState) -> None:
        lid_moved = state.lid_open != self.visit.finger.state.lid_open
        self.visit.finger.become(state)
        if state.stop_latched != self.choices.chosen.stop_latched:
            self.choices.choose(stop_latched=state.stop_latched)
        if lid_moved and self._finger_heard and not self.modes.asleep:
            self.modes.attend()
        self._finger_heard = True

    def _maze_changed(self, before: Maze) -> None:
        self.visit.voice.narrate(*changes_between(before, self.visit.mazes.shown, self.scene.goal_words))
        self.visit.navigator.maze_changed()

    # After each batch of events

    def _tick(self) -> None:
        for owner in (self._presses, self.visit.navigator, self.modes, self.touch.by_ear):
            owner.tick()
        controls, voice, by_ear = self.controls(), self.visit.voice, self.touch.by_ear
        self.offered = tuple((tuple(control.does), control.label) for control in controls)
        if voice.listening:
            prompt = by_ear.prompt if by_ear.on else None
            voice.keep_up(self.language, self.caption(), controls, self.dead_buttons.stand_in, prompt)
            self.idle.tick()  # which waits while a caption is read
        live = {button for control in controls for button in control.does} | {Button.LANGUAGE, Button.LISTEN}
        self._books.publish(live.difference(self.dead_buttons.all), self.modes.open, self.modes.asleep)
