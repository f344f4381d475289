"""What must always hold, and the referee who sits in the loop to see that it does."""

import logging
import math
import re
import traceback
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from exhibit.core.commands import Command, Inject, Play, SetSwitch, SetVolume
from exhibit.core.events import Button, Event
from exhibit.core.faults import Fault
from exhibit.core.part import Part
from exhibit.core.texts import Language, Phrase
from exhibit.lab.rehearsal import Rehearsal
from exhibit.lab.soak import captions
from exhibit.lab.soak.captions import sight
from exhibit.pages.asleep import Asleep
from exhibit.pages.attract.scene import Attract
from exhibit.pages.staff.pin_pad import PinPad
from exhibit.screen.lettering import ROOMS, set_in_type
from exhibit.services.audio import VirtualAudio
from exhibit.visit.idle import PRESENTING_SECONDS
from exhibit.visit.scene import Scene
from hardware.causes import Cause

RESET_SECONDS, KEY_SECONDS, ALONE_SECONDS = 180, 360, 1800
REST_SECONDS, TROUBLED_REST_SECONDS = 10, 120
MEND_SECONDS, SETTLE_SECONDS = 10, 3
MOMENT, MOST_PASSES = 0.01, 200
MOST_CONTROLS = 5


class Rule(StrEnum):
    CRASH = "nothing crashes"
    HANG = "nothing hangs"
    SPIN = "the loop does not spin"
    FINGER = "the finger keeps its safety rules"
    RESET = "the reset comes"
    FORGET = "the reset forgets the visitor"
    REST = "the motors rest when nobody is there"
    KEY = "maintenance opens and closes with the key, or the PIN"
    TOUCH = "no touch on the board takes the goal away"
    GO = "Go leads somewhere"
    ARRIVAL = "Go alone brings the machine to a goal"
    WALLS = "the machine meets the walls that are shown"
    CONTROLS = "the buttons' table is sound"
    WORDS = "every text can be said and shown"
    TRUTH = "every caption is true"
    FAULTS = "each fault has a cause"
    RECORDS = "every visit is recorded"
    MEMORY = "memory stays flat"


class Broken(BaseException):
    """Not an `Exception`, which the exhibit would survive."""

    def __init__(self, rule: Rule, detail: str) -> None:
        super().__init__(f"{rule}: {detail}")
        self.rule, self.detail = rule, detail


def crash(error: BaseException) -> Broken:
    return Broken(Rule.CRASH, "".join(traceback.format_exception(error, limit=-6)).rstrip())


