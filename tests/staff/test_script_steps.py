import json

import pytest


def play(theseus, tmp_path, steps, language="en"):
    (tmp_path / "visit.txt").write_text(f"key on\nwait 1\n{steps}\nstate\n", "utf-8")
    (tmp_path / "settings.toml").write_text(f'[visit]\nlanguage = "{language}"\n')
    return theseus("play", tmp_path / "visit.txt", "--config", tmp_path / "settings.toml")


@pytest.mark.parametrize(("language", "headline"), [("en", "Speed: 3"), ("fr", "Vitesse")])
def test_a_script_names_a_row_in_english_whatever_is_on_screen(theseus, tmp_path, language, headline):
    status, out, _ = play(theseus, tmp_path, "choose settings\nfind The museum's mazes\nfind Speed", language)
    assert status == 0 and json.loads(out)["caption"].startswith(headline)


def test_a_row_that_is_not_there_is_named(theseus, tmp_path):
    status, _, error = play(theseus, tmp_path, "choose Setings")
    assert status == 1 and "line 3" in error and "did you mean settings?" in error
