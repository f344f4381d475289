"""`theseus content`, as a curator uses it."""

import gettext
import re
from html.parser import HTMLParser

import polib
import pytest

from exhibit.lab.curating import walk
from exhibit.lab.curating.coverage import key_of, visitors_texts
from exhibit.lab.curating.workspace import open_workspace
from tests.curating.samples import CARD, MAZE, QUESTION, entry, plain

MARKUP = "<script>a()</script><img src=x> & 'b'"
LONG = "Can a machine, " * 9


@pytest.fixture
def few_scripts(tmp_path, monkeypatch):
    """To be quick. Gives their folder."""
    folder = tmp_path / "scripts"
    folder.mkdir()
    (folder / "three_acts.txt").write_text("shot attract\npress go\nwait 5\nshot bump\n")
    (folder / "dice.txt").write_text("open dice\nshot dice\n")
    (folder / "mapper.txt").write_text("open mapper\nshot mapper\n")
    monkeypatch.setattr(walk, "SCRIPTS", folder)
    return folder


def settle(museum, text):
    (museum.path / "settings.toml").write_text(f"[visit]\n{text}")


def test_a_new_folder_passes_and_so_does_each_of_its_examples(theseus, tmp_path):
    assert theseus("content", "new", tmp_path)[0] == 0
    status, out, _ = theseus("content", "check", tmp_path)
    assert status == 0 and "no effect" not in out
    for path in (*tmp_path.rglob("*.toml"), *tmp_path.rglob("*.po")):
        path.write_text(re.sub(r'(?m)^# (?=\w+ = |\[[\w-]+\]$|msg\w+ ")', "", path.read_text()))
    (tmp_path / "content/mazes/mine.txt").write_text(MAZE)
    for name in ("workshop", "mouse"):
        (tmp_path / f"content/photographs/{name}.jpg").write_bytes(plain(kind="JPEG"))
    status, out, _ = theseus("content", "check", tmp_path)
    assert status == 0 and "no effect" not in out
    assert (
        "accent, highlight, welcome, credits" in out
        and "2 with a photograph" in out
        and "1 yours, 0 ours" in out
    )


def test_new_overwrites_nothing(theseus, museum):
    museum.save({"cards.toml": CARD})
    assert "kept" in theseus("content", "new", museum.path)[1]
    assert (museum.folder / "cards.toml").read_text() == CARD


def test_check_gives_coverage_the_room_and_the_nearest_text(theseus, museum):
    dutch = entry("English", "Nederlands") + entry("Start", "Begin", "action") + entry(QUESTION, LONG)
    museum.save(
        {"texts/nl.po": dutch + entry("Can a machine lern", "Kan het?") + entry("Health", "Toestand")}
    )
    status, out, _ = theseus("content", "check", museum.path)
    assert status == 1 and re.search(r"Deutsch \(de\): (\d+) of \1 texts, 100%", out)
    assert re.search(r"Nederlands \(nl\): 2 of \d+ texts, 0%", out) and f"the nearest is “{QUESTION}”" in out
    held = int(re.search(r"the room is \d lines?, for (\d+) of these 135 letters", out)[1])
    for letters, status in ((held, 0), (held + 1, 1)):
        museum.save({"texts/nl.po": entry("English", "Nederlands") + entry(QUESTION, LONG[:letters])})
        assert theseus("content", "check", museum.path)[0] == status


def test_check_names_what_the_settings_or_the_place_leave_without_effect(theseus, museum):
    settle(museum.save({"texts/nl.po": entry("English", "Nederlands")}), 'languages = ["en"]')
    (museum.path / "cards.toml").write_text(CARD)
    status, out, _ = theseus("content", "check", museum.path)
    assert status == 0 and "add nl to `languages`" in out and "cards.toml: has no effect here" in out


@pytest.mark.parametrize("command", ["check", "preview"])
def test_the_wrong_folder_is_bad_input(theseus, museum, command):
    for path, advice in ((museum.folder, "has content/ in it"), (museum.path / "gone", "content new")):
        status, _, error = theseus("content", command, path)
        assert status == 2 and advice in error


class WebPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def test_the_preview_has_each_screen_on_offer_in_each_language(theseus, museum, few_scripts, tmp_path):
    settle(
        museum, 'languages = ["de", "en"]\nmachines = ["mapper"]\nclosed = ["Mon-Sat"]\nhours = "03:00-03:30"'
    )
    (few_scripts / "added_later.txt").write_text("open volume\nshot volume\n")
    museum.save({"cards.toml": CARD, "mazes/mine.txt": MAZE})
    assert theseus("content", "preview", museum.path, "--html", tmp_path / "a/b.html")[0] == 0
    page = WebPage(tmp_path / "a/b.html")
    cards = open_workspace(museum.path).content.cards
    screens = 2 + len(cards) + 1 + 1 + 1  # the visit, the cards, the maze, the mapper and the volume
    assert [image["lang"] for image in page.all("img")] == ["en", "de"] * screens
    assert len({image["src"] for image in page.all("img")}) == 2 * screens
    assert "Our copy" in page.text and "Your mazes" in page.text and "The dice game" not in page.text


