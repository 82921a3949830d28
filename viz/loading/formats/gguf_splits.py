"""How llama.cpp splits text, for each name that a GGUF file gives in `tokenizer.ggml.pre`.

These follow llama.cpp where it parts from a model's maker. It tells capitals from small letters
only in ASCII, for one, and in GPT-4o's and Tekken's patterns it does not count marks as letters.
"""

from typing import NamedTuple

from viz.core.spec import Document
from viz.loading import families

GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"

_ENDINGS = r"(?:'[sStTmMdD]|'[rRvV][eE]|'[lL][lL])"
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_SYMBOLS = r" ?[^\s\p{L}\p{N}]+"
_SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
_DIGIT, _THREE_DIGITS = r"\p{N}", r"\p{N}{1,3}"
_WITH_MARKS = r"\p{L}\p{M}"
# It cuts after each group of three digits, counted from the right, but not before the first.
_THOUSANDS = r"\P{N}*+\p{N}{1,3}(?=(?:\p{N}{3})*+(?!\p{N}))|\P{N}+"
_BEFORE_THOUSAND = r"(?=(?:[0-9]{3})++(?![0-9]))"
_KANJI_AND_KANA = r"[\u4e00-\u9fa5\u3040-\u30ff]+"
_ASIAN_SCRIPTS = (
    r"[\u4e00-\u9fff\u3400-\u4dbf\u8c48-\ud7ff\ue000-\ufaff\u3040-\u30ff\uff65-\uff9f\u2f00-\u2fdf"
    r"\u0e40-\u0eff\u1780-\u17ff\u1000-\u109f\u1100-\u11ff]+"
)
_SPACES_IN_POWERS_OF_TWO = "|".join(rf"\s{{{2**power}}}(?!\S)" for power in range(9, 1, -1))
_WIDE_CJK = r"[\u0800-\u9fa5\uac00-\ud7ff&&\S]+"
_HAN = (
    r"\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
    r"\x{20000}-\x{2a6df}\x{2a700}-\x{2ebef}\x{2f800}-\x{2fa1f}"
)
_BLOOM = r" ?[^(\s|.,!?…。\uff0c、।\u06d4،)]+"
# The letters that had a case in the Unicode of the day.
_CASED = (
    r"A-Za-z\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u01ba\u01bc-\u01bf\u01c4-\u0293\u0295-\u02af"
    r"\u0370-\u0373\u0376\u0377\u037b-\u037d\u037f\u0386\u0388-\u038a\u038c\u038e-\u03a1"
    r"\u03a3-\u03f5\u03f7-\u0481\u048a-\u052f\u0531-\u0556\u10a0-\u10c5\u13a0-\u13f5\u13f8-\u13fd"
    r"\u1c90-\u1cba\u1cbd-\u1cbf\u1d00-\u1d2b\u1d6b-\u1d77\u1d79-\u1d9a\u1e00-\u1f15\u1f18-\u1f1d"
    r"\u1f20-\u1f45\u1f48-\u1f4d\u1f50-\u1f57\u1f59\u1f5b\u1f5d\u1f5f-\u1f7d\u1f80-\u1fb4"
    r"\u1fb6-\u1fbc\u1fbe\u1fc2-\u1fc4\u1fc6-\u1fcc\u1fd0-\u1fd3\u1fd6-\u1fdb\u1fe0-\u1fec"
    r"\u1ff2-\u1ff4\u1ff6-\u1ffc\u2102\u2107\u210a-\u2113\u2115\u2119-\u211d\u2124\u2126\u2128"
    r"\u212a-\u212d\u212f-\u2134\u2139\u213c-\u213f\u2145-\u2149\u214e\u2183\u2184\u2c00-\u2c7b"
    r"\u2c7e-\u2ce4\u2ceb-\u2cee\u2cf2\u2cf3\ua640-\ua66d\ua680-\ua69b\ua722-\ua76f\ua771-\ua787"
    r"\ua78b-\ua78e\uab70-\uabbf\ufb00-\ufb06\ufb13-\ufb17\uff21-\uff3a\uff41-\uff5a"
    r"\x{10400}-\x{1044f}\x{104b0}-\x{104d3}\x{104d8}-\x{104fb}\x{10c80}-\x{10cb2}"
    r"\x{10cc0}-\x{10cf2}\x{118a0}-\x{118df}\x{1e900}-\x{1e943}"
)


def _like_gpt4(digits: str, symbols: str = rf"{_SYMBOLS}[\r\n]*", letters: str = r"\p{L}+") -> str:
    return f"{_ENDINGS}|{_LEAD}{letters}|{digits}|{symbols}|{_SPACES}"


