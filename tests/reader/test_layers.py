import numpy as np

from exhibit.maze.grid import EMPTY_BOARD
from exhibit.stations.reader.board import picture_of
from exhibit.stations.reader.contest import contest, large_learning
from exhibit.stations.reader.drawings import EXAMPLES, NEAT
from exhibit.stations.reader.layers import Level, Variations, answers, last_word
from exhibit.stations.reader.page import last
from exhibit.stations.reader.reader import arbiter, inputs
from exhibit.stations.reader.tour import NEW_SIGNS


def test_each_layer_answers_alone_and_the_highest_that_speaks_is_heard(first_learning):
    reader, full = first_learning[1], frozenset(EMPTY_BOARD.slots)
    pictures = np.array([picture_of(drawing).ravel() for drawing in (EXAMPLES["H"], full)])
    variations = Variations.none().taught(pictures, "hx")
    said = answers(reader, variations, EXAMPLES["H"])
    assert said == {Level.VARIATIONS: "h", Level.LETTERS: "H"}
    assert last_word(said) is Level.VARIATIONS
    assert last_word(answers(reader, variations, EXAMPLES["A"])) is Level.LETTERS
    said = answers(reader, variations, full)
    assert [last_word(said, set(list(Level)[:off])) for off in range(4)] == [*Level, None]


def test_the_large_network_is_a_fair_rival_and_each_side_pays_for_the_weights_that_it_changes(first_learning):
    reader = first_learning[1]
    large = last(large_learning(reader))
    for networks in (reader.networks, large):
        assert (arbiter(networks.query(inputs(reader.pictures[:NEAT]))) == reader.answers[:NEAT]).all()
    for drawing in NEW_SIGNS:
        many, one = last(contest(reader, large, drawing, revising=True))
        assert (many.learned, one.learned, many.forgotten | one.forgotten) == (True, True, set())
        assert many.changes == (1 + many.steps) * reader.networks[[0]].weights
        assert one.changes == one.steps * large.with_output().weights
    # An old sign under a new name cannot be learned without the loss of the old name.
    for side in last(contest(reader, large, EXAMPLES["H"], revising=True)):
        assert side.learned == ("H" in side.forgotten)
