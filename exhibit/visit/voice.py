"""What Listen says, and when."""

import re
from collections.abc import Callable, Iterator, Sequence

from exhibit.core.commands import Command, Speak
from exhibit.core.events import Button
from exhibit.core.texts import Caption, Language, Phrase, between, pairs_in, speech, stands_for, word
from exhibit.maze.grid import Maze
from exhibit.visit.dead_buttons import StandIn
from exhibit.visit.goal_words import GoalWords
from exhibit.visit.scene import Control

BUTTON_NAMES = {
    Button.UP: word("Up"),
    Button.DOWN: word("Down"),
    Button.LEFT: word("Left"),
    Button.RIGHT: word("Right"),
    Button.GO: word("Go"),
    Button.BACK: word("Back"),
    Button.LANGUAGE: word("Language"),
    Button.LISTEN: word("Listen"),
}
RESPELLINGS = speech("-=minus")
stands_for("button", *BUTTON_NAMES.values())


class Voice:
    """Reads each new caption, and between captions whatever the scene narrates."""

    def __init__(self, do: Callable[[Command], None]) -> None:
        self._do = do
        self.listening = False
        self.speaking = False
        self.reading = False  # a caption, as against narration, which may go on for ever
        self._may_cut_in = False
        self._narration: list[Phrase] = []
        self._read: tuple[Language, Caption] | None = None
        self._offered: list[Phrase] = []

    def listen(self, on: bool) -> None:
        if self.speaking:
            self._do(Speak("", "en"))
        self.listening, self.speaking, self.reading = on, False, False
        self._narration, self._read, self._offered = [], None, []

    def hush(self) -> None:
        """Drop what is waiting, and let the next thing cut in."""
        self._narration, self.reading = [], False

    def allow_cutting_in(self) -> None:
        """The visitor has just done something, so whatever comes of it need not wait for a caption."""
        self._may_cut_in = True

    def announce(self, language: Language, phrase: Phrase) -> None:
        """Say this although Listen is off."""
        self._do(Speak(respelt(language.say(phrase), language), language.code))

    def narrate(self, *phrases: Phrase) -> None:
        if self.listening and phrases:
            self._narration += phrases
            self.speaking = True

    def finished(self) -> None:
        self.speaking, self.reading = bool(self._narration), False

    def keep_up(
        self,
        language: Language,
        caption: Caption,
        controls: Sequence[Control],
        standing: StandIn | None,
        prompt: Phrase | None,
    ) -> None:
        """Say what is new, once a caption has been read to its end. A `prompt` replaces the list of buttons."""
        cut_in, self._may_cut_in = self._may_cut_in, False
        if self.reading and not cut_in:
            return
        phrases, self._narration = self._narration[-4:], []
        self.reading &= not phrases
        if self._read != (language, caption):
            phrases += (caption.headline, caption.body, *caption.more)
            offered = [prompt] if prompt else [it for control in controls for it in _offer(control, standing)]
            if offered != self._offered or not self._read or self._read[0] is not language:
                phrases += offered
            self._read, self._offered, self.reading = (language, caption), offered, True
        if phrases:
            sentences = (language.say(phrase) for phrase in phrases)
            text = " ".join(s if s[-1:] in ".!?:,…" else s + "." for s in sentences)
            self._do(Speak(respelt(text, language), language.code))
            self.speaking = True


def respelt(text: str, language: Language) -> str:
    """As the speech engine must have it, to say it rightly."""
    for written, said in pairs_in(language.say(RESPELLINGS)):
        whole_word = rf"(?<!\w){re.escape(written)}(?![^\W\d])"
        text = said.join(re.split(whole_word, text, flags=re.IGNORECASE))
    return text


def _offer(control: Control, standing: StandIn | None) -> Iterator[Phrase]:
    hosts = {standing.dead: standing.host} if standing else {}
    *others, last = (BUTTON_NAMES[hosts.get(button, button)] for button in control.does)
    yield from (speech("{button},", button=other) for other in others)
    yield speech("{button} button: {action}.", button=last, action=control.label)


def changes_between(before: Maze, after: Maze, words: GoalWords) -> Iterator[Phrase]:
    if len(before.walls ^ after.walls) > 3:
        yield speech("A different maze.")
        return
    for slot in sorted(before.walls ^ after.walls):
        if slot in after.walls:
            yield speech("Wall put in {between}.", between=between(slot))
        else:
            yield speech("Wall taken out {between}.", between=between(slot))
    for square in sorted(after.goals - before.goals):
        yield words.placed_on(square)
    if before.goals and not after.goals:
        yield words.taken_away
    if before.start != after.start:
        yield speech("Start on {square}.", square=after.start)
