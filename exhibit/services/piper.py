"""The Piper speech engine. It is under the GPL, so it stays a program of its own: a line in, a WAV file out."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Timer

from exhibit.services.settings import SoundSettings

OWN_PACE = 165  # words a minute, about, that its voices speak
PATIENCE_SECONDS, PATIENCE_A_LETTER = 12, 0.07  # enough for a slow computer to load a voice and use it
NICENESS = 5  # it takes every core, and the picture comes first


def piper_program(settings: SoundSettings) -> str | None:
    """In its folder, which may be a Python environment or an unpacked release."""
    places = ("bin/piper", "Scripts/piper.exe", "piper", "piper.exe")
    found = (shutil.which(str(Path(settings.piper, place).absolute())) for place in places)
    return next(filter(None, found), None) if settings.piper else None


def piper_voice(language: str, settings: SoundSettings) -> Path | None:
    """The one that the settings name, or else one of that country, or else any of that language."""
    voices: list[Path] = []
    with suppress(OSError):
        found = Path(settings.piper, "voices").glob("*.onnx") if piper_program(settings) else ()
        voices = sorted(it for it in found if it.with_suffix(".onnx.json").exists())
    if named := settings.voices.get(language):
        return next((voice for voice in voices if voice.stem == named), None)
    code = language.lower().replace("-", "_")
    starts = f"{code}-", f"{code.partition('_')[0]}_"
    return next((it for start in starts for it in voices if it.name.lower().startswith(start)), None)


class Piper:
    """One voice, which takes seconds to load. It ends by itself when its input does."""

    def __init__(self, voice: Path, settings: SoundSettings) -> None:
        self.voice, self.loaded = voice, False
        self._folder = Path(tempfile.mkdtemp(prefix="theseus-speech-"))
        self._folder.rmdir()  # it stands only while a sentence is made, so that a kill leaves nothing
        length = max(0.5, OWN_PACE / settings.words_per_minute)
        options = "--model", str(voice), "--output_dir", str(self._folder), "--length_scale", f"{length:.2f}"
        self._process = subprocess.Popen(
            [piper_program(settings) or "piper", *options],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONUTF8": "1"},
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, NICENESS)

    def recite(self, line: str) -> bytes:
        """A WAV file. Raises OSError, with Piper's last words, if it ends or hangs."""
        assert self._process.stdin and self._process.stdout
        watch = Timer(PATIENCE_SECONDS + PATIENCE_A_LETTER * len(line), self._process.kill)
        watch.daemon = True
        self._folder.mkdir(mode=0o700, exist_ok=True)
        watch.start()
        try:
            with suppress(BrokenPipeError):
                self._process.stdin.write(f"{line}\n".encode())
            said = b"it gave no answer"
            for said in self._process.stdout:
                if said.rstrip().endswith(b".wav") and (made := next(self._folder.glob("*.wav"), None)):
                    self.loaded = True
                    return made.read_bytes()
            raise OSError(f"{self.voice.stem}: {said.decode(errors='replace').strip()[:200]}")
        finally:
            watch.cancel()
            shutil.rmtree(self._folder, ignore_errors=True)

    def close(self) -> None:
        with self._process:
            self._process.kill()
