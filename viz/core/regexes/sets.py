"""The parts of a regex that match one character: escapes, properties and brackets."""

import re
from contextlib import suppress

import regex

from viz.core.errors import quote
from viz.core.limits import MAX_NESTING, current_budget
from viz.core.regexes import folding
from viz.core.regexes.folding import escape
from viz.core.regexes.source import Dialect, Source

ANYTHING = r"[\x00-\U0010ffff]"
_NOTHING = r"[^\x00-\U0010ffff]"
_HEX = "[0-9A-Fa-f]"
_WORD_IN_BRACKETS = r"[\w--[\u200c\u200d]]"
_WORD = rf"[{_WORD_IN_BRACKETS}²³¹¼½¾]"
_GRAPHIC = r"[^\s\p{Cc}\p{Cn}\p{Cs}]"
_CONTROLS = dict(zip("tnrfvae", "\t\n\r\f\v\a\x1b", strict=True))
_FOLDING_COST = 100  # finding a set's other cases takes as long as compiling this many characters

# What `[[:name:]]` means to Oniguruma, and to fancy-regex.
_POSIX = {
    "alnum": (r"[\p{Alphabetic}\d]", "[0-9A-Za-z]"),
    "alpha": (r"\p{Alphabetic}", "[A-Za-z]"),
    "ascii": (r"[\x00-\x7f]", r"[\x00-\x7f]"),
    "blank": (r"[\p{Zs}\t]", r"[ \t]"),
    "cntrl": (r"\p{Cc}", r"[\x00-\x1f\x7f]"),
    "digit": (r"\d", "[0-9]"),
    "graph": (_GRAPHIC, "[!-~]"),
    "lower": (r"\p{Lowercase}", "[a-z]"),
    "print": (rf"[{_GRAPHIC}\p{{Zs}}]", "[ -~]"),
    "punct": (r"[\p{P}\p{S}]", r"[!-/:-@\[-`{-~]"),
    "space": (r"\s", r"[ \t-\r]"),
    "upper": (r"\p{Uppercase}", "[A-Z]"),
    "word": (_WORD_IN_BRACKETS, "[0-9A-Za-z_]"),
    "xdigit": (_HEX, _HEX),
}


def word_set(source: Source, in_brackets: bool = False) -> str:
    if source.dialect is Dialect.FANCY:
        return r"\w"
    return _WORD_IN_BRACKETS if in_brackets else _WORD


def read_character(source: Source) -> str:
    """One character, plain or escaped."""
    if not source.take(r"\\"):
        return source.need(".", "a bracket is never closed")[0]
    if source.oniguruma and (data := source.take(rf"x[89A-Fa-f]{_HEX}(?:\\x[89ABab]{_HEX})*")):
        with suppress(UnicodeDecodeError):
            return bytes.fromhex(data[0][1:].replace("\\x", "")).decode()
        raise source.bad(f"the bytes {quote(data[0][1:])} are not one character in UTF-8")
    forms = (
        rf"x\{{{_HEX}{{1,8}}\}}|x{_HEX}{{1,2}}|u{_HEX}{{4}}"
        if source.oniguruma
        else rf"[xuU]\{{{_HEX}{{1,8}}\}}|x{_HEX}{{2}}|u{_HEX}{{4}}|U{_HEX}{{8}}"
    )
    if number := source.take(forms):
        code = int(number[0][1:].strip("{}"), 16)
        if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise source.bad(f"U+{code:04X} is not a character")
        return chr(code)
    if source.oniguruma and (octal := source.take("0[0-7]{0,2}|1[0-7]{2}")):
        return chr(int(octal[0], 8))
    character = source.need(".", "it ends in a backslash")[0]
    if character in _CONTROLS:
        return _CONTROLS[character]
    # To Oniguruma, a letter with no meaning of its own is just that letter.
    if re.match("[0-9cCMouxgk]" if source.oniguruma else "[0-9A-Za-z]", character):
        raise source.unsupported("the escape", "\\" + character)
    return character


def read_class(source: Source, ignore_case: bool, in_brackets: bool = False) -> str | None:
    """An escape for a class of characters, such as `\\d` or `\\p{L}`, if one comes next."""
    if short := source.take(r"\\([dshwDSHW])"):
        letter = short[1].lower()
        members = {"h": _HEX, "w": word_set(source, in_brackets)}.get(letter, "\\" + letter)
        return _negated(members, short[1].isupper())
    named = source.take(r"\\([pP])\{(\^?)([^{}]*)\}")
    if not named and not source.oniguruma:
        named = source.take(r"\\([pP])()([A-Za-z])")
    if not named:
        if source.peek(r"\\[pP]\{"):
            raise source.bad("a property's brace is never closed")
        return None
    members = _property(source, named[3], in_brackets)
    if ignore_case and not source.oniguruma:
        members = _with_other_cases(members)
    return _negated(members, (named[1] == "P") != bool(named[2]))


