"""What is plugged in: the monitor, a touch screen, a USB panel, sound and a serial port."""

import json
import shlex
from contextlib import closing, suppress

from exhibit.screen.palette import GREEN, GROUND
from tests.vm.guest import Failed, expect, wait_for
from tests.vm.hands import HEIGHT, WIDTH, Encoder, TouchScreen, on_display
from tests.vm.kiosk import (
    NEVER_OPEN,
    PANEL,
    as_service,
    await_exhibit,
    await_scene,
    start_with,
    status,
)
from tests.vm.uinput import HAT_X, HAT_Y, X


def monitor_is(guest, power):
    return guest.sh("cat /sys/class/drm/card0-Virtual-1/dpms") == power


def playing(guest):
    """The names of the sound cards that are being fed."""
    return guest.sh("""for status in /proc/asound/card*/pcm*p/sub0/status; do
        if grep -qs RUNNING $status; then cat ${status%/pcm*}/id; fi; done""").split()


def monitor_sleeps_and_wakes(guest):
    """It takes its USB keyboard and sound with it. They come back after it has woken, and both work."""

    def plug_in():
        guest.qmp("device_add", driver="usb-kbd", id="keys")
        guest.qmp("device_add", driver="usb-audio", id="sound", audiodev="speaker")

    def unplug():
        for device in ("keys", "sound"):
            guest.qmp("device_del", id=device)

    plug_in()
    start_with(guest, NEVER_OPEN)
    before = guest.service("InvocationID")
    try:
        for _ in range(2):
            wait_for("the monitor to go off", lambda: monitor_is(guest, "Off"))
            expect(not playing(guest), "sound is played to a monitor that is off")
            unplug()
            guest.sh("sleep 3")
            guest.keys("f2")  # the staff key, on the guest's built-in keyboard
            wait_for("the monitor to come on", lambda: monitor_is(guest, "On"), 10)
            wait_for("a picture", lambda: guest.picture("woken")[GROUND] > 20_000, 20)
            plug_in()
            wait_for("sound on USB", lambda: playing(guest) == ["Theseus"], 60)
            expect("no sound" not in json.dumps(status(guest)), "the sound was missed")
            guest.sh("until [ -e /dev/input/by-id/*-kbd ]; do sleep 0.2; done; sleep 1")
            guest.keys("f2")
            wait_for("the USB keyboard to be heard", lambda: status(guest)["scene"] == "asleep", 20)
        expect(guest.service("InvocationID") == before, "the service has restarted")
        wait_for("the monitor to go off", lambda: monitor_is(guest, "Off"))
        guest.sh("systemctl stop theseus")
        expect(monitor_is(guest, "On"), "the monitor was left off")
    finally:
        with suppress(Failed):
            unplug()


