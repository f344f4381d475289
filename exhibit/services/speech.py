"""Text into sound: by Piper where it has a voice, and otherwise by espeak-ng."""

import logging
import math
import re
import shutil
import subprocess
import wave
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from time import monotonic

from msgspec import Struct

from exhibit.services.kept_speech import KeptSpeech, is_whole
from exhibit.services.piper import Piper, piper_program, piper_voice
from exhibit.services.settings import SoundSettings

ENGINE = "espeak-ng"
PATIENCE_SECONDS = 10
RETRY_SECONDS = 600  # for which espeak-ng stands in for a Piper voice that has failed
# Both engines take [[this]] for phonemes, and control characters for commands.
PLAIN = {ord("["): "(", ord("]"): ")"} | dict.fromkeys(range(32), " ")
# Not after an initial, nor after a number that may be an ordinal, as in “im 2. Akt”.
SENTENCE_END = re.compile(r"(?<=[.!?…؟।])(?<!\b\w\.)(?<!\b\d\d\.)\s+(?![»”])|(?<=[。！？])(?![.」”])")
log = logging.getLogger(__name__)


class NoVoice(OSError):
    """The engine is there, but does not know the language."""


class Utterance(Struct, frozen=True):
    """What is turned into sound at one go."""

    text: str
    language: str
    voice: Path | None = None  # Piper's


class Reciter:
    """Piper is slow, so it makes a sentence at a time, and each is kept. It is loaded for the first that is not.

    `recite`, `by_piper` and `rest` are for one thread at a time.
    """

    def __init__(self, settings: SoundSettings, data: Path | None) -> None:
        self._settings, self._kept = settings, KeptSpeech(data)
        self._piper: Piper | None = None
        self._failed: dict[Path, float] = {}

    @property
    def has_engine(self) -> bool:
        return bool(shutil.which(ENGINE) or piper_program(self._settings))

    def utterances(self, text: str, language: str) -> list[Utterance]:
        voice = piper_voice(language, self._settings)
        sentences = [" ".join(it.split()) for it in SENTENCE_END.split(text.translate(PLAIN))]
        utterances = [Utterance(it, language, voice) for it in sentences if any(map(str.isalnum, it))]
        return utterances if voice and self._works(voice) and utterances else [Utterance(text, language)]

    def kept(self, utterance: Utterance) -> bytes | None:
        with suppress(OSError):
            return self._kept.find(self._key(utterance, utterance.voice)) if utterance.voice else None
        return None

    def awaits_loading(self, utterance: Utterance) -> bool:
        piper = self._piper
        return bool(utterance.voice) and not (piper and piper.voice == utterance.voice and piper.loaded)

    def recite(self, utterance: Utterance) -> bytes:
        """As the function `recite`."""
        if utterance.voice and self._works(utterance.voice):
            try:
                self._kept.keep(
                    self._key(utterance, utterance.voice),
                    wav := self.by_piper(utterance.text, utterance.voice),
                )
                return wav
            except OSError as error:
                log.warning("Piper failed, so %s speaks: %s", ENGINE, error)
                self._failed[utterance.voice] = monotonic()
                self.rest()
        return self.by_espeak(utterance)

    def by_espeak(self, utterance: Utterance) -> bytes:
        return recite(utterance.text, utterance.language, self._settings)

    def by_piper(self, line: str, voice: Path) -> bytes:
        """Raises OSError if Piper fails."""
        if not (self._piper and self._piper.voice == voice):
            self.rest()
            self._piper = Piper(voice, self._settings)
        if not is_whole(wav := self._piper.recite(line)):
            raise OSError(f"{voice.stem}: it made no sound")
        return wav

    def rest(self) -> None:
        """Give Piper's memory back."""
        if self._piper:
            self._piper.close()
        self._piper = None

    def _works(self, voice: Path) -> bool:
        return monotonic() > self._failed.get(voice, -math.inf) + RETRY_SECONDS

    def _key(self, utterance: Utterance, voice: Path) -> str:
        return f"{voice.name} {voice.stat().st_mtime} {self._settings.words_per_minute} {utterance.text}"


def recite(text: str, language: str, settings: SoundSettings) -> bytes:
    """A WAV file, by espeak-ng. Raises `NoVoice`; or, if the engine is absent or broken, whatever that causes."""
    code = language.lower().replace("_", "-")
    for voice in dict.fromkeys((settings.voices.get(language, code), code, code.partition("-")[0])):
        engine = subprocess.run(
            [ENGINE, "--stdin", "--stdout", "-b", "1", "-s", str(settings.words_per_minute), "-v", voice],
            input=text.translate(PLAIN).encode(),
            capture_output=True,
            timeout=PATIENCE_SECONDS,
        )
        if engine.returncode == 0:
            return with_true_length(engine.stdout)
    raise NoVoice(f"{ENGINE} has no voice for {language}")


def with_true_length(streamed: bytes) -> bytes:
    """Writing to a pipe, the engine cannot know the length, and claims two gigabytes."""
    whole = BytesIO()
    with wave.open(BytesIO(streamed)) as source, wave.open(whole, "wb") as copy:
        copy.setparams(source.getparams())
        copy.writeframes(source.readframes(len(streamed)))
    return whole.getvalue()
