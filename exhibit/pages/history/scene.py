"""The history in a few cards, each with its source; and the museum's welcome and credits, in the same form."""

from collections.abc import Mapping, Sequence
from functools import partial

from exhibit.core.content import Card
from exhibit.core.texts import Caption, action, body, card, headline, item, line, title
from exhibit.visit.navigator import Navigator
from exhibit.visit.scene import Action, Control, Scene, Touchable

WELCOME, CREDITS = headline("Welcome"), headline("With thanks")
ABOUT_WELCOME = item("Welcome"), body("A word from the museum, and who made this possible.")  # in the menu
PAPER = line("Source: “Presentation of a Maze-Solving Machine”")

CARDS = {
    "finger": Card(
        "1951",
        headline("A machine with a finger"),
        card(
            "Claude Shannon worked at Bell Laboratories in the USA. In 1951 he showed a room of scientists a "
            "machine that felt its way through a maze, remembered the way, and could forget it again. It had "
            "no chips. Its brain was about 75 relays, which are switches worked by electricity."
        ),
        PAPER,
    ),
    "meeting": Card(
        "1951",
        headline("Who was in the room?"),
        card(
            "It was the eighth Macy Conference on Cybernetics, in New York. People from many sciences met to "
            "compare machines with living things. Among them were Margaret Mead, who studied how people live, "
            "the brain scientist Warren McCulloch, the statistician Leonard Savage and the engineer Julian "
            "Bigelow. They kept interrupting with questions."
        ),
        line("Sources: Shannon’s talk; later accounts of the meeting"),
        "meeting",
    ),
    "circle": Card(
        "1951",
        headline("“It is all too human”"),
        card(
            "Shannon moved some walls, and the machine ran round in a circle. “A neurosis,” said Ralph Gerard, "
            "as if it had a troubled mind. And if there is no goal? It just keeps on looking, Shannon said. "
            "“It is all too human,” said Lawrence Frank."
        ),
        PAPER,
        "circle",
    ),
    "feedback": Card(
        "1951",
        headline("Round and round: feedback"),
        card(
            "The finger tells the relays what it feels. The relays drive the motors, and the motors move the "
            "finger. A loop like this is called feedback. Reversing feedback usually ruins a machine, like a "
            "bike that steers left when you turn right. Shannon’s still worked, if its switches were reversed too."
        ),
        PAPER,
        "feedback",
        leads_to="reversed feedback",
    ),
    "backwards": Card(
        "1951",
        headline("Can it find its way back?"),
        card(
            "If it knows the way to the goal, asked Julian Bigelow, can it not follow its arrows backwards? No, "
            "said Shannon. Only one arrow leads out of each square, but several can lead in. Going backwards, "
            "it would come to a fork and not know which way it had come."
        ),
        PAPER,
        "fork",
    ),
    "myths": Card(
        "1951",
        headline("What it does not do"),
        card(
            "It never guesses: nothing in it is left to chance. It does not remember walls: of the maze it "
            "keeps one arrow for each square. And it does not look for the shortest way. That, said Shannon, "
            "would need “a considerable amount of memory”."
        ),
        PAPER,
        "arrows",
    ),
    "potato": Card(
        "1951",
        headline("How do you peel a potato?"),
        card(
            "The machine keeps the first way that works. Leonard Savage asked: “If you can already peel a potato, "
            "why should you take the trouble to find a better way to peel it?” Every learner must choose between "
            "using what it knows and being curious. Two robots in a dice game can put that to the test."
        ),
        PAPER,
        "potato",
        leads_to="curiosity",
    ),
    "mouse": Card(
        "1952",
        headline("A mouse called Theseus"),
        card(
            "A year later the world saw a new machine. In place of the finger it had a toy mouse, pulled along "
            "by a magnet under the floor. Betty Shannon helped to build it. The mouse was named Theseus, after "
            "the Greek hero who found his way out of a maze."
        ),
        line("Sources: MIT Museum; Time, “Mouse with a Memory”"),
        "mouse",
    ),
    "today": Card(
        "",
        headline("Is this the real one?"),
        card(
            "No. A small computer simulates 75 relays here, contact by contact, and they make the machine’s "
            "choices. Shannon’s talk gives its rules but no wiring plan. So the circuit is our own idea of how "
            "it could have worked, and his may have been quite different."
        ),
        PAPER,
        "relays",
        leads_to="inside",
    ),
}


class History(Scene):
    name = "history"
    title = title("The true story")

    def __init__(self, cards: Sequence[Card], navigator: Navigator, on_offer: Mapping[str, Action]) -> None:
        """`on_offer` opens each entry of the menu that a card may lead to."""
        self.cards, self._navigator, self._on_offer = cards, navigator, on_offer
        self.page = 0

    @property
    def card(self) -> Card:
        return self.cards[self.page]

    def caption(self) -> Caption:
        headline, text, *more = self.card.phrases
        return Caption(headline, text, tuple(more))

    def controls(self) -> Sequence[Control]:
        if len(self.cards) == 1:
            return (Control(action("Menu"), go=self._navigator.open_menu, back=self._navigator.open_menu),)
        forward, backward = partial(self._turn, 1), partial(self._turn, -1)
        try_it = self._on_offer.get(self.card.leads_to)
        return (
            Control(action("Next"), go=forward),
            Control(action("Turn the page"), left=backward, right=forward),
            *((Control(action("Try it"), up=try_it),) if try_it else ()),
            self._navigator.to_menu,
        )

    def touches(self) -> Mapping[str, Touchable]:
        turns = {"card": 1} | {f"page {page + 1}": page - self.page for page in range(len(self.cards))}
        return {name: Touchable(partial(self._turn, by)) for name, by in turns.items() if len(self.cards) > 1}

    def _turn(self, by: int) -> None:
        self.page = (self.page + by) % len(self.cards)


class Welcome(History):
    name = "welcome"
    title = title("Welcome and credits")
