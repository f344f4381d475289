"""The curator's folder."""

import shutil

import pytest

from assets import FOLDER
from exhibit.core.texts import count, label
from exhibit.host.content import ours
from exhibit.host.curator import load_content
from exhibit.screen.lettering import MONO, REGULAR, set_in_type
from tests.visits.steps import says

QUESTION = "Can a machine learn a maze?"
MAZE = (FOLDER / "mazes" / "03.txt").read_text()


def entry(text, translation, role=None):
    return (f'msgctxt "{role}"\n' if role else "") + f'msgid "{text}"\nmsgstr "{translation}"\n\n'


@pytest.fixture
def curated(tmp_path, visit):
    def open_with(files, **settings):
        for name, text in files.items():
            path = tmp_path / "content" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return visit(content={"folder": str(tmp_path / "content")}, **settings)

    return open_with


def refusals(on):
    return [fault.subject for fault in on.exhibit.content.refused]


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"]
)
@pytest.mark.parametrize("role", ["headline", None])
def test_a_text_is_replaced_with_no_compiling(curated, saved, role):
    on = curated({"texts/en.po": saved(entry(QUESTION, "Can it learn?", role))})
    assert says(on, "Can it learn?") and refusals(on) == []


def test_a_language_is_added_and_falls_back_on_english(curated):
    on = curated({"texts/nl.po": entry("English", "Nederlands") + entry(QUESTION, "Kan een machine leren?")})
    on.press(*["language"] * 4)
    assert on.state()["language"] == "nl" and says(on, "Kan een machine leren? This one cannot see")


@pytest.mark.parametrize(
    ("text", "translation", "cause"),
    [
        (QUESTION, "Can a machine, " * 9, "too long"),
        (QUESTION, "Can it 学?", "U+5B66"),
        (QUESTION, "Can {it} learn?", "placeholder"),
        (QUESTION, "Can { learn?", "placeholder"),
        ("Bump! A wall {towards}.", "Bump! {towards.text}", "placeholder"),
        ("Bump! A wall {towards}.", "Bump!", "placeholder"),
        ("Can a machine lern a maze?", "Can it?", "no text"),
    ],
)
def test_a_bad_text_is_named_to_staff_and_visitors_get_ours(curated, text, translation, cause):
    on = curated({"texts/en.po": entry("Start", "Begin") + entry(text, translation)})
    (refusal,) = refusals(on)
    assert refusal.startswith("texts/en.po: line 4: ") and cause in refusal
    assert says(on, QUESTION) and on.state()["buttons"]["go"] == "Begin"
    assert on.exhibit.faults.need_staff and on.state()["faults"] == []


