"""Where a tokenizer is on the Hugging Face Hub, from an id or from a pasted address."""

import re
from typing import NamedTuple
from urllib.parse import unquote

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_REPO = rf"(?P<repo>{_PART}(?:/{_PART})?)"
_PLACE = rf"(?P<revision>refs/pr/\d+|{_PART})(?P<path>(?:/\w[\w. ()+-]*)*)"
_ID = re.compile(rf"{_REPO}(?:@{_PLACE})?", re.ASCII)
_URL = re.compile(
    rf"(?:https?://)?(?:www\.)?(?:huggingface\.co|hf\.co)/{_REPO}"
    rf"(?:/(?:tree|blob|resolve|raw)/{_PLACE}|/(?:discussions|commits)(?:/.*)?)?",
    re.ASCII,
)
_FILE_NAME = re.compile(r".*\.(json|txt|tiktoken|model|gguf|bpe)")
_TOKENIZER_FILE = re.compile(r"(?!.*(config|_tokens)|tokenizer\.json$).*\.(json|txt|tiktoken|bpe)")


class HubAddress(NamedTuple):
    repo: str
    revision: str = "main"
    folder: str = ""
    file: str = ""  # empty for whichever is best

    def __str__(self) -> str:
        """The shortest text that `hub_address` reads as this address."""
        path = self.path_of(self.file).rstrip("/")
        if not path and self.revision == "main":
            return self.repo
        return f"{self.repo}@{self.revision}/{path}".rstrip("/")

    def path_of(self, name: str) -> str:
        return f"{self.folder}/{name}" if self.folder else name


class Progress(NamedTuple):
    """How far the download of one file has come, in bytes."""

    file: str = ""  # empty while the Hub is being asked what it has
    done: int = 0
    total: int = 0  # 0 where the Hub does not say


def hub_address(text: str) -> HubAddress | None:
    """None for anything else, such as a file's path or another site's address."""
    text = text.strip()
    found = _URL.fullmatch(unquote(re.split(r"[?#]", text)[0]).rstrip("/")) or _ID.fullmatch(text)
    if not found or ".." in found[0] or "--" in found["repo"] or found["repo"].endswith(".git"):
        return None
    if _FILE_NAME.fullmatch(found["repo"]):
        return None
    folder, file = (found["path"] or "").lstrip("/"), ""
    if found["path"] and (re.search("/(blob|resolve|raw)/", text) or _FILE_NAME.fullmatch(folder)):
        folder, _, file = folder.rpartition("/")
    # A link to any other file, such as the model card or the weights, means the repository.
    if not _TOKENIZER_FILE.fullmatch(file):
        file = ""
    return HubAddress(found["repo"], found["revision"] or "main", folder, file)