def places_to_touch(guest, settings, degrees):
    """On four screens, by `theseus play`, which knows nothing of the turning."""
    script = "tap 200 200\nstate\ntap back\nstate\ntouch corner for 4.5\nstate\ntap 4\ntap 0\ntap 7\ntap 1\ntap enter\nstate"
    print(guest.sh("systemctl stop theseus"), end="")
    states = guest.sh(f"""
        cd /run; echo {shlex.quote(settings)} >touch.toml; echo '{script}' >visit.txt
        theseus play visit.txt --config touch.toml""")
    expect(all(line.startswith("{") for line in states.splitlines()), f"play gave no state: {states[:400]}")
    return [
        {
            it["name"]: on_display(it["x"] + it["width"] // 2, it["y"] + it["height"] // 2, degrees)
            for it in json.loads(state)["targets"]
        }
        for state in states.splitlines()
    ]


def touched(guest, degrees):
    width, height = (HEIGHT, WIDTH) if degrees % 180 else (WIDTH, HEIGHT)
    screen = f"[screen]\ntouch = true\nrotate = {degrees}\nwidth = {width}\nheight = {height}\n"
    settings = f'{screen}[staff]\npin = "4071"'
    shannon, menu, pin, staff = places_to_touch(guest, settings, degrees)
    start_with(guest, settings)

    def goal_is_drawn_at(square, name):
        (x, y), pixels = shannon[square], guest.pixels(f"touch-{degrees}-{name}")
        return GREEN in (pixels[(y + j) * WIDTH + x + i] for i in range(-9, 9) for j in range(-9, 9))

    await_exhibit(guest, f"touch-{degrees}-attract")
    with closing(TouchScreen(guest)) as finger:
        finger.touch((300, 200))
        wait_for("the goal in its corner", lambda: goal_is_drawn_at("E1", "begun"), 30)
        finger.touch(shannon["E1"], shannon["D2"], shannon["B2"])
        wait_for("the goal where it was dragged", lambda: goal_is_drawn_at("B2", "dragged"), 30)
        finger.touch(shannon["back"])
        await_scene(guest, "menu")
        guest.picture(f"touch-{degrees}-menu")
        finger.touch(menu["dice"])
        await_scene(guest, "dice")
        finger.touch((8, 8), seconds=4.5)
        for key in (*"4071", "enter"):
            finger.touch(pin[key])
        await_scene(guest, "maintenance")
        guest.picture(f"touch-{degrees}-maintenance")
    return staff["back"], shannon["back"]


def touch_works(guest):
    """On a screen that is plugged in late: a visit, a drag, the menu, and the PIN."""
    touched(guest, 0)


def touch_works_turned(guest):
    """The same upright; and then on a screen that appears as a USB mouse, as many do."""
    leave, back = touched(guest, 90)
    guest.qmp("device_add", driver="usb-tablet", id="tablet")
    guest.sh("sleep 2; udevadm settle")
    for (x, y), scene in (leave, "attract"), ((300, 200), "shannon"), (back, "menu"):
        place = {"x": x * 32767 // WIDTH, "y": y * 32767 // HEIGHT}
        moves = [{"type": "abs", "data": {"axis": axis, "value": value}} for axis, value in place.items()]
        for down in True, False:
            click = {"type": "btn", "data": {"button": "left", "down": down}}
            guest.qmp("input-send-event", events=[*moves, click])
            guest.sh("sleep 0.6")
        await_scene(guest, scene)
    guest.qmp("device_del", id="tablet")


def usb_panel_is_assigned_and_replaced(guest):
    """An encoder that is a joystick, and then one that is a keyboard. A press wakes the closed exhibit."""
    start_with(guest, f'[buttons]\ndriver = "usb"\n{NEVER_OPEN}')
    with closing(Encoder(guest)) as encoder:
        encoder.press(0, 0, 1, (HAT_Y, -1), (HAT_Y, 1), (X, -1))
        await_scene(guest, "assigning")
        guest.picture("usb-assigning")
        encoder.press((HAT_X, 1), 2, 3, 4, 0)
        await_scene(guest, "asleep")
        encoder.set(4, True)
        await_scene(guest, "maintenance")
    await_scene(guest, "asleep")
    with closing(Encoder(guest)) as encoder:
        encoder.press(1)
        await_scene(guest, "menu")
        encoder.set(4, True)
        guest.sh("systemctl restart theseus; sleep 2")
        await_scene(guest, "asleep")  # though the key was left on
    guest.qmp("device_add", driver="usb-kbd", id="panel")
    guest.sh("sleep 4")
    for key in "ctrl", "ctrl", "alt", "up", "down", "left", "right", "z", "x", "ctrl", "ctrl", "alt":
        guest.keys(key)
    await_scene(guest, "menu")
    guest.keys("alt", "right")  # with which Linux changes console
    guest.keys("ctrl")
    wait_for("Go to open a station", lambda: status(guest)["scene"] in ("shannon", "wallace"), 30)
    expect(guest.picture("usb-keyboard")[GROUND] > 20_000, "the console has taken the screen")
    guest.keys("alt", "f1")
    guest.qmp("device_del", id="panel")
    guest.sh("rm /var/lib/theseus/panel.json")


def usb_sound_and_serial(guest):
    """Plugged in after the start, and after another sound card. Listen is heard, and GRBL's port opens."""
    start_with(guest, PANEL)
    wait_for("sound on the built-in card", lambda: playing(guest) == ["Intel"])
    guest.qmp("device_add", driver="usb-audio", id="sound", audiodev="speaker")
    guest.qmp("device_add", driver="usb-serial", id="serial", chardev="plotter", **{"always-plugged": True})
    try:
        wait_for("sound on USB", lambda: playing(guest) == ["Theseus"])
        guest.press(11)
        wait_for("speech", lambda: len(set((guest.work / "speaker.wav").read_bytes()[44:])) > 100)
        expect("no speech" not in json.dumps(status(guest)), "espeak-ng failed")
        send = "from hardware.finger.grbl_link import Link\nl = Link('/dev/serial/by-id/*')\nl.open()\nl.send(b'?')"
        answer, output = as_service(guest, send)
        expect(answer == 0, output)
        wait_for("a byte at the plotter", lambda: "?" in (guest.work / "plotter.txt").read_text(), 10)
    finally:
        for device in ("sound", "serial"):
            guest.qmp("device_del", id=device)
