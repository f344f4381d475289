import pytest

from exhibit.core.commands import SaveChoices
from exhibit.core.events import Button
from exhibit.core.preferences import Choices
from exhibit.services import reading
from exhibit.services.choices import NAME, ChoiceKeeper, load_choices, read_choices
from hardware.causes import Cause
from tests.services.recording import full_disk, record
from tests.services.turning import INLINE, Loop

CHOSEN = Choices(
    volume=0, closed=(), unused_buttons=frozenset({Button.UP}), origin=(1.5, 2), stop_latched=True
)


def keeper(data, *choices):
    loop = Loop().host(ChoiceKeeper(data, **INLINE))
    for each in choices:
        loop.tell(SaveChoices(each))
    return loop


def test_choices_are_written_at_once_and_outlive_the_records(tmp_path):
    assert load_choices(tmp_path / "data") == Choices()
    assert not (tmp_path / "data").exists()
    loop = Loop()
    loop.host(ChoiceKeeper(tmp_path, loop.wake)).tell(SaveChoices(Choices(speed=1)), SaveChoices(CHOSEN))
    loop.until(lambda: loop.part.saved)
    (tmp_path / reading.NAME).write_text("damaged")
    record(tmp_path)
    assert (load_choices(tmp_path), loop.events) == (CHOSEN, [])
    loop.part.obey(SaveChoices(Choices(speed=2)), 0)
    loop.part.close()
    assert load_choices(tmp_path) == Choices(speed=2)


def test_a_file_of_version_1_opens(tmp_path):
    (tmp_path / NAME).write_text(
        '{"version": 1, "choices": {"volume": 0, "closed": [], "unused_buttons": ["up"],'
        ' "origin": [1.5, 2.0], "stop_latched": true}}'
    )
    assert load_choices(tmp_path) == CHOSEN


@pytest.mark.parametrize("damaged", [b"", b"\xff\0", b'{"version": 1, "choices": {"volume": 11}}'])
def test_a_damaged_file_is_set_aside(tmp_path, damaged):
    (tmp_path / NAME).write_bytes(damaged)
    assert load_choices(tmp_path) == Choices()
    assert keeper(tmp_path, CHOSEN).causes == {Cause.STORE}
    assert ((tmp_path / "damaged-1" / NAME).read_bytes(), load_choices(tmp_path)) == (damaged, CHOSEN)


def test_a_newer_file_is_left_untouched(tmp_path):
    (tmp_path / NAME).write_text('{"version": 2}')
    (fault,) = keeper(tmp_path, CHOSEN).troubles
    assert str(fault) == "disk not writable: choices.json is from a newer release"
    assert (tmp_path / NAME).read_text() == '{"version": 2}'


def test_invalid_choices_do_not_replace_good_ones(tmp_path):
    assert keeper(tmp_path, CHOSEN, Choices(volume=11)).troubles
    assert load_choices(tmp_path) == CHOSEN


def test_a_full_disk_keeps_the_old_choices_until_it_can_take_the_new(tmp_path):
    loop = keeper(tmp_path, CHOSEN)
    with full_disk():
        loop.tell(SaveChoices(Choices(speed=1)))
        loop.wait(60)
    assert (loop.causes, loop.part.saved, load_choices(tmp_path)) == ({Cause.DISK}, False, CHOSEN)
    loop.wait(5)
    assert (loop.causes, loop.part.saved, load_choices(tmp_path)) == (set(), True, Choices(speed=1))


@pytest.mark.parametrize(
    "bad", ['"speed": 11', '"speed": "fast"', '"pitch": 1e999', '"hours": 9', '"volme": 3', '"machines": [7]']
)
def test_one_bad_choice_loses_no_other(tmp_path, bad):
    (tmp_path / NAME).write_text(
        f'{{"version": 1, "choices": {{{bad}, "volume": 0, "closed": [], "unused_buttons": ["up", "dwon"],'
        ' "origin": [1.5, 2.0], "stop_latched": true}}'
    )
    found = (tmp_path / NAME).read_bytes()
    assert load_choices(tmp_path) == CHOSEN
    assert keeper(tmp_path).causes == {Cause.STORE}
    assert (read_choices(tmp_path), (tmp_path / "damaged-1" / NAME).read_bytes()) == (CHOSEN, found)


def test_a_file_saved_with_a_byte_order_mark_is_whole(tmp_path):
    keeper(tmp_path, CHOSEN)
    (tmp_path / NAME).write_text((tmp_path / NAME).read_text(), encoding="utf-8-sig", newline="\r\n")
    assert (read_choices(tmp_path), keeper(tmp_path).causes) == (CHOSEN, set())


@pytest.mark.parametrize("damaged", ["", '{"version": 1, "choices": {"volume": 3,}}'])
def test_an_unreadable_file_is_restored_from_the_spare_even_after_a_full_disk(tmp_path, damaged):
    keeper(tmp_path, CHOSEN)
    (tmp_path / NAME).write_text(damaged)
    with full_disk():
        loop = keeper(tmp_path)
        loop.wait(30)
    assert load_choices(tmp_path) == CHOSEN
    loop.wait(5)
    assert (read_choices(tmp_path), len(list(tmp_path.glob("damaged-*")))) == (CHOSEN, 1)


def test_deleting_the_file_returns_to_the_settings_for_good(tmp_path):
    keeper(tmp_path, CHOSEN)
    (tmp_path / NAME).unlink()
    assert keeper(tmp_path).part.choices == Choices()
    (tmp_path / NAME).write_text("")
    assert load_choices(tmp_path) == Choices()


def test_two_programs_keep_each_other_s_choices(tmp_path):
    first, second = keeper(tmp_path), keeper(tmp_path)
    first.tell(SaveChoices(Choices(pitch=61, volume=1)))
    second.tell(SaveChoices(Choices(volume=2)))
    first.tell(SaveChoices(Choices(pitch=61, volume=1, speed=5)))
    assert load_choices(tmp_path) == Choices(pitch=61, volume=2, speed=5)
