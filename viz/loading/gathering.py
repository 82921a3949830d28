"""Which of several files, uploaded together, make up which tokenizer."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from viz.loading import json_text, wrong_files
from viz.loading.coursework import merge_files
from viz.loading.file_names import (
    OTHER_FORM,
    TEMPLATES_FOLDER,
    is_other_form,
    is_vocabulary,
    label_of,
    preference,
    role_of,
)
from viz.loading.files import File, Source, one_line

_NAME_LENGTH = 60
Place = tuple[str, str]  # the folder and the label, which the files of one tokenizer share


class Gathered(NamedTuple):
    sources: list[Source]
    left_out: list[str]  # a sentence for each file that is in no source


def gather(files: Sequence[File]) -> Gathered:
    """Gathering one source's files again gives that source. Of two files for one role, the later
    is used. Whether a source loads is for `read` to say."""
    reasons: list[tuple[File, str]] = []
    usable = []
    best = _best_of_models(files)
    for file in files:
        if reason := wrong_files.why_stray(file) or _why_unused(file, best.get(_place(file))):
            reasons.append((file, reason))
        else:
            usable.append(file)
    merges_files = list(filter(_holds_merges, usable))
    sources = [
        Source(file) for file in usable if not role_of(file.name) and not _holds_merges(file)
    ]
    alone, replaced = _pair_up(merges_files, sources)
    sources += map(Source, alone)
    reasons += [(file, "a later list of merges takes its place") for file in replaced]
    for file in usable:
        if (role := role_of(file.name)) and role != "merges":
            reasons += _attach(file, role, sources)
    reasons = [entry for entry in reasons if not _attach_other_form(entry[0], sources)]
    named = [Source(source.main, source.companions, _name_of(source)) for source in sources]
    left_out = [f"Left out {one_line(file.name) or 'the text'}: {why}." for file, why in reasons]
    return Gathered(named, left_out)


def _folder(file: File) -> str:
    return file.folder.removesuffix(TEMPLATES_FOLDER).rstrip("/")


def _place(file: File) -> Place:
    return _folder(file), label_of(file.base_name)


def _best_of_models(files: Sequence[File]) -> dict[Place, str]:
    """A folder with settings files is a model's, and gives one tokenizer: its best file's."""
    models = {_folder(file) for file in files if role_of(file.name) not in (None, "merges")}
    ranked = [
        (rank, file.base_name, _place(file))
        for file in files
        if _folder(file) in models and (rank := preference(file.base_name)) is not None
    ]
    return {place: name for _, name, place in sorted(ranked, reverse=True)}


def _why_unused(file: File, best: str | None) -> str | None:
    role = role_of(file.name)
    if best is None or best == file.base_name or role not in (None, "merges"):
        return None
    if role == "merges" and is_vocabulary(best):
        return None
    return f"the model's tokenizer was read from {one_line(best)}; add this on its own to open it"


def _holds_merges(file: File) -> bool:
    """By its name, or by how it opens, as a paste has no name."""
    if role := role_of(file.name):
        return role == "merges"
    head = file.data[:1_000]
    text = head if isinstance(head, str) else head.decode(errors="replace")
    return merge_files.is_list(text.removeprefix("\ufeff"))


def _pair_up(merges_files: list[File], sources: list[Source]) -> tuple[list[File], list[File]]:
    """Give each merges file to its vocabulary. Returns those with none, and those replaced."""
    waiting, replaced = merges_files, []
    # First by name, then by being the only two in their folder, then by being the only two.
    keys: list[Callable[[File], object]] = [_place, _folder, lambda _: None]
    for key in keys:
        takers, offered = defaultdict(list), defaultdict(list)
        for source in filter(_may_take_merges, sources):
            takers[key(source.main)].append(source)
        for merges in waiting:
            offered[key(merges)].append(merges)
        waiting = []
        for place, files in offered.items():
            free = [s for s in takers[place] if is_vocabulary(s.main.base_name)] or takers[place]
            if len(free) == 1 and len({file.name for file in files}) == 1:
                free[0].companions["merges"] = files[-1]
                replaced += files[:-1]
            else:
                waiting += files
    return waiting, replaced


def _may_take_merges(source: Source) -> bool:
    name = source.main.base_name.lower()
    if "merges" in source.companions or (name and not name.endswith(".json")):
        return False
    return is_vocabulary(name) or preference(name) is None


def _attach(file: File, role: str, sources: list[Source]) -> list[tuple[File, str]]:
    """Give a settings file to its tokenizer. Returns what is left out, and why."""
    by_folder = [source for source in sources if _folder(source.main) == _folder(file)]
    by_name = [source for source in by_folder if _place(source.main) == _place(file)]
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


def _attach_other_form(file: File, sources: list[Source]) -> bool:
    """Give a file that is left out to the tokenizer.json beside it, if that has no other form."""
    for source in sources:
        is_beside = _place(source.main) == _place(file) and not wrong_files.why_stray(file)
        if is_beside and is_other_form(file.base_name, source.main.base_name):
            return source.companions.setdefault(OTHER_FORM, file) is file
    return False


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