def _property(source: Source, written: str, in_brackets: bool) -> str:
    name = re.sub("[ _-]", "", written).lower()
    fixed = {
        "any": ANYTHING,
        "assigned": r"\P{Cn}",
        "lc": r"[\p{Lu}\p{Ll}\p{Lt}]",
        "word": word_set(source, in_brackets) if source.oniguruma else r"\w",
    }
    if name in fixed:
        return fixed[name]
    if name in _POSIX and name != "punct" and (source.oniguruma or name in ("alnum", "ascii")):
        return _POSIX[name][0]
    # Left to guess, `regex` would take some names for a block's.
    meanings = []
    if name in ("blank", "graph", "print", "xdigit"):
        raise source.unsupported("the property", written)
    if re.fullmatch("[a-z0-9]+", name):
        bare = name if source.oniguruma else name.removeprefix("is")
        meanings = [f"gc={bare}", f"sc={bare}", f"{bare}=yes"]
        if source.oniguruma and name.startswith("in"):
            meanings.append(f"blk={name[2:]}")
    elif not source.oniguruma and re.fullmatch(
        "(gc|generalcategory|scx?|script|scriptextensions)[=:][a-z]+", name
    ):
        meanings = [name]
    for meaning in meanings:
        with suppress(regex.error, ValueError, OverflowError):  # the last two: `inf` and `nan`
            regex.compile(rf"\p{{{meaning}}}")
            return rf"\p{{{meaning}}}"
    raise source.bad(f"unknown property {quote(written)}")


def read_brackets(source: Source, ignore_case: bool) -> str:
    """What follows an opening bracket."""
    if not (ignore_case and source.oniguruma):
        return _negated(*_bracketed(source, ignore_case, 1))
    # Oniguruma adds the other cases once, to the finished set; fancy-regex, to each member.
    members, negated = _bracketed(source, False, 1)
    folded = _negated(_with_other_cases(members), negated)
    longer = [] if negated else [fold for fold in folding.folds_in(members) if len(fold) > 1]
    return f"(?:{'|'.join([folded, *map(folding.any_case, longer)])})" if longer else folded


def _bracketed(source: Source, ignore_case: bool, depth: int) -> tuple[str, bool]:
    if depth > MAX_NESTING:
        raise source.bad(f"brackets nest deeper than the limit of {MAX_NESTING}")
    negated = bool(source.take(r"\^"))
    operators = "&&" if source.oniguruma else "&&|--|~~"
    # A leading `]` is a member. So are leading hyphens, which only Oniguruma lets start a range.
    leading = source.take(r"\](?!-[^\]])" if source.oniguruma else r"-+|\]")
    if not leading and source.peek(r"\]"):
        raise source.unsupported("a range that starts with", "]")
    members = _union(source, operators, ignore_case, depth, leading[0] if leading else "")
    for _ in range(MAX_NESTING):
        if not (operator := source.take(operators)):
            break
        members = f"[{members}{operator[0]}{_union(source, operators, ignore_case, depth)}]"
    source.need(r"\]", f"a bracket has more than the limit of {MAX_NESTING} operators")
    return members, negated


def _union(source: Source, operators: str, ignore_case: bool, depth: int, plain: str = "") -> str:
    plain = escape(plain)
    sets = ""
    while not source.peek(rf"\]|{operators}"):
        if posix := source.take(r"\[:(\^?)(\w*):\]"):
            if posix[2] not in _POSIX:
                raise source.bad(f"unknown class {quote(posix[0])}")
            members = _POSIX[posix[2]][not source.oniguruma]
            sets += _negated(_with_other_cases(members) if ignore_case else members, bool(posix[1]))
        elif source.take(r"\["):
            sets += _negated(*_bracketed(source, ignore_case, depth + 1))
        elif named := read_class(source, ignore_case, in_brackets=True):
            sets += named
        else:
            plain += _range(source)
            continue
        if source.oniguruma and source.peek(r"-[^\]]"):
            raise source.bad("a range cannot start with a class")
    if plain:
        sets += _with_other_cases(f"[{plain}]") if ignore_case else plain
    return f"[{sets}]" if sets else _NOTHING


def _range(source: Source) -> str:
    first = _member(source)
    if not source.take(r"-(?!\]|&&)" if source.oniguruma else r"-(?![\]-])"):
        return escape(first)
    if source.peek(r"\[|\\[dshwDSHW]|\\[pP]\{"):
        raise source.bad("a range cannot end with a class")
    last = _member(source)
    if last < first:
        raise source.bad(f"the range {quote(f'{first}-{last}')} runs backwards")
    return f"{escape(first)}-{escape(last)}"


def _member(source: Source) -> str:
    return "\b" if source.take(r"\\b") else read_character(source)


def _negated(members: str, negated: bool) -> str:
    return f"[^{members}]" if negated else members


def _with_other_cases(members: str) -> str:
    current_budget().compile(_FOLDING_COST)
    return f"[{members}{escape(''.join(map(folding.family, folding.folds_in(members))))}]"
