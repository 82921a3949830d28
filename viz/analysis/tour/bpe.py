"""Lessons on what tokens are, and on how BPE makes them."""

from viz.analysis.tour.lesson import GPT2, Experiment, Lesson, explore, on_both

BPE = {
    "tokens": Lesson(
        "What is a token?",
        "A piece of text from a fixed list, the vocabulary. A model never sees letters or words: "
        "it gets each token's number in that list, its id. Prices and length limits are counted "
        "in tokens too.",
        on_both(
            "Count the words, then the coloured pieces, each with its number. A dot is a space. "
            "Then type a sentence of your own.",
            (
                "The other thing",
                1,
                "With only 500 tokens in its list, the small tokenizer cuts 3 words into `The` "
                "`·o` `ther` `·th` `ing`. The model gets 461, 269, 459, 301, 287.",
            ),
            (
                "The other thing is a tokenizer",
                5,
                "GPT-2 has 50,257 tokens, so common words are whole. A rarer one is still cut: "
                "`·token` `izer`.",
            ),
        ),
    ),
    "merges": Lesson(
        "Where do tokens come from?",
        "From counting. BPE starts with single characters, merges the most frequent pair of "
        "neighbours into a new token, and counts again. A merge's place in that order is its rank, "
        "and new text is cut by replaying the merges, lowest rank first.",
        (
            Experiment(
                "Train one",
                "train",
                {"preset": "hug", "predict": 1},
                "Pick the pair of neighbours that occurs most. Each word counts as many times as "
                "the number beside it.",
                "`u` + `g` occurs 20 times, more than any other pair, so it is the first merge.",
            ),
            explore(
                "GPT-2",
                GPT2,
                "in the",
                "In the player, each pair has its rank: its place in the order that GPT-2 learned "
                "them. Pick the one that merges first.",
                "GPT-2 builds `·the` with the merges of ranks 0, 2 and 6, out of 50,000.",
                word=1,
                predict=1,
            ),
        ),
    ),
    "order": Lesson(
        "Why does the order of the merges matter?",
        "BPE does not look for the longest token. It applies the merge of lowest rank, and a "
        "symbol that one merge has taken is gone for the others.",
        (
            explore(
                "Small BPE",
                "quark-0.5m",
                "we use",
                "In the player, two pairs want the letter `s`. Compare their ranks, then step on "
                "to see which gets it.",
                "`s` + `e` (rank 56) beats `u` + `s` (rank 124). So `·use` becomes `·u` `se`, "
                "though the vocabulary has `·us`.",
                word=1,
            ),
            explore(
                "GPT-2",
                GPT2,
                "roses wither",
                "In the player, two pairs want the letter `h`. Compare their ranks, then step on "
                "to see which gets it.",
                "`h` + `e` (rank 2) beats `t` + `h` (rank 144). So `·wither` becomes `·w` `ither`, "
                "though the vocabulary has `·with`.",
                word=1,
            ),
        ),
    ),
}
