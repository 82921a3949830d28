"""Findings that hold for any conversation, from trying a tokenizer's templates on samples."""

from collections.abc import Iterator
from dataclasses import replace

from viz.analysis.chat.build import encode_chat
from viz.analysis.chat.findings.places import template_place
from viz.analysis.chat.request import Request
from viz.analysis.chat.sandbox.protocol import TemplateError
from viz.analysis.chat.templates import ChatTemplate
from viz.analysis.chat.tokenizer import ChatTokenizer
from viz.analysis.finding import Finding
from viz.core.errors import TokenizerError
from viz.core.pipeline import Pipeline
from viz.loading.model_settings import ModelSettings
from viz.workers import Failed

_MAX_TEMPLATES = 4
_TURNS = [
    {"role": "user", "content": "What is the capital of France?"},
    {"role": "assistant", "content": "Paris."},
    {"role": "user", "content": "And of Peru?"},
]
_SYSTEM = {"role": "system", "content": "Be brief."}
_TOOL = {
    "type": "function",
    "function": {
        "name": "capital",
        "description": "Look up a capital.",
        "parameters": {
            "type": "object",
            "properties": {"country": {"type": "string", "description": "Its name."}},
            "required": ["country"],
        },
    },
}


def template_findings(pipeline: Pipeline, settings: ModelSettings) -> list[Finding]:
    """Each fault once, with the template's text for a sample as its example."""
    found: dict[tuple[str, str, str], Finding] = {}
    for name, source in list(settings.chat_templates.items())[:_MAX_TEMPLATES]:
        for finding in _try_template(ChatTokenizer(pipeline, settings), ChatTemplate(source, name)):
            if name != "default":
                finding = replace(finding, place=f"{finding.place} ({name})")
            found.setdefault((finding.rule, finding.severity, finding.title), finding)
    return list(found.values())


def _try_template(tokenizer: ChatTokenizer, template: ChatTemplate) -> Iterator[Finding]:
    tools = [_TOOL] if template.name == "tool_use" else None
    for messages in (_TURNS, [_SYSTEM, *_TURNS]):
        try:
            chat = encode_chat(tokenizer, template, Request(messages, tools))
            findings = chat.findings
        except Failed:  # not the template's fault
            raise
        except TokenizerError as error:
            # A template may refuse a system message, and a named one may need more than we give.
            if messages is _TURNS and template.name in ("default", "tool_use"):
                yield _failure(error)
            return
        for finding in findings:
            if messages is _TURNS or finding.rule in ("dropped", "unstable_prefix"):
                yield replace(
                    finding,
                    message=f"In a sample conversation: {finding.message}"
                    if finding.rule in ("dropped", "unstable_prefix", "no_stop_token")
                    else finding.message,
                    place=template_place(finding.line),
                    example=chat.text,
                )


def _failure(error: TokenizerError) -> Finding:
    line, reason = (error.line, error.reason) if isinstance(error, TemplateError) else (None, error)
    refused = isinstance(error, TemplateError) and error.cause == "refusal"
    return Finding(
        rule="template_error",
        severity="warning" if refused else "error",
        title=f"The chat template {'refuses' if refused else 'fails on'} a plain conversation",
        message=f"A question, a reply and another question give: {reason}",
        place=template_place(line),
        fix="Open the template on the Chat page, which shows the line.",
        line=line,
    )
