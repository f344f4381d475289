"""SDL's events, each passed to its input. Keys work the virtual cabinet, unless they are a USB panel's."""

import pygame

from exhibit.core.commands import Command, Power, SetSwitch, SwitchName
from exhibit.core.events import Button, Click, Clicked
from exhibit.core.part import Part
from exhibit.host.app import App
from exhibit.host.pointer import Pointer, landing_in_place
from exhibit.host.usb_inputs import UsbInputs
from exhibit.screen.window import Window

BUTTONS = {
    pygame.K_UP: Button.UP,
    pygame.K_DOWN: Button.DOWN,
    pygame.K_LEFT: Button.LEFT,
    pygame.K_RIGHT: Button.RIGHT,
    pygame.K_RETURN: Button.GO,
    pygame.K_KP_ENTER: Button.GO,
    pygame.K_SPACE: Button.GO,
    pygame.K_BACKSPACE: Button.BACK,
    pygame.K_ESCAPE: Button.BACK,
    pygame.K_l: Button.LANGUAGE,
    pygame.K_s: Button.LISTEN,
}
# Each press throws the switch over.
SWITCHES: dict[int, SwitchName] = {pygame.K_F2: "key", pygame.K_F3: "lid", pygame.K_F4: "stop"}
# A presenter's clicker is a keyboard. It works beside any panel, but only a presentation takes notice of it.
CLICKS = {pygame.K_PAGEDOWN: Click.NEXT, pygame.K_PAGEUP: Click.PREVIOUS, pygame.K_F5: Click.PLAY}
BLANK_KEYS = {pygame.K_b: Click.BLANK, pygame.K_PERIOD: Click.BLANK}  # which a USB panel could well send
# Where the letters are on a Latin keyboard, for the layouts that have none.
LETTER_AT = {
    pygame.KSCAN_L: pygame.K_l,
    pygame.KSCAN_S: pygame.K_s,
    pygame.KSCAN_Q: pygame.K_q,
    pygame.KSCAN_B: pygame.K_b,
}
WAY_OUT = "F11: full screen, and back.  Ctrl+Q: quit."
HELP = (
    "Enter: Go.  Backspace: Back.  Arrows.  L: Language.  S: Listen.  F2: staff key.  F3: lid.  F4: stop.\n"
    "Click a button, a slot for a wall, or a square for the goal. Drag the finger, or drag to draw walls.\n"
    + WAY_OUT
)


def key_of(event: pygame.Event) -> int:
    is_latin = pygame.K_a <= event.key <= pygame.K_z
    return int(event.key if is_latin else LETTER_AT.get(getattr(event, "scancode", 0), event.key))


class Keyboard(Part):
    obeys = (Power,)

    def __init__(self, app: App, window: Window, installed: bool, usb: bool) -> None:
        self._app, self._window, self._installed = app, window, installed
        self._usb = UsbInputs(app.do) if usb else None
        self._clicks = CLICKS if usb else CLICKS | BLANK_KEYS
        self._thrown: set[str] = set()
        self._pointer = Pointer(app, window)
        self.quitting = False

    def quit(self) -> None:
        self.quitting = True

    def obey(self, command: Command, now: float) -> None:
        self.quitting |= not self._installed

    def close(self) -> None:
        if self._usb:
            self._usb.close()

    @property
    def has_news(self) -> bool:
        return bool(self._window.painter and pygame.event.peek())

    def poll(self, now: float) -> None:
        if not self._window.painter:
            return
        if self._usb:
            self._usb.start(now)
        for event in landing_in_place(pygame.event.get()):
            self._app.now = now
            if event.type == pygame.KEYDOWN and (click := self._clicks.get(key_of(event))):
                self._app.tell(Clicked(click))
            match event.type:
                case pygame.QUIT:
                    self.quit()
                case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                    self._window.refit()
                case kind if self._usb and kind in UsbInputs.EVENTS and not self._is_f11(event):
                    self._usb.hear(event, now)
                case pygame.KEYDOWN | pygame.KEYUP:
                    self._hear_key(key_of(event), event)
                case _:
                    self._pointer.hear(event)

    def _is_f11(self, event: pygame.Event) -> bool:
        """The one key that a USB panel on a laptop may not have. An encoder could well send Ctrl+Q."""
        return not self._installed and getattr(event, "key", None) == pygame.K_F11

    def _hear_key(self, key: int, event: pygame.Event) -> None:
        down = event.type == pygame.KEYDOWN
        if key in BUTTONS:
            self._app.do(SetSwitch(BUTTONS[key], down))
        elif down and key in SWITCHES:
            name = SWITCHES[key]
            self._thrown ^= {name}
            self._app.do(SetSwitch(name, name in self._thrown))
        elif down and not self._installed:
            if key == pygame.K_F11:
                self._window.toggle_fullscreen()
            elif key == pygame.K_q and event.mod & pygame.KMOD_CTRL:
                self.quit()
