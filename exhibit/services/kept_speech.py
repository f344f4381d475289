"""Sentences that have been spoken, kept so that they start at once the next time. Any of them may be lost."""

import shutil
import wave
from contextlib import suppress
from io import BytesIO
from pathlib import Path

FOLDER = "speech"  # in the data folder
MOST_BYTES = 150_000_000  # nearly an hour
LEFT_FREE = 200_000_000  # on the disk, for the records


def is_whole(wav: bytes) -> bool:
    try:
        with wave.open(BytesIO(wav)) as file:
            frames = file.getnframes()
            return 0 < len(file.readframes(frames)) == frames * file.getsampwidth() * file.getnchannels()
    except (wave.Error, EOFError, RuntimeError):
        return False


class KeptSpeech:
    """Past its bound, what has gone unspoken for longest is dropped."""

    def __init__(self, data: Path | None) -> None:
        self._folder = data / FOLDER if data else None

    def find(self, key: str) -> bytes | None:
        wav = b""
        if self._folder:
            with suppress(OSError):
                wav = (path := self._folder / _name(key)).read_bytes()
                path.touch()
        return wav if is_whole(wav) else None  # a power cut may have torn it

    def keep(self, key: str, wav: bytes) -> None:
        if not self._folder:
            return
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            kept = sorted((it.stat().st_mtime, it.stat().st_size, it) for it in self._folder.glob("*.wav"))
            used = sum(size for _, size, _ in kept)
            room = min(MOST_BYTES, used + shutil.disk_usage(self._folder).free - LEFT_FREE) - len(wav)
            for _, size, path in kept:
                if used <= room:
                    break
                path.unlink()
                used -= size
            if used <= room:
                (self._folder / _name(key)).write_bytes(wav)


def _name(key: str) -> str:
    from hashlib import sha256  # which loads OpenSSL, so only a kiosk with Piper has it

    return f"{sha256(key.encode()).hexdigest()[:32]}.wav"
