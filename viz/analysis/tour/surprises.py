"""Lessons on the oddities that follow from how a tokenizer is made."""

from viz.analysis.tour.lesson import GPT2, SMALL, Experiment, Lesson, explore, on_both


def _languages(label: str, tokenizer: str, result: str) -> Experiment:
    task = "The same sentences are in each language. Find the one that costs the most tokens."
    return Experiment(label, "compare", {"tokenizers": [tokenizer], "view": "corpus"}, task, result)


SURPRISES = {
    "space": Lesson(
        "Why does a leading space change a token?",
        "These tokenizers keep a space with the word after it, shown here as `·`. Most words in "
        "a corpus follow a space, so that is the form that training merges first.",
        on_both(
            "The same word is typed twice. Compare its tokens, then click each copy and step "
            "through it.",
            ("the the", 0, "`the` is two tokens, `t` `he`, but `·the` is one."),
            (
                "strawberry strawberry",
                0,
                "`strawberry` is `st` `raw` `berry`, but `·strawberry` is one token.",
            ),
        ),
    ),
    "capitals": Lesson(
        "Why do capitals cost more?",
        "To these tokenizers `t` and `T` are unrelated symbols. Words in capitals are rare in a "
        "corpus, so they earn few merges.",
        on_both(
            "Count the tokens of the word in small letters, and then in capitals.",
            ("not this THIS", 2, "`·this` is one token, but `·THIS` is `·T` `H` `I` `S`."),
            (
                "until tomorrow TOMORROW",
                2,
                "`·tomorrow` is one token, but `·TOMORROW` is `·TOM` `OR` `R` `OW`.",
            ),
        ),
    ),
    "emoji": Lesson(
        "Why does one emoji cost several tokens?",
        "A byte-level tokenizer starts from UTF-8, in which most emoji take four bytes. They stay "
        "apart unless the corpus had them often enough to earn merges.",
        on_both(
            "This is one character. Count its tokens, and look at what each of them holds.",
            ("👍", 0, "👍 is the bytes `F0` `9F` `91` `8D`, and no merge joins any of them."),
            ("👍", 0, "Merges join the first three bytes, so 👍 costs two tokens."),
        ),
    ),
    "numbers": Lesson(
        "Why do numbers split so oddly?",
        "Merges follow how often digits stood together in the corpus, and know nothing of place "
        "value. So a model sees neighbouring numbers in quite different shapes.",
        on_both(
            "Look at where each number is cut. Then type some numbers of your own.",
            ("100 101 1000", 2, "100 is `1` `00`, 101 is `·1` `0` `1`, and 1000 is `·1` `00` `0`."),
            (
                "1000 1001 12345",
                2,
                "1000 is one token, 1001 is `·100` `1`, and 12345 is `·123` `45`.",
            ),
        ),
    ),
    "unknown": Lesson(
        "What does an unknown token destroy?",
        "Everything that the vocabulary lacks gets the same id, so no model can tell those words "
        "apart and no decoder can bring them back. A vocabulary with all 256 bytes lacks nothing.",
        (
            explore(
                "Letters only",
                "letters-and-numbers",
                "a cat a dog",
                "Compare the ids of `cat` and `dog`, then read what the round trip gives back.",
                "`cat` and `dog` both become `[UNK]`, and their six characters are lost.",
                word=1,
            ),
            explore(
                "GPT-2",
                GPT2,
                "a cat a dog ⴰⵣⵓⵍ",
                "GPT-2 has no token for any letter of the last word. Does the round trip lose it?",
                "GPT-2 has every byte, so even a word in Tifinagh decodes back exactly.",
                word=4,
            ),
        ),
    ),
    "languages": Lesson(
        "Why do some languages pay more?",
        "A tokenizer trained on English spends its merges on English. Other scripts also start "
        "from more bytes: two for a Russian letter and three for a Hindi one.",
        (
            _languages(
                "Small BPE",
                SMALL,
                "On the model-written sample, Hindi costs about 5 times as many tokens as English.",
            ),
            _languages(
                "GPT-2",
                GPT2,
                "Its extra merges help English more than Hindi, which costs about 7 times as many.",
            ),
        ),
    ),
}
