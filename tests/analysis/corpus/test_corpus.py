import csv
import io
import json
import random

import pandas as pd
import pytest

from viz.analysis.corpus import MAX_BYTES, Columns, read_corpus, sample_corpus
from viz.analysis.corpus.table import MAX_LINE
from viz.core.errors import TokenizerError
from viz.render.corpus_reading import describe_corpus

ROWS = [
    ["English", "German, Standard"],
    ["Hello, world; again", 'Er sagte "ja"'],
    ["NA", "007"],
    [" two\nlines ", "1.50"],
    ["=1+1", "Grüß dich"],
]
GROUPS = {column[0]: list(column[1:]) for column in zip(*ROWS, strict=True)}


def saved(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def read(data, name="c.csv", text_column=None, group_column=None, header=None):
    """A corpus that has been read once, so that its notes are complete."""
    columns = Columns((text_column,) if text_column else (), group_column, header)
    corpus = read_corpus(data, name, columns)
    list(corpus)
    return corpus


def groups(text, name="c.csv", **columns):
    return read(text.encode(), name, **columns).groups


@pytest.mark.parametrize(
    "data",
    [
        saved(ROWS).encode(),
        saved(ROWS).encode("utf-8-sig"),
        f"```csv\n{saved(ROWS)}```\n".encode(),
        saved(ROWS, delimiter="\t").encode("utf-16"),
        saved(ROWS, delimiter=";").encode(),
        saved(ROWS, lineterminator="\n", quoting=csv.QUOTE_ALL).encode(),
        ("sep=;\r\n" + saved(ROWS, delimiter=";")).encode(),
        saved([[], *ROWS[:2], ["", ""], [" "], *ROWS[2:], ["", ""]]).encode(),
        saved([["Corpus, 2nd draft"], [], *ROWS], delimiter=";").encode(),
        saved([["Title", ""], ["Exported today", ""], ["", ""], *ROWS]).encode(),
        saved([["", "Title"], *(["", *row, "", ""] for row in ROWS)]).encode(),
        saved([[str(i or ""), *row] for i, row in enumerate(ROWS)]).encode(),
        saved([[str(i or "id"), *row] for i, row in enumerate(ROWS)]).encode(),
    ],
)
def test_a_spreadsheets_file_gives_the_clean_result(data):
    assert read_corpus(data, "c.CSV").groups == GROUPS


@pytest.mark.parametrize(("delimiter", "name"), [(",", "c.csv"), (";", "c.csv"), ("\t", "c.tsv")])
def test_any_text_survives_a_table(delimiter, name):
    rng = random.Random(5)
    for _ in range(100):
        header = ["one", "two", "three"][: rng.randint(1, 3)]
        rows = [
            ["".join(rng.choices('a,;"\t|\n é0\u2028', k=rng.randint(0, 5))) + "x" for _ in header]
            for _ in range(rng.randint(1 if header[1:] else 20, 24))
        ]
        expected = {column: [row[i] for row in rows] for i, column in enumerate(header)}
        text = saved([header, *rows], delimiter=delimiter)
        assert groups(text, name) == expected, text


def test_commas_in_every_line_do_not_make_the_header_a_title():
    assert groups("en;de\nYes, sir;Ja\nNo, sir;Nein\n") == {
        "en": ["Yes, sir", "No, sir"],
        "de": ["Ja", "Nein"],
    }


def test_empty_cells_are_skipped_and_noted():
    corpus = read(b"a,b,c\nx,,\nnull,y\n", "c.csv")
    assert corpus.groups == {"a": ["x", "null"], "b": ["y"]}
    assert "'c' has no text" in corpus.notes[-1]
    assert "2 in 'a', 1 in 'b'" in corpus.size_note()[0]


def test_spaces_after_separators_go_only_if_the_header_has_them_too():
    assert groups('a, b\nx, "y, z"\n') == {"a": ["x"], "b": ["y, z"]}
    assert groups("a,b\nx, y\n") == {"a": ["x"], "b": [" y"]}


def test_quotation_marks_are_text_in_a_tsv_that_a_script_wrote():
    text = 'en\tfr\n"Hi," he said\t"Salut"\n5" tall\tgrand\n'
    assert groups(text, "c.tsv") == {"en": ['"Hi," he said', '5" tall'], "fr": ['"Salut"', "grand"]}


def test_one_column_keeps_its_commas_and_names_its_header():
    corpus = read(b"English\nHello, world\nBye\n", "c.csv")
    assert corpus.groups == {"English": ["Hello, world", "Bye"]}
    assert corpus.notes == ["The first line, 'English', was read as the header."]


def test_a_text_column_and_a_group_column():
    text = "n,body,topic\n1,a,x\n2,b,y\n3,c, x\n4,d,\n"
    assert groups(text, text_column="body") == {"body": ["a", "b", "c", "d"]}
    assert groups(text, text_column="body", group_column="topic") == {
        "x": ["a", "c"],
        "y": ["b"],
        "(no group)": ["d"],
    }
    assert groups("body,topic\na,x\n", group_column="topic") == {"x": ["a"]}


def test_usual_column_names_need_no_choosing():
    corpus = read(b"id,Text,lang\n1,a,en\n2,b,EN\n", "c.csv")
    assert corpus.groups == {"en": ["a"], "EN": ["b"]}
    assert corpus.notes == [
        "The text is the column 'Text', grouped by 'lang'.",
        "'en' and 'EN' are spelled differently, so are two groups.",
    ]


def test_plain_text_breaks_only_at_newlines():
    text = '\ufeff a, "b" \r\n\r\nc\u2028d\x0ce\rNA'
    assert groups(text, "notes.txt") == {"notes": [' a, "b" ', "c\u2028d\x0ce", "NA"]}


def test_json_lines_keep_numbers_as_written():
    text = '{"t": {"en": 1.50, "fr": "a\u2028b"}, "tags": []}\n\n{"t": {"fr": true, "en": null}}\n'
    assert groups(text, "c.jsonl", text_column="t.en") == {"t.en": ["1.50"]}
    assert groups(text, "c.jsonl") == {"t.fr": ["a\u2028b", "true"]}
    assert groups('"one"\n{"text": "two", "n": 0}', "c.jsonl") == {"text": ["one", "two"]}


@pytest.mark.parametrize(
    ("data", "name", "columns", "cause"),
    [
        (b"", "c.csv", {}, "no text in it"),
        (b"\n \n", "c.txt", {}, "no text in it"),
        (b"a,b\n", "c.csv", {}, "no text under the header on line 1"),
        ("a\né".encode("cp1252"), "c.csv", {}, "line 2 is not UTF-8"),
        (b"PK\x03\x04", "c.xlsx", {}, "save it as CSV"),
        (b"a,b\n1,2\nx,y,z\n", "c.csv", {}, "line 3 has more cells than the 2"),
        (b'a,b\n1,2\n"open,3\n4,5\n', "c.csv", {}, "line 3 has a quotation mark"),
        (b"a,a\n1,2\n", "c.csv", {}, "names 'a' twice"),
        (b"a,,c\n1,2,3\n", "c.csv", {}, "column 2 has text, but no name"),
        (b"a,b\n1,2\n", "c.csv", {"text_column": "x"}, "no column 'x'; it has 'a', 'b'"),
        (b"a,b,c\nx,y,z\n", "c.csv", {"group_column": "a"}, "needs a text column"),
        (b"a,b\n1,2\n", "c.csv", {"text_column": "a", "group_column": "a"}, "cannot be both"),
        (b"a,b\n1,2\n", "c.txt", {"text_column": "a"}, "plain text"),
        (b'{"text": "a"}\n{"text": \n', "c.jsonl", {}, "line 2 is not JSON"),
        (b'[{"text": "a"},\n{"text"}]', "c.json", {}, "line 2 is not JSON"),
        (b"PAR1 cut off", "c.parquet", {}, "not a Parquet file"),
        (b"ok\n" * 9000 + b"\xe9\n", "c.txt", {}, "line 9001 is not UTF-8"),
        (b'{"a":' * 100_000, "c.jsonl", {}, "Nested too deeply"),
        (b'{"text": "\\ud83d"}', "c.jsonl", {}, "line 1 has a lone surrogate, U.D83D"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, name, columns, cause):
    with pytest.raises(TokenizerError, match=cause):
        read(data, name, **columns)


def test_limits():
    with pytest.raises(TokenizerError, match="limit of 50 MB"):
        read_corpus(bytes(MAX_BYTES + 1), "c.txt")
    before = csv.field_size_limit()
    longest = "a" * MAX_LINE
    assert groups(f"text\n{longest}") == {"text": [longest]}
    assert csv.field_size_limit() == before < MAX_LINE
    for name in ("c.txt", "c.csv"):
        with pytest.raises(TokenizerError, match="limit of 1,000,000"):
            groups(f"text\n{longest}a", name)


def test_the_sample_is_what_its_note_says():
    sample = sample_corpus()
    assert [len(lines) for lines in sample.groups.values()] == [10] * 13
    size = {group: len("".join(lines)) for group, lines in sample.groups.items()}
    assert [size["Code"], size["Numbers"]] == pytest.approx([size["English"]] * 2, rel=0.05)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Sentence", ["1", "2"]),
        ("sentence_id", ["en-1a", "en-1b"]),
        ("URL", ["https://example.org/a", "https://example.org/b"]),
        ("doc", ["doc_1", "doc_2"]),
        ("date", ["2024-01-02", "2024-01-03 10:00"]),
        ("split", ["train"] * 5),
    ],
)
def test_only_the_columns_that_hold_text_are_groups(name, cells):
    rows = [[name, "English", "French"], *([cell, "Good day", "Bon jour"] for cell in cells)]
    corpus = read(saved(rows).encode())
    assert list(corpus.sizes) == ["English", "French"]
    assert f"not text: {name!r}" in corpus.notes[-1]


def test_a_column_named_text_is_the_text_unless_it_numbers_the_rows():
    assert groups("text,source\n1.50,web\n007,book\n") == {"text": ["1.50", "007"]}
    assert groups("text,note\n" + "yes,seen by me\n" * 5) == {"text": ["yes"] * 5}
    assert groups("Text,en\n9,a\n10,b\n") == {"en": ["a", "b"]}


@pytest.mark.parametrize("names", [["Eng.", "Fr."], ["What did you think of the film?", "Why?"]])
def test_a_csv_header_may_hold_abbreviations_and_questions(names):
    corpus = read(saved([names, ["Good", "Bon"]]).encode())
    assert list(corpus.sizes) == names
    assert "was read as the header" in corpus.notes[0]
    assert list(groups("I ran.,Je courais.\nGood,Bon\n")) == ["Column 1", "Column 2"]


def test_any_columns_can_be_chosen_and_id_may_be_indonesian():
    data = b"n,en,id\n1,Good morning,Selamat pagi\n"
    assert list(read(data).sizes) == ["en", "id"]
    assert read_corpus(data, "c.csv", Columns(("id", "n"))).groups == {
        "id": ["Selamat pagi"],
        "n": ["1"],
    }


def test_a_first_row_is_never_lost_without_a_word():
    assert groups("Go.\tVa !\nRun!\tCours !\n", "c.tsv") == {
        "Column 1": ["Go.", "Run!"],
        "Column 2": ["Va !", "Cours !"],
    }
    assert groups("1\tcat\n2\tdog\n", "c.tsv") == {"Column 2": ["cat", "dog"]}
    for name, text in [("c.tsv", "cat\tchat\ndog\tchien\n"), ("c.csv", "cat,chat\ndog,chien\n")]:
        assert "'cat, chat', was read as the header" in read(text.encode(), name).notes[0]
        assert groups(text, name, header=False)["Column 1"] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("text", "name", "numbers"),
    [
        ('Title\n\nen,fr\n"a\nb",c\n\nd,e\n', "c.csv", [4, 4, 7, 7]),
        ("sep=;\nen;fr\na;b\n", "c.csv", [3, 3]),
        ("\na\n\n\nb", "c.txt", [2, 5]),
        ('"a"\n\n"b"\n', "c.jsonl", [1, 3]),
    ],
)
def test_a_lines_number_is_its_line_in_the_file(text, name, numbers):
    assert [line.number for line in read(text.encode(), name)] == numbers


