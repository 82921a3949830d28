"""Who wrote each character, whatever the template does to it."""

import pytest

from tests.analysis.chat.conversations import (
    TOOL,
    assistant,
    call,
    chat_tokenizer,
    user,
    written_by,
)
from viz.analysis.chat import build_chat

TOKENIZER = chat_tokenizer()


def bracketed(template, messages, **more):
    """The text, with what the template did not write in ‹ ›."""
    chat = build_chat(TOKENIZER, messages, template=template, **more)
    assert chat.rendering.exact
    texts = [(part.author, chat.text[slice(*part.span)]) for part in chat.parts]
    return "".join(text if author == "template" else f"‹{text}›" for author, text in texts)


@pytest.mark.parametrize(
    ("expression", "content", "expected"),
    [
        ("m.role + ':' + c + 'user'", "user", "user:‹user›user"),
        ("'a' ~ c ~ 1", "a", "a‹a›1"),
        ("(' a ' + c) | trim", "a ", "a ‹a›"),
        ("(c + 'ab').strip('a')", "aab", "‹b›ab"),
        ("('  ' + c + ' ').lstrip().rstrip()", " a ", "‹a›"),
        ("('a|' + c).split('|')[-1]", "a", "‹a›"),
        ("(c + '|a').rsplit('|', 1) | join('a')", "a|a", "‹a|a›aa"),
        ("'-'.join((c + ' a').split())", "a  a", "‹a›-‹a›-a"),
        ("(c + 'a').partition('-') | reverse | join", "b-a", "‹a›a‹-b›"),
        ("(c + '\\na').splitlines() | last", "a", "a"),
        ("c.replace('b', 'aa')", "aba", "‹a›aa‹a›"),
        ("'a X a' | replace('X', c)", "a", "a ‹a› a"),
        ("('aa' + c)[1:3]", "aa", "a‹a›"),
        ("(c + 'x')[::-1]", "ab", "x‹ba›"),
        ("(c + 'a') | list | join('.')", "a", "‹a›.a"),
        ("(c + 'a') | upper", "ßa", "‹SSA›A"),
        ("(c + ' a').title()", "a", "‹A› A"),
        ("(c + '-') * 2", "-", "‹-›-‹-›-"),
        ("'a{1}a{0}'.format('a', c)", "a", "a‹a›aa"),
        ("'{x:>3}'.format(x=c)", "a", "  ‹a›"),
        ("'a%sa%d' % (c, 3)", "a", "a‹a›a3"),
        ("'a%s' | format(c)", "a", "a‹a›"),
        ("c | indent(2)", "a\n b", "‹a\n›  ‹ b›"),
        ("c.center(5, '*')", "a", "**‹a›**"),
        ("c | tojson", 'a"\n', '"‹a\\"\\n›"'),
        ("c | tojson(ensure_ascii=true)", "é😀", '"‹\\u00e9\\ud83d\\ude00›"'),
        ("m | tojson", "user", '{"role": "user", "content": "‹user›"}'),
        ("m | tojson(sort_keys=true)", "role", '{"content": "‹role›", "role": "user"}'),
        ("['a', c]", "a'\"", "['a', '‹a\\'\"›']"),
        ("'<' + c | safe + '>'", "<", "&lt;‹<›&gt;"),
        ("c | e", "<", "‹&lt;›"),
        ("[c, ' a'] | map('trim') | join", " a", "‹a›a"),
        ("{'k': c}.get('k') | default('a') | string", "a", "‹a›"),
    ],
)
def test_expressions(expression, content, expected):
    template = "{% set m = messages[0] %}{% set c = m.content %}{{ " + expression + " }}"
    assert bracketed(template, [user(content)]) == expected


def test_macros_blocks_and_namespaces():
    template = (
        "{% macro say(x) %}a{{ x }}{{ caller() }}{% endmacro %}{% set ns = namespace(all='') %}"
        "{% set block %}{% call say(messages[0].content) %}a{% endcall %}{% endset %}"
        "{% set ns.all = block + 'a' %}"
        "{% generation %}{% filter upper %}{{ ns.all }}{% endfilter %}{% endgeneration %}"
    )
    assert bracketed(template, [user("a")]) == "A‹A›AA"


