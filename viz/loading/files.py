"""Files on their way in: the size limit, and which of several files make up one tokenizer."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from viz.core.errors import TokenizerError

MAX_FILE_MEGABYTES = 64
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20

# What a folder's tokenizer may be called, best first. Some are only found so as to be explained.
_MAIN_NAMES = (
    "tokenizer.json",
    "*vocab.json",
    "encoder.json",
    "*vocab.txt",
    "*.tiktoken",
    "*token*.model",
    "*piece*.model",
    "*.gguf",
)
# Files that add to a vocabulary. The names allow for a browser's `merges (1).txt`.
_COMPANIONS = {
    "merges": re.compile(r"merges.*\.txt$|\.bpe$"),
    "special_tokens": re.compile(r"special_tokens_map.*\.json$"),
    "config": re.compile(r"tokenizer_config.*\.json$"),
    "added_tokens": re.compile(r"added_tokens.*\.json$"),
}
_VOCABULARY = re.compile(r"vocab.*\.(json|txt)$|^encoder.*\.json$")


@dataclass(frozen=True)
class File:
    name: str  # empty for content that came without one
    data: bytes | str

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
            raise FileError(f"{opening}{error}") from None


class FileError(TokenizerError):
    """A refusal that already says which file it is about."""


@dataclass(frozen=True)
class Source:
    """A tokenizer's main file, and by role the files that came with it."""

    main: File
    companions: dict[str, File]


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


def role_of(name: str) -> str | None:
    """What a file adds to a vocabulary, or None for one that should stand alone."""
    return next((role for role, names in _COMPANIONS.items() if names.search(name.lower())), None)


def is_vocabulary(name: str) -> bool:
    return bool(_VOCABULARY.search(name.lower()))


def choose(names: Collection[str], wanted: str = "") -> list[str]:
    """From a folder's listing: the main file, which may be `wanted`, and then its companions."""
    found = (n for pattern in _MAIN_NAMES for n in sorted(names) if fnmatchcase(n, pattern))
    main = wanted or next(found, "")
    if role_of(main) == "merges":
        main = next((n for n in _partners(main) if n in names), main)
    if not is_vocabulary(main):
        return [main] if main else []
    settings = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
    return [main, *(name for name in (*_partners(main), *settings) if name in names)]


def _partners(name: str) -> list[str]:
    """What the other half of a vocab.json and merges.txt pair is called, given one half."""
    for pair in (("vocab.json", "merges.txt"), ("encoder.json", "vocab.bpe")):
        for this, other in (pair, pair[::-1]):
            if name.endswith(this):
                return [name.removesuffix(this) + other]
    return []


def gather(files: Sequence[File]) -> list[Source]:
    """The tokenizers among files that came together."""
    companions = {role: file for file in files if (role := role_of(file.name))}
    mains = [file for file in files if not role_of(file.name)]
    if not mains:
        return [Source(file, {}) for file in files[:1]]  # to be told what it is
    if any(file.name == "tokenizer.json" for file in mains):
        # A model's whole folder: tokenizer.json holds all that the others do.
        return [Source(file, {}) for file in mains if not is_vocabulary(file.name)]
    return [
        Source(file, companions if is_vocabulary(file.name) or len(mains) == 1 else {})
        for file in mains
    ]


def read_path(path: Path) -> Source:
    """A folder's tokenizer, or a file together with its companions in the same folder."""
    try:
        folder, wanted = (path, "") if path.is_dir() else (path.parent, path.name)
        alone = wanted and not is_vocabulary(wanted) and role_of(wanted) != "merges"
        names = [wanted] if alone else choose([p.name for p in folder.iterdir()], wanted)
        if not names:
            raise TokenizerError(
                f"{one_line(str(path))}: this folder has no tokenizer.json, vocab.json, "
                "vocab.txt or .tiktoken file"
            )
        return gather([_read(folder / name) for name in names])[0]
    except OSError as error:
        raise TokenizerError(
            f"{one_line(str(error.filename or path))}: cannot be read: {error.strerror}"
        ) from None


def _read(path: Path) -> File:
    with path.open("rb") as stream:
        # Of a file over the limit, enough to say what it is and that it is too large.
        return File(path.name, stream.read(MAX_FILE_BYTES + 1))
