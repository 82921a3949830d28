"""The files that came before tokenizer.json: vocab.json with merges.txt, and BERT's vocab.txt."""

import re
from collections.abc import Mapping

from viz.core.characters import WHITESPACE
from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.loading import hand_rolled, parts
from viz.loading.files import File, lines_of
from viz.loading.loaded import Record
from viz.loading.settings_files import Settings
from viz.loading.wrong_files import text_of

_UNKNOWN_LINE = re.compile(r"[\r\n]\[UNK\][ \t]*[\r\n]")
_BERT_ROLES = {role: f"[{role.upper()}]" for role in ("unk", "cls", "sep", "pad", "mask")}
_ROBERTA_CLASSES = ("Roberta", "Bart", "Longformer", "LED")
_ROBERTA_FILLER = "madeupword0000"  # pads the vocabulary of RoBERTa and its descendants
_CHARACTER_SPLITS = {
    **parts.WORD_SPLITS,
    "metaspace": "before each space, which is written ▁",
    "none": "not at all",
}


def is_vocab_txt(name: str, text: str) -> bool:
    if _UNKNOWN_LINE.search(f"\n{text}\n"):
        return True
    return bool(re.search(r"vocab.*\.txt$", name.lower())) and not re.search(r'"\s*[:,]', text)


def convert_vocab_txt(text: str, companions: Mapping[str, File], record: Record) -> Document:
    tokens = [line.rstrip(WHITESPACE) for line in lines_of(text)]
    settings = Settings(companions, record)
    roles = _BERT_ROLES | settings.roles
    if not tokens[0] or " " in tokens[0] or tokens[0].endswith(".txt"):
        raise TokenizerError(
            f"line 1: {quote(tokens[0])} is not a token. A token's id is its line, "
            "so the file must hold one token a line and nothing above the first"
        )
    vocab = parts.ids_by_token(((i, token) for i, token in enumerate(tokens) if token), record)
    if "[UNK]" not in vocab and not any(token.startswith("##") for token in vocab):
        return hand_rolled.build(vocab, record, named_unknown=settings.roles.get("unk", ""))

    record.notes.append("Read as BERT's vocab.txt: WordPiece, with BERT's cleaning and splitting.")
    lower = settings.switches.get("do_lower_case")
    if lower is None:
        # Uncased vocabularies keep a few capitals that have no plain lower case, such as ℝ.
        lower = parts.assume_lower_case(record, not parts.has_capitals(filter(str.isascii, vocab)))
    else:
        record.notes.append(f"tokenizer_config.json turns lower-casing {'on' if lower else 'off'}.")
    added = settings.added_tokens(vocab, roles.values())
    ends = {role: [roles[role], vocab.get(roles[role])] for role in ("sep", "cls")}
    wraps = all(token in vocab for token, _ in ends.values())
    return parts.document(
        {
            "type": "WordPiece",
            "unk_token": roles["unk"],
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": vocab,
        },
        added_tokens=added,
        normalizer={
            "type": "BertNormalizer",
            "clean_text": True,
            "handle_chinese_chars": settings.switches.get("tokenize_chinese_chars", True),
            "strip_accents": settings.switches.get("strip_accents"),
            "lowercase": lower,
        },
        pre_tokenizer={"type": "BertPreTokenizer"},
        post_processor={"type": "BertProcessing", **ends} if wraps else None,
        decoder={"type": "WordPiece", "prefix": "##", "cleanup": True},
    )


def convert_pair(value: object, companions: Mapping[str, File], record: Record) -> Document:
    """vocab.json, already parsed, with the merges.txt among its companions."""
    vocab = dict(parts.checked_ids(value))
    with companions["merges"].named_in_errors():
        merges, prefix = _read_merges(text_of(companions["merges"]), vocab)
    settings = Settings(companions, record)
    made = {left + right.removeprefix(prefix) for left, right in merges}
    special = _guess_special(vocab, made, record)
    added = settings.added_tokens(vocab, special)

    suffix = "</w>" if any(token.endswith("</w>") for token in made) else ""
    if "Ġ" not in vocab:
        unknown = settings.roles.get("unk") or next(
            (t for t in special if "unk" in t.lower()), None
        )
        model = parts.bpe(
            vocab,
            merges,
            unk_token=unknown,
            continuing_subword_prefix=prefix or None,
            end_of_word_suffix=suffix or None,
        )
        stages = _character_stages(vocab, prefix, suffix, record)
        return parts.document(model, added_tokens=added, **stages)
    if prefix or suffix:
        raise TokenizerError(
            "these files mark the ends of words and also spell bytes, as CLIP's do, and do not say "
            "how; bring the model's tokenizer.json instead"
        )
    guess = "qwen" if settings.tokenizer_class.startswith("Qwen") else "gpt2"
    split = record.assume("split", parts.SPLIT_QUESTION, parts.BYTE_SPLITS, guess)
    prefix_space = settings.switches.get("add_prefix_space", False)
    return parts.document(
        parts.bpe(vocab, merges),
        added_tokens=added,
        normalizer={"type": "NFC"} if guess == "qwen" else None,
        post_processor=_roberta_ends(vocab, added, settings, record),
        **parts.byte_level(split, prefix_space),
    )


