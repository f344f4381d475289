"""Who comes to the exhibit, and what each does there."""

from collections.abc import Callable
from random import Random

from exhibit.core.events import Button
from exhibit.lab.soak.life import Life
from exhibit.lab.soak.person import BUTTONS, Person
from exhibit.pages.staff.maintenance import ALL_WELL

LONGEST_RUN = 1200  # seconds


def goes(person: Person) -> None:
    """Presses Go and nothing else, and sees all three acts."""
    person.put_right()
    person.keep_away()
    if Button.GO not in person.on.exhibit.choices.chosen.unused_buttons:
        person.play("press go", f"until goal {LONGEST_RUN}")
    for _ in range(person.random.randint(3, 5)):
        person.pause(8)
        person.press(Button.GO)
        person.watch(120)


def walks_off(person: Person) -> None:
    for _ in range(person.random.randint(1, 4)):
        person.press(Button.GO)
        person.pause(30)


def explores(person: Person) -> None:
    for _ in range(person.random.randint(1, 2)):
        person.browse()
        for _ in range(person.random.randint(2, 9)):
            person.try_something(30)
            if person.chance(0.1):
                person.press(Button.LANGUAGE)


def listens(person: Person) -> None:
    person.press(Button.LISTEN)
    person.random.choice((explores, explores, builds, walks_off))(person)


def builds(person: Person) -> None:
    """Changes the board between runs, and during them, with the lid open or not."""
    if person.chance(0.5):
        person.build()
    if person.chance(0.4):
        person.browse()
    for _ in range(person.random.randint(2, 5)):
        person.press(Button.GO)
        person.watch(person.random.choice((0, 60)))
        lid = person.chance(0.5)
        if lid:
            person.throw("lid")
        for _ in range(person.random.randint(1, 3)):
            person.move_a_piece()
        if lid:
            person.throw("lid")
    person.press(Button.GO)


def meddles(person: Person) -> None:
    """Stays with one thing from the menu to its end, and changes the maze under it."""
    if person.chance(0.6):
        person.build()
    person.browse()
    for _ in range(person.random.randint(8, 20)):
        kind = person.random.random()
        if kind < 0.25:
            person.move_a_piece()
        elif kind < 0.7:
            person.press(Button.GO)
            person.watch(person.random.choice((0, 5, 120)))
        else:
            person.try_something(60)


def mashes(person: Person) -> None:
    """Any buttons, several at once, faster than anything can answer."""
    random = person.random
    for _ in range(random.randint(20, 100)):
        button = random.choice(BUTTONS)
        if button in person.referee.switches:
            person.play(f"release {button}")
        else:
            person.play(f"{'hold' if person.chance(0.2) else 'press'} {button}")
        if person.chance(0.15):
            person.pause(2)
        if person.chance(0.02):
            person.move_a_piece()
    person.put_right()


def is_unlucky(person: Person) -> None:
    """Things break in the middle of the visit, and may stay broken for the next."""
    if person.chance(0.3):
        person.browse()
    person.press(Button.GO)
    for _ in range(person.random.randint(2, 8)):
        person.pause(20)
        if person.chance(0.4):
            person.mishap()
        else:
            person.try_something(20)
    if person.chance(0.6):
        person.put_right()


def has_the_key(person: Person) -> None:
    """Arrives in the middle of a visit or not, tries the staff's screens, and may forget the key."""
    person.put_right()
    if person.chance(0.3):
        walks_off(person)
    for _ in range(person.random.randint(1, 3)):
        person.put_right()
        person.throw("key")
        for _ in range(person.random.randint(2, 8)):
            person.try_something(30)
            if person.chance(0.05):
                person.random.choice((person.mishap, person.move_a_piece))()
    if person.chance(0.85):
        person.put_right()


def mends(person: Person) -> None:
    """Clears the stop, retries the finger, and puts back in use what others took out."""
    person.put_right()
    person.throw("key")
    person.play("wait 2")
    for _ in person.on.exhibit.faults.serious:
        person.take(lambda row: row.label != ALL_WELL.label)
    person.take(lambda row: row.label.text == "Work-arounds")
    for _ in range(5):
        if not person.take(lambda row: row.ticked) and person.take(lambda row: row.value not in ("", "0")):
            person.take(lambda row: row.ticked)
            person.press(Button.BACK)
    person.throw("key")


def touches(person: Person) -> None:
    """Taps and drags whatever the screen offers."""
    person.play(f"tap {person.anywhere()}")
    if person.chance(0.7):
        person.tap("back")
    for _ in range(person.random.randint(8, 25)):
        person.touch_something()
        if person.chance(0.4):
            person.watch(person.random.choice((0, 5, 60)))


def paws(person: Person) -> None:
    """Palms, several children at once, and echoes. One contact may be left stuck for those who follow."""
    random, place = person.random, person.anywhere()
    for _ in range(random.randint(20, 80)):
        contact, kind = random.randrange(5), random.random()
        place = (
            person.anywhere() if person.chance(0.3) else person.near(place) if person.chance(0.7) else place
        )
        if kind < 0.85:
            person.play(f"contact {contact} {place if kind < 0.45 else 'off'}")
        else:
            person.touch_something()
        if person.chance(0.6):
            person.pause(random.choice((0.2, 0.2, 5)))
    person.play(*(f"contact {contact} off" for contact in range(person.chance(0.3), 5)))


def touches_by_ear(person: Person) -> None:
    """Holds, swipes and taps twice, without looking."""
    person.play(f"touch {person.anywhere()} for 2.5")
    for _ in range(person.random.randint(4, 12)):
        for _ in range(person.random.choice((0, 0, 1, 3))):
            person.play(f"drag {person.anywhere()} {person.anywhere()}")
        place = person.anywhere()
        person.play(f"tap {place}", f"tap {person.near(place)}")
        person.watch(30)


def gives_the_pin(person: Person) -> None:
    """Or a wrong one. Where none is set, holding the corner leads nowhere."""
    person.play("touch 9 9 for 4.5")
    for key in (*(person.on.exhibit.cabinet.pin if person.chance(0.8) else "0"), "enter"):
        person.tap(key)
    for _ in range(person.random.randint(3, 15)):
        person.touch_something()


# Each with its weight among the visits
PEOPLE: dict[str, tuple[Callable[[Person], None], int]] = {
    "Go only": (goes, 14),
    "walks off": (walks_off, 8),
    "explorer": (explores, 14),
    "meddler": (meddles, 8),
    "listener": (listens, 10),
    "builder": (builds, 10),
    "masher": (mashes, 8),
    "unlucky": (is_unlucky, 14),
    "steward": (has_the_key, 8),
    "mender": (mends, 6),
    "toucher": (touches, 10),
    "rough toucher": (paws, 4),
    "blind toucher": (touches_by_ear, 2),
    "steward with the PIN": (gives_the_pin, 2),
}


def visit(life: Life, random: Random) -> None:
    (name,) = random.choices(list(PEOPLE), [share for _, share in PEOPLE.values()])
    life.remark(name)
    life.tally[f"person {name}"] += 1
    person = Person(life, random)
    PEOPLE[name][0](person)
    person.leave()
