"""The drawings that Go walks through, and what is said of each."""

from exhibit.core.texts import body
from exhibit.maze.grid import EAST, EMPTY_BOARD, NORTH, Slot, Square
from exhibit.stations.reader.drawings import EXAMPLES


def _sign(slots: str) -> frozenset[Slot]:
    """From squares' names, each with e or n for its east or north side."""
    return frozenset(Slot(Square.named(it[:2]), EAST if it[2] == "e" else NORTH) for it in slots.split())


FORK = _sign("A4e B4e C4e B3n C3n B3e B2e B1e")
WINDOW = _sign("A2e A3e C2e C3e B1n C1n B3n C3n B2e B3e B2n C2n")
STAIRS = _sign("A2e B2n B3e C3n C4e D4n")
NEW_SIGNS = (FORK, WINDOW, STAIRS)
TANGLE = frozenset(slot for number, slot in enumerate(sorted(EMPTY_BOARD.slots)) if number % 5 != 2)
UNTIDY_E = EXAMPLES["E"] ^ _sign("B2n")

TOUR = {
    EXAMPLES["H"]: body(
        "Each sign has its own small network. All look at the same dots, and each says how sure it is."
    ),
    EXAMPLES["3"]: body("The surest network wins. It silences all the others, and gives the answer."),
    EXAMPLES["A"]: body(
        "Logan Kearsley’s program read printed letters this way. Drawing with walls is our addition."
    ),
    UNTIDY_E: body("This E has one wall too many. With untidy signs, the networks can make mistakes."),
    STAIRS: body("These stairs are no letter or digit. Press Go to give them a network of their own."),
}
STOPS = tuple(TOUR)
