import math
import random
import threading
import time

import pytest
from msgspec.structs import replace

from exhibit.cabinet.panel import Panel
from exhibit.core.commands import Doze, SetSwitch
from exhibit.core.events import Button, FaultBegan, FaultEnded, KeyTurned, Pressed, Released
from exhibit.core.faults import Fault
from hardware.causes import Cause
from hardware.settings import ButtonSettings
from tests.models.switches import BUTTONS_FROM_H, PanelModel, Spikes

CHAINED = ButtonSettings(driver="gpio")
DIRECT = replace(CHAINED, **dict(zip(BUTTONS_FROM_H, range(4, 11), strict=True)))
GO, UP = Button.GO, Button.UP
PHASES = [step * 0.00037 for step in range(200)]


def build(bench, settings=CHAINED, bounce=0.005):
    model = PanelModel(bench.factory, settings, bench.clock, bounce)
    bench.part = Panel(settings, bench.factory)
    return model


def tap(bench, model, name, seconds, rest=0.05):
    model.set(name, True)
    events = bench.run(seconds)
    model.set(name, False)
    return events + bench.run(rest)


def stuck(name):
    return Fault(Cause.BUTTON_STUCK, name)


@pytest.mark.parametrize("settings", [CHAINED, DIRECT], ids=["chained", "direct"])
def test_each_button_is_itself(bench, settings):
    model = build(bench, settings)
    for button in Button:
        assert tap(bench, model, button, 0.1) == [Pressed(button), Released(button)]


@pytest.mark.parametrize("button", [GO, UP])
def test_a_bouncing_20_ms_tap_counts_once_whenever_it_comes(bench, button):
    model = build(bench)
    for phase in PHASES:
        assert tap(bench, model, button, 0.02, 0.03 + phase) == [Pressed(button), Released(button)]


@pytest.mark.parametrize("name", ["go", "up", "key"])
def test_a_1_ms_spike_never_counts(bench, name):
    model = build(bench, bounce=0)
    events = [event for phase in PHASES for event in tap(bench, model, name, 0.001, 0.005 + phase)]
    assert [event for event in events if not isinstance(event, FaultBegan)] == []


# In step with the mean gaps between samples, with round numbers, and far above both.
@pytest.mark.parametrize("hertz", [50, 100, 167, 185, 333, 480, 950, 1000, 2000, 4800, 8000, 16000, 1e6])
def test_no_train_of_spikes_is_a_press_or_turns_the_key_and_staff_are_told(bench, hertz):
    model, names = build(bench, bounce=0), ("go", "up", "key")
    for name in names:
        model.contacts[name].spikes = Spikes(hertz)
    events = bench.run(8 if hertz < 200 else 4.5)
    assert len(events) == 3
    assert set(events) == {FaultBegan(Fault(Cause.NOISE, name)) for name in names}


@pytest.mark.parametrize("hertz", [333, 1000, 16000])
def test_a_button_on_a_noisy_wire_counts_once_for_each_press(bench, hertz):
    model = build(bench)
    model.contacts["go"].spikes = Spikes(hertz)
    assert bench.run(4.5) == [FaultBegan(Fault(Cause.NOISE, "go"))]
    for _ in range(5):
        assert tap(bench, model, "go", 0.1, 0.2) == [Pressed(GO), Released(GO)]


@pytest.mark.parametrize("hertz", [185, 1000])
def test_spikes_on_the_chains_data_line_press_nothing(bench, hertz):
    model, spikes = build(bench), Spikes(hertz)
    model.chain.corrupt = lambda stages: [False] * 9 if spikes.on(bench.now) else stages
    assert bench.run(6) == [FaultBegan(Fault(Cause.NOISE, "button cable"))]
    assert tap(bench, model, "up", 0.1, 0.2) == [Pressed(UP), Released(UP)]


def test_two_spikes_either_side_of_a_stall_are_no_press(bench):
    model = build(bench, bounce=0)
    model.set("go", True)
    events = [*bench.part.tick(0), *bench.part.tick(0.05)]
    bench.now = 0.05
    model.set("go", False)
    assert events + bench.run(1) == []


def test_a_clean_press_is_reported_within_10_ms(bench):
    model = build(bench, bounce=0)
    for phase in PHASES:
        pressed = bench.now
        model.set("go", True)
        assert bench.run(0.05) == [Pressed(GO)]
        assert bench.last_news - pressed <= 0.01
        model.set("go", False)
        bench.run(0.03 + phase)


def test_dozing_looks_far_less_often_but_a_100_ms_press_counts(bench):
    model = build(bench)
    awake = bench.pin_calls(2)
    bench.obey(Doze(True))
    assert bench.pin_calls(2) < awake / 8
    for phase in PHASES:
        assert tap(bench, model, "up", 0.1, 0.1 + phase) == [Pressed(UP), Released(UP)]
    bench.obey(Doze(False))
    assert tap(bench, model, "up", 0.02) == [Pressed(UP), Released(UP)]


