"""Files that a page offers for saving."""

import gzip
import io
from collections.abc import Iterable
from typing import NamedTuple


class Download(NamedTuple):
    name: str
    type: str
    gzipped: bytes  # a large export is never held whole, here or on the wire


def download(name: str, mime_type: str, content: str | bytes | Iterable[str]) -> Download:
    """`content` may come in parts. Excel needs CSV to start with a byte-order mark: it gets one."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1) as file:
        if mime_type == "text/csv":
            file.write("\ufeff".encode())
        parts: Iterable[str | bytes] = [content] if isinstance(content, str | bytes) else content
        for part in parts:
            file.write(part.encode() if isinstance(part, str) else part)
    return Download(name, mime_type, packed.getvalue())
