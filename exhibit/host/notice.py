"""What stands in for the exhibit when it cannot start: a word to visitors, and the cause for the technician."""

import textwrap

from exhibit.core.content import Content
from exhibit.core.texts import headline
from exhibit.screen.board import floor, goals, walls
from exhibit.screen.layout import PAD, Layout
from exhibit.screen.lettering import BOLD, REGULAR, SMALLEST, figure, write
from exhibit.screen.palette import DIM, FAINT, INK, RED
from exhibit.screen.panels import panels
from exhibit.screen.sprites import Layer, Text
from exhibit.stations.shannon.demonstration import TITLE

OUT_OF_ORDER = headline("Out of order. Please tell our staff.")
COLUMNS, ROWS, LEADING = 55, 10, 37


def notice(layout: Layout, content: Content, cause: str, advice: str) -> list[Layer]:
    """The settings may be unreadable, so visitors are told in every language. Causes are in English."""
    maze, languages, x = content.mazes[0], list(content.languages.values()), layout.detail.left + PAD
    top, bottom = layout.detail.top - layout.detail.spare_y, layout.caption.bottom + layout.caption.spare_y
    visitors = layout.detail._replace(top=top, height=316, spare_y=0)
    technician = visitors._replace(top=visitors.bottom + 20, height=bottom - visitors.bottom - 20)
    legible = "".join(letter if letter.isprintable() else " " for letter in cause)
    lines = textwrap.wrap(legible, COLUMNS, max_lines=ROWS, placeholder=" …", break_on_hyphens=False)
    step, foot = (visitors.height - PAD) / len(languages), layout.legend[0]
    return [
        write(languages[0], TITLE, layout.title.left, layout.title.y),
        panels(layout.subject, visitors, technician),
        floor(layout.board, named=True)
        + walls(layout.board, maze.walls, FAINT)
        + goals(layout.board, maze.goals),
        *(
            write(language, OUT_OF_ORDER, x, visitors.top + PAD / 2 + step * (row + 0.5))
            for row, language in enumerate(languages)
        ),
        (Text(RED, "For the technician", BOLD, 32).at(x, technician.top + 56),),
        tuple(
            figure(line, x, technician.top + 102 + LEADING * row, SMALLEST, INK)
            for row, line in enumerate(lines)
        ),
        tuple(
            Text(DIM, words, REGULAR, 31).at(foot.left, foot.y + 10 + 42 * row)
            for row, words in enumerate(textwrap.wrap(advice, 60 if layout.upright else 120))
        ),
    ]
