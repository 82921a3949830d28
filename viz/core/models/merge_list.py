"""Reading a BPE model's list of merges, which files write as `"a b"` or as `["a", "b"]`."""

from viz.core.errors import quote
from viz.core.spec import Spec, describe


def read_merges(
    spec: Spec, vocab: dict[str, int], prefix: str
) -> tuple[list[tuple[int, int]], list[int]]:
    """For each rank: the ids of the pair, and the id of the token that it makes."""
    pairs: list[tuple[int, int]] = []
    made: list[int] = []
    cut = len(prefix)
    for index, entry in enumerate(spec.get("merges", list)):
        if type(entry) is str:
            if entry.startswith("#version"):
                continue
            parts = entry.split(" ")
        else:
            parts = entry if type(entry) is list else []
        try:
            left, right = parts
            pairs.append((vocab[left], vocab[right]))
            made.append(vocab[left + right[cut:]])
        except KeyError as missing:
            problem = f"the merge {quote(entry)} needs {quote(missing.args[0])}"
            raise spec.refuse(
                f"{problem}, which is not in the vocabulary", f"merges[{index}]"
            ) from None
        except (TypeError, ValueError):
            found = quote(entry) if type(entry) is list else describe(entry)
            raise spec.refuse(f"expected two tokens, found {found}", f"merges[{index}]") from None
    return pairs, made
