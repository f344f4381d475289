"""From a press or a touch, at a random moment, until its frame is handed to the display."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import median
from time import monotonic, sleep
from unittest.mock import patch

import pygame
from gpiozero.pins.mock import MockFactory

from exhibit.cabinet.gestures import SECOND_TAP
from exhibit.core.events import Button, Pressed
from exhibit.core.touch import TouchBegan, TouchEnded
from exhibit.host.kiosk import FRAME
from exhibit.host.settings import ScreenSettings, Settings
from exhibit.host.touchscreen import live_targets
from exhibit.lab.bench.figure import Figure, Findings, percentile, ratio
from exhibit.lab.bench.live import Timed, opened
from hardware.settings import ButtonSettings

PINS = dict(zip(Button, range(4, 12), strict=True))
# Each changes the picture, and most change all of it: the language, the menu, a station that it opens.
PRESSES = (Button.GO, Button.LANGUAGE, Button.BACK, Button.RIGHT)
COUNT = 200


class AtSixtyHertz(Timed):
    """The baseline: it looks at its inputs once a frame."""

    _due = 0.0

    def sleep(self) -> None:
        self._due = max(self._due + FRAME, monotonic())
        sleep(max(0.0, self._due - monotonic()))


def answer(kiosk: Timed, act: Callable[[], object], awaited: type, random: Random) -> float:
    """Milliseconds from `act`, on another thread, to the end of the turn in which the scenes get that event."""
    acted_at = []

    def note_and_act() -> None:
        acted_at.append(monotonic())
        act()

    exhibit = kiosk.app.exhibit
    with patch.object(exhibit, "turn", wraps=exhibit.turn) as turn:
        threading.Timer(random.uniform(0.03, 0.07), note_and_act).start()
        while not any(isinstance(event, awaited) for call in turn.call_args_list for event in call.args[0]):
            kiosk.sleep()
            kiosk.turn()
        return 1000 * (monotonic() - acted_at[0])


def presses(kind: type[Timed], count: int) -> list[float]:
    factory, random, times = MockFactory(), Random(0), []
    settings = Settings(buttons=ButtonSettings("gpio", **{button.value: pin for button, pin in PINS.items()}))
    with opened(kind, settings, factory) as kiosk:
        for button in islice(cycle(PRESSES), count):
            pin = factory.pin(PINS[button])
            times.append(answer(kiosk, pin.drive_low, Pressed, random))
            pin.drive_high()
            kiosk.run_for(0.03)
    return times


def touches(kind: type[Timed], count: int) -> list[float]:
    """The same buttons on the screen. A landing and a lifting are each answered, and each timed."""
    random, times = Random(0), []
    with opened(kind, Settings(screen=ScreenSettings(touch=True))) as kiosk:
        exhibit, painter = kiosk.app.exhibit, kiosk.window.painter
        assert painter
        for button in islice(cycle(PRESSES), count // 2):
            area = dict(live_targets(exhibit, painter.layout, monotonic())).get(button, painter.layout.title)
            x, y = area.x / painter.layout.screen.width, area.y / painter.layout.screen.height
            for change, awaited in ((pygame.FINGERDOWN, TouchBegan), (pygame.FINGERUP, TouchEnded)):
                post = partial(pygame.event.post, pygame.Event(change, x=x, y=y, touch_id=1, finger_id=1))
                times.append(answer(kiosk, post, awaited, random))
            kiosk.run_for(SECOND_TAP)
    return times


def measure(scale: float) -> Findings:
    def figures(name: str, ours: Sequence[float], usual: Sequence[float]) -> Findings:
        return [
            ratio(f"{name} to frame, median", median(ours), median(usual), 0.5, "ms"),
            Figure(f"{name} to frame, 99th percentile", percentile(ours, 99), 20, "ms"),
        ]

    count = round(COUNT * scale)
    return [
        *figures("press", presses(Timed, count), presses(AtSixtyHertz, count // 2)),
        *figures("touch", touches(Timed, count), touches(AtSixtyHertz, count // 2)),
    ]
