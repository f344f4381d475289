"""What is said of the train."""

from exhibit.core.texts import Caption, Phrase, body, headline, speech, stands_for, title, word
from exhibit.stations.wallace.computer import Computing, Order, Post, at_the_entrance

TITLE, YEAR = title("Wallace’s train"), "1952"

ORDERS = {Order.LEFT: word("left"), Order.RIGHT: word("right"), Order.REVERSE: word("reverse")}
stands_for("order", *ORDERS.values())

LEFT_FIRST = Caption(
    headline("It always tries left first."),
    body("At each fork it asks one memory switch which way to go. To begin with, they all say left."),
)
DEAD_END = Caption(
    headline("A dead end! It backs up."),
    body(
        "The last fork’s switch moves on, from left to right or from right to reverse. Amber shows the new plan."
    ),
)
BOTH_WRONG = Caption(
    headline("When both ways fail, it backs out."),
    body("After left and right, a switch says reverse. The train backs up to the fork before."),
)
EXTERNAL_REVERSE = Caption(
    headline("Back to the start."),
    body("A signal called external reverse sends it home. Its memory switches stay just as they are."),
)
GOAL_MOVED = Caption(
    headline("The goal post has moved!"),
    body("The train cannot know that. Its switches still lead to the old place."),
)
REMEMBERING = Caption(
    headline("Now it knows the way."),
    body("At each fork it simply does what the next memory switch says."),
)
RELEARNING = Caption(
    headline("A dead end, where the goal was."),
    body("So it searches again, end by end towards the right, and changes its switches as it goes."),
)
SWEEPING_AGAIN = Caption(
    headline("Nothing on the right."),
    body("It has backed all the way out. As we read Wallace’s paper, the entrance post sends it in again."),
)


def ready(depth: int) -> Caption:
    forks = 2**depth - 1
    return Caption(
        headline("Can a computer on rails learn?"),
        body(
            "Richard Wallace’s could, on toy track. It cannot see the goal post, and there are {forks} forks. Press Go.",
            forks=forks,
        ),
        (speech("The track has {ends} ends, counted from the left.", ends=forks + 1),),
    )


def found(dead_ends: int, again: bool) -> Caption:
    if again:
        return Caption(
            headline("It has learned the new way."),
            body(
                "That took {n} dead end. The old way is forgotten: it can hold only one.",
                "That took {n} dead ends. The old way is forgotten: it can hold only one.",
                n=dead_ends,
            ),
        )
    return Caption(
        headline("The goal! Its lamp lights up."),
        body(
            "It met {n} dead end. Now its switches hold the way here. Press Go to test it.",
            "It met {n} dead ends. Now its switches hold the way here. Press Go to test it.",
            n=dead_ends,
        ),
    )


NO_WRONG_TURN = Caption(
    headline("Not one wrong turn!"),
    body("One trip was enough to learn the way. What will it do if the goal post moves?"),
)


def of_signal(computer: Computing) -> tuple[Phrase, ...]:
    """What a guidepost made it do, for the ear."""
    if computer.post is Post.DEAD_END:
        return (speech("Dead end."),)
    if computer.post is Post.CHOICE_POINT and computer.order and not at_the_entrance(computer):
        return (speech("Fork: {order}.", order=ORDERS[computer.order]),)
    return ()


def of_switches(computer: Computing, used: int) -> tuple[Phrase, ...]:
    return tuple(
        speech("Switch {number} says: {order}.", number=number, order=ORDERS[order])
        for number, order in enumerate(computer.switches[:used], 1)
    )
