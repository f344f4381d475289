"""Each screen of a walk as a picture in each language, with the places of its refused texts."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from io import BytesIO

import pygame
from msgspec import Struct
from PIL import Image

from exhibit.core.texts import Language, Phrase
from exhibit.host.curator.languages import TextKey
from exhibit.lab.curating.coverage import key_of
from exhibit.lab.curating.walk import MAZES, Walk, speaking, walk
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.rehearsal import Rehearsal
from exhibit.pages.asleep import Asleep
from exhibit.screen.layout import Area
from exhibit.screen.lettering import ROOMS
from exhibit.screen.painter import Painter
from exhibit.screen.sprites import Layer, Text

LONG_SIDE = 1280  # pixels


class Refusal(Struct, frozen=True):
    why: str
    places: list[Area]  # in shares of the picture's width and height; none if the text is only spoken


class Shot(Struct, frozen=True):
    language: Language
    webp: Future[bytes]
    headline: str
    body: str
    refusals: list[Refusal]


class Screen(Struct, frozen=True):
    chapter: str
    staff: bool
    shots: list[Shot]  # one for each language on offer


def picture_size(space: Workspace) -> tuple[int, int]:
    width, height = space.settings.screen.width, space.settings.screen.height
    return width * LONG_SIDE // max(width, height), height * LONG_SIDE // max(width, height)


def screens(space: Workspace, routes: Iterable[Walk]) -> list[Screen]:
    """One that looks just like an earlier one is left out."""
    found: list[Screen] = []
    seen: set[tuple[Layer, ...]] = set()
    painter, english = Painter(pygame.Surface(picture_size(space))), Language("en", space.languages[0].fonts)

    def look(on: Rehearsal, effort: int) -> None:
        with speaking(on, space.languages[0].code):
            layers = tuple(on.picture())
        if (layers not in seen or route.name == MAZES) and not isinstance(on.scene, Asleep):
            seen.add(layers)
            wait([shot.webp for screen in found[-1:] for shot in screen.shots])  # or pictures would pile up
            chapter = "Your mazes" if route.name == MAZES else english.say(on.scene.title)
            shots = [_shot(on, space, painter, language, pool) for language in space.languages]
            found.append(Screen(chapter, on.scene.staff, shots))

    with ThreadPoolExecutor() as pool:
        for route in routes:
            walk(space, route, look)
    return found


def _shot(on: Rehearsal, space: Workspace, painter: Painter, language: Language, pool: Executor) -> Shot:
    caption = on.exhibit.caption()
    with speaking(on, language.code) as heard:
        layers = on.picture()
        drawn = list(dict.fromkeys(heard.said))
        headline, body, *_ = (heard.say(phrase) for phrase in (caption.headline, caption.body, *caption.more))
        shown = set(map(key_of, heard.said))
        refusals = []
        for it in space.content.refused_texts:
            if it.language == language.code and (key := (it.role, it.text)) in shown:
                texts = [
                    heard.say(phrase) for phrase in drawn if phrase.role in ROOMS and key in _within(phrase)
                ]
                refusals.append(Refusal(it.why, list(_places(painter, layers, texts))))
    painter.paint(layers)
    image = Image.frombytes("RGB", painter.surface.size, pygame.image.tobytes(painter.surface, "RGB"))
    return Shot(language, pool.submit(_as_webp, image), headline, body, refusals)


def _as_webp(image: Image.Image) -> bytes:
    """The slowest step, and one that other cores can take."""
    image.save(file := BytesIO(), "WEBP", quality=78, method=2)
    return file.getvalue()


def _within(phrase: Phrase) -> Iterator[TextKey]:
    yield key_of(phrase)
    for _, value in phrase.values:
        yield from _within(value) if isinstance(value, Phrase) else ()


def _places(painter: Painter, layers: list[Layer], texts: list[str]) -> Iterator[Area]:
    """Around each run of lines that spells one of these texts."""
    lines = [(mark, mark.sprite) for layer in layers for mark in layer if isinstance(mark.sprite, Text)]
    width, height = painter.surface.size
    for wanted in {"".join(text.split()) for text in texts}:
        for first in range(len(lines)):
            left, boxes = wanted, list[pygame.Rect]()
            for mark, line in lines[first:]:
                if not left.startswith(letters := "".join(line.text.split())) or not (letters or boxes):
                    break
                left = left.removeprefix(letters)
                boxes.append(
                    painter.pixels(Area(mark.x - 10, mark.y - line.size, line.width + 20, line.size * 1.4))
                )
                if not left:
                    box = boxes[0].unionall(boxes)
                    yield Area(box.x / width, box.y / height, box.width / width, box.height / height)
                    break
