"""What can be shown of the installer without running it. tests/vm/prove.sh runs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from exhibit import failsafe
from exhibit.host.settings import load

ROOT = Path(__file__).parents[1]
UNIT = (ROOT / "systemd/theseus.service").read_text()
LOCALTIME = Path("/etc/localtime")
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=1234-02 rootwait quiet\n"
CONFIG = "dtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
ZONE = str(LOCALTIME.readlink()).rpartition("zoneinfo/")[2] if LOCALTIME.is_symlink() else ""
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def as_user(*arguments):
    """setup.sh in a checkout of its own. Never as root, so that even a broken dry run can do no harm."""
    with TemporaryDirectory() as checkout:
        Path(checkout).chmod(0o777)
        shutil.copy(ROOT / "setup.sh", checkout)
        shutil.copytree(ROOT / "systemd", Path(checkout, "systemd"))
        done = run("./setup.sh", *arguments, cwd=checkout, user=65534 if os.getuid() == 0 else None)
        assert {path.name for path in Path(checkout).iterdir()} == {"setup.sh", "systemd"}
    return done


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["install"], ["libgl1", "/etc/theseus/settings.toml", "theseus.service", "strict_gpiod", "backup"]),
        (
            ["install", "--read-only", "/dev/sda1"],
            ["/dev/sda1", "overlayroot=tmpfs:recurse=0", "swap.conf.d"],
        ),
        (["install"], [f"time zone {ZONE}", "timedatectl set-timezone"]),
        (["install", "--touch", "--rotate", "90"], ["[screen] touch = true", "rotate = 90", "--pin"]),
        (["install", "--usb", "--pin", "0471"], ['[buttons] driver = "usb"', '[staff] pin = "****"']),
        (["install", "--cabinet"], ['[cabinet] build = "reference"', "first-power-on"]),
        (["install", "--cabinet", "--usb"], ["first-power-on", "asks on the screen"]),
        (["install", "--writable"], ["cmdline.txt"]),
        (["uninstall"], ["theseus.service", "Kept: the records"]),
    ],
)
def test_anyone_can_see_the_plan(arguments, named):
    done = as_user(*arguments, "--dry-run")
    assert (done.returncode, done.stderr) == (0, "")
    assert [word for word in named if word not in done.stdout] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["install", "--dry"],
        ["install", "--read-only"],
        ["install", "--rotate", "45"],
        ["install", "--pin", "12"],
        ["install", "--writable", "--usb"],
        ["uninstall", "--purge"],
    ],
    ids=" ".join,
)
def test_a_bad_option_is_refused_in_one_line(arguments):
    done = as_user(*arguments, "--dry-run")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert arguments[1] in done.stderr


@pytest.fixture
def boot(tmp_path):
    """Calls one of the functions that edit boot files, on a pair of our own, and gives what they then hold."""
    (tmp_path / "cmdline.txt").write_text(CMDLINE)
    (tmp_path / "config.txt").write_text(CONFIG)

    def call(function):
        script = f'set -euo pipefail; boot=$PWD sockets=$PWD; . "$0"; {function}'
        run("bash", "-c", script, ROOT / "systemd/boot.sh", cwd=tmp_path, check=True)
        return (tmp_path / "cmdline.txt").read_text(), (tmp_path / "config.txt").read_text()

    return call


@pytest.mark.parametrize(
    "before",
    [
        (ROOT / "assets/settings.toml").read_text(),
        "",
        "\ufeff[ screen ] # ours\r\n  touch=false\r\n# touch = false\r\n[lamps]\r\ndriver = 'gpio'\r\n[buttons]",
        "[visit]\nvolume = 2\n[buttons]\ndriver = 'gpio'\n[screen]\nwidth = 800",
    ],
    ids=["the example", "empty", "from Windows", "short"],
)
def test_the_options_change_their_own_settings_and_no_other_and_can_be_undone(tmp_path, before):
    (path := tmp_path / "settings.toml").write_bytes(before.encode())
    was = load(path)
    changes = "screen touch true", "screen rotate 90", 'buttons driver "usb"', 'staff pin "0471"'

    def call(then):
        script = f'set -euo pipefail; settings=$PWD/settings.toml; . "$0"; change_settings "$@"; {then}'
        run("bash", "-c", script, ROOT / "systemd/settings.sh", *changes, cwd=tmp_path, check=True)
        assert list(tmp_path.iterdir()) == [path]
        return path.read_bytes()

    assert call("restore_settings") == before.encode()
    assert call("keep_settings") == call("keep_settings")
    assert load(path) == replace(
        was,
        screen=replace(was.screen, touch=True, rotate=90),
        buttons=replace(was.buttons, driver="usb"),
        staff=replace(was.staff, pin="0471"),
    )


def test_a_change_of_set_up_shows_what_is_left_of_the_one_before_but_not_the_pin(tmp_path):
    shutil.copy(ROOT / "assets/settings.toml", tmp_path)
    changes = 'buttons driver "usb"', "buttons load_pin 7", 'staff pin "0471"', 'cabinet build "reference"'
    script = 'set -euo pipefail; settings=$PWD/settings.toml; . "$0"; change_settings "$@"; show_settings'
    done = run("bash", "-c", script, ROOT / "systemd/settings.sh", *changes, cwd=tmp_path, check=True)
    assert [line.strip() for line in done.stdout.splitlines()] == [
        '[cabinet] build = "reference"',
        '[buttons] driver = "usb"',
        "[buttons] load_pin = 7",
        '[staff] pin = "****"',
    ]


def test_no_empty_socket_is_forced_on_beside_the_pis_own_display(boot, tmp_path):
    (socket := tmp_path / "card1-DSI-2").mkdir()
    (socket / "status").write_text("connected\n")
    assert "video=" not in boot("edit_boot_files")[0]
    assert boot("restore_boot_files") == (CMDLINE, CONFIG)


def test_boot_files_are_backed_up_edited_once_and_restored(boot, tmp_path):
    cmdline, config = boot("edit_boot_files")
    assert cmdline.count("\n") == cmdline.count("quiet") == 1
    assert {"root=PARTUUID=1234-02", "console=tty3", "consoleblank=0"} <= set(cmdline.split())
    assert "dtparam=strict_gpiod" in config.partition("[all]")[2]
    assert boot("edit_boot_files") == (cmdline, config)
    assert boot("make_read_only; restore_boot_files") == (CMDLINE, CONFIG)
    assert (tmp_path / "cmdline.txt.before-theseus").read_text() == CMDLINE
    assert (tmp_path / "config.txt.before-theseus").read_text() == CONFIG


def test_the_technicians_later_edits_survive_an_upgrade_and_an_uninstall(boot, tmp_path):
    cmdline, config = boot("edit_boot_files")
    edited = cmdline.replace("HDMI-A-1", "HDMI-A-2"), config + "dtoverlay=i2c-rtc,ds3231\n"
    (tmp_path / "cmdline.txt").write_text(edited[0])
    (tmp_path / "config.txt").write_text(edited[1])
    assert boot("edit_boot_files") == edited
    cmdline, config = boot("restore_boot_files")
    assert cmdline.split() == [*CMDLINE.split(), "video=HDMI-A-2:1920x1080@60D"]
    assert config == CONFIG + "dtoverlay=i2c-rtc,ds3231\n"


@pytest.mark.parametrize(
    ("first", "second", "forced"),
    [
        ("", "", "HDMI-A-1:1920x1080"),
        ("3840x2160 1920x1080 1920x1080", "", "HDMI-A-1:1920x1080"),
        ("", "1920x1080 1280x720", "HDMI-A-2:1920x1080"),
        ("1280x800 800x600", "", "HDMI-A-1:1280x800"),
    ],
)
def test_the_socket_and_size_that_are_forced_are_the_screens_own(boot, tmp_path, first, second, forced):
    for number, modes in enumerate((first, second), 1):
        (socket := tmp_path / f"card1-HDMI-A-{number}").mkdir()
        (socket / "status").write_text("connected\n" if modes else "disconnected\n")
        (socket / "modes").write_text("".join(f"{mode}\n" for mode in modes.split()))
    assert boot("edit_boot_files")[0].split()[-1] == f"video={forced}@60D"
    assert boot("restore_boot_files") == (CMDLINE, CONFIG)


@pytest.mark.parametrize("read_only", [False, True])
def test_the_boot_partition_and_the_swap_file_follow_the_read_only_system(boot, tmp_path, read_only):
    boot("make_read_only" if read_only else "make_read_only; make_writable")
    generator = (ROOT / "systemd/theseus-read-only").read_text().replace("/proc/cmdline", "cmdline.txt")
    (units := tmp_path / "early").mkdir()
    run("sh", "-c", generator, "generator", "normal", units, "late", cwd=tmp_path, check=True)
    options = [path.read_text().split()[-1] for path in units.glob("boot-firmware.mount.d/*.conf")]
    assert options == ["Options=ro"] * read_only
    assert (units / "dphys-swapfile.service").is_symlink() == read_only


def analyze(folder, unit, *arguments):
    """verify wants the programs to exist, so they are looked for in this environment."""
    path = folder / "theseus.service"
    path.write_text(unit.replace("/opt/theseus/current", sys.prefix))
    return run("systemd-analyze", *arguments, path)


@needs_systemd
def test_the_unit_is_valid_and_a_misspelt_key_would_not_be(tmp_path):
    done = analyze(tmp_path, UNIT, "verify", "--recursive-errors=no")
    assert done.returncode == 0, done.stderr
    done = analyze(tmp_path, UNIT.replace("WatchdogSec", "WatchdogSecs"), "verify", "--recursive-errors=no")
    assert done.returncode != 0
    assert "WatchdogSecs" in done.stderr


@needs_systemd
def test_the_unit_is_hardened(tmp_path):
    done = analyze(tmp_path, UNIT, "security", "--offline=true", "--threshold=30")
    assert done.returncode == 0, done.stdout


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory()
    monkeypatch.setattr(failsafe, "open_factory", lambda gpio: factory)
    for number in (20, 21, 26, 27):
        factory.pin(number).output_with_state(True)
    yield lambda: [number for number in (20, 21, 26, 27) if factory.pin(number).state]
    factory.reset()


@pytest.mark.parametrize(("driver", "left_high"), [("grbl", [20, 26]), ("virtual", [20, 21, 26, 27])])
def test_the_permit_and_lift_in_use_end_low_though_the_settings_break(tmp_path, pins, driver, left_high):
    config, noted = tmp_path / "settings.toml", tmp_path / "pins.json"
    config.write_text(f'[finger]\ndriver = "{driver}"\npins.permit = 27\n')
    failsafe.note(load(config).finger, load(config).gpio, noted)
    config.write_text("[finger")
    failsafe.drop(noted)
    assert pins() == left_high
