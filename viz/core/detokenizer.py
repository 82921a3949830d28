"""From ids back to text: look each id up, hide the special tokens, run the decoders."""

from collections.abc import Iterable, Iterator, Mapping, Sized

from viz.core.decoders import Decoded, Decoder
from viz.core.errors import TokenizerError
from viz.core.limits import DECODED, DECODED_PER_ID, budget_for
from viz.core.models.base import Model

_FEW_DECODERS = 8  # so many cannot use up the allowance, unless one of them multiplies


class Detokenizer:
    def __init__(
        self,
        model: Model,
        added: Mapping[int, str],
        special: Iterable[str],
        decoders: list[Decoder] | None,
    ) -> None:
        self._model = model
        self._added = added
        self.special = frozenset(special)
        self.decoders = decoders or []
        self.separator = " " if decoders is None else ""  # an empty Sequence is not None
        # The tokens shown so far, with and without the special ones: at most the vocabulary.
        self._looked_up: dict[bool, dict[int, str]] = {False: {}, True: {}}
        # Spelled in bytes, an added token has up to four characters for each of its own.
        self._longest = max([model.longest, *(4 * len(token) for token in added.values())])
        self._may_grow = len(self.decoders) > _FEW_DECODERS or any(
            decoder.multiplies for decoder in self.decoders
        )

    def token(self, token_id: int) -> str | None:
        return self._added.get(token_id) or self._model.token_of.get(token_id)

    def look_up(self, ids: Iterable[int], skip_special_tokens: bool) -> Decoded:
        """The token for each id, or None for one that is unknown or hidden."""
        ids = list(ids)
        known = self._looked_up[bool(skip_special_tokens)]
        for token_id in set(ids).difference(known):
            if (token := self._shown(token_id, skip_special_tokens)) is not None:
                known[token_id] = token
        return list(map(known.get, ids))

    def _shown(self, token_id: int, skip_special_tokens: bool) -> str | None:
        token = self.token(token_id)
        return None if skip_special_tokens and token in self.special else token

    def may_refuse(self, ids: Sized) -> bool:
        """False where it is plain, without trying, that these ids decode within the limits."""
        return self._may_grow or self._longest * len(ids) > _allowed(len(ids))

    def passes(self, looked_up: Decoded) -> Iterator[tuple[Decoder, Decoded]]:
        """Each decoder with its output."""
        outputs = []
        decoded = looked_up
        size = _size(looked_up)
        if size > _allowed(len(looked_up)):
            raise TokenizerError(
                f"these ids decode to {size:,} characters, past the limit of "
                f"{DECODED:,} and {DECODED_PER_ID} more for each id"
            )
        with budget_for(size + len(looked_up)) as budget:
            for decoder in self.decoders:
                with decoder.running():
                    budget.spend(size, len(decoded))
                    decoded = decoder.decode(_present(decoded))
                    before, size = size, _size(decoded)
                    budget.grow(size - before)
                outputs.append(decoded)
        return zip(self.decoders, outputs, strict=True)

    def decode(self, ids: Iterable[int], skip_special_tokens: bool = True) -> str:
        return self.decode_tokens(self.look_up(ids, skip_special_tokens))

    def decode_tokens(self, decoded: Decoded) -> str:
        if self.may_refuse(decoded):
            for _, output in self.passes(decoded):
                decoded = output
        else:  # keeping to the limits takes longer than decoding a line
            for decoder in self.decoders:
                decoded = decoder.decode(_present(decoded))
        return self.separator.join(_present(decoded))


def _present(tokens: Decoded) -> list[str]:
    return [token for token in tokens if token is not None]


def _size(tokens: Decoded) -> int:
    return sum(map(len, filter(None, tokens)))


def _allowed(ids: int) -> int:
    return DECODED + DECODED_PER_ID * ids