def test_a_stuck_button_is_released_reported_and_taken_back(bench):
    model = build(bench)
    model.set("up", True)
    assert bench.run(29) == [Pressed(UP)]
    assert bench.run(2) == [Released(UP), FaultBegan(stuck("up"))]
    assert tap(bench, model, "go", 0.1) == [Pressed(GO), Released(GO)]
    model.set("up", False)
    assert bench.run(1) == [FaultEnded(stuck("up"))]
    assert tap(bench, model, "up", 0.1) == [Pressed(UP), Released(UP)]


def test_at_start_a_held_button_is_stuck_and_a_key_left_on_must_be_turned_again(bench):
    model = PanelModel(bench.factory, CHAINED, bench.clock, bounce=0)
    model.set("go", True)
    model.set("key", True)
    bench.part = Panel(CHAINED, bench.factory)
    assert bench.run(40) == [FaultBegan(stuck("go"))]
    model.set("go", False)
    model.set("key", False)
    assert set(bench.run(1)) == {FaultEnded(stuck("go")), KeyTurned(False)}
    model.set("key", True)
    assert bench.run(1) == [KeyTurned(True)]
    assert tap(bench, model, "go", 0.1) == [Pressed(GO), Released(GO)]


def test_with_nothing_wired_nothing_is_pressed_and_the_key_is_off(bench):
    bench.part = Panel(DIRECT, bench.factory)
    assert bench.run(1) == []


def test_a_button_that_is_not_fitted_takes_no_pin_and_is_never_pressed(bench):
    only_go = replace(CHAINED, key="none", **dict.fromkeys(BUTTONS_FROM_H, "none"))
    assert only_go.claimed_pins() == {"go": 17}
    model = build(bench, replace(CHAINED, up="none"))
    assert tap(bench, model, "up", 0.1) == []


@pytest.mark.parametrize("failure", ["unplugged", "shorted"])
def test_a_lost_chain_presses_nothing_lets_go_and_leaves_go_working(bench, failure):
    model = build(bench)
    model.set("up", True)
    bench.run(0.1)
    model.chain.plugged = failure != "unplugged"
    model.chain.corrupt = lambda stages: [False] * 9
    faults = sorted([*map(stuck, BUTTONS_FROM_H), Fault(Cause.NOISE, "button cable")])
    assert bench.run(1) == [Released(UP), *map(FaultBegan, faults)]
    assert tap(bench, model, "go", 0.1) == [Pressed(GO), Released(GO)]
    model.set("up", False)
    model.chain.plugged, model.chain.corrupt = True, lambda stages: stages
    assert set(bench.run(1)) == set(map(FaultEnded, faults))
    assert tap(bench, model, "up", 0.1) == [Pressed(UP), Released(UP)]


def test_a_noisy_wire_is_named_until_it_has_been_quiet_for_a_minute(bench):
    model, luck = build(bench, bounce=0), random.Random(1)
    events = [event for _ in range(300) for event in tap(bench, model, "up", 0.001, luck.uniform(0.01, 0.1))]
    assert events == [FaultBegan(Fault(Cause.NOISE, "up"))]
    assert tap(bench, model, "up", 0.02) == [Pressed(UP), Released(UP)]
    assert bench.run(61) == [FaultEnded(Fault(Cause.NOISE, "up"))]


def test_a_virtual_panel_has_no_deadline_but_for_a_held_button(bench):
    bench.part = Panel(ButtonSettings())
    bench.obey(SetSwitch("lid", True))
    bench.obey(SetSwitch("key", True))
    assert bench.run(1) == [KeyTurned(True)]
    assert bench.part.deadline == math.inf
    bench.obey(SetSwitch("go", True))
    assert bench.run(31) == [Pressed(GO), Released(GO), FaultBegan(stuck("go"))]
    assert bench.part.deadline == math.inf
    bench.obey(SetSwitch("go", False))
    assert bench.run(1) == [FaultEnded(stuck("go"))]


def test_a_key_stroke_heard_all_at_once_still_counts(bench):
    bench.part = Panel(ButtonSettings())
    bench.obey(SetSwitch("go", True))
    bench.obey(SetSwitch("go", False))
    assert bench.run(0) == [Pressed(GO), Released(GO)]


def test_a_real_panel_takes_no_notice_of_the_keyboard(bench):
    build(bench)
    bench.obey(SetSwitch("key", True))
    assert bench.run(1) == []


def test_on_a_thread_news_and_failure_both_wake_the_loop(bench):
    model, woken = PanelModel(bench.factory, CHAINED, time.monotonic, bounce=0), threading.Event()
    panel = Panel(CHAINED, bench.factory)
    panel.start_thread(woken.set)
    assert panel.deadline == math.inf
    model.set("go", True)
    assert woken.wait(20)
    woken.clear()
    assert panel.tick(0) == [Pressed(GO)]
    bench.factory.pin(17).driver = lambda: 1 / 0
    assert woken.wait(20)
    with pytest.raises(RuntimeError, match="panel can no longer be read"):
        panel.tick(0)
    panel.close()
    assert {pin.function for pin in bench.factory.pins.values()} == {"input"}
