"""A tokenizer's files, from a path to a file or a folder."""

from pathlib import Path

from viz.core.errors import TokenizerError
from viz.loading.file_names import TEMPLATES_FOLDER, choose, is_vocabulary, role_of
from viz.loading.files import MAX_FILE_BYTES, File, Source, one_line


def read_path(path: Path) -> Source:
    """A folder's tokenizer with its settings. A file comes alone, unless it is a vocabulary."""
    try:
        folder, wanted = (path, "") if path.is_dir() else (path.parent, path.name)
        alone = wanted and not is_vocabulary(wanted) and role_of(wanted) != "merges"
        names = [wanted] if alone else choose(list_folder(folder), wanted)
        if not names:
            raise TokenizerError(
                f"{one_line(str(path))}: this folder has no tokenizer.json, tokenizer.model, "
                "tekken.json, vocab.json, vocab.txt, .tiktoken or .gguf file"
            )
        return read_files(folder, names)
    except OSError as error:
        raise TokenizerError(
            f"{one_line(str(error.filename or path))}: cannot be read: {error.strerror}"
        ) from None


def list_folder(folder: Path) -> list[str]:
    paths = [*folder.iterdir(), *(folder / TEMPLATES_FOLDER).glob("*.jinja")]
    return [path.relative_to(folder).as_posix() for path in paths if not path.is_dir()]


def read_files(folder: Path, names: list[str]) -> Source:
    """The first name is the main file's."""
    main, *others = (_read(folder, name) for name in names)
    return Source(main, {role_of(file.name) or file.name: file for file in others})


def _read(folder: Path, name: str) -> File:
    with (folder / name).open("rb") as stream:
        # Of a file over the limit, enough to say what it is and that it is too large.
        return File(name, stream.read(MAX_FILE_BYTES + 1))
