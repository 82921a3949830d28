"""JSON as people bring it: clean, or copied from a web page with the page still attached.

Repairs are tried only once the text has failed to parse, so a valid file is never altered. They
blank characters out, so that an error still names the line and column of the user's own file.
"""

import json
import re
from typing import Any

from viz.core.errors import TokenizerError, quote
from viz.core.limits import MAX_NESTING
from viz.loading.files import lone_surrogate, place

MAX_DEPTH = 100  # a Sequence takes two levels
TOO_DEEP = (
    f"the nesting is too deep: the limits are {MAX_NESTING} Sequences and {MAX_DEPTH} JSON levels"
)

# A line that opens an object or a list, perhaps in a table cell after other cells.
_OPENING = re.compile(
    r"""^(?:[^\n"]*\|)?[ \t\xa0]*(?P<bracket>\{|\[(?=[ \t]*(?:["'\[{|\r\n]|\Z)))""", re.MULTILINE
)
_JSON_MEMBER = re.compile(r'"[ \t]*:|^[ \t|]*["\]},]', re.MULTILINE)
_ROW = re.compile(r"^[ \t]*\|", re.MULTILINE)
_PIPES = re.compile(
    r"^[ \t]*\|[-:| \t]*(?=\r?$)"  # a rule or an empty row
    r"|^[ \t]*\|(?: *\d+ *\|(?=.*\|))?"  # the left edge, and a cell with the line's number
    r"|\|[ \t]*(?=\r?$)",
    re.MULTILINE,
)
_HARD_INDENT = re.compile(r"^[ \t]*\xa0[ \t\xa0]*", re.MULTILINE)
_MARKDOWN_ESCAPE = re.compile(r"(\\\\)|\\([|_])")
_SURROGATE_HINT = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]))", re.IGNORECASE)
_UNFINISHED = re.compile(r"[\w.+\-\\]{0,12}\s*\Z")


def looks_like_json(text: str) -> bool:
    return bool(
        text.lstrip().startswith(("[", "]", "}"))
        or _OPENING.search(text)
        or _JSON_MEMBER.search(text)
    )


def text_above(text: str) -> str:
    """What stands above the JSON, such as a page's title."""
    opening = _OPENING.search(text)
    return text[: opening.start()] if opening else ""


def parse(text: str, notes: list[str]) -> Any:
    """The JSON value in the text. Each repair is added to `notes`."""
    try:
        try:
            value = json.loads(text)
        except json.JSONDecodeError:
            value = _parse_copy(text, notes)
    except json.JSONDecodeError as error:
        raise _explain(error) from None
    except RecursionError:
        raise TokenizerError(TOO_DEEP) from None
    except ValueError:  # Python refuses to convert thousands of digits
        longest = max(re.finditer(r"\d+", text), key=lambda digits: len(digits[0]))
        raise TokenizerError(f"{place(text, longest.start())}: the number is too long") from None
    if _SURROGATE_HINT.search(text):
        for escape in _SURROGATE.finditer(text):
            if escape[1]:
                raise lone_surrogate(text, escape.start())
    return value


def _parse_copy(text: str, notes: list[str]) -> Any:
    opening = _OPENING.search(text)
    start = opening.start("bracket") if opening else 0
    if _JSON_MEMBER.search(text, 0, start):
        raise TokenizerError(
            f"{place(text, len(text) - len(text.lstrip()))}: the JSON has no opening bracket; "
            "its start may be cut off"
        )
    if title := text[:start].strip("| \t\r\n\xa0"):
        notes.append(f"Ignored the text above the JSON: {quote(' '.join(title.split()))}.")
    text = re.sub(r"[^\n]", " ", text[:start]) + text[start:]
    if _ROW.search(text) or text.rstrip().endswith("|"):
        text = _PIPES.sub(_blank, text)
        notes.append("Removed the table pipes (|) round each line.")
    text, indented = _HARD_INDENT.subn(_blank, text)
    if indented:
        notes.append("Read the no-break spaces that indent the lines as plain spaces.")
    escaped = sorted({escape[2] for escape in _MARKDOWN_ESCAPE.finditer(text) if escape[2]})
    notes += [f"Read Markdown's \\{character} as {character}." for character in escaped]

    unescaped = _MARKDOWN_ESCAPE.sub(r"\1\2", text) if escaped else text
    value, end = json.JSONDecoder().raw_decode(unescaped, len(text) - len(text.lstrip()))
    if footer := unescaped[end:].strip():
        if looks_like_json(footer) or unescaped[end:].partition("\n")[0].strip():
            raise json.JSONDecodeError("Extra data", unescaped, unescaped.index(footer, end))
        notes.append(f"Ignored the text below the JSON: {quote(' '.join(footer.split()))}.")
    return value


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _explain(error: json.JSONDecodeError) -> TokenizerError:
    text, index = error.doc, error.pos
    found = text[index : index + 20].partition("\n")[0].rstrip()
    if error.msg == "Extra data":
        problem = f"the JSON has ended, but more follows: {quote(found)}"
    elif error.msg.startswith("Unterminated") or _UNFINISHED.match(text, index):
        index = len(text.rstrip())
        problem = "the JSON is cut off here; copy or download the whole file"
    elif found.startswith(("'", "“", "”", "‘")):
        problem = f'not valid JSON: strings need straight double quotes ("), found {quote(found)}'
    elif found.startswith(("//", "/*", "#")):
        problem = "not valid JSON: comments are not allowed"
    elif found.startswith(("]", "}", ",")) and text[: index + 1].rstrip("]} \t\r\n").endswith(","):
        index = text.rindex(",", 0, index + 1)  # before Python 3.13, the error is at the bracket
        problem = "not valid JSON: there is a comma too many"
    else:
        cause = error.msg.removesuffix(" at")
        problem = f"not valid JSON: {cause[0].lower()}{cause[1:]}, found {quote(found)}"
    return TokenizerError(f"{place(text, index)}: {problem}")
