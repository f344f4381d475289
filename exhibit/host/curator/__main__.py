"""Loads content for `part.load_apart`, and writes it to standard output."""

import pickle
import sys
from pathlib import Path

from exhibit.host.curator import load_content

folder, data = sys.argv[1:]
pickle.dump(load_content(folder, Path(data) if data else None, to_run=True), sys.stdout.buffer)
