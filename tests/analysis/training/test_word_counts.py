import pytest

from viz.analysis.training.word_counts import read_word_counts
from viz.core.errors import TokenizerError


@pytest.mark.parametrize(
    "text",
    [
        "hug 10\npug 1200",
        "\r\n  hug\t10\r\n\r\npug\xa01200 \r\n",
        "hug 10, pug 1,200",
        "hug: 10; pug = 1200",
        "hug,10.0\npug,1200.0",
        "hug 4 pug 1200 hug 6",
        "hug: 4\npug 1200\nhug, 6",
        "hug 10\n'pug': 1200",
        "word,count\nhug,10\npug,1200\n,",
        "term,frequency\nhug,10\npug,1200",
        "Search term\tTotal count\nhug\t10\npug\t1200",
        "token n\nhug 10\npug 1200",
        'Word;Frequency\n"hug";"10"\npug;"1,200";;',
        '{\n  "hug": 10,\n  "p\\u0075g": 1200\n}',
        "{'hug': 10, 'pug': 1200}",
        "Counter({'hug': 10, 'pug': 1200})",
        "counts = collections.Counter({'hug': 10,\n         'pug': 1200})\n",
        "defaultdict(<class 'int'>, {'hug': 10, 'pug': 1200})",
        "OrderedDict([('hug', 10), ('pug', 1200)])",
        '("hug", 10), ("pug", 1200)',
    ],
)
def test_word_counts_as_people_write_them(text):
    assert list(read_word_counts(text).items()) == [("hug", 10), ("pug", 1200)]


def test_each_line_may_have_its_own_style():
    assert read_word_counts("hug: 10\npug 5\npun, 12") == {"hug": 10, "pug": 5, "pun": 12}


@pytest.mark.parametrize("line", ["pug;1 200", "pug;1.000"])
def test_a_spreadsheets_thousands_are_not_misread(line):
    with pytest.raises(TokenizerError, match="line 2"):
        read_word_counts(f"hug;10\n{line}")


def test_word_counts_keep_awkward_words():
    lines = {
        ", 3": ",",
        ": 3": ":",
        "2024 3": "2024",
        "it's 3": "it's",
        "(a) 3": "(a)",
        '" the" 3': " the",
        '"say ""hi""",3': 'say "hi"',
        "1,000 3": "1,000",
        "12:30 3": "12:30",
        '"said," 3': "said,",
        "note:\t3": "note:",
    }
    assert read_word_counts("\n".join(lines)) == dict.fromkeys(lines.values(), 3)


@pytest.mark.parametrize(
    "line", ["pug", "pug 1.5", "pug -2", "10 pug", "two words 3", "pug 1 200", "1,pug,5", "a,count"]
)
def test_a_bad_word_count_names_its_line(line):
    with pytest.raises(TokenizerError, match="line 2: expected a word and a whole number"):
        read_word_counts(f"hug 10\n{line}")


def test_a_first_line_of_running_text_is_no_header():
    with pytest.raises(TokenizerError, match="line 1"):
        read_word_counts("The baker walked\nhug 10")
