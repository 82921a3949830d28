"""Each page as plain Python: its `Options`, its `view`, and any `ACTIONS`.

docs/architecture.md says how a page is written.
"""

from typing import NamedTuple


class Page(NamedTuple):
    title: str
    picks: str | None = None  # the option that the tokenizer picker sets
    carries: tuple[str, ...] = ()  # the options that follow a visitor from page to page
    texts: tuple[str, ...] = ()  # those that hold a visitor's writing, which has to be offered back


# The one list of pages, in the order of the navigation. `scripts/make_contract.py` writes it out
# for the browser. A page's name is also that of its module here, and of its folder in `web/pages/`.
PAGES = {
    "explore": Page("Explore", "tokenizer", ("tokenizer", "text"), ("text", "pair", "ids")),
    "chat": Page("Chat", "tokenizer", ("tokenizer",), ("chat", "template", "ids")),
    "compare": Page("Compare", "tokenizers", ("tokenizer", "text"), ("text", "chat", "template")),
    "train": Page("Train", texts=("corpus", "counts", "typed", "text", "keep", "check")),
    "vocabulary": Page("Vocabulary", "tokenizer", ("tokenizer",)),
    "checkup": Page("Check-up", "tokenizer", ("tokenizer", "text"), ("text",)),
    "tour": Page("Tour"),
}