def test_one_json_array():
    assert groups('[\n "a",\n "b"\n]', "c.json") == {"text": ["a", "b"]}
    assert groups('[{"en": "a", "fr": "b"}]', "c.json") == {"en": ["a"], "fr": ["b"]}


BY_LANGUAGE = {"en": ["How are you today?", "Very well"], "fr": ["Comment vas-tu ce matin ?"]}
LONG_ROWS = [[language, line] for language, lines in BY_LANGUAGE.items() for line in lines]


@pytest.mark.parametrize("repeats", [1, 10])
@pytest.mark.parametrize(
    "names",
    ["lang,prompt", "language,utterance", "Language,Translation", "locale,utt", "Sprache,Satz"],
)
def test_a_column_of_languages_gives_the_groups(names, repeats):
    group, text = names.split(",")
    corpus = read(saved([[group, text], *LONG_ROWS * repeats]).encode())
    assert corpus.groups == {name: lines * repeats for name, lines in BY_LANGUAGE.items()}
    assert corpus.notes[-1] == f"The text is the column {text!r}, grouped by {group!r}."


def test_a_table_says_how_it_was_read():
    assert read(b"English,French\nGood day to you,Bonjour tout le monde\n").notes == [
        "Each of these columns is a group: 'English' and 'French'."
    ]
    assert read(b"id,lang,prompt,reply\n1,English (US),Hi,Hello\n").notes == [
        "The text is the column 'prompt', grouped by 'lang'.",
        "Not read, as only one column can be grouped: 'reply'.",
        "Left out as numbers, ids or labels, not text: 'id'.",
    ]
    pairs = "source_lang,target_lang,source,target\n" + "en,fr,Good day to you,Bonjour à tous\n" * 2
    assert list(groups(pairs)) == ["source", "target"]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records"])
