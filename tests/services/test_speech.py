"""Listen by Piper. A small program that keeps Piper's manners stands in for it, and notes what it is asked."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from exhibit.core.commands import SetVolume, Speak
from exhibit.core.events import Spoken
from exhibit.lab.check import computer
from exhibit.lab.check.line import CheckOutcome
from exhibit.services import kept_speech, piper, speech
from exhibit.services.audio import Audio
from exhibit.services.kept_speech import KeptSpeech
from exhibit.services.settings import SoundSettings
from exhibit.services.speech import ENGINE, Reciter, recite
from tests.services.turning import Loop

needs_espeak = pytest.mark.skipif(not shutil.which(ENGINE), reason=f"{ENGINE} is not installed")
STAND_IN = f"""#!{sys.executable}
import os, pathlib, sys, time, wave
options = dict(zip(sys.argv[1::2], sys.argv[2::2]))
voice = pathlib.Path(options["--model"])
asked = open(voice.parents[1] / "asked", "a", buffering=1)
print("load", voice.stem, options["--length_scale"], file=asked)
for line in sys.stdin:
    print(line.strip(), file=asked)
    if voice.read_text() == "broken":
        sys.exit("the model is damaged")
    if voice.read_text() == "hangs":
        time.sleep(60)
    with wave.open(path := os.path.join(options["--output_dir"], "1.wav"), "wb") as wav:
        wav.setparams((1, 2, 44100, 0, "NONE", ""))
        wav.writeframes((1000 * len(line.strip())).to_bytes(2, "little") * 4000)
    print("INFO:__main__:Wrote", path, file=sys.stderr, flush=True)
"""


class Installed:
    def __init__(self, folder):
        self.folder, self.data = folder / "piper", folder / "data"
        for made in (self.folder / "bin", self.folder / "voices", self.data):
            made.mkdir(parents=True)
        (self.folder / "bin/piper").write_text(STAND_IN)
        (self.folder / "bin/piper").chmod(0o755)
        (self.folder / "asked").touch()
        self.reciters = []
        self.add("en_US-one-medium")

    def add(self, name, manner=""):
        (self.folder / f"voices/{name}.onnx").write_text(manner)
        (self.folder / f"voices/{name}.onnx.json").write_text("{}")

    def settings(self, **others):
        return SoundSettings(piper=str(self.folder), **others)

    def reciter(self, **others):
        self.reciters.append(Reciter(self.settings(**others), self.data))
        return self.reciters[-1]

    @property
    def asked(self):
        return (self.folder / "asked").read_text().splitlines()


@pytest.fixture
def installed(tmp_path):
    yield (found := Installed(tmp_path))
    for reciter in found.reciters:
        reciter.rest()


def say(reciter, text, language="en"):
    return [
        reciter.kept(utterance) or reciter.recite(utterance)
        for utterance in reciter.utterances(text, language)
    ]


def test_piper_is_loaded_once_and_only_for_what_has_not_been_said(installed):
    first = say(installed.reciter(), "Bump! It turns.")
    assert installed.asked == ["load en_US-one-medium 1.00", "Bump!", "It turns."]
    after_a_restart = installed.reciter()
    assert say(after_a_restart, "It turns. Bump!") == first[::-1]
    assert len(installed.asked) == 3
    say(after_a_restart, "Bump! The goal.")
    assert installed.asked[3:] == ["load en_US-one-medium 1.00", "The goal."]


def test_another_pace_is_spoken_afresh(installed):
    say(installed.reciter(), "Bump!")
    say(installed.reciter(words_per_minute=110), "Bump!")
    assert installed.asked[2:] == ["load en_US-one-medium 1.50", "Bump!"]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Go. It is on C3. Why?", ["Go.", "It is on C3.", "Why?"]),
        ("Claude E. Shannon im 2. Akt, am 12. Mai.", ["Claude E. Shannon im 2. Akt, am 12. Mai."]),
        ("« Oui ! » dit-il. … 0.5", ["« Oui ! » dit-il.", "0.5"]),
        ("迷路です。押して！.", ["迷路です。", "押して！."]),
        ("[[h@l'oU]]\n--model\u2028x", ["((h@l'oU)) --model x"]),
    ],
)
def test_piper_is_given_whole_sentences_as_plain_text(installed, text, sentences):
    assert [utterance.text for utterance in installed.reciter().utterances(text, "en")] == sentences


@pytest.mark.parametrize(
    ("language", "named", "voice"),
    [
        ("pt_PT", {}, "pt_PT-b-medium"),
        ("pt", {}, "pt_BR-a-medium"),
        ("en-GB", {}, "en_US-one-medium"),
        ("pt", {"pt": "pt_PT-b-medium"}, "pt_PT-b-medium"),
        ("en", {"en": "en-us"}, None),
        ("nl", {}, None),
    ],
)
def test_a_language_finds_its_voice_unless_the_settings_name_one(installed, language, named, voice):
    installed.add("pt_BR-a-medium")
    installed.add("pt_PT-b-medium")
    (installed.folder / "voices/nl_NL-half-fetched.onnx").touch()
    (utterance,) = installed.reciter(voices=named).utterances("Olá", language)
    assert (utterance.voice and utterance.voice.stem) == voice


def test_one_voice_is_in_memory_at_a_time_and_none_at_rest(installed):
    def running():
        return [it for it in psutil.Process().children() if str(installed.folder) in " ".join(it.cmdline())]

    installed.add("de_DE-two-medium")
    say(reciter := installed.reciter(), "Bump!")
    say(reciter, "Bums!", "de")
    assert len(running()) == 1
    reciter.rest()
    assert not running()


@needs_espeak
@pytest.mark.parametrize("manner", ["broken", "hangs"])
def test_espeak_stands_in_for_a_piper_that_fails_until_it_is_tried_again(installed, monkeypatch, manner):
    installed.add("en_US-one-medium", manner)
    reciter, espeak = installed.reciter(), [recite("Bump!", "en", SoundSettings())]
    with monkeypatch.context() as impatient:
        impatient.setattr(piper, "PATIENCE_SECONDS", 0.5 if manner == "hangs" else 30)
        assert say(reciter, "Bump!") == espeak
    installed.add("en_US-one-medium")
    assert say(reciter, "Bump!") == espeak
    monkeypatch.setattr(speech, "RETRY_SECONDS", 0)
    assert say(reciter, "Bump!") != espeak


def test_what_is_kept_stays_in_its_bound_and_the_longest_unspoken_goes(installed, monkeypatch):
    (wav,) = say(installed.reciter(), "Bump!")
    shutil.rmtree(folder := installed.data / "speech")
    monkeypatch.setattr(kept_speech, "MOST_BYTES", 3 * len(wav))
    kept = KeptSpeech(installed.data)
    for age, key in enumerate("abc"):
        kept.keep(key, wav)
        os.utime(max(folder.iterdir(), key=lambda path: path.stat().st_mtime), (age, age))
    kept.find("a")
    kept.keep("d", wav)
    assert [key for key in "abcd" if kept.find(key)] == ["a", "c", "d"]
    monkeypatch.setattr(kept_speech, "LEFT_FREE", 10**18)
    kept.keep("e", wav)
    assert not list(folder.iterdir()), "the records need the room"


def test_a_torn_file_or_a_folder_that_cannot_be_written_costs_only_time(installed):
    whole = say(reciter := installed.reciter(), "Bump!")
    (path,) = (installed.data / "speech").iterdir()
    path.write_bytes(whole[0][:2000])
    assert say(reciter, "Bump!") == whole
    shutil.rmtree(path.parent)
    path.parent.touch()
    assert say(reciter, "Bump!") == whole


@pytest.fixture
def playing(installed, tmp_path, monkeypatch):
    """Has the real player say a text to its end."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "speaker"))
    loop = Loop()

    def play(text):
        loop.host(Audio(installed.settings(), loop.wake, installed.data)).tell(SetVolume(10))
        loop.until(lambda: loop.part._player)
        loop.tell(Speak(text, "en"))
        loop.until(lambda: Spoken() in loop.events)
        return loop

    yield play
    loop.part.close()


