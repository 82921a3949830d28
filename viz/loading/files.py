"""Files on their way in: their text, their size limit, and their names in refusals."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from viz.core.errors import TokenizerError

MAX_FILE_MEGABYTES = 64
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20


@dataclass(frozen=True)
class File:
    name: str  # may hold a folder, as in model/vocab.txt; empty for pasted text
    data: bytes | str = field(repr=False)

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    def text(self) -> str:
        """The content as text, without a byte-order mark."""
        try:
            if isinstance(self.data, str):
                check_size(len(self.data))
                check_size(len(self.data.encode()))
                return self.data.removeprefix("\ufeff")
            check_size(len(self.data))
            return self.data.decode(json.detect_encoding(self.data))
        except UnicodeEncodeError as error:
            raise lone_surrogate(error.object, error.start) from None
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "replace")
            problem = (
                "the file is cut off in the middle of a character; copy or download it again"
                if error.reason in ("unexpected end of data", "truncated data")
                else f"this is not {error.encoding.upper()} text; save the file as UTF-8"
            )
            raise TokenizerError(f"{place(before, len(before))}: {problem}") from None

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except FileError:
            raise
        except TokenizerError as error:
            opening = f"{one_line(self.name)}: " if self.name else ""
            kind = _NamedHalfMissing if isinstance(error, HalfMissing) else FileError
            raise kind(f"{opening}{error}") from None


class FileError(TokenizerError):
    """A refusal that already says which file it is about."""


class HalfMissing(TokenizerError):
    """The file is sound, but is one of a pair. The message says which file it is waiting for."""


class _NamedHalfMissing(FileError, HalfMissing):
    pass


@dataclass(frozen=True)
class Source:
    """A tokenizer's main file, and the files that came with it."""

    main: File
    # By role: "merges", "other form", or a settings file's usual name, such as "config.json".
    companions: dict[str, File] = field(default_factory=dict)
    name: str = ""  # what to call the tokenizer

    @property
    def files(self) -> list[File]:
        return [self.main, *self.companions.values()]


def one_line(name: str, limit: int = 120) -> str:
    """A file's name, fit for a message, a terminal or a menu."""
    shown = name if len(name) <= limit else "…" + name[-limit:]
    return "".join(c if c.isprintable() else "\ufffd" for c in shown)


def place(text: str, index: int) -> str:
    line_start = text.rfind("\n", 0, index) + 1
    line = text.count("\n", 0, index) + 1
    return f"line {line}, column {index - line_start + 1}"


def lone_surrogate(text: str, index: int) -> TokenizerError:
    return TokenizerError(f"{place(text, index)}: a lone surrogate, which is half of a character")


def lines_of(text: str) -> list[str]:
    """`str.splitlines` would also cut at U+2028 and others, which vocabularies hold as tokens."""
    return re.split(r"\r\n?|\n", text)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TokenizerError(f"the file is larger than the limit of {MAX_FILE_MEGABYTES} MB")
