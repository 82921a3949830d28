"""The stages before the model: they find added tokens, normalize the text and cut it into words."""

from collections.abc import Sequence

from viz.core.added_tokens import AddedToken, AddedTokenFinder
from viz.core.aligned import Aligned, offset_of
from viz.core.component import Component
from viz.core.errors import TokenizerError
from viz.core.limits import budget_for, current_budget
from viz.core.normalizers import Normalizer, Precompiled
from viz.core.pieces import Pieces
from viz.core.pre_tokenizers import PreTokenizer
from viz.core.version2 import PieceNormalizer

TextStage = AddedTokenFinder | Normalizer | PreTokenizer


class TextStages:
    def __init__(
        self,
        added_tokens: list[AddedToken],
        normalizers: list[Normalizer],
        pre_tokenizers: list[PreTokenizer],
        version: str,
    ) -> None:
        early = [n for n in normalizers if not isinstance(n, PieceNormalizer)]
        late = normalizers[len(early) :]
        forms = _forms(added_tokens, early)
        self.added_forms = {token.id: form for form, token in forms}  # as each decodes
        raw = {token.content: token for _, token in forms if not token.normalized}
        normalized: dict[str, AddedToken] = {}
        for form, token in sorted(forms, key=lambda entry: entry[1].id):
            if token.normalized:
                normalized.setdefault(form, token)  # of two that normalize alike, the lower id
        before, after = (AddedTokenFinder(group, version) for group in (raw, normalized))
        self._stages: list[TextStage] = [before, *early, after, *late, *pre_tokenizers]

        # With no normalizer between them, the two searches for added tokens show as one stage.
        shown: dict[Component, Component | None] = {before: before, after: after}
        if not early and raw and normalized:
            shown = {before: None, after: AddedTokenFinder(raw | normalized, version)}
        # Each stage to show, with the index of its pieces in a text's history.
        self.shown = [
            (component, index)
            for index, stage in enumerate(self._stages)
            if (component := shown.get(stage, stage)) and not _is_idle(component)
        ]

        # `parts` needs no alignment after the last pre-tokenizer that asks where a piece stands.
        aligned = max((at for at, p in enumerate(pre_tokenizers, 1) if p.needs_offsets), default=0)
        self._unaligned = pre_tokenizers[aligned:]
        self._aligned = self._stages[: len(self._stages) - len(self._unaligned)]

    def history(self, text: str) -> list[Sequence[Aligned]]:
        """The pieces after each stage."""
        return _run(self._stages, text)

    def parts(self, text: str) -> list[list[str] | int]:
        """With no alignment: runs of what the first cut makes, and the ids of added tokens.

        Parts repeat, so the stages after that cut are left to `words_of`.
        """
        return [
            self._first_cut(piece.text) if piece.token_id is None else piece.token_id
            for piece in _run(self._aligned, text)[-1]
        ]

    def _first_cut(self, text: str) -> list[str]:
        if not self._unaligned:
            return [text]
        with self._unaligned[0].running():
            current_budget().spend(len(text), 1)
            return self._unaligned[0].parts(text)

    def words_of(self, part: str) -> list[str]:
        """What the model gets for one of the `parts`."""
        if not self._unaligned:
            return [part]
        words = [self._unaligned[0].spelling(part)]
        for stage in self._unaligned[1:]:
            with stage.running():
                current_budget().spend(sum(map(len, words)), len(words))
                words = [word for each in words for word in stage.words(each)]
        return words


def check_text(text: str) -> None:
    if not isinstance(text, str):
        raise TokenizerError(f"the text must be a string, not {type(text).__name__}")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        code = f"U+{ord(text[error.start]):04X}"
        raise TokenizerError(
            f"the text has a lone surrogate, {code}, at index {error.start}"
        ) from None


def _run(stages: Sequence[TextStage], text: str) -> list[Sequence[Aligned]]:
    pieces: Sequence[Aligned] = [Aligned(text)] if text else []
    history = []
    opening = 0
    for stage in stages:
        before, pieces = pieces, _apply(stage, pieces, opening)
        history.append(pieces)
        # The library takes the first character that Precompiled keeps for the text's first.
        if isinstance(stage, Precompiled) and pieces and _offset(before[0]) <= opening:
            opening = _offset(pieces[0]) if pieces[0].token_id is None else opening
    return history


def _is_idle(stage: Component) -> bool:
    return isinstance(stage, AddedTokenFinder) and not stage.tokens


def _offset(piece: Aligned) -> int:
    return offset_of(piece.sources[0]) if piece.sources else piece.start


def _apply(stage: TextStage, pieces: Sequence[Aligned], opening: int = 0) -> Sequence[Aligned]:
    """Run a stage on every piece but the added tokens. The text starts at offset `opening`."""
    if isinstance(stage, PreTokenizer):
        words = Pieces.of(pieces)
        with stage.running():
            current_budget().spend(sum(map(len, words.texts)), len(words) or 1)
            return stage.split(words, opening)
    # Even with nothing to find, a search moves a piece's start to what a normalizer left of it.
    if _is_idle(stage) and not any(piece.sources for piece in pieces):
        return pieces
    result: list[Aligned] = []
    with stage.running():
        current_budget().spend(sum([len(piece.text) for piece in pieces]), len(pieces) or 1)
        for piece in pieces:
            if piece.token_id is not None:
                result.append(piece)
            elif isinstance(stage, AddedTokenFinder):
                result += stage.split(piece)
            else:
                normalize = stage.normalize_first if piece is pieces[0] else stage.normalize
                if (normalized := normalize(piece)).text:
                    result.append(normalized)
    return result


def _forms(tokens: list[AddedToken], normalizers: list[Normalizer]) -> list[tuple[str, AddedToken]]:
    """Each added token as it decodes, which is also how a normalized one is sought."""
    forms = []
    with budget_for(sum(len(token.content) for token in tokens)):
        for token in tokens:
            pieces: Sequence[Aligned] = [Aligned(token.content)]
            for normalizer in normalizers if token.decodes_normalized else ():
                pieces = _apply(normalizer, pieces)
            forms.append((pieces[0].text if pieces else "", token))
    return forms
