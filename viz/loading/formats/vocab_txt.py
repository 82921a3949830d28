"""A vocab.txt, with a token on each line: BERT's, or ESM's for proteins."""

import re

from viz.core.characters import WHITESPACE
from viz.core.errors import TokenizerError, quote
from viz.core.spec import Document
from viz.loading import families, parts
from viz.loading.content import Content
from viz.loading.files import lines_of
from viz.loading.folder.classes import class_name
from viz.loading.folder.config import FolderConfig
from viz.loading.formats import plain_vocabulary
from viz.loading.loaded import Record
from viz.loading.model_settings import ModelSettings

_UNKNOWN_LINE = re.compile(r"[\r\n]\[UNK\][ \t]*[\r\n]")
_ESM_OPENING = ["<cls>", "<pad>", "<eos>", "<unk>"]


def recognises(content: Content) -> bool:
    if content.opens_with_brace:
        return False
    text = content.text
    if _UNKNOWN_LINE.search(f"\n{text}\n") or text[:100].split()[:4] == _ESM_OPENING:
        return True
    return bool(re.search(r"vocab.*\.txt$", content.name)) and not re.search(r'"\s*[:,]', text)


def convert(content: Content, record: Record) -> Document:
    tokens = [line.rstrip(WHITESPACE) for line in lines_of(content.text)]
    config = FolderConfig.required(content.companions)
    if not tokens[0] or " " in tokens[0] or tokens[0].endswith(".txt"):
        raise TokenizerError(
            f"line 1: {quote(tokens[0])} is not a token. A token's id is its line, "
            "so the file must hold one token a line and nothing above the first"
        )
    vocab = parts.ids_by_token(((i, token) for i, token in enumerate(tokens) if token), record)
    is_esm = class_name(config) == "EsmTokenizer" or tokens[:4] == _ESM_OPENING
    if is_esm and not record.is_chosen("split"):  # only a plain vocabulary has a split
        return _esm(vocab, config, record)
    if "[UNK]" in vocab or any(token.startswith("##") for token in vocab):
        return _bert(vocab, config, record)
    return plain_vocabulary.build(vocab, record, named_unknown=config.role("unk"))


def _bert(vocab: dict[str, int], config: FolderConfig, record: Record) -> Document:
    record.notes.append("Read as BERT's vocab.txt: WordPiece, with BERT's cleaning and splitting.")
    lower = config.switches.get("do_lower_case")
    if lower is None:
        # Uncased vocabularies keep a few capitals that have no plain lower case, such as ℝ.
        lower = parts.assume_lower_case(record, not parts.has_capitals(filter(str.isascii, vocab)))
    else:
        record.notes.append(f"tokenizer_config.json turns lower-casing {'on' if lower else 'off'}.")
    roles = config.roles_among(vocab, families.BERT_ROLES)
    record.settings = ModelSettings(roles)
    ends: Document = {
        role: [roles[role], vocab[roles[role]]] for role in ("sep", "cls") if role in roles
    }
    return parts.document(
        {
            "type": "WordPiece",
            "unk_token": config.role("unk", "[UNK]"),
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": vocab,
        },
        added_tokens=parts.special_entries(roles.values(), vocab),
        post_processor={"type": "BertProcessing", **ends} if len(ends) == 2 else None,
        **families.bert({**config.switches, "do_lower_case": lower}),
    )


def _esm(vocab: dict[str, int], config: FolderConfig, record: Record) -> Document:
    """Listed tokens are found from the left. Each run of other characters is one unknown token."""
    record.notes.append(
        "Read as ESM's vocab.txt: a token for each residue, between its end tokens."
    )
    roles = config.roles_among(vocab, families.ESM_ROLES)
    record.settings = ModelSettings(roles)
    added = parts.special_entries(roles.values(), vocab) + [
        parts.added_token(token, token_id, special=False)
        for token, token_id in vocab.items()
        if len(token) > 1 and token not in roles.values()
    ]
    splitters = [families.split(f"{families.SPACE}+", "Removed")]
    if residues := "".join(rf"\x{{{ord(token):X}}}" for token in vocab if len(token) == 1):
        splitters.append(families.split(f"[{residues}]", "Isolated"))
    before, after = ([roles[role]] if role in roles else [] for role in ("cls", "eos"))
    return parts.document(
        {"type": "WordLevel", "vocab": vocab, "unk_token": config.role("unk", "<unk>")},
        added_tokens=added,
        pre_tokenizer={"type": "Sequence", "pretokenizers": splitters},
        post_processor=parts.template(before, after, vocab, before_second=False),
    )
