"""Conversations and tokenizers that the chat tests share."""

import json
from functools import cache

from viz import loading
from viz.loading.model_settings import ModelSettings

CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def user(content):
    return {"role": "user", "content": content}


def assistant(content, **more):
    return {"role": "assistant", "content": content, **more}


def system(content):
    return {"role": "system", "content": content}


def call(arguments):
    function = {"name": "weather", "arguments": arguments}
    return {"id": "abcdefghi", "type": "function", "function": function}


def parts(*texts):
    return [{"type": "text", "text": text} for text in texts]


TOOL = {
    "type": "function",
    "function": {
        "name": "weather",
        "description": 'The "weather" in a <city>.\nIn °C.',
        "parameters": {
            "type": "object",
            "properties": {
                "city": {"type": "string", "description": "Its name", "enum": ["Paris", "Köln"]},
                "days": {"type": "integer", "description": "How many", "default": 1},
                "hourly": {"type": "boolean", "description": "By the hour", "nullable": True},
            },
            "required": ["city"],
            "additionalProperties": False,
        },
    },
}
ARGUMENTS = {"city": 'Kö"ln', "days": 2, "hourly": True, "unit": None, "at": [1.0, {"a": False}]}
RESULT = {"role": "tool", "name": "weather", "tool_call_id": "abcdefghi", "content": '{"°C": 3}'}

# The arguments of `apply_chat_template`.
CONVERSATIONS = {
    "question": {"messages": [user("What is the capital of France?")]},
    "turns": {
        "messages": [system("Be brief."), user(" user\n"), assistant("user"), user("user 😀")],
    },
    "training": {
        "messages": [user("Hi"), assistant("<think>\nHm.\n</think>\n\nHello ")],
        "add_generation_prompt": False,
    },
    "reasoning": {
        "messages": [user("1+1?"), assistant("2", reasoning_content="Add."), user("Sure?")],
        "enable_thinking": False,
    },
    "tools": {
        "messages": [user("Cold?"), assistant("", tool_calls=[call(ARGUMENTS)]), RESULT],
        "tools": [TOOL],
    },
    "string arguments": {
        "messages": [
            system("Use tools."),
            user("Cold?"),
            assistant(None, tool_calls=[call(json.dumps(ARGUMENTS))], reasoning="Look."),
            RESULT,
            assistant("Yes."),
            user("Thanks"),
        ],
        "tools": [TOOL],
        "enable_thinking": True,
    },
    "parts": {"messages": [user(parts("One.", "It's two.")), assistant(parts("3")), user("4")]},
    "documents": {
        "messages": [user("Who?"), assistant("It was ")],
        "documents": [{"title": "Moon", "text": "Armstrong walked there."}],
        "add_generation_prompt": False,
        "continue_final_message": True,
    },
}


@cache
def _bundled():
    return loading.load("quark-0.5m").pipeline.document


def chat_tokenizer(template=CHATML, special=("<|im_start|>", "<|im_end|>"), stops=(), **entries):
    """A bundled tokenizer with a template, and with the last of `special` as its EOS."""
    flags = dict.fromkeys(["normalized", "single_word", "lstrip", "rstrip"], False)
    added = [{"id": 0, "content": token, "special": True, **flags} for token in special]
    document = _bundled() | {"added_tokens": _bundled()["added_tokens"] + added, **entries}
    settings = ModelSettings(
        roles={"bos": special[0], "eos": special[-1]},
        chat_templates=template if isinstance(template, dict) else {"default": template},
        stop_tokens=stops,
    )
    return loading.Loaded.from_document("chat", document, settings=settings)


def written_by(chat, message):
    return [chat.text[slice(*part.span)] for part in chat.parts if part.message == message]
