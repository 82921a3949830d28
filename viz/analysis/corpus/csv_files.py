"""CSV and TSV files as tables: their header, if they have one, and their rows."""

from collections.abc import Iterator, Sequence
from itertools import islice

from viz.analysis.corpus.columns import is_number, is_usual_name
from viz.analysis.corpus.csv_dialect import find_dialect, table_start
from viz.analysis.corpus.table import CorpusFile, Row, Table, check_width
from viz.core.errors import TokenizerError, quote

_QUESTION_ENDS = tuple("?？؟")
_SENTENCE_ENDS = (*".!。！।።", *_QUESTION_ENDS)
_MOST_WORDS_IN_A_NAME = 5


def read_delimited(file: CorpusFile, usual: str, header: bool | None) -> Table:
    """`header` says whether the first row names the columns; None leaves that to its looks."""
    notes: list[str] = []
    dialect = find_dialect(file, usual, notes)
    sample = dialect.sample(file, strict=True)
    if not sample:
        raise TokenizerError("there is no text in it")
    start = table_start(sample)
    first_line, first = sample[start]
    body = [cells for _, cells in sample[start + 1 :]]
    if header is None:
        header = start > 0 or not _looks_like_data(first, body, usual)

    if header:
        if not body:
            raise TokenizerError(f"there is no text under the header on line {first_line}")
        names = _names(first, first_line)
        start += 1
        if start > 1:
            notes.append(f"Line {first_line} is the header; what is above it was read as a title.")
        elif _could_be_text(names, body, usual):
            listed = quote(", ".join(name for name in names if name))
            notes.append(f"The first line, {listed}, was read as the header.")
    else:
        start = 0
        width = max(len(cells) for _, cells in sample)
        names = [f"Column {number}" for number in range(1, width + 1)]
        notes.append("The first line was read as text, not as a header.")
    check_width(len(names))

    kept = [index for index, name in enumerate(names) if name]
    must_be_empty = [index for index, name in enumerate(names) if not name]
    if not names[0] and all(cells[0].isdecimal() for cells in body):
        notes.append("The first column, which has no name, was left out as row numbers.")
        must_be_empty.remove(0)

    def rows() -> Iterator[Row]:
        for line, cells in islice(dialect.rows(file), start, None):
            if any(map(str.strip, cells[len(names) :])):
                raise TokenizerError(
                    f"line {line} has more cells than the {len(names)} that the header on line "
                    f"{first_line} names; name every column, delete any title above the header, "
                    "and put text that holds the separator in quotation marks"
                )
            cells = [*cells, *[""] * (len(names) - len(cells))]
            for index in must_be_empty:
                if cells[index].strip():
                    raise TokenizerError(
                        f"column {index + 1} has text, but no name in the header "
                        f"on line {first_line}"
                    )
            yield line, [cells[index] for index in kept]

    columns = [names[index] for index in kept]
    return Table(file.name, columns, rows, file.share_read, notes, header=header)


def _names(cells: Sequence[str], line: int) -> list[str]:
    names = [cell.strip() for cell in cells]
    while not names[-1]:
        names.pop()
    check_width(len(names))
    for name in names:
        if name and names.count(name) > 1:
            raise TokenizerError(f"the header on line {line} names {quote(name)} twice")
    return names


def _looks_like_data(first: Sequence[str], body: list[Sequence[str]], usual: str) -> bool:
    """A header has no sentences in it, and no number on top of a column of numbers."""
    cells = [cell.strip() for cell in first]
    if any(map(is_usual_name, cells)):
        return False
    for index, cell in enumerate(cells):
        below = [row[index].strip() for row in body if index < len(row)]
        if is_number(cell) and below and all(map(is_number, below)):
            return True
    is_sentence = _may_be_a_sentence if usual == "\t" else _is_a_statement
    return 2 * sum(map(is_sentence, cells)) >= sum(map(bool, cells))


def _may_be_a_sentence(cell: str) -> bool:
    return cell.endswith(_SENTENCE_ENDS) or len(cell.split()) > _MOST_WORDS_IN_A_NAME


def _is_a_statement(cell: str) -> bool:
    """A CSV nearly always has a header, which may hold `Eng.` or a survey's questions."""
    is_phrase = " " in cell or not cell[-1:].isascii()
    return is_phrase and cell.endswith(_SENTENCE_ENDS) and not cell.endswith(_QUESTION_ENDS)


def _could_be_text(names: list[str], body: list[Sequence[str]], usual: str) -> bool:
    """A TSV often has no header. A CSV's is clear if it is much shorter than the rows under it."""
    if any(map(is_usual_name, names)):
        return False
    if any(map(_may_be_a_sentence, names)):
        return True
    row_size = sum(len(cell) for cells in body for cell in cells) / len(body)
    return usual == "\t" or len(names) == 1 or 2 * sum(map(len, names)) > row_size
