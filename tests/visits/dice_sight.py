"""What a visitor can read off the dice game's picture."""

from exhibit.maze.grid import DIRECTIONS, EMPTY_BOARD
from exhibit.screen.layout import Area
from exhibit.screen.palette import INK, contrast
from exhibit.screen.sprites import Stroke
from exhibit.stations.dice.views import game, paper
from tests.visits import sight
from tests.visits.steps import sq


def number(text):
    return int(text.replace("−", "-"))


def numbers_near(on, points):
    """By their keys, the numbers that are centred on these points."""
    texts = [mark for mark in sight.lettering(on) if mark.sprite.text.lstrip("−").isdigit()]
    return {
        key: number(mark.sprite.text)
        for key, (x, y) in points
        for mark in texts
        if abs(mark.x + mark.sprite.width / 2 - x) < 2 and 0 < mark.y - y < 22
    }


def signs(on):
    """The one number of each square that has one: in its middle, or where the robot holds it."""
    grid, squares = on.painter.layout.board, EMPTY_BOARD.squares
    places = [(str(it), grid.middle(it.column, it.row - down)) for it in squares for down in (0, paper.HELD)]
    return numbers_near(on, places)


def doorways(on, name):
    grid = on.painter.layout.board
    both = (False, True)
    return numbers_near(
        on, [(way, paper.doorway(grid, sq(name), way, it)) for way in DIRECTIONS for it in both]
    )


def trail(on):
    """Its length, in squares."""
    return sum(isinstance(it.sprite, Stroke) and it.sprite.colour == paper.TRAIL for it in sight.marks(on))


def robot(on):
    """The square on whose middle it stands, if any."""
    grid = on.painter.layout.board
    (mark,) = (it for it in sight.marks(on) if it.sprite == paper.face(grid.pitch * paper.ROBOT))
    middles = {tuple(map(round, grid.middle(*square))): str(square) for square in EMPTY_BOARD.squares}
    return middles.get((mark.x, mark.y))


def eyes_show(on):
    """In the painted picture, with all that lies over the robot."""
    radius = on.painter.layout.board.pitch * paper.ROBOT
    (mark,) = (it for it in sight.marks(on) if it.sprite == paper.face(radius))
    eyes = (Area.about(mark.x + side * radius * 0.33, mark.y - radius * 0.18, 2, 2) for side in (-1, 1))
    return all(contrast(on.draw().get_at(on.painter.pixels(eye).center)[:3], INK) < 1.15 for eye in eyes)


def faces(on):
    return [face for mark in sight.marks(on) for face in range(1, 7) if mark.sprite == game.die(face, 0)]


def the_sum(on):
    """Its first number, the name under that, and its result."""
    texts = [mark.sprite.text for mark in sight.lettering(on)]
    at = texts.index("always")
    return None if texts[at + 1] == "?" else (number(texts[at - 3]), texts[at - 2], number(texts[at + 1]))


def round_number(on):
    return max(sight.figures(on, "round"), default=0)
