"""Seeded random tokenizer.json documents, and texts that exercise them.

Every character here had its present properties by Unicode 8, so all the libraries agree on it.
"""

import base64
import struct
from itertools import count

from tests.core.random_regexes import MODEL_PATTERNS

# fmt: off
FRAGMENTS = [
    *"aaaabbbcc    ", "  ", "ab", "abc", "ab ab", "A", "B", "\n", "\t", "\r\n", "1", "12", "²",
    "-", "--", ".", "'s", "_", "$", "é", "e\u0301", "a\u0301\u0323", "\u0323", "ﬁ", "İ", "Σ", "中",
    "あ", "한", "\u1112\u1161", "कि", "😀", "\u200d", "\xa0", "\u3000", "\x00", "\x01", "\x1c",
    "\x85", "▁", "Ġ", "Ａ", "ｶﾞ", "¨", "\ufffd", "\ue000", "<s>", "<m>", "[X]", "<unk>", "##", "|",
]
ADDED = [
    "<s>", "<m>", "[X]", "<unk>", "ab", "abc", "b", " a", "é", "_", "  ", "\n", "", "b c", "中",
]
SYMBOLS = [*"abc ▁ĠĊ-.1Ae'sfi_\né\u0301\u0323Ã©中ä¸Ń|"]
REGEXES = [
    r"\s+", r"\w+", r"[a-c]", r"b*", r"^a|c$", r"\b", r" {2,}", r"(?i)a", r".", r"\d{1,3}",
    r"(?<=a)b", MODEL_PATTERNS["Llama 3"], MODEL_PATTERNS["GPT-4o"],
]
BEHAVIORS = ["Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"]
REPLACEMENTS = {
    "\x01": "", "\x1c": "", "\n": " ", "\r": " ", "ﬁ": "fi", "Ａ": "A", "e\u0301": "é", "\xa0": " ",
    "¨": " \u0308", "ｶ": "カ", "a\u0301": "a'a",
}
# fmt: on
DELETED_BY_CHARSMAP = "".join(key for key, new in REPLACEMENTS.items() if not new)


def charsmap(replacements):
    """A table of replacements in the form that a Precompiled normalizer stores."""
    trie, texts = {}, b""
    for key, new in replacements.items():
        node = trie
        for byte in key.encode():
            node = node.setdefault(byte, {})
        node[0] = len(texts)
        texts += new.encode() + b"\0"
    units, bases = {0: 0}, set()

    def place(node, position):
        base = next(b for b in count(1) if b not in bases and all(b ^ k not in units for k in node))
        bases.add(base)
        units[position] |= (position ^ base) << 10 | (0 in node) << 8
        units.update({base ^ byte: byte or 1 << 31 | node[0] for byte in node})
        for byte in filter(None, node):
            place(node[byte], base ^ byte)

    place(trie, 0)
    size = (max(units) | 0xFF) + 1
    packed = struct.pack(f"<I{size}I", 4 * size, *(units.get(i, 1 << 31) for i in range(size)))
    return base64.b64encode(packed + texts).decode()


CHARSMAP = charsmap(REPLACEMENTS)


def random_text(rng):
    fragments = FRAGMENTS[: rng.choice([18, None, None])]
    return "".join(rng.choices(fragments, k=rng.choice([0, 1, 2, 3, 5, 8, 8, 14])))


def random_input(rng):
    """The arguments for `trace`."""
    return random_text(rng), random_text(rng) if rng.random() < 0.3 else None, rng.random() < 0.7


def random_document(rng):
    return {
        "version": "1.0",
        "truncation": _truncation(rng) if rng.random() < 0.2 else None,
        "padding": _padding(rng) if rng.random() < 0.15 else None,
        "added_tokens": [
            {"id": index, "content": content, **_flags(rng, "special", "normalized")}
            | {flag: rng.random() < 0.25 for flag in ("single_word", "lstrip", "rstrip")}
            for index, content in enumerate(rng.choices(ADDED, k=rng.choice([0, 0, 1, 2, 4])))
        ],
        "normalizer": _some(rng, _normalizer, "normalizers"),
        "pre_tokenizer": _some(rng, _pre_tokenizer, "pretokenizers"),
        "post_processor": _post_processor(rng),
        "decoder": _some(rng, _decoder, "decoders"),
        "model": rng.choice([_bpe, _bpe, _bpe, _wordpiece, _unigram, _unigram, _wordlevel])(rng),
    }


