"""Kearsley's thesis, put to the test: a visitor teaches one new sign to many small networks and to one large one."""

from collections.abc import Iterator, Sequence
from functools import partial

from exhibit.core.commands import Reach, Sound
from exhibit.core.texts import Caption, Phrase, action, body, headline, speech, stands_for, title
from exhibit.stations.reader.contest import Sides, Standing, contest
from exhibit.stations.reader.easel import Easel, Showing
from exhibit.stations.reader.layers import is_no_sign
from exhibit.stations.reader.tour import NEW_SIGNS
from exhibit.visit.clock import Chore, Timer
from exhibit.visit.scene import Activity, Control
from exhibit.visit.visit import Visit

SLOW_STEPS, SLOWLY, QUICKLY = 5, 1.0, 0.03  # the first steps are shown slowly; seconds for each

stands_for("changes", 1099200)
stands_for("other_changes", 1099200)

QUESTION = headline("Many small networks, or one large?")
TEACHING = Caption(
    headline("Both are learning the new sign."),
    body("On the left, only one new network changes. On the right, the whole large network does."),
)


class ManyOrOne(Easel):
    name = "many or one"
    title = title("Many or one?")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, NEW_SIGNS[0], with_large=True)
        self.sides: Sides | None = None  # once a lesson has begun
        self._revising = False
        self._sign = self._step = 0
        self._steps: Iterator[Sides | None] = iter(())
        self._timer = Timer(visit.clock, self._advance)

    def look(self) -> None:
        if not self.teaching:
            self.sides = None

    def explain(self) -> Caption:
        if self.teaching:
            return TEACHING
        if self.sides:
            return self._result(*self.sides)
        if self.cursor:
            return Caption(QUESTION, self.how_to_draw)
        if is_no_sign(self.drawing):
            return Caption(
                QUESTION, body("A sign needs some walls, but not too many. Press Left to draw one.")
            )
        return Caption(
            QUESTION,
            body(
                "Both sides know the same signs. Kearsley held that small networks learn faster. Press Go to teach both this one."
            ),
        )

    def _result(self, many: Standing, one: Standing) -> Caption:
        if self._revising:
            words = body(
                "Revising took {changes} changes against {other_changes}. In our test the large side learned a whole alphabet faster.",
                changes=many.changes,
                other_changes=one.changes,
            )
        else:
            words = body(
                "The small side changed its connections {changes} times, the large {other_changes}. Press Up to revise old signs too.",
                changes=many.changes,
                other_changes=one.changes,
            )
        forgotten = speech(
            "Signs forgotten: {small} by the small side, and {large} by the large.",
            small=len(many.forgotten),
            large=len(one.forgotten),
        )
        return Caption(_outcome(many, one), words, (forgotten,))

    def choices(self) -> Sequence[Control]:
        onwards = Control(action("Next example"), go=self._next)
        if self.sides and not self._revising:
            return onwards, Control(action("With revision"), up=partial(self._teach, True))
        if self.sides or self.learning or is_no_sign(self.drawing):
            return (onwards,)
        return (Control(action("Teach both"), go=partial(self._teach, False)),)

    def _next(self) -> None:
        self._sign = (self._sign + 1) % len(NEW_SIGNS)
        self.visit.sounds.play(Sound.CLICK)
        self.show(NEW_SIGNS[self._sign], Showing.EXAMPLE)

    def _teach(self, revising: bool) -> None:
        """Each lesson begins from what both knew at first."""
        assert self.school.large
        self.teaching, self._revising, self._step = True, revising, 0
        self.sides = Standing(), Standing()
        self._steps = contest(self.school.reader, self.school.large, self.drawing, revising)
        self.visit.sounds.play(Sound.CLICK)
        self._timer.start(SLOWLY)

    def hurry(self) -> None:
        self.visit.sounds.play(Sound.CLICK)
        self._step = SLOW_STEPS
        self._advance()

    def _advance(self) -> None:
        for sides in self._steps:
            if sides:
                self.sides, self._step = sides, self._step + 1
            self._timer.start(Chore.GAP if not sides else SLOWLY if self._step < SLOW_STEPS else QUICKLY)
            return
        self.teaching = False
        self._timer.cancel()
        self.visit.sounds.play(Sound.YES)
        self.visit.visitor.get_as_far_as(Reach.TRICKED, "reader")
        self.tick()

    def activities(self) -> Sequence[Activity]:
        return *super().activities(), self._timer

    def enter(self) -> None:
        super().enter()
        if self.teaching:
            self._timer.start(SLOWLY)


def _outcome(many: Standing, one: Standing) -> Phrase:
    if not many.learned:
        return (
            headline("The small side could not learn it.")
            if one.learned
            else headline("Neither could learn it.")
        )
    if not one.learned:
        return headline("The large side could not learn it.")
    if len(many.forgotten) > len(one.forgotten):
        return headline("The small side forgot more.")
    if len(many.forgotten) < len(one.forgotten):
        return headline("The large side forgot more.")
    return headline("Each forgot as many signs.") if many.forgotten else headline("Neither forgot a sign.")
