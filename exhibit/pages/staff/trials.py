"""Live tests of the buttons, lamps, bell, sound and screen."""

import math
from collections import Counter
from collections.abc import Sequence

from exhibit.core.cabinet import PartName
from exhibit.core.commands import Light, RingBell, Sound, Speak
from exhibit.core.events import Button, Pressed, Released
from exhibit.core.texts import Caption, Phrase, action, body, item, speech
from exhibit.pages.staff.fitting import Fitting
from exhibit.pages.staff.messages import FINGER, SCREEN, SOUND, name_of
from exhibit.pages.staff.pages import Page, Row, Staff, as_item, fitted
from exhibit.pages.staff.tools import Tools
from exhibit.visit.scene import Control, Scene
from exhibit.visit.voice import BUTTON_NAMES

HOLD_TO_LEAVE = 2.0
LAMP_TEST = body("Only the lamp of the marked row should be lit.")


def button_test(tools: Tools) -> Phrase:
    if tools.visit.finger.fitted:
        return body("Press each button, and work the lid and the stop. Hold any button down to leave.")
    return body("Press each button. Hold any button down to leave.")


class ButtonTest(Staff):
    """Any button leads out, since the steward may be here because of a dead one."""

    takes_every_button = True

    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        super().__init__(tools, heading, parent)
        self.presses: Counter[Button] = Counter()
        self.down: dict[Button, float] = {}  # since when
        self.lamps = Light(frozenset())

    def caption(self) -> Caption:
        return Caption.of(self.heading, button_test(self.tools))

    def controls(self) -> Sequence[Control]:
        return (Control(action("Hold to leave"), back=self.back),)

    def hear_switch(self, event: Pressed | Released) -> None:
        if isinstance(event, Pressed):
            self.presses[event.button] += 1
            self.down[event.button] = self.tools.visit.clock.now
            self.tools.visit.sounds.play(Sound.PRESS)
            self.tools.visit.voice.narrate(BUTTON_NAMES[event.button])
        else:
            self.down.pop(event.button, None)
        self.lamps = Light(frozenset(self.down))

    def tick(self) -> None:
        if self.tools.visit.clock.now >= self.deadline:
            self.back()

    @property
    def deadline(self) -> float:
        return min(self.down.values(), default=math.inf) + HOLD_TO_LEAVE


class LampTest(Page):
    def __init__(self, tools: Tools, heading: Phrase, parent: Scene) -> None:
        rows = [Row(as_item(name), LAMP_TEST) for name in (*map(name_of, Button), FINGER)]
        super().__init__(tools, heading, parent, lambda _: rows)

    def tick(self) -> None:
        super().tick()
        buttons = frozenset(list(Button)[self.index : self.index + 1])
        self.lamps = Light(buttons, finger=not buttons)


class ScreenTest(Staff):
    INTRODUCTION = body("You should see a frame on all four sides, a round ring, and every step of grey.")


def trial_rows(page: Page) -> Sequence[Row]:
    tools = page.tools

    def ring() -> None:
        tools.do(RingBell())
        if PartName.LAMPS not in tools.cabinet.real:
            tools.visit.sounds.play(Sound.BELL)

    def sound() -> None:
        language = tools.visit.visitor.language
        tools.visit.sounds.play(Sound.YES)
        tools.do(Speak(language.say(speech("This is the exhibit’s voice.")), language.code))

    return (
        *fitted(
            tools,
            (PartName.BUTTONS, page.opening(item("Buttons and switches"), button_test(tools), ButtonTest)),
            (PartName.BOARD, page.opening(item("Slots and jacks"), Fitting.INTRODUCTION, Fitting)),
            (PartName.LAMPS, page.opening(item("Lamps"), LAMP_TEST, LampTest)),
            (PartName.LAMPS, Row(item("Bell"), body("It should strike once."), ring, action("Test"))),
        ),
        Row(
            as_item(SOUND),
            body("You should hear a chime and a voice, unless the volume is 0."),
            sound,
            action("Test"),
        ),
        page.opening(as_item(SCREEN), ScreenTest.INTRODUCTION, ScreenTest),
    )
