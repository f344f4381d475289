"""Upgrades, the read-only system and the uninstall."""

import shlex

from tests.vm.guest import expect
from tests.vm.kiosk import (
    NEVER_OPEN,
    PANEL,
    PYTHON,
    SETTINGS,
    await_exhibit,
    report,
    start_with,
    visit,
)

# A closed exhibit leaves the emulated processor to the installer.
CLOSED = PANEL + NEVER_OPEN
SETUP = "PIP_NO_INDEX=1 PIP_FIND_LINKS=/root/wheels /root/new/setup.sh"
# Stands in for Bookworm's, which opens its file for writing. An overlay then copies the whole into memory.
SWAP = """[Service]
Type=oneshot
ExecStart=sh -c 'fallocate -l 200M /var/swap && touch /run/swapped'
[Install]
WantedBy=multi-user.target"""


def new_checkout(guest, edit="true"):
    guest.sh(f"rm -rf /root/new; cp -a /root/kept-aside /root/new; cd /root/new; {edit}")


def kept(guest):
    return guest.sh("find /etc/theseus -type f | sort | xargs cksum; cat /boot/firmware/*.txt")


def failed_upgrade(guest, edit, reason):
    """Says whether the kiosk was restarted."""
    start_with(guest, CLOSED)
    started = guest.service("InvocationID")
    before = guest.sh("ls /opt/theseus"), kept(guest)
    new_checkout(guest, edit)
    answer, output = guest.attempt(f"PIP_COMPILE=false {SETUP} install")  # which saves minutes
    expect(answer == 1 and reason in output and "still in use" in output, output)
    expect((guest.sh("ls /opt/theseus"), kept(guest)) == before, "something has changed")
    guest.sh("cmp /root/kept-aside/systemd/theseus.service /etc/systemd/system/theseus.service")
    expect(guest.service("ActiveState") == "active", "the old version is not running")
    return guest.service("InvocationID") != started


def upgrade_that_rejects_the_settings(guest):
    edit = "sed -i 's/^    chip: /    chipset: /' hardware/settings.py"
    expect(not failed_upgrade(guest, edit, "gpio.chip"), "the kiosk was interrupted")


def upgrade_that_does_not_start(guest):
    edit = "echo 'raise SystemExit(\"a dud\")' >exhibit/host/kiosk.py; echo '# new' >>systemd/theseus.service"
    failed_upgrade(guest, edit, "a dud")


def read_only_spares_memory_and_card(guest):
    """No swap file is copied into memory and the boot partition is shut, until --writable undoes both."""
    start_with(guest, CLOSED)
    new_checkout(guest)
    guest.sh(f"echo {shlex.quote(SWAP)} >/etc/systemd/system/dphys-swapfile.service")
    guest.sh("systemctl enable --now dphys-swapfile")
    guest.sh("cd /opt/theseus/current/systemd; . ./common.sh; . ./boot.sh; make_read_only")
    guest.reboot()
    guest.sh("[ $(stat -f -c %T /) = overlayfs ]")
    expect("Read-only" in guest.attempt("touch /boot/firmware/new")[1], "the boot partition is writable")
    expect(not guest.sh("systemctl --failed --no-legend"), "a unit has failed")
    guest.sh("[ ! -e /run/swapped ]; grep -x Mechanism=zram /etc/rpi/swap.conf.d/*")
    held = int(guest.sh("du -sm /media/root-rw").split()[0])
    expect(held < 100, f"the overlay holds {held} MB of memory")
    answer, output = guest.attempt(f"{SETUP} install")
    expect(answer == 2 and "--writable" in output, output)
    guest.sh(f"{SETUP} install --writable; [ ! -w /boot/firmware/cmdline.txt ]")
    guest.reboot()
    guest.sh("[ $(stat -f -c %T /) != overlayfs ]; [ -w /boot/firmware/cmdline.txt ]; [ -e /run/swapped ]")


def upgrade_to_read_only(guest):
    """An upgrade keeps all; the system then forgets at each boot, but the records stay."""
    start_with(guest, CLOSED)
    guest.sh("echo kept >/etc/theseus/content/.note")
    before, visits = kept(guest), report(guest)["visits"]
    new_checkout(guest, "touch exhibit/newer.py")
    guest.sh(f"{SETUP} install --read-only /dev/vdc; {PYTHON} -m exhibit.newer")
    expect(kept(guest).replace(" overlayroot=tmpfs:recurse=0", "") == before, "settings or boot files differ")
    guest.reboot()
    start_with(guest, PANEL)
    guest.sh("[ $(stat -f -c %T /) = overlayfs ]")
    await_exhibit(guest, "read-only")
    answer, output = guest.attempt(f"{SETUP} install")
    expect(answer == 2 and "--writable" in output, output)
    visit(guest)
    guest.sh(f"{SETUP} install --writable")
    guest.reboot()
    expect(kept(guest) == before, "a change to the read-only system has lasted")
    guest.sh("[ $(stat -f -c %T /) != overlayfs ]")
    expect(report(guest)["visits"] == visits + 1, "a visit was lost")


def uninstall_keeps_records(guest):
    """With no checkout."""
    guest.sh("bash /opt/theseus/current/systemd/uninstall.sh")
    guest.sh("for f in /boot/firmware/*.txt; do cmp $f $f.before-theseus; done")
    guest.reboot()
    left = guest.sh("find /etc /opt /usr/local -iname '*theseus*' ! -name '*.before-theseus'; getent passwd")
    expect(left.count("theseus") == 1, f"more is left than /etc/theseus:\n{left}")
    guest.sh(f"[ -s /var/lib/theseus/records.sqlite ]; [ -s {SETTINGS} ]; systemctl is-active getty@tty1")
