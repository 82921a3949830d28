"""How a byte-level BPE splits text into words: the makers' patterns, and the stages for one."""

import re

from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document

_ENDINGS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SYMBOLS = r" ?[^\s\p{L}\p{N}]+"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"

# In the file format's regex dialect, where tiktoken's `{1,3}+` and `$` mean something else.
PATTERNS = {
    "cl100k": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n]*|\s++\z|{_SPACES}",
    "o200k": rf"{_LEAD}{_UPPER}*{_LOWER}+{_ENDINGS}?|{_LEAD}{_UPPER}+{_LOWER}*{_ENDINGS}?"
    rf"|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n/]*|{_SPACES}",
    "tekken": rf"{_LEAD}{_UPPER}*{_LOWER}+|{_LEAD}{_UPPER}+{_LOWER}*"
    rf"|\p{{N}}|{_SYMBOLS}[\r\n/]*|{_SPACES}",
    "llama3": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}|{_SYMBOLS}[\r\n]*|{_SPACES}",
    "qwen": rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}|{_SYMBOLS}[\r\n]*|{_SPACES}",
    "qwen35": rf"{_ENDINGS}|{_LEAD}[\p{{L}}\p{{M}}]+|\p{{N}}"
    rf"| ?[^\s\p{{L}}\p{{M}}\p{{N}}]+[\r\n]*|{_SPACES}",
}
BYTE_SPLITS = {
    "gpt2": "GPT-2's pattern (r50k and p50k)",
    "cl100k": "GPT-4's pattern (cl100k)",
    "o200k": "GPT-4o's pattern (o200k)",
    "llama3": "Llama 3's pattern",
    "qwen": "Qwen's pattern",
    "qwen35": "Qwen3.5's pattern",
    "tekken": "Mistral's pattern (Tekken)",
    "none": "not at all",
}

# A pattern with these three has a match for every character.
_CATCH_ALL = (r"\p{L}", r"\p{N}", r"[^\s\p{L}\p{N}]")
# One construct of a pattern. The groups are those that tiktoken's engine reads in its own way.
_CONSTRUCT = re.compile(
    r"""
      (?P<unlike> \\[wWbB] | \\[pP](?!\{) | \(\?[a-z]*[msxP] | \[\[: )
    | \\[pP]\{\w+\} | \\. | \[\^?\]?(?:\\.|[^\]\\])*\]
    | (?P<count> \{[\d,]+\} ) \+ (?P<more> (?!\||\Z) )?
    | (?P<anchor> [$^] )
    """,
    re.VERBOSE | re.DOTALL,
)


def byte_level(split: str, prefix_space: bool = False) -> Document:
    """The pre-tokenizer and the decoder for one of BYTE_SPLITS."""
    if split in PATTERNS:
        return _split_first(PATTERNS[split], prefix_space)
    stage = _byte_stage(prefix_space, use_regex=split == "gpt2")
    return {"pre_tokenizer": stage, "decoder": stage}


def byte_level_from_tiktoken(pattern: str) -> Document:
    """The same stages, for a pattern that was written for tiktoken."""
    stages = _split_first(_CONSTRUCT.sub(_rewrite, pattern), prefix_space=False)
    if not all(part in pattern for part in _CATCH_ALL):  # tiktoken drops what it does not match
        stages["pre_tokenizer"]["pretokenizers"][0] |= {"behavior": "Removed", "invert": True}
    return stages


def _rewrite(construct: re.Match[str]) -> str:
    if construct["unlike"] or construct["more"] is not None:
        raise TokenizerError(
            f"the split pattern has {quote(construct[0])}, which tokenizer.json would read "
            "differently from tiktoken"
        )
    if construct["anchor"]:
        return r"\z" if construct["anchor"] == "$" else r"\A"
    # At the end of an alternative, a possessive count matches what a plain one does.
    return construct["count"] or construct[0]


def _split_first(regex: str, prefix_space: bool) -> Document:
    split = {"type": "Split", "pattern": {"Regex": regex}, "behavior": "Isolated", "invert": False}
    stage = _byte_stage(prefix_space, use_regex=False)
    return {
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [split, stage]},
        "decoder": stage,
    }


def _byte_stage(prefix_space: bool, use_regex: bool) -> Document:
    return {
        "type": "ByteLevel",
        "add_prefix_space": prefix_space,
        "trim_offsets": True,
        "use_regex": use_regex,
    }
