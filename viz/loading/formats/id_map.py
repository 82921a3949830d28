"""A SentencePiece model whose pieces get other ids elsewhere. It is recognised only to be refused:
either half would load, and give ids that the model never sees."""

import re

from viz.core.errors import TokenizerError
from viz.core.spec import Document
from viz.loading.content import Content
from viz.loading.loaded import Record

# By the name that a config gives its tokenizer's class or its model's type.
_FAMILIES = {
    "marian": "Marian",
    "m2m100": "M2M100",
    "speech2text": "Speech2Text",
    "speechtotext": "Speech2Text",
    "xlmroberta": "XLM-R",
    "camembert": "CamemBERT",
    "barthez": "BARThez",
    "bartpho": "BARTpho",
    "plbart": "PLBART",
    "mbart": "mBART",
    "mbart50": "mBART-50",
    "nllb": "NLLB",
    "pegasus": "Pegasus",
    "xglm": "XGLM",
}
_NAMED = re.compile(r'"(?:tokenizer_class|model_type)"\s*:\s*"([\w-]+?)(?:Tokenizer(?:Fast)?)?"')


def recognises(content: Content) -> bool:
    is_half = content.name.endswith((".model", ".spm", "vocab.json"))
    return is_half and "merges" not in content.companions and bool(_family(content))


def convert(content: Content, record: Record) -> Document:
    raise TokenizerError(
        f"this is part of a {_family(content)} tokenizer, which gives SentencePiece's pieces ids "
        "of its own, and is not read; bring a tokenizer.json of the model, or the .model or .spm "
        "file alone to see its pieces with SentencePiece's ids"
    )


def _family(content: Content) -> str | None:
    """The tokenizer's class decides. A model of one family may use another's tokenizer."""
    for name in ("tokenizer_config.json", "config.json"):
        if file := content.companions.get(name):
            with file.named_in_errors():
                named = _NAMED.findall(file.text())
            if named:
                return _FAMILIES.get(re.sub("[_-]", "", named[-1].lower()))
    return None
