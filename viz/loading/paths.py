"""A tokenizer's files, from a path to a file or a folder."""

from contextlib import nullcontext, suppress
from pathlib import Path

from viz.core.errors import TokenizerError
from viz.loading.file_names import (
    OTHER_FORM,
    TEMPLATES_FOLDER,
    choose,
    is_other_form,
    is_vocabulary,
    role_of,
)
from viz.loading.files import MAX_FILE_BYTES, File, Source, one_line
from viz.loading.formats.gguf_header import MAGIC, header_size

FIRST_HEADER_BYTES = 2**23  # which holds most GGUF headers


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
        main, *others = names
        files = [read_file(folder / main, main)]
        for name in others:
            # The tokenizer does not need its other form, so nothing about that may stop it.
            with suppress(OSError, TokenizerError) if is_other_form(name, main) else nullcontext():
                files.append(read_file(folder / name, name))
        return source_of(files)
    except OSError as error:
        raise TokenizerError(
            f"{one_line(str(error.filename or path))}: cannot be read: {error.strerror}"
        ) from None


def list_folder(folder: Path) -> list[str]:
    paths = [*folder.iterdir(), *(folder / TEMPLATES_FOLDER).glob("*.jinja")]
    return [path.relative_to(folder).as_posix() for path in paths if not path.is_dir()]


def source_of(files: list[File]) -> Source:
    """The first file is the main one."""
    main, *others = files
    return Source(main, {role_of(file.name) or OTHER_FORM: file for file in others})


def read_file(path: Path, name: str) -> File:
    """Of a GGUF file, only the header. Of one past the limit, enough to show that it is."""
    with path.open("rb") as stream:
        data = stream.read(FIRST_HEADER_BYTES)
        if not data.startswith(MAGIC):
            return File(name, data + stream.read(MAX_FILE_BYTES + 1 - len(data)))
        with File(name, data).named_in_errors():
            while (length := header_size(data)) is None and len(data) <= MAX_FILE_BYTES:
                if not (more := stream.read(len(data))):
                    break
                data += more
        return File(name, data[:length])
