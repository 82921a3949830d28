"""Real English that comes with every Python, so that the repository need hold none."""

import ast
import sysconfig
from functools import cache
from pathlib import Path
from pydoc_data.topics import topics


@cache
def prose(size: int = 100_000) -> str:
    """100 KB of Python's language reference: its paragraphs of prose, each once."""
    paragraphs = (p for _, topic in sorted(topics.items()) for p in topic.split("\n\n"))
    distinct = dict.fromkeys(
        " ".join(p.split()) for p in paragraphs if p[:1].isalpha() and p[-1] == "."
    )
    data = "\n\n".join(distinct).encode()
    assert len(data) >= size, f"pydoc_data has only {len(data):,} bytes of prose"
    return data[:size].decode(errors="ignore")


@cache
def docstrings(size: int = 1_000_000) -> str:
    """A megabyte of the standard library's docstrings."""
    library = Path(sysconfig.get_path("stdlib"))
    documented = (ast.Module, ast.ClassDef, ast.FunctionDef)
    text = b""
    for path in sorted(library.glob("*.py")) + sorted(library.glob("[a-s]*/*.py")):
        nodes = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, documented)]
        text += "".join(f"{doc}\n" for doc in map(ast.get_docstring, nodes) if doc).encode()
        if len(text) >= size:
            return text[:size].decode(errors="ignore")
    raise SystemExit(f"{library} has only {len(text):,} bytes of docstrings")


@cache
def paragraphs() -> list[str]:
    """The docstrings, with each paragraph on one line."""
    joined = (" ".join(paragraph.split()) for paragraph in docstrings().split("\n\n"))
    return [line for line in joined if line]
