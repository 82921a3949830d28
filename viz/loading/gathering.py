"""Which of several files, uploaded together, make up which tokenizer."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from viz.loading import json_text, wrong_files
from viz.loading.file_names import TEMPLATES_FOLDER, is_vocabulary, label_of, preference, role_of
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


def _pair_up(halves: list[File], sources: list[Source]) -> list[Source]:
    """Give each merges file to its vocabulary. Returns those that have none."""
    waiting = halves
    # First by name, then by being the only two in their folder, then by being the only two.
    keys: list[Callable[[File], object]] = [_place, _folder, lambda _: None]
    for key in keys:
        takers = defaultdict(list)
        for source in filter(_may_take_merges, sources):
            takers[key(source.main)].append(source)
        rivals = Counter(map(key, waiting))
        unpaired = []
        for merges in waiting:
            free = takers[key(merges)] if rivals[key(merges)] == 1 else []
            free = [source for source in free if is_vocabulary(source.main.base_name)] or free
            if len(free) == 1:
                free[0].companions["merges"] = merges
            else:
                unpaired.append(merges)
        waiting = unpaired
    return [Source(merges) for merges in waiting]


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