def test_a_replaced_word_may_not_push_another_text_out_of_its_room(curated):
    on = curated(
        {
            "texts/en.po": entry(
                "to the north", "towards the chilly and very distant northern parts of the board"
            )
        }
    )
    assert "too long" in refusals(on)[0]
    on.press("go")
    assert on.wait(10, until=lambda: says(on, "A wall to the north."))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("texts/de.po", "nonsense", "line 1"),
        ("texts/de.po", entry("Start", "Los").encode("utf-16"), "UTF-8"),
        ("texts/nl.po", entry("Start", "Begin"), "own name"),
        (
            "texts/de.po",
            'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"\n\n' + entry("Start", "Los"),
            "Plural",
        ),
        ("texts/de (1).po", entry("English", "Deutsch"), "did you mean de.po?"),
        ("texts/de - Copy.po", entry("English", "Deutsch"), "did you mean de.po?"),
        ("texts/de_DE.po", entry("English", "Deutsch"), "call the file de.po"),
        ("texts/DE.po", entry("Start", "Los"), "call the file de.po"),
        ("texts/en.po", entry(QUESTION, "Can it?", "body"), "is headline, not body"),
        ("cards.toml", "[ours]\nheadlin = 'Hello'", "did you mean headline?"),
        ("cards.toml", "[ours]\nyear = '1952'", "write a whole number from 0 to 9999"),
        ("cards.toml", "headline = 'Hello'", "write [name] alone on a line"),
        ("texts/en.po", entry("No such text", "Hello"), "line 1:"),
        ("nl.po", entry("English", "Nederlands"), "move it into texts/"),
        ("Card.toml", "", "did you mean cards.toml?"),
        ("fonts/regular.ttf", "no font", "not a font"),
        ("cards.toml", "[ours]\nheadline = 'Hello'", "text is missing; write text in quotes"),
        ("cards.toml", f"[ours]\nheadline = 'Hi'\ntext = '{'word ' * 200}'\nsource = 'Us'", "too long"),
        ("cards.toml", "[ours", "cards.toml"),
        (
            "mazes/shut.txt",
            MAZE.replace("| S     |", "| S |   |").replace("+   +   +---+---+   +", "+---+   +---+---+   +"),
            "no way",
        ),
        ("mazes/small.txt", "+---+---+\n| S   G |\n+---+---+\n", "2×1"),
        ("mazes/notes.txt", "hello", "no maze found"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_and_changes_nothing(curated, name, text, cause):
    on = curated({name: text})
    (refusal,) = refusals(on)
    assert refusal.startswith(name) and cause in refusal
    content = on.exhibit.content
    assert (content.cards, content.mazes, list(content.languages)) == (
        ours().cards,
        ours().mazes,
        list(ours().languages),
    )
    on.press("language", "go")
    on.wait(20)
    on.draw()


def test_notes_and_backups_beside_the_content_are_left_alone(curated):
    assert refusals(curated({"notes.txt": "Hello", "cards.toml": "", "cards.toml~": ""})) == []


def test_cards_are_added_replaced_and_translated(curated):
    cards = """
        [today]
        headline = "Our copy"
        text = "Built {here}."
        source = "Our workshop"
        [gift]
        year = 2027
        headline = "A gift"
        text = "With thanks."
        source = "Our files"
    """
    on = curated({"cards.toml": cards, "texts/de.po": entry("A gift", "Ein Geschenk")})
    on.open("history")
    on.press("left", "language")
    assert says(on, "Ein Geschenk") and refusals(on) == []
    on.press("left")
    assert says(on, "Our copy Built {here}.") and len(on.exhibit.content.cards) == len(ours().cards) + 1


def test_the_curators_first_maze_is_on_the_virtual_board(curated):
    assert curated({"mazes/mine.txt": MAZE}).state()["goals"] == ["C3"]


def test_a_font_is_used_for_each_text_that_fits_in_it(tmp_path):
    (tmp_path / "fonts").mkdir()
    shutil.copy(REGULAR, tmp_path / "fonts" / "bold.ttf")
    assert load_content(str(tmp_path)).languages["en"].fonts.bold.startswith(str(tmp_path))
    wide = tmp_path / "wide"
    (wide / "fonts").mkdir(parents=True)
    shutil.copy(MONO, wide / "fonts" / "regular.ttf")
    content = load_content(str(wide))
    english = content.languages["en"]
    assert not content.refused and "too wide in them" in content.unused[0]
    assert set_in_type(english, label("Start")).lines[0].font.startswith(str(wide))
    assert set_in_type(english, label("Little lilies")).lines[0].font == REGULAR


def test_a_folder_that_is_missing_is_named(tmp_path):
    assert "no such folder" in load_content(str(tmp_path / "gone")).refused[0].subject


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("texts/en.po.txt", entry(QUESTION, "Can it?"), "did you mean en.po?"),
        ("texts/EN.PO", entry(QUESTION, "Can it?"), "did you mean en.po?"),
        ("fonts/Arial.ttf", "", "call it regular.ttf or bold.ttf"),
        ("mazes", MAZE, "mazes: Not a directory"),
        ("cards.toml", '[a]\nheadline = "A"\ntext = " "\nsource = ""', "[a]: the headline and the text"),
        ("cards.toml", "a = " + "[" * 5000, "too many brackets"),
        ("texts/en.po", entry(QUESTION, "Can it? " * 99_999), "too long for any role"),
    ],
    ids=range(7),
)
def test_a_file_that_has_no_effect_is_named(curated, name, text, cause):
    on = curated({name: text})
    (refusal,) = refusals(on)
    assert cause in refusal and says(on, QUESTION)


def test_a_folder_that_cannot_be_looked_into_is_named(tmp_path):
    content = load_content(str(tmp_path / ("long" * 99)))
    assert content.mazes == ours().mazes and "too long" in content.refused[0].subject


