"""Ids that hold the whole text, but do not decode back to it."""

from collections.abc import Iterator

from viz.analysis.checkup.diagnosis import Diagnosis
from viz.analysis.checkup.repairs import setting
from viz.analysis.checkup.rules import deleted_text
from viz.analysis.checkup.subject import Subject
from viz.core import decoders
from viz.core.errors import quote
from viz.core.spec import Document
from viz.core.trace import Trace

# Small letters and single spaces, which few normalizers touch. Between them, they make a tokenizer
# use its marker for a space, for a word's second piece and for a byte.
_SAMPLES = ("hello world", "unbelievably zyxwv", "straße", "hello 𓀀")
_FUSE: Document = {"type": "Fuse"}


def diagnose(subject: Subject) -> Iterator[Diagnosis]:
    if hidden := deleted_text.hidden_spellings(subject):
        yield hidden  # no decoder can bring back what is removed before it runs
    else:
        yield from _wrong_decoder(subject)
    yield from deleted_text.ordinary_special_tokens(subject)
    yield from deleted_text.garbled_added_tokens(subject)


def _wrong_decoder(subject: Subject) -> Iterator[Diagnosis]:
    own = subject.pipeline.decoders
    if any(isinstance(decoder, decoders.CTC) for decoder in own or []):
        return  # it decodes a speech model's output, not the tokenizer's
    traces = _samples(subject)
    wrong = [text for text, trace in traces.items() if trace.decoded.strip() != text]
    if not wrong:
        return
    right = traces.keys() - wrong
    # A text that no decoder restores was changed on the way in, which is not the decoder's fault.
    scored = [(_restored(subject, spec, traces), spec) for spec in _fitting_decoders(subject)]
    restored, best = max(scored, key=lambda entry: (len(entry[0] - right), len(entry[0])))
    mended = [text for text in wrong if text in restored]
    glued = [
        text for text in wrong if " " in text and traces[text].decoded == text.replace(" ", "")
    ]
    if not (mended or glued):
        return
    example = (mended or glued)[0]
    decoded = traces[example].decoded
    comes_back = f"{quote(example)} comes back as {quote(decoded)}."
    # No decoder brings the spaces back, or one does but breaks a text that is right now.
    if not mended or not right <= restored:
        yield Diagnosis(
            rule="word_boundaries",
            severity="warning",
            title="Decoding cannot tell where words end",
            message="The spaces are removed and no token marks where a word ends, "
            f"so no decoder can put them back: {comes_back}",
            place="pre_tokenizer",
            fix="If you need to decode, train again with Metaspace or ByteLevel: both keep spaces.",
            example=example,
        )
        return
    if own is None:
        between = "letters" if decoded == " ".join(example) else "tokens"
        title, cause = "There is no decoder", f", so decoding puts spaces between {between}"
    else:
        title, cause = "The decoder does not match", " the way that the tokens are spelled"
    summary = f"Use the decoder {_name(best)}" if best else "Remove the decoder"
    yield Diagnosis(
        rule="decoder",
        severity="warning",
        title=title,
        message=f"{title}{cause}: {comes_back}",
        place="decoder",
        fix=f"{summary}. No id changes.",
        example=example,
        repair=setting(summary, decoder=best),
    )


def _samples(subject: Subject) -> dict[str, Trace]:
    """Texts that reach the ids whole, some of them built from the tokenizer's own alphabet."""
    word = subject.plain_text.strip()
    letters = [character for character in subject.characters if not character.isspace()][:3]
    texts = [*_SAMPLES, "".join(letters), " ".join(letters), word * 2, f"{word} {word}"]
    traces = {text: subject.run(text) for text in texts if text}
    return {text: trace for text, trace in traces.items() if trace and not trace.losses}


def _fitting_decoders(subject: Subject) -> list[Document | None]:
    """The decoders that could undo this tokenizer's spelling, the likeliest first."""
    spelling = subject.spelling
    steps: list[Document] = []
    if spelling.prefix:
        steps.append({"type": "WordPiece", "prefix": spelling.prefix, "cleanup": True})
    if spelling.byte_level:
        flags = {"add_prefix_space": True, "trim_offsets": True, "use_regex": True}
        steps.append({"type": "ByteLevel", **flags})
    if marker := spelling.space_marker:
        prepends = "".join(subject.words(subject.plain_text.strip()) or ()).startswith(marker)
        scheme = "always" if prepends else "never"
        steps.append({"type": "Metaspace", "replacement": marker, "prepend_scheme": scheme})
    if spelling.byte_tokens:
        steps.append({"type": "ByteFallback"})
    if spelling.suffix and not steps:
        steps.append({"type": "BPEDecoder", "suffix": spelling.suffix})
    elif spelling.suffix:
        steps.append({"type": "Replace", "pattern": {"String": spelling.suffix}, "content": " "})
    if not steps:
        return [_FUSE, None]
    return [steps[0] if len(steps) == 1 else {"type": "Sequence", "decoders": steps}]


def _restored(subject: Subject, spec: Document | None, traces: dict[str, Trace]) -> set[str]:
    """The texts that this decoder gives back."""
    decode = subject.pipeline.replace(decoder=spec).decode
    return {text for text, trace in traces.items() if decode(trace.ids).strip() == text}


def _name(spec: Document) -> str:
    return " + ".join(step["type"] for step in spec.get("decoders", [spec]))
