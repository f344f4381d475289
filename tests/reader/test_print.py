"""`theseus reader` on screenshots and scans, in the typefaces that the exhibit ships."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from exhibit.cli.reader import reader as command
from exhibit.lab.bench.printing import ALPHABET, TYPEFACE, per_cent_wrong, texts, typeset
from exhibit.stations.reader import page as dots
from exhibit.stations.reader.printed.blots import blots_of

MONO = TYPEFACE.with_name("IBMPlexMono-Medium.ttf")
LESSON = [*texts()[0][4:10], *ALPHABET]
LINES = ["It will feel all 4 walls, (if any) in 1951.", "", "Why? Quickly: fifty mazes; I built them!"]
TEXT = "".join(f"{line}\n" for line in LINES)
KEPT = Path("data/reader.typefaces")


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    typeset(LESSON, 32).save(folder / "page.png")
    (folder / "page.txt").write_text("\n".join(LESSON))
    args = ["teach", str(folder / "page.png"), str(folder / "page.txt"), "--data", str(folder)]
    assert " 0 after" in CliRunner().invoke(command, args, catch_exceptions=False).output
    return folder / KEPT.name


@pytest.fixture
def read(theseus, taught, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    KEPT.parent.mkdir()
    shutil.copy(taught, KEPT)

    def call(picture, name="page.png", **options):
        picture.save(name, **options)
        return theseus("reader", "read", name, "--data", "data")

    return call


@pytest.fixture
def teach(theseus, read):
    def call(picture, lines):
        picture.save("lesson.png")
        Path("lesson.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        return theseus("reader", "teach", "lesson.png", "lesson.txt", "--data", "data")

    return call


@pytest.mark.parametrize("size", [24, 61])
def test_another_page_is_read_at_another_size(read, size):
    right = texts()[1][-12:]
    assert per_cent_wrong(read(typeset(right, size))[1], right) <= 0.3


def scanned(page):
    blurred = page.rotate(1.2, Image.Resampling.BICUBIC, True, fillcolor=255).filter(ImageFilter.BoxBlur(0.6))
    grain = np.random.default_rng(0).normal(0, 5, blurred.size[::-1])
    scan = Image.fromarray((0.75 * np.asarray(blurred) + 35 + grain).astype(np.uint8))
    scan.putpixel((9, 9), 0)
    return scan


def on_nothing(page, colour):
    picture = Image.new("RGBA", page.size, colour)
    picture.putalpha(ImageOps.invert(page))
    return picture


def paler_line(page):
    box = (0, 100, page.width, page.height)
    page.paste(page.crop(box).point(lambda grey: 128 + grey // 2), box)
    return page


def ruled(page):
    page = ImageOps.expand(ImageOps.expand(page, 2, 0), 9, 255)
    ImageDraw.Draw(page).line((40, 32, 450, 32), 0, 2)
    ImageDraw.Draw(page).line((40, 81, 350, 81), 0, 2)  # under words
    page.paste(120, (page.width - 34, 30, page.width - 18, 150))  # a scroll bar
    return page


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("yellow.png", lambda page: ImageOps.colorize(page, "yellow", "white")),
        ("dark.png", lambda page: ImageOps.colorize(page, "#ccc", "#223")),
        ("same-grey.bmp", lambda page: ImageOps.colorize(page, "#f00", "#008200")),
        ("palette.gif", lambda page: ImageOps.colorize(page, "navy", "ivory")),
        ("bits.tif", lambda page: page.convert("1", dither=Image.Dither.NONE)),
        ("deep.png", lambda page: Image.fromarray(np.asarray(page).astype(np.uint16) * 200 + 9000)),
        ("cmyk.jpg", lambda page: page.convert("CMYK")),
        ("black.png", lambda page: on_nothing(page, "black")),
        ("white.webp", lambda page: on_nothing(page, "white")),
        ("tight.png", lambda page: page.crop(ImageOps.invert(page).getbbox())),
        ("wide.png", lambda page: ImageOps.expand(page, (700, 30, 5, 900), 255)),
        ("ruled.png", ruled),
        ("paler-line.png", paler_line),
        ("desktop.png", lambda page: ImageOps.expand(page.convert("RGB"), 200, "teal")),
    ],
)
def test_a_page_is_read_as_people_save_it(read, name, change):
    assert read(change(typeset(LINES, 34)), name) == (0, TEXT, "")


def test_a_grainy_tilted_scan_is_read_but_for_rn_and_m(read):
    """Those two nearly tie here. Which wins depends on whether Pillow finds FriBiDi to set the page with."""
    status, out, errors = read(scanned(typeset(LINES, 34)), "scan.jpg")
    assert (status, out.replace("rn", "m"), errors) == (0, TEXT, "")


@pytest.mark.parametrize(("tag", "turn"), [(3, 180), (6, 90)])
@pytest.mark.parametrize("own_font", [False, True])
def test_a_page_is_turned_as_its_exif_tag_says_and_is_not_passed_as_read_without_it(
    read, tag, turn, own_font
):
    page = ImageOps.scale(Image.fromarray(dots.render(LINES)), 4, 0) if own_font else typeset(LINES, 30)
    exif = Image.Exif()
    exif[0x0112] = tag
    assert read(page.rotate(turn, expand=True), "page.jpg", exif=exif) == (0, TEXT, "")
    assert read(page.rotate(turn, expand=True), "page.jpg")[0] in (1, 2)


def test_a_title_bar_and_a_heading_are_read_with_the_body(read):
    window = Image.new("L", (700, 420), 255)
    window.paste(70, (0, 0, 700, 78))
    window.paste(typeset(["A page about mazes"], 24).point(lambda grey: 255 - grey * 185 // 255), (0, 0))
    window.paste(typeset(["The Big Idea"], 50), (0, 80))
    window.paste(typeset(LINES, 28), (20, 220))
    status, out, _ = read(window)
    assert (status, out.split()) == (0, f"A page about mazes The Big Idea {TEXT}".split())


def test_lines_that_are_close_or_have_no_tall_letter_are_found(read):
    lines = ["jumpy gypsy quay, gaping", "The little black kid held it", "some more soon", "gypsy", "1951"]
    assert read(typeset(lines, 30, leading=1.0))[:2] == (0, "\n".join(lines) + "\n")
    assert read(typeset(["some more manners"], 30))[:2] == (0, "some more manners\n")


def test_a_second_typeface_is_refused_until_it_is_taught_and_the_first_is_kept(read, teach):
    code = ["for side in walls:", "    if side (0):", "        go  - 1"]
    assert read(typeset(code, 26, MONO))[:2] == (2, "")
    assert teach(typeset(LESSON, 30, MONO), LESSON)[0] == 0
    assert read(typeset(code, 26, MONO)) == (0, "\n".join(code) + "\n", "")
    assert read(typeset(LINES, 26)) == (0, TEXT, "")


def test_characters_that_were_never_taught_are_doubted_and_can_be_added(read, teach):
    lines = [
        "The ticket for the maze is £5 & the guide is free",
        "of charge to all who ask for it, at the café",
    ]
    status, out, error = read(typeset(lines, 32))
    assert (status, out[:26]) == (1, lines[0][:26])
    assert "line 1, column 28" in error
    assert teach(typeset(lines, 32), lines)[0] == 0
    assert read(typeset(["Quiz & café: £90, or just 7"], 27))[:2] == (0, "Quiz & café: £90, or just 7\n")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (LESSON[1:], "8 lines of text, and the page has 9"),
        ([" ".join(LESSON)], "broken as on the page"),
        ([LESSON[1], LESSON[0], *LESSON[2:]], "line 1 does not match"),
        ([], "0 lines"),
    ],
)
def test_the_wrong_text_is_refused_and_nothing_changes(teach, taught, lines, cause):
    status, out, error = teach(typeset(LESSON, 28), lines)
    assert (status, out) == (2, "")
    assert cause in error
    assert KEPT.read_bytes() == taught.read_bytes()


def test_a_slip_in_the_text_is_pointed_out_and_not_learned(read, teach):
    KEPT.unlink()
    error = teach(typeset(LESSON, 32), [*LESSON[:-2], LESSON[-2].replace("over", "ovar"), LESSON[-1]])[2]
    assert error.endswith("check these lines against the page: 8\n")
    assert read(typeset(LINES, 32)) == (0, TEXT, "")


@pytest.mark.parametrize("zoom", [1, 2.6, 5])
def test_its_own_font_is_read_untaught_when_cropped_and_resized(read, zoom):
    KEPT.unlink()
    page = ImageOps.scale(Image.fromarray(dots.render(LINES)), zoom, Image.Resampling.BOX)
    assert read(ImageOps.expand(page, (30, 2, 1, 11), 255)) == (0, TEXT, "")


def test_a_damaged_file_of_typefaces_is_refused(read):
    KEPT.write_bytes(KEPT.read_bytes()[:-9] + bytes(9))
    status, _, error = read(typeset(LINES, 30))
    assert (status, "damaged" in error) == (2, True)


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9)))
def test_blots_are_the_patches_that_a_flood_would_fill(inked):
    blots, unseen = blots_of(inked), set(map(tuple, np.argwhere(inked).tolist()))
    for number, area in enumerate(blots.area):
        patch = [min(unseen)]
        unseen.remove(patch[0])
        for y, x in patch:
            near = unseen & {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            unseen -= near
            patch += near
        assert ({blots.map[pixel] for pixel in patch}, area) == ({number}, len(patch))
    assert not unseen
