"""Putting back together a table's texts whose separators and line breaks were not quoted.

A transcript is the usual case: a speaker, a tab and a turn, whose second paragraph has no speaker.
"""

from collections.abc import Iterable, Iterator

from explorer.corpus.headers import IS_VALUE

NumberedRow = tuple[int, list[str]]

_PADDED_SHARE = 0.8  # of rows with a space after the separator, if that is the table's style
_CODED_SHARE = 0.9
_LONGEST_CODE = 64


class Mender:
    """`text` is the text column. The `sample` shows how a row starts, and so which lines carry on the last row."""

    def __init__(self, sample: list[list[str]], width: int, text: int, separator: str) -> None:
        self._width = width
        self._text = text
        self._separator = separator
        full = [row for row in sample if len(row) >= width]
        self._is_padded = sum(map(_is_cut_prose, full)) > _PADDED_SHARE * len(full)
        firsts = [row[0].strip() for row in full if self._is_padded or not _is_cut_prose(row)]
        self._firsts = set(firsts)
        self._starts_with_codes = sum(map(_is_code, firsts)) > _CODED_SHARE * len(firsts)
        self._starts_with_labels = len(self._firsts) <= len(firsts) / 2

    def rows(self, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        first_number = 0
        lines: list[list[str]] = []
        for number, row in rows:
            if not self._starts_a_row(row):
                if self._starts_with_codes and row[0].startswith("# "):  # a comment on the table
                    continue
                if lines and self._stops_in_the_text(lines):
                    lines.append(row)
                    continue
                if len(row) <= self._text:  # it belongs to no row, like the preamble of a transcript
                    row = [""] * self._text + [self._separator.join(row)]
            if lines:
                yield first_number, self._one_row(lines)
            first_number = number
            lines = [row]
        if lines:
            yield first_number, self._one_row(lines)

    def _starts_a_row(self, row: list[str]) -> bool:
        if self._text == 0:
            return True
        if len(row) >= self._width and (self._is_padded or not _is_cut_prose(row)):
            return True
        first = row[0].strip()
        if not first or first in self._firsts:
            return True
        if self._starts_with_codes:
            return _is_code(first)
        return len(row) > 1 and not self._starts_with_labels

    def _stops_in_the_text(self, lines: list[list[str]]) -> bool:
        cells = lines[0][self._text :] if len(lines) == 1 else lines[-1]
        if not cells:
            return False
        is_last_column = self._text == self._width - 1
        return is_last_column or all(cell.startswith(" ") for cell in cells[1:])

    def _one_row(self, lines: list[list[str]]) -> list[str]:
        """The cells before the text are on the first line, and those after it on the last."""
        first = lines[0]
        last = lines[-1]
        if len(lines) == 1 and len(first) <= self._width:
            return first
        while len(last) > self._width and not last[-1].strip():
            last.pop()
        parts = [first[self._text :], *lines[1:]]
        columns_after = self._width - self._text - 1
        if len(lines) > 1 and self._stops_in_the_text(lines):
            columns_after = 0
        end = max(1, len(parts[-1]) - columns_after)
        after = parts[-1][end:]
        parts[-1] = parts[-1][:end]
        text = "\n".join(self._separator.join(part) for part in parts)
        return [*first[: self._text], text, *after]


def _is_cut_prose(row: list[str]) -> bool:
    """In prose a comma has a space after it; between cells it has none."""
    return len(row) > 1 and row[1].startswith(" ")


def _is_code(cell: str) -> bool:
    """A number, a date or an id."""
    if len(cell) > _LONGEST_CODE:
        return False
    if IS_VALUE(cell):
        return True
    return cell.isascii() and " " not in cell and any(map(str.isdigit, cell))
