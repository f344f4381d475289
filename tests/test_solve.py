import json
import subprocess
import sys
import tracemalloc
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from exhibit.host.content import for_the_board
from exhibit.maze.files import draw
from exhibit.maze.generate import corridors
from exhibit.maze.grid import Square
from exhibit.screen.palette import AMBER, GREEN
from exhibit.stations.registry import machines
from tests.maze.examples import passages

FORK = passages("A1 B1 C1 D1 E1", "C1 C2 C3", goal="E1")


@pytest.fixture
def saved(tmp_path):
    def save(maze):
        (tmp_path / "maze.txt").write_text(draw(maze))
        return tmp_path / "maze.txt"

    return save


def test_the_replicas_trace(theseus, public_mazes):
    status, out, _ = theseus(
        "solve", public_mazes / "replica/trace.maze", "--start", "A5", "--goal", "E1", "--json"
    )
    report = json.loads(out)
    assert (status, report["width"], report["start"], report["goals"], report["assumed"]) == (
        0,
        5,
        "A5",
        ["E1"],
        [],
    )
    assert [(run["moves"], run["bumps"], run["reached"]) for run in report["runs"]] == [
        (56, 71, True),
        (10, 0, True),
    ]


def test_it_says_what_it_assumed(theseus, public_mazes):
    _, out, _ = theseus("solve", public_mazes / "replica/trace.maze")
    assert "start A5, goal E1" in out
    assert "no start or goal: assumed by the replica convention" in out
    assert "Run 1: 56 moves, 71 bumps, reached E1" in out
    assert "assumed" not in theseus("solve", public_mazes / "contest/apec2019.txt")[1]


@pytest.mark.parametrize("machine", machines())
def test_each_machine_solves_each_contest_maze_or_says_why_not(theseus, public_mazes, machine):
    for path in (public_mazes / "contest").iterdir():
        status, out, _ = theseus("solve", path, "--machine", machine)
        if path.name == "minimaze.txt":
            assert (status, "walled off" in out) == (1, True)
            status, out, _ = theseus("solve", path, "--machine", machine, "--goal", "E5")
        assert status == 0 or (machine, status, "within six choices" in out) == ("wallace", 1, True)


@pytest.mark.parametrize("machine", ["shannon", "wallace", "dice", "mapper"])
def test_a_path_is_the_start_and_a_square_for_each_move(theseus, saved, machine):
    status, out, _ = theseus("solve", saved(FORK), "--machine", machine, "--runs", 7, "--json")
    runs = json.loads(out)["runs"]
    assert (status, len(runs), runs[-1]["path"]) == (0, 7, ["A1", "B1", "C1", "D1", "E1"])
    for run in runs:
        assert len(run["path"]) == run["moves"] + 1
        assert not any(FORK.blocked(a, a.towards(b)) for a, b in pairwise(map(Square.named, run["path"])))


@pytest.mark.parametrize("machine", machines())
@pytest.mark.parametrize(
    ("option", "reason"), [("--goal", "goal is walled off"), ("--start", "finger is walled in")]
)
def test_with_no_way_it_ends_and_says_why(theseus, saved, machine, option, reason):
    status, out, _ = theseus("solve", saved(FORK), "--machine", machine, option, "e5", "--json")
    report = json.loads(out)
    assert (status, [run["reached"] for run in report["runs"]]) == (1, [False])
    assert reason in report["reason"]


def test_a_run_stops_at_the_limit(theseus, saved):
    status, out, _ = theseus("solve", saved(FORK), "--limit", 3)
    assert (status, "stopped after 3 moves and bumps" in out) == (1, True)


def test_the_seed_fixes_the_dice_and_the_robot_explores_only_if_told(theseus, saved):
    def moves(*more):
        _, out, _ = theseus("solve", saved(FORK), "--machine", "dice", "--runs", 20, "--json", *more)
        return [run["moves"] for run in json.loads(out)["runs"]]

    assert moves("--seed", 1) == moves("--seed", 1) != moves("--seed", 2)
    assert max(moves()[10:]) == 4 < max(moves("--explore", 50)[10:])
    assert moves("--explore", 100, "--falling")[-1] == 4


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["--start", "F1"], "maze.txt: --start: F1 is outside"),
        (["--goal", "middle"], "maze.txt: --goal: 'middle' is not a square"),
        (["--runs", "0"], "'0' is not a whole number from 1 to 100000"),
        (["--seed", "lucky"], "'lucky' is not a whole number such as 7"),
        (["--machine", "minotaur"], "shannon"),
        (["--explore", "25"], "dice only"),
        (["--picture", "maze.txt"], "must end in .png"),
        (["--picture", "no/such/folder.png"], "no folder"),
    ],
)
def test_bad_options_get_one_line(theseus, saved, args, complaint):
    status, out, err = theseus("solve", saved(FORK), *args)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize("machine", machines())
def test_the_picture_shows_the_goal_and_the_memory(theseus, saved, tmp_path, machine):
    theseus("solve", saved(FORK), "--goal", "C3", "--machine", machine, "--picture", tmp_path / "run.png")
    with Image.open(tmp_path / "run.png") as picture:
        boards = picture.crop((0, 0, picture.width, picture.height - 64))
        colours = {colour for _, colour in boards.getcolors(2**24)}
    assert GREEN in colours
    assert (AMBER in colours) == (machine in ("shannon", "dice", "mapper"))


@pytest.mark.parametrize("size", [(128, 1), (1, 128), (2, 1)])
def test_a_picture_may_be_of_any_shape(theseus, saved, tmp_path, size):
    maze = corridors(Random(0), *size)
    assert theseus("solve", saved(maze), "--runs", 1, "--picture", tmp_path / "run.png")[0] == 0
    with Image.open(tmp_path / "run.png") as picture:
        assert min(picture.width / size[0], picture.height / size[1]) > 12


def test_solve_loads_no_heavy_library_and_no_scene(saved):
    command = [sys.executable, "-X", "importtime", "-m", "exhibit", "solve", saved(FORK)]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "exhibit.maze.files" in imports
    assert not [name for name in ("pygame", "numpy", "PIL", "tqdm", "exhibit.visit") if name in imports]


def test_an_unmarked_maze_is_run_as_the_exhibit_would_run_it(theseus, tmp_path):
    (path := tmp_path / "maze.txt").write_text(
        draw(corridors(Random(0), 5, 5)).replace("S", " ").replace("G", " ")
    )
    report, maze = json.loads(theseus("solve", path, "--json")[1]), for_the_board(path)
    assert [report["start"], *report["goals"]] == [*map(str, (maze.start, *maze.goals))] == ["A5", "E1"]


def test_more_runs_take_no_more_memory(theseus, saved):
    def peak(runs):
        tracemalloc.start()
        assert theseus("solve", path, "--machine", "dice", "--runs", runs)[0] == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    path = saved(corridors(Random(0), 8, 8))
    peak(1)
    assert peak(110) - peak(10) < 100 * 500  # the lines themselves are captured
