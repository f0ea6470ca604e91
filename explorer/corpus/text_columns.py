"""Which column of a table holds its text. Tables that share columns get the same answer."""

import re
from collections import defaultdict
from collections.abc import Sequence

from explorer.phrasing import listed, quoted

_OPENING = 1000  # characters of a cell that show what kind of cell it is
_SAMPLE_CELLS = 30
_MAX_LAYOUTS = 200
_CONTENDERS = 3
_LITTLE = 0.02  # the weight of letters that are not running text

IS_TEXT_NAME = re.compile(
    r"(.*[_ .])?(full|self|review)?(text|body|content|abstract)s?", re.IGNORECASE
).fullmatch
_IS_APPARATUS_NAME = re.compile(
    r"(cited |author |index )?(references|keywords)|bibliography|authors( with affiliations)?"
    r"|author full names|affiliations?|addresses|funding (details|texts?)",
    re.IGNORECASE,
).fullmatch
_ADDRESS = re.compile(r"https?://\S+|@\w+")
_LIST_MARK = re.compile(r"[,;(){}\[\]|]|\d+|\b[A-Z]\.")
_DENSE_SCRIPT = re.compile("[\u2e80-\ud7af]")  # a Chinese, Japanese or Korean letter says as much as three
# Marks for each letter: about 0.02 in news, 0.04 in medical abstracts, and over 0.1 in lists of references.
_MOST_MARKS_IN_PROSE = 0.08

Layout = frozenset[str]  # a table's columns, whatever their order and case


def prose_weight(column: str, cells: Sequence[str]) -> float:
    """How much running text a column holds. Repeated labels, ids and citations count for little."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell]
    weight = sum(map(_letters_in_words, distinct))
    if _IS_APPARATUS_NAME(column):
        return weight * _LITTLE
    if IS_TEXT_NAME(column):
        return weight * 2
    if _reads_like_a_list(distinct):
        return weight * _LITTLE
    return weight


def _letters_in_words(cell: str) -> float:
    opening = cell[:_OPENING]
    letters = sum(map(str.isalpha, opening)) * len(cell) / len(opening)
    is_one_word = cell.isascii() and " " not in opening
    return letters * _LITTLE if is_one_word else letters


def _reads_like_a_list(cells: list[str]) -> bool:
    step = len(cells) // _SAMPLE_CELLS + 1
    spread = cells[::step]
    text = _ADDRESS.sub("", " ".join(cell[:_OPENING] for cell in spread))
    letters = sum(map(str.isalpha, text)) + 2 * len(_DENSE_SCRIPT.findall(text))
    return len(_LIST_MARK.findall(text)) > _MOST_MARKS_IN_PROSE * letters


class TextColumns:
    """The choices of one read. The first table of a layout decides for the rest, unless it was `settled` before."""

    def __init__(self, settled: dict[Layout, str] | None = None) -> None:
        self._decided = dict(settled or {})
        self._weights: dict[Layout, dict[str, float]] = {}
        self._tables_by_column = defaultdict[str, list[str]](list)

    @property
    def used(self) -> list[str]:
        """The columns that were chosen, among others, in the order that they were met."""
        return list(self._tables_by_column)

    def choose(self, table: str, weights: dict[str, float]) -> str:
        """`weights` holds the `prose_weight` of each of the table's columns."""
        heaviest = max(weights, key=weights.__getitem__)
        chosen = self._choice_of_layout(weights)
        if chosen is None:
            chosen = heaviest
        if weights[chosen] < _LITTLE * weights[heaviest]:  # all but empty in this table
            chosen = heaviest
        if len(weights) > 1:
            self._tables_by_column[chosen].append(table)
        return chosen

    def _choice_of_layout(self, weights: dict[str, float]) -> str | None:
        """Also adds the table's weights to its layout's. None if there are too many layouts to remember."""
        lightest_first = sorted(weights, key=weights.__getitem__)
        names = {column.casefold(): column for column in lightest_first}  # of two alike, the heavier stays
        layout = frozenset(names)
        if layout not in self._weights:
            if len(self._weights) >= _MAX_LAYOUTS:
                return None
            self._weights[layout] = {column.casefold(): 0.0 for column in weights}
        for key, column in names.items():
            self._weights[layout][key] += weights[column]
        if layout not in self._decided:
            self._decided[layout] = self._best(layout)
        return names[self._decided[layout]]

    def second_thoughts(self) -> dict[Layout, str] | None:
        """Better choices, if the later tables have outweighed the first."""
        best = {layout: self._best(layout) for layout in self._weights}
        return None if best == self._decided else best

    def _best(self, layout: Layout) -> str:
        """Two columns are compared over all the tables that have both."""
        weights_here = self._weights[layout]
        heaviest_first = sorted(weights_here, key=weights_here.__getitem__, reverse=True)
        best, *rivals = heaviest_first[:_CONTENDERS]
        for rival in rivals:
            shared = [weights for other, weights in self._weights.items() if {best, rival} <= other]
            if sum(weights[rival] - weights[best] for weights in shared) > 0:
                best = rival
        return best

    def notes(self) -> list[str]:
        if len(self.used) == 1:
            return [f"The text was taken from the column {quoted(self.used[0])}."]
        notes = []
        for column, tables in self._tables_by_column.items():
            where = listed([quoted(table) for table in tables], 3)
            notes.append(f"The text was taken from the column {quoted(column)} in {where}.")
        return notes
