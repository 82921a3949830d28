import random

import pytest
from tokenizers import Regex, normalizers

from tests.core.random_regexes import MODEL_PATTERNS, marker_document, random_regex, random_subject
from tests.core.reference import AWKWARD, SCALE, assert_same, attempt, batches, build, reference_for
from viz.core.errors import TokenizerError
from viz.core.patterns import Pattern, spans_of
from viz.core.pipeline import Pipeline
from viz.core.regexes.source import BadRegex, Dialect
from viz.core.regexes.translate import compile_regex
from viz.core.spec import Spec


def marked(pipeline, text):
    return "".join(piece.text for piece in pipeline.trace(text).stages[0].pieces)


def reference_marker(pattern):
    return normalizers.Replace(Regex(pattern), "_").normalize_str


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"\s", "\x1c\x85", "\x1c_"),
        (r".", "\r\n", "_\n"),
        (r"\w", "a²\u200c", "__\u200c"),
        (r"[\w]", "a²\u200c", "_²\u200c"),
        (r"\b", "a² b", "_a²_ _b_"),
        (r"\h", "af g", "__ g"),
        (r"[[:digit:]]", "٣", "_"),
        (r"[[:punct:]]", "a$€", "a__"),
        (r"\p{Punct}", "a$!", "a$_"),
        (r"\N", "a\n", "_\n"),
        (r"\R", "a\r\n\x85", "a__"),
        (r"\X", "e\u0301a", "__"),
        (r"^a", "a\na", "_\n_"),
        (r"^", "a\n\n", "_a\n_\n"),
        (r"$", "a\n", "a_\n_"),
        (r"\Z", "a\n\n", "a\n_\n_"),
        (r"\z", "a\n", "a\n_"),
        (r"(?m).", "a\n", "__"),
        (r"(?x) a + [ ] # comment", "aa b", "_b"),
        (r"\d{1,3}+", "1234567", "_"),
        (r"a++a", "aa", "aa"),
        (r"a{2}?b", "b ab", "_ a_"),
        (r"a{,}", "aa{,}", "a_"),
        (r"(?i:'s)", "'ſ'S", "__"),
        (r"(?i:ss)", "ß", "_"),
        (r"(?i:ß)", "sS", "_"),
        (r"(?i:sss)", "ßs sß", "_ sß"),
        (r"(?i)s(?:s)", "ß", "_"),
        (r"(?i)(?<=ss)a", "ßa SSa", "ßa SS_"),
        (r"(?i)[ß]", "ssẞ", "__"),
        (r"(?i:i)", "İıI", "İı_"),
        (r"(?i)\p{Lu}", "Aa", "_a"),
        (r"(?i)[\p{Lu}]", "Aa", "__"),
        (r"a(?i)b|c", "aB C aC", "_ C _"),
        (r"[a-z&&[^aeiou]]", "ab", "a_"),
        (r"[+--]", "+,-.", "___."),
        (r"[a||b~~c]", "|~", "__"),
        (r"[]a]", "]ab", "__b"),
        (r"\x{41}\e\101\u0041", "A\x1bAA", "_"),
        (r"(?<n>a)\k<n>", "aaa", "_a"),
        (r"\xC3\xA9+", "éé", "_"),
        (r"\pL", "apL", "a_"),
        (r"\U0001F600", "😀U0001F600", "😀_"),
        (r"\p{In_Basic_Latin}", "aé", "_é"),
        (r"\p{IDC}", "a⿰", "_⿰"),
        (r"x*", "axb", "_a_b_"),
        (r"|a", "a", "_a_"),
    ],
)
def test_oniguruma_is_not_python(pattern, text, expected):
    assert reference_marker(pattern)(text) == expected
    assert marked(Pipeline(marker_document(pattern)), text) == expected


@pytest.mark.parametrize(
    ("pattern", "text", "fancy", "imitating"),
    [
        (r"^a|b$", "ab\nab", "_b\na_", "__\n__"),
        (r"\d{1,3}+", "1234567", "___", "_"),
        (r"(?s).", "a\n", "__", "__"),
        (r"(?m).", "a\n", "_\n", "_\n"),
        (r"\pL", "a1", "_1", "_1"),
        (r"\w", "²\u200c", "²_", "_\u200c"),
        (r"\h", "af g", "__ g", "__ g"),
        (r"(?i:ss)", "ßSſ", "ß_", "ß_"),
        (r"[[:alpha:]]", "aé", "_é", "_é"),
        (r"[a-c--b]", "ab-", "_b-", "_b-"),
        (r"a(?i)b|c", "aB C", "_ _", "_ _"),
        (r"\p{sc=Han}\xe9", "中é", "_", "_"),
    ],
)
def test_version_2_has_two_dialects(pattern, text, fancy, imitating):
    assert marked(Pipeline(marker_document(pattern, "fancy_regex")), text) == fancy
    assert marked(Pipeline(marker_document(pattern, "oniguruma")), text) == imitating


