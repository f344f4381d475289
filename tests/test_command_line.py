"""What every command owes to the shell around it, and what an installed copy must hold."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from assets import FOLDER
from tests.services.recording import full_disk

THESEUS = [sys.executable, "-m", "exhibit"]
ROOT = Path(__file__).parents[1]


@pytest.fixture
def script(tmp_path):
    (tmp_path / "visit.txt").write_text("press go\nstate\nwait 604800\n")
    return tmp_path / "visit.txt"


def test_settings_and_data_may_come_before_the_command(theseus, tmp_path):
    (settings := tmp_path / "settings.toml").write_text('[visit]\nlanguage = "fr"')
    (script := tmp_path / "visit.txt").write_text("press go\nstate")
    status, output, _ = theseus("--config", settings, f"--data={tmp_path}", "play", script)
    assert (status, json.loads(output)["language"]) == (0, "fr")
    assert json.loads(theseus("--data", tmp_path, "report", "--json")[1])["visits"] == 1


def test_a_real_part_that_is_not_there_is_one_line(theseus, tmp_path):
    (settings := tmp_path / "settings.toml").write_text('[buttons]\ndriver = "gpio"\n[gpio]\nchip = 99')
    status, _, errors = theseus("--config", settings, "--data", tmp_path)
    assert (status, errors.count("\n")) == (2, 1) and "real buttons" in errors


def test_a_closed_pipe_is_not_taken_for_no():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*THESEUS, "solve", FOLDER / "mazes/01.txt"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk_is_one_line(tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*THESEUS, "report", "--csv", "--data", tmp_path], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (2, b"theseus: standard output: No space left on device\n")


def test_a_terminal_that_lacks_a_letter_gets_the_rest():
    done = subprocess.run(
        [*THESEUS, "solve", FOLDER / "mazes/01.txt"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "koi8-r"},
    )
    assert done.returncode == 0 and b"5?5" in done.stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_wheel_would_hold_every_module_and_asset():
    """Hatchling packs the listed packages, less what git ignores."""
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    wheel = {
        "packages": ["exhibit", "hardware", "assets"],
        "force-include": {"tests/visits/scripts": "assets/scripts"},
    }
    assert build == {"targets": {"wheel": wheel}}
    files = [
        str(path.relative_to(ROOT))
        for package in build["targets"]["wheel"]["packages"]
        for path in (ROOT / package).rglob("[!.]*")
        if "__pycache__" not in path.parts
    ]
    ignored = subprocess.run(["git", "check-ignore", "--no-index", *files], cwd=ROOT, capture_output=True)
    assert "assets/texts/de.po" in files and (ignored.returncode, ignored.stdout) == (1, b"")


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("solve maze.txt --start A1 --start=B1", "--start"),
        ("--data one report --data other", "--data"),
        ("--config one --config other", "--config"),
        ("play visit.txt --seed 1 --seed 2", "--seed"),
        ("reader render in.txt out.png --scale 2 --scale 3", "--scale"),
        ("reader --data one read page.png --data other", "--data"),
    ],
)
def test_no_option_is_silently_dropped(theseus, line, option):
    assert theseus(*line.split()) == (2, "", f"theseus: {option} is given twice, but takes only one value\n")


def test_a_flag_or_a_list_may_be_repeated(theseus):
    status, output, _ = theseus(
        "solve", FOLDER / "mazes/01.txt", *["--json", "--json", "--goal", "A1", "--goal", "B1"]
    )
    assert (status, json.loads(output)["goals"]) == (0, ["A1", "B1"])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("solve maze.txt --rusn 3", "did you mean --runs?"),
        ("solve maze.txt --bogus", "--help lists them"),
        ("reader read page.png --bogus", "--help lists them"),
        ("slove", "choose from run, solve, "),
    ],
)
def test_a_name_is_suggested_only_if_it_is_near(theseus, line, advice):
    status, _, errors = theseus(*line.split())
    assert status == 2 and advice in errors


@pytest.mark.parametrize(
    "words",
    [
        "circuit wallace --svg out.svg",
        "generate out",
        "strategies out",
        "drawings out",
        "content new out",
        "print out --page label",
        "report --data none --html out.html",
    ],
)
def test_a_full_disk_is_blamed_on_the_file_that_was_being_written(theseus, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    with full_disk():
        status, _, err = theseus(*words.split())
    assert status == 2 and err.startswith("theseus: out") and err.count("\n") == 1
