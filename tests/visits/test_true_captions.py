"""Captions that are true only in some cases are shown only in those."""

import pytest

from exhibit.stations.reader.school import Impression
from tests.visits.steps import change, run, says, slot, sq


def test_squares_that_it_had_felt_before_are_not_called_new(visit):
    on = visit()
    change(on, walls=on.board.walls - {slot("B1 east"), slot("D2 east")}, start=sq("B4"))
    run(on, 400)
    change(on, walls=on.board.walls | {slot("B4 east")})
    run(on, 400)
    change(on, start=sq("C3"))
    assert run(on, 400)[1] > 0
    assert says(on, "Some of its arrows did not lead to the goal")


def test_a_trick_that_was_never_played_is_not_said_to_have_failed(visit):
    on = visit()
    run(on)
    run(on)
    board = on.board
    on.scene.controls()[0].does["go"]()
    on.visit.mazes.show(board.changed([slot("C3 north")]))
    on.visit.mazes.show(board)
    assert says(on, "Straight there")


@pytest.mark.parametrize(("read_as", "words"), [("E", "still wins"), ("B/8", "can make mistakes")])
def test_the_untidy_e_is_called_a_mistake_only_if_it_is_misread(visit, monkeypatch, read_as, words):
    monkeypatch.setattr(Impression, "guess", read_as)
    monkeypatch.setattr("exhibit.stations.reader.drawings.LEARNING_STEPS", 1)
    on = visit()
    on.open("reader")
    assert on.wait(60, until=lambda: not on.scene.busy)
    on.press("go", "go", "go")
    assert says(on, words)
