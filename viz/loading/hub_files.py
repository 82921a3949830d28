"""Which of a Hub repository's files to fetch, and how much of a GGUF model. Nothing here connects,
so the static site can use it with the browser's own requests."""

import re
from collections.abc import Callable, Sequence

from viz.core.errors import TokenizerError, quote
from viz.loading.file_names import TEMPLATES_FOLDER, choose, preference
from viz.loading.files import check_size, one_line
from viz.loading.formats.gguf_header import MAGIC, header_size
from viz.loading.hub_address import HubAddress
from viz.loading.paths import FIRST_HEADER_BYTES

_QUANTIZATION = re.compile(r"(?<![A-Z0-9])(?:I?Q\d(?:_[A-Z0-9]+)*|B?F16|F32)(?![A-Z0-9])")


def wanted_files(address: HubAddress, paths: Sequence[str]) -> list[str]:
    """Of the repository's paths: the main file, then its companions, without their folder."""
    if address.quantization:
        return [_quantized(address.quantization, paths)]
    folders = (address.folder, address.path_of(TEMPLATES_FOLDER))
    inside = [
        path.removeprefix(address.path_of(""))
        for path in paths
        if path.rpartition("/")[0] in folders and "\\" not in path
    ]
    wanted = choose(inside, address.file, other_form=False)
    if wanted and wanted[0] in inside:
        return wanted
    if address.file:
        raise TokenizerError("this repository has no such file")
    splits = (path.rpartition("/") for path in paths)
    others = (folder for folder, _, name in splits if folder and choose([name]))
    hint = next((f"; try {address._replace(folder=folder)}" for folder in others), "")
    raise TokenizerError(f"there is no tokenizer file in this repository{one_line(hint)}")


def _quantized(tag: str, paths: Sequence[str]) -> str:
    """The GGUF file that llama.cpp and Ollama mean by `owner/name:tag`, or its first part."""
    models = sorted(
        path
        for path in paths
        if re.fullmatch(r"(\w[^/\\:]*/)*\w[^/\\:]*\.gguf", path)
        and preference(path.rpartition("/")[2]) is not None
    )
    named = re.compile(rf"(?<![A-Z0-9]){re.escape(tag.upper())}(?![A-Z0-9_])")
    for path in models:
        if named.search(path.upper()) or tag == "latest":
            return path
    offered = sorted({found for path in models for found in _QUANTIZATION.findall(path.upper())})
    hint = f"; it has {', '.join(offered[:12])}" if offered else ""
    raise TokenizerError(f"this repository has no GGUF file for {quote(tag)}{hint}")


def gguf_header(name: str, first_bytes: Callable[[int], bytes]) -> bytes:
    """A header does not state its length, so ever more is asked for, until it has ended.

    `first_bytes(n)` gives the file's first n bytes, or all of it if it is shorter.
    """
    size = FIRST_HEADER_BYTES
    while True:
        data = first_bytes(size)
        if not data.startswith(MAGIC):
            raise TokenizerError(f"what arrived for {one_line(name)} is not a GGUF file")
        if length := header_size(data):
            return data[:length]
        if len(data) < size:
            raise TokenizerError(f"{one_line(name)} ends in the middle of its header")
        check_size(size + 1)
        size *= 2
