"""Special tokens that are missing, doubled, split, or in the wrong hands."""

from collections.abc import Iterator

from viz.analysis.chat.findings.places import numbered, template_place
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.sandbox.protocol import Part
from viz.analysis.chat.tokenizer import CONTROL_TAG, TAG
from viz.analysis.finding import Finding
from viz.analysis.wording import counted, listed
from viz.core.aligned import Span
from viz.core.errors import quote


def typed_special_tokens(chat: EncodedChat) -> Iterator[Finding]:
    typed = []
    for index in chat.added_indexes:
        part = chat.part_of(index)
        if part.author == "template":
            continue
        token, span = chat.tokenizer.added[chat.ids[index]], chat.spans[index]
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
    yield Finding(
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


def double_bos(chat: EncodedChat) -> Iterator[Finding]:
    bos, ids = chat.tokenizer.bos_id, chat.ids
    if bos is None or ids[:1] != [bos]:
        return
    token, line = quote(chat.trace.tokens[0]), chat.line_at(0)
    places = sorted({0, *(index for index in chat.added_indexes if ids[index] == bos)})
    if doubled := _doubled(chat, places):
        parts = [chat.part_of(index) for index in doubled]
        typed = [part.message for part in parts if part.message is not None]
        times = "twice" if len(doubled) == 2 else f"{len(doubled)} times"
        authors = listed([f"from {_author(part)}" for part in parts])
        line = parts[1].line
        yield Finding(
            rule="double_bos",
            severity="warning",
            title=f"The ids hold the BOS {times}",
            message=f"{token} comes {authors}. A model has seen it only once, at the start.",
            place=f"messages[{typed[0]}]" if typed else template_place(line),
            fix=f"Take it out of {_author(parts[-1])}.",
            spans=tuple(chat.spans[index] for index in doubled),
            messages=tuple(dict.fromkeys(typed)),
            line=line,
        )
    elif bos == chat.tokenizer.opening_id:
        yield Finding(
            rule="double_bos",
            severity="warning",
            title="Encoding this text again doubles the BOS",
            message=f"{token} comes from {_author(chat.part_of(0))}, and the post-processor adds "
            "one too. These ids start with one, but encoding the text in the usual way gives two.",
            place=template_place(line),
            fix="When you encode the template's text, turn add_special_tokens off.",
            spans=(chat.spans[0],),
            line=line,
        )


def _doubled(chat: EncodedChat, places: list[int]) -> list[int]:
    """The first BOS and those that are too many. Some templates open every turn with one."""
    opening = [0]
    for index in places[1:]:
        if chat.text[chat.spans[opening[-1]][1] : chat.spans[index][0]].strip():
            break
        opening.append(index)
    later = places[len(opening) :]
    typed = [index for index in later if chat.part_of(index).author != "template"]
    opens_turns = len(typed) < len(later)
    found = opening if opens_turns else opening + typed
    return found if len(found) > 1 else []


def _author(part: Part) -> str:
    if part.message is not None:
        return f"message {part.message + 1}"
    return f"line {part.line} of the template" if part.line else f"the {part.author}"


def stray_space(chat: EncodedChat) -> Iterator[Finding]:
    """SentencePiece puts a space before each text, and what follows a special token is one."""
    spans, tokens = chat.spans, chat.trace.tokens
    stray = [
        index + 1
        for index in chat.added_indexes
        if index + 2 < len(tokens)
        and tokens[index + 1] == "▁"
        and spans[index + 1][0] == spans[index + 2][0]
        and chat.text[spans[index + 1][0]] == " "
        and chat.line_at(spans[index + 1][0])
    ]
    if not stray:
        return
    tags = listed([*dict.fromkeys(quote(tokens[index - 1]) for index in stray)])
    line = chat.line_at(spans[stray[0]][0])
    yield Finding(
        rule="stray_space",
        severity="warning",
        title="A stray space after a special token",
        message=f"The template writes a space after {tags}, and the tokenizer adds one of its own "
        f"there. That makes {counted(len(stray), 'extra token')}, '▁', which Mistral's own "
        "library, for one, does not give.",
        place=template_place(line),
        fix="Take that space out of the template.",
        spans=tuple(spans[index] for index in stray),
        line=line,
    )


def auto_tokenizer_differs(chat: EncodedChat) -> Iterator[Finding]:
    other = chat.tokenizer.auto_totals
    if other is None or (theirs := other.ids(chat.text)) == chat.ids:
        return
    pairs = enumerate(zip(chat.ids, theirs, strict=False))
    at = next((index for index, (a, b) in pairs if a != b), min(len(chat.ids), len(theirs)) - 1)
    here = " ".join(map(quote, chat.trace.tokens[at : at + 2]))
    there = " ".join(quote(other.pipeline.detokenizer.token(each)) for each in theirs[at : at + 2])
    yield Finding(
        rule="auto_tokenizer",
        severity="warning",
        title="Transformers gives other ids for this conversation",
        message=f"Its AutoTokenizer does not follow all of tokenizer.json. After "
        f"{counted(at, 'token')} it has {there}, where the file gives {here}.",
        place="tokenizer_config.json",
        fix="To get its ids, assume reader=transformers: on a page, under Assumptions.",
        spans=tuple(chat.spans[at : at + 1]),
    )


def split_tags(chat: EncodedChat) -> Iterator[Finding]:
    split: dict[str, list[Span]] = {}
    for stretch in chat.template_spans:
        for tag in TAG.finditer(chat.text, *stretch):
            if len(chat.tokens_in(tag.span())) > 1:
                split.setdefault(tag[0], []).append(tag.span())
    for is_control in (True, False):
        tags = [tag for tag in split if bool(CONTROL_TAG.search(tag)) == is_control]
        if not tags:
            continue
        first = split[tags[0]][0]
        sizes = [
            f"{quote(tag)} is {counted(len(chat.tokens_in(split[tag][0])), 'token')}"
            for tag in tags
        ]
        line = chat.line_at(first[0])
        yield Finding(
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


def no_stop_token(chat: EncodedChat) -> Iterator[Finding]:
    stops, stop_ids = chat.tokenizer.stop_tokens, chat.tokenizer.stop_ids
    if not stops or chat.stand_in:
        return
    # gpt-oss's template writes its stop token only after the last reply, which is enough.
    last = len(chat.messages) - 1
    endings = [
        text
        for each, text in chat.variations("earlier", "no_prompt")
        if not each.add_generation_prompt
    ]
    if chat.messages[last]["role"] == "assistant":
        endings.append(chat.text)
    if any(text.rstrip().endswith(tuple(stops)) for text in endings):
        return
    unstopped = {
        index: span
        for index, span in _after_replies(chat).items()
        if stop_ids.isdisjoint(chat.ids[at] for at in chat.tokens_in(span))
    }
    if not unstopped:
        return
    indexes = list(unstopped)
    line = chat.line_at(unstopped[indexes[0]][0])
    yield Finding(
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
    roles.append("assistant" if chat.request.continues else "")
    spans: dict[int, Span] = {}
    for part, end in zip(own, next_starts, strict=False):
        index = part.message
        if index is not None and roles[index] == "assistant" != roles[index + 1]:
            spans[index] = (part.span[1] - 1, end)
    return spans
