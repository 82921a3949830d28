"""A source's main file, as each format looks at it: as bytes, as text or as JSON."""

from functools import cached_property
from typing import Any

from viz.loading import json_text, wrong_files
from viz.loading.files import Source


class Content:
    """The text and the JSON are worked out when first asked for, and may raise a refusal."""

    def __init__(self, source: Source, notes: list[str]) -> None:
        self._file = source.main
        self._notes = notes
        self.name = source.main.base_name.lower()
        self.companions = source.companions

    @property
    def data(self) -> bytes:
        """Empty for pasted text. Of a file past the size limit, this is only the start."""
        return self._file.data if isinstance(self._file.data, bytes) else b""

    @cached_property
    def text(self) -> str:
        return wrong_files.text_of(self._file)

    @property
    def opens_with_brace(self) -> bool:
        return self.text[:100].lstrip().startswith("{")

    @cached_property
    def json(self) -> Any:
        if not self.opens_with_brace:
            wrong_files.refuse_unread_text(self.text)
        return json_text.parse(self.text, self._notes)
