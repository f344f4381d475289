"""`python -m tests.kills N`: kill a busy writer at N random moments, and look for anything lost.

The writer says what it is about to write, and says again when that is acknowledged. After each kill the
folder must hold the one or the other, whole, and the next start must report no trouble.
"""

import argparse
import json
import math
import random
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from time import sleep

from exhibit.cli.progress import progress
from exhibit.core.commands import RecordFault, RecordWear, SaveChoices
from exhibit.core.faults import Fault
from exhibit.core.preferences import Choices
from exhibit.services.choices import ChoiceKeeper, read_choices
from exhibit.services.reading import NAME, read_usage
from hardware.causes import Cause
from tests.services.recording import recorder, visit
from tests.services.turning import Loop


def say(*words):
    print(json.dumps(words), flush=True)


def write(data):
    """Records and choices go to disk side by side, on their own threads, as fast as they will."""
    visits, pitch = read_usage(data).visits, read_choices(data).pitch or 0
    say("state", "opening")
    records, choices = recorder(data, threaded=True), Loop()
    choices.host(ChoiceKeeper(data, choices.wake))
    for number in range(1, sys.maxsize):
        say("sent", visits + number, pitch + number)
        records.tell(visit(number, 0), RecordFault(Fault(Cause.JAM)), RecordWear({"bell": 1}))
        records.now += 1
        records.tick()
        choices.tell(SaveChoices(Choices(pitch=pitch + number)))
        records.until(lambda: records.part.saved or records.troubles)
        choices.until(lambda: choices.part.saved or choices.troubles)
        assert not records.causes - {Cause.CLOCK} | choices.causes, records.events + choices.events
        say("acknowledged", visits + number, pitch + number)
        say("state", "writing")


def kill_once(data, luck, held):
    """Gives what the folder now holds, and how far the write in hand had got."""
    command = [sys.executable, "-m", "tests.kills", "--write", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[1]) as writer:
        lines = [writer.stdout.readline()]
        sleep(math.exp(luck.uniform(math.log(0.0005), math.log(0.3))))
        assert writer.poll() is None, "the writer did not start cleanly"
        writer.kill()
        lines += writer.stdout
    told = {"sent": held, "acknowledged": held}
    for line in lines:
        with suppress(ValueError):  # the last may be cut short
            kind, *facts = json.loads(line)
            told[kind] = tuple(facts)
    usage = read_usage(data)
    found = (usage.visits, read_choices(data).pitch or 0)
    for least, kept, most in zip(told["acknowledged"], found, told["sent"], strict=True):
        assert least <= kept <= most, (told, found)
    faults = sum(tally.count for tally in usage.faults)
    assert faults == usage.wear.get("bell", 0) == sum(day.visits for day in usage.days) == usage.visits
    assert not list(data.glob("damaged*"))
    stage = "before" if found == told["acknowledged"] else "after" if found == told["sent"] else "between"
    return found, f"{told['state'][0]}, {stage} the two commits"


def kills(times, data, seed=0):
    luck, held, moments = random.Random(seed), (0, 0), Counter()
    for _ in progress(range(times), "kills"):
        held, moment = kill_once(data, luck, held)
        moments[moment] += 1
    last = recorder(data)
    last.part.close()
    assert not last.causes - {Cause.CLOCK}
    with closing(sqlite3.connect(data / NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return held, moments


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", type=Path, help="be the writer, on this folder")
    args = parser.parse_args()
    if args.write:
        write(args.write)
    with tempfile.TemporaryDirectory() as folder:
        (visits, choices), moments = kills(args.times, Path(folder), args.seed)
    print(f"{args.times} kills lost none of {visits} visits and {choices:.0f} choices; every start was clean")
    for moment, count in sorted(moments.items()):
        print(f"{count:5} while {moment}")


if __name__ == "__main__":
    main()
