"""Staff's jobs with emulated USB sticks, on a read-only system whose records are on USB too. Run by prove.sh."""

import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.vm import guest as machine
from tests.vm import kiosk
from tests.vm.guest import LINES, expect, wait_for
from tests.vm.kiosk import GO, SETTINGS, as_service, start_with, status
from tests.vm.scenarios import prove

KEY, UP, DOWN = 15, 12, 13
PANEL = kiosk.PANEL.replace('up = "none"', f"up = {UP}", 1).replace('down = "none"', f"down = {DOWN}", 1)
DATA, PLACE = "/var/lib/theseus", "/run/theseus-stick"
REPORT, BACKUP, RESTORE, CONTENT, UNDO_RESTORE, UNDO_CONTENT = range(6)  # the rows
AGREE = (GO, DOWN, GO)
MEGABYTE, SLOW = 1 << 20, "throttling.bps-total=30000"
RECORDS_DRIVE = " -drive file=drive.img,format=raw,if=none,id=drive -device usb-storage,drive=drive"


def host(work, script):
    return subprocess.run(["bash", "-ec", script], cwd=work, capture_output=True, check=True).stdout


def make_drives(work):
    """The records' drive has a FAT partition too, as a drive from a shop does."""
    (work / "ballast.bin").write_bytes(random.Random(0).randbytes(3 * MEGABYTE))
    host(
        work,
        """
        rm -rf drive.img fat.img exfat.img ext4.img ours
        truncate -s 160M drive.img fat.img; truncate -s 16M exfat.img ext4.img
        printf '%s\n' ,32M,c ,,83 | sfdisk -q drive.img
        mkfs.vfat --offset 2048 drive.img 32768; mke2fs -q -t ext4 -L records -E offset=$((33 << 20)) drive.img 120M
        echo ,,c | sfdisk -q fat.img; mkfs.vfat -F 32 --offset 2048 fat.img
        mkfs.exfat exfat.img; mke2fs -q -t ext4 ext4.img
        mkdir -p ours/content
        echo 'name = "Riverside Museum"' >ours/content/museum.toml
        printf '%s\n' '[staff]' 'pin = "1234"' '[visit]' 'speed = 5' >ours/settings.toml
        printf '%s\n' '#!/bin/sh' 'touch /var/lib/theseus/ran' | tee ours/content/autorun.sh >ours/autorun.sh
        cp ballast.bin ours/content/
        mcopy -s -i fat.img@@1M ours ::""",
    )


def plug(guest, name, options=""):
    before = guest.sh("lsblk --noheadings --nodeps | wc -l")
    line = f"drive_add 0 if=none,id={name},format=raw,file={name}.img{options and ','}{options}"
    guest.qmp("human-monitor-command", **{"command-line": line})
    guest.qmp("device_add", driver="usb-storage", id=f"{name}-stick", drive=name, removable=True)
    wait_for("the stick", lambda: guest.sh("lsblk --noheadings --nodeps | wc -l") != before)
    guest.sh("udevadm settle")


def unplug(guest, name):
    before = guest.sh("lsblk --noheadings --nodeps | wc -l")
    guest.qmp("device_del", id=f"{name}-stick")
    wait_for("the stick to go", lambda: guest.sh("lsblk --noheadings --nodeps | wc -l") != before)


def press(guest, *lines):
    for pull in (f"{LINES}/sim_gpio{line}/pull" for line in lines):
        guest.sh(f"echo pull-down >{pull}; sleep 0.25; echo pull-up >{pull}; sleep 0.3")


def endings(guest):
    return guest.sh(
        "journalctl --unit=theseus --boot --output=cat | grep -o 'stick: .*' || true"
    ).splitlines()


def begin(guest, *lines):
    before = len(endings(guest))
    press(guest, *lines)
    return lambda: wait_for("the job to end", lambda: endings(guest)[before:])[0]


