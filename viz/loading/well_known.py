"""The tokenizers that the picker offers to download. None needs an account."""

from typing import Literal, NamedTuple


class WellKnown(NamedTuple):
    title: str
    description: str
    group: Literal["today", "classic"]


# By the name that `load` takes: an OpenAI model, or a Hub id.
WELL_KNOWN = {
    "gpt-4o": WellKnown(
        "GPT-4o", "OpenAI's o200k: 200,000 tokens, also used by GPT-5 and the o series.", "today"
    ),
    "gpt-4": WellKnown("GPT-4", "OpenAI's cl100k: 100,000 tokens, also used by GPT-3.5.", "today"),
    "HuggingFaceTB/SmolLM3-3B": WellKnown(
        "SmolLM3", "Llama 3's vocabulary, with a chat template for tools and thinking.", "today"
    ),
    "Qwen/Qwen3-0.6B": WellKnown(
        "Qwen3", "Byte-level BPE that is strong on Chinese, with a token for each digit.", "today"
    ),
    "deepseek-ai/DeepSeek-V3": WellKnown(
        "DeepSeek-V3", "Byte-level BPE for English, Chinese and code.", "today"
    ),
    "mistralai/Ministral-3-3B-Instruct-2512": WellKnown(
        "Ministral 3", "Mistral's Tekken: byte-level BPE for many languages and code.", "today"
    ),
    "google/gemma-4-E2B-it": WellKnown(
        "Gemma 4", "262,000 tokens: BPE on characters, with bytes to fall back on.", "today"
    ),
    "HuggingFaceTB/SmolLM2-135M-Instruct": WellKnown(
        "SmolLM2", "A small chat model: byte-level BPE with chat tokens.", "today"
    ),
    "answerdotai/ModernBERT-base": WellKnown(
        "ModernBERT", "Byte-level BPE with tokens for runs of spaces.", "today"
    ),
    "openai-community/gpt2": WellKnown(
        "GPT-2", "Byte-level BPE, the design that most chat models still use.", "classic"
    ),
    "google-bert/bert-base-uncased": WellKnown(
        "BERT", "WordPiece on lower-cased English.", "classic"
    ),
    "google-bert/bert-base-multilingual-cased": WellKnown(
        "Multilingual BERT", "WordPiece for 104 languages.", "classic"
    ),
    "google-t5/t5-small": WellKnown("T5", "Unigram, converted from SentencePiece.", "classic"),
    "FacebookAI/xlm-roberta-base": WellKnown("XLM-R", "Unigram for 100 languages.", "classic"),
    "FacebookAI/roberta-base": WellKnown(
        "RoBERTa", "GPT-2's merges, with special tokens round the text.", "classic"
    ),
    "openai/whisper-tiny": WellKnown(
        "Whisper", "Byte-level BPE with language and time tokens.", "classic"
    ),
}
