"""WordLevel: a word is in the vocabulary, or it is unknown."""

from viz.core.models.base import Encoded, Model, read_vocab
from viz.core.models.steps import Lookup, Step
from viz.core.spec import Spec


class WordLevel(Model):
    about = "Looks each word up whole, and gives the unknown token for one that is not listed."
    telltale_keys = ("unk_token",)
    loses_whole_word = True
    whole_words_only = True
    unk_token: str

    def configure(self, spec: Spec) -> None:
        self.vocab = read_vocab(spec)
        self.unk_token = spec.get("unk_token", str)

    def encode(self, word: str) -> Encoded:
        whole = (0, len(word))
        if word in self.vocab:
            return Encoded([self.vocab[word]], [word], [whole])
        return Encoded([self.unknown_id(word)], [self.unk_token], [whole], [(*whole, "unknown")])

    def steps(self, word: str, encoded: Encoded) -> list[Step]:
        kind = "unknown" if encoded.lost else "hit"
        return [Lookup(kind, word, 0, len(word), tuple(encoded.tokens))]
