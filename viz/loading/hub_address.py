"""Where a tokenizer is on the Hugging Face Hub, from an id or from a pasted address."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from viz.loading.file_names import preference, role_of

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_REPO = rf"(?P<repo>{_PART}(?:/{_PART})?)"
_REVISION = r"(?P<revision>refs/pr/\d+|refs/convert/\w+|\w[\w.%+-]*)"
_PATH = r"(?P<path>(?:/\w[\w.%() +-]*)*)"
_ID = re.compile(rf"{_REPO}(?:@{_REVISION}{_PATH})?", re.ASCII)
_URI = re.compile(
    rf"hf://(?:models/)?(?!datasets/|spaces/){_REPO}(?:@{_REVISION})?{_PATH}", re.ASCII
)
_URL = re.compile(
    rf"(?:https?://)?(?:www\.)?(?:huggingface\.co|hf\.co)/{_REPO}"
    rf"(?:/(?:tree|blob|resolve|raw)/{_REVISION}{_PATH}|/(?:discussions|commits)(?:/.*)?)?",
    re.ASCII,
)
_TAGGED = re.compile(  # as llama.cpp and Ollama name a GGUF model
    rf"(?:(?:https?://)?(?:huggingface\.co|hf\.co)/)?(?P<repo>{_PART}/{_PART}):(?P<tag>{_PART})",
    re.ASCII,
)
# What a revision or a path may hold once it is decoded. Both become paths in the cache.
_PLAIN_PATH = re.compile(r"(?!.*\.\.)\w[\w.() +-]*(/\w[\w.() +-]*)*", re.ASCII)
_FILE_NAME = re.compile(r".*\.(json|txt|tiktoken|model(\.v\w+)?|spm|gguf|bpe)")


class HubAddress(NamedTuple):
    repo: str
    revision: str = "main"
    folder: str = ""
    file: str = ""  # empty for whichever is best
    quantization: str = ""  # picks a GGUF file, as in owner/name:Q4_K_M

    def __str__(self) -> str:
        """The shortest text that `hub_address` reads as this address."""
        if self.quantization:
            return f"{self.repo}:{self.quantization}"
        path = self.path_of(self.file).rstrip("/")
        if not path and self.revision == "main" and not _looks_like_a_file(self.repo):
            return self.repo
        revision = quote(self.revision, safe="/" if self.revision.startswith("refs/pr/") else "")
        return f"{self.repo}@{revision}/{path}".rstrip("/")

    def path_of(self, name: str) -> str:
        return f"{self.folder}/{name}" if self.folder else name


def hub_address(text: str) -> HubAddress | None:
    """None for anything else, such as a file's path or another site's address."""
    text = text.strip().rstrip("/")
    link = re.split(r"[?#]", text)[0].rstrip("/")
    found = (
        _URL.fullmatch(link)
        or _TAGGED.fullmatch(text)
        or _URI.fullmatch(text)
        or _ID.fullmatch(text)
    )
    if not found or re.search(r"\.\.|--|\.git$", found["repo"]):
        return None
    if found.re is _TAGGED:
        return HubAddress(found["repo"], quantization=found["tag"])
    if found.re is _ID and not found["revision"] and _looks_like_a_file(found["repo"]):
        return None
    revision, path = unquote(found["revision"] or "main"), unquote(found["path"] or "").lstrip("/")
    if not all(_PLAIN_PATH.fullmatch(part) for part in (revision, path) if part):
        return None
    folder, file = path, ""
    if re.search("/(blob|resolve|raw)/", link) or _FILE_NAME.fullmatch(path):
        folder, _, file = path.rpartition("/")
    return HubAddress(found["repo"], revision, folder, file if _is_own_tokenizer(file) else "")


def _looks_like_a_file(repo: str) -> bool:
    """A repository's name may end in .model, but dir/tokenizer.model is a path."""
    owner, _, name = repo.rpartition("/")
    if owner and name.endswith(".model"):
        return preference(name) is not None
    return bool(_FILE_NAME.fullmatch(name))


def _is_own_tokenizer(file: str) -> bool:
    """A link to any other file, such as the model card or a config, means the repository."""
    is_usual = file == "tokenizer.json" or role_of(file) not in (None, "merges")
    return bool(_FILE_NAME.fullmatch(file)) and not is_usual and not file.endswith("config.json")
