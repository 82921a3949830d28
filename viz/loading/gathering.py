"""Which of several files, uploaded together, make up which tokenizer."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from viz.loading import json_text, wrong_files
from viz.loading.file_names import TEMPLATES_FOLDER, is_vocabulary, label_of, preference, role_of
from viz.loading.files import File, Source, one_line

_NAME_LENGTH = 60


class Gathered(NamedTuple):
    sources: list[Source]
    left_out: list[str]  # a sentence for each file that is in no source


def gather(files: Sequence[File]) -> Gathered:
    """Gathering one source's files again gives that source. Of two files for one role, the later
    is used. Whether a source loads is for `read` to say."""
    reasons: list[tuple[File, str]] = []
    usable = []
    for file in files:
        if reason := wrong_files.why_stray(file) or _why_unused(file, files):
            reasons.append((file, reason))
        else:
            usable.append(file)
    sources = [Source(file) for file in usable if not role_of(file.name)]
    halves = [file for file in usable if role_of(file.name) == "merges"]
    sources += _pair_up(halves, sources)
    for file in usable:
        if (role := role_of(file.name)) and role != "merges":
            reasons += _attach(file, role, sources)
    named = [Source(source.main, source.companions, _name_of(source)) for source in sources]
    left_out = [f"Left out {one_line(file.name) or 'the text'}: {why}." for file, why in reasons]
    return Gathered(named, left_out)


def _folder(file: File) -> str:
    return file.folder.removesuffix(TEMPLATES_FOLDER).rstrip("/")


def _place(file: File) -> tuple[str, str]:
    """Files of one tokenizer share a folder and a label."""
    return _folder(file), label_of(file.base_name)


def _why_unused(file: File, files: Sequence[File]) -> str | None:
    """A model's folder gives one tokenizer, from the best of its files."""
    beside = [other for other in files if _folder(other) == _folder(file)]
    role = role_of(file.name)
    has_settings = any(role_of(other.name) not in (None, "merges") for other in beside)
    if role not in (None, "merges") or not has_settings:
        return None
    ranked = [
        (rank, other.base_name)
        for other in beside
        if _place(other) == _place(file) and (rank := preference(other.base_name)) is not None
    ]
    if not ranked:
        return None
    best = min(ranked)[1]
    if best == file.base_name or (role == "merges" and is_vocabulary(best)):
        return None
    return f"the model's tokenizer was read from {one_line(best)}; add this on its own to open it"


def _pair_up(halves: list[File], sources: list[Source]) -> list[Source]:
    """Give each merges file to its vocabulary. Returns those that have none."""
    waiting = list(halves)
    # First by name, then by being the only two in their folder, then by being the only two.
    keys: list[Callable[[File], object]] = [_place, _folder, lambda _: None]
    for key in keys:
        for merges in list(waiting):
            free = [s for s in sources if _may_take_merges(s) and key(s.main) == key(merges)]
            free = [source for source in free if is_vocabulary(source.main.base_name)] or free
            if len(free) == 1 and sum(key(other) == key(merges) for other in waiting) == 1:
                free[0].companions["merges"] = merges
                waiting.remove(merges)
    return [Source(merges) for merges in waiting]


def _may_take_merges(source: Source) -> bool:
    name = source.main.base_name.lower()
    if "merges" in source.companions or (name and not name.endswith(".json")):
        return False
    return is_vocabulary(name) or preference(name) is None


def _attach(file: File, role: str, sources: list[Source]) -> list[tuple[File, str]]:
    """Give a settings file to its tokenizer. Returns what is left out, and why."""
    by_name = [source for source in sources if _place(source.main) == _place(file)]
    by_folder = [source for source in sources if _folder(source.main) == _folder(file)]
    owners = by_name or by_folder or sources
    if not owners:
        return [(file, "it holds settings and no vocabulary; add it together with its tokenizer")]
    if len(owners) > 1:
        return [
            (file, f"it could belong to {len(owners)} of these tokenizers; add it with just one")
        ]
    earlier = owners[0].companions.get(role)
    owners[0].companions[role] = file
    return [(earlier, f"the later {one_line(file.name)} takes its place")] if earlier else []


def _name_of(source: Source) -> str:
    """The file's name, unless that is the one that every model uses and there is a better."""
    main = source.main
    if not main.name:
        return _title(main) or "pasted tokenizer"
    if not label_of(main.base_name) and main.folder:
        return one_line(main.folder.rpartition("/")[2], _NAME_LENGTH)
    return one_line(main.base_name, _NAME_LENGTH)


def _title(file: File) -> str:
    """The first line of words above pasted JSON."""
    above = json_text.text_above(file.data[:2_000]) if isinstance(file.data, str) else ""
    for line in above.splitlines():
        title = " ".join(line.strip("#*|-=:/ \t\ufeff").split())
        if re.search(r"\w", title) and not title.startswith("```"):
            return one_line(title[:_NAME_LENGTH])
    return ""