class Survivals(logging.Handler):
    """Each bug that the exhibit survives is logged with its traceback."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            raise crash(record.exc_info[1])


@lru_cache(maxsize=4096)
def proofread(language: Language, phrase: Phrase) -> None:
    text = language.say(phrase)
    if re.search(r"[{}]|\w\(\w+=| at 0x", text):
        raise Broken(Rule.WORDS, f"{text!r} shows the program's insides")
    if phrase.role in ROOMS and not set_in_type(language, phrase).fits:
        raise Broken(Rule.WORDS, f"{text!r} is cut short, as a {phrase.role}")


class Referee(Part):
    """Learns what the hands do from their commands, and so need not take the exhibit's word for it."""

    obeys = (SetSwitch, Inject, Play, SetVolume)

    def __init__(self, on: Rehearsal) -> None:
        self._on = on
        self.switches: set[str] = set()  # buttons held down, and the key, lid and stop if they are thrown
        self.injected: set[str] = set()
        self._last_cause: dict[str, float] = {}  # when each switch or injected fault was last let go
        self._moment, self._passes = -math.inf, 0
        self._touched = self._awaiting = self._reset_at = on.now
        self._key_unused = self._by_pin = False
        self._before, self._was_busy = on.scene, False  # at the last turn, and so until this one
        self._was_unattended = False
        self._presented_since: float | None = None
        self._sounds = 0
        self._last_words: object = None
        self._visit_began = -math.inf
        self.visits = 0
        self.account = captions.Account(on)
        self.captions_checked: set[str] = set()

    def obey(self, command: Command, now: float) -> None:
        match command:
            case Play() | SetVolume():
                self._sounds += isinstance(command, Play)
                self.account.hear(command)
            case SetSwitch(name=name, on=on):
                if name == "key" and on != (name in self.switches):
                    self._key_unused = on
                self.switches = self.switches | {name} if on else self.switches - {name}
                self._last_cause[name] = now
            case Inject(fault=fault, on=on):
                self.injected = self.injected | {fault} if on else self.injected - {fault}
                self._last_cause["board" if fault == "board" else "finger"] = now

    def tick(self, now: float) -> Sequence[Event]:
        if now > self._moment + MOMENT:
            self._moment, self._passes = now, 0
        self._keep_account()
        self._passes += 1
        if self._passes > MOST_PASSES:
            raise Broken(Rule.SPIN, f"{MOST_PASSES} passes within {MOMENT} s, in {self._where}")
        return ()

    def _keep_account(self) -> None:
        began = self._on.visit.visitor.began
        if began is None:
            return
        if began != self._visit_began:
            self._visit_began = began
            self.visits += not self._on.visit.visitor.presenting
            self.account = captions.Account(self._on)
        self.account.watch()

    def touched(self) -> None:
        """A hand has just done something."""
        self._touched = self._awaiting = self._on.now
        self._passes = 0

    @property
    def attended(self) -> bool:
        return not isinstance(self._on.scene, Attract | Asleep)

    @property
    def _where(self) -> str:
        return type(self._on.scene).__name__

    def judge(self) -> None:
        """Call after every turn."""
        on = self._on
        if breaches := on.app.finger.check_invariants(on.now):
            raise Broken(Rule.FINGER, "; ".join(breaches))
        scene = on.scene
        self._judge_key(scene)
        if not isinstance(self._before, Attract | Asleep):
            self._judge_reset(self._before, on.now)
        if self.attended:
            self._judge_words(scene)
            self._judge_step(scene, on.now)
            self._judge_truth(scene)
        else:
            self._judge_alone(on.now)
        reading = self._on.visit.voice.reading and not on.exhibit.idle.warning
        self._before, self._was_busy = scene, scene.busy or reading
        self._was_unattended = scene.runs_unattended
        self._presented_since = on.visit.visitor.began if on.visit.visitor.presenting else None
        for fault in self._on.exhibit.faults.serious:
            if not self._explained(fault, on.now):
                raise Broken(Rule.FAULTS, f"nothing accounts for '{fault}'")

    def _judge_key(self, scene: Scene) -> None:
        on_the_pad = isinstance(scene, PinPad) and bool(self._on.exhibit.cabinet.pin)
        self._by_pin = on_the_pad or (self._by_pin and scene.staff)
        by_key = "key" in self.switches and (self._before.staff or self._key_unused)
        if scene.staff and not (self._by_pin or by_key):
            raise Broken(Rule.KEY, f"{self._where} is open with no turn of the key")
        if self._key_unused and not scene.staff:
            raise Broken(Rule.KEY, "the key did not open it")
        self._key_unused = False

    def _judge_reset(self, scene: Scene, now: float) -> None:
        name, limit = type(scene).__name__, KEY_SECONDS if scene.staff else RESET_SECONDS
        self._reset_at = now
        if self._was_busy:
            self._awaiting = now
        if self._presented_since is not None:
            if now - self._presented_since > PRESENTING_SECONDS + MOMENT:
                raise Broken(Rule.RESET, f"a presentation has lasted more than {PRESENTING_SECONDS} s")
            return
        if now - self._touched > ALONE_SECONDS and not self._was_unattended:
            raise Broken(Rule.RESET, f"{name} has kept itself busy for {ALONE_SECONDS} s, alone")
        if now - self._awaiting > limit:
            raise Broken(Rule.RESET, f"{name} has waited for more than {limit} s")

    def _judge_words(self, scene: Scene) -> None:
        language, caption, controls = self._on.visit.visitor.language, scene.caption(), scene.controls()
        words = language, caption, [(control.label, *control.does) for control in controls]
        if words == self._last_words:
            return
        self._last_words = words
        buttons = [button for control in controls for button in control.does]
        if not scene.staff and Button.GO not in buttons:
            raise Broken(Rule.GO, f"{self._where} has no use for Go")
        if len(controls) > MOST_CONTROLS or len(set(buttons)) < len(buttons):
            raise Broken(Rule.CONTROLS, f"{self._where} has {len(controls)} controls: {', '.join(buttons)}")
        labels = (control.label for control in controls)
        for phrase in (scene.title, caption.headline, caption.body, *caption.more, *labels):
            proofread(language, phrase)

    def _judge_truth(self, scene: Scene) -> None:
        """Staff are given advice, and the history's cards are the curator's. A presentation steps back, which no account follows."""
        if scene.staff or scene.name in ("history", "present"):
            return
        self._keep_account()
        if objections := list(captions.objections(scene.caption(), self.account)):
            raise Broken(Rule.TRUTH, f"in {self._where}, {'; '.join(objections)}")
        self.captions_checked.update(p.text for p in self.account.phrases if p.text in captions.CHECKS)

    def _judge_step(self, scene: Scene, now: float) -> None:
        """Unless a hand or a fault may just have made touch and picture differ."""
        run = sight.board_run(scene)
        if not (run and run.last and run.stepped_at == now > self._touched + SETTLE_SECONDS):
            return
        if not run.finger.on_screen and (self._troubled(now) or self._on.exhibit.choices.chosen.unused_slots):
            return
        step = run.last
        way = step.direction if step.bumped else step.direction.opposite
        if step.bumped != self._on.visit.mazes.shown.blocked(step.square, way):
            what = "bumped into nothing" if step.bumped else "came through a wall"
            raise Broken(Rule.WALLS, f"in {self._where} it {what} at {step.square} {way}")

    def _troubled(self, now: float) -> bool:
        return bool(self.injected - {"board"}) or self._lately("finger", now, TROUBLED_REST_SECONDS)

    def _judge_alone(self, now: float) -> None:
        exhibit, visit, audio = self._on.exhibit, self._on.visit, self._on.app.audio
        usual = exhibit.choices.preferences
        assert isinstance(audio, VirtualAudio)
        kept = {
            "language": visit.visitor.language.code != usual.language,
            "volume": not visit.sounds.volume == audio.volume == usual.volume,
            "speed": visit.visitor.level != usual.speed,
            "Listen": visit.voice.listening,
            "memory": visit.scenes,
            "maze on screen": not visit.mazes.on_board,
        }
        if any(kept.values()):
            raise Broken(Rule.FORGET, "it kept the " + ", ".join(name for name in kept if kept[name]))
        limit = (
            TROUBLED_REST_SECONDS
            if self._troubled(now) or exhibit.choices.chosen.without_finger
            else REST_SECONDS
        )
        if visit.finger.state.permit and now - max(self._reset_at, self._touched) > limit:
            raise Broken(Rule.REST, f"the permit is on {limit} s after the reset")

    def _explained(self, fault: Fault, now: float) -> bool:
        """Buttons and the board mend themselves. The stop and the finger wait for staff."""
        match fault.cause:
            case Cause.BUTTON_STUCK:
                return fault.subject in self.switches or self._lately(fault.subject, now, MEND_SECONDS)
            case Cause.BOARD_LOST:
                return "board" in self.injected or self._lately("board", now, MEND_SECONDS)
            case Cause.STOP:
                return "stop" in self._last_cause
            case cause:
                return cause is self._on.visit.finger.state.given_up and "finger" in self._last_cause

    def _lately(self, name: str, now: float, seconds: float) -> bool:
        return now - self._last_cause.get(name, -math.inf) <= seconds

    def awaiting_go(self) -> object:
        """What a visitor can notice, which a press of Go must change. None if no answer is owed."""
        exhibit, visit = self._on.exhibit, self._on.visit
        if exhibit.scene.staff or Button.GO in self.switches or Button.GO in exhibit.dead_buttons.all:
            return None
        labels = [control.label for control in exhibit.controls()]
        return exhibit.scene, exhibit.caption(), labels, visit.mazes.shown, exhibit.scene.busy, self._sounds
