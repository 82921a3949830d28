"""Record what `tokenizers` 1.0.0 saves and answers, for test_version2.py.

It cannot be imported beside 0.23.3, so it goes in a folder of its own:

    pip install --no-deps --target /tmp/tokenizers-1 tokenizers==1.0.0
    PYTHONPATH=/tmp/tokenizers-1 python -m tests.core.record_version2

For a long run, add `--count 5000 --out FILE`, and test with TOKENTRACE_VERSION2=FILE.
"""

import argparse
import json
import random
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import tokenizers

from tests.core.random_pipelines import random_document, random_input
from tests.core.random_regexes import marker_document, random_regex, random_subject
from viz.core.byte_alphabet import unspell

RECORDED = Path(__file__).with_name("version2.jsonl")


def answer(compiled, text, pair, special):
    try:
        encoding = compiled.encode(
            text if pair is None else (text, pair), add_special_tokens=special
        )
        decoded = [compiled.decode(encoding.ids, skip) for skip in (True, False)]
    except BaseException as error:
        if type(error).__name__ not in (
            "Exception",
            "ValueError",
            "RuntimeError",
            "PanicException",
        ):
            raise
        return None
    results = encoding.ids, encoding.type_ids, encoding.attention_mask, *decoded
    return {"input": [text, pair, special], "results": results}


def with_byte_level_or_metaspace(rng, document):
    """These two change most in version 2.0, and 1.0.0 converts them only in their usual places."""
    scheme = rng.choice(["always", "always", "first", "never"])
    metaspace = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme}
    flags = {flag: rng.random() < 0.5 for flag in ("add_prefix_space", "use_regex", "trim_offsets")}
    choices = [
        document["pre_tokenizer"],
        {"type": "ByteLevel", **flags},
        metaspace | {"split": rng.random() < 0.5},
        {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, metaspace]},
    ]
    document = document | {"pre_tokenizer": rng.choice(choices)}
    if document["model"]["type"] == "BPE" and "ByteLevel" in json.dumps(document["pre_tokenizer"]):
        document["model"] = in_byte_alphabet(document["model"])
    return document


def in_byte_alphabet(model):
    """1.0.0 reads an entry outside the alphabet as its UTF-8, and so confuses ` ` with `Ġ`."""
    tokens = [token for token in model["vocab"] if unspell(token)]
    merges = [
        m for m in model["merges"] if unspell(m.replace(" ", "") if type(m) is str else "".join(m))
    ]
    return model | {"vocab": {token: at for at, token in enumerate(tokens)}, "merges": merges}


def pipelines():
    for rng in map(random.Random, count()):
        document = with_byte_level_or_metaspace(rng, random_document(rng))
        with suppress(ValueError):
            saved = tokenizers.Tokenizer.from_str(json.dumps(document)).to_str()
            loaded = tokenizers.Tokenizer.from_str(saved)
            if loaded.to_str() != saved:
                continue  # it left a Metaspace pre-tokenizer unconverted
            compiled = loaded.compile()
            answers = [answer(compiled, *random_input(rng)) for _ in range(8)]
            yield {"document": json.loads(saved), "answers": list(filter(None, answers))}


def regexes(syntax):
    for rng in map(random.Random, count()):
        pattern = random_regex(rng)
        with suppress(ValueError):
            document = json.dumps(marker_document(pattern, syntax))
            compiled = tokenizers.Tokenizer.from_str(document).compile()
            texts = [random_subject(rng) for _ in range(4)]
            marked = {text: compiled.decode(compiled.encode(text).ids) for text in texts}
            yield {"regex": pattern, "syntax": syntax, "marked": marked}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--out", type=Path, default=RECORDED)
    options = parser.parse_args()
    assert tokenizers.__version__ == "1.0.0", __doc__
    with options.out.open("w", encoding="utf-8") as file:
        for records in (pipelines(), regexes("fancy_regex"), regexes("oniguruma")):
            for record in islice(records, options.count):
                print(json.dumps(record, ensure_ascii=False, separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()
