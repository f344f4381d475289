"""What anyone at the exhibit can do. They look at the screen to decide, but act only by the lines of a script."""

from collections.abc import Callable
from random import Random

from exhibit.core.events import Button
from exhibit.lab.script import FAULTS, SWITCH_STEPS
from exhibit.lab.soak.captions.sight import board_run
from exhibit.lab.soak.life import Life
from exhibit.maze import generate
from exhibit.maze.grid import DIRECTIONS, EMPTY_BOARD, Slot
from exhibit.pages.menu.scene import MORE, TURN, Menu
from exhibit.pages.staff.pages import Page, Row

BUTTONS = tuple(Button)


class Person:
    def __init__(self, life: Life, random: Random) -> None:
        self.life, self.random, self.on, self.referee = life, random, life.on, life.referee
        self.play = life.play

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pause(self, longest: float) -> None:
        """Short pauses are the likeliest, since that is where things overlap."""
        self.play(f"wait {longest * self.random.random() ** 2:.2f}")

    def press(self, button: Button) -> None:
        """Or its stand-in, as the screen advises."""
        standing = self.on.exhibit.dead_buttons.stand_in
        if standing and button is standing.dead:
            if button is not standing.tap and not self.on.scene.staff:
                self.hold(standing.host, 0.8)
                return
            button = standing.host
        self.play(f"press {button}")

    def hold(self, button: Button, seconds: float) -> None:
        self.play(f"hold {button}", f"wait {seconds:.2f}", f"release {button}")

    def watch(self, patience: float) -> None:
        """Until the screen is done, or they are."""
        end = self.on.now + patience
        while self.on.scene.busy and self.on.now < end:
            self.play(f"wait {self.random.uniform(1, 8):.1f}")
        self.pause(3)

    def choose(self, menu: Menu) -> None:
        """Any picture, and more often one that leads to others; and then one of those."""
        entries = [entry for row in menu.rows for entry in row]
        (wanted,) = self.random.choices(entries, [4 if it.name in (MORE, TURN) else 1 for it in entries])
        self.take_ahead(
            entries.index(wanted) - entries.index(menu.entry), len(entries), Button.RIGHT, Button.LEFT
        )
        if wanted.name in (MORE, TURN) and self.on.scene is menu and menu.entry is not wanted:
            self.choose(menu)

    def take_ahead(self, ahead: int, among: int, on: Button = Button.DOWN, back: Button = Button.UP) -> None:
        """By the shorter way round the list."""
        onwards, backwards = ahead % among, -ahead % among
        for _ in range(min(onwards, backwards)):
            self.press(on if onwards <= backwards else back)
        self.press(Button.GO)

    def take(self, wanted: Callable[[Row], object]) -> bool:
        """The first such row, if a staff list is on screen and has one."""
        page = self.on.scene
        if isinstance(page, Page):
            for index, row in enumerate(page.rows):
                if wanted(row):
                    self.take_ahead(index - page.index, len(page.rows))
                    return True
        return False

    def try_something(self, patience: float) -> None:
        """One of the things that the screen offers: mostly Go, and seldom Back."""
        scene = self.on.scene
        if isinstance(scene, Menu) and self.chance(0.9):
            self.choose(scene)
            return
        if isinstance(scene, Page) and self.chance(0.8):
            self.take_ahead(self.random.randrange(len(scene.rows)), len(scene.rows))
            return
        live = [button for control in scene.controls() for button in control.does] or [Button.GO]
        odds = [{Button.GO: 3, Button.BACK: 0.4}.get(button, 1) for button in live]
        (button,) = self.random.choices(live, odds)
        if self.chance(0.1) and button is not Button.BACK:
            self.hold(button, self.random.uniform(0.3, 4))
        else:
            for _ in range(1 if button in (Button.GO, Button.BACK) else self.random.randint(1, 3)):
                self.press(button)
        if self.chance(0.5):
            self.watch(patience)

    def browse(self) -> None:
        """Find the menu, and take something from it."""
        for _ in range(3):
            if not isinstance(self.on.scene, Menu):
                self.press(Button.BACK)
        self.try_something(0)

    def anywhere(self) -> str:
        return " ".join(str(self.random.randrange(side)) for side in self.on.painter.surface.size)

    def near(self, place: str) -> str:
        pairs = zip(map(int, place.split()), self.on.painter.surface.size, strict=True)
        return " ".join(str(min(side - 1, abs(at + self.random.randint(-60, 60)))) for at, side in pairs)

    def tap(self, name: str) -> None:
        """If it is on screen. By its pixel, so that the script still plays when it is shortened."""
        if place := self.on.targets().get(name):
            self.play(f"tap {place.centerx} {place.centery}")

    def touch_something(self) -> None:
        """The board's many targets together are as likely as three others."""
        targets = self.on.targets()
        odds = [0.05 if name[0].isupper() else {"go": 3, "back": 0.4}.get(name, 1) for name in targets]
        if not targets or self.chance(0.05):
            self.play(f"tap {self.anywhere()}")
        elif self.chance(0.75):
            self.tap(*self.random.choices(list(targets), odds))
        else:
            pieces = [
                it for it in ("finger", *map(str, sorted(self.on.visit.mazes.shown.goals))) if it in targets
            ]
            first = self.random.choice(pieces if pieces and self.chance(0.5) else list(targets))
            ends = targets[first], self.random.choice(list(targets.values()))
            self.play("drag " + " ".join(f"{end.centerx} {end.centery}" for end in ends))

    def move_a_piece(self) -> None:
        """Often right at the finger, as children do."""
        scene, (square, other) = self.on.scene, self.random.sample(EMPTY_BOARD.squares, 2)
        if (run := board_run(scene)) and self.chance(0.5):
            square = run.square
        around = [slot for way in DIRECTIONS if (slot := Slot.beside(square, way)) in EMPTY_BOARD.slots]
        if self.chance(0.1):
            self.play(*(f"wall {slot} on" for slot in around))
        elif self.chance(0.65):
            self._change(self.random.choice(around))
        else:
            goals = (square, square, "none", f"{square} {other}", self.on.visit.mazes.shown.start)
            self.play(f"start {square}" if self.chance(0.2) else f"goal {self.random.choice(goals)}")
        self.pause(1.5)

    def build(self) -> None:
        """A whole new maze: a good one, or partitions anywhere."""
        random = self.random
        if self.chance(0.6):
            maze = generate.with_loops(random, generate.bushy(random), random.randrange(4))
        else:
            maze = generate.scattered(random, random.randint(0, len(EMPTY_BOARD.slots)))
        for slot in sorted(maze.walls ^ self.on.board.walls):
            self._change(slot)
        self.play(f"goal {min(maze.goals)}", "wait 1")

    def _change(self, slot: Slot) -> None:
        self.play(f"wall {slot} {'off' if slot in self.on.board.walls else 'on'}")

    def throw(self, switch: str) -> None:
        """The "key", "lid" or "stop", to its other position."""
        wanted = switch, switch not in self.referee.switches
        self.play(*(line for line, it in SWITCH_STEPS.items() if (it.name, it.on) == wanted))

    def mishap(self) -> None:
        kind = self.random.random()
        if kind < 0.55:
            fault = self.random.choice(FAULTS)
            self.life.tally[f"fault {fault}"] += 1
            self.play(f"fault {fault} on")
            if self.chance(0.5):
                self.pause(10)
                self.play(f"fault {fault} off")
        elif kind < 0.85:
            switch = "lid" if kind < 0.78 else "stop"
            self.life.tally[f"fault {switch}"] += 1
            for _ in range(self.random.choice((1, 2, 2, 4))):
                self.throw(switch)
                self.pause(self.random.choice((0.05, 5)))
        else:
            self.life.tally["fault stuck button"] += 1
            self.play(f"hold {self.random.choice(BUTTONS)}")
            self.pause(60)

    def put_right(self) -> None:
        """All that hands can mend without the key."""
        self.play(*(f"fault {fault} off" for fault in sorted(self.referee.injected)))
        for name in sorted(self.referee.switches):
            if name in BUTTONS:
                self.play(f"release {name}")
            else:
                self.throw(name)

    def leave(self) -> None:
        """Most just walk away. Some leave the pieces for the next, as on a real board."""
        if self.on.board != self.on.visit.mazes.kept and self.chance(0.6):
            self.play("keep board")
        if self.chance(0.15):
            self.hold(Button.BACK, 2)
        self.keep_away()

    def keep_away(self) -> None:
        """Until the exhibit has started over and come to rest."""
        self.play("wait 1")
        while self.referee.attended or self.on.visit.finger.state.permit:
            self.play(f"wait {self.random.randint(5, 30)}")
