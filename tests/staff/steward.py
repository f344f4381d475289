"""A steward, who has a key and the buttons, and reads the screen."""

from exhibit.core.commands import SetSwitch
from exhibit.pages.staff.pages import Sign
from exhibit.pages.staff.views.lists import SIGNS
from exhibit.screen.targets import targets
from tests.visits.sight import lettering, marks, row

TWINS = {"go": "right", "back": "left", "down": "up"}
LONGEST_LIST = 60


class Reader:
    """Reads the staff's screens, and presses nothing."""

    def __init__(self, exhibit):
        self.exhibit = exhibit

    def say(self, phrase):
        return self.exhibit.visit.visitor.language.say(phrase)

    @property
    def caption(self):
        caption = self.exhibit.exhibit.caption()
        return f"{self.say(caption.headline)} {self.say(caption.body)}"

    @property
    def headline(self):
        return self.say(self.exhibit.exhibit.caption().headline)

    @property
    def spoken(self):
        """What Listen says after the caption: the rest of the picture."""
        return [self.say(phrase) for phrase in self.exhibit.exhibit.caption().more]

    def _texts_in(self, area):
        return [mark.sprite.text for mark in lettering(self.exhibit) if area.holds((mark.x, mark.y))]

    @property
    def rows(self):
        """The labels of those that are in sight."""
        places = sorted(area for name, area in targets(self.exhibit.picture()) if name.startswith("row "))
        return [self._texts_in(area)[0] for area in places]

    @property
    def details(self):
        """The texts in the panel beside the list."""
        return self._texts_in(self.exhibit.painter.layout.detail)

    def reading(self, name):
        return row(self.exhibit, name)[0]

    def signed(self, sign):
        """Where the tick, or another sign, stands."""
        return {(mark.x, mark.y) for mark in marks(self.exhibit) if mark.sprite == SIGNS[Sign[sign]]}

    def beside(self, sign):
        """The texts on the left of each such sign."""
        texts = sorted(lettering(self.exhibit), key=lambda mark: (mark.y, mark.x))
        lines = ([it for it in texts if it.x < x and -30 < it.y - y < 20] for x, y in self.signed(sign))
        return sorted(max(line, key=lambda mark: mark.x).sprite.text for line in lines)


class Steward(Reader):
    """`dead` is never pressed; its twin is, or else the button that is named `instead`."""

    def __init__(self, exhibit, dead=None, instead=None):
        super().__init__(exhibit)
        self._swap = {dead: instead or TWINS.get(dead)}
        self.switch("key", True)

    def switch(self, name, on, wait=0.2):
        self.exhibit.do(SetSwitch(self._swap.get(name, name), on))
        self.exhibit.wait(wait)

    def press(self, *buttons):
        self.exhibit.press(*(self._swap.get(button, button) for button in buttons))

    def hold(self, button, seconds):
        self.switch(button, True, seconds)
        self.switch(button, False, 0)

    def find(self, name):
        """Down the list until the caption is of that row."""
        passed = set()
        for _ in range(LONGEST_LIST):
            if self.headline == name or self.headline.startswith(f"{name}: "):
                return self
            passed.add(self.headline)
            self.press("down")
        raise AssertionError(f"no {name!r} among {passed}")

    def choose(self, *names):
        for name in names:
            self.find(name)
            self.press("go")
        self.exhibit.draw()
        return self