def test_the_sentences_are_heard_whole_and_in_order_and_then_it_is_spoken(
    installed, playing, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))  # so that espeak-ng cannot fill in
    say(installed.reciter(), "Kept.")
    loop, speaker = playing("Go! Kept. The last."), tmp_path / "speaker"
    levels = [(1000 * letters).to_bytes(2, "little") * 2000 for letters in (3, 5, 9)]
    loop.until(lambda: levels[-1] in speaker.read_bytes())
    places = [speaker.read_bytes().index(level) for level in levels]
    assert places == sorted(places) and installed.asked.count("Kept.") == 1 and not loop.troubles


@needs_espeak
def test_nobody_waits_for_piper_to_load(installed, playing, tmp_path):
    installed.add("en_US-one-medium", "hangs")
    loop = playing("Go!")
    (loading,) = psutil.Process(loop.part._player.pid).children()
    loading.kill()
    assert any((tmp_path / "speaker").read_bytes()) and not loop.troubles


@needs_espeak
def test_the_check_says_which_engine_speaks_each_language_and_why_piper_does_not(installed):
    def line():
        return computer.speech(installed.settings(), ["en", "de"], CheckOutcome.FAILED)

    assert f"Piper speaks en (en_US-one-medium); {ENGINE} speaks de" in str(line())
    installed.add("en_US-one-medium", "broken")
    assert "the model is damaged" in str(line())


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_installer_keeps_only_voices_with_the_right_checksum_and_goes_on(tmp_path):
    for name in ("good", "changed"):
        (tmp_path / name).mkdir()
        for suffix in (".onnx", ".onnx.json"):
            (tmp_path / name / f"{name}{suffix}").write_text(
                "other" if name + suffix == "changed.onnx" else "voice"
            )
    (kept := tmp_path / "piper/voices").mkdir(parents=True)
    right = hashlib.sha256(b"voice").hexdigest()
    voices = " ".join(f'"{name}/{name}\n {right}\n {right}"' for name in ("absent", "changed", "good"))
    script = f'set -euo pipefail; home=$PWD; . "$0"; voices_from=file://$PWD spare_megabytes=0 voices=({voices}); fetch_voices'
    source = Path(__file__).parents[2] / "systemd/voices.sh"
    done = subprocess.run(
        ["bash", "-c", script, source], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert sorted(path.name for path in kept.iterdir()) == [
        "changed.onnx.json",
        "good.onnx",
        "good.onnx.json",
    ]
    assert [line.split()[2] for line in done.stdout.splitlines()] == ["absent", "changed"]
