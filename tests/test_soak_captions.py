"""No caption escapes the soak, each of its checks can fail, and mistakes planted in the exhibit are caught."""

from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from exhibit.core.texts import body
from exhibit.host.settings import Settings
from exhibit.lab.rehearsal import Rehearsal
from exhibit.lab.script import parse
from exhibit.lab.soak import captions, life
from exhibit.lab.soak.rules import Rule
from exhibit.lab.soak.run import Soak
from exhibit.lab.texts import phrases
from exhibit.stations.dice.robot import Robot
from exhibit.stations.mapper.machine import Mapper
from exhibit.stations.shannon.demonstration import Demonstration
from exhibit.stations.shannon.story import Story
from exhibit.stations.wallace.railway import Railway

SCRIPTS = Path(__file__).parent / "visits" / "scripts"
KEPT = {path.stem: path.read_text() for path in SCRIPTS.glob("*.txt") if not path.stem.startswith("staff")}


def lines(steps):
    return steps.replace("; ", "\n")


def presses(buttons):
    return "; ".join(f"press {button}" for button in buttons.split())


RUN = "press go; until goal 400"
DICE, MAPPER = "open dice", "open mapper"
TRAIN_ON_BOARD = "open wallace; press down"
OLD_ARROWS = (
    f"wall B1 east off; wall D2 east off; start B4; wait 0.5; {RUN}; wall B4 east on; wait 0.5; {RUN}; "
    f"start C3; wait 0.5; {RUN}"
)
# In each of these the usual caption would be untrue.
AWKWARD = {
    "old arrows": OLD_ARROWS,
    "a start that it never stood on": (
        f"start C1; wait 1; {RUN}; start E3; wait 1; press go; start C1; wait 1; {RUN}; start E3; wall A1 east on; wait 1; {RUN}"
    ),
    "one goal again": "goal E1 C3; wait 1; press go; wait 1; goal E1; wait 2",
    "a bump on a new square": f"start C1; wait 1; {RUN}; start E3; wall A1 east on; wait 1; {RUN}",
    "a toy on the learned way": f"goal C4; wait 1; {RUN}; fault toy on; press go; wait 4; fault toy off; wait 20",
    "a presentation that starts on the goal": "start C2; goal C2; keep board; key on; choose Present to a class; press go",
    "a toy in the dice game": f"fault toy on; {DICE}; press go; wait 20",
    "a toy before the train": f"fault toy on; wall A5 east on; wait 1; {TRAIN_ON_BOARD}; press go; wait 60",
    "a goal behind the mapper": (
        f"{MAPPER}; wall A4 east on; wall A3 south on; wall A3 east on; wall A5 east on; goal none; wait 1; "
        "press go; wait 7.5; goal A4; wait 30"
    ),
}
RARE = {
    "in the dark": "; ".join(["open your turn", *[presses("go")] * 999]),
    "shifted wires": "open shifted wires" + "; press go; wait 50" * 4,
    "no skipping": "open no skip" + "; press go; wait 50" * 2,
    "by hand": f"{DICE}; press right; wait 3"
    + "; press go; wait 2; press right; wait 2; press down; wait 2" * 2,
    "two batteries": f"{DICE}; press up" + "; press go; wait 55" * 4,
}


@pytest.fixture
def replay(tmp_path, monkeypatch):
    monkeypatch.setattr(Rehearsal, "draw", lambda on: None)
    monkeypatch.setattr(life, "HANG_SECONDS", 600)  # under emulation, the reader's lessons take minutes

    def play(script):
        steps = [step for step in parse(lines(script)) if step.verb not in ("shot", "state")]
        return Soak(Settings(), tmp_path).replay(steps, 0)

    return play


def test_each_caption_has_a_check_or_a_reason_for_none_and_each_entry_has_a_caption():
    ours = [(phrase, path) for phrase, path in phrases() if {"staff", "present"}.isdisjoint(path.parts)]
    shown = {phrase.text for phrase, _ in ours if phrase.role in ("headline", "body")}
    listed = captions.CHECKS.keys() | captions.UNCHECKED
    assert sorted(shown - listed) == [], "add these to exhibit/lab/soak/captions"
    assert sorted(listed - {phrase.text for phrase, _ in phrases()}) == [], (
        "no caption has these words any more"
    )
    assert not captions.CHECKS.keys() & captions.UNCHECKED


def miscounted(said):
    """The caption's phrases, with one number wrong."""
    for at, phrase in enumerate(said):
        for name, value in phrase.values:
            for by in (-5000, 5000) if type(value) is int else ():
                wrong = replace(phrase, values=tuple((dict(phrase.values) | {name: value + by}).items()))
                yield [*said[:at], wrong, *said[at + 1 :]]


def test_every_check_objects_to_its_caption_at_a_wrong_moment_or_with_a_wrong_number(replay, monkeypatch):
    """An objection counts only if it is a plain no, and not a want of anything to look at."""
    unfailed, earlier, judge = set(captions.CHECKS), {}, captions.objections

    def planting(caption, account):
        account.read(caption)
        now = account.phrases
        if earlier.get("last") != now or len(unfailed) < 20:
            earlier.update(dict.fromkeys(["last", *(phrase.text for phrase in now)], now))
            wrong_numbers = list(miscounted(now))
            for text in list(unfailed):
                for account.phrases in (now, earlier.get(text, now), *wrong_numbers):
                    with suppress(LookupError, AttributeError):  # the second, of another station's machine
                        if not captions.CHECKS[text](account):
                            unfailed.discard(text)
        return judge(caption, account)

    monkeypatch.setattr(captions, "objections", planting)
    for name, script in (KEPT | AWKWARD | RARE).items():
        assert (broken := replay(script)) is None, f"{name}: {broken.detail}"
    assert not unfailed, "\n".join(sorted(unfailed))


def saying(old, new):
    caption = Demonstration.caption

    def planted(scene):
        true = caption(scene)
        return replace(true, body=body(new)) if true.body.text.startswith(old) else true

    return Demonstration, "caption", planted


def after(kind, name, change):
    method = getattr(kind, name)
    return kind, name, lambda self, *args: change(method(self, *args))


def stingy(correct):
    return Robot, "_correct", lambda robot, ahead, end: correct(robot, ahead - 1, end)


FUMBLED = "It fumbled at first, but it has added those squares to what it knows."
PLANTED = {
    "new squares": (saying("Some of its arrows", FUMBLED), OLD_ARROWS, "It fumbled"),
    "unlisted": (saying("Its arrows now lead", "It is very clever."), RUN, "has no entry"),
    "too soon": ((Story, "broke_out", True), KEPT["three_acts"], "24 moves"),
    "wrong sum": (stingy(Robot._correct), KEPT["dice"], "minus 1"),
    "wrong size": ((Mapper, "bits", 99), KEPT["mapper"], "99 bits"),
    "miscount": (
        after(Railway, "start", lambda railway: replace(railway, dead_ends=1)),
        KEPT["wallace"],
        "It met 4 dead ends",
    ),
}


@pytest.mark.parametrize(("bug", "script", "words"), PLANTED.values(), ids=PLANTED)
def test_a_planted_mistake_breaks_the_rule(replay, monkeypatch, bug, script, words):
    monkeypatch.setattr(*bug)
    failure = replay(script)
    assert failure.rule is Rule.TRUTH and words in failure.detail
