"""The museum's name, logo, colours, welcome, photographs and mazes."""

import re

import pygame
import pytest
from PIL import Image

from exhibit.host.content import ours
from exhibit.screen import palette
from tests.curating.samples import CARD, MAZE, ORANGE, entry, plain, refusals, ring, saved
from tests.screen import test_pictures
from tests.visits.sight import lettering, shown
from tests.visits.steps import says

LILAC, MINT = (201, 167, 255), (127, 224, 208)


def pixels(on, colour):
    return pygame.mask.from_threshold(on.draw(), colour, (8, 8, 8)).count()


def first_pixel(artwork):
    return tuple(artwork.pixels[:3])


@pytest.mark.parametrize("written", ["#C9A7FF", "c9a7ff", " #c9a7ff "])
def test_a_colour_is_read_as_it_is_pasted(museum, written):
    assert museum.load({"museum.toml": f'accent = "{written}"'}).museum.accent == LILAC


def test_a_colour_that_is_too_dark_is_refused_with_a_tint_that_passes(museum):
    content = museum.load({"museum.toml": 'accent = "#12306b"\nname = "Ours"'})
    assert content.museum.accent is None and content.museum.name.text == "Ours"
    (tint,) = re.findall(r'passes is ("#\w+")', refusals(content)[0])
    accent = museum.load({"museum.toml": f"accent = {tint}"}).museum.accent
    grounds = palette.GROUND, palette.PANEL, palette.FLOOR
    assert 4.5 <= min(palette.contrast(accent, ground) for ground in grounds) < 4.7


def test_contrast_is_that_of_wcag():
    assert round(palette.contrast((0, 0, 0), (255, 255, 255)), 2) == 21
    assert round(palette.contrast((0x76,) * 3, (255, 255, 255)), 2) == 4.54


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('accent = "teal"', "not a colour"),
        ('acent = "#fff"', "did you mean accent?"),
        (f'name = "{"Museum " * 12}"', "the room is 1 line"),
        ('only_own_mazes = "yes"', "true or false"),
        ("only_own_mazes = true", "no maze to use"),
        (f"credits = {['Somebody'] * 61}", "first 60"),
        ('[museum]\nname = "Ours"', "no tables"),
    ],
    ids=range(7),
)
def test_a_bad_line_is_named_and_costs_no_other(museum, line, cause):
    content = museum.load({"museum.toml": f'highlight = "#7FE0D0"\n{line}'})
    (refusal,) = refusals(content)
    assert refusal.startswith("museum.toml: ") and cause in refusal
    assert content.museum.highlight == MINT and content.mazes == ours().mazes


FACE = {
    "museum.toml": f"""
        name = "The Riverside Museum of Computing"
        welcome = "{"Do come in and try it. " * 16}"
        credits = {[f"Friend number {number}" for number in range(10)]}
        accent = "#C9A7FF"
        highlight = "#7FE0D0"
    """,
    "logo.png": plain(size=(900, 100)),
}


def test_the_logo_and_the_colours_are_on_screen(museum, visit):
    for on, theirs in ((visit(), False), (visit(**museum.save(FACE).settings), True)):
        assert (pixels(on, ORANGE) > 5000, pixels(on, LILAC) > 500) == (theirs, theirs)
        on.press("go")
        assert (pixels(on, LILAC) > 10_000) is theirs  # the tab
        on.open("menu")
        assert (pixels(on, ORANGE) > 5000, pixels(on, MINT) > 5000, "welcome" in on.targets()) == (
            theirs,
        ) * 3


def test_the_welcome_is_followed_by_as_many_pages_of_credits_as_it_takes(museum, visit):
    translated = {"texts/de.po": entry("The Riverside Museum of Computing", "Museum am Fluss")}
    on = visit(**museum.save(FACE | translated).settings)
    on.open("menu")
    on.tap("welcome")
    captions = [on.state()["caption"]] + [on.press("go") or on.state()["caption"] for _ in range(3)]
    assert captions[0] == captions[3] and captions[0].startswith("Welcome Do come in")
    assert re.findall(r"\d", "".join(captions)) == list("0123456789")
    on.press("language", "listen")
    assert "Museum am Fluss" in on.app.audio.said[-1].text and on.exhibit.content.refused == ()


