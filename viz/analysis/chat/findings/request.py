"""Messages and settings that do not do what their author meant."""

from collections.abc import Iterator

from viz.analysis.chat.conversation import USUAL_ROLES, Message
from viz.analysis.chat.findings.places import numbered
from viz.analysis.chat.request import Request
from viz.analysis.chat.result import EncodedChat
from viz.analysis.chat.templates import ChatTemplate
from viz.analysis.chat.variations import usual_role_for
from viz.analysis.finding import Finding
from viz.analysis.shared_start import shared_start
from viz.analysis.wording import listed
from viz.core.errors import quote

# Arguments of `apply_chat_template` that say what to do with the ids.
_FOR_TRANSFORMERS = {
    *("max_length", "truncation", "padding", "tokenize", "tokenizer_kwargs"),
    *("return_tensors", "return_dict", "return_assistant_tokens_mask"),
}


def of_messages(request: Request, template: ChatTemplate) -> Iterator[Finding]:
    """These need no text, so they hold even where the template refuses the conversation."""
    messages = request.messages
    finished = messages[:-1] if request.continues else messages
    if empty := [index for index, message in enumerate(finished) if _is_empty_reply(message)]:
        yield Finding(
            rule="empty_reply",
            severity="warning",
            title="An empty reply",
            message=f"The assistant says nothing in {numbered(empty)}, which teaches or shows the "
            "model to stop at once.",
            place=f"messages[{empty[0]}]",
            fix="Write the reply, or remove the message.",
            messages=tuple(empty),
        )
    if unknown := [at for at, each in enumerate(messages) if _is_unknown(each["role"], template)]:
        role = messages[unknown[0]]["role"]
        yield Finding(
            rule="unknown_role",
            severity="warning",
            title="An unknown role",
            message=f"The template never names the role {quote(role)} of {numbered(unknown[:1])}, "
            "so the model is unlikely to have met it.",
            place=f"messages[{unknown[0]}]",
            fix=f"Use a role that it knows, such as {quote(usual_role_for(role))}.",
            messages=tuple(unknown),
        )
    last = len(messages) - 1
    is_finished = not request.add_generation_prompt and not request.continues
    if is_finished and usual_role_for(messages[last]["role"]) != "assistant":
        yield Finding(
            rule="no_final_reply",
            severity="warning",
            title="No final reply",
            message=f"The conversation ends with a {quote(messages[last]['role'])} message. "
            "Nothing answers it, and no generation prompt asks for an answer.",
            place=f"messages[{last}]",
            fix="For training, add the reply or remove that message.",
            messages=(last,),
        )


def _is_empty_reply(message: Message) -> bool:
    if message["role"] != "assistant" or message.get("tool_calls") or message.get("function_call"):
        return False
    content = message.get("content")
    return not (content.strip() if isinstance(content, str) else content)


def _is_unknown(role: str, template: ChatTemplate) -> bool:
    if role in USUAL_ROLES or (template.stand_in and role == "developer"):
        return False
    return f'"{role}"' not in template.source and f"'{role}'" not in template.source


def extra_header(chat: EncodedChat) -> Iterator[Finding]:
    for _, without in chat.variations("no_prompt"):
        start = shared_start(chat.text, without)
        if start < len(chat.text):
            yield Finding(
                rule="extra_header",
                severity="warning",
                title="A second, empty reply is started",
                message="The conversation ends with the assistant's reply, and the generation "
                f"prompt then adds {quote(chat.text[start:])}. A training row has none.",
                place="add_generation_prompt",
                fix="Turn the generation prompt off.",
                spans=((start, len(chat.text)),),
                line=chat.line_at(len(chat.text) - 1),
            )


def null_content(chat: EncodedChat) -> Iterator[Finding]:
    for variation, text in chat.variations("nulls"):
        if text.count("None") > chat.text.count("None"):
            indexes = [at for at, each in enumerate(chat.messages) if each != variation.added[at]]
            yield Finding(
                rule="null_content",
                severity="warning",
                title="Other servers print None for a null content",
                message=f"Transformers leaves out the null content of {numbered(indexes)}, as "
                "here. Where it is passed on, this template writes 'None' into the prompt.",
                place=f"messages[{indexes[0]}]",
                fix="Give an empty string as the content.",
                messages=tuple(indexes),
            )


def unused_variables(chat: EncodedChat) -> Iterator[Finding]:
    read, request = chat.rendering.names, chat.request
    unread = [name for name in request.variables if name not in read]
    unread = [name for name in unread if name != "continue_final_message"]
    if unread:
        for_ids = not _FOR_TRANSFORMERS.isdisjoint(unread)
        yield Finding(
            rule="unused_variable",
            severity="note",
            title="A setting had no effect",
            message=f"The template does not read {listed([*map(quote, unread)])}."
            + " A chat's ids are never cut or padded here." * for_ids,
            place=str(unread[0]),
            fix="Leave it out, or check its spelling against the template.",
        )
    settable = {variable.name for variable in chat.rendering.variables} - request.variables.keys()
    if misplaced := [key for key in request.other_keys if key in settable]:
        yield Finding(
            rule="unused_variable",
            severity="note",
            title="A key of the request does not reach the template",
            message=f"The template reads {listed([*map(quote, misplaced)])}, but servers do not "
            "pass it on from the top level of a request.",
            place=misplaced[0],
            fix="Put it under chat_template_kwargs.",
        )


def converted(chat: EncodedChat) -> Iterator[Finding]:
    if conversions := chat.request.conversions:
        yield Finding(
            rule="converted",
            severity="note",
            title="The messages were converted for this template",
            message=f"It cannot take them as they are, so {listed(conversions)}.",
            place="messages",
            fix="Servers do the same. A training script does not, so convert the messages first.",
        )
