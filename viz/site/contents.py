"""What a build tells the Python in the browser about its site."""

from typing import NamedTuple


class Contents(NamedTuple):
    first_name: str  # the tokenizer that the site opens on
    prepared: dict[str, str]  # by each tokenizer's name, the path of its file in the site
    openai_names: list[str]  # without tiktoken, these would be taken for Hub ids
    hub: str  # the address of the Hugging Face Hub
    lessons: str | None  # a course's own, as TOML
