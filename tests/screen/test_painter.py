from random import Random

import pygame

from exhibit.screen.painter import Painter
from exhibit.screen.palette import AMBER, BLUE, RED
from exhibit.screen.sprites import Box, Disc, group

SIZE = 480, 270
SPRITES = Box(RED, 600, 400, 40), Box(BLUE, 700, 300, 24, 8), Box(BLUE, 90, 60, 12), Disc(AMBER, 150)


def pixels(painter, layers):
    painter.paint(layers)
    return pygame.image.tobytes(painter.surface, "RGB")


def fresh(layers):
    return pixels(Painter(pygame.Surface(SIZE)), layers)


def test_however_marks_come_go_and_change_places_the_picture_is_as_if_painted_afresh():
    random, painter = Random(1), Painter(pygame.Surface(SIZE))
    marks = [
        sprite.at(random.randrange(-200, 900), random.randrange(-100, 500), random.choice((1, 1, 0.5)))
        for sprite in SPRITES * 3
    ]
    layers = [()]
    for _ in range(400):
        place, layer = random.randrange(len(layers) + 1), tuple(random.choices(marks, k=random.randrange(4)))
        layers = [*layers[:place], *[layer] * random.randrange(3), *layers[place + random.randrange(3) :]][:8]
        assert pixels(painter, layers) == fresh(layers)


def test_a_mark_that_passes_to_the_next_layer_is_not_painted_again():
    painter, one, other = Painter(pygame.Surface(SIZE)), SPRITES[0].at(0, 0), SPRITES[3].at(300, 300)
    painter.paint([(one,), (other,)])
    assert painter.paint([(), (one,), (other,)]) == []


def test_a_large_box_in_pieces_looks_as_it_does_in_one():
    for box in SPRITES[:2]:
        assert fresh([(box.at(100, 100),)]) == fresh([(group(box.at(0, 0)).at(100, 100),)])
