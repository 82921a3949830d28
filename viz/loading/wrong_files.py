"""Files that people bring by mistake, or that are not read yet: what each is, and what to bring."""

import codecs
import re

from viz.core.errors import TokenizerError, quote
from viz.loading import json_text
from viz.loading.file_names import is_weights, role_of
from viz.loading.files import File, check_size

BRING = "bring the model's tokenizer.json instead"
NO_TOKENIZER = (
    "not a tokenizer; bring a model's tokenizer.json, tokenizer.model or .gguf file, "
    "or a vocabulary"
)
_RAW = "download the file itself, with the page's download or raw button"

WEIGHTS = f"this file holds a model's weights, and no tokenizer; {BRING}"

_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_TOKENIZER_OPENINGS = (b"GGUF", b'{"', b"{\n", b"{\r")  # whatever the file's name
_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|(?s:RIFF.{4}WEBP)": f"this is a picture, {NO_TOKENIZER}",
    rb"%PDF-": f"this is a PDF document, {NO_TOKENIZER}",
    rb"PK\x03\x04|\x1f\x8b": "this is an archive; unpack it and bring the tokenizer.json inside",
    rb'(?s).{4}\0{4}\{"': WEIGHTS,
}
_STRAY_NAME = re.compile(
    r"^(\.|readme|license|notice)|^(params|modules|trainer_state|\w+_results)\.json$"
    r"|\.index\.json$|_config\.json$"
    r"|\.(py|ipynb|ya?ml|csv|tsv)$"
)
_LFS_POINTER = re.compile(r"\s*version https://git-lfs")
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype\s|!--|(html|head|body|meta)[\s>])", re.I)

# How other texts open. Each may hold something like JSON, which is not to be parsed.
_CELL = r'(?:"[^"\r\n]*+"|[^,;\t"{\[\r\n]*+)'
_OTHER_TEXTS = {
    r"(?:[^\t\n]+\t-?[\d.]+\r?\n){3}(?s:.*?)▁": (
        "this is the list of pieces that SentencePiece writes; bring the .model file beside it"
    ),
    rf"(?:{_CELL}(?:[,;\t]{_CELL})++(?<![,\t])(?:\r?\n|\Z)){{2}}": (
        f"this is a table, such as a CSV file, {NO_TOKENIZER}. A corpus goes on Compare or Train"
    ),
    r"---\s+[\w-]+:|\[!\[|(?s:#+ .*?\n#+ )": f"this is a README or other document, {NO_TOKENIZER}",
}
_TOKENIZER_KEY = re.compile(r'"(?:vocab|added_tokens|stoi|itos|chars|\w+(?:_to_|2)idx?)"\s*:')
_TEMPLATE = re.compile(r"\s*\{[%#{]")


def why_stray(file: File) -> str | None:
    """What a file is, where its name or first bytes show that it is no part of a tokenizer."""
    if _STRAY_NAME.search(file.base_name.lower()) and not role_of(file.name):
        return _by_signature(file) or f"it is {NO_TOKENIZER}"
    return _by_signature(file)


def _by_signature(file: File) -> str | None:
    if not isinstance(file.data, bytes):
        return None
    if is_weights(file.name) and not file.data.startswith(_TOKENIZER_OPENINGS):
        return WEIGHTS
    if _PICKLE.match(file.data) or file.name.endswith((".pkl", ".pickle")):
        name = file.base_name if re.fullmatch(r"[\w.-]{1,60}", file.base_name) else "merges.pkl"
        return (
            "this is a Python pickle, which is never opened, as it can run code. If you made it, "
            f"bring what this prints: import pickle; print(pickle.load(open('{name}', 'rb')))"
        )
    return next((why for start, why in _SIGNATURES.items() if re.match(start, file.data)), None)


def is_web_page(file: File) -> bool:
    """A chat template may open like one."""
    head = file.data[:500]
    text = head if isinstance(head, str) else head.decode(errors="replace")
    return bool(_HTML.match(text.removeprefix("\ufeff"))) and not file.name.endswith(".jinja")


def _is_binary(data: bytes | str) -> bool:
    """For a file that does not decode: whether it is anything but text in another encoding."""
    if isinstance(data, str) or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    opens_as_json = data[:100].lstrip(b"\0 \t\r\n").startswith((b"{", b"["))
    return not opens_as_json and bool(re.search(rb"[\x00-\x08]", data[:4_096]))


def text_of(file: File) -> str:
    """The file's text, unless it plainly holds no tokenizer."""
    if explanation := _by_signature(file):
        raise TokenizerError(explanation)
    check_size(len(file.data))
    try:
        text = file.text()
    except TokenizerError:
        if _is_binary(file.data):
            raise TokenizerError(f"this is a binary file of another kind, {NO_TOKENIZER}") from None
        raise
    if not text or text.isspace():
        raise TokenizerError("the file is empty")
    if _LFS_POINTER.match(text):
        raise TokenizerError(f"this is a Git LFS pointer; run git lfs pull, or {_RAW}")
    if _HTML.match(text):
        raise TokenizerError(f"this is a saved HTML page; {_RAW}")
    if _TEMPLATE.match(text):
        raise TokenizerError("this is a chat template; add it together with its tokenizer")
    return text


def refuse_unread_text(text: str) -> None:
    """Raise for text that is in none of the text formats, and is not JSON either."""
    if not _TOKENIZER_KEY.search(text):
        for opening, explanation in _OTHER_TEXTS.items():
            if re.match(opening, text[:4_096].lstrip()):
                raise TokenizerError(explanation)
    if not json_text.looks_like_json(text):
        raise TokenizerError(f"this text, which starts {quote(text, 30)}, is {NO_TOKENIZER}")