def _read_merges(text: str, vocab: dict[str, int]) -> tuple[list[list[str]], str]:
    """The merges, and the prefix that their right parts carry."""
    lines = [
        (number, line.strip(" \t").split(" "))
        for number, line in enumerate(lines_of(text), 1)
        if line.strip(" \t") and not line.startswith("#version")
    ]
    prefix = "##" if lines and all(pair[-1].startswith("##") for _, pair in lines) else ""
    for number, pair in lines:
        if len(pair) != 2:
            found = quote(" ".join(pair))
            raise TokenizerError(f"line {number}: expected two tokens and a space, found {found}")
        for token in (*pair, pair[0] + pair[1].removeprefix(prefix)):
            if token not in vocab:
                raise TokenizerError(
                    f"line {number}: the merge {quote(' '.join(pair))} needs {quote(token)}, "
                    "which is not in the vocabulary"
                )
    return [pair for _, pair in lines], prefix


def _guess_special(vocab: dict[str, int], made: set[str], record: Record) -> list[str]:
    """Tokens with the names of special ones, that no merge makes."""
    left_out = {"</w>", *(f"<0x{byte:02X}>" for byte in range(256))}
    if _ROBERTA_FILLER in vocab:
        left_out.add("<|endoftext|>")  # inherited from GPT-2, and never used
    special = [t for t in vocab if t not in made and t not in left_out and parts.looks_special(t)]
    if special:
        record.notes.append(f"Taken as special tokens, by their names: {parts.listing(special)}.")
    return special


def _character_stages(vocab: dict[str, int], prefix: str, suffix: str, record: Record) -> Document:
    """The pre-tokenizer and the decoder of a BPE that starts from characters."""
    guess = "metaspace" if "▁" in vocab else "none" if " " in vocab else "words"
    split = record.assume("split", parts.SPLIT_QUESTION, _CHARACTER_SPLITS, guess)
    if split == "none":
        return {"decoder": {"type": "Fuse"}}
    if split == "metaspace":
        stage = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": True}
        return {"pre_tokenizer": stage, "decoder": stage}
    stages: Document = {"pre_tokenizer": parts.word_splitter(split)}
    if suffix:
        stages["decoder"] = {"type": "BPEDecoder", "suffix": suffix}
    elif prefix:
        stages["decoder"] = {"type": "WordPiece", "prefix": prefix, "cleanup": False}
    if not parts.has_capitals(vocab) and parts.assume_lower_case(record, guess=False):
        stages["normalizer"] = {"type": "Lowercase"}
    return stages


def _roberta_ends(
    vocab: dict[str, int], added: list[Document], settings: Settings, record: Record
) -> Document | None:
    """RoBERTa's post-processor, for a vocabulary that opens as those of its family do."""
    if [vocab.get(token) for token in ("<s>", "<pad>", "</s>")] != [0, 1, 2]:
        return None
    options = {"roberta": "<s> and </s>, as in RoBERTa", "none": "nothing"}
    likely = _ROBERTA_FILLER in vocab or settings.tokenizer_class.startswith(_ROBERTA_CLASSES)
    guess = "roberta" if likely else "none"
    if record.assume("ends", "what is put round a text", options, guess) == "none":
        return None
    for token in added:
        token["lstrip"] |= token["content"] == "<mask>"  # it stands for a word with its space
    return {
        "type": "RobertaProcessing",
        "sep": ["</s>", 2],
        "cls": ["<s>", 0],
        "trim_offsets": True,
        "add_prefix_space": settings.switches.get("add_prefix_space", False),
    }