def test_from_a_welcome_of_one_page_go_leads_back_to_the_menu(museum, visit):
    on = visit(**museum.save({"museum.toml": 'welcome = "Hello."'}).settings)
    on.open("welcome")
    on.draw()
    on.press("go")
    assert on.state()["scene"] == "menu"


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_the_museums_screens_keep_the_rules_of_ours(museum, visit, monkeypatch, tmp_path, language):
    card = CARD + 'year = 2027\nphotograph = "a.png"\ncredit = "Photograph: somebody with a long name"'
    museum.save(FACE | {"cards.toml": card, "photographs/a.png": plain(size=(500, 900))})
    script = tmp_path / "face.txt"
    script.write_text(
        "shot a\nopen menu\nshot b\nopen welcome\nshot c\npress go\nshot d\nopen history\npress left\nshot e"
    )
    test_pictures.test_texts_are_large_enough_whole_apart_and_on_the_screen(
        lambda **settings: visit(**settings, **museum.settings), monkeypatch, script, language
    )


def test_a_photograph_is_shown_with_its_credit_and_described(museum, visit):
    card = CARD + 'photograph = "bench.jpg"\ncredit = "Photo: ours"\ndescription = "A bench."'
    museum.save({"cards.toml": card, "Photographs/Bench.JPG": plain(size=(3000, 2000), kind="JPEG")})
    on = visit(**museum.settings)
    on.open("history")
    assert pixels(on, ORANGE) == 0
    on.press("left", "listen")
    assert pixels(on, ORANGE) > 200_000 and "A bench. Photo: ours." in on.app.audio.said[-1].text
    assert refusals(on.exhibit.content) == [] and on.exhibit.content.unused == ()


def test_a_photograph_alone_keeps_our_cards_words_and_translations(museum, visit):
    museum.save({"cards.toml": '[finger]\nphotograph = "a.png"', "photographs/a.png": plain()})
    on = visit(**museum.settings, visit={"language": "de"})
    on.open("history")
    assert pixels(on, ORANGE) > 200_000 and says(on, ours().languages["de"].say(ours().cards[0].headline))


def test_a_photograph_is_turned_as_its_camera_was(museum):
    image, exif = Image.new("RGB", (60, 40), "white"), Image.Exif()
    image.paste("black", (0, 20, 30, 40))
    exif[0x0112] = 6
    logo = museum.load({"logo.jpg": saved(image, "JPEG", exif=exif)}).museum.logo
    assert (logo.width, logo.height) == (40, 60) and max(first_pixel(logo)) < 10


@pytest.mark.parametrize(
    ("name", "image", "kind", "colour"),
    [
        ("logo.jpg", Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        ("logo.png", Image.new("I;16", (9, 9), 128 * 257), "PNG", (128, 128, 128)),
        ("logo.tif", Image.new("I;16B", (9, 9), 0x8080), "TIFF", (128, 128, 128)),
        ("logo.gif", Image.new("RGB", (9, 9), ORANGE), "GIF", ORANGE),
        ("Logo.PNG", Image.new("RGB", (9, 9), ORANGE), "JPEG", ORANGE),
    ],
    ids=range(5),
)
def test_pictures_keep_their_colours(museum, name, image, kind, colour):
    logo = museum.load({name: saved(image, kind)}).museum.logo
    assert first_pixel(logo) == pytest.approx(colour, abs=3)


def test_a_logo_loses_its_margin_and_a_dark_one_gets_a_plate(museum):
    light, dark = (museum.load({"logo.png": ring(ink)}).museum.logo for ink in (ORANGE, (18, 48, 107)))
    assert (light.width, light.height, light.dark, dark.dark) == (100, 80, False, True)
    assert not museum.load({"logo.png": plain((5, 5, 5))}).museum.logo.dark


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("logo.png", "words", "not a picture"),
        ("logo.png", plain()[:-200], "not a picture"),
        ("logo.png", saved(Image.new("RGBA", (9, 9))), "transparent"),
        ("logo.png", saved(Image.new("1", (8000, 8000))), "50 million pixels"),
        ("logo.svg", "<svg/>", "export it as logo.png"),
        ("museum.toml.txt", "", "did you mean museum.toml?"),
        ("cards.toml", CARD + 'photograph = "gone.jpg"', "no photographs/gone.jpg"),
        ("cards.toml", CARD + 'credit = "Ours"', "needs a photograph"),
    ],
    ids=range(8),
)
def test_a_bad_picture_is_named(museum, name, content, cause):
    (refusal,) = refusals(museum.load({name: content}))
    assert refusal.startswith(name) and cause in refusal