def to_row(guest, row):
    """From the end of the last job if there was one, since every frame is slow to emulate."""
    if (marked := getattr(guest, "marked", None)) is None:
        guest.pull(KEY, "down")
        wait_for("maintenance mode", lambda: status(guest).get("scene") == "maintenance")
        press(guest, UP, UP)
        marked = 0
    press(guest, GO, *[DOWN] * (row - marked), *[UP] * (marked - row))
    guest.marked = row


def ends(guest, ending, words):
    said = ending()
    guest.sh(f"sleep 0.3; ! findmnt {PLACE}")
    guest.picture(f"stick-{words.replace(':', '').replace(' ', '-')}")
    expect(words in said, f"not {words!r}, but {said!r}")


def job(guest, row, words):
    to_row(guest, row)
    ends(guest, begin(guest, GO), words)


def visits(guest, more=0):
    if more:
        guest.pull(KEY, "up")
        kiosk.visit(guest)
        guest.pull(KEY, "down")
        guest.marked = None
        guest.sh("sleep 1.5")
    return json.loads(guest.sh("theseus report --json"))["visits"]


def backups(guest):
    names = host(guest.work, "mdir -b -i fat.img@@1M ::Theseus").decode().split()
    files = (host(guest.work, f"mcopy -i fat.img@@1M {name} -") for name in names if name.endswith(".zip"))
    return [zipfile.ZipFile(io.BytesIO(file)) for file in files]


def unmounted_records_drive_is_no_stick(guest):
    """This also makes the system read-only, for all that follows."""
    start_with(guest, PANEL)
    guest.sh(f"""systemctl stop theseus
        echo "LABEL=records {DATA} ext4 noatime,nofail 0 2" >>/etc/fstab
        cd /opt/theseus/current/systemd; . ./common.sh; . ./boot.sh; make_read_only""")
    expect(
        guest.attempt("bash /opt/theseus/current/systemd/stick.sh rw")[0] == 3, "it was taken while unmounted"
    )
    guest.reboot()


def records_drive_is_no_stick(guest):
    guest.sh(f"[ $(stat -f -c %T /) = overlayfs ]; findmnt --source /dev/sda2 --mountpoint {DATA}")
    visits(guest, more=1)
    job(guest, BACKUP, "copy backup: no stick")


def wrong_sticks_are_named(guest):
    plug(guest, "ext4")
    job(guest, BACKUP, "other format")
    unplug(guest, "ext4")
    plug(guest, "exfat", "readonly=on")
    job(guest, BACKUP, "stick locked")
    plug(guest, "fat")
    job(guest, BACKUP, "two sticks")
    unplug(guest, "fat")
    unplug(guest, "exfat")


def backup_on_exfat(guest):
    plug(guest, "exfat")
    job(guest, BACKUP, "copy backup: done")
    unplug(guest, "exfat")
    host(guest.work, "fsck.exfat -n exfat.img")


def report_and_backup(guest):
    plug(guest, "fat")
    job(guest, REPORT, "copy report: done")
    job(guest, BACKUP, "copy backup: done")
    host(guest.work, "dd if=fat.img of=part.img bs=1M skip=1; fsck.vfat -n part.img")
    page = host(guest.work, "mcopy -i fat.img@@1M '::Theseus/report-*/everything.html' -")
    expect(f"<b>{visits(guest)}</b> visit".encode() in page, "the page has not the kiosk's visits")
    expect([it.testzip() for it in backups(guest)] == [None], "there is not one whole backup")


def content_is_taken(guest):
    settings = guest.sh(f"cat {SETTINGS}")
    job(guest, CONTENT, "find content: done")
    ends(guest, begin(guest, *AGREE), "take content: done")
    guest.sh(f"[ ! -e {DATA}/ran ]; [ ! -x {DATA}/content/autorun.sh ]")
    expect(guest.sh(f"cat {SETTINGS}") == settings, "the settings have changed")


