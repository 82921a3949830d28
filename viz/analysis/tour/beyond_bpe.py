"""Lessons on WordPiece, Unigram and chat templates."""

import json

from viz.analysis.tour.lesson import SMALL, Experiment, Lesson, explore

_WORDPIECE_TASK = "Step through the word. How long is the first piece that is tried, and the next?"
_UNIGRAM_TASK = (
    "Each bar in the player is a piece with its score. Step to the end, and compare the best path "
    "with the runner-up."
)
_CHAT_TASK = (
    "The whole conversation is the word `Hi`. Find it in what the model gets. Who wrote the rest?"
)
_GREETING = json.dumps([{"role": "user", "content": "Hi"}])
# Written for the small tokenizer, whose special tokens include <s> and </s>.
_TEMPLATE = """\
{{ '<s>system\\nBe brief.</s>' }}
{%- for message in messages %}
  {{- '<s>' + message.role + '\\n' + message.content + '</s>' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<s>assistant\\n' }}{% endif %}"""

BEYOND_BPE = {
    "wordpiece": Lesson(
        "How does WordPiece differ from BPE?",
        "It keeps no merges, only the vocabulary. It takes the longest piece that starts the word, "
        "then the longest that carries on, marked `##`. Its textbook training also differs: a "
        "pair's count is divided by its parts' counts, which favours parts that are rarely apart.",
        (
            explore(
                "Small WordPiece",
                "small-wordpiece",
                "teachers",
                _WORDPIECE_TASK,
                "The whole word is tried first, and misses. It ends as `teacher` `##s`.",
                word=0,
            ),
            Experiment(
                "Train one",
                "train",
                {"preset": "hug", "model": "wordpiece"},
                "On these words BPE merged `u` + `g` first. Which pair does WordPiece take, and "
                "how common is it?",
                "`##g` + `##s` occurs only 5 times, but has the best score, 1/20.",
            ),
            explore(
                "BERT",
                "google-bert/bert-base-uncased",
                "unthinkable",
                _WORDPIECE_TASK,
                "The longest piece need not make sense: `un` `##thi` `##nka` `##ble`.",
                word=0,
            ),
        ),
    ),
    "unigram": Lesson(
        "How does Unigram choose where to cut?",
        "Each piece has a score, the logarithm of its probability, and the cut whose scores add up "
        "highest wins. Training runs the other way from BPE: it starts with too many pieces, and "
        "removes those that the corpus would miss least.",
        (
            explore(
                "Small Unigram",
                "small-unigram",
                "reading",
                _UNIGRAM_TASK,
                "`·read` `ing` has the highest total, −11.1.",
                word=0,
            ),
            Experiment(
                "Train one",
                "train",
                {"preset": "hug", "model": "unigram"},
                "The loss says how badly the pieces fit these words. Which piece would be missed "
                "most if it were removed?",
                "The loss starts at 169.8, and removing `hug` would add 23.5.",
            ),
            explore(
                "T5",
                "google-t5/t5-small",
                "unthinkable",
                _UNIGRAM_TASK,
                "Weighing whole cuts finds `·un` `think` `able`, which BERT's greedy rule missed.",
                word=0,
            ),
        ),
    ),
    "chat": Lesson(
        "What does a chat model really get?",
        "One run of tokens. A chat template that comes with the model writes the messages out as "
        "text, with special tokens to say who speaks, and may add instructions that you never see. "
        "You pay for all of it.",
        (
            Experiment(
                "Small BPE",
                "chat",
                {"tokenizer": SMALL, "chat": _GREETING, "template": _TEMPLATE},
                _CHAT_TASK,
                "Of 27 tokens, 2 are yours. The template also slipped in `Be brief.`",
            ),
            Experiment(
                "SmolLM2",
                "chat",
                {"tokenizer": "HuggingFaceTB/SmolLM2-135M-Instruct", "chat": _GREETING},
                _CHAT_TASK,
                "Of 31 tokens, 1 is yours. The template also slipped in `You are a helpful AI "
                "assistant named SmolLM`.",
            ),
        ),
    ),
}
