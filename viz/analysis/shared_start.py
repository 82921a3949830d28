"""How far texts agree, from their start."""


def shared_start(*texts: str) -> int:
    """The number of characters that they all begin with."""
    first, last = min(texts), max(texts)  # any other sorts between these, so shares as much
    pairs = enumerate(zip(first, last, strict=False))
    return next((index for index, (a, b) in pairs if a != b), len(first))
