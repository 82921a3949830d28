"""Times the public functions of whichever `viz` is in the working folder, for `earlier.py`.

It reads a job's name from each line of its input, and answers with that job's seconds.
"""

import sys
from functools import partial

import viz
from benchmarks.library import path_of, trace
from benchmarks.texts import docstrings, paragraphs, prose
from benchmarks.timing import best_seconds

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def fresh(name):
    return lambda: viz.load(path_of(name))


def compare(tokenizer, lines):
    return viz.compare({"only": tokenizer}, lines)


def chats(tokenizer):
    for line in paragraphs()[:200]:
        tokenizer.chat([{"role": "user", "content": line}])


# Each has what is timed, and what prepares its argument.
JOBS = {
    **{
        f"Trace 100 KB, {name}": (partial(trace, prose()), fresh(name))
        for name in ("GPT-2", "GPT-4o", "BERT", "T5")
    },
    **{
        f"Load {name}, to the first trace": (
            lambda path: trace("The other thing", viz.load(path)),
            partial(path_of, name),
        )
        for name in ("GPT-2", "XLM-R")
    },
    **{
        f"`viz.compare` on 1 MB, {name}": (lambda each: compare(each, paragraphs()), fresh(name))
        for name in ("GPT-2", "XLM-R")
    },
    "Train 1,000 merges on 1 MB": (lambda text: viz.train_bpe(text, 1_000), docstrings),
    "Check-up of GPT-2": (viz.check, fresh("GPT-2")),
    "200 chats, SmolLM2": (chats, lambda: viz.load(SMOL)),
}

if __name__ == "__main__":
    paragraphs()
    for line in sys.stdin:
        print(best_seconds(*JOBS[line.strip()], repeats=1), flush=True)
