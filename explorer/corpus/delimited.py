"""Lines of a CSV or TSV file to rows of cells, whatever the separator, and in spite of stray quotes."""

import csv
import re
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice, tee

from explorer.corpus.reading import MAX_RECORD_CHARACTERS

csv.field_size_limit(MAX_RECORD_CHARACTERS)

_SEPARATORS = "\t;,|"  # on a tie, the one that is rarest in prose
_QUOTES = "\"'"
_NO_SEPARATOR = "\x1f"  # the csv module needs one, even for a single column
_SAMPLE_ROWS = 200
_ENOUGH = ((20, 300_000), (5, 5_000_000))  # rows and characters: the longer the rows, the fewer are needed
_MAX_CELL_LINES = 1_000_000
_MOST_TITLE_ROWS = 10
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?')

# A dialect's score is the share of rows that agree on a width, less these small penalties to break ties.
_LEAST_SCORE = 0.5
_PROSE_PENALTY = 0.05
_TITLE_ROW_PENALTY = 0.01
_LEFTOVER_QUOTE_PENALTY = 0.01


class _Lines:
    """Lines for the csv module, which can be put back if their record does not parse."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._source = iter(lines)
        self._put_back = deque[str]()
        self.taken: list[str] = []  # for the record being read

    def __iter__(self) -> Iterator[str]:
        while len(self.taken) < _MAX_CELL_LINES:
            line = self._put_back.popleft() if self._put_back else next(self._source, None)
            if line is None:
                return
            self.taken.append(line)
            yield line + "\n"

    def only_the_first(self) -> str:
        """Put back the record's other lines."""
        first, *others = self.taken
        self._put_back.extendleft(reversed(others))
        self.taken.clear()
        return first


@dataclass
class Dialect:
    separator: str | None  # None: a single column
    quote: str = '"'
    width: int = 1
    stray_quotes: list[int] = field(default_factory=list)  # line numbers

    def rows(self, lines: Iterable[str]) -> Generator[list[str], None, None]:
        """A record that does not parse is its first line alone, taken literally; the other lines go back."""
        source = _Lines(lines)
        separator = self.separator or _NO_SEPARATOR
        line_number = 1
        while True:
            try:
                for row in csv.reader(source, delimiter=separator, quotechar=self.quote, strict=True):
                    if len(source.taken) > 1 and self._swallowed_rows(row, source.taken):
                        raise csv.Error
                    line_number += len(source.taken)
                    source.taken.clear()
                    yield row
                return
            except csv.Error:
                self.stray_quotes.append(line_number)
                line_number += 1
                yield source.only_the_first().split(separator)

    def _swallowed_rows(self, row: list[str], lines: list[str]) -> bool:
        """Two stray quotes can pair up across lines that are each a whole row."""
        if self.separator is None or self.width == 1:
            return False
        if len(row) != self.width:
            return True
        as_rows = [line.split(self.separator) for line in lines]
        start_alike = len({cells[0].isdigit() for cells in as_rows}) == 1
        return start_alike and all(map(self._is_whole_row, as_rows))

    def _is_whole_row(self, cells: list[str]) -> bool:
        """In prose a comma has a space after it; between cells it has none."""
        return len(cells) == self.width and not any(cell.startswith(" ") for cell in cells)


def sniff(lines: Iterator[str], separators: str = _SEPARATORS) -> tuple[Dialect, Iterator[str]]:
    """The dialect under which most rows have the same number of cells, and the lines again."""
    first = next(lines, None)
    if first is None:
        return Dialect(None), lines
    hint = _EXCEL_HINT.fullmatch(first)
    if hint:
        separators = hint[1]
    else:
        lines = chain([first], lines)
    candidates = [Dialect(separator, quote) for quote in _QUOTES for separator in separators]
    # Each reads as far as it needs: a sample of lines could end inside a long quoted cell.
    again, *copies = tee(lines, len(candidates) + 1)
    scored = [
        _scored(dialect, _opening_rows(dialect, copy))
        for dialect, copy in zip(candidates, copies, strict=True)
    ]
    score, best = max(scored, key=lambda pair: pair[0])
    if score < _LEAST_SCORE:
        return Dialect(None), again
    return best, again


def _opening_rows(dialect: Dialect, lines: Iterator[str]) -> list[list[str]]:
    rows: list[list[str]] = []
    characters = 0
    with closing(dialect.rows(lines)) as all_rows:
        for row in islice(all_rows, _SAMPLE_ROWS):
            if any(row):
                rows.append(row)
            characters += sum(map(len, row))
            if any(len(rows) >= n_rows and characters > length for n_rows, length in _ENOUGH):
                break
    return rows


def _scored(dialect: Dialect, rows: list[list[str]]) -> tuple[float, Dialect]:
    """How well the dialect suits the rows that it gave, and the dialect with their width."""
    titles = _title_rows(rows)
    table = rows[titles:]
    if not table or len(table) < min(2, len(rows)):
        return 0, dialect
    width, agreeing = _usual_width(table)
    if width == 1:
        return 0, dialect
    prose = _share_of_cut_prose(rows)
    is_regular = titles == 0 and agreeing == len(table) and len(table) >= 3
    is_padded_table = is_regular and len(rows[0][0].split()) <= 2
    if prose > 0.5 and not is_padded_table:
        return 0, dialect
    still_quoted = sum(_is_quoted(cell) for row in rows for cell in row)
    score = agreeing / len(table)
    score -= _PROSE_PENALTY * prose
    score -= _TITLE_ROW_PENALTY * titles
    score -= _LEFTOVER_QUOTE_PENALTY * still_quoted / len(rows)
    return score, Dialect(dialect.separator, dialect.quote, width)


def _title_rows(rows: list[list[str]]) -> int:
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        if len(row) > 1:
            return number
    return 0


def _usual_width(table: list[list[str]]) -> tuple[int, int]:
    """The number of columns, and how many rows agree with it."""
    widths = Counter(map(len, table))
    usual = max(sorted(widths), key=widths.__getitem__)  # on a tie, the narrowest
    first = len(table[0])
    if 1 < first < usual and first == min(widths):  # unquoted separators in the text only ever add cells
        return first, max(widths[first], len(table) * 3 // 4)
    return usual, widths[usual]


def _share_of_cut_prose(rows: list[list[str]]) -> float:
    """Prose cut at its commas gives cells that start with a space."""
    second_cells = [row[1] for row in rows if len(row) > 1]
    return sum(cell.startswith(" ") for cell in second_cells) / len(second_cells)


def _is_quoted(cell: str) -> bool:
    return cell != "" and cell[0] in _QUOTES and cell[-1] == cell[0]
