"""A small BPE that goes by scores, as SentencePiece's does."""

SCORED = {
    "model": {
        "type": "SentencePieceBPE",
        "unk_id": 0,
        "byte_fallback": True,
        "vocab": [
            ["<unk>", 0.0],
            *([piece, -9.0] for piece in ["a", "b", " ", "t", "h", "e", "<0xC3>", "<0xA9>"]),
            ["bb", -1.5],
            ["ab", -3.0],
            ["th", -3.0],
            ["the", -4.0],
        ],
    }
}