@pytest.mark.parametrize(
    ("pattern", "named"),
    [
        (r"(?s).", "the flag '(?s)'"),
        (r"(?W)\w", "the flag '(?W)'"),
        (r"(?P<n>a)", "the group '(?P'"),
        (r"\p{Script=Han}", "unknown property 'Script=Han'"),
        (r"\p{inf}", "unknown property 'inf'"),
        (r"\xe9", "not one character in UTF-8"),
        (r"\x{110000}", "U+110000 is not a character"),
        (r"a\Kb", "the anchor"),
        (r"\Ga", "the anchor"),
        (r"\cA", "the escape"),
        (r"(a)\g<1>", "the subexpression call"),
        (r"(?~a)", "the absent operator"),
        (r"(a)?(?(1)b|c)", "the conditional"),
        (r"a{2,1}", "the backwards repeat '{2,1}'"),
        (r"(a*){2}", "a part that can be empty"),
        (r"(?<=a++)b", "the possessive repeat '++'"),
        (r"(?i)(a)\1", "back-reference"),
        (r"(a", "never closed"),
        (r"[a", "never closed"),
        (r"a)", "never opened"),
        (r"*", "nothing to repeat"),
        (r"[z-a]", "runs backwards"),
        ("a\\", "ends in a backslash"),
    ],
)
def test_the_rest_is_refused_by_name_and_place(pattern, named):
    with pytest.raises(TokenizerError, match=r"^normalizer\.pattern\.Regex: bad regex") as refusal:
        Pipeline(marker_document(pattern))
    assert named in str(refusal.value)


@pytest.mark.parametrize("pattern", MODEL_PATTERNS.values(), ids=MODEL_PATTERNS)
def test_the_split_patterns_of_real_models(pattern):
    split = {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": "Isolated",
        "invert": False,
    }
    pipeline = build(
        {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}, pre_tokenizer=split
    )
    reference = reference_for(pipeline.document)
    for text in AWKWARD:
        assert_same(pipeline, reference, text)


POSIX = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit"


@pytest.mark.parametrize("name", POSIX.split())
def test_named_classes_hold_the_same_characters(name):
    latin = map(chr, [*range(0x250), *range(0x1680, 0x16A0), *range(0x2000, 0x208F), 0xE000])
    text = "".join(latin) + "\u0301\u0345٣Ａ\u3000\U000e0002"
    for pattern in (f"[[:{name}:]]", f"[[:^{name}:]]", rf"\p{{{name}}}"):
        assert marked(Pipeline(marker_document(pattern)), text) == reference_marker(pattern)(text)


@pytest.mark.parametrize("batch", batches(2 * SCALE, quick=1))
def test_random_regexes_match_the_reference_or_are_refused(batch):
    compared = refused = 0
    for seed in range(batch * 500, (batch + 1) * 500):
        rng = random.Random(seed)
        pattern = random_regex(rng)
        reference = attempt(reference_marker, pattern)
        try:
            pipeline = Pipeline(marker_document(pattern))
        except TokenizerError:
            refused += bool(reference)
            continue
        for text in (random_subject(rng) for _ in range(8)):
            if (expected := reference and attempt(reference, text)) is not None:
                assert marked(pipeline, text) == expected, (pattern, text)
                compared += 1
    assert compared > 2_000
    assert refused < 50


@pytest.mark.parametrize("syntax", [None, "fancy_regex", "oniguruma"])
def test_any_string_compiles_or_is_refused(syntax):
    rng = random.Random(0)
    parts = [*"\\\\\\[[]](){}?*+|^$-&:<>=!#,'01289aikpPxuU \n", "é", "ß", r"\p{", "(?", "\0"]
    outcomes = set()
    for _ in range(2_000 * SCALE):
        try:
            pattern = "".join(rng.choices(parts, k=rng.randint(1, 8)))
            marked(Pipeline(marker_document(pattern, syntax)), "a1 é")
            outcomes.add("ran")
        except TokenizerError as error:
            outcomes.add(len(str(error).splitlines()))
    assert outcomes == {"ran", 1}


def test_matching_in_runs_finds_what_a_plain_search_finds():
    rng, compared = random.Random(0), 0
    for _ in range(300 * SCALE):
        source = random_regex(rng)
        try:
            plain, can_be_empty = compile_regex(source, Dialect.ONIGURUMA)
        except BadRegex:
            continue
        if not can_be_empty:
            pattern = Pattern(Spec({"Regex": source}))
            for text in (random_subject(rng) + random_subject(rng) for _ in range(5)):
                assert pattern.find(text) == spans_of(plain, text), (source, text)
            compared += 1
    assert compared > 50
    assert len(Pattern(Spec({"Regex": "a"})).find("a" * 1_000)) == 1_000
