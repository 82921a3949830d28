"""Each page as plain Python: its `Options`, its `view`, and any `ACTIONS`.

`framework` holds what they share. docs/architecture.md says how a page is written.
"""

PAGES = ("explore", "chat", "compare", "train", "vocabulary", "checkup", "tour")
