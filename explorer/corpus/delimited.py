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
_SAMPLE_ROWS = 200
_MAX_CELL_LINES = 1_000_000
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?')


@dataclass
class Dialect:
    separator: str | None  # None: a single column
    quote: str = '"'
    width: int = 1
    stray_quotes: list[int] = field(default_factory=list)  # line numbers

    def rows(self, lines: Iterable[str]) -> Generator[list[str], None, None]:
        """A record that does not parse is its first line alone, taken literally; the other lines go back."""
        source, waiting, taken = iter(lines), deque[str](), list[str]()

        def feed() -> Iterator[str]:
            while (
                len(taken) < _MAX_CELL_LINES
                and (line := waiting.popleft() if waiting else next(source, None)) is not None
            ):
                taken.append(line)
                yield line + "\n"

        separator, number = self.separator or "\x1f", 1
        while True:
            try:
                for row in csv.reader(feed(), delimiter=separator, quotechar=self.quote, strict=True):
                    if len(taken) > 1 and self._swallowed_rows(row, taken):
                        raise csv.Error
                    number += len(taken)
                    taken.clear()
                    yield row
                return
            except csv.Error:
                self.stray_quotes.append(number)
                number += 1
                line = taken[0]
                waiting.extendleft(reversed(taken[1:]))
                taken.clear()
                yield line.split(separator)

    def _swallowed_rows(self, row: list[str], lines: list[str]) -> bool:
        """Two stray quotes can pair up across lines that are each a whole row."""
        if self.separator is None or self.width == 1:
            return False
        columns = [line.split(self.separator) for line in lines]
        if len(row) != self.width:
            return True
        if len({cells[0].isdigit() for cells in columns}) > 1:  # rows would all start alike
            return False
        # In prose a comma has a space after it; between cells it has none.
        return all(
            len(cells) == self.width and not any(c.startswith(" ") for c in cells) for cells in columns
        )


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
    candidates = [Dialect(separator, quote) for quote in "\"'" for separator in separators]
    # Each reads as far as it needs: a sample of lines could end inside a long quoted cell.
    again, *copies = tee(lines, len(candidates) + 1)
    scored = [
        _scored(dialect, _opening_rows(dialect, copy))
        for dialect, copy in zip(candidates, copies, strict=True)
    ]
    score, best = max(scored, key=lambda pair: pair[0])
    if score < 0.5:
        return Dialect(None), again
    return best, again


def _opening_rows(dialect: Dialect, lines: Iterator[str]) -> list[list[str]]:
    """The longer the rows, the fewer are needed."""
    rows: list[list[str]] = []
    characters = 0
    with closing(dialect.rows(lines)) as all_rows:
        for row in islice(all_rows, _SAMPLE_ROWS):
            if any(row):
                rows.append(row)
            characters += sum(map(len, row))
            if (characters > 300_000 and len(rows) >= 20) or (characters > 5_000_000 and len(rows) >= 5):
                break
    return rows


def _scored(dialect: Dialect, rows: list[list[str]]) -> tuple[float, Dialect]:
    start = next((i for i, row in enumerate(rows[:10]) if len(row) > 1), 0)  # below any title rows
    widths = Counter(len(row) for row in rows[start:])
    if not widths or len(rows) - start < min(2, len(rows)):
        return 0, dialect
    width, agreeing = max(widths.items(), key=lambda pair: (pair[1], -pair[0]))
    first = len(rows[start])
    if first > 1 and min(widths) == first < width:  # unquoted separators in the text only ever add cells
        width, agreeing = first, max(widths[first], widths.total() * 3 // 4)
    if width == 1:
        return 0, dialect
    # Prose cut at its commas gives cells that start with a space, or with half a number.
    seconds = [row[1] for row in rows if len(row) > 1]
    prose = sum(cell.startswith(" ") for cell in seconds) / len(seconds)
    is_padded_table = agreeing == widths.total() >= 3 and start == 0 and len(rows[0][0].split()) <= 2
    if prose > 0.5 and not is_padded_table:
        return 0, dialect
    score = agreeing / widths.total() - 0.05 * prose - 0.01 * start
    quoted_cells = sum(cell[:1] == cell[-1:] != "" and cell[0] in "\"'" for row in rows for cell in row)
    return score - 0.01 * quoted_cells / len(rows), Dialect(dialect.separator, dialect.quote, width)
