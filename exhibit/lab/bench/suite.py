"""All the measurements. Each has a fresh process, so that none pays for another's memory or caches."""

import os
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import active_children, get_context

import pygame
from pygame._sdl2.video import Renderer

from exhibit.host.ending import ENDING
from exhibit.lab.bench.figure import Findings
from exhibit.screen.window import open_display


def choose_display() -> str:
    """The real one if there is one to be had, or else one in memory. The benchmark makes no sound."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    os.environ["LP_NUM_THREADS"] = "0"  # Mesa's stand-in for a GPU then works only when it is called
    if not open_display():
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
        pygame.display.init()
    driver = os.environ["SDL_VIDEODRIVER"] = pygame.display.get_driver()
    try:
        Renderer(pygame.Window(hidden=True), accelerated=1)
    except RuntimeError:
        return f"{driver}, with SDL's software renderer, which is not what a Pi uses"
    finally:
        pygame.display.quit()
    return f"{driver}, with an accelerated renderer"


def measure(module: str, scale: float) -> Findings:
    with ProcessPoolExecutor(1, get_context("spawn"), _listen) as process:
        try:
            return process.submit(_measure, module, scale).result()
        except SystemExit:  # or else we would wait for the measurement to end
            for child in active_children():
                child.terminate()
            raise


def _measure(module: str, scale: float) -> Findings:
    found: Findings = import_module(f"{__package__}.{module}").measure(scale)
    return found


def _listen() -> None:
    ENDING.listen()