@pytest.mark.parametrize(
    "line",
    [
        'msgstr "Meet the machine',
        'msgstr Meet the machine"',
        "msgstr “Meet the machine”",
        'msgstr "Meet the "machine""',
        'msgstr "Meet the machine\\"',
        'msgstr "Meet the machine";',
        'msgstr "Meet the machin\\u00e9"',
        "msgstr",
    ],
)
def test_a_line_with_broken_quotes_costs_only_its_own_entry(curated, line):
    on = curated({"texts/en.po": f'msgid "{QUESTION}"\n{line}\n\n' + entry("Start", "Begin")})
    (refusal,) = refusals(on)
    assert refusal.startswith("texts/en.po: line 2: ")
    assert says(on, QUESTION) and on.state()["buttons"]["go"] == "Begin"


@pytest.mark.parametrize(
    "text",
    [
        f'#mine\nmsgid"{QUESTION}"\nmsgstr "Can it " "learn?"  # shorter\n#.',
        f'#, fuzzy\n#~ msgid "Old"\n#~ msgstr "Gone"\n\nmsgid "{QUESTION}"\nmsgstr ""\n  "Can it learn?"',
        entry(QUESTION.replace(" ", "\xa0") + " ", "Can it learn?"),
        entry(QUESTION, "Can it learn?", "headline") + entry(QUESTION, "In any other role"),
        entry(QUESTION, "Can it learn?") + "#,fuzzy\n" + entry("No such text", "Unsure"),
    ],
    ids=range(5),
)
def test_what_gettext_allows_is_read(curated, text):
    on = curated({"texts/en.po": text})
    assert says(on, "Can it learn?") and refusals(on) == []


def test_an_entry_given_twice_is_named(curated):
    on = curated({"texts/en.po": entry(QUESTION, "Can it?") + entry(QUESTION, "Can it learn?")})
    assert (
        says(on, "Can it learn?") and "line 1: " in refusals(on)[0] and "again on line 4" in refusals(on)[0]
    )


POLISH = "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)"


def counted(curated, code, header, *forms):
    """How 1, 2 and 5 moves are said, and the refusals."""
    text = (
        f'msgid ""\nmsgstr "{header}"\n' + entry("English", "Polski") + 'msgid "move"\nmsgid_plural "moves"\n'
    )
    on = curated(
        {f"texts/{code}.po": text + "".join(f'msgstr[{n}] "{form}"\n' for n, form in enumerate(forms))}
    )
    return [on.exhibit.content.languages[code].say(count("move", "moves", n=n)) for n in (1, 2, 5)], refusals(
        on
    )


@pytest.mark.parametrize(
    "header",
    [
        f"Plural-Forms: nplurals=3;plural={POLISH};\\n",
        f"plural-forms: nplurals = 3; plural = {POLISH}",
        f"Language: plPlural-Forms: plural={POLISH}; nplurals=3;",
    ],
    ids=range(3),
)
def test_a_plural_rule_is_read_however_it_is_spaced(curated, header):
    assert counted(curated, "pl", header, "ruch", "ruchy", "ruchów") == (["ruch", "ruchy", "ruchów"], [])


@pytest.mark.parametrize(
    ("header", "second", "cause"),
    [
        ("", "ruchy", "3 plural forms need a rule"),
        ("Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;", "ruchy", "not understood"),
        (f"Plural-Forms: plural={POLISH}", "", "lacks one of its plural forms"),
    ],
    ids=range(3),
)
def test_plurals_that_would_be_wrong_are_named_and_stay_english(curated, header, second, cause):
    said, refused = counted(curated, "pl", header, "ruch", second, "ruchów")
    assert said == ["move", "moves", "moves"] and cause in refused[0]


def test_one_of_our_languages_may_come_with_a_rule_of_its_own(curated):
    header = "Plural-Forms: nplurals=3; plural=n < 2 ? 0 : n % 1000000 == 0 ? 1 : 2;"
    assert counted(curated, "fr", header, "coup", "de coups", "coups") == (["coup", "coups", "coups"], [])


def test_another_programs_catalogue_is_refused_whole_with_advice_only_at_first(curated):
    on = curated({"texts/de.po": "".join(entry(f"Can machine {n} learn a maze?", "Ja") for n in range(100))})
    assert ["the nearest is" in why for why in refusals(on)] == [True] * 20 + [False] * 80
