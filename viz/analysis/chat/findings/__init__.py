"""What is worth knowing about one conversation. A rule is a function that yields findings."""

from viz.analysis.chat.findings import content, prefix, request, template, tokens, training
from viz.analysis.chat.mask import Mask
from viz.analysis.chat.result import EncodedChat
from viz.analysis.finding import SEVERITIES, Finding

_RULES = (
    request.extra_header,
    content.dropped,
    content.dropped_media,
    content.mangled,
    request.null_content,
    tokens.typed_special_tokens,
    tokens.no_stop_token,
    tokens.double_bos,
    tokens.stray_space,
    tokens.auto_tokenizer_differs,
    tokens.split_tags,
    template.indentation,
    prefix.unstable_prefix,
    request.unused_variables,
    template.hidden_prompt,
    template.taken_from_json,
    template.estimated_authors,
    request.converted,
)


def findings_of(chat: EncodedChat, mask: Mask) -> list[Finding]:
    """Most severe first."""
    found = [finding for rule in _RULES for finding in rule(chat)]
    found += request.of_messages(chat.request, chat.template)
    if chat.request.is_for_training:
        found += training.of_mask(chat, mask)
    return sorted(found, key=lambda finding: SEVERITIES.index(finding.severity))
