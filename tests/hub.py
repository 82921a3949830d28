"""Files from the Hugging Face Hub, for tests that skip when it is out of reach."""

from functools import cache

import pytest
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import LocalEntryNotFoundError

HUB_TOKENIZERS = [
    "openai-community/gpt2",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "google-bert/bert-base-uncased",
    "google-bert/bert-base-multilingual-cased",
    "google-t5/t5-small",
    "openai/whisper-tiny",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "answerdotai/ModernBERT-base",
]


@cache
def _download(repo, filename):
    try:
        return hf_hub_download(repo, filename)
    except LocalEntryNotFoundError:
        return None


def hub_file(repo, filename="tokenizer.json"):
    """The path of a downloaded file."""
    return _download(repo, filename) or pytest.skip(f"needs {repo}, and the Hub is out of reach")
