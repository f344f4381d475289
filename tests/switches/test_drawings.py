import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

DRAWINGS = Path(__file__).parents[2] / "docs" / "technician" / "drawings"


@pytest.fixture
def draw(theseus, tmp_path):
    def call(settings="", *args):
        (tmp_path / "settings.toml").write_text(settings)
        status, _, error = theseus(
            "drawings", tmp_path / "out", "--config", tmp_path / "settings.toml", *args
        )
        assert status == 0, error
        return files(tmp_path / "out")

    return call


def files(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def words(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind("{*}text")]


def test_the_guide_shows_the_default_settings(draw):
    assert files(DRAWINGS) == draw(), "run: theseus drawings docs/technician/drawings"


def test_every_pin_in_the_table_is_in_a_diagram(draw):
    drawn = draw()
    table = re.findall(r"^\| (\d+) \|", drawn.pop("pins.md"), re.MULTILINE)
    assert len(table) == len(set(table)) == 24
    assert {word for svg in drawn.values() for word in words(svg) if word.startswith("GPIO")} == {
        f"GPIO {pin}" for pin in table
    }


def test_only_the_real_parts_are_wired_and_as_the_settings_say(draw):
    drawn = draw('[buttons]\ndriver = "gpio"\nup = 21\n')
    assert drawn.keys() == {"pins.md", "board.svg", "wiring-buttons.svg"}
    assert "| 21 | 40 | `buttons.up` |" in drawn["pins.md"]
    assert "GPIO 21" in words(drawn["wiring-buttons.svg"])
    assert "Up" not in words(drawn["wiring-buttons.svg"])


def test_the_reference_cabinet_is_not_given_another_cabinets_pieces_and_circuits(draw, theseus, tmp_path):
    drawn = draw('[cabinet]\nbuild = "reference"\n')
    assert drawn.keys() == {"pins.md"}
    assert "| 24 | 18 | `finger.pins.supply` |" in drawn["pins.md"]
    status, _, error = theseus("drawings", tmp_path, "--config", tmp_path / "settings.toml", "--pitch", "80")
    assert (status, "a cabinet of your own" in error) == (2, True)


def test_a_grbl_plotter_has_no_step_pins(draw):
    drawn = draw('[finger]\ndriver = "grbl"\n')
    assert "step_a" not in drawn["pins.md"]
    assert "Motor A" not in words(drawn["wiring-finger.svg"])


@pytest.mark.parametrize(("pitch", "sizes"), [(20, {"100", "14", "6"}), (87.5, {"437.5", "81.5", "73.5"})])
def test_the_board_follows_the_pitch_but_the_pieces_stay_too_long_to_swallow(draw, pitch, sizes):
    shown = words(draw("", "--pitch", pitch)["board.svg"])
    assert sizes <= set(shown)
    assert shown.count("70") == 2


@pytest.mark.parametrize("pitch", ["0", "nan", "201"])
def test_an_impossible_pitch_is_refused(theseus, tmp_path, pitch):
    status, _, error = theseus("drawings", tmp_path / "out", "--pitch", pitch)
    assert status == 2 and "--pitch" in error
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_made_is_named(theseus, tmp_path):
    (tmp_path / "file").touch()
    status, _, error = theseus("drawings", tmp_path / "file" / "out")
    assert status == 2 and "file/out" in error


def test_the_settings_in_the_guide_are_good_stage_by_stage(draw):
    guide = (DRAWINGS.parent / "building.md").read_text(encoding="utf-8")
    first, no_chips, second, third = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    assert "74HC165" not in draw(no_chips)["wiring-buttons.svg"]
    assert draw(first + second + third) == files(DRAWINGS)


def test_the_two_motors_share_no_coil(draw):
    ends = [word for word in words(draw()["wiring-finger.svg"]) if "coil" in word.lower()]
    assert len(ends) == len(set(ends)) == 8
