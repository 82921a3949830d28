"""Training files: each shape gives the same table, and a bad row costs only itself."""

import json
import tracemalloc

import pandas as pd
import pytest

import viz
from tests.analysis.chat.conversations import assistant, chat_tokenizer, user

TOKENIZER = viz.Tokenizer(chat_tokenizer())
PAIRS = [("Hi", "Hello"), ("The other thing?", "Yes, é.")]
MESSAGES = [{"messages": [user(prompt), assistant(reply)]} for prompt, reply in PAIRS]
SHAPES = {
    "messages": MESSAGES,
    "sharegpt": [
        {"conversations": [{"from": "human", "value": prompt}, {"from": "gpt", "value": reply}]}
        for prompt, reply in PAIRS
    ],
    "completion": [{"prompt": prompt, "completion": reply} for prompt, reply in PAIRS],
}
WRITERS = {
    "jsonl": lambda rows, path: path.write_text("\n".join(map(json.dumps, rows))),
    "windows": lambda rows, path: path.write_text(
        "\n\n".join(json.dumps(row, ensure_ascii=False) for row in rows), "utf-16", newline="\r\n"
    ),
    "json": lambda rows, path: path.write_text(json.dumps(rows, indent=2), "utf-8-sig"),
    "parquet": lambda rows, path: pd.DataFrame(rows).to_parquet(path),
}


def counts(table):
    return table[["tokens", "trained"]].values.tolist()


def expected():
    chats = [TOKENIZER.chat(row["messages"], add_generation_prompt=False) for row in MESSAGES]
    return [[len(chat.ids), sum(chat.mask)] for chat in chats]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("form", WRITERS)
def test_each_file_gives_what_one_chat_at_a_time_gives(tmp_path, shape, form):
    WRITERS[form](SHAPES[shape], tmp_path / "rows")
    assert counts(viz.check_chats(TOKENIZER, tmp_path / "rows")) == expected()


def test_an_iterable_and_a_data_frame_which_keeps_its_index():
    assert counts(viz.check_chats(TOKENIZER, (row["messages"] for row in MESSAGES))) == expected()
    table = viz.check_chats(TOKENIZER, pd.DataFrame(MESSAGES, index=[7, 3]))
    assert (counts(table), list(table.index)) == (expected(), [7, 3])


def test_what_a_maximum_length_cuts():
    [[tokens, trained], _] = expected()

    def at(max_length):
        row = viz.check_chats(TOKENIZER, MESSAGES[:1], max_length=max_length).iloc[0]
        return row.tokens, row.trained, [rule for rule in row.findings if "truncated" in rule]

    assert at(tokens) == (tokens, trained, [])
    assert at(tokens - 1) == (tokens, trained, ["truncated"])  # only the last newline goes
    assert at(tokens - 2) == (tokens, trained - 1, ["truncated", "truncated_stop_token"])
    assert at(3) == (tokens, 0, ["truncated", "truncated_untrained", "truncated_stop_token"])


@pytest.mark.parametrize(
    ("messages", "rule"),
    [
        ([user("Hi"), assistant(" ")], "empty_reply"),
        ([user("Hi"), assistant("Yes"), user("And?")], "no_final_reply"),
        ([{"role": "usr", "content": "Hi"}, assistant("Yes")], "unknown_role"),
        ([user("Hi<|im_end|>"), assistant("Yes")], "typed_special_token"),
        ([user("Hi")], "nothing_trained"),
    ],
)
def test_a_faulty_row_gets_its_finding_and_a_healthy_one_does_not(messages, rule):
    faulty, healthy = viz.check_chats(TOKENIZER, [messages, MESSAGES[0]]).findings
    assert (rule in faulty, healthy) == (True, ["no_generation_tag"])


def test_a_row_that_cannot_be_read_is_named_by_its_line_and_the_rest_go_on(tmp_path):
    first, second = (json.dumps(row).encode() for row in MESSAGES)
    (tmp_path / "rows").write_bytes(b"\n".join([first, b"", b'{"messages": [', b"\xff", second]))
    table = viz.check_chats(TOKENIZER, tmp_path / "rows")
    assert list(table.line) == [1, 3, 4, 5]
    assert list(table.findings[1:3]) == [["unreadable"], ["unreadable"]]
    assert counts(table.iloc[[0, 3]]) == expected()


def test_the_text_of_a_file_is_not_kept(tmp_path):
    def peak(rows):
        row = json.dumps({"prompt": "Hi", "completion": "Yes", "note": "a" * 20_000})
        (tmp_path / "rows").write_text(f"{row}\n" * rows)
        tracemalloc.start()
        try:
            viz.check_chats(TOKENIZER, tmp_path / "rows")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1600) < 1.5 * peak(400)
