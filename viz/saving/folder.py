"""A tokenizer as the folder that Transformers' AutoTokenizer loads."""

import io
import json
import os
import zipfile
from pathlib import Path

from viz.core.errors import TokenizerError
from viz.core.spec import Document
from viz.loading.files import one_line
from viz.loading.folder.config import FLAGS, OWN_KEY, TOKENIZER_CONFIG
from viz.loading.loaded import Loaded
from viz.loading.model_settings import ROLES
from viz.saving.export import to_json

_TEMPLATE_FILE = "chat_template.jinja"
# Settings that do not change a text's ids, and so are passed on as they came.
_KEPT = ("model_max_length", "model_input_names", "padding_side", "truncation_side")


def folder_files(loaded: Loaded, *, for_tokentrace: bool = False) -> dict[str, str]:
    """Each file's name and text.

    `for_tokentrace` keeps the components that only tokentrace knows, such as SentencePiece's, so
    that the files load here as the very same tokenizer. Other programs may not read them.
    """
    if for_tokentrace:
        tokenizer = json.dumps(loaded.pipeline.document, ensure_ascii=False)
    else:
        tokenizer = to_json(loaded.pipeline)
    files = {"tokenizer.json": tokenizer}
    config = _config(loaded, for_tokentrace)
    # Without this list, older settings files in the same folder would have their say.
    config["added_tokens_decoder"] = {} if for_tokentrace else _added_tokens(loaded, tokenizer)
    templates = loaded.settings.chat_templates
    # A file of its own is easier to edit, but reading one changes its line endings.
    if list(templates) == ["default"] and "\r" not in templates["default"]:
        files[_TEMPLATE_FILE] = templates["default"]
    elif templates:
        config["chat_template"] = [{"name": n, "template": text} for n, text in templates.items()]
    return files | {TOKENIZER_CONFIG: json.dumps(config, ensure_ascii=False, indent=2) + "\n"}


def _added_tokens(loaded: Loaded, tokenizer_json: str) -> Document:
    ids = {token.content: token.id for token in loaded.pipeline.added_tokens}
    return {
        str(ids[entry["content"]]): {key: entry[key] for key in ("content", *FLAGS)}
        for entry in json.loads(tokenizer_json).get("added_tokens") or ()
        if entry["content"] in ids
    }


def _config(loaded: Loaded, for_tokentrace: bool) -> Document:
    pipeline, settings = loaded.pipeline, loaded.settings
    earlier = settings.configs.get(TOKENIZER_CONFIG, {})
    config: Document = {
        "tokenizer_class": "PreTrainedTokenizerFast",  # any other class rebuilds the stages
        "clean_up_tokenization_spaces": False,
        **{key: earlier[key] for key in _KEPT if key in earlier},
    }
    special = [token for token in pipeline.added_tokens if token.special]
    if special and not for_tokentrace and all(token.match == "never" for token in special):
        config["split_special_tokens"] = True

    # Transformers makes an added token of each one that has a role, which could change ids.
    added = {token.content for token in pipeline.added_tokens}
    is_harmless = pipeline.model.vocab if "split_special_tokens" in config else {}
    own: Document = {"control_as_text": True} if settings.control_as_text else {}
    for role, token in settings.roles.items():
        if token not in added and token not in is_harmless:
            own.setdefault("roles", {})[role] = token
        elif role in ROLES:
            config[f"{role}_token"] = token
        else:
            config.setdefault("extra_special_tokens", {})[f"{role}_token"] = token
    ids = pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}
    # Their usual place is generation_config.json, which is the model's and must not be replaced.
    if stop_ids := [ids[token] for token in settings.stop_tokens if token in ids]:
        own["stop_ids"] = stop_ids
    return config | ({OWN_KEY: own} if own else {})


def save_folder(loaded: Loaded, folder: str | os.PathLike[str]) -> list[Path]:
    """Write the files, making the folder if need be. Other files in it are left alone."""
    files, root = folder_files(loaded), Path(folder).expanduser()
    if _TEMPLATE_FILE not in files and loaded.settings.chat_templates:
        _refuse_stale_template(root / _TEMPLATE_FILE)
    try:
        root.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (root / name).write_bytes(text.encode())
    except OSError as error:
        place = one_line(str(error.filename or root))
        raise TokenizerError(f"{place}: cannot be written: {error.strerror}") from None
    return [root / name for name in files]


def _refuse_stale_template(path: Path) -> None:
    if path.exists():
        raise TokenizerError(
            f"{one_line(str(path))} would override this tokenizer's chat templates; "
            "remove it, or save to another folder"
        )


def folder_zip(loaded: Loaded, extra: dict[str, str] | None = None) -> bytes:
    """The files as a zip archive, with any `extra` ones."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in (folder_files(loaded) | (extra or {})).items():
            archive.writestr(name, text)
    return data.getvalue()