def _like_gpt4o(digits: str, endings: str, letters: str = r"\p{L}", by_case: bool = True) -> str:
    upper, lower = f"[{letters}&&[^a-z]]", f"[{letters}&&[^A-Z]]"
    words = f"{_LEAD}{upper}*{lower}+{endings}|{_LEAD}{upper}+{lower}*{endings}"
    if not by_case:
        words = f"{_LEAD}[{letters}]+{endings}"
    return rf"{words}|{digits}|{_SYMBOLS}[\r\n/]*|{_SPACES}"


def _like_deepseek(ending: str = rf"[\r\n]*|{_SPACES}") -> str:
    words = r"[!-/:-@\[-`{-~][A-Za-z]+|[^\r\n\p{L}\p{P}\p{S}]?[\p{L}\p{M}]+"
    return rf"{words}| ?[\p{{P}}\p{{S}}]+{ending}"


class Split(NamedTuple):
    description: str
    aliases: str  # the other names for it
    patterns: list[str]  # each cuts the words that the one before it left


SPLITS = {
    "llama-bpe": Split(
        "Llama 3's pattern",
        "llama3 llama-v3 falcon3 falcon-h1 pixtral midm-2.0 lfm2 jina-v5-nano dbrx smaug-bpe "
        "chatglm-bpe glm4 glm5",
        [_like_gpt4(_THREE_DIGITS)],
    ),
    "qwen2": Split(
        "Qwen 2's pattern",
        "deepseek-r1-qwen kormo f2llmv2 megrez stablelm2 hunyuan solar-open grok-2 bailingmoe "
        "bailingmoe2 llada-moe",
        [_like_gpt4(_DIGIT)],
    ),
    "qwen35": Split(
        "Qwen 3.5's pattern",
        "",
        [_like_gpt4(_DIGIT, r" ?[^\s\p{L}\p{M}\p{N}]+[\r\n]*", r"[\p{L}\p{M}]+")],
    ),
    "gpt-4o": Split(
        "GPT-4o's pattern, as llama.cpp has it",
        "llama4 kanana2 talkie minimax-m2",
        [_like_gpt4o(_THREE_DIGITS, f"{_ENDINGS}?")],
    ),
    "tekken": Split("Mistral's pattern, as llama.cpp has it", "", [_like_gpt4o(_DIGIT, "")]),
    "deepseek-v3": Split(
        "DeepSeek V3's patterns",
        "hunyuan-dense joyai-llm hy_v4",
        [_THREE_DIGITS, _KANJI_AND_KANA, _like_deepseek()],
    ),
    "deepseek-llm": Split(
        "DeepSeek LLM's patterns",
        "",
        [
            r"[\r\n]",
            rf"\s?[{_CASED}]+",
            r"\s?[!-/:-~\uff01-\uff0f\uff1a-\uff5e\u2018-\u201f\u3001\u3002]+",
            r"(?<!\s)\s+\z",
            _WIDE_CJK,
            r"\p{N}+",
        ],
    ),
    "deepseek-coder": Split(
        "DeepSeek Coder's patterns", "", [r"[\r\n]", r"\s?\p{L}+", r"\s?\p{P}+", _WIDE_CJK, _DIGIT]
    ),
    "kimi-k2": Split(
        "Kimi K2's pattern, as llama.cpp has it",
        "",
        [
            rf"[{_HAN}]+|{_LEAD}[\p{{L}}&&[^{_HAN}]]+{_ENDINGS}?|{_THREE_DIGITS}"
            rf"|{_SYMBOLS}[\r\n]*|{_SPACES}"
        ],
    ),
    "seed-coder": Split("Seed-Coder's pattern", "", [_like_gpt4(_DIGIT, _SYMBOLS)]),
    "gpt-2": Split(
        "GPT-2's pattern",
        "phi-2 jina-es jina-de gigachat jina-v2-es jina-v2-de a.x-4.0 mellum modern-bert mpt olmo "
        "jais trillion granite-docling exaone4 jina-v1-en jina-v2-code roberta-bpe",
        [GPT2],
    ),
    "starcoder": Split(
        "single digits, then GPT-2's pattern",
        "refact command-r smollm codeshell exaone minerva-7b mellum2",
        [_DIGIT, GPT2],
    ),
    "falcon": Split("Falcon's patterns", "", [r"[\p{P}$+<=>^~|`]+", GPT2, "[0-9][0-9][0-9]"]),
    "bloom": Split("BLOOM's pattern", "poro-chat gpt3-finnish", [_BLOOM]),
    "viking": Split("BLOOM's pattern, then single digits", "", [_BLOOM, _DIGIT]),
    "minicpm5": Split("MiniCPM5's patterns", "", [_THREE_DIGITS, _like_gpt4(r"\p{N}+")]),
    "laguna": Split("lines, then Qwen 2's pattern", "", [r"\n+", _like_gpt4(_DIGIT)]),
    "ufakzeka": Split(
        "Qwen 2's pattern without English endings",
        "",
        [_like_gpt4(_DIGIT).removeprefix(f"{_ENDINGS}|")],
    ),
    "jais-2": Split(
        "Jais 2's pattern",
        "",
        [
            _like_gpt4(_THREE_DIGITS).removesuffix(r"\s+(?!\S)|\s+")
            + rf"{_SPACES_IN_POWERS_OF_TWO}|\s{{1,2}}(?!\S)|\s"
        ],
    ),
    "exaone-moe": Split(
        "EXAONE MoE's pattern",
        "",
        [_like_gpt4(_DIGIT, rf"{_SYMBOLS}[\r\n/]?", r"\p{L}(?: ?\p{L}|\p{M})*+")],
    ),
    "granite-embed-multi-97m": Split(
        "GPT-4o's pattern with marks, as llama.cpp has it",
        "",
        [_like_gpt4o(_THREE_DIGITS, f"{_ENDINGS}?", _WITH_MARKS)],
    ),
    "tiny_aya": Split(
        "Tiny Aya's patterns, as llama.cpp has them",
        "cohere2moe",
        [_THOUSANDS, _like_gpt4o(_THREE_DIGITS, f"{_ENDINGS}?", _WITH_MARKS, by_case=False)],
    ),
    "youtu": Split(
        "Youtu's patterns, as llama.cpp has them",
        "",
        [
            r"[\uac00-\ud7a3\u3131-\u318e]+|[\uff01\u2026\u201c\u201d\u2018\u2019\u2014\uff1a\uff1b"
            rf"\uff0c\u3001-\u303f\ufe30-\ufe4f]+|[\u3105-\u312f]+|{_KANJI_AND_KANA}",
            _like_gpt4o(_DIGIT, f"{_ENDINGS}?", _WITH_MARKS, by_case=False),
        ],
    ),
    "afmoe": Split("AFMoE's patterns", "", [_THOUSANDS, _ASIAN_SCRIPTS, _like_deepseek()]),
    "spark2_5": Split(
        "Spark 2.5's patterns",
        "",
        [_THREE_DIGITS, _KANJI_AND_KANA, _like_deepseek(r"|[\r\n]|\s+(?!\S)|\s+"), _DIGIT],
    ),
    "superbpe": Split(
        "only numbers, into thousands",
        "",
        [r"\p{N}+", rf"{_BEFORE_THOUSAND}\p{{N}}+?(?={_BEFORE_THOUSAND}|\z)"],
    ),
    "chameleon": Split(
        "Chameleon's patterns",
        "",
        [
            "<sentinel:[0-9]+>",
            "IMGIMG[A-I]{1,4}Z",
            r"[\t\n]|    |  ",
            _DIGIT,
            r"[\p{P}!-/:-@\[-`{-~]",
            GPT2,
        ],
    ),
    "default": Split(
        "llama.cpp's patterns for a file that names none",
        "",
        [r"[\p{P}$+<=>^~|]+", GPT2, r"\p{N}+", "[0-9][0-9][0-9]"],
    ),
}
BY_NAME = {name: s for main, s in SPLITS.items() for name in (main, *s.aliases.split())}

