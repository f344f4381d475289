"""`theseus print`, as a curator or a teacher uses it."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import polib
import pytest
from PIL import Image, ImageDraw

from exhibit.cli.print import PAGES
from exhibit.core.texts import OWN_NAME
from exhibit.lab.curating import walk
from exhibit.lab.curating.workspace import open_workspace
from exhibit.lab.printing.drawing import arrow
from exhibit.lab.printing.pdf import as_pdf
from exhibit.lab.printing.printouts import PAPERS, PRINTOUTS
from exhibit.maze.grid import DIRECTIONS, EAST
from exhibit.screen.artwork import Photo
from exhibit.screen.palette import GROUND
from exhibit.screen.sprites import Text

CABINET = '[cabinet]\nbuild = "reference"\n'
PIN = '[staff]\npin = "4071"\n'
TOUCH = "[screen]\ntouch = true\n"
HOURS = '[visit]\nhours = "9:30-17:00"\nclosed = ["Mon-Tue"]\n'
HEBREW = Path("/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf")
LABEL_ON_A4 = ("--page", "label", "--paper", "a4")


@pytest.fixture
def museum(tmp_path):
    def make(settings="", files=()):
        (tmp_path / "settings.toml").write_text(settings)
        for name, content in dict(files).items():
            (path := tmp_path / "content" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_workspace(tmp_path)

    return make


def page_of(space, name, code="en", paper="a4"):
    return PRINTOUTS[name].page(space, space.content.languages[code], paper)


def lines(page):
    return [mark for mark in page.marks if isinstance(mark.sprite, Text)]


def words(page):
    return " ".join(mark.sprite.text for mark in lines(page))


def catalogue(texts):
    file = polib.POFile()
    file.extend(polib.POEntry(msgctxt=it.role, msgid=it.text, msgstr=said) for it, said in texts.items())
    return str(file)


def logo(colour):
    image, file = Image.new("RGBA", (200, 100)), BytesIO()
    ImageDraw.Draw(image).ellipse((0, 0, 199, 99), colour)
    image.save(file, "PNG")
    return file.getvalue()


def test_every_page_fits_both_papers_in_each_language_with_no_line_on_another(museum):
    credits = "".join(f'"The {n}th of our generous friends and benefactors",' for n in range(4, 20))
    about = f'name = "The Riverside Museum of Science"\ncredits = [{credits}]'
    space = museum(CABINET + PIN + TOUCH + HOURS, {"museum.toml": about, "logo.png": logo("navy")})
    assert tuple(PRINTOUTS) == PAGES and not space.content.refused
    for page in (
        page_of(space, it, code, paper)
        for it in PAGES
        for code in space.content.languages
        for paper in PAPERS
    ):
        inks = [(it.x, it.y - it.sprite.size * 0.7, it.x + it.sprite.width, it.y) for it in lines(page)]
        for index, (left, top, right, bottom) in enumerate(inks):
            assert left > 120 and right < page.width - 120 and top > 120 and bottom < page.height - 120
            assert not [
                it for it in inks[:index] if it[0] < right and left < it[2] and it[1] < bottom and top < it[3]
            ]


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        (CABINET, "Turn the key|stop button|Shut the lid|pieces|Press Go|day and night", "PIN|Tap|F2"),
        (CABINET + PIN + HOURS, "key on|Go and Back|09:30|17:00|Monday, Tuesday", "corner of|day and night"),
        (TOUCH + PIN, "corner of|Tap a row|Touch Go", "key|finger|lid|button|board|emergency"),
        (TOUCH, "no key and no PIN", "Tap a row|open maintenance"),
        ('[buttons]\ndriver = "usb"\n', "Turn the key|panel is unplugged", "PIN|finger"),
        ('[buttons]\ndriver = "usb"\n' + PIN, "Go and Back", "key"),
        ('[buttons]\ndriver = "gpio"\nkey = "none"\n' + PIN, "Go and Back", "key"),
        ("", "F2", "Turn the key|finger"),
    ],
)
def test_the_steward_is_told_only_of_the_parts_that_are_there(museum, settings, said, unsaid):
    text = words(page_of(museum(settings), "steward"))
    assert [it for it in said.split("|") if it not in text] == []
    assert re.findall(f"{unsaid}|4071", text) == []


@pytest.mark.parametrize(("colour", "plate"), [("navy", False), ("white", True)])
def test_the_label_has_the_museums_face_and_a_light_logo_a_dark_plate(museum, colour, plate):
    about = 'name = "Riverside {Science}"\ncredits = ["Paid for by our Friends"]'
    page = page_of(museum(TOUCH, {"museum.toml": about, "logo.png": logo(colour)}), "label")
    assert all(
        it in words(page) for it in ("Riverside {Science}", "Paid for by our Friends", "Touch the screen")
    )
    assert any(isinstance(mark.sprite, Photo) for mark in page.marks)
    assert any(mark.sprite.colour == GROUND for mark in page.marks) == plate


def test_a_teacher_needs_no_museum_and_gets_the_same_files_each_time(theseus, tmp_path):
    folder, made = tmp_path / "class", []
    (folder / "mazes").mkdir(parents=True)
    for _ in range(2):
        assert theseus("print", folder, "--language", "DE", "--page", "lesson", "--page", "shannon")[0] == 0
        made.append({path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")})
    assert made[0] == made[1] and len(made[0]) == 5 and "print/maze.txt" in made[0]
    assert b"[ 0 0 595.2756 841.8898 ]" in made[0]["print/a4/shannon-de.pdf"]
    assert b"[ 0 0 612 792 ]" in made[0]["print/letter/shannon-de.pdf"]
    status, _, error = theseus("print", folder, "--language", "xx")
    assert status == 2 and "choose from en, de" in error


@pytest.mark.parametrize(
    ("ours", "theirs", "cause"),
    [
        (
            "Press Enter to begin.",
            "Begin by pressing the key that has Enter written on it, on the right.",
            "too long for its place",
        ),
        ("It explores", "It wanders on and on. " * 40, "too long, even in smaller type; shorten"),
    ],
)
def test_a_text_that_does_not_fit_is_named_and_costs_only_its_page(
    theseus, museum, tmp_path, ours, theirs, cause
):
    theseus("print", tmp_path, *LABEL_ON_A4)
    museum("", {"texts/en.po": f'msgid "{ours}"\nmsgstr "{theirs}"'})
    status, output, _ = theseus("print", tmp_path, *LABEL_ON_A4)
    assert status == 1 and cause in output and theirs[:40] in output
    assert sorted(it.stem for it in tmp_path.rglob("*.pdf")) == ["label-de", "label-es", "label-fr"]


def test_a_translator_gets_a_pages_texts_only_if_asked_and_the_page_is_printed_once_they_are_all_done(
    theseus, museum, tmp_path, monkeypatch
):
    monkeypatch.setattr(walk, "routes", lambda space: [])
    museum()
    theseus("content", "translate", tmp_path, "nl", "--po", tmp_path / "screen.po")
    theseus("content", "translate", tmp_path, "nl", "--page", "label")
    screen, both = (polib.pofile(str(tmp_path / name)) for name in ("screen.po", "nl.po"))
    assert "printed" not in {entry.msgctxt for entry in screen} and 0 < len(both) - len(screen) < 15
    wanted = [entry for entry in both if "Printed page: label" in entry.comment]

    def print_with(translated):
        for entry in translated:
            entry.msgstr = entry.msgid.upper()
        museum('[visit]\nlanguage = "nl"\nlanguages = ["nl"]', {"texts/nl.po": str(both)})
        return theseus("print", tmp_path, *LABEL_ON_A4)[:2]

    last = next(entry for entry in wanted if entry.msgid == "It remembers")
    status, output = print_with([])
    assert status == 0 and "left out   label-nl" in output
    status, output = print_with([entry for entry in wanted if entry is not last])
    assert status == 1 and "no translation of “It remembers”" in output
    assert print_with([last])[0] == 0 and (tmp_path / "print/a4/label-nl.pdf").exists()


@pytest.mark.skipif(not HEBREW.exists(), reason="no Hebrew font")
def test_hebrew_begins_at_the_right_and_is_painted_with_its_words(museum):
    texts = dict.fromkeys([OWN_NAME, *PRINTOUTS["label"].phrases(museum())], "מבוך")
    space = museum("", {"texts/he.po": catalogue(texts), "fonts/he/regular.ttf": HEBREW.read_bytes()})
    page = page_of(space, "label", "he")
    assert lines(page)[0].x + lines(page)[0].sprite.width == page.width - 140
    pdf = as_pdf(page, "מבוך", "he")
    assert b"/Subtype /Image" in pdf and b"NotoSans" not in pdf


@pytest.mark.skipif(not HEBREW.exists(), reason="no Hebrew font")
def test_the_order_of_an_arrows_turns_runs_the_way_that_the_language_does(museum):
    texts = dict.fromkeys([OWN_NAME, *PRINTOUTS["shannon"].phrases(museum())], "מבוך")
    space = museum("", {"texts/he.po": catalogue(texts), "fonts/he/regular.ttf": HEBREW.read_bytes()})
    for code, leftwards in (("en", False), ("he", True)):
        ways = {arrow(way, 50): way for way in DIRECTIONS}
        marks = sorted(
            (it for it in page_of(space, "shannon", code).marks if it.sprite in ways), key=lambda it: it.x
        )
        assert [ways[it.sprite] for it in marks][:: -1 if leftwards else 1] == [*DIRECTIONS, EAST]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no Poppler")
def test_the_text_can_be_copied(museum):
    pdf = as_pdf(page_of(museum(), "lesson", "fr"), "", "fr")
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    assert "Une séance de 45 minutes" in text and "theseus solve maze.txt --program starter.py" in text
