"""Post-processors add the special tokens that a model expects, and may trim offsets."""

from dataclasses import replace

from viz.core.aligned import Span
from viz.core.characters import WHITESPACE
from viz.core.component import Component
from viz.core.errors import quote
from viz.core.limits import MAX_MEMBERS
from viz.core.runs import Run
from viz.core.spec import Spec, is_id

Part = list[Run]  # a processor is handed one part for a single text, and two for a pair

_BLANKS = WHITESPACE + "Ġ"


class PostProcessor(Component):
    kind = "post_processor"

    def process(self, parts: list[Part], add_special_tokens: bool) -> list[Part]:
        raise NotImplementedError

    def added(self, is_pair: bool) -> int:
        """How many tokens it inserts, which truncation leaves room for."""
        empty: list[Part] = [[], []] if is_pair else [[]]
        return sum(len(run.ids) for part in self.process(empty, True) for run in part)


def _typed(part: Part, type_id: int) -> Part:
    return [replace(run, type_id=type_id) for run in part]


def _trimmed(part: Part, keep_first_space: bool) -> Part:
    """Move each token's offsets in, past the spaces at its ends."""

    blanks = {
        token: (len(token) - len(token.lstrip(_BLANKS)), len(token) - len(token.rstrip(_BLANKS)))
        for token in set().union(*(run.tokens for run in part))
    }

    def trim(token: str, start: int, end: int, first: bool) -> Span:
        leading, trailing = blanks[token]
        if not (keep_first_space and leading == 1 and (first or start == 0)):
            start = min(start + leading, end)
        return start, max(end - trailing, start) if trailing <= end else end

    trimmed = []
    seen = 0
    for run in part:
        tokens = enumerate(zip(run.tokens, run.offsets, strict=True), seen)
        offsets = [trim(token, *span, index == 0) for index, (token, span) in tokens]
        trimmed.append(replace(run, offsets=offsets))
        seen += len(offsets)
    return trimmed


def _special(spec: Spec, key: str) -> Run:
    entry = spec.get(key, list)
    if len(entry) != 2 or not isinstance(entry[0], str) or not is_id(entry[1]):
        raise spec.refuse(f"expected [token, id], found {quote(entry)}", key)
    spec.check_text(entry[:1], key)
    return Run.inserted([entry[1]], [entry[0]], 0)


class ByteLevel(PostProcessor):
    def configure(self, spec: Spec) -> None:
        self.trim_offsets = spec.get("trim_offsets", bool)
        self.add_prefix_space = spec.get("add_prefix_space", bool)
        self.about = (
            "Adds no tokens, but trims the spaces off each token's offsets."
            if self.trim_offsets
            else "Adds no tokens, and is set to leave their offsets alone."
        )

    def process(self, parts: list[Part], add_special_tokens: bool) -> list[Part]:
        if not self.trim_offsets:
            return parts
        return [_trimmed(part, self.add_prefix_space) for part in parts]


class BertProcessing(PostProcessor):
    about = "Puts a start token in front, and a separator after each text."
    telltale_keys = ("sep", "cls")

    def configure(self, spec: Spec) -> None:
        self.cls = _special(spec, "cls")
        self.sep = _special(spec, "sep")
        if all(key in spec.data for key in RobertaProcessing.telltale_keys):
            raise spec.refuse(
                "with these keys, the library reads BertProcessing as RobertaProcessing"
            )

    def process(self, parts: list[Part], add_special_tokens: bool) -> list[Part]:
        if not (add_special_tokens and parts):
            return parts
        first, *rest = parts
        second_sep = replace(self.sep, type_id=1)
        return [[self.cls, *first, self.sep], *([*part, second_sep] for part in rest)]


class RobertaProcessing(PostProcessor):
    about = "Wraps the text in start and end tokens, with two separators between a pair."
    telltale_keys = ("sep", "cls", "trim_offsets", "add_prefix_space")

    def configure(self, spec: Spec) -> None:
        self.cls = _special(spec, "cls")
        self.sep = _special(spec, "sep")
        self.trim_offsets = spec.get("trim_offsets", bool)
        self.add_prefix_space = spec.get("add_prefix_space", bool)

    def process(self, parts: list[Part], add_special_tokens: bool) -> list[Part]:
        if self.trim_offsets:
            parts = [_trimmed(part, self.add_prefix_space) for part in parts]
        parts = [_typed(part, 0) for part in parts]
        if not (add_special_tokens and parts):
            return parts
        first, *rest = parts
        return [[self.cls, *first, self.sep], *([self.sep, *part, self.sep] for part in rest)]


# A template's item: special tokens to insert, or a text's index and the type id to give it.
Item = Run | tuple[int, int]


class TemplateProcessing(PostProcessor):
    about = "Places the text and the special tokens in the order of the file's template."
    telltale_keys = ("single", "pair")

    def configure(self, spec: Spec) -> None:
        self.single = self._template("single")
        self.pair = self._template("pair")
        if any(isinstance(item, tuple) and item[0] == 1 for item in self.single):
            raise spec.refuse("the template for a single text uses the second text, B", "single")

    def _template(self, key: str) -> list[Item]:
        items: list[Item] = []
        size = 0
        for entry in self.spec.children(key):
            items.append(item := self._item(entry))
            size += (isinstance(item, Run) and len(item.ids)) or 1
            if size > MAX_MEMBERS:
                raise self.spec.refuse(f"it is past the limit of {MAX_MEMBERS:,} items", key)
        return items

    def _item(self, item: Spec) -> Item:
        if text := item.optional_child("Sequence"):
            return "AB".index(text.choice("id", ("A", "B"))), text.id("type_id")
        special = item.child("SpecialToken")
        name = special.get("id", str)
        listed = self.spec.child("special_tokens")
        if name not in listed.data:
            raise special.refuse(f"{quote(name)} is not in {listed.path}", "id")
        entry = Spec(listed.data[name], f"{listed.path}[{quote(name)}]")
        ids, tokens = entry.ids("ids"), entry.get("tokens", list)
        if len(ids) != len(tokens) or not all(isinstance(token, str) for token in tokens):
            raise entry.refuse("expected one string for each id", "tokens")
        entry.check_text(tokens, "tokens")
        return Run.inserted(ids, tokens, special.id("type_id"))

    def process(self, parts: list[Part], add_special_tokens: bool) -> list[Part]:
        if len(parts) not in (1, 2):
            raise self.spec.refuse("a template cannot follow another one that adds tokens")
        return [
            [item] if isinstance(item, Run) else _typed(parts[item[0]], item[1])
            for item in (self.single if len(parts) == 1 else self.pair)
            if add_special_tokens or not isinstance(item, Run)
        ]


POST_PROCESSORS: dict[str, type[PostProcessor]] = {
    "RobertaProcessing": RobertaProcessing,  # before Bert, whose telltale keys it also has
    "BertProcessing": BertProcessing,
    "ByteLevel": ByteLevel,
    "TemplateProcessing": TemplateProcessing,
}
