"""The corners of each component. Every expected value is also checked against the reference."""

import pytest

from tests.core.random_pipelines import CHARSMAP
from tests.core.reference import added, assert_same, bpe, build, reference_for
from tests.core.soundness import assert_sound
from viz.core.errors import TokenizerError

WORDS = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
BERT = {
    "type": "BertNormalizer",
    "clean_text": True,
    "handle_chinese_chars": True,
    "lowercase": True,
}
PRECOMPILED = {"type": "Precompiled", "precompiled_charsmap": CHARSMAP}
STRIP = {"type": "Strip", "strip_left": True, "strip_right": True}
SPACE_MARKS = [
    {"type": "Prepend", "prepend": "▁"},
    {"type": "Replace", "pattern": {"String": " "}, "content": "▁"},
]


def checked(pipeline, text, pair=None, special=True):
    trace = assert_same(pipeline, reference_for(pipeline.document), text, pair, special)
    assert_sound(trace)
    return trace


def entry(component):
    return {"type": component} if isinstance(component, str) else component


def split(behavior, invert=False, pattern="-"):
    return {"type": "Split", "pattern": {"String": pattern}, "behavior": behavior, "invert": invert}


def metaspace(scheme="always"):
    return {"type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme}


def byte_level(add_prefix_space):
    return {"type": "ByteLevel", "add_prefix_space": add_prefix_space, "trim_offsets": True}


def wordpiece(tokens, longest=100):
    vocab = bpe(["?", *tokens])["vocab"]
    options = {"continuing_subword_prefix": "##", "max_input_chars_per_word": longest}
    return {"type": "WordPiece", "vocab": vocab, "unk_token": "?", **options}


def unigram(scores, **options):
    return {
        "type": "Unigram",
        "unk_id": 0,
        "vocab": [["?", 0], *map(list, scores.items())],
        **options,
    }


@pytest.mark.parametrize(
    ("normalizer", "text", "expected", "starts"),
    [
        ("NFC", "e\u0301x", "éx", [0, 2]),
        ("NFKC", "ﬁx", "fix", [0, 0, 1]),
        ("NFD", "a\u0301\u0323", "a\u0323\u0301", [0, 1, 2]),
        ("Lowercase", "ΑΣİ", "ασi\u0307", [0, 1, 2, 2]),
        ("StripAccents", "éकि", "éक", [0, 1]),
        (STRIP, "\x1ca\x85", "\x1ca", [0, 1]),
        (BERT, "É\x0b\ufffd\t中\u0378", "e  中 \u0378", [0, 3, 4, 4, 4, 5]),
        (BERT, "\U0002b820", "\U0002b820", [0]),
        (
            {"type": "Replace", "pattern": {"String": "ab"}, "content": r"\1"},
            "abc",
            r"\1c",
            [1, 1, 2],
        ),
        (SPACE_MARKS[0], "ab", "▁ab", [0, 0, 1]),
        ("ByteLevel", "é ", "Ã©Ġ", [0, 0, 1]),
        ("Nmt", "a\x01\u200b▁", "a  ", [0, 2, 3]),
        (PRECOMPILED, "Ａ\u0301", "A", [0]),
        (PRECOMPILED, "\r\nｶﾞ", " カﾞ", [0, 2, 3]),
        (PRECOMPILED, "a\x01b\0", "ab\0", [0, 2, 3]),
        (PRECOMPILED, "🇳🇴🇳\u0301ﬁ", "🇳🇴🇳\u0301fi", [0, 1, 2, 3, 4, 4]),
    ],
)
def test_normalizer(normalizer, text, expected, starts):
    trace = checked(build(normalizer=entry(normalizer)), text)
    assert trace.words[0].text == expected
    assert [start for start, _ in trace.offsets] == starts


@pytest.mark.parametrize(
    ("pre_tokenizer", "text", "words"),
    [
        (split("Removed"), "a--b-", "a|b"),
        (split("Isolated"), "a--b-", "a|-|-|b|-"),
        (split("MergedWithPrevious"), "a--b-", "a-|-|b-"),
        (split("MergedWithNext"), "a--b-", "a|-|-b|-"),
        (split("Contiguous"), "a--b-", "a|--|b|-"),
        (split("Removed", invert=True), "a--b-", "-|-|-"),
        (split("Isolated", pattern=""), "ab", "a|b"),
        ("Whitespace", "a²b c", "a|²|b|c"),
        ("WhitespaceSplit", "a\x1cb\x85c", "a\x1cb|c"),
        ({"type": "CharDelimiterSplit", "delimiter": "-"}, "a--b", "a|b"),
        ("FixedLength", "abcdefg", "abcde|fg"),
        ("BertPreTokenizer", "a$$€b", "a|$|$|€b"),
        ("Punctuation", "a$ €b", "a|$| €b"),
        ({"type": "Digits", "individual_digits": False}, "a1²Ⅷ三", "a|1²Ⅷ|三"),
        ("UnicodeScripts", "  aあ中 1.", "a|あ中 |1."),
        (metaspace(), "a  b\nc", "▁a|▁|▁b\nc"),
        (metaspace(), "a<s>b", "▁a|▁b"),
        (metaspace("first"), "a<s>b", "▁a|b"),
        (metaspace("never"), "a<s>b", "a|b"),
        (byte_level(True), "a é's<s>b", "Ġa|ĠÃ©|'s|Ġb"),
    ],
)
def test_pre_tokenizer(pre_tokenizer, text, words):
    pipeline = build(WORDS, pre_tokenizer=entry(pre_tokenizer), added_tokens=[added("<s>")])
    assert [word.text for word in checked(pipeline, text).words] == words.split("|")


@pytest.mark.parametrize(
    ("normalizer", "text", "word"), [(STRIP, " a", "a"), (PRECOMPILED, "\x01a", "▁a")]
)
def test_first_means_the_reference_s_offset_0(normalizer, text, word):
    pipeline = build(normalizer=normalizer, pre_tokenizer=metaspace("first"))
    trace = pipeline.trace(text)
    assert trace.words[0].text == word
    assert trace.ids == reference_for(pipeline.document).encode(text).ids


@pytest.mark.parametrize(
    ("tokens", "text", "found"),
    [
        ([added("ab"), added("abc"), added("bcde")], "abcde", ["abc"]),
        ([added("abc", normalized=True), added("b")], "abc", ["b"]),
        ([added("<m>", lstrip=True, rstrip=True)], "a \n<m> b", [" \n<m> "]),
        ([added("<m>", rstrip=True), added(" x")], "<m> x", ["<m> ", " x"]),
        ([added("ab", single_word=True)], "ab_ éab ²ab", ["ab"]),
        ([added("ab", single_word=True), added("a")], "abc", []),
        ([added("a", single_word=True), added("a")], "ab", ["a"]),
        ([added("a" * 40), added("a" * 50), added("aa")], "a" * 92, ["a" * 50, "a" * 40, "aa"]),
    ],
)
def test_added_tokens(tokens, text, found):
    trace = checked(build(added_tokens=tokens), text)
    assert [token for token in trace.tokens if token != "?"] == found


@pytest.mark.parametrize(
    ("model", "ids"),
    [
        (bpe("abc"), [3, 4, 1]),
        ({"type": "BPE", "vocab": {"a": 0, "b": 9}, "merges": []}, [2, 3, 9]),
        ({"type": "Unigram", "unk_id": 0, "vocab": [["b", -1], ["b", -2]]}, [2, 3, 1]),
    ],
)
def test_the_ids_of_added_tokens_ignore_the_file(model, ids):
    tokens = [added("<y>", id=50), added(""), added("<x>", id=3), added("b", id=7)]
    assert checked(build(model, added_tokens=tokens), "<y><x>b").ids == ids


def test_a_normalized_special_token_decodes_in_that_form():
    token = added("[X]", special=True, normalized=True)
    assert (
        checked(build(normalizer=entry("Lowercase"), added_tokens=[token]), "[X]").decoded == "[x]"
    )


BYTES = ["<0xC3>", "<0xA9>", "<0x23>", "<0x62>"]


@pytest.mark.parametrize(
    ("model", "text", "tokens"),
    [
        (bpe(["a", "aa"], ["a a"]), "aaa", "aa a"),
        (bpe(["a", "b", "ab", "aba"], ["ab a", "a b"]), "abab", "aba b"),
        (bpe([*"abc", "ab", "bc"], ["#version: 0.2", "a b", "b c", "a b"]), "abc", "a bc"),
        (bpe([*"abc", "ab"], ["a b"]), "aXbc", "ab c"),
        (bpe("?a", unk_token="?"), "XYa", "? ? a"),
        (bpe("?a", unk_token="?", fuse_unk=True), "XYa", "? a"),
        (bpe([*"?a", *BYTES], unk_token="?", byte_fallback=True), "Xéa", "<0xC3> <0xA9> ? a"),
        (
            bpe(["a", *BYTES], byte_fallback=True, continuing_subword_prefix="##"),
            "ab",
            "a <0x23> <0x23> <0x62>",
        ),
        (
            bpe(["a", "##b", "ab", "##c</w>"], ["a ##b"], continuing_subword_prefix="##")
            | {"end_of_word_suffix": "</w>"},
            "abc",
            "ab ##c</w>",
        ),
        (bpe(["a", "b", "ab"], ignore_merges=True), "ab", "ab"),
        (wordpiece(["a", "ab", "##bc"]), "abc", "?"),
        (wordpiece(["é", "##é"], longest=2), "éé", "é ##é"),
        (wordpiece(["é", "##é"], longest=2), "ééé", "?"),
        (wordpiece(["b", "##a", "##" + "a" * 40]), "b" + "a" * 41, f"b ##{'a' * 40} ##a"),
        (unigram({"Xa": -20, "b": -20, "ab": -9}), "Xab", "X ab"),
        (unigram({"Xa": -20, "b": -20, "ab": -11}), "Xab", "Xa b"),
        (unigram({"a": -1, "aa": -1}), "aaa", "a aa"),
        (unigram({"a": -1}), "XYa", "XY a"),
        (unigram({"a": -1, "a" * 40: -2}), "a" * 41, f"a {'a' * 40}"),
        (unigram(dict.fromkeys(BYTES, -1), byte_fallback=True), "éb", "<0xC3> <0xA9> <0x62>"),
        (unigram(dict.fromkeys(BYTES, -1), byte_fallback=True), "éX", "éX"),
    ],
)
def test_model(model, text, tokens):
    assert checked(build(model), text).tokens == tokens.split()


def test_unigrams_bytes_have_the_librarys_offsets_and_their_own_characters_span():
    trace = checked(build(unigram(dict.fromkeys(BYTES, -1), byte_fallback=True)), "éb")
    assert trace.offsets == [(0, 2)] * 3
    assert trace.sequences[0].spans == [(0, 1), (0, 1), (1, 2)]


@pytest.mark.parametrize("model", [bpe("a"), wordpiece("a"), WORDS, unigram({"a": -1})])
def test_a_model_with_no_type_is_recognised(model):
    untyped = {key: value for key, value in model.items() if key != "type"}
    assert checked(build(untyped), "a").stages[0].name == model["type"]


@pytest.mark.parametrize(
    ("model", "place"),
    [
        (bpe("a", unk_token="?"), "model.unk_token"),
        (WORDS | {"vocab": {"a": 0}}, "model.unk_token"),
        (unigram({"a": -1}, unk_id=None), "model.unk_id"),
    ],
)
def test_a_missing_unknown_token_is_an_error_only_when_needed(model, place):
    pipeline = build(model)
    assert checked(pipeline, "a").tokens == ["a"]
    with pytest.raises(TokenizerError, match=f"^{place}: 'X' needs the unknown token"):
        pipeline.trace("X")


def letters(processor="BertProcessing", **parts):
    ends = {"cls": ["[", 8], "sep": ["]", 9]}
    if processor == "RobertaProcessing":
        ends |= {"trim_offsets": True, "add_prefix_space": False}
    return build(bpe("abcdefg"), post_processor=processor and {"type": processor, **ends}, **parts)


@pytest.mark.parametrize(
    ("processor", "tokens", "types"),
    [
        (None, "ab", "01"),
        ("BertProcessing", "[a]b]", "00011"),
        ("RobertaProcessing", "[a]]b]", "000000"),
    ],
)
def test_a_pair(processor, tokens, types):
    trace = checked(letters(processor), "a", "b")
    assert (trace.tokens, trace.type_ids) == (list(tokens), list(map(int, types)))


def test_trimmed_offsets():
    model = bpe(["a", "b", "Ġ", "Ċ", "Ġb"], ["Ġ b"])
    pipeline = build(model, pre_tokenizer=byte_level(False), post_processor=byte_level(False))
    assert checked(pipeline, "a  b\n").offsets == [(0, 1), (2, 2), (3, 4), (4, 5)]


def truncation(length, **options):
    return {"max_length": length, "stride": 0, "strategy": "LongestFirst", **options}


@pytest.mark.parametrize(
    ("settings", "texts", "tokens"),
    [
        (truncation(2), ["abc"], "[]"),
        (truncation(1), ["abc"], "[abc]"),
        (truncation(4, direction="Left"), ["abc"], "[bc]"),
        (truncation(6), ["abc", "efg"], "[a]ef]"),
        (truncation(6), ["abcd", "efg"], "[ab]e]"),
        (truncation(7, strategy="OnlySecond"), ["abc", "efg"], "[abc]e]"),
    ],
)
def test_truncation(settings, texts, tokens):
    assert checked(letters(truncation=settings), *texts).tokens == list(tokens)


@pytest.mark.parametrize(
    ("settings", "texts", "problem"),
    [
        (truncation(4, stride=2), ["abc"], "stride"),
        (truncation(4, strategy="OnlySecond"), ["abc"], "strategy: OnlySecond needs a second text"),
        (
            truncation(5, strategy="OnlyFirst"),
            ["a", "bcd"],
            "strategy: OnlyFirst cannot cut enough",
        ),
    ],
)
def test_truncation_that_cannot_be_done_is_refused(settings, texts, problem):
    with pytest.raises(TokenizerError, match=f"^truncation.{problem}"):
        letters(truncation=settings).trace(*texts)


def test_padding_to_a_multiple():
    padding = {"strategy": "BatchLongest", "direction": "Right", "pad_to_multiple_of": 4}
    pipeline = letters(padding=padding | {"pad_id": 7, "pad_type_id": 0, "pad_token": "_"})
    trace = checked(pipeline, "a")
    assert (trace.tokens, trace.attention_mask) == (list("[a]_"), [1, 1, 1, 0])


CTC = {"type": "CTC", "pad_token": "<pad>", "word_delimiter_token": "|"}


@pytest.mark.parametrize(
    ("decoder", "tokens", "text"),
    [
        (None, "a b", "a b"),
        ({"type": "Sequence", "decoders": []}, "a b", "ab"),
        (byte_level(True), "Ġa Ġ中 Ã", " aĠ中\ufffd"),
        ("ByteFallback", "<0x41> <0xC3> b <0xc3> <0xa9>", "\ufffd\ufffdbé"),
        (metaspace(), "▁▁a▁b ▁c", "ab c"),
        (metaspace("never"), "▁a ▁c", " a c"),
        (
            {"type": "WordPiece", "prefix": "##", "cleanup": True},
            "##a ##b . it ' s",
            "##ab. it ' s",
        ),
        ({"type": "BPEDecoder", "suffix": "</w>"}, "a</w> b c</w>", "a bc"),
        (CTC | {"cleanup": True}, "a a <pad> a | b", "aa b"),
        (CTC | {"cleanup": False}, "a a <pad> a | b", "aa|b"),
        ({"type": "Strip", "content": "_", "start": 1, "stop": 0}, "_a __b", "a_b"),
        ({"type": "Replace", "pattern": {"Regex": "^_"}, "content": ""}, "_a _b", "ab"),
    ],
)
def test_decoder(decoder, tokens, text):
    pipeline = build(bpe(dict.fromkeys(tokens.split())), decoder=entry(decoder))
    ids = [*map(pipeline.model.vocab.get, tokens.split()), 99]
    assert pipeline.decode(ids) == reference_for(pipeline.document).decode(ids) == text
