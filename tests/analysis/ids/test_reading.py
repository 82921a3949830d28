import numpy as np
import pytest

from viz import TokenizerError
from viz.analysis.ids import read_ids

VLLM = (
    "INFO 03-01 10:00:00 [logger.py:39] Received request 7: prompt: 'see [2]', params: "
    "SamplingParams(n=1, stop_token_ids=[9], bad_words=[]), prompt_token_ids: [5, 17, 40], x: None."
)


@pytest.mark.parametrize(
    "given",
    [
        "5 17 40",
        "\ufeff[5, 17,\n 40,]\r\n",
        "```\n5;17;40\n```",
        "tensor([[ 5, 17, 40]], device='cuda:0')",
        "array([ 5 17 40], dtype=int32)",
        "[np.int64(5), np.int64(17), np.int64(40)]",
        "<tf.Tensor: shape=(1, 3), dtype=int32, numpy=array([[ 5, 17, 40]], dtype=int32)>",
        "{'input_ids': [5, 17, 40], 'token_type_ids': [0, 0, 0], 'attention_mask': [1, 1, 1]}",
        "{'attention_mask': tensor([[1, 1, 1]]), 'input_ids': tensor([[5, 17, 40]])}",
        '{"count":3,"max_model_len":4096,"tokens":[5,17,40]}',
        "[2026-03-01 10:00:00] got [5, 17, 40]",
        VLLM,
        "     5 -> 'a'\n    17 -> ' 12'\n    40 -> '\n'",
        "prompt tokens: [ 'a':5, ':':17, ' b':40 ]",
        (5, 17, 40),
        iter([5, 17, 40]),
        np.array([[5, 17, 40]]),
        {"input_ids": np.array([5, 17, 40]), "attention_mask": [1, 1, 1]},
    ],
    ids=range(18),
)
def test_ids_as_people_hold_them(given):
    assert read_ids(given) == ([5, 17, 40], None)


def test_labels():
    assert read_ids("{'input_ids': [5, 17], 'labels': [-100, 17]}") == ([5, 17], [-100, 17])
    assert read_ids("labels=tensor([-100, 17])") == ([-100, 17], [-100, 17])
    assert read_ids([-100, 17]) == ([-100, 17], [-100, 17])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("5, seven", "'seven' is not an id"),
        ("[1.5, 2]", "'1.5' is not an id"),
        ("tensor([5, 6,  ..., 9])", "middle left out"),
        ("{'input_ids': [[1, 2], [3, 4]]}", "batch of 2 rows"),
        ([[1, 2], [3, 4]], "batch of 2 rows"),
        ("a [1, 2] b [3, 4]", "2 lists"),
        ({"input_ids": [1, 2], "labels": [1]}, "2 ids but 1 labels"),
        ({"text": "a"}, "no input_ids"),
        (["a"], "whole numbers"),
        (None, "whole numbers"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(given, words):
    with pytest.raises(TokenizerError, match=words):
        read_ids(given)
