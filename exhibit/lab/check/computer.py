"""What the exhibit needs of its computer. `lacking` is the verdict on a screen, sound or voice that is absent."""

import os
import stat
import subprocess
import sys
import wave
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes.util import find_library
from importlib import import_module, metadata
from pathlib import Path

from exhibit.host.settings import Settings
from exhibit.lab.check.line import FAILED, OK, REMARK, CheckLine, CheckOutcome
from exhibit.services.piper import piper_voice
from exhibit.services.settings import SoundSettings
from exhibit.services.speech import ENGINE, NoVoice, Reciter, recite
from hardware.pins import DEVICES

MODULES = ("pygame", "numpy", "PIL", "polib", "gpiozero", "serial")
RIVALS = {"pygame": "pygame-ce", "RPi.GPIO": "rpi-lgpio"}  # each overwrites the files of the one that we need
GRAPHICS = {"EGL": "libegl1", "GL": "libgl1", "GLESv2": "libgles2", "gbm": "libgbm1"}
NEEDED = {"dri/card*": "video", "dri/render*": "render", "snd/pcm*p": "audio"}  # devices, and their groups


def libraries() -> Iterator[CheckLine]:
    """Only what is wrong. The pins' own library is tried with the pins."""
    for module in MODULES:
        try:
            import_module(module)
        except ImportError as error:
            yield CheckLine(FAILED, "libraries", f"{module} does not load ({error}): run setup.sh again")
    for rival, ours in RIVALS.items():
        if all(any(metadata.distributions(name=name)) for name in (rival, ours)):
            yield CheckLine(
                FAILED, "libraries", f"{rival} clashes with {ours}: remove both, and install {ours}"
            )


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def permissions(settings: Settings, lacking: CheckOutcome) -> Iterator[CheckLine]:
    wanted = {device: group for pattern, group in NEEDED.items() for device in sorted(DEVICES.glob(pattern))}
    if settings.absent and not _on_desktop():
        wanted |= dict.fromkeys(sorted(DEVICES.glob("input/event*")), "input")
    if settings.wired:
        wanted |= dict.fromkeys(sorted(DEVICES.glob("gpiochip*")), "gpio")
    if settings.finger.driver == "grbl":
        from hardware.finger.grbl_link import ports

        wanted |= dict.fromkeys(map(Path, ports(settings.finger.port)), "dialout")
    shut = {device: group for device, group in wanted.items() if device.exists() and not _may_open(device)}
    for device, group in shut.items():
        cure = f"give it to the group {group}" if _is_root() else f"use sudo, or join the group {group}"
        yield CheckLine(lacking, "permissions", f"{device} may not be opened: {cure}")
    if not shut:
        yield CheckLine(OK, "permissions", f"{len(wanted)} devices found, and none is barred")


def _on_desktop() -> bool:
    """A desktop reads the input devices for its programs."""
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _may_open(device: Path) -> bool:
    """Root may open anything, but asks on behalf of the service, which has only its groups."""
    if not _is_root():
        return os.access(device, os.R_OK | os.W_OK)
    found = device.stat()
    return bool(found.st_mode & stat.S_IWOTH or (found.st_gid and found.st_mode & stat.S_IWGRP))


@contextmanager
def _without_stderr() -> Iterator[None]:
    """ALSA and SDL write pages of complaints straight to standard error."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def display(rotate: int, lacking: CheckOutcome) -> CheckLine:
    import pygame

    from exhibit.screen.window import open_display

    with _without_stderr():
        if not open_display():
            return CheckLine(lacking, "display", "none was found: connect a screen and switch it on")
        driver, sizes = pygame.display.get_driver(), pygame.display.get_desktop_sizes()
        pygame.display.quit()
    if driver.lower() == "kmsdrm" and (
        missing := [it for name, it in GRAPHICS.items() if not find_library(name)]
    ):
        return CheckLine(FAILED, "display", f"the screen would stay black: apt install {' '.join(missing)}")
    shown = ", ".join(f"{width}×{height}" for width, height in sizes)
    return CheckLine(OK, "display", f"{shown} by {driver}" + f", turned by {rotate}°" * bool(rotate))


def sound(settings: SoundSettings, lacking: CheckOutcome) -> CheckLine:
    import pygame

    from exhibit.services.mixer import Mixer

    with _without_stderr():
        try:
            mixer = Mixer(settings.device)
        except pygame.error as error:  # it listens for devices through the display's events
            return CheckLine(lacking, "sound", f"it cannot be tested ({error}): mend the display first")
        opened = mixer.open()
        mixer.close()
        pygame.display.quit()
    device = f"a device named like {settings.device!r}" if settings.device else "the default device"
    if opened:
        return CheckLine(OK, "sound", f"{device} opens")
    cure = "plug in a sound adapter or a monitor with speakers, or correct `device` under [sound] (`aplay -l` lists them)"
    return CheckLine(lacking, "sound", f"{device} does not open: {cure}")


def speech(settings: SoundSettings, languages: Sequence[str], lacking: CheckOutcome) -> CheckLine:
    by_piper, failure = _by_piper(settings, languages)
    others = [language for language in languages if language not in by_piper]
    try:
        for language in others:
            recite("1", language, settings)
    except NoVoice as error:
        return CheckLine(lacking, "speech", f"{error}: name one in `voices` under [sound]")
    except (OSError, EOFError, wave.Error, subprocess.SubprocessError):
        return CheckLine(
            lacking, "speech", f"{ENGINE} does not run, so Listen is silent: apt install {ENGINE}"
        )
    engines = {"Piper": [f"{code} ({voice})" for code, voice in by_piper.items()], ENGINE: others}
    speaking = "; ".join(f"{engine} speaks {', '.join(its)}" for engine, its in engines.items() if its)
    if failure:
        return CheckLine(REMARK, "speech", f"{speaking}. Piper fails ({failure}): run the installer again")
    return CheckLine(OK, "speech", speaking)


def _by_piper(settings: SoundSettings, languages: Sequence[str]) -> tuple[dict[str, str], OSError | None]:
    """The voice of each language that it does speak, and its last failure."""
    reciter, voices, failure = Reciter(settings, None), {}, None
    for language in languages:
        try:
            if voice := piper_voice(language, settings):
                reciter.by_piper("1", voice)
                voices[language] = voice.stem
        except OSError as error:
            failure = error
    reciter.rest()
    return voices, failure
