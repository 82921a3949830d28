"""`python -m benchmarks [NAME ...]` prints the tables in docs/benchmarks.md, or part of them."""

import argparse
from importlib import import_module

from benchmarks.report import markdown

NAMES = [
    *("library", "loading", "training", "unigram", "corpus", "checkup", "training_file"),
    *("browser", "long_text", "chat", "static_site", "classroom", "full_server", "memory"),
]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
parser.add_argument("--beside", metavar="COMMIT", help="time an earlier commit beside this one")
args = parser.parse_args()
if args.beside:
    rows = import_module("benchmarks.earlier").measure(args.beside)
else:
    names = args.names or NAMES
    rows = (row for name in names for row in import_module(f"benchmarks.{name}").measure())
for line in markdown(rows):
    print(line, flush=True)