def test_json_as_pandas_writes_it(orient, indent):
    table = {"en": ["Good day", "Bye now"], "fr": ["Bon jour", "Au revoir"]}
    assert groups(pd.DataFrame(table).to_json(orient=orient, indent=indent), "c.json") == table
    assert groups(json.dumps(table, indent=indent), "c.json") == table


def test_one_json_object_may_be_one_row():
    assert groups('{"t": {"en": "a", "fr": "b"}}', "c.jsonl") == {"t.en": ["a"], "t.fr": ["b"]}
    assert groups('{\n"text": "a"\n}', "c.json") == {"text": ["a"]}


def test_parquet_without_its_index_and_with_a_damaged_name():
    data = pd.DataFrame({"English": ["a", "b"]}, index=["first row", "last row"]).to_parquet()
    assert read(data, "c.parquet").groups == {"English": ["a", "b"]}
    with pytest.raises(TokenizerError, match="damaged"):
        read(data.replace(b"English", b"Engl\xffsh"), "c.parquet")


def joined(files):
    listing = json.dumps([{"name": name, "size": len(data)} for name, data in files.items()])
    return f"tokentrace: several files\n{listing}\n".encode() + b"".join(files.values())


def test_several_uploaded_files_are_a_group_each():
    data = joined({"en.txt": b"one\ntwo\n", "fr.txt": "un".encode("utf-16"), "README": b"About"})
    corpus = read(data, "en.txt and 2 more files")
    assert corpus.groups == {"en": ["one", "two"], "fr": ["un"]}
    assert "line breaks" in corpus.line_break_note()[0]
    assert read(b"text\none\ntwo\n").line_break_note() == []


def test_one_group_can_be_read_alone():
    data = saved([["lang", "prompt"], *LONG_ROWS]).encode()
    french = Columns(only_group="fr")
    assert read_corpus(data, "c.csv", french).groups == {"fr": BY_LANGUAGE["fr"]}
    reading = describe_corpus(data, "c.csv", french)
    assert (reading["groups"], reading["characters"]) == (["en", "fr"], 25)
    assert reading["notes"][-1] == "Only the group 'fr' is read."
    reading = describe_corpus(data, "c.csv", Columns(only_group="de"))
    assert reading["error"] == "the corpus has no group 'de'; it has 'en' and 'fr'"
    assert (reading["groups"], reading["groupColumn"]) == (["en", "fr"], "lang")
