"""What a visitor has set up on the Train page, and how a link or an upload changes it."""

import io
from dataclasses import dataclass, field, replace
from secrets import token_hex

from viz.analysis.training import Training
from viz.analysis.training.corpus import MAX_BYTES
from viz.analysis.training.presets import DEFAULT, PRESETS, Setup
from viz.core.errors import TokenizerError, quote
from viz.render.tokens import View
from viz.ui import links
from viz.ui.component import Request

_OPTIONS = ("split", "symbols", "suffix")
# The link parameter that holds a corpus of each form.
_CORPUS_PARAMS = {"text": "corpus", "counts": "counts"}


@dataclass(frozen=True)
class Result:
    """A setup's training or its refusal, kept so that only a new setup trains again."""

    setup: Setup
    training: Training | None
    error: str | None = None
    key: str = field(default_factory=token_hex)


@dataclass
class Bench:
    setup: Setup = PRESETS[DEFAULT].setup
    sentence: str = PRESETS[DEFAULT].sentence
    upload: str | None = None  # the name of the file that the corpus came from
    result: Result | None = None
    # The player takes `opening`, a link's step and mode, whenever `start` changes.
    opening: View = field(default_factory=dict)
    start: str = field(default_factory=token_hex)

    @property
    def preset(self) -> str | None:
        """The preset whose corpus this is, whatever the options."""
        mine = (self.setup.corpus, self.setup.form)
        matches = (n for n, p in PRESETS.items() if (p.setup.corpus, p.setup.form) == mine)
        return None if self.upload else next(matches, None)

    def _restart(self, setup: Setup, upload: str | None = None) -> None:
        self.setup, self.upload, self.opening, self.start = setup, upload, {}, token_hex()

    def use_preset(self, name: str) -> None:
        self._restart(PRESETS[name].setup)
        self.sentence = PRESETS[name].sentence

    def use_file(self, name: str, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise TokenizerError(f"{quote(name)} is over the limit of {MAX_BYTES // 2**20} MB.")
        try:
            corpus = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
        except UnicodeDecodeError:
            raise TokenizerError(f"{quote(name)} is not UTF-8 text: save it as UTF-8.") from None
        form = "counts" if name.lower().endswith((".csv", ".tsv", ".json")) else "text"
        self._restart(replace(self.setup, corpus=corpus, form=form), name)

    def take(self, request: Request) -> None:
        if (sentence := request.get("sentence", str)) is not None:
            self.sentence = sentence
        texts = {name: request.get(name, str) for name in ("corpus", "form", *_OPTIONS)}
        self._change(texts | {"merges": request.get("merges", int)})

    def follow(self, link: links.Link) -> None:
        """Options that a link leaves out are its preset's, or the defaults for its own corpus."""
        preset = link.get("preset") or DEFAULT
        self.use_preset(preset if preset in PRESETS else DEFAULT)
        for form, param in _CORPUS_PARAMS.items():
            if (corpus := link.get(param)) is not None:
                self.setup = Setup(corpus, form=form)
        self._change(
            {name: link.get(name) for name in _OPTIONS} | {"merges": link.number("merges")}
        )
        if (sentence := link.get("text")) is not None:
            self.sentence = sentence
        self.opening = {"step": link.number("step") or 0, "predict": link.get("predict") == "1"}
        if preset not in PRESETS:
            raise TokenizerError(f"The link names a preset, {quote(preset)}, that does not exist.")

    def _change(self, fields: View) -> None:
        self.setup = replace(self.setup, **{k: v for k, v in fields.items() if v is not None})

    def link(self) -> View:
        if self.upload:
            return links.outgoing({}, blocked="A link cannot hold an uploaded corpus.")
        setup = self.setup
        param = _CORPUS_PARAMS.get(setup.form, "corpus")
        source = {"preset": self.preset} if self.preset else {param: setup.corpus}
        options = {name: getattr(setup, name) for name in (*_OPTIONS, "merges")}
        return links.outgoing(source | options | {"text": self.sentence})
