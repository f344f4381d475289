import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on the reader's small matrices, threads only wait

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def public_mazes():
    """Other people's maze files, which the project does not ship."""
    folder = Path(__file__).parents[2] / "shared" / "mazes"
    if not folder.is_dir():
        pytest.skip("the public maze files are not beside this checkout")
    return folder


@pytest.fixture
def theseus(capsys):
    """Call the command as a user would. Gives the exit status, standard output and standard error."""
    from exhibit.cli import main

    def call(*args):
        with pytest.raises(SystemExit) as leaving:
            main([str(arg) for arg in args])
        return (leaving.value.code or 0, *capsys.readouterr())

    usual = gc.get_threshold()
    yield call
    gc.set_threshold(*usual)  # which a `run` that is refused leaves raised


@pytest.fixture
def visit(tmp_path, caplog, monkeypatch):
    """Opens the exhibit on the virtual cabinet and clock: `visit(visit={"speed": 5})` overrides settings.

    `told` overrides what the scenes are told of the cabinet, which stays virtual.
    The exhibit survives a scene's bugs, so the test fails afterwards if it had to.
    """
    import msgspec
    from msgspec.structs import replace

    from exhibit.core.cabinet import Cabinet
    from exhibit.host import app
    from exhibit.host.settings import Settings
    from exhibit.lab.rehearsal import Rehearsal

    opened = []

    def open_exhibit(seed=0, data=None, day=None, factory=None, told=(), **settings):
        monkeypatch.setattr(
            app, "Cabinet", lambda *args, **named: replace(Cabinet(*args, **named), **dict(told))
        )
        data = data or tmp_path / f"data{len(opened)}"
        opened.append(Rehearsal(msgspec.convert(settings, Settings), data, seed, day=day, factory=factory))
        return opened[-1]

    open_exhibit.expect_failures = False
    yield open_exhibit
    for rehearsal in opened:
        assert rehearsal.app.finger.check_invariants(rehearsal.now) == []
        rehearsal.close()
    failures = [record for record in caplog.get_records("call") if record.exc_info]
    if failures and not open_exhibit.expect_failures:
        raise failures[0].exc_info[1]
