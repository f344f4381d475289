"""What the exhibit is doing: attracting, asleep, with a visitor, with staff, or presenting. Every way between them."""

import math
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from exhibit.core.cabinet import Cabinet, PartName
from exhibit.core.commands import Command
from exhibit.core.content import Content
from exhibit.core.usb import UsbState
from exhibit.host.bookkeeper import Bookkeeper
from exhibit.host.content_in_use import ContentInUse
from exhibit.pages.asleep import Asleep
from exhibit.pages.attract.scene import Attract
from exhibit.pages.menu.scene import Menu, Offer, offer
from exhibit.pages.present.scene import Presentation, Talk
from exhibit.pages.staff.assigning import Assigning, PanelSetUp
from exhibit.pages.staff.maintenance import Maintenance
from exhibit.pages.staff.pin_lock import PinLock
from exhibit.pages.staff.pin_pad import PinPad
from exhibit.pages.staff.tools import Tools
from exhibit.stations.registry import stations
from exhibit.stations.shannon.demonstration import Demonstration
from exhibit.visit.choices import StaffChoices
from exhibit.visit.dead_buttons import DeadButtons
from exhibit.visit.faults import Faults
from exhibit.visit.idle import MAINTENANCE_SECONDS, PRESENTING_SECONDS, Idle
from exhibit.visit.scene import Action, Scene
from exhibit.visit.visit import Visit


class Modes:
    """Each mode ends in `reset`."""

    def __init__(
        self,
        visit: Visit,
        cabinet: Cabinet,
        content: ContentInUse,
        choices: StaffChoices,
        faults: Faults,
        dead_buttons: DeadButtons,
        idle: Idle,
        books: Bookkeeper,
        lock: PinLock,
        do: Callable[[Command], None],
    ) -> None:
        self._visit, self._cabinet, self._content, self._choices = visit, cabinet, content, choices
        self._faults, self._dead_buttons, self._idle, self._books = faults, dead_buttons, idle, books
        self._lock, self._panel = lock, PanelSetUp(visit, cabinet, do, self.reset)
        _, *optional = stations().values()
        self.tools = Tools(
            visit, choices, faults, dead_buttons, cabinet, optional, do, self._assign_buttons, self._present
        )
        self.open = True  # by the opening hours
        self.talk: Talk | None = None  # that stands in for the attract screen, under `theseus present`
        self._presentation: Presentation | None = None
        self._ends_at = math.inf

    @property
    def _scene(self) -> Scene:
        return self._visit.navigator.scene

    @property
    def asleep(self) -> bool:
        return isinstance(self._scene, Asleep)

    @property
    def attended(self) -> bool:
        return self._visit.visitor.began is not None or self._scene.staff

    @property
    def _with_staff(self) -> bool:
        return self._scene.staff or self._presentation is not None

    def _show(self, scene: Scene) -> None:
        self._visit.navigator.show(scene)
        self._idle.restart()

    # Nobody is there

    def reset(self, keep_board: bool = False) -> None:
        """End any visit, and attract or sleep."""
        visit, preferences = self._visit, self._choices.preferences
        self._books.note_visit(ending=True)
        visit.navigator.show(Asleep())  # the last scene leaves before its visit is forgotten
        self._content.take_up()
        visit.forget(preferences.volume)
        if not keep_board:
            visit.mazes.restore_board()
        visit.finger.park(home=True)
        self._idle.stop()
        self._ends_at, self._presentation = math.inf, None
        if self.talk:
            self._show_presentation(self.talk, end=None)
        elif self.open and self._panel.wanted:
            self._panel.begin()
        elif self.open:
            keyboard = PartName.BUTTONS not in self._cabinet.real and not self._cabinet.touch
            shown, calm = self._offer.stations, preferences.reduced_motion
            visit.navigator.show(Attract(visit, Demonstration, shown, calm, keyboard, self._dead_buttons))

    def tick(self) -> None:
        if self._scene.busy:
            self._visit.visitor.attend()
        if self.attended:
            self._idle.tick()
        if self._idle.gone or self._visit.clock.now >= self.deadline:
            self.reset()

    @property
    def deadline(self) -> float:
        return math.inf if self._scene.runs_unattended else self._ends_at

    def set_open(self, is_open: bool) -> None:
        """A visitor who is there at closing time may finish."""
        changed, self.open = is_open != self.open, is_open
        if changed and not self.attended:
            self.reset()

    def refresh(self) -> None:
        """As the hub asks."""
        if not self._with_staff:
            self.reset()

    def change_content(self, content: Content) -> None:
        """Staff see it at once. A visitor keeps what they began with."""
        self._content.receive(content)
        if self._scene.staff:
            self._content.take_up()
            visitor, languages = self._visit.visitor, self._content.current.languages
            visitor.speak(languages.get(visitor.language.code, self._choices.usual_language))
        elif not self.attended:
            self.reset()

    # A visitor

    def attend(self) -> None:
        """Somebody has done something, which begins a visit if none is under way."""
        if not self.attended:
            self._visit.visitor.begin()
            self._visit.open(Demonstration)
        self._visit.visitor.attend()
        self._idle.restart()

    def start_over(self) -> None:
        """Back has been held, which must not cost a class its presentation."""
        if self._presentation:
            self._show(self._presentation)
        else:
            self.reset()

    def menu(self, visit: Visit) -> Menu:
        offered = self._offer
        if self._presentation:
            offered = replace(offered, others=(self._presentation.way_back, *offered.others))
        return Menu(visit, offered)

    @property
    def _offer(self) -> Offer:
        content, preferences = self._content.current, self._choices.preferences
        return offer(stations(), preferences, self._faults.withdraw, content.cards, content.museum.pages)

    # Staff

    def turn_key(self, on: bool) -> None:
        if on:
            self._open_maintenance()
        elif self._scene.staff:
            self.reset()

    def ask_for_pin(self) -> None:
        """A visitor who gets here by chance loses nothing."""
        if self._cabinet.pin and not self._with_staff:
            cancel = partial(self._show, self._scene) if self.attended else self.reset
            let_in = partial(self._open_maintenance, leave=self.reset)
            self._show(PinPad(self._visit, self._lock, let_in, cancel, give_up=self.reset))

    def _open_maintenance(self, leave: Action | None = None) -> None:
        self.reset(keep_board=True)  # staff see the board as it was left
        self._show(Maintenance(self.tools, leave))
        self._ends_at = self._visit.clock.now + MAINTENANCE_SECONDS

    def hear_usb(self, state: UsbState) -> None:
        """A panel that was never assigned asks for it; while the exhibit is closed, only at a press."""
        self._panel.hear(state)
        free = not (self.attended or isinstance(self._scene, Assigning))
        if free and self._panel.wanted and (self.open or state.closed):
            self._panel.begin()

    def _assign_buttons(self) -> None:
        self.reset()
        self._panel.begin(by_staff=True)

    # A presenter

    def keep_presenting(self, talk: Talk) -> None:
        """From now until the program ends."""
        self.talk = talk
        self.reset()

    def _present(self) -> None:
        self.reset(keep_board=True)
        if not self.talk:
            self._show_presentation(Talk(), end=self.reset)
            self._ends_at = self._visit.clock.now + PRESENTING_SECONDS

    def _show_presentation(self, talk: Talk, end: Action | None) -> None:
        self._visit.visitor.begin(presenting=True)
        self._presentation = Presentation(self._visit, list(stations().values()), talk, end)
        self._show(self._presentation)
