from viz import loading
from viz.render.decoded_ids import checked_ids, decoded_ids

QUARK = loading.load("quark-0.5m").pipeline


def decoded(ids):
    return decoded_ids(QUARK, str(ids))


def test_a_character_is_held_back_where_naive_decoding_prints_replacements():
    view = decoded(QUARK.encode("a😀"))
    assert [
        (step["outcome"], step["released"], step["alone"], step["held"], step["pending"])
        for step in view["steps"]
    ] == [
        ("released", "a", "a", 0, ""),
        ("incomplete", "", "\ufffd", 1, "F0"),
        ("incomplete", "", "\ufffd", 2, "F0 9F"),
        ("incomplete", "", "\ufffd", 3, "F0 9F 98"),
        ("completed", "😀", "\ufffd", 0, ""),
    ]
    assert view["steps"][1]["needed"] == 4


def test_a_stray_byte_and_an_unknown_id():
    steps = decoded([QUARK.encode("😀")[-1], 99999, *QUARK.encode("a")])["steps"]
    assert [step["outcome"] for step in steps] == ["invalid", "unknown", "released"]
    assert steps[-1]["released"] == "\ufffda"


def test_ids_that_the_tokenizer_would_not_make_are_shown_in_place():
    same = QUARK.encode("1 2 ")[:-1] * 200
    ids = [*same, *QUARK.encode(" t"), *QUARK.encode("he"), *same]
    view = checked_ids(QUARK, {}, str(ids), QUARK.trace(""))
    assert not view["withText"]
    [difference] = view["differences"]
    assert (difference["start"], difference["end"]) == (len(same), len(same) + 2)
    assert [token["text"] for token in difference["expected"]] == [" the"]


def test_labels_show_as_stretches_of_the_text():
    trace = QUARK.trace("The other thing")
    labels = [-100, *trace.ids[1:]]
    view = checked_ids(QUARK, {}, str(labels), trace, [0, 0, 0, 1, 1])
    assert [tuple(each.values()) for each in view["labels"]["stretches"]] == [
        ("The", False, False),
        (" other", True, True),
        (" thing", True, False),
    ]
    assert (view["differences"], view["labels"]["agree"]) == ([], False)
