"""Train the bundled small-wordpiece and small-unigram: `python -m scripts.make_bundled`.

Both learn from english.txt, which is model-written, cut into words by their own first stages.
"""

import json
import string
from collections import Counter
from pathlib import Path

from viz.analysis.training.unigram import train_unigram
from viz.analysis.training.wordpiece import train_wordpiece
from viz.core.pipeline import Pipeline
from viz.core.spec import Document
from viz.loading import families
from viz.loading.bundled import bundled_path

CORPUS = Path(__file__).with_name("english.txt")
WORDPIECE_MERGES = 10_000  # more than there are: frequent words merge last, and should be whole
UNIGRAM_SIZE = 500


def wordpiece() -> Document:
    """BERT's design. Every ASCII character is known, and any other makes its word unknown."""
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    ends = {"type": "BertProcessing", "sep": ["[SEP]", 3], "cls": ["[CLS]", 2]}
    stages = families.bert({}) | {"post_processor": ends}
    run = train_wordpiece(_words(stages), WORDPIECE_MERGES)
    inside_words = string.digits + string.ascii_lowercase
    alphabet = [*string.punctuation, *inside_words, *(f"##{c}" for c in inside_words)]
    tokens = [*special, *alphabet, *(step.token for step in run.steps)]
    vocab = {token: token_id for token_id, token in enumerate(tokens)}
    return _document(special, stages, run.loaded.pipeline.document["model"] | {"vocab": vocab})


def unigram() -> Document:
    """SentencePiece's design. A character that has no piece falls back to its bytes."""
    special = ["<unk>", "</s>"]
    spaces = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": True}
    end = {"SpecialToken": {"id": "</s>", "type_id": 0}}
    first, second = ({"Sequence": {"id": name, "type_id": 0}} for name in "AB")
    stages: Document = {
        "normalizer": None,
        "pre_tokenizer": spaces,
        "post_processor": {
            "type": "TemplateProcessing",
            "single": [first, end],
            "pair": [first, end, second, end],
            "special_tokens": {"</s>": {"id": "</s>", "ids": [1], "tokens": ["</s>"]}},
        },
        "decoder": {
            "type": "Sequence",
            "decoders": [
                {"type": "Replace", "pattern": {"String": "▁"}, "content": " "},
                {"type": "ByteFallback"},
                {"type": "Fuse"},
                {"type": "Strip", "content": " ", "start": 1, "stop": 0},
            ],
        },
    }
    model = train_unigram(_words(stages), UNIGRAM_SIZE).loaded.pipeline.document["model"]
    # Rounded, so that every platform's logarithm gives the same file.
    learned = [[piece, round(score, 4)] for piece, score in model["vocab"][1:]]
    rarest = learned[-1][1]
    known = {piece for piece, _ in learned}
    unseen = [[c, rarest] for c in string.printable if not c.isspace() and c not in known]
    byte_tokens = [[f"<0x{byte:02X}>", 0.0] for byte in range(256)]
    vocab = [*([token, 0.0] for token in special), *learned, *unseen, *byte_tokens]
    return _document(special, stages, model | {"vocab": vocab, "byte_fallback": True})


def _words(stages: Document) -> Counter[str]:
    model = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
    splitter = Pipeline(_document([], stages | {"post_processor": None}, model))
    lines = CORPUS.read_text("utf-8").splitlines()
    return Counter(word for line in lines for word in splitter.words(line))


def _document(special: list[str], stages: Document, model: Document) -> Document:
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    added = [
        {"id": token_id, "content": token, **flags, "special": True}
        for token_id, token in enumerate(special)
    ]
    opening = {"version": "1.0", "truncation": None, "padding": None, "added_tokens": added}
    return opening | stages | {"model": model}


MAKERS = {"small-wordpiece": wordpiece, "small-unigram": unigram}

if __name__ == "__main__":
    for name, make in MAKERS.items():
        text = json.dumps(make(), ensure_ascii=False, indent=1)
        bundled_path(name).write_text(text + "\n", "utf-8", newline="\n")
