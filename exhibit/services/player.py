"""The process that makes sounds and speech. It reads `AudioMessage`s, writes `Condition`s, and ends with its pipe.

A thread would not do: pygame holds Python's global lock while it opens a device, however long that takes.
"""

import logging
import math
import os
import pickle
import signal
import sys
from collections import deque
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from time import monotonic
from typing import BinaryIO

from exhibit.core.commands import Doze, Play, SetVolume
from exhibit.core.faults import Fault
from exhibit.services.audio import SILENCE, AudioMessage, Condition, Say
from exhibit.services.settings import SoundSettings
from exhibit.services.speech import NoVoice, Reciter, Utterance
from exhibit.services.worker import Worker
from hardware.causes import Cause

LOOK_SECONDS = 2
PICTURE_SECONDS = 1  # from waking until HDMI, which carries sound only with a picture, is opened
WAKING_SECONDS = 15  # in which a monitor's sound may come back before it is missed
BREATH_SECONDS = 0.15  # between sentences
REST_SECONDS = 600  # with nothing new to say, after which Piper is unloaded


class Player:
    def __init__(self, settings: SoundSettings, data: Path | None) -> None:
        from exhibit.services.mixer import Mixer  # SDL reads its environment, which `main` has now set

        self.inbox: Queue[AudioMessage | None] = Queue(64)
        self._reciter, self._mixer = Reciter(settings, data), Mixer(settings.device)
        self._engine: Worker[bytes] = Worker("speech", lambda: self.inbox.put(None))
        self._stopgap: Worker[bytes] = Worker("stopgap speech", lambda: self.inbox.put(None))
        self._hurried: Utterance | None = None
        self._saying: Say | None = None
        self._unsaid: deque[Utterance] = deque()  # of that, after the utterance that is being heard
        self._ready: dict[Utterance, bytes] = {}
        self._reciting: Utterance | None = None
        self._ends = self._rests = math.inf
        self._finished = (0, False)
        self._look = self._woke = -math.inf
        self._asleep = self._has_device = self._has_engine = self._engine_fails = False
        self._voiceless: set[str] = set()

    def serve(self, news: BinaryIO) -> None:
        told = None
        while True:
            self._tick(monotonic())
            if (condition := Condition(self._faults(), *self._finished)) != told:
                news.write(pickle.dumps(told := condition))
            wait = min(self._look, self._ends, self._rests) - monotonic()
            try:
                self._obey(self.inbox.get(timeout=max(wait, 0) if wait < math.inf else None))
            except Empty:
                continue

    def _obey(self, message: AudioMessage | None) -> None:
        if self._asleep and isinstance(message, Play | Say):  # the press that wakes comes before its `Doze`
            self._mixer.open(monitor_on=False)
            self._look = monotonic() + LOOK_SECONDS
        match message:
            case Play(sound, starts) if self._mixer.is_open:
                self._mixer.play(sound, starts)
            case SetVolume(level):
                self._mixer.set_volume(level)
            case Doze(asleep):
                if self._asleep and not asleep:
                    self._woke = monotonic()
                self._asleep, self._look = asleep, -math.inf
            case Say(text=text, language=language):
                self._mixer.hush()
                self._saying, self._ends = message if text else None, math.inf
                self._unsaid = deque(self._reciter.utterances(text, language) if text else ())
                self._ready = {it: wav for it in self._unsaid if (wav := self._reciter.kept(it))}

    def _tick(self, now: float) -> None:
        if now >= self._look:
            self._has_engine = self._reciter.has_engine
            self._look_for_device(now)
        awaited = self._has_device and not self._asleep  # if it is not open, it is expected back
        if not (self._mixer.is_open or awaited) or (now >= self._ends and not self._unsaid):
            self._finish(aloud=self._mixer.is_open)
        if now >= self._ends:
            self._ends = math.inf
        if (outcome := self._engine.take()) is not None:
            self._hear(outcome, now)
        if isinstance(wav := self._stopgap.take(), bytes) and self._hurried and self._hurried in self._unsaid:
            self._ready.setdefault(self._hurried, wav)
        if self._mixer.is_open:
            self._go_on(now)
        if now >= self._rests:
            self._rests = math.inf
            self._reciter.rest()

    def _go_on(self, now: float) -> None:
        """The later utterances are made while the first is heard. Nobody waits for Piper to load: espeak-ng fills in."""
        if self._ends == math.inf and self._unsaid and (wav := self._ready.get(self._unsaid[0])):
            self._unsaid.popleft()
            self._ends = now + self._mixer.say(wav) + BREATH_SECONDS * bool(self._unsaid)
        if self._engine.idle and (
            utterance := next((it for it in self._unsaid if it not in self._ready), None)
        ):
            self._reciting, self._rests = utterance, math.inf
            self._engine.start(lambda: self._reciter.recite(utterance))
        due = self._unsaid[0] if self._unsaid and self._ends == math.inf else None
        if due and due is not self._hurried and self._stopgap.idle and self._reciter.awaits_loading(due):
            self._hurried = due
            self._stopgap.start(lambda: self._reciter.by_espeak(due))

    def _look_for_device(self, now: float) -> None:
        """A sleeping monitor may take its sound away, so none is missed until it has had time to wake."""
        waking = now < self._woke + WAKING_SECONDS
        self._look = now + (PICTURE_SECONDS if waking else LOOK_SECONDS)
        if not self._asleep:
            opened = self._mixer.open(monitor_on=now >= self._woke + PICTURE_SECONDS)
            self._has_device = opened or (waking and self._has_device)
        elif not self._mixer.busy:
            self._mixer.close()
            self._look = math.inf

    def _hear(self, outcome: bytes | Exception, now: float) -> None:
        assert self._reciting
        self._engine_fails = not isinstance(outcome, bytes | NoVoice)
        self._voiceless.discard(self._reciting.language)
        if isinstance(outcome, NoVoice):
            self._voiceless.add(self._reciting.language)
        self._rests = now + REST_SECONDS
        if self._reciting in self._unsaid:
            if isinstance(outcome, bytes):
                self._ready[self._reciting] = outcome
            else:
                self._finish(aloud=False)

    def _finish(self, aloud: bool) -> None:
        if self._saying:
            self._finished = (self._saying.number, aloud)
        self._saying, self._ends = None, math.inf
        self._unsaid, self._ready = deque(), {}

    def _faults(self) -> frozenset[Fault]:
        if not self._has_device:
            return frozenset({Fault(Cause.NO_SOUND)}) if self._has_engine else SILENCE
        if self._engine_fails or not self._has_engine:
            return frozenset({Fault(Cause.NO_SPEECH)})
        return frozenset(Fault(Cause.NO_SPEECH, language) for language in self._voiceless)


def relay(inbox: Queue[AudioMessage | None]) -> None:
    try:
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        os._exit(0)
    except Exception:
        logging.exception("the sound process cannot read its orders")
        os._exit(1)


def main() -> None:
    # Only our own words get out: ALSA would write a page of complaints at each look for a device.
    news, sys.stderr = os.fdopen(os.dup(1), "wb", buffering=0), os.fdopen(os.dup(2), "w", buffering=1)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a service's stop reaches us too; the exhibit ends us
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1", OPENBLAS_NUM_THREADS="1")
    try:
        player = Player(*pickle.load(sys.stdin.buffer))
        Thread(target=relay, args=(player.inbox,), daemon=True).start()
        player.serve(news)
    except (EOFError, BrokenPipeError):
        os._exit(0)  # the exhibit has gone
    except Exception:
        logging.exception("the sound process failed")
        os._exit(1)  # a tidy exit would wait for the device, and for the thread that reads


if __name__ == "__main__":
    main()
