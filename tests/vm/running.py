"""The service starts, recovers and stops, and says why when it cannot start."""

import re
from contextlib import suppress

from exhibit.screen.palette import AMBER, FAINT, GROUND
from tests.vm.guest import LINES, Failed, expect, wait_for
from tests.vm.kiosk import (
    FINGER,
    FINGER_LAMP,
    GO,
    GO_LAMP,
    LIFT,
    PANEL,
    PERMIT,
    SETTINGS,
    as_service,
    await_exhibit,
    report,
    shows,
    start_with,
    status,
    visit,
)


def await_notice(guest, name, cause):
    wait_for(f"{cause!r} as the service's status", lambda: cause in guest.service("StatusText"))
    wait_for("the notice on the screen", lambda: shows(guest, name, FAINT))


def boots_into_the_exhibit(guest):
    """With the checkout gone, as its own user, with no login prompt and the hardware watchdog armed."""
    await_exhibit(guest, "attract")
    expect(guest.service("NRestarts") == "0", "the service has had to restart")
    guest.sh(f"[ $(stat -c %U /proc/{guest.service('MainPID')}) = theseus ]")
    guest.sh(f"grep -q libGLESv2 /proc/{guest.service('MainPID')}/maps")  # it draws through OpenGL ES
    expect(guest.attempt("systemctl is-active getty@tty1")[0], "there is a login prompt")
    guest.sh("grep -x active /sys/class/watchdog/watchdog0/state")


def go_starts_a_run(guest):
    """A kernel line presses Go; the DRM screen shows arrows; the finger's lamp lights at the goal."""
    start_with(guest, PANEL)
    guest.when(GO_LAMP, 1)
    expect(guest.level(FINGER_LAMP) == 0, "the finger's lamp is lit before any run")
    visit(guest)
    wait_for("the run", lambda: status(guest)["scene"] == "shannon", 30)
    guest.sh("sleep 5")
    early = guest.picture("run")[AMBER]
    guest.when(FINGER_LAMP, 1, "sleep 3", seconds=240)
    expect(guest.picture("goal")[AMBER] > early + 1000, "the screen has gained no arrows")
    expect(report(guest)["visits"] >= 1, "the technician's report shows no visit")


def technician_can_check(guest):
    """With no sudo while the kiosk runs; with it, once stopped."""
    start_with(guest, PANEL)
    _, output = guest.attempt("runuser -l technician -c 'theseus check'")
    expect(re.search("^ok +kiosk +running", output, re.MULTILINE), output)
    _, output = guest.attempt("systemctl stop theseus; runuser -l root -c 'theseus check'")
    for subject in ("data", "permissions", "display", "sound", "speech", "buttons", "lamps"):
        expect(re.search(f"^ok +{subject} ", output, re.MULTILINE), output)


def hung_service_comes_back(guest):
    """The permit falls while the hung process is still there, and the watchdog then replaces it."""
    start_with(guest, FINGER)
    before, pid = guest.service("InvocationID"), guest.service("MainPID")
    visit(guest)
    guest.when(PERMIT, 1, f"kill -STOP {pid}")
    guest.when(PERMIT, 0, f"kill -0 {pid}", seconds=3)
    await_exhibit(guest, "after-hang", other_than=before)
    expect(guest.service("NRestarts") == "1", "it took more than one restart")
    guest.sh(f"journalctl INVOCATION_ID={before} | grep 'Watchdog timeout'")


