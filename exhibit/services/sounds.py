"""The exhibit's sounds, computed. Nearly all are things being struck, which ring at their own pitches."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

import numpy as np
from numpy.typing import NDArray

from exhibit.core.commands import Sound

RATE = 44100
VOLLEY = 0.6
Wave = NDArray[np.float64]
Mode = tuple[float, float, float]  # hertz, strength, seconds to fall to 1/e
HISS = RATE // 100  # samples, after which none is left

ARMATURE = ((410, 0.35, 0.009), (1130, 0.6, 0.006), (2350, 1, 0.004), (3900, 0.8, 0.003), (6100, 0.5, 0.002))
CONTACT = ((3100, 0.6, 0.002), (5200, 1, 0.0015), (7900, 0.6, 0.001))
PARTITION = ((150, 1, 0.035), (315, 0.9, 0.025), (590, 0.7, 0.016), (1080, 0.45, 0.01), (2100, 0.2, 0.005))
DIE = ((1250, 0.5, 0.006), (2600, 1, 0.004), (4300, 0.7, 0.003), (330, 0.3, 0.012))
# A steel gong's overtones are not harmonics, and each is a close pair whose beating makes it shimmer.
GONG = ((1, 1, 0.75), (2.63, 0.7, 0.4), (4.78, 0.4, 0.2), (7.34, 0.2, 0.09), (10.2, 0.1, 0.04))


def strike(modes: Iterable[Mode], random: Random, tuning: float = 1, noise: float = 0.5) -> Wave:
    """The modes dying away, after the brief hiss of the blow itself."""
    modes = tuple(modes)
    time = np.arange(int(RATE * 6 * max(decay for *_, decay in modes))) / RATE
    wave = np.zeros_like(time)
    blow = time[:HISS]
    wave[:HISS] = np.exp(-blow / 0.0008) * [random.gauss(0, noise) for _ in blow]
    for hertz, strength, decay in modes:
        wave += strength * np.sin(2 * np.pi * hertz * tuning * time) * np.exp(-time / decay)
    return wave


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Each wave starts at its own time, in seconds."""
    placed = [(int(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole


def relay(random: Random) -> Wave:
    """The contacts meet, the armature hits the core, and the contacts bounce. No two relays are alike."""
    tuning, travel = random.uniform(0.86, 1.16), random.uniform(0.004, 0.008)
    bounces = accumulate(random.uniform(0.0015, 0.004) for _ in range(3))
    return mix(
        (0, 0.35 * strike(CONTACT, random, tuning)),
        (travel, strike(ARMATURE, random, tuning, noise=1.2)),
        *(
            (travel + start, 0.4 * 0.55**n * strike(CONTACT, random, tuning))
            for n, start in enumerate(bounces)
        ),
    )


def bump(random: Random) -> Wave:
    return strike(PARTITION, random, random.uniform(0.94, 1.06))


def bell(random: Random) -> Wave:
    """An electric bell: the clapper trembles against the gong, which then rings on."""
    pairs = [(ratio * split, strength, decay) for ratio, strength, decay in GONG for split in (1, 1.004)]
    gong = strike(pairs, random, tuning=1180, noise=1)
    blows = np.zeros(len(gong) + RATE // 2)
    for n in range(11):
        start = int(RATE * (n / 21 + random.uniform(0, 0.003)))
        blows[start : start + len(gong)] += random.uniform(0.7, 1) * gong
    return blows


def bar(hertz: float, random: Random, decay: float) -> Wave:
    """A marimba's bar, tuned so that its overtones are 4 and 10 times its pitch."""
    return strike(((1, 1, decay), (4, 0.25, decay / 3), (10, 0.05, decay / 8)), random, hertz, noise=0.03)


def press(random: Random) -> Wave:
    return bar(880, random, 0.02)


def yes(random: Random) -> Wave:
    return mix((0, bar(659, random, 0.1)), (0.11, bar(988, random, 0.16)))


def warning(random: Random) -> Wave:
    return mix(*((0.28 * n, bar(hertz, random, 0.18)) for n, hertz in enumerate((784, 622, 784, 622))))


def dice(random: Random) -> Wave:
    """Bounces that come sooner and softer."""
    starts = accumulate((0.09 * 0.8**n * random.uniform(0.6, 1.3) for n in range(1, 9)), initial=0.0)
    knocks = [0.8**n * strike(DIE, random, random.uniform(0.85, 1.2)) for n in range(9)]
    return mix(*zip(starts, knocks, strict=True))


# How each is made, its peak, and how many different takes there are.
RECIPES = {
    Sound.CLICK: (relay, 0.45, 12),
    Sound.BUMP: (bump, 0.6, 4),
    Sound.BELL: (bell, 0.6, 1),
    Sound.PRESS: (press, 0.25, 1),
    Sound.YES: (yes, 0.4, 1),
    Sound.WARNING: (warning, 0.55, 1),
    Sound.DICE: (dice, 0.45, 4),
}


def takes(sound: Sound) -> list[bytes]:
    """As 16-bit mono samples at `RATE`."""
    make, peak, count = RECIPES[sound]
    waves = [make(Random(seed)) for seed in range(count)]
    return [(wave * (32767 * peak / np.abs(wave).max())).astype(np.int16).tobytes() for wave in waves]


def volley(samples: Sequence[bytes], starts: Sequence[float]) -> bytes:
    """Each of these takes from its own time, in seconds. Together they peak at little over half of one alone."""
    waves = [np.frombuffer(take, np.int16).astype(np.float64) for take in samples]
    whole = mix(*zip(starts, waves, strict=True))
    whole *= VOLLEY * np.abs(waves[0]).max() / np.abs(whole).max()
    return whole.astype(np.int16).tobytes()
