"""A tokenizer as the folder that Transformers' AutoTokenizer loads."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from viz.core.errors import TokenizerError
from viz.core.spec import Document
from viz.loading.file_names import TEMPLATES_FOLDER, preference, role_of
from viz.loading.files import one_line
from viz.loading.folder.config import FLAGS, OWN_KEY, SWITCHES, TOKENIZER_CONFIG, TokenSettings
from viz.loading.loaded import Loaded
from viz.loading.model_settings import ROLES
from viz.loading.replacing import replace_files
from viz.saving.export import to_json

_TEMPLATE_FILE = "chat_template.jinja"
NEW_TOKENS_FILE = "new_tokens.json"  # which an extended tokenizer comes with
# The keys of an earlier tokenizer_config.json that are not passed on. They are written anew, or
# tokenizer.json now holds what they did to the ids, or they name a path or hold a credential.
_REPLACED_KEY = re.compile(
    rf"""
      .*_token | .*_special_tokens | .*_file | {"|".join(SWITCHES)} | {OWN_KEY}
    | tokenizer_class | added_tokens_decoder | chat_template | backend | name_or_path | token
    | vocab | merges | from_slow | fix_mistral_regex | post_processor
    | tokenizer_(padding|truncation)
    """,
    re.VERBOSE,
)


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
        **{key: value for key, value in earlier.items() if not _REPLACED_KEY.fullmatch(key)},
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
    # Programs read this list. A token in it that is not special here would become so.
    is_special = {token.content for token in special}
    listed = [stated["content"] for stated in TokenSettings.read(earlier).extra or ()]
    if (kept := [t for t in listed if t in is_special]) and "extra_special_tokens" not in config:
        is_older = isinstance(earlier.get("additional_special_tokens"), list)
        config["additional_special_tokens" if is_older else "extra_special_tokens"] = kept
    ids = pipeline.model.vocab | {token.content: token.id for token in pipeline.added_tokens}
    # Their usual place is generation_config.json, which is the model's and must not be replaced.
    if stop_ids := [ids[token] for token in settings.stop_tokens if token in ids]:
        own["stop_ids"] = stop_ids
    return config | ({OWN_KEY: own} if own else {})


def check_destination(
    folder: str | os.PathLike[str], sources: Iterable[str | os.PathLike[str]] = ()
) -> None:
    """Refuse, before slow work, a folder that cannot be written, or in which saving would replace
    or hide the tokenizer at one of the `sources`."""
    root = Path(folder).expanduser().absolute()
    try:
        nearest = next(path for path in (root, *root.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise TokenizerError(f"{one_line(str(nearest))} is a file, where a folder is needed")
        TemporaryFile(dir=nearest).close()
        for name in ("tokenizer.json", TOKENIZER_CONFIG, _TEMPLATE_FILE):
            if (root / name).is_dir():
                raise TokenizerError(f"{one_line(str(root / name))}: cannot be written: a folder")
        for source in (Path(each).expanduser() for each in sources):
            if source.exists() and root.exists() and _holds(root, source):
                raise TokenizerError(
                    f"saving to {one_line(str(folder))} would replace the tokenizer that is read "
                    "from there; choose another folder"
                )
    except OSError as error:
        raise _not_written(root, error) from None


def _holds(root: Path, source: Path) -> bool:
    """A file with a name of its own, such as base.json, is not the folder's tokenizer."""
    if source.is_dir():
        return root.samefile(source)
    is_the_folders = preference(source.name) is not None or role_of(source.name) == "merges"
    return is_the_folders and root.samefile(source.parent)


def save_folder(
    loaded: Loaded, folder: str | os.PathLike[str], extra: dict[str, str] | None = None
) -> list[Path]:
    """Write the files and any `extra` ones, making the folder if need be. If that fails, the old
    files stay whole. Other files are left alone, unless they would speak for this tokenizer."""
    check_destination(folder)
    root = Path(folder).expanduser()
    contents = {
        root / name: text.encode() for name, text in (folder_files(loaded) | (extra or {})).items()
    }
    try:
        ours, others = _stale_files(loaded, root, contents)
        replace_files(contents)
        for path in ours:
            path.unlink(missing_ok=True)
        for path in others:
            path.replace(path.with_name(f"{path.name}.old"))
    except OSError as error:
        raise _not_written(root, error) from None
    return list(contents)


def _stale_files(
    loaded: Loaded, root: Path, contents: dict[Path, bytes]
) -> tuple[list[Path], list[Path]]:
    """Files from an earlier save, which go, and other programs' templates, which are set aside."""
    ours = [root / _TEMPLATE_FILE]
    tokenizer = root / "tokenizer.json"
    if tokenizer.is_file() and tokenizer.read_bytes() != contents[tokenizer]:
        ours.append(root / NEW_TOKENS_FILE)
    others = sorted((root / TEMPLATES_FOLDER).glob("*.jinja"))
    if not loaded.settings.chat_templates:
        others += root.glob("chat_template.json")
    return [path for path in ours if path not in contents], others


def _not_written(root: Path, error: OSError) -> TokenizerError:
    return TokenizerError(f"{one_line(str(root))}: cannot be written: {error.strerror}")


def folder_zip(loaded: Loaded, extra: dict[str, str] | None = None) -> bytes:
    """The files as a zip archive, with any `extra` ones."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in (folder_files(loaded) | (extra or {})).items():
            archive.writestr(name, text)
    return data.getvalue()
