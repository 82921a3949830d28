"""Seeded random regexes, and texts for them to search."""

# fmt: off
LITERALS = [
    *"aaabbbsstfiSK1 -'é²ßİ]}", r"\n", r"\.", r"\x61", r"\x{17F}", r"\u00e9", r"\-", r"\<", "{",
]
CLASSES = [
    r"\d", r"\D", r"\s", r"\S", r"\w", r"\W", r"\h", r"\H", r"\p{L}", r"\P{L}", r"\p{Lu}",
    r"\p{^Ll}", r"\p{N}", r"\p{Latin}", r"\p{Alpha}",
]
MEMBERS = [
    *CLASSES, *"abs-^&|~ß²", "a-f", "A-Z", r"\n", r"\]", "&&", "--", "[:alpha:]", "[:^lower:]",
    "[:punct:]", "[^a]", "[b-t]", r"[^\s]",
]
OTHERS = [".", ".", "^", "$", r"\A", r"\z", r"\Z", r"\b", r"\B", r"\R", r"\N", r"\1", "(?#c)"]
FLAGS = ["(?i)", "(?-i)", "(?m)", "(?s)", "(?x)"]
GROUPS = ["(", "(", "(?:", "(?:", "(?:", "(?i:", "(?i:", "(?>", "(?=", "(?!", "(?<=", "(?<!"]
REPEATS = [
    *"??**+++", "??", "*?", "+?", "?+", "*+", "++", "{2}", "{1,2}", "{,2}", "{2,}", "{1,2}?",
    "{1,2}+", "{2}?", "{0}", "{,}",
]
CHARACTERS = [*"aaaabbbssstfiABSK11  \n\n-'.]é²٣ßſﬁﬅİıK\r\u200d"]
# fmt: on

# The split patterns that these models ship.
_CONTRACTIONS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
MODEL_PATTERNS = {
    "GPT-4": r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+"
    r"| ?[^\s\p{L}\p{N}]++[\r\n]*+|\s++$|\s*[\r\n]|\s+(?!\S)|\s",
    "GPT-4o": rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTIONS}?|{_LEAD}{_UPPER}+{_LOWER}*"
    rf"{_CONTRACTIONS}?|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}",
    "Llama 3": rf"{_CONTRACTIONS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}"
    rf"| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}",
    "Qwen": rf"{_CONTRACTIONS}|{_LEAD}\p{{L}}+|\p{{N}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}",
    "DeepSeek": r"""[!"#$%&'()*+,\-./:;<=>?@\[\\\]^_`{|}~][A-Za-z]+"""
    rf"|[^\r\n\p{{L}}\p{{P}}\p{{S}}]?[\p{{L}}\p{{M}}]+| ?[\p{{P}}\p{{S}}]+[\r\n]*|{_SPACES}",
    "DeepSeek, CJK": "[一-龥\u3040-ゟ゠-ヿ]+",
    "DeepSeek, punctuation": r"\s?[!-/:-~！-／：-～‘-‟　-。]+",
    "Kimi": r"[\p{Han}]+|[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]+|\p{N}{1,3}",
    "BLOOM": r" ?[^(\s|[.,!?…。，、।۔،])]+",
}


def random_regex(rng, depth=0):
    branches = rng.choice([1, 1, 1, 2, 3])
    return "|".join(
        "".join(_part(rng, depth) for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4])))
        for _ in range(branches)
    )


def _part(rng, depth):
    kind = rng.random()
    if kind < 0.04:
        return rng.choice(FLAGS)
    if kind < 0.24 and depth < 2:
        atom = f"{rng.choice(GROUPS)}{random_regex(rng, depth + 1)})"
    elif kind < 0.38:
        atom = f"[{rng.choice(['', '^'])}{''.join(rng.choices(MEMBERS, k=rng.randint(1, 3)))}]"
    else:
        atom = rng.choice(rng.choice([LITERALS, LITERALS, LITERALS, CLASSES, OTHERS]))
    return atom + "".join(rng.choices(REPEATS, k=rng.choices([0, 1, 2], [65, 33, 2])[0]))


def random_subject(rng):
    return "".join(rng.choices(CHARACTERS[: rng.choice([10, None, None])], k=rng.randint(1, 14)))


def marker_document(pattern, syntax=None):
    """A tokenizer that gives back its text with `_` in place of each match."""
    vocab = {character: i for i, character in enumerate(dict.fromkeys([*CHARACTERS, "_"]))}
    written = {"pattern": pattern, "syntax": syntax} if syntax else pattern
    return {
        "version": "2.0" if syntax else "1.0",
        "normalizer": {"type": "Replace", "pattern": {"Regex": written}, "content": "_"},
        "model": {"type": "BPE", "vocab": vocab, "merges": [], "byte_level": False},
        "decoder": {"type": "Fuse"},
    }
