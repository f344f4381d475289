"""Texts are written for buttons, and one entry of each catalogue rewords them for a touch screen."""

import re

import pytest

import exhibit.host.picture  # noqa: F401 (so that every placeholder's samples are declared)
from exhibit.core.texts import FOR_TOUCH, Language, body, reworded
from exhibit.host.content import ours
from exhibit.host.curator import load_content
from exhibit.lab.texts import phrases
from exhibit.screen.lettering import set_in_type
from exhibit.screen.proof import at_its_longest, objection

TEXTS = dict(phrases())
OF_BUTTONS = {
    "en": r"\bpress|arrow buttons|\b(any|the|a) button|(?-i:\b(or|and|with|use) (Left|Right|Up|Down)\b)",
    "de": r"\b(ge)?drück|Pfeiltaste|(?-i:\bTaste\b(?! dich))",
    "fr": r"\bappu(ie|yer|i)\b|\bboutons\b|enfonc",
    "es": r"\bpuls[ae]|\bbotones\b",
}
NEVER_ON_A_TOUCH_SCREEN = {"Use this button for “{button}”."}


def for_touch(code):
    return ours().languages[code].for_touch()


@pytest.mark.parametrize("code", OF_BUTTONS)
def test_no_visitor_is_told_to_press_a_button(code):
    """Name a button as docs/programmer/architecture.md says, or add a pair to FOR_TOUCH in each language."""
    language = for_touch(code)
    said = [
        language.say(next(at_its_longest(phrase)))
        for phrase, path in TEXTS.items()
        if {"staff", "printing"}.isdisjoint(path.parts)
        and phrase != FOR_TOUCH
        and phrase.text not in NEVER_ON_A_TOUCH_SCREEN
    ]
    assert [text for text in said if re.search(OF_BUTTONS[code], text, re.IGNORECASE)] == []


@pytest.mark.parametrize("code", OF_BUTTONS)
def test_every_text_still_fits(code):
    language = for_touch(code)
    changed = [it for it in TEXTS if re.search(r"(?i)press|button|arrow", it.text)]
    assert not "\n".join(filter(None, (objection(language, phrase) for phrase in changed)))


def test_only_whole_words_change_and_the_longest_match_wins():
    pairs = "press Go=touch Go; press Go twice=tap twice ; nonsense; =x;"
    assert reworded("Press Go, or press Go twice.", pairs) == "Touch Go, or tap twice."
    assert reworded("Express Go. Press Goal.", pairs) == "Express Go. Press Goal."
    assert reworded("Goを押してください", "を押して=にタッチして") == "Goにタッチしてください"


def test_a_curators_language_needs_one_entry_and_what_it_lacks_is_reworded_in_english():
    texts = {("body", "Press Go."): ("Druk op Go.",), ("wording", FOR_TOUCH.text): ("druk op=tik op",)}
    dutch = Language("nl", ours().languages["en"].fonts, texts, touch=True)
    assert dutch.say(body("Press Go.")) == "Tik op Go."
    assert dutch.say(body("Press Left.")) == "Touch the left arrow."


def test_a_curators_caption_is_never_cut_short_by_the_rewording(tmp_path):
    english = ours().languages["en"]
    long, short = [it for it in TEXTS if it.role == "body" and "{" not in it.text][:2]
    tries = ("Press Left or press Right. " * n for n in range(20, 0, -1))
    written = next(it.strip() for it in tries if not objection(english, body(it)))
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/en.po").write_text(
        f'msgid "{long.text}"\nmsgstr "{written}"\n\nmsgid "{short.text}"\nmsgstr "Press Left."\n', "utf-8"
    )
    content = load_content(str(tmp_path))
    language = content.languages["en"].for_touch()
    assert not content.refused and set_in_type(language, long).fits
    assert (language.say(long), language.say(short)) == (written, "Touch the left arrow.")
    (remark,) = content.unused
    assert "rewording for touch" in remark and "too long" in remark
