"""`python -m benchmarks [NAME ...]` prints the table in docs/benchmarks.md, or part of it."""

import argparse
from importlib import import_module

from benchmarks.report import markdown

NAMES = [
    "library",
    "loading",
    "training",
    "unigram",
    "corpus",
    "checkup",
    "browser",
    "long_text",
    "chat",
    "classroom",
    "memory",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
names = parser.parse_args().names or NAMES
rows = (row for name in names for row in import_module(f"benchmarks.{name}").measure())
for line in markdown(rows):
    print(line, flush=True)