def content_survives_a_power_cut(guest):
    guest.cut_power()
    guest.boot()
    guest.sh("theseus report --html /run/page.html; grep -q 'Riverside Museum' /run/page.html")
    wait_for("attracting", lambda: status(guest).get("scene") == "attract")
    guest.sh("sleep 3")
    guest.picture("stick-content-after-power-cut")


def pulled_out_while_written(guest):
    """The exhibit answers its watchdog all the while."""
    run = guest.service("InvocationID")
    unplug(guest, "fat")
    plug(guest, "fat", SLOW)
    to_row(guest, BACKUP)
    ending = begin(guest, GO)
    guest.sh(f"timeout 60 sh -c 'until ls {PLACE}/Theseus/*.unfinished; do sleep 0.2; done'")
    options = set(guest.sh(f"findmnt --noheadings --output OPTIONS {PLACE}").split(","))
    expect({"noexec", "nodev", "nosuid"} <= options, f"it is mounted {options}")
    guest.picture("stick-wait")
    unplug(guest, "fat")
    ends(guest, ending, "copy backup: stick failed")
    expect(
        [it.testzip() for it in backups(guest)] == [None], "the earlier backup is not there whole and alone"
    )
    expect(guest.service("InvocationID") == run, "the exhibit has restarted")


def backup_is_restored(guest):
    """It is from before the content was taken."""
    guest.sh(f"[ -e {DATA}/content ]")
    plug(guest, "fat")
    job(guest, RESTORE, "find backups: done")
    ends(guest, begin(guest, *AGREE), "restore: done")
    unplug(guest, "fat")
    guest.sh(f"[ ! -e {DATA}/content ]; ls {DATA}/before-restore/*.zip")
    expect(visits(guest) > 0, "the records are empty")
    expect(not host(guest.work, "mdir -b -i drive.img@@1M :: || true"), "the records' drive was written to")


def content_comes_back(guest):
    to_row(guest, UNDO_CONTENT)
    ends(guest, begin(guest, *AGREE), "undo content: done")
    guest.sh(f"grep Riverside {DATA}/content/museum.toml")


def pulled_out_while_read(guest):
    before = guest.sh(f"find {DATA}/content* -type f | xargs md5sum")
    plug(guest, "fat", SLOW)
    job(guest, CONTENT, "find content: done")
    ending = begin(guest, *AGREE)
    guest.sh(f"timeout 60 sh -c 'until ls {DATA}/incoming/content/ballast.bin; do sleep 0.2; done'")
    guest.sh(f"findmnt --options ro --mountpoint {PLACE}")
    unplug(guest, "fat")
    ends(guest, ending, "take content: stick failed")
    expect(guest.sh(f"find {DATA}/content* -type f | xargs md5sum") == before, "the content has changed")


def service_may_do_no_more(guest):
    refused = ("start theseus-stick@off", "restart theseus-stick@suid", "restart systemd-journald")
    code = f"""import subprocess
for words in {refused}:
    said = subprocess.run(["systemctl", "--no-ask-password", *words.split()], capture_output=True, text=True).stderr
    assert "denied" in said or "authentication" in said, said
assert subprocess.run(["mount", "/dev/sda1", "/mnt"]).returncode"""
    answer, output = as_service(guest, code)
    expect(answer == 0, output)
    guest.sh("systemd-analyze security --threshold=50 theseus")


STEPS = [
    unmounted_records_drive_is_no_stick,
    records_drive_is_no_stick,
    wrong_sticks_are_named,
    report_and_backup,
    content_is_taken,
    pulled_out_while_written,
    backup_is_restored,
    service_may_do_no_more,
    content_comes_back,
    backup_on_exfat,
    pulled_out_while_read,
    content_survives_a_power_cut,
]

if __name__ == "__main__":
    make_drives(Path(sys.argv[1]))
    machine.MACHINE += RECORDS_DRIVE
    prove(STEPS, sys.argv[1])