def test_ours_stay_if_the_third_act_could_set_no_trap(museum):
    rim, shut = "+---" * 5 + "+\n", "|   " * 5 + "|\n"
    one_step = rim + "| S   G |   |   |   |\n" + (rim + shut) * 4 + rim
    content = museum.load({"museum.toml": "only_own_mazes = true", "mazes/short.txt": one_step})
    assert "cannot be tricked" in refusals(content)[0] and content.mazes[1:] == ours().mazes


def test_past_the_limit_a_card_stands_without_its_photograph(museum):
    cards = "".join(CARD.replace("ours", f"card{n}") + 'photograph = "a.png"\n' for n in range(31))
    content = museum.load({"cards.toml": cards, "photographs/a.png": plain(size=(9, 9))})
    assert [bool(card.photograph) for card in content.cards[len(ours().cards) :]] == [True] * 30 + [False]
    assert "[card30]: only 30" in refusals(content)[0]


def test_the_museums_mazes_join_ours_or_replace_them(museum, visit):
    mine, *others = museum.load({"mazes/mine.txt": MAZE}).mazes
    assert tuple(others) == ours().mazes
    on = visit(**museum.save({"museum.toml": "only_own_mazes = true"}).settings)
    assert on.exhibit.content.mazes == (mine,)
    on.open("another maze")
    assert on.state()["walls"] == sorted(map(str, mine.walls))


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("notes.docx", "", "reads only"),
        ("badge.png", "", "logo.png"),
        ("logo.svg", "", "logo.png"),
        ("photographs/old.jpg", "", "no card"),
        ("texts/de.mo", "", "Poedit"),
        ("texts/de.po", entry("Start", ""), "each entry is empty"),
        ("fonts/xx/regular.ttf", "", "no language xx"),
        ("mazes/old/one.txt", MAZE, "move it up"),
        ("mazes/twin.txt", MAZE, "same maze as mine.txt"),
    ],
    ids=range(9),
)
def test_a_harmless_file_that_has_no_effect_is_named_but_not_refused(museum, name, content, reason):
    system = {".DS_Store": "", "mazes/Thumbs.db": "", "mazes/._mine.txt": "", "desktop.ini": ""}
    loaded = museum.load({name: content, "logo.png": plain(), "mazes/mine.txt": MAZE, **system})
    (remark,) = loaded.unused
    assert remark.startswith(f"{name}: has no effect") and reason in remark and refusals(loaded) == []


def test_a_file_that_cannot_be_read_says_that_all_of_it_is_lost(museum):
    loaded = museum.load({"cards.toml": '[a b]\nphotograph = "a.png"', "photographs/a.png": plain()})
    assert "none of this file is used" in refusals(loaded)[0] and "mend cards.toml" in loaded.unused[0]


def test_our_text_may_be_typed_with_straight_quotes(museum):
    loaded = museum.load({"texts/en.po": entry("Shannon's maze machine", "Our machine")})
    assert loaded.languages["en"].texts["title", "Shannon’s maze machine"] == ("Our machine",)


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)], ids=str)
def test_the_longest_question_leaves_room_for_the_museums_name(museum, visit, size):
    settings = museum.save({"museum.toml": 'name = "Our Museum"'}).settings
    on = visit(**settings, visit={"language": "fr"}, screen={"width": size[0], "height": size[1]})
    heights = {mark.sprite.text.split()[0]: mark.y for mark in lettering(on)}
    assert heights["Our"] - heights["Appuie"] > 80


def test_the_keys_are_still_explained_beside_a_museums_name(museum, visit):
    on = visit(**museum.save({"museum.toml": 'name = "Our Museum"'}).settings)
    assert "Our Museum" in shown(on) and "Enter is Go" in shown(on)