# In these, the makers count combining marks as letters, and llama.cpp does not.
IGNORE_MARKS = ("gpt-4o", "tekken", "kimi-k2")
# These cut at so few places that nearly any vocabulary stays whole under them.
HARDLY_CUT = ("superbpe",)

# With these names, a BPE starts from characters and not from bytes.
IN_CHARACTERS = ("gemma4", "granite-embed-multi-311m", "sarvam-moe", "whitespace")

# A name also settles some things that the file does not hold.
_LIKE_LLAMA_3 = frozenset(
    {"llama-bpe", "llama3", "llama-v3", "falcon3", "falcon-h1", "pixtral", "midm-2.0", "lfm2"}
    | {"jina-v5-nano", "tekken"}
)
ADD_BOS = _LIKE_LLAMA_3 | {"chameleon"}
NO_DEFAULT_BOS = frozenset({"chatglm-bpe", "glm4", "glm5"})
TAKE_LISTED_WORDS_WHOLE = _LIKE_LLAMA_3 | {
    "glm4",
    "glm5",
    "minicpm5",
    "youtu",
    "granite-embed-multi-97m",
}


def pre_tokenizers(name: str) -> list[Document]:
    """The stages for one of BY_NAME. The last spells the words in bytes."""
    patterns = BY_NAME[name].patterns
    ends_as_gpt2 = patterns[-1] == GPT2
    in_bytes = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": False,
        "use_regex": ends_as_gpt2,
    }
    own = patterns[:-1] if ends_as_gpt2 else patterns
    return [*(families.split(pattern, "Isolated") for pattern in own), in_bytes]
