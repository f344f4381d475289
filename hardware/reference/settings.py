"""The settings that `[cabinet] build = "reference"` stands for."""

from typing import Any

from hardware.reference import dimensions, pins

SETTINGS: dict[str, Any] = {
    "buttons": {"driver": "gpio", **pins.BUTTONS},
    "lamps": {"driver": "gpio", **pins.LAMPS},
    "board": {"driver": "gpio", **pins.BOARD},
    "finger": {
        "driver": "grbl",
        "layout": "board",
        "travel": dimensions.TRAVEL,
        "origin": dimensions.ORIGIN,
        "park": dimensions.PARK,
        "pitch": dimensions.PITCH,
        "standoff": dimensions.STANDOFF,
        "tip_travel": dimensions.TIP_TRAVEL,
        "speed": dimensions.SPEED,
        "acceleration": dimensions.ACCELERATION,
        "north_boost": dimensions.NORTH_BOOST,
        "touch_speed": dimensions.TOUCH_SPEED,
        "pull_off": dimensions.PULL_OFF,
        "lift_time": dimensions.LIFT_TIME,
        "pins": pins.FINGER,
    },
}