def _flags(rng, *names):
    return {name: rng.random() < 0.5 for name in names}


def _one_of(rng, settings):
    name = rng.choice(list(settings))
    return {"type": name.strip(), **settings[name]}  # a padded name makes its type more likely


def _some(rng, make, key, depth=0):
    kind = rng.random()
    if kind < 0.2 and not depth:
        return None
    if kind < (0.9 if depth else 0.55):
        return make(rng)
    members = [_some(rng, make, key, depth + 1) for _ in range(rng.choice([0, 1, 2, 2, 2, 3, 3]))]
    return {"type": "Sequence", key: members}


def _pattern(rng):
    if rng.random() < 0.5:
        return {"Regex": rng.choice(REGEXES)}
    return {"String": rng.choice([" ", " ", "a", "ab", "-", "▁", ".", "é", ""])}


def _replace(rng):
    return {"pattern": _pattern(rng), "content": rng.choice(["", " ", "▁", "b", "cé", "a a"])}


def _byte_level(rng):
    return _flags(rng, "add_prefix_space", "trim_offsets", "use_regex")


def _metaspace(rng):
    scheme = rng.choice(["always", "first", "never"])
    return {"replacement": rng.choice("▁▁▁_"), "prepend_scheme": scheme, **_flags(rng, "split")}


def _normalizer(rng):
    plain = ["NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents", "Nmt", "ByteLevel"]
    return _one_of(
        rng,
        {name: {} for name in plain}
        | {
            "BertNormalizer": _flags(rng, "clean_text", "handle_chinese_chars", "lowercase")
            | {"strip_accents": rng.choice([None, True, False])},
            "Strip": _flags(rng, "strip_left", "strip_right"),
            "Replace": _replace(rng),
            "Replace ": _replace(rng),
            "Prepend": {"prepend": rng.choice(["▁", "▁", " ", "ab"])},
            "Precompiled": {"precompiled_charsmap": CHARSMAP},
        },
    )


def _pre_tokenizer(rng):
    plain = ["Whitespace", "WhitespaceSplit", "BertPreTokenizer", "UnicodeScripts"]
    behavior = {"behavior": rng.choice(BEHAVIORS)}
    split = {"pattern": _pattern(rng), **behavior, **_flags(rng, "invert")}
    return _one_of(
        rng,
        {name: {} for name in plain}
        | dict.fromkeys(["ByteLevel", "ByteLevel "], _byte_level(rng))
        | dict.fromkeys(["Metaspace", "Metaspace "], _metaspace(rng))
        | dict.fromkeys(["Split", "Split "], split)
        | {
            "Punctuation": behavior,
            "Digits": _flags(rng, "individual_digits"),
            "CharDelimiterSplit": {"delimiter": rng.choice(" -b")},
            "FixedLength": {"length": rng.randint(1, 5)},
        },
    )


def _decoder(rng):
    return _one_of(
        rng,
        {
            "ByteLevel": _byte_level(rng),
            "ByteFallback": {},
            "Fuse": {},
            "Metaspace": _metaspace(rng),
            "WordPiece": {"prefix": rng.choice(["##", "##", "a", ""]), **_flags(rng, "cleanup")},
            "BPEDecoder": {"suffix": rng.choice(["</w>", "</w>", "b", ""])},
            "CTC": {"pad_token": rng.choice(["<unk>", "b"]), "word_delimiter_token": "|"}
            | _flags(rng, "cleanup"),
            "Replace": _replace(rng),
            "Strip": {"content": rng.choice(" a▁"), "start": rng.randint(0, 2)}
            | {"stop": rng.choice([0, 0, 1])},
        },
    )


def _template(rng, texts):
    items = [{"Sequence": {"id": text, "type_id": rng.randint(0, 2)}} for text in texts]
    for name in rng.choices(["one", "two"], k=rng.randint(0, 3)):
        special = {"SpecialToken": {"id": name, "type_id": rng.randint(0, 1)}}
        items.insert(rng.randint(0, len(items)), special)
    return items


