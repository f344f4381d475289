"""The content that is on show, and newer content that waits until no visitor would notice the change."""

from msgspec.structs import replace

from exhibit.core.cabinet import Cabinet
from exhibit.core.content import Content
from exhibit.visit.choices import StaffChoices
from exhibit.visit.faults import Faults
from exhibit.visit.mazes import Mazes


class ContentInUse:
    """The first content is taken up like any other, by the first reset."""

    def __init__(
        self, content: Content, cabinet: Cabinet, choices: StaffChoices, faults: Faults, mazes: Mazes
    ) -> None:
        self._cabinet, self._choices, self._faults, self._mazes = cabinet, choices, faults, mazes
        self.current = content
        self._waiting: Content | None = content

    def receive(self, content: Content) -> None:
        self._waiting = content

    def take_up(self) -> None:
        if not (content := self._waiting):
            return
        if self._cabinet.needs_touch:
            content = replace(
                content, languages={code: it.for_touch() for code, it in content.languages.items()}
            )
        for fault in set(self.current.refused).difference(content.refused):
            self._faults.end(fault)
        for fault in content.refused:
            self._faults.begin(fault)
        self.current, self._waiting = content, None
        self._choices.know(content.languages)
        self._mazes.take_up(content)
