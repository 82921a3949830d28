"""The makers' rank files. What such a file leaves out, they keep in their code."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256


@dataclass(frozen=True)
class Maker:
    """One way in which a maker's code uses a rank file."""

    title: str
    split: str
    special: Mapping[str, int]
    roles: Mapping[str, str] = field(default_factory=lambda: {"eos": "<|endoftext|>"})
    stop_tokens: tuple[str, ...] = ()
    nfc: bool = False


def makers_of(fields: list[str]) -> dict[str, Maker]:
    """The uses of the file with these tokens and ranks, likeliest first. Empty for any other."""
    return _FILES.get(sha256(" ".join(fields).encode()).hexdigest()[:16], {})


def _from(first_id: int, *groups: str | list[str]) -> dict[str, int]:
    """Special tokens with ids in a row. Each group is a list of names, or names with spaces."""
    names = [n for group in groups for n in (group.split() if isinstance(group, str) else group)]
    return {f"<|{name}|>": token_id for token_id, name in enumerate(names, first_id)}


def _reserved(kind: str, start: int, stop: int) -> list[str]:
    return [f"{kind}reserved_special_token_{number}" for number in range(start, stop)]


_FIM = "fim_prefix fim_middle fim_suffix"
_WHISPER_LANGUAGES = """
    en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur
    hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr pa si
    km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt haw ln
    ha ba jw su
"""


def _whisper(title: str, first_id: int, later_languages: str = "") -> Maker:
    special = _from(
        first_id,
        "endoftext startoftranscript",
        _WHISPER_LANGUAGES,
        later_languages,
        "translate transcribe startoflm startofprev nospeech notimestamps",
        [f"{step / 50:.2f}" for step in range(1_501)],
    )
    return Maker(title, "gpt2", special)


def _llama(title: str, split: str, special: dict[str, int], pad: str, *ends: str) -> Maker:
    roles = {"bos": "<|begin_of_text|>", "eos": "<|end_of_text|>", "pad": pad}
    return Maker(title, split, special, roles, ("<|end_of_text|>", *ends))


_LLAMA_3 = _from(
    128_000,
    "begin_of_text end_of_text",
    _reserved("", 0, 2),
    "finetune_right_pad_id step_id start_header_id end_header_id eom_id eot_id python_tag image",
    _reserved("", 2, 246),
)
_LLAMA_4 = _from(
    200_000,
    f"begin_of_text end_of_text {_FIM} header_start header_end eom eot step",
    _reserved("text_post_train_", 0, 6),
    "python_start python_end finetune_right_pad",
    _reserved("text_post_train_", 8, 69),
    "image_start image_end",
    _reserved("vision_", 0, 2),
    "tile_x_separator tile_y_separator",
    _reserved("vision_", 2, 6),
    "image vision_reserved_special_token_6 patch",
    _reserved("vision_", 7, 1_048),
    _reserved("reasoning_", 0, 8),
    "reasoning_thinking_start reasoning_thinking_end",
    _reserved("", 0, 904),
)
_QWEN = _from(151_643, "endoftext im_start im_end", [f"extra_{number}" for number in range(205)])
_GPT_2 = _from(50_256, "endoftext")
_GPT_4 = _from(100_257, f"endoftext {_FIM}") | _from(100_276, "endofprompt")
_GPT_4O = _from(199_999, "endoftext") | _from(200_018, "endofprompt")

# By the start of a hash of the file's content.
_FILES = {
    "912f4abe6ff24309": {
        "r50k": Maker("OpenAI's r50k_base", "gpt2", _GPT_2),
        "whisper": _whisper("Whisper for English", 50_256),
    },
    "cc1213b42493baa8": {
        "p50k": Maker("OpenAI's p50k_base", "gpt2", _GPT_2),
        "p50k_edit": Maker("OpenAI's p50k_edit", "gpt2", _GPT_2 | _from(50_281, _FIM)),
    },
    "491aa6a265036890": {"cl100k": Maker("OpenAI's cl100k_base", "cl100k", _GPT_4)},
    "88220dd6f9218b62": {"o200k": Maker("OpenAI's o200k_base", "o200k", _GPT_4O)},
    "ff37faa03d1febfc": {
        "whisper": _whisper("Whisper up to large-v2", 50_257),
        "whisper-v3": _whisper("Whisper large-v3 and turbo", 50_257, "yue"),
    },
    "b8d19591aa3c55ed": {
        "llama3": _llama(
            "Llama 3", "llama3", _LLAMA_3, "<|finetune_right_pad_id|>", "<|eom_id|>", "<|eot_id|>"
        )
    },
    "bc5049bf6932b74d": {
        "llama4": _llama(
            "Llama 4", "o200k", _LLAMA_4, "<|finetune_right_pad|>", "<|eom|>", "<|eot|>"
        )
    },
    "b84a592f86b1ca46": {"qwen": Maker("Qwen", "qwen", _QWEN, nfc=True)},
}
