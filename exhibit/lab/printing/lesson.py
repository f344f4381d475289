"""The plan of a lesson of 45 minutes."""

from collections.abc import Iterator

from msgspec import Struct

from exhibit.core.texts import Phrase, item, printed
from exhibit.lab.curating.workspace import Workspace
from exhibit.lab.printing import dice, shannon
from exhibit.lab.printing.drawing import TRAIL
from exhibit.lab.printing.patches import COLUMN, PALE, WIDTH, Patch, boxed, rule, stack
from exhibit.lab.printing.typesetter import Typesetter, command, sign
from exhibit.pages.history.scene import CARDS
from exhibit.screen.sprites import Box

TITLE = printed("A lesson in 45 minutes")
MAZE_FILE = "maze.txt"  # the worksheet's maze, which is written beside the pages
CLOCK, DOING, ASIDE = 132, 760, 828  # the widths of the columns


class Stage(Struct, frozen=True):
    minutes: int
    name: Phrase
    doing: Phrase
    commands: tuple[str, ...]
    remark: Phrase


STAGES = (
    Stage(
        7,
        printed("Watch and guess"),
        printed(
            "Press B to hide the words, which give the rule away. The right arrow key takes one step, and the "
            "left one takes it back. Enter runs to the goal, and then starts a second run."
        ),
        ("theseus present",),
        printed(
            "Ask: which way will it go next? What is its rule? Backspace offers “{option}”.",
            option=item("Ask which way next"),
        ),
    ),
    Stage(
        12,
        printed("Be the machine"),
        printed(
            "Hand out “{sheet}”, and do the first two squares together. In pairs, one pupil moves and draws, "
            "and the other counts.",
            sheet=shannon.TITLE,
        ),
        (),
        printed("Watch for the dead end, B2. The way back is skipped the first time, and taken the second."),
    ),
    Stage(
        5,
        printed("Check"),
        printed(
            "Let the machine run the same maze twice. Do its arrows and its counts agree with the pupils’?"
        ),
        (f"theseus present {MAZE_FILE}",),
        printed("Ask: it has no map, so what has it learned?"),
    ),
    Stage(
        14,
        printed("Beat it"),
        printed(
            "Each pair runs starter.py, which walks at random, and then changes its last lines to need fewer "
            "moves. Pairs with no computer play “{sheet}”.",
            sheet=dice.TITLE,
        ),
        ("theseus strategies .", f"theseus solve {MAZE_FILE} --program starter.py"),
        printed(
            "A hint: keep one hand on the wall. The three files that come with the starter show ways to do better."
        ),
    ),
    Stage(
        7,
        printed("Compare"),
        printed(
            "Put a pair’s strategy beside the exhibit’s machines. Programs see the walls and Shannon’s machine "
            "does not, so compare moves, not bumps."
        ),
        (f"theseus compare {MAZE_FILE} --program starter.py",),
        printed("Ask: which do better the second time? Is that learning? What must they remember?"),
    ),
)


def lesson(on: Typesetter, _: Workspace) -> Iterator[Patch]:
    yield on.head(TITLE)
    aim = printed(
        "For pupils of about 12 and up. They follow an algorithm by hand, see how a simple rule and a little "
        "memory add up to learning, and test a strategy of their own."
    )
    needs = printed(
        "A projector, and for each pair both worksheets, a pencil, an eraser, a coin and a die. Computers need "
        "Theseus and a copy of {file}; type the commands in its folder.",
        file=MAZE_FILE,
    )
    yield on.row(
        on.section(printed("The aim"), on.text(aim)), on.section(printed("You need"), on.text(needs))
    )
    minute = 0
    for stage in STAGES:
        doing = stack(on.text(stage.name, DOING, 44, bold=True), on.text(stage.doing, DOING, 35), gap=4)
        aside = stack(
            *(command(it, ASIDE) for it in stage.commands), on.text(stage.remark, ASIDE, 35), gap=12
        )
        span = f"{minute}–{minute + stage.minutes}"
        clock = Patch(CLOCK, 60, (Box(TRAIL, CLOCK, 60, 30).at(0, 0), sign(span, CLOCK / 2, 30, 33)))
        yield stack(rule(WIDTH, 2, PALE), on.row(clock, doing, aside, gap=50), gap=26)
        minute += stage.minutes
    cards = CARDS["myths"], CARDS["potato"]
    yield boxed(on.row(*(on.titled(card.headline, card.text, COLUMN - 30, 33) for card in cards)), 30)
    yield on.foot(printed("The sheet “{sheet}” has the machine’s own results.", sheet=shannon.ANSWERS))
