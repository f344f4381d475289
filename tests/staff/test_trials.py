from msgspec.structs import replace

from exhibit.core.cabinet import PartName
from exhibit.core.commands import Inject, Sound
from exhibit.core.events import Button
from exhibit.maze.grid import EMPTY_BOARD, Slot
from exhibit.pages.staff.fitting import PLACES
from tests.staff.steward import Steward


def fit(exhibit, *places):
    walls = frozenset(place for place in places if isinstance(place, Slot))
    exhibit.set_board(replace(EMPTY_BOARD, walls=walls, goals=frozenset(places) - walls))
    exhibit.wait(0.6)


def guided(exhibit, *fitted):
    fit(exhibit, *fitted)
    steward = Steward(exhibit).choose("Tests", "Slots and jacks")
    steward.press("go")
    return steward


def test_one_piece_moved_from_place_to_place_passes_all_65_however_slowly(visit):
    steward = guided(exhibit := visit())
    for place in PLACES:
        assert str(place.square if isinstance(place, Slot) else place) in steward.caption
        exhibit.wait(20)
        fit(exhibit, place)
    assert steward.caption.startswith("All 65 passed")


def test_crossed_and_shorted_wires_do_not_pass(visit):
    steward = guided(exhibit := visit())
    for closing in ([PLACES[7]], [PLACES[0], PLACES[7]]):
        fit(exhibit)
        fit(exhibit, *closing)
        assert "That read as D1–D2" in steward.caption
    assert steward.reading("Passed") == "0/65"


def test_a_switch_that_is_stuck_shut_does_not_pass_and_is_counted(visit):
    steward = guided(exhibit := visit(), PLACES[0])
    assert "fitted already" in steward.caption
    steward.press("go")
    for place in PLACES[1:]:
        fit(exhibit, PLACES[0], place)
    assert steward.caption.startswith("1 did not pass")
    exhibit.draw()


def test_the_check_waits_for_a_lost_board(visit):
    steward = guided(exhibit := visit())
    exhibit.do(Inject("board", True))
    exhibit.wait(3)
    steward.press("go")
    assert "does not answer" in steward.caption and steward.reading("Failed") == "0"
    exhibit.draw()


def test_with_no_finger_the_button_test_shows_no_lid_or_stop(visit):
    steward = Steward(visit(told={"absent": frozenset({PartName.FINGER})})).choose(
        "Tests", "Buttons and switches"
    )
    steward.press("up")
    assert steward.details == ["Buttons and switches", "Passed", "1/8"]


def test_each_lamp_is_lit_alone(visit):
    steward = Steward(exhibit := visit()).choose("Tests", "Lamps")
    for lamp in [*Button, "finger"]:
        assert exhibit.state()["lamps"] == [lamp] and steward.caption.startswith(lamp.title())
        steward.press("go")
    steward.press("back")
    assert "go" in exhibit.state()["lamps"]


def test_the_bell_rings_and_the_voice_speaks(visit):
    steward = Steward(exhibit := visit()).choose("Tests")
    steward.find("Bell")
    steward.switch("go", True, wait=0.01)
    assert "bell" in exhibit.app.lamps.on
    steward.switch("go", False)
    steward.choose("Sound")
    assert exhibit.app.audio.played[-1] is Sound.YES and "voice" in exhibit.app.audio.said[-1].text
