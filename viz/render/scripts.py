"""A word's steps as a script: the view data that the player acts out in the browser."""

import sys
from bisect import bisect_left

from viz.analysis.clusters import is_partial
from viz.core.aligned import Span
from viz.core.models.base import Encoded
from viz.core.models.bpe import BPE, Log
from viz.core.models.unigram import Unigram
from viz.core.models.wordpiece import WordPiece
from viz.render.tokens import TokenViews, View, clip, label
from viz.render.word_record import WordRecord


def word_script(
    views: TokenViews, word: str, encoded: Encoded, part: tuple[Span, Span] | None = None
) -> View:
    """How the model built a word. `part` is a range of its tokens, and of its characters."""
    record = WordRecord(views.model, word, encoded)
    return part_script(views, record, *(part or ((0, len(encoded.ids)), (0, len(word)))))


def part_script(views: TokenViews, record: WordRecord, tokens: Span, within: Span) -> View:
    """The same from a record, which the parts of one word can share."""
    model = views.model
    if isinstance(model, WordPiece):
        script = _wordpiece(views, model, record, within)
    elif isinstance(model, Unigram):
        script = _unigram(views, model, record, within)
    elif isinstance(model, BPE) and model.pairs and record.encoded.log:
        script = _merges(views, model, record, tokens, within)
    else:
        script = _lookups(views, record, within)
    script["text"] = label(views.spelling.bytes_of(record.word[slice(*within)]))
    return script if within == (0, len(record.word)) else script | {"part": True}


def _listed(views: TokenViews, token: str) -> View:
    return views.token(token, views.model.vocab.get(token))


# A "symbols" script has `nodes`, every symbol that ever exists, and `places` to sort them by.
# Each of its `events` takes some nodes away (`from`) and brings others in (`to`).


def _lookups(views: TokenViews, record: WordRecord, within: Span) -> View:
    nodes: list[View] = []
    events = []
    for step in record.lookups(within):
        sought = len(nodes)
        nodes += [views.token(step.text), *(_listed(views, token) for token in step.tokens)]
        events.append({"kind": step.kind, "from": [sought], "to": [*range(sought + 1, len(nodes))]})
    return {"type": "symbols", "nodes": nodes, "places": [*range(len(nodes))], "events": events}


def _merges(views: TokenViews, model: BPE, record: WordRecord, tokens: Span, within: Span) -> View:
    """Also has `ranks`, for every two nodes that are ever neighbours and have a merge."""
    log: Log = record.encoded.log
    low, high = (record.token_slots[index] for index in tokens)
    ids = list(log.symbols[low:high])
    count = len(ids)
    places: list[float] = [*range(count)]
    events: list[View] = []
    ranks: dict[str, int] = {}
    node_at = [*range(count)]
    before, after = [*range(-1, count)], [*range(1, count + 1)]

    def note_pair(left: int, right: int) -> None:
        if left >= 0 and right < count:
            first, second = node_at[left], node_at[right]
            if (rank := model.ranks.get((ids[first], ids[second]))) is not None:
                ranks[f"{first},{second}"] = rank

    for slot in range(count):
        note_pair(slot, slot + 1)
    for rank, left, right in record.merges(low, high):
        left, right = left - low, right - low
        pair = [node_at[left], node_at[right]]
        events.append({"kind": "merge", "from": pair, "to": [len(ids)], "rank": rank})
        node_at[left] = len(ids)
        ids.append(model.made[rank])
        places.append(left)
        after[left] = after[right]
        before[after[left]] = left
        note_pair(before[left], left)
        note_pair(left, after[left])
    nodes = [views.token(model.token_of[token_id], token_id) for token_id in ids]

    # Characters that the vocabulary lacks are dealt with before any merge.
    lookups = []
    if log.lookups:
        starts = [start for start, _ in log.ranges[low:high]]
        slots_at: dict[int, list[int]] = {}
        for slot, start in enumerate(starts):
            slots_at.setdefault(start, []).append(slot)
        for step in record.lookups(within):
            made = slots_at.get(step.start, [])
            lookups.append({"kind": step.kind, "from": [len(nodes)], "to": made})
            nodes.append(views.token(step.text))
            places.append((made[0] if made else bisect_left(starts, step.start)) - 0.5)
    return {
        "type": "symbols",
        "nodes": nodes,
        "places": places,
        "events": lookups + events,
        "ranks": ranks,
        "leaves": count,
        "captions": _captions(views, [model.token_of[token_id] for token_id in ids[:count]]),
    }


def _captions(views: TokenViews, symbols: list[str]) -> list[tuple[int, int, str]]:
    """Each character that is spread over several symbols: the first, how many, and its text."""
    captions = []
    first, held = 0, b""
    for index, symbol in enumerate(symbols):
        data = views.bytes_of(symbol)
        if not data or not 0x80 <= data[0] < 0xC0:  # not a continuation byte
            first, held = index, b""
        held += data
        if index > first and len(held) <= 4 and not is_partial(held):
            captions.append((first, index + 1 - first, held.decode()))
    return captions


def _characters(views: TokenViews, text: str) -> list[View]:
    return [views.token(character) for character in text]


def _wordpiece(views: TokenViews, model: WordPiece, record: WordRecord, within: Span) -> View:
    start, end = within
    tries = [
        {
            "kind": step.kind,
            "start": step.start - start,
            "end": step.end - start,
            "token": _listed(views, step.tokens[0] if step.tokens else step.text),
        }
        for step in record.lookups(within)
    ]
    word = record.word
    too_long = len(word) > model.max_length
    return {
        "type": "wordpiece",
        "characters": _characters(views, clip(word) if too_long else word[start:end]),
        "tries": tries,
        "length": len(word),
        "maxLength": model.max_length,
        "prefix": model.prefix,
    }


def _unigram(views: TokenViews, model: Unigram, record: WordRecord, within: Span) -> View:
    start, end = within
    return {
        "type": "unigram",
        "first": start,
        "characters": _characters(views, record.word[start:end]),
        # For each position, the pieces that end there, with the winner first.
        "choices": [
            [
                {
                    "start": candidate.start - start,
                    "token": _listed(views, candidate.text),
                    "score": candidate.score,
                    "total": max(-sys.float_info.max, min(candidate.total, sys.float_info.max)),
                    "known": candidate.known,
                }
                for candidate in step.candidates
            ]
            for step in model.choices(record.word, record.encoded, start, end)
        ],
        "result": [
            {
                "kind": step.kind,
                "token": views.token(step.text),
                "tokens": [views.token(model.pieces[model.unk_id], model.unk_id)]
                if step.kind == "unknown" and model.unk_id is not None
                else [_listed(views, token) for token in step.tokens],
            }
            for step in record.lookups(within)
        ],
    }
