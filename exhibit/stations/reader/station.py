"""Kearsley's reader, with the board as a drawing surface."""

from collections.abc import Iterator

from exhibit.core.texts import body, item
from exhibit.visit.scene import Scene
from exhibit.visit.station import Entry, Paper, Station
from exhibit.visit.visit import Visit


def _reading_room(visit: Visit) -> Scene:
    from exhibit.stations.reader.scene import ReadingRoom  # with numpy, which `solve` does without

    return ReadingRoom(visit)


def _many_or_one(visit: Visit) -> Scene:
    from exhibit.stations.reader.many_or_one import ManyOrOne

    return ManyOrOne(visit)


def _last_word(visit: Visit) -> Scene:
    from exhibit.stations.reader.last_word import LastWord

    return LastWord(visit)


def _lessons(visit: Visit) -> Iterator[None]:
    from exhibit.stations.reader.school import school_of

    return school_of(visit).learning(with_large=True, look=lambda: None)


STATION = Station(
    entry=Entry.opening(
        "reader",
        item("Kearsley’s reader"),
        body("Draw a letter with walls. Many small neural networks compete to read it."),
        _reading_room,
    ),
    place=6,
    pages=(
        Entry.opening(
            "many or one",
            item("Many or one?"),
            body(
                "Teach a new sign to many small networks and to one large one. What does it cost, and who forgets?"
            ),
            _many_or_one,
        ),
        Entry.opening(
            "layers",
            item("The last word"),
            body("Three layers look at one drawing, and one can override another."),
            _last_word,
        ),
    ),
    steps=("Had it read examples", "Had it read their own drawing", "Taught it a sign"),
    views="views",
    paper=Paper("kearsley", "Kearsley, 2007"),
    homework=_lessons,
)
