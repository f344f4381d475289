"""Every text, in every language, fits its room and has all its letters."""

import polib
import pytest

import exhibit.host.picture  # noqa: F401 (so that every placeholder's samples are declared)
from exhibit.files.catalogues import read_catalogue
from exhibit.host.content import TEMPLATE, TEXTS, ours
from exhibit.lab.texts import phrases, template
from exhibit.screen.lettering import ROOMS, write
from exhibit.screen.proof import at_its_longest, objection

PHRASES = list(dict.fromkeys(phrase for phrase, _ in phrases()))
LANGUAGES = ["en", "de", "fr", "es"]


def test_the_template_has_the_texts_of_the_source():
    def keys(catalogue):
        return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}

    assert keys(polib.pofile(str(TEMPLATE))) == keys(template()), "run python -m exhibit.lab.texts"


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_everything_is_translated(code):
    texts = ours().languages[code].texts
    assert [phrase.text for phrase in PHRASES if (phrase.role, phrase.text) not in texts] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_text_fits_and_keeps_its_placeholders(code):
    language = ours().languages[code]
    assert not "\n".join(filter(None, (objection(language, phrase) for phrase in PHRASES)))


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("screen_width", [800, 1280, 1920, 3840])
def test_painted_texts_keep_within_their_room(code, screen_width):
    language, scale = ours().languages[code], screen_width / 1920
    for phrase in PHRASES:
        if phrase.role in ROOMS:
            longest = max(at_its_longest(phrase), key=lambda example: len(language.say(example)))
            for mark in write(language, longest, 0, 0):
                painting, _, _ = mark.sprite.paint(scale)
                assert painting.width <= ROOMS[phrase.role].width * scale + 1, mark.sprite.text


@pytest.mark.parametrize("path", sorted(TEXTS.glob("*.po")), ids=lambda path: path.name)
def test_our_catalogues_pass_the_checks_that_a_museums_must(path):
    assert not read_catalogue(path).flaws