def test_the_preview_marks_a_refusal_where_it_would_be_and_keeps_markup_as_text(theseus, museum, few_scripts):
    settle(museum, 'languages = ["en"]')
    texts = (
        entry("Listen", LONG + MARKUP, "action") + entry("English", "<hr>") + entry("The true story", "<hr>")
    )
    museum.save(
        {
            "museum.toml": f'name = "{MARKUP}"',
            "cards.toml": CARD.replace("Our copy", MARKUP),
            "texts/en.po": texts,
            "<video>.txt": "",
        }
    )
    assert theseus("content", "preview", museum.path)[0] == 0
    page = WebPage(museum.path / "preview.html")
    assert not page.all("script") + page.all("video") + page.all("hr") + page.all("link")
    assert all(image["src"].startswith("data:") for image in page.all("img"))
    assert all(link["href"].startswith("#") for link in page.all("a"))
    assert f"Theseus at {MARKUP}" in page.text and MARKUP in [image["alt"] for image in page.all("img")]
    frames = [dict(re.findall(r"(\w+):([\d.]+)%", frame["style"])) for frame in page.all("i")]
    assert len(frames) == len(page.all("img"))
    assert all(float(frame["top"]) > 85 and float(frame["width"]) < 10 for frame in frames)


def test_no_text_that_a_visitor_meets_is_kept_from_the_translator(museum):
    """With a station that names others that are hidden."""
    settle(museum, 'machines = ["race"]')
    space, met = open_workspace(museum.path), set()

    def look(on, effort):
        with walk.speaking(on, "en") as english:
            on.picture()
        met.update(key_of(phrase) for phrase in english.said if not re.fullmatch(r"{\w+}", phrase.text))

    for route in walk.routes(space):
        if all(step.line != "key on" for step in route.steps):
            walk.walk(space, route, lambda on, effort: on.scene.staff or look(on, effort))
    assert len(met) > 150 and met - visitors_texts(space).keys() == set()


def test_the_translator_gets_only_the_visitors_texts_most_seen_first(theseus, museum, few_scripts):
    settle(museum.save({"cards.toml": CARD.replace("ours", "mouse")}), 'machines = ["dice"]')
    assert theseus("content", "translate", museum.path, "pl")[0] == 0
    file = polib.pofile(str(museum.path / "pl.po"))
    texts = [entry.msgid for entry in file]
    in_order = (
        "English",
        QUESTION,
        "Bump! A wall {towards}.",
        "Can a robot learn with dice?",
        "The trap is set.",
    )
    assert sorted(in_order, key=texts.index) == list(in_order) and "Our copy" in texts
    assert not {"Maintenance", "It draws a map as it goes.", "A mouse called Theseus"} & set(texts)
    assert file[0].msgstr == "Polski" and file.metadata["Language"] == "pl" and "Room: " in file[1].comment
    form = gettext.c2py(file.metadata["Plural-Forms"].partition("plural=")[2].rstrip(";"))
    assert [form(n) for n in (1, 2, 5)] == [0, 1, 2] and len(file.find("move").msgstr_plural) == 3
    status, _, error = theseus("content", "translate", museum.path, "pl")
    assert status == 2 and "there already" in error


def test_the_mishaps_of_the_scripts_are_not_shown_to_the_curator(theseus, museum, few_scripts, caplog):
    (few_scripts / "staff_stick.txt").write_text("key on\npress up\npress up\npress go\npress go\nwait 6\n")
    assert theseus("content", "translate", museum.path, "nl")[0] == 0
    assert caplog.messages == []


def test_the_translators_file_comes_back_whole_and_loses_nothing_of_the_last(theseus, museum, few_scripts):
    earlier = "# Too curt?\n" + entry("Start", "Los!") + entry("Health", "Befinden") + entry(QUESTION, LONG)
    before = museum.load({"texts/de.po": earlier + "#, fuzzy\n" + entry("Pause", "Halt?")}).languages["de"]
    assert theseus("content", "translate", museum.path, "DE")[0] == 0
    file = polib.pofile(str(museum.path / "de.po"))
    assert file.find("Start").tcomment == "Too curt?" and file.untranslated_entries() == []
    assert {entry.msgstr for entry in file.fuzzy_entries()} == {"Halt?", LONG}
    assert "too long" in file.find(QUESTION).comment
    after = museum.load({"texts/de.po": (museum.path / "de.po").read_bytes()})
    assert after.languages["de"].texts == before.texts and after.refused == ()


@pytest.mark.parametrize(("code", "advice"), [("Dutch", "which is nl"), ("../nl", "such as nl")])
def test_a_language_is_asked_for_by_its_code(theseus, museum, code, advice):
    status, _, error = theseus("content", "translate", museum.path, code)
    assert status == 2 and advice in error
