"""Small SentencePiece models, trained here with random options, and awkward texts for them."""

import io
import random

import sentencepiece
from sentencepiece.sentencepiece_model_pb2 import ModelProto

KINDS = ["unigram", "bpe", "char", "word"]
WORDS = [
    *("the", "other", "hug", "hugs", "pug", "bun", "aaa", "aaaa", "...", "....", "11", "111"),
    *("12", "é", "café", "ﬁne", "中文", "Дом", "A", "<x>", "a-b"),
]
ODDITIES = [
    *(" ", " ", " ", "  ", "    ", "\t", "\n", "\r\n", "\u00a0", "\u3000", "\u200b", "\x01", "\0"),
    *("▁", "e\u0301", "\u00a8", "\uff21\u0301", "ｶﾞ", "\ufdfa", "☃", "😀", "\ufffd", "한"),
    *("<s>", "</s>", "<unk>", "<0x41>", "<c>", "<x>", "<x>y", "ﬁ!", "a  b", "-", "§", "aaaaaaa"),
]


def random_text(rng, most=12):
    return "".join(rng.choice(rng.choice([WORDS, ODDITIES])) for _ in range(rng.randrange(most)))


def train(kind, **options):
    rng = random.Random(0)
    lines = [rng.choice([" ", " ", "  "]).join(rng.choices(WORDS, k=6)) for _ in range(60)]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        model_type=kind,
        vocab_size=90 + 256 * options.get("byte_fallback", False),
        hard_vocab_limit=False,
        num_threads=1,
        minloglevel=2,
        **options,
    )
    return model.getvalue()


def random_model(kind, rng):
    """Trained with some options, and then edited as people do: ties, unused pieces, gaps."""
    flags = ["byte_fallback", "add_dummy_prefix", "remove_extra_whitespaces", "split_digits"]
    flags += ["split_by_whitespace", "allow_whitespace_only_pieces", "treat_whitespace_as_suffix"]
    model = ModelProto.FromString(
        train(
            kind,
            normalization_rule_name=rng.choice(["identity", "nmt_nfkc", "nfkc_cf"]),
            user_defined_symbols=rng.sample(["<x>", "<x>y", "ﬁ!", "\n", "▁hu", "a  b"], 3),
            control_symbols=rng.choice([[], ["<c>"], ["<c>", "§"]]),
            unk_surface=rng.choice([" ⁇ ", "", "?▁"]),
            **{flag: rng.random() < 0.5 for flag in flags},
        )
    )
    model.normalizer_spec.escape_whitespaces = rng.random() < 0.9
    if rng.random() < 0.2:
        model.denormalizer_spec.CopyFrom(model.normalizer_spec)
    normal = [piece for piece in model.pieces if piece.type == piece.NORMAL]
    if rng.random() < 0.5:
        for piece in normal:
            piece.score = round(piece.score / 5) * 5.1
    if rng.random() < 0.4:
        for piece in rng.sample(normal, len(normal) // 4):
            piece.type = piece.UNUSED
    if rng.random() < 0.4:
        rng.choice([piece for piece in normal if len(piece.piece) == 1] or normal).piece = "☃😀"
    return model.SerializeToString()


def reference(model):
    return sentencepiece.SentencePieceProcessor(model_proto=model)
