"""The installed kiosk in the guest: settings for it, and ways to work it and to look at it."""

import json
import shlex

from exhibit.screen.palette import GROUND, WALL
from tests.vm.guest import wait_for

GO, GO_LAMP, FINGER_LAMP, PERMIT, LIFT = 17, 5, 6, 27, 26  # the permit and the lift are off their usual pins
UNFITTED = "".join(f'{name} = "none"\n' for name in ("up", "down", "left", "right", "back", "language"))
PANEL = f"""
[gpio]
chip = 0
[buttons]
driver = "gpio"
listen = 11
{UNFITTED}
[lamps]
driver = "gpio"
go = {GO_LAMP}
finger = {FINGER_LAMP}
listen = "none"
bell = "none"
{UNFITTED}
"""
FINGER = f'{PANEL}[finger]\ndriver = "stepdir"\npins = {{ permit = {PERMIT}, lift = {LIFT} }}\n'
NEVER_OPEN = '[visit]\nclosed = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]\n'
SETTINGS, PYTHON = "/etc/theseus/settings.toml", "/opt/theseus/current/bin/python"


def start_with(guest, settings):
    guest.sh(f"systemctl stop theseus; echo {shlex.quote(settings)} >{SETTINGS}; systemctl start theseus")


def status(guest):
    return json.loads(guest.sh("cat /var/lib/theseus/status.json")).get("status") or {}


def visit(guest):
    wait_for("attracting", lambda: status(guest).get("scene") == "attract")
    guest.press(GO)


def report(guest):
    return json.loads(guest.sh("runuser -l technician -c 'theseus report --json'"))


def await_scene(guest, name):
    wait_for(f"the {name} screen", lambda: status(guest).get("scene") == name, 30)


def await_exhibit(guest, name, other_than=""):
    def started():
        return guest.service("InvocationID") != other_than and guest.service("ActiveState") == "active"

    wait_for("the service to start", started)
    wait_for("the exhibit on the screen", lambda: shows(guest, name, WALL))


def shows(guest, name, walls):
    """The exhibit's maze has bright walls, and the notice's has faint ones."""
    colours = guest.picture(name)
    return colours[GROUND] > 50_000 and colours[walls] > 3000


def as_service(guest, code):
    """Run Python with the very user and hardening of the installed unit."""
    return guest.attempt(f"""
        echo {shlex.quote(code)} >/run/trial.py
        sed -e '/^Exec/d; /^Restart/d; /^Watchdog/d' -e 's|^Type=.*|Type=oneshot\\nExecStart={PYTHON} /run/trial.py|' \
            /etc/systemd/system/theseus.service >/run/systemd/system/trial.service
        systemctl daemon-reload
        systemctl start trial || {{ journalctl --unit=trial --lines=20 --output=cat; exit 1; }}""")
