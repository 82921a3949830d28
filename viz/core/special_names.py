"""How special tokens are usually named. Many files mark them in no other way."""

import re

_SPECIAL = re.compile(
    r"""
      < \|? /? \w [\w\ -]* \|? >              # <pad>, </s>, <|endoftext|>, <end of text>
    | < [/|\uff5c]? [A-Za-z] [^\s<>]* >       # <extra_id:1>, and names between full-width bars
    | \[ \w{2,} \]  |  \[ / [A-Z_]{3,} \]     # [CLS], [/INST]
    | __ [A-Za-z]+ __                         # __unk__
    """,
    re.VERBOSE,
)


def looks_special(token: str) -> bool:
    """Whether a token is named like `<pad>`, `[CLS]` or `<|endoftext|>`."""
    return bool(_SPECIAL.fullmatch(token))
