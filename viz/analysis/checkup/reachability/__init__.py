"""Whether any text can produce a token: the model must build it, and must be handed its text."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from viz.analysis.checkup.reachability.earlier_stages import never_handed
from viz.analysis.checkup.reachability.merge_proofs import building_ranks
from viz.analysis.checkup.reachability.smaller_pieces import SmallerPieces
from viz.analysis.checkup.subject import Subject
from viz.analysis.vocabulary.lineage import EDGE, own_word
from viz.core.errors import TokenizerError
from viz.core.models.base import Model
from viz.core.models.bpe import BPE
from viz.core.models.steps import Merge

_LONGEST_TRIED = 128  # Unigram's work grows with the square of a token's length
_MODEL_SHARE = 0.4  # of the progress


@dataclass
class Reach:
    """The tokens that no text produces, by cause."""

    unmerged: list[str] = field(default_factory=list)  # no merge makes it
    outrun: list[str] = field(default_factory=list)  # its merges never get their turn
    outscored: list[str] = field(default_factory=list)  # other pieces score higher
    cut: list[str] = field(default_factory=list)  # its text never reaches the model in one piece
    builders: set[int] = field(default_factory=set)  # the winning rank, where several compete


def merge_list(model: Model) -> BPE | None:
    """The model, if its file lists merges. The rules on that list apply to no other."""
    return model if isinstance(model, BPE) else None


def survey(subject: Subject, tokens: Sequence[str]) -> Reach:
    reach = Reach()
    tokens = [token for token in tokens if len(token) <= _LONGEST_TRIED]
    model = subject.model
    whole_only: set[str] = set()  # tokens that the model gives only for a word that is just that
    if merge_list(model):
        _survey_merges(subject, tokens, reach)
        if model.ignore_merges:
            whole_only, reach.unmerged, reach.outrun = {*reach.unmerged, *reach.outrun}, [], []
    elif model.whole_words_only:
        whole_only = set(tokens)
    elif model.scores:
        reach.outscored = _outscored(subject, tokens)
    settled = {*reach.unmerged, *reach.outrun, *reach.outscored}
    rest = [token for token in tokens if token not in settled]
    reach.cut = never_handed(subject, rest, whole_only, _MODEL_SHARE)
    return reach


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


def _outscored(subject: Subject, tokens: Sequence[str]) -> list[str]:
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