def killed_service_comes_back(guest):
    """All its processes are killed with the settings broken, and the lines stay high as on a lax Pi."""
    start_with(guest, FINGER)
    before = guest.service("InvocationID")
    guest.sh(f"cp {SETTINGS} /run/good.toml; echo '[finger' >{SETTINGS}")
    visit(guest)
    # A simulated line goes to its pull when its owner dies, so only ExecStopPost can bring these down.
    stick = "; ".join(f"echo pull-up >{LINES}/sim_gpio{line}/pull" for line in (PERMIT, LIFT))
    kill = "echo 1 >/sys/fs/cgroup/system.slice/theseus.service/cgroup.kill"
    left = guest.when(PERMIT, 1, f"{stick}; {kill}; sleep 0.3; cat {LINES}/sim_gpio{PERMIT}/value")
    expect(left == "1", "the kill did not leave the permit high, so nothing is proved")
    for line in (PERMIT, LIFT):
        guest.when(line, 0, seconds=30)
    await_notice(guest, "killed", SETTINGS)
    expect(guest.level(PERMIT) == 0, "the permit has risen again")
    guest.sh(f"journalctl --unit=theseus | grep 'theseus: {SETTINGS}'; cp /run/good.toml {SETTINGS}")
    await_exhibit(guest, "after-kill", other_than=before)


def refused_settings_are_shown(guest):
    """For longer than the watchdog allows. Alt+F2 reaches a login prompt, and mending them is enough."""
    start_with(guest, '[visit]\nlanguge = "de"')
    before = guest.service("InvocationID")
    await_notice(guest, "refused", "languge")
    guest.sh("sleep 20")
    guest.keys("alt", "f2")
    wait_for("a login prompt", lambda: "login:" in guest.attempt("cat /dev/vcs2")[1])
    wait_for("the console on the screen", lambda: not guest.picture("login")[GROUND])
    guest.keys("alt", "f1")
    await_notice(guest, "refused", "languge")
    guest.sh(f"chmod 600 {SETTINGS}")
    await_notice(guest, "unreadable", "Permission denied")
    expect(guest.service("InvocationID") == before, "the service has restarted meanwhile")
    guest.sh(f"systemctl restart theseus; echo >{SETTINGS}")
    await_notice(guest, "unreadable", "Permission denied")
    guest.sh(f"chmod 644 {SETTINGS}")
    await_exhibit(guest, "mended")


def busy_pin_is_shown(guest):
    guest.sh(f"systemctl stop theseus; systemd-run --unit=rival --collect gpiomon --chip 0 {GO}; sleep 2")
    try:
        start_with(guest, PANEL)
        await_notice(guest, "busy-pin", f"GPIO {GO}")
    finally:
        guest.sh("systemctl stop rival")
    await_exhibit(guest, "pin-freed")


def stopping_is_orderly(guest):
    start_with(guest, FINGER)
    visit(guest)
    guest.when(PERMIT, 1, "systemctl stop theseus")
    expect((guest.service("Result"), guest.service("ExecMainStatus")) == ("success", "0"), "an unclean stop")
    expect(guest.level(PERMIT) == guest.level(LIFT) == 0, "the permit or the lift is high")


def power_cut_keeps_records(guest):
    start_with(guest, PANEL)
    before = report(guest)["visits"]
    visit(guest)
    guest.sh("sleep 5")
    expect(status(guest)["visitor"], "no visit is under way")
    guest.cut_power()
    guest.boot()
    await_exhibit(guest, "after-power-cut")
    expect(report(guest)["visits"] == before + 1, "a visit was lost")
    ask = "import sqlite3; print(*sqlite3.connect('records.sqlite').execute('PRAGMA integrity_check'))"
    expect(guest.sh(f'cd /var/lib/theseus; python3 -c "{ask}"') == "('ok',)", "the store is damaged")
    guest.sh("[ ! -e /var/lib/theseus/damaged-1 ]")


def may_restart_and_power_off(guest):
    """And may do no more."""
    power = "from exhibit.services.power import systemctl\nsystemctl({!r})".format
    answer, output = as_service(guest, power("daemon-reload"))
    expect(answer and "refused" in output, f"the service may manage systemd: {output}")
    for verb, sign in (("reboot", "System is rebooting"), ("poweroff", "System is powering down")):
        with suppress(Failed):  # the guest may go before it answers
            as_service(guest, power(verb))
        guest.await_power_off()
        guest.boot()
        guest.sh(f"journalctl --boot=-1 --unit=systemd-logind | grep '{sign}'")
