"""Transformers' tokenizer classes: which one a folder gets, its roles, and the stages it builds.

A class takes the vocabulary and the merges from tokenizer.json, and builds the rest anew.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from viz.core.spec import Document
from viz.loading import byte_splits, families
from viz.loading.folder.config import MODEL_CONFIG, TOKENIZER_CONFIG, FolderConfig

Switches = Mapping[str, bool]


@dataclass(frozen=True)
class TokenizerClass:
    name: str
    roles: Mapping[str, str] = field(default_factory=dict)  # where the files name no other
    # For a class whose pipeline is known here: the stages, and the model's type and settings.
    stages: Callable[[Switches], Document] | None = None
    model: Document = field(default_factory=dict)


def _byte_level(split: str, normalizer: Document | None, switches: Switches) -> Document:
    prefix_space = switches.get("add_prefix_space", False)
    return {"normalizer": normalizer, **byte_splits.byte_level(split, prefix_space)}


def _llama(switches: Switches) -> Document:
    prefix_space = switches.get("add_prefix_space", True)
    scheme = "never" if not prefix_space else "always" if switches.get("legacy") else "first"
    decoders: list[Document] = [
        {"type": "Replace", "pattern": {"String": "▁"}, "content": " "},
        {"type": "ByteFallback"},
        {"type": "Fuse"},
    ]
    if prefix_space:
        decoders.append({"type": "Strip", "content": " ", "start": 1, "stop": 0})
    splitter = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": scheme, "split": False}
    return {
        "normalizer": None,
        "pre_tokenizer": splitter,
        "decoder": {"type": "Sequence", "decoders": decoders},
    }


_BPE: Document = {
    "type": "BPE",
    **dict.fromkeys(("unk_token", "continuing_subword_prefix", "end_of_word_suffix"), None),
    **dict.fromkeys(("fuse_unk", "byte_fallback", "ignore_merges"), False),
}
_END = "<|endoftext|>"
_GPT2_ROLES = dict.fromkeys(("bos", "eos", "unk"), _END)
_QWEN_ROLES = dict.fromkeys(("eos", "unk", "pad"), _END)
_LLAMA_ROLES = {"bos": "<s>", "eos": "</s>", "unk": "<unk>"}
_GEMMA_ROLES = {role: f"<{role}>" for role in ("bos", "eos", "unk", "pad", "mask")}
_NFC = {"type": "NFC"}

GENERIC = TokenizerClass("TokenizersBackend")  # it follows tokenizer.json
_KNOWN = (
    TokenizerClass("GPT2Tokenizer", _GPT2_ROLES, partial(_byte_level, "gpt2", None), _BPE),
    TokenizerClass("Qwen2Tokenizer", _QWEN_ROLES, partial(_byte_level, "qwen", _NFC), _BPE),
    TokenizerClass(
        "LlamaTokenizer", _LLAMA_ROLES, _llama, _BPE | {"fuse_unk": True, "byte_fallback": True}
    ),
    TokenizerClass(
        "RobertaTokenizer", families.ROBERTA_ROLES, partial(_byte_level, "gpt2", None), _BPE
    ),
    TokenizerClass("BertTokenizer", families.BERT_ROLES, families.bert, {"type": "WordPiece"}),
    TokenizerClass(
        "CLIPTokenizer", families.CLIP_ROLES, lambda _: families.clip(), {"type": "BPE"}
    ),
    TokenizerClass("EsmTokenizer", families.ESM_ROLES),
    TokenizerClass("Wav2Vec2CTCTokenizer", families.CTC_ROLES),
    TokenizerClass("Qwen3_5Tokenizer", _QWEN_ROLES, partial(_byte_level, "qwen35", _NFC), _BPE),
    TokenizerClass("WhisperTokenizer", _GPT2_ROLES),
    TokenizerClass("XLMRobertaTokenizer", families.ROBERTA_ROLES),
    TokenizerClass("T5Tokenizer", {"eos": "</s>", "unk": "<unk>", "pad": "<pad>"}),
    TokenizerClass("GemmaTokenizer", _GEMMA_ROLES),
)
_BY_NAME = {known.name: known for known in _KNOWN}
_BY_NAME |= dict.fromkeys(("PreTrainedTokenizer", GENERIC.name), GENERIC)
_BY_NAME |= dict.fromkeys(("DistilBertTokenizer", "ElectraTokenizer"), _BY_NAME["BertTokenizer"])
_BY_NAME |= dict.fromkeys(("BartTokenizer", "LongformerTokenizer"), _BY_NAME["RobertaTokenizer"])


def _by_model_type(classes: Mapping[str, str]) -> dict[str, str]:
    return {kind: name for name, kinds in classes.items() for kind in kinds.split()}


# The class for config.json's model_type, where the files name none.
_DEFAULT_CLASSES = _by_model_type(
    {
        "GPT2Tokenizer": "gpt2 gpt_neo gptj opt phi codegen dbrx starcoder2",
        "Qwen2Tokenizer": "qwen2_moe qwen2_vl qwen2_5_vl qwen3 qwen3_moe qwen3_next qwen3_vl",
        "RobertaTokenizer": "roberta bart longformer led",
        "BertTokenizer": "bert distilbert electra",
        "CLIPTokenizer": "clip clipseg owlvit owlv2",
        "EsmTokenizer": "esm",
        "Wav2Vec2CTCTokenizer": "wav2vec2 wav2vec2-bert wav2vec2-conformer hubert data2vec-audio",
        "WhisperTokenizer": "whisper",
        "XLMRobertaTokenizer": "xlm-roberta",
        "T5Tokenizer": "t5",
        "GemmaTokenizer": "gemma gemma2 gemma3 gemma3_text",
    }
)
# For these, AutoTokenizer pays no heed to the class that the files name.
_FORCED_CLASSES = _by_model_type(
    {
        "Qwen2Tokenizer": "qwen2",
        "Qwen3_5Tokenizer": "qwen3_5 qwen3_5_moe qwen3_5_moe_text",
        GENERIC.name: """
            arctic aria ernie4_5 ernie4_5_moe flex_olmo fuyu glm glm4 glm4_moe glm4_moe_lite glm4v
            glm4v_moe gpt_bigcode granite granitemoe granitemoehybrid granitemoeshared hyperclovax
            internlm2 internlm3 jamba kimi_linear llava llava_next mimo_v2_flash minicpm3 minicpmv
            minimax_m2 ministral ministral3 mistral mistral3 mixtral modernbert modernbert-decoder
            molmo molmo2 nemotron olmo2 olmo3 olmo_hybrid persimmon phi3 phi3_v phimoe pixtral
            smolvlm stablelm umt5 vipllava voxtral
        """,
    }
)


def class_of(config: FolderConfig, byte_level: bool = False) -> TokenizerClass | None:
    """The class that AutoTokenizer picks. None if the files give it nothing to go by."""
    model_type = config.text(MODEL_CONFIG, "model_type")
    stated = (config.text(name, "tokenizer_class") for name in (TOKENIZER_CONFIG, MODEL_CONFIG))
    named = next(filter(None, stated), "").removesuffix("Fast")
    name = _FORCED_CLASSES.get(model_type) or named or _DEFAULT_CLASSES.get(model_type)
    if not name:
        return TokenizerClass("") if model_type else None
    if name == "LlamaTokenizer" and byte_level:
        return GENERIC
    return _BY_NAME.get(name, TokenizerClass(name))


def class_name(config: FolderConfig) -> str:
    found = class_of(config)
    return found.name if found else ""
