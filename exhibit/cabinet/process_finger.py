"""A real finger in the kiosk, where its motion has a process of its own and keeps to the real clock."""

import math
import time

from exhibit.cabinet.finger import CabinetFinger
from exhibit.core.finger import Rest
from hardware.finger.messages import Interlocks

PARKING_TIME = 6.0  # the longest that closing waits for the finger to reach its bay


class ProcessFinger(CabinetFinger):
    """It parks before it closes."""

    def close(self) -> None:
        try:
            self._park()
        finally:
            super().close()
        for news in self._host.tick(-math.inf):  # its last news may be of the stop
            if isinstance(news, Interlocks):
                self._change(stop_latched=news.stop_latched)

    def _park(self) -> None:
        self._waiting = Rest()
        limit = time.monotonic() + PARKING_TIME
        while (self._waiting or self._errand) and self._state.permit and (now := time.monotonic()) < limit:
            self.tick(now)
            time.sleep(0.005)
