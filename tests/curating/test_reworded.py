"""A museum's catalogue from the first release, some of whose English we have changed since."""

import json
from pathlib import Path

import polib

from exhibit.host.curator.reworded import GONE, TODAY
from exhibit.lab.curating.translator import translators_file
from exhibit.lab.curating.workspace import open_workspace
from exhibit.lab.texts import phrases
from exhibit.screen.proof import placeholders
from tests.test_content import entry
from tests.visits.steps import says

EARLIER = "Can a toy train learn?"
DUTCH = entry("English", "Nederlands") + entry(EARLIER, "Kan een treintje leren?", "headline")


def test_each_text_of_the_first_release_stands_or_is_accounted_for():
    first = json.loads((Path(__file__).parent / "texts-1.0.json").read_text("utf-8"))
    present = {(phrase.role, phrase.text) for phrase, _ in phrases()}
    lost = [text for role, text in first if (role, TODAY.get(text, text)) not in present and text not in GONE]
    assert lost == [], "enter these in assets/reworded.toml"
    assert [text for text in TODAY if placeholders(text) != placeholders(TODAY[text])] == []


def test_visitors_still_get_the_translation_of_a_reworded_text(museum, visit):
    content = museum.load({"texts/nl.po": DUTCH + entry("Find out more", "Meer weten", "note")})
    assert content.refused == () and ["Find out more" in it for it in content.unused] == [True]
    on = visit(**museum.settings, visit={"language": "nl"})
    on.open("wallace")
    assert says(on, "Kan een treintje leren?")


def test_a_translation_of_todays_text_comes_first(museum):
    content = museum.load({"texts/nl.po": entry(TODAY[EARLIER], "Nieuw") + DUTCH})
    assert content.refused == () and content.languages["nl"].texts["headline", TODAY[EARLIER]] == ("Nieuw",)


def test_a_card_that_copied_an_earlier_text_keeps_its_translation(museum):
    card = f'[ours]\nheadline = "{EARLIER}"\ntext = "Yes."\nsource = ""'
    content = museum.load({"texts/nl.po": DUTCH, "cards.toml": card})
    assert content.languages["nl"].say(content.cards[-1].headline) == "Kan een treintje leren?"


def test_the_translator_is_asked_to_look_it_over(museum):
    space = open_workspace(museum.save({"texts/nl.po": DUTCH}).path)
    found = polib.pofile(str(translators_file(space, "nl", [], {}))).find(TODAY[EARLIER])
    assert found.msgstr == "Kan een treintje leren?" and EARLIER in found.comment


def test_the_same_words_in_another_role_do_not_push_it_out(museum):
    both = entry("Experiment: no skipping", "Proef", "item") + entry("No skipping", "Titel", "title")
    texts = museum.load({"texts/nl.po": DUTCH + both}).languages["nl"].texts
    assert (texts["item", "No skipping"], texts["title", "No skipping"]) == (("Proef",), ("Titel",))
