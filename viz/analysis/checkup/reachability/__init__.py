"""Whether any text can produce a token: the model must build it, and must be handed its text."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate

from viz.analysis.checkup.reachability.earlier_stages import never_handed
from viz.analysis.checkup.reachability.merge_proofs import building_ranks
from viz.analysis.checkup.reachability.smaller_pieces import SmallerPieces
from viz.analysis.checkup.subject import Subject
from viz.analysis.vocabulary.lineage import EDGE, own_word
from viz.core.errors import TokenizerError
from viz.core.models.base import Model
from viz.core.models.bpe import BPE
from viz.core.models.merge_loop import merge_pairs
from viz.core.models.sentencepiece_bpe import SentencePieceBPE
from viz.core.models.steps import Merge

_LONGEST_TRIED = 128  # Unigram's work grows with the square of a token's length
# Makers' own files have up to 1.1% of dead tokens, as Qwen 2's has. A wrong split gives more.
_MANY_SHARE, _MANY = 0.015, 20
_MODEL_SHARE = 0.4  # of the progress


@dataclass
class Reach:
    """The tokens that no text produces, by cause."""

    unmerged: list[str] = field(default_factory=list)  # no merge makes it
    outrun: list[str] = field(default_factory=list)  # its merges never get their turn
    outscored: list[str] = field(default_factory=list)  # other pieces score higher
    cut: list[str] = field(default_factory=list)  # its text never reaches the model in one piece
    unjoined: list[str] = field(default_factory=list)  # SentencePiece: no two pieces spell it
    overtaken: list[str] = field(default_factory=list)  # SentencePiece: other pieces merge first
    switched_off: list[str] = field(default_factory=list)  # SentencePiece: its type is UNUSED
    # Not dead by that alone: the model gives these only for a word that is just the token.
    whole_only: set[str] = field(default_factory=set)
    builders: set[int] = field(default_factory=set)  # the winning rank, where several compete


def merge_list(model: Model) -> BPE | None:
    """The model, if its file lists merges. The rules on that list apply to no other."""
    return model if isinstance(model, BPE) else None


def survey(subject: Subject, tokens: Sequence[str]) -> Reach:
    reach = Reach()
    tokens = [token for token in tokens if len(token) <= _LONGEST_TRIED]
    model = subject.model
    if model.name.startswith("SentencePiece"):
        unused = {model.token_of[at] for at in model.spec.data.get("unused") or ()}
        reach.switched_off = [token for token in tokens if token in unused]
        tokens = [token for token in tokens if token not in unused]
    if merge_list(model):
        _survey_merges(subject, tokens, reach)
        if model.ignore_merges:
            reach.whole_only, reach.unmerged, reach.outrun = (
                {*reach.unmerged, *reach.outrun},
                [],
                [],
            )
    elif model.whole_words_only:
        reach.whole_only = set(tokens)
    elif isinstance(model, SentencePieceBPE):
        for token in _cut_by_the_model(subject, tokens):
            (reach.overtaken if _joins_two(model, token) else reach.unjoined).append(token)
    elif model.scores:
        reach.outscored = _cut_by_the_model(subject, tokens)
    settled = {*reach.unmerged, *reach.outrun, *reach.outscored, *reach.unjoined, *reach.overtaken}
    rest = [token for token in tokens if token not in settled]
    reach.cut = never_handed(subject, rest, subject.bare, reach.whole_only, _MODEL_SHARE)
    return reach


def are_many(subject: Subject, dead: Sequence[str]) -> bool:
    """Whether these are too many for chance. Single characters do not count, as a trainer may
    list each in every form, such as BERT's `##中`."""
    count = sum(len(subject.text_of(token) or "") > 1 for token in dead)
    return count >= max(_MANY_SHARE * len(subject.vocab), _MANY)


def _joins_two(model: SentencePieceBPE, token: str) -> bool:
    """A single character is there to be merged whether or not it is a piece."""
    return any(
        all(len(half) == 1 or half in model.matchable for half in (token[:cut], token[cut:]))
        for cut in range(1, len(token))
    )


def missing_steps(model: SentencePieceBPE, token: str) -> list[str]:
    """The pieces that would let merging go on from where it stops, until it has made this one."""
    slots, _ = merge_pairs(token, lambda pair: model.rank_of(*pair), lambda a, b, _: a + b)
    joined = list(accumulate(symbol for symbol in slots if symbol))
    return [piece for piece in joined[1:-1] if piece not in model.vocab]


def _survey_merges(subject: Subject, tokens: Sequence[str], reach: Reach) -> None:
    model = merge_list(subject.model)
    assert model
    merging = model.with_first_merges(model.merge_count)  # never takes a word whole
    made, several = set(model.made), _made_by_several_merges(model)
    proved = building_ranks(model)
    reach.builders = {proved[token_id] for token_id in several if token_id in proved}
    doubtful = [token for token in tokens if model.vocab[token] not in proved]
    for batch in subject.batches(doubtful, _MODEL_SHARE / 2, _MODEL_SHARE):
        for token in batch:
            token_id = model.vocab[token]
            word = own_word(subject.spelling, token)
            # A first symbol needs no merge, and an id that is shared has a finding of its own.
            if len(word.strip(EDGE)) == 1 or model.token_of[token_id] != token:
                continue
            if token_id not in made:
                reach.unmerged.append(token)
                continue
            with suppress(TokenizerError):  # the unknown token is missing: another rule's finding
                encoded = merging.encode(word)
                if token_id not in encoded.ids:
                    reach.outrun.append(token)
                elif token_id in several:
                    steps = merging.steps(word, encoded)
                    reach.builders.update(s.rank for s in steps[-1:] if isinstance(s, Merge))


def _made_by_several_merges(model: BPE) -> set[int]:
    """The ids that more than one merge makes."""
    if len(set(model.made)) == len(model.made):
        return set()
    makers = Counter(model.made[rank] for rank in model.ranks.values())
    return {token_id for token_id, count in makers.items() if count > 1}


def _cut_by_the_model(subject: Subject, tokens: Sequence[str]) -> list[str]:
    """The pieces that the model cuts up even when it is handed just their text."""
    model = subject.model
    scores = {token: model.scores[model.vocab[token]] for token in tokens}
    are_logarithms = model.method == "lattice" and max(scores.values(), default=0.0) <= 0
    smaller = SmallerPieces(scores) if are_logarithms else None
    found = []
    for batch in subject.batches(tokens, 0.0, _MODEL_SHARE):
        for token in filter(smaller.can_beat, batch) if smaller else batch:
            with suppress(TokenizerError):  # there is no unknown token: another rule's finding
                if len(token) > 1 and len(model.encode(token).ids) > 1:
                    found.append(token)
    return found
