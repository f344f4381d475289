"""What the installed kiosk must do. prove.sh builds the guest and runs these, in order, on the one disk."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.vm import devices, running, upgrades
from tests.vm.guest import Failed, Guest

SCENARIOS = [
    running.boots_into_the_exhibit,
    running.go_starts_a_run,
    running.technician_can_check,
    running.hung_service_comes_back,
    running.killed_service_comes_back,
    running.refused_settings_are_shown,
    running.busy_pin_is_shown,
    devices.monitor_sleeps_and_wakes,
    devices.touch_works,
    devices.touch_works_turned,
    devices.usb_panel_is_assigned_and_replaced,
    running.stopping_is_orderly,
    devices.usb_sound_and_serial,
    running.power_cut_keeps_records,
    running.may_restart_and_power_off,
    upgrades.upgrade_that_rejects_the_settings,
    upgrades.upgrade_that_does_not_start,
    upgrades.read_only_spares_memory_and_card,
    upgrades.upgrade_to_read_only,
    upgrades.uninstall_keeps_records,
]


def prove(scenarios, work, *names):
    guest, known = Guest(Path(work)), {function.__name__: function for function in scenarios}
    if unknown := set(names) - set(known):
        sys.exit(f"no scenario {', '.join(unknown)}; choose from {', '.join(known)}")
    failures = 0
    try:
        for name in names or known:
            began = time.monotonic()
            try:
                if not guest.on:
                    guest.boot()
                known[name](guest)
                print(f"PASS {name} ({time.monotonic() - began:.0f} s)", flush=True)
            except (Failed, OSError) as failure:
                failures += 1
                print(f"FAIL {name}: {failure}", flush=True)
                with suppress(Failed, OSError):
                    print(
                        guest.sh("journalctl --unit=theseus --lines=30 --output=short-monotonic"), flush=True
                    )
    finally:
        guest.cut_power()
    print(f"{failures} of {len(names or known)} failed. The pictures are in {work}.")
    sys.exit(failures > 0)


if __name__ == "__main__":
    prove(SCENARIOS, *sys.argv[1:])
