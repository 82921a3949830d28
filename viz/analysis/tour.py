"""The guided tour's lessons. Each claim about a tokenizer has a test that runs it."""

from dataclasses import dataclass

GPT2 = "openai-community/gpt2"


@dataclass(frozen=True)
class Experiment:
    """How to set the app up, and what it then shows. The prose is Markdown."""

    page: str
    result: str
    tokenizer: str = ""
    text: str = ""
    word: int = 0  # the one to open in Explore's player


@dataclass(frozen=True)
class Lesson:
    question: str
    task: str  # what to do once the app is set up
    reason: str
    offline: Experiment
    on_gpt2: Experiment


LESSONS = {
    "merges": Lesson(
        "Where do merges come from?",
        "At each step of training, pick the pair that you think merges next.",
        "From counting. Training finds the most frequent pair of neighbouring symbols, makes it "
        "one token, and counts again. The order in which it learns the merges is their rank.",
        Experiment("train", "`u` + `g` occurs 20 times, more than any other pair, so it is first."),
        Experiment(
            "explore",
            "GPT-2 builds `·the` with the merges of ranks 0, 2 and 6, out of 50,000.",
            GPT2,
            "in the",
            word=1,
        ),
    ),
    "order": Lesson(
        "Why does the order of the merges matter?",
        "Step through the second word, and watch which pair takes the letter `h`.",
        "BPE does not look for the longest token. It applies the merge of lowest rank, and a "
        "symbol that one merge has taken is gone for the others.",
        Experiment(
            "explore",
            "The vocabulary has `·sh`, yet `·she` becomes `·s` `he`: `h` + `e` has the lower rank.",
            "quark-0.5m",
            "and she",
            word=1,
        ),
        Experiment(
            "explore",
            "GPT-2 has `·with` and `er`, yet `·wither` becomes `·w` `ither`.",
            GPT2,
            "roses wither",
            word=1,
        ),
    ),
    "space": Lesson(
        "Why does a leading space change a token?",
        "The same word is typed twice. Compare its tokens, then step through each copy.",
        "These tokenizers keep a space with the word after it, shown here as `·`. Most words in "
        "a corpus follow a space, so that is the form that training merges first.",
        Experiment(
            "explore", "`the` is two tokens, `t` `he`, but `·the` is one.", "quark-0.5m", "the the"
        ),
        Experiment(
            "explore",
            "In GPT-2, `strawberry` is `st` `raw` `berry`, but `·strawberry` is one token.",
            GPT2,
            "strawberry strawberry",
        ),
    ),
    "capitals": Lesson(
        "Why do capitals cost more?",
        "Count the tokens in the small letters, and then in the capitals.",
        "To these tokenizers `t` and `T` are unrelated symbols. Words in capitals are rare in a "
        "corpus, so they earn few merges.",
        Experiment(
            "explore",
            "`·this` is one token, but `·THIS` is `·T` `H` `I` `S`.",
            "quark-0.5m",
            "not this THIS",
            word=2,
        ),
        Experiment(
            "explore",
            "In GPT-2, `·tomorrow` is one token, but `·TOMORROW` is `·TOM` `OR` `R` `OW`.",
            GPT2,
            "until tomorrow TOMORROW",
            word=2,
        ),
    ),
    "emoji": Lesson(
        "Why does one emoji cost four tokens?",
        "Count the characters, then the tokens. Show the tokens as bytes.",
        "A byte-level tokenizer starts from UTF-8, in which most emoji take four bytes. They stay "
        "apart unless the corpus had them often enough to earn merges.",
        Experiment(
            "explore",
            "👍 is the bytes `F0` `9F` `91` `8D`, and no merge joins any of them.",
            "quark-0.5m",
            "👍",
        ),
        Experiment("explore", "GPT-2 joins the first three bytes, so 👍 costs two.", GPT2, "👍"),
    ),
    "numbers": Lesson(
        "Why do numbers split so oddly?",
        "Look at where each number is cut. Then type some numbers of your own.",
        "Merges follow how often digits stood together in the corpus, and know nothing of place "
        "value. So a model sees neighbouring numbers in quite different shapes.",
        Experiment(
            "explore",
            "100 is `1` `00`, 101 is `·1` `0` `1`, and 1000 is `·1` `00` `0`.",
            "quark-0.5m",
            "100 101 1000",
            word=2,
        ),
        Experiment(
            "explore",
            "In GPT-2, 1000 is one token, 1001 is `·100` `1`, and 12345 is `·123` `45`.",
            GPT2,
            "1000 1001 12345",
            word=2,
        ),
    ),
    "unknown": Lesson(
        "What does an unknown token destroy?",
        "Compare the ids of `cat` and `dog`, then read what the decoder gives back.",
        "Everything that the vocabulary lacks gets the same id, so no model can tell those words "
        "apart and no decoder can bring them back. A vocabulary with all 256 bytes lacks nothing.",
        Experiment(
            "explore",
            "`cat` and `dog` both become `[UNK]`, and their six characters are lost.",
            "letters-and-numbers",
            "a cat a dog",
            word=1,
        ),
        Experiment(
            "explore",
            "GPT-2 has every byte, so even a word in Tifinagh decodes back exactly.",
            GPT2,
            "a cat a dog ⴰⵣⵓⵍ",
            word=4,
        ),
    ),
    "languages": Lesson(
        "Why do some languages pay more?",
        "Compare the tokens that the same sentences cost in each language.",
        "A tokenizer trained on English spends its merges on English. Other scripts also start "
        "from more bytes: two for a Russian letter and three for a Hindi one.",
        Experiment(
            "compare",
            "On the model-written sample, Hindi costs about 5 times as many tokens as English.",
            "quark-0.5m",
        ),
        Experiment(
            "compare",
            "GPT-2's extra merges help English more than Hindi, which costs about 7 times as many.",
            GPT2,
        ),
    ),
}
