"""Whatever a template's run raised, as an error that names its cause and its line."""

import re
import traceback

from jinja2 import TemplateSyntaxError

from viz.analysis.chat.sandbox import limits
from viz.analysis.chat.sandbox.environment import Raised
from viz.analysis.chat.sandbox.protocol import MAX_MEMORY, TemplateError

_LONGEST_REASON = 500
# Such as {{ .Prompt }}, {{- if .System }} and {{ range $i, $_ := .Messages }}.
_GO = re.compile(r"\{\{-?\s*(?:(?:if|range|with)\s+)?(?:\.[A-Z]|\$\w)")
_IS_GO = (
    "this is a Go template, as Ollama uses, and only Jinja is read. The model's Jinja template is "
    "in its GGUF file, or in its folder on the Hub"
)


def explain(error: BaseException, source: str) -> TemplateError:
    line = _line_of(error)
    match error:
        case TemplateSyntaxError() if _GO.search(source):
            return TemplateError(_IS_GO, None, "syntax")
        case TemplateSyntaxError():
            return TemplateError(_one_line(error.message or ""), error.lineno, "syntax")
        case SyntaxError():  # in the Python that Jinja made of it
            return TemplateError(error.msg, None, "syntax")
        case MemoryError():
            reason = f"it needs more than the limit of {MAX_MEMORY // 2**20} MB of memory"
            return TemplateError(reason, line, "limit")
        case RecursionError():
            reason = "it calls itself or nests past the limit on depth"
            return TemplateError(reason, line, "limit")
        case limits.PastLimit():
            return TemplateError(str(error), line, "limit")
    reason = _one_line(str(error)) or type(error).__name__
    return TemplateError(reason, line, "refusal" if isinstance(error, Raised) else "fault")


def _one_line(reason: str) -> str:
    return " ".join(reason[:_LONGEST_REASON].encode(errors="replace").decode().split())


def _line_of(error: BaseException) -> int | None:
    """The innermost line of the template that was running."""
    line = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        # Jinja renumbers the frames of an `Exception`, and leaves the others in its own code.
        if template := frame.f_globals.get("__jinja_template__"):
            line = template.get_corresponding_lineno(number)
        elif frame.f_code.co_filename == "<template>":
            line = number
    return line
