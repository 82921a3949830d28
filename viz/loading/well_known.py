"""Hub tokenizers that the picker offers. All are ungated, and tested against the reference."""

WELL_KNOWN = {
    "openai-community/gpt2": "GPT-2: byte-level BPE, the design that most chat models still use.",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "SmolLM2: byte-level BPE with chat tokens.",
    "google-bert/bert-base-uncased": "BERT: WordPiece on lower-cased English.",
    "google-bert/bert-base-multilingual-cased": "Multilingual BERT: WordPiece for 104 languages.",
    "google-t5/t5-small": "T5: Unigram, converted from SentencePiece.",
    "FacebookAI/xlm-roberta-base": "XLM-R: Unigram for 100 languages.",
    "FacebookAI/roberta-base": "RoBERTa: GPT-2's merges, with special tokens round the text.",
    "answerdotai/ModernBERT-base": "ModernBERT: byte-level BPE with tokens for runs of spaces.",
    "openai/whisper-tiny": "Whisper: byte-level BPE with language and time tokens.",
}
