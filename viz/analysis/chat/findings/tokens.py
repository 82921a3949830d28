"""Special tokens that are missing, doubled, split, or in the wrong hands."""

import re
from collections.abc import Iterator
from itertools import takewhile

from viz.analysis.chat.findings.finding import ChatFinding, numbered, template_place
from viz.analysis.chat.result import EncodedChat
from viz.analysis.wording import counted, listed
from viz.core.aligned import Span
from viz.core.errors import quote

# Such as <|im_start|>, <｜User｜>, </think> and [INST].
TAG = re.compile(r"<[|｜][^<>\n]{1,40}>|<\/?[A-Za-z][\w:|▁-]{0,40}>|\[\/?[A-Z][A-Z_]{1,30}\]")
# Tags like <tools> are often plain text on purpose. These are never.
_CONTROL_TAG = re.compile(r"[|｜]|^<\/?s>$|_of_(?:turn|text)>")


def typed_special_tokens(chat: EncodedChat) -> Iterator[ChatFinding]:
    added = {token.id: token for token in chat.pipeline.added_tokens}
    typed = []
    for token_id, span, part in zip(chat.ids, chat.spans, chat.token_parts, strict=True):
        if part.author == "template" or not (token := added.get(token_id)):
            continue
        # An assistant does write tags such as <think>, which are added but not special.
        by_model = part.message is not None and chat.messages[part.message]["role"] == "assistant"
        is_tag = TAG.fullmatch(token.content) and token.content in chat.template.source
        if token.special or (is_tag and not by_model):
            typed.append((token.content, span, part))
    if not typed:
        return
    names = list(dict.fromkeys(quote(content) for content, _, _ in typed))
    indexes = list(dict.fromkeys(part.message for _, _, part in typed if part.message is not None))
    author = typed[0][2].author
    yield ChatFinding(
        rule="typed_special_token",
        severity="warning",
        title="A special token typed inside a message",
        message=f"{listed(names)} in {numbered(indexes) if indexes else f'the {author}'} did not "
        "stay text. The model cannot tell such a token from the template's own, so it can end a "
        "turn or forge one.",
        place=f"messages[{indexes[0]}]" if indexes else author,
        fix="Remove or escape special tokens in text that you do not control.",
        spans=tuple(span for _, span, _ in typed),
        messages=tuple(indexes),
    )


def double_bos(chat: EncodedChat) -> Iterator[ChatFinding]:
    runs = chat.pipeline.trace("").runs
    opening = [run for run in takewhile(lambda run: run.sequence is None, runs) if run.ids]
    if not opening or chat.ids[:1] != list(opening[0].ids[:1]):
        return
    token, line = opening[0].tokens[0], chat.line_at(0)
    yield ChatFinding(
        rule="double_bos",
        severity="warning",
        title="Encoding this text again doubles the BOS",
        message=f"The template writes {quote(token)}, and the post-processor adds one too. These "
        "ids have it once, but encoding the text in the usual way starts with it twice.",
        place=template_place(line),
        fix="Encode the template's text with add_special_tokens=False.",
        spans=(chat.spans[0],),
        line=line,
    )


def split_tags(chat: EncodedChat) -> Iterator[ChatFinding]:
    split: dict[str, list[Span]] = {}
    for stretch in chat.template_spans:
        for tag in TAG.finditer(chat.text, *stretch):
            if len(chat.tokens_in(tag.span())) > 1:
                split.setdefault(tag[0], []).append(tag.span())
    for is_control in (True, False):
        tags = [tag for tag in split if bool(_CONTROL_TAG.search(tag)) == is_control]
        if not tags:
            continue
        first = split[tags[0]][0]
        sizes = [
            f"{quote(tag)} is {counted(len(chat.tokens_in(split[tag][0])), 'token')}"
            for tag in tags
        ]
        line = chat.line_at(first[0])
        yield ChatFinding(
            rule="split_tag",
            severity="warning" if is_control and not chat.stand_in else "note",
            title="A tag of the template is not one token",
            message=f"{listed(sizes, 3)}. The model reads such a tag as ordinary text, which any "
            "message can imitate.",
            place=template_place(line),
            fix="Use the template that was made for this tokenizer, or add the tag as a token."
            if is_control
            else "This is harmless if the model was trained that way.",
            spans=tuple(sorted(span for tag in tags for span in split[tag])),
            line=line,
        )


def no_stop_token(chat: EncodedChat) -> Iterator[ChatFinding]:
    settings = chat.settings
    stops = list(dict.fromkeys(filter(None, [settings.roles.get("eos"), *settings.stop_tokens])))
    if not stops or chat.stand_in:
        return
    token_of = chat.pipeline.detokenizer.token
    # gpt-oss's template writes its stop token only after the last reply, which is enough.
    stopped_when_last = {
        variation.keep - 1
        for variation, text in zip(chat.job.variations, chat.rendering.variations, strict=True)
        if text and not variation.added and text.rstrip().endswith(tuple(stops))
    }
    unstopped = {
        index: span
        for index, span in _after_replies(chat).items()
        if index not in stopped_when_last
        and not any(token_of(chat.ids[at]) in stops for at in chat.tokens_in(span))
    }
    if not unstopped:
        return
    indexes = list(unstopped)
    line = chat.line_at(unstopped[indexes[0]][0])
    yield ChatFinding(
        rule="no_stop_token",
        severity="warning",
        title="A turn does not end in a stop token",
        message=f"Generation stops at {listed([quote(stop) for stop in stops])}, but the template "
        f"writes no such token after {numbered(indexes)}. A model that ends its turns this way "
        "runs on past its reply.",
        place=template_place(line),
        fix="List the token that ends a turn under eos_token_id in generation_config.json, or "
        "have the template write the EOS token.",
        spans=tuple(unstopped.values()),
        messages=tuple(indexes),
        line=line,
    )


def _after_replies(chat: EncodedChat) -> dict[int, Span]:
    """From the last character of each assistant message to the next that anyone else wrote."""
    own = [part for part in chat.parts if part.author != "template"]
    next_starts = [*(part.span[0] for part in own[1:]), len(chat.text)]
    roles = [message["role"] for message in chat.messages]
    # Several assistant messages in a row may make one turn.
    roles.append("assistant" if chat.job.open_ended else "")
    spans: dict[int, Span] = {}
    for part, end in zip(own, next_starts, strict=False):
        index = part.message
        if index is not None and roles[index] == "assistant" != roles[index + 1]:
            spans[index] = (part.span[1] - 1, end)
    return spans