def test_messages_that_repeat_each_other_or_change_places():
    template = "{% for m in messages | reverse %}{{ m.content }}{% endfor %}same"
    chat = build_chat(TOKENIZER, [user("same"), assistant("same"), user("same")], template=template)
    assert [(part.span, part.message) for part in chat.parts] == [
        ((0, 4), 2),
        ((4, 8), 1),
        ((8, 12), 0),
        ((12, 16), None),
    ]


def test_arguments_of_every_type_belong_to_their_message():
    template = (
        "{% set given = messages[0].tool_calls[0].function.arguments %}{{ given | tojson }}"
        "{% for key, value in given.items() %} {{ key }}={{ value }}"
        "{{ '!' if value is none or value is true }}{% endfor %}"
    )
    arguments = {"a": 1, "b": True, "c": None, "d": [0.5]}
    assert bracketed(template, [assistant("", tool_calls=[call(arguments)])]) == (
        '‹{"a": 1, "b": true, "c": null, "d": [0.5]}› ‹a›=‹1› ‹b›=‹True›! ‹c›=‹None›! ‹d›=‹[0.5]›'
    )


def test_the_account_counts_messages_tools_and_variables_apart():
    template = "{{ tools[0].function.name }}<|im_end|>{{ note }}<|im_end|>{{ messages[1].content }}"
    messages = [user("gone"), user("The other thing")]
    chat = build_chat(TOKENIZER, messages, tools=[TOOL], template=template, variables={"note": "a"})
    account = chat.account
    assert (account.messages, account.variables, account.template) == ([0, 5], 1, 2)
    assert account.tools == len(TOKENIZER.pipeline.trace("weather").ids)
    assert written_by(chat, 1) == ["The other thing"]


def test_a_token_with_two_authors_is_counted_once_as_the_users():
    chat = build_chat(TOKENIZER, [user("the")], template="a {{ messages[0].content }}")
    assert chat.trace.tokens == ["a", "Ġthe"]
    assert (chat.account.own, chat.account.template) == (1, 1)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_template_text_knows_its_line(newline):
    template = (
        "{% set late = 'one\\n' %}\n{# two #}\nthree\nfour {{ late }}\n"
        "  {%- if true -%}\n\n  {{ 'seven\neight' +\n'nine' }}{{ bos_token }}{% endif %}"
    )
    chat = build_chat(TOKENIZER, [user("")], template=template.replace("\n", newline))
    assert [(chat.text[slice(*part.span)], part.line) for part in chat.parts] == [
        ("three\n", 3),
        ("four ", 4),
        ("one\n", 1),
        ("seven\n", 7),
        ("eight", 8),
        ("nine<|im_start|>", 9),
    ]


def test_what_cannot_be_followed_keeps_the_exact_text_and_says_so():
    template = "{{ messages[0].content }} {{ 'yes' if tools[0].x is sameas tools[0].y }}"
    chat = build_chat(TOKENIZER, [user("Hi")], tools=[{"x": 1, "y": 1}], template=template)
    assert (chat.text, written_by(chat, 0)) == ("Hi yes", ["Hi"])
    assert "estimated_authors" in [finding.rule for finding in chat.findings]


def test_authors_are_estimated_through_bytes():
    template = "<{{ messages[0].content.encode().decode() }}>"
    assert written_by(build_chat(TOKENIZER, [user("Hi")], template=template), 0) == ["Hi"]


def test_variables_are_those_that_the_caller_may_set():
    template = (
        "{% if enable_thinking is not defined %}{% set enable_thinking = true %}{% endif %}\n"
        "{% set own = 1 %}{% macro f(x) %}{{ x is defined }}{% endmacro %}\n"
        "{{ own }}{{ date | default('today') }}{% if brief %}{{ f(1) }}{% endif %}"
    )
    chat = build_chat(TOKENIZER, [user("")], template=template)
    assert chat.rendering.variables == [("enable_thinking", True), ("date", False), ("brief", True)]
