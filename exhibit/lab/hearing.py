"""How many of Listen's English words a speech recogniser mishears: `python -m exhibit.lab.hearing PIPER_FOLDER`.

It needs `pip install jiwer scipy torch transformers`, and downloads the recogniser.
"""

import random
import sys
import wave
from importlib import import_module
from io import BytesIO

import numpy
from numpy.typing import NDArray

from exhibit.files.catalogues import read_catalogue
from exhibit.host.content import TEMPLATE
from exhibit.services.piper import piper_voice
from exhibit.services.settings import SoundSettings
from exhibit.services.speech import Reciter

RECOGNISER, RATE = "openai/whisper-base", 16_000
CAPTIONS, NOISE_DECIBELS = 20, 5  # below the speech


def captions() -> list[str]:
    """A seeded sample of the captions that have no placeholder."""
    entries = read_catalogue(TEMPLATE).entries
    texts = {it.msgid for it in entries if it.msgctxt == "body" and "{" not in it.msgid}
    return random.Random(0).sample(sorted(texts), CAPTIONS)


def spoken(reciter: Reciter, text: str) -> NDArray[numpy.float32]:
    parts = []
    for utterance in reciter.utterances(text, "en"):
        with wave.open(BytesIO(reciter.recite(utterance))) as file:
            samples = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16) / 32768
            parts.append(import_module("scipy.signal").resample_poly(samples, RATE, file.getframerate()))
    return numpy.concatenate(parts).astype(numpy.float32)


def main(folder: str) -> None:
    if not (voice := piper_voice("en", SoundSettings(piper=folder))):
        sys.exit(f"{folder}: no Piper with an English voice")
    transformers, jiwer = import_module("transformers"), import_module("jiwer")
    processor = transformers.WhisperProcessor.from_pretrained(RECOGNISER)
    model = transformers.WhisperForConditionalGeneration.from_pretrained(RECOGNISER)
    plain, texts, noise = processor.tokenizer.normalize, captions(), numpy.random.default_rng(0)

    def heard(sound: NDArray[numpy.float32], hiss: float) -> str:
        sound = sound + noise.normal(0, hiss * sound.std(), len(sound)).astype(numpy.float32)
        features = processor(sound, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=80)
        return str(plain(processor.batch_decode(tokens, skip_special_tokens=True)[0]))

    written = list(map(plain, texts))
    for name, piper in ((voice.stem, folder), ("espeak-ng", "")):
        reciter = Reciter(SoundSettings(piper=piper), None)
        sounds = [spoken(reciter, text) for text in texts]
        reciter.rest()
        for hall, hiss in (("quiet", 0), ("noise", 10 ** (-NOISE_DECIBELS / 20))):
            found = jiwer.process_words(written, [heard(sound, hiss) for sound in sounds])
            print(f"{name}, {hall}: {found.wer:.1%} of {len(' '.join(written).split())} words", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2] or [SoundSettings().piper])
