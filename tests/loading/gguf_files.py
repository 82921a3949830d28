"""Small GGUF files, written with llama.cpp's own `gguf` package."""

import tempfile
from pathlib import Path

from gguf import GGUFValueType, GGUFWriter

from tests.loading.helpers import TEXTS
from viz.core.byte_alphabet import ALPHABET, spell

# It has what the splits treat differently: case, marks, scripts, digits, signs and spaces.
SPLIT_TEXT = " ".join(TEXTS).replace("\0", "") + (
    " I'LL ÉcoleÉTÉ $5+`x` a.b (c|d) 中文123かなカナ。한글\u3000\u2003!\r\n\n\x04! ②½ \n  "
)


def gguf_bytes(keys):
    """A key with no `general.` or `tokenizer.` in front is one of `tokenizer.ggml.`."""
    with tempfile.TemporaryDirectory() as folder:
        writer = GGUFWriter(Path(folder, "model.gguf"), "llama")
        for key, value in keys.items():
            name = key if key.startswith(("general.", "tokenizer.")) else f"tokenizer.ggml.{key}"
            kind = GGUFValueType.UINT32 if type(value) is int else GGUFValueType.get_type(value)
            writer.add_key_value(name, value, kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.close()
        return Path(folder, "model.gguf").read_bytes()


def byte_level_keys(split):
    """Any two neighbouring bytes of SPLIT_TEXT can merge, so that its ids show the cuts."""
    spelled = spell(SPLIT_TEXT.encode())
    alphabet = [symbol for symbol in ALPHABET if symbol != spell(b"\x04")]
    parts = dict.fromkeys(spelled[at : at + size] for size in (2, 3) for at in range(len(spelled)))
    parts = [part for part in parts if len(part) > 1 and set(part) <= set(alphabet)]
    return {
        "model": "gpt2",
        **({} if split is None else {"pre": split}),
        "tokens": ["<s>", *alphabet, *parts, "world", "Ġworld"],  # no merge makes the last two
        "token_type": [3] + [1] * (len(alphabet) + len(parts) + 2),
        "merges": [f"{part[:-1]} {part[-1]}" for part in parts],
        "bos_token_id": 0,
        "eos_token_id": 0,
    }


def scored_keys():
    pieces = ["▁", "a", "b", "ab", "▁a", "▁ab"]
    return {
        "model": "llama",
        "tokens": ["<unk>", "<s>", "</s>", "<x>", *pieces, "<0x0A>", "<0xC3>", "<0xA9>"],
        "scores": [0.0] * 4 + [-9.0, -8.0, -7.0, -1.0, -2.0, -3.0] + [0.0] * 3,
        "token_type": [2, 3, 3, 4] + [1] * 6 + [6] * 3,
    }