def _post_processor(rng):
    ends = {"cls": ["<s>", 0], "sep": ["</s>", 1]}
    template = {
        "single": _template(rng, rng.choice(["A"] * 8 + ["AA", ""])),
        "pair": _template(rng, rng.choice(["AB"] * 6 + ["BA", "A", "ABA"])),
        "special_tokens": {
            "one": {"id": "one", "ids": [1], "tokens": ["<1>"]},
            "two": {"id": "two", "ids": [2, 900], "tokens": ["<2>", " <3>"]},
        },
    }
    settings = {
        "TemplateProcessing": template,
        "TemplateProcessing ": template,
        "BertProcessing": ends,
        "RobertaProcessing": ends | _flags(rng, "trim_offsets", "add_prefix_space"),
        "ByteLevel": _byte_level(rng),
    }
    members = [_one_of(rng, settings), _one_of(rng, settings)]
    return rng.choice([None, *members, *members, {"type": "Sequence", "processors": members}])


def _truncation(rng):
    return {
        "max_length": rng.randint(0, 12),
        "stride": rng.choice([0, 0, 0, 1]),
        "direction": rng.choice(["Left", "Right"]),
        "strategy": rng.choice(["LongestFirst"] * 4 + ["OnlyFirst", "OnlySecond"]),
    }


def _padding(rng):
    return {
        "strategy": rng.choice(["BatchLongest", {"Fixed": rng.randint(0, 12)}]),
        "direction": rng.choice(["Left", "Right"]),
        "pad_to_multiple_of": rng.choice([None, None, 0, 4]),
        "pad_id": 1,
        "pad_type_id": rng.randint(0, 1),
        "pad_token": "<pad>",
    }


def _symbols(rng):
    return [symbol for symbol in SYMBOLS if rng.random() < 0.85]


def _words(rng, number):
    return ["".join(rng.choices("aaabbc▁Ġ é", k=rng.randint(2, 4))) for _ in range(number)]


def _byte_tokens(rng, wanted):
    share = rng.choice([0.8, 1]) * wanted
    return [f"<0x{byte:02X}>" for byte in range(256) if rng.random() < share]


def _numbered(rng, tokens):
    tokens = list(dict.fromkeys(tokens))
    rng.shuffle(tokens)
    return {token: index for index, token in enumerate(tokens)}


def _bpe(rng):
    prefix, suffix = rng.choice(["", "", "", "##"]), rng.choice(["", "", "", "</w>"])
    tokens = [a + s + b for a in ("", prefix) for b in ("", suffix) for s in _symbols(rng)]
    merges = []
    mergeable = [t for t in tokens if t.removeprefix(prefix)[0] in "abc▁Ġ Ã©"]
    for _ in range(rng.choice([0, 8, 30, 60])):
        left, right = rng.choices(mergeable, k=2)
        if right.startswith(prefix):
            merges.append([left, right])
            mergeable.append(left + right.removeprefix(prefix))
    if rng.random() < 0.3:
        rng.shuffle(merges)
    if rng.random() < 0.5:
        merges = [" ".join(pair) for pair in merges if " " not in "".join(pair)]
    fallback = rng.random() < 0.25
    tokens += ["<unk>", *mergeable, *_words(rng, 5), *_byte_tokens(rng, fallback)]
    return {
        "type": "BPE",
        "unk_token": rng.choice([None, "<unk>", "<unk>"]),
        "continuing_subword_prefix": prefix or None,
        "end_of_word_suffix": suffix or None,
        "byte_fallback": fallback,
        **_flags(rng, "fuse_unk", "ignore_merges"),
        "vocab": _numbered(rng, tokens),
        "merges": merges,
    }


def _wordpiece(rng):
    prefix = rng.choice(["##", "##", "", "a"])
    tokens = [start + t for start in ("", prefix) for t in _symbols(rng) + _words(rng, 12)]
    return {
        "type": "WordPiece",
        "unk_token": "<unk>",
        "continuing_subword_prefix": prefix,
        "max_input_chars_per_word": rng.choice([3, 100, 100]),
        "vocab": _numbered(rng, ["<unk>", *tokens]),
    }


def _wordlevel(rng):
    tokens = ["<unk>", "ab", *_symbols(rng), *_words(rng, 12)]
    return {"type": "WordLevel", "unk_token": "<unk>", "vocab": _numbered(rng, tokens)}


def _unigram(rng):
    fallback = rng.random() < 0.3
    pieces = ["<unk>", *_symbols(rng), *_words(rng, 25), *_byte_tokens(rng, fallback)]
    return {
        "type": "Unigram",
        "unk_id": rng.choice([0] * 9 + [None]),
        "byte_fallback": fallback,
        "vocab": [[piece, -rng.choice([1.0, 1.0, 2.0, 2.5, 3.0, 20.0])] for piece in pieces],
    }
