"""Each page as plain Python: its `Options`, its `view`, and any `ACTIONS`.

docs/architecture.md says how a page is written.
"""

from typing import NamedTuple


class Page(NamedTuple):
    title: str
    picks: str | None = None  # the option that the tokenizer picker sets
    carries: tuple[str, ...] = ()  # the options that follow a visitor from page to page


# The one list of pages, in the order of the navigation. `scripts/make_contract.py` writes it out
# for the browser. A page's name is also that of its module here, and of its folder in `web/pages/`.
PAGES = {
    "explore": Page("Explore", "tokenizer", ("tokenizer", "text")),
    "chat": Page("Chat", "tokenizer", ("tokenizer",)),
    "compare": Page("Compare", "tokenizers", ("tokenizer", "text")),
    "train": Page("Train"),
    "vocabulary": Page("Vocabulary", "tokenizer", ("tokenizer",)),
    "checkup": Page("Check-up", "tokenizer", ("tokenizer", "text")),
    "tour": Page("Tour"),
}
