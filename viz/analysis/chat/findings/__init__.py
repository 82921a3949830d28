"""What is worth knowing about one conversation. A rule is a function that yields findings."""

from viz.analysis.chat.findings import content, media, prefix, tokens
from viz.analysis.chat.findings.finding import ChatFinding
from viz.analysis.chat.result import EncodedChat

_RULES = (
    content.dropped,
    media.dropped_media,
    content.mangled,
    tokens.typed_special_tokens,
    tokens.no_stop_token,
    tokens.double_bos,
    tokens.split_tags,
    prefix.unstable_prefix,
    content.hidden_prompt,
    content.estimated_authors,
)
_SEVERITIES = ("error", "warning", "note")


def findings_of(chat: EncodedChat) -> list[ChatFinding]:
    """Most severe first."""
    found = [finding for rule in _RULES for finding in rule(chat)]
    return sorted(found, key=lambda finding: _SEVERITIES.index(finding.severity))
