"""The technician's file."""

import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from exhibit.files.errors import BadInput
from exhibit.files.toml import names
from exhibit.host.settings import Settings, load
from exhibit.lab import reference


def settings(tmp_path, text):
    path = tmp_path / "settings.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load(path)


def test_the_example_and_the_manual_are_up_to_date():
    assert reference.EXAMPLE.read_text("utf-8") == reference.example(), "run python -m exhibit.lab.reference"
    assert reference.PAGE.read_text("utf-8") == reference.page()


def test_the_example_offers_a_list_only_where_one_is_taken():
    allowed = {row[0]: row[2] for _, _, rows in reference.tables() for row in rows}
    assert (allowed["pin"], allowed["machines"]) == ("", 'a list or "all"')


def test_the_example_with_every_line_in_force_is_the_defaults(tmp_path):
    uncommented = re.sub(r"^# (\w+ = )", r"\1", reference.example(), flags=re.MULTILINE)
    assert "\nspeed = 3\n" in uncommented
    assert settings(tmp_path, uncommented) == Settings()


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    assert settings(tmp_path, "\ufeff[visit]\r\nvolume = 2 \r\n").visit.volume == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[visit]\nvolme = 3", "visit.volme: no such setting; did you mean visit.volume?"),
        ("volume = 3", "did you mean visit.volume?"),
        ("[fingers]\nspeed = 3", "did you mean finger?"),
        ("[finger.pins]\npermitt = 17", "did you mean finger.pins.permit?"),
        ("[visit]\nvolume = 11", "visit.volume: 11 is not allowed; write a whole number from 0 to 10"),
        ("[visit]\nvolume = 'loud'", 'visit.volume: "loud" is not allowed; write a whole number'),
        ("[visit]\nhours = '9 to 5'", "visit.hours"),
        ("[visit]\nmachines = ['walace']", "no machine is called 'walace'"),
        ("[visit]\nlanguage = 'xx'", "no language 'xx'"),
        ("[finger]\nspeed = nan", "finger.speed"),
        ("[visit\n", "line 1"),
        ("[visit]\nhours = 9am-5pm", "line 2: hours = 9am-5pm: write name = value"),
        ("[my visit]\n", "with no spaces"),
        ('[content]\nfolder = "one\n\ntwo"', 'put """ at both ends'),
        ("[visit]\nlanguage = “de”", "straight quotes"),
        ("[visit]\nvolume = 1\nvolume = 2\n", "line 3: volume = 2: this is given twice"),
        ("[visit]\n[screen]\n[visit]\n", "line 3: [visit]: this is given twice; put its lines under"),
        ('[content]\nfolder = "C:\\museum"', "write / or"),
        ("[visit]\nvolume = " + "9" * 5000, "thousands of digits"),
        ("[visit]\ncolour = 3", "visit.colour: no such setting; choose from language, "),
        ("driver = 'gpio'", "did you mean buttons.driver or lamps.driver or board.driver or finger.driver?"),
        ("visit.speed\xa0= 3", "no-break space"),
        ("visit = 3", "write [visit] alone on a line"),
        ("[hub]\naddress = 'https://hub'", 'write the hub, as "HOST"'),
        ("[visit]\nclosed = ['Funday']", 'write the days as ["Monday"'),
        ("[finger]\ndriver = 'GRBL'", 'finger.driver: "GRBL" is not allowed; write "grbl" or'),
        pytest.param("x = " + "[" * 5000, "too many brackets", id="nested without end"),
        (
            "[buttons]\ndriver='gpio'\ngo=26\n[finger]\ndriver='stepdir'",
            "GPIO 26 is given to both buttons go and finger",
        ),
        ("[visit]".encode("utf-16"), "not UTF-8"),
        ("#" * 2**21, "larger than 1 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(BadInput, match=r"settings\.toml: ") as error:
        settings(tmp_path, text)
    assert message in str(error.value)


@pytest.mark.parametrize("value", ["-7", "1e99", "'? ?'", "true", "[[1]]", "{ en = '?' }", "10:00:00"])
def test_no_refusal_shows_a_pattern_or_a_type(tmp_path, value):
    refused = 0
    for name in names(Settings):
        try:
            settings(tmp_path, f"{name} = {value}")
        except BadInput as error:
            refused += 1
            message = str(error).partition("settings.toml: ")[2]
            assert not re.search(r"[`^$\\]|Expected|regex|\b(int|str|float|bool|array|object)\b", message)
            assert re.search("write |choose from", message) and "the manual" not in message
    assert refused > 70


@pytest.mark.parametrize(
    ("meant", "typed"),
    [
        ("09:00-17:00", "9am-5pm|9.00-17.00|9-17|9:00 – 17:00|9 a.m. to 5 p.m.|9-5PM|9am-5|0900-1700|9h-17h"),
        ("09:30-17:00", "von 9.30 bis 17 Uhr|de 9h30 à 17h|from 9:30 until 17:00| 09:30-17:00 "),
        ("13:00-17:00", "1-5pm|1pm-5|13-17"),
        ("12:00-00:00", "noon-midnight|12pm-12am"),
        ("18:00-02:00", "18:00-2:00|6pm-2am|6pm-2|18-2"),
        ("10:00-05:00", "10am-5am|10:00am-5:00am"),
        ("10:00-00:00", "10:00-00:00"),
        ("22:00-05:00", "22:00-05:00"),
        ("10:00-12:00", "10-12|10am-noon"),
        ("always", "Always|24/7"),
    ],
)
def test_hours_are_read_as_people_type_them(tmp_path, meant, typed):
    for hours in typed.split("|"):
        assert settings(tmp_path, f"visit.hours = '{hours}'").visit.hours == meant, hours


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("10:00-5:00", '"10:00am-5:00pm" or "10:00am-5:00am"'),
        ("10:00-05:00", '"10:00am-5:00pm" or "10:00am-5:00am"'),
        ("09:30-04:30", '"9:30am-4:30pm" or "9:30am-4:30am"'),
        ("9-5", '"9:00am-5:00pm" or "9:00am-5:00am"'),
        ("2:00-5:00", '"2:00pm-5:00pm" or "2:00am-5:00am"'),
        ("9-10pm", '"9:00pm-10:00pm" or "9:00am-10:00pm"'),
        ("10-midnight", '"10:00pm-12:00am" or "10:00am-12:00am"'),
        ("11:00-10:00", '"11:00am-10:00pm" or "11:00am-10:00am"'),
        *((typed, "9am-5pm") for typed in ("", "9", "9-25", "24-3", "9:75-17", "9am-17am", "9-12, 14-17")),
    ],
)
def test_hours_are_never_guessed(tmp_path, typed, advice):
    with pytest.raises(BadInput, match=advice):
        settings(tmp_path, f"visit.hours = '{typed}'")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("['Monday', 'TUES', 'Thurs.']", "mon tue thu"),
        ("'Mondays and Fridays'", "mon fri"),
        ("['Sat-Mon']", "sat sun mon"),
        ("['Montag, mardi', 'miércoles']", "mon tue wed"),
        ("''", ""),
    ],
)
def test_days_are_read_as_people_type_them(tmp_path, typed, meant):
    assert settings(tmp_path, f"visit.closed = {typed}").visit.closed == tuple(meant.split())


def test_a_real_part_with_no_pins_stops_the_exhibit_and_never_turns_virtual(theseus, tmp_path):
    settings(tmp_path, "[board]\ndriver = 'gpio'\n[gpio]\nchip = 99")
    status, _, error = theseus("run", "--config", tmp_path / "settings.toml", "--data", tmp_path)
    assert status == 2 and "real board: there is no /dev/gpiochip99" in error


def test_shannon_may_be_listed_and_a_language_repeated(visit):
    on = visit(visit={"machines": ["shannon", "dice", "dice"], "languages": ["en", "en", "de"]})
    on.press("language", "back")
    assert (on.state()["language"], on.state()["scene"]) == ("de", "menu")


def test_each_setting_of_the_first_release_is_read_as_it_was_written():
    def values(table, within=""):
        for name, it in table.items():
            yield from values(it, f"{within}{name}.") if isinstance(it, dict) else [(within + name, it)]

    path = Path(__file__).parent / "settings-1.0.toml"
    written = dict(values(tomllib.loads(path.read_text()))) | {"content.folder": str(path.parent / "ours")}
    read = dict(values(msgspec.json.decode(msgspec.json.encode(load(path)))))
    assert {name: read[name] for name in written} == written
