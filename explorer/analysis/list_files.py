"""Word lists in files: plain text, tables, and dictionaries in LIWC's format."""

import re
from collections import defaultdict
from os import PathLike
from pathlib import Path

from explorer.analysis.word_lists import MAX_LIST_BYTES, parse_groups, parse_words, text_of_list
from explorer.corpus.delimited import sniff
from explorer.corpus.headers import padded
from explorer.errors import InputError
from explorer.phrasing import quoted, told_apart
from explorer.spreadsheet import from_text

Lists = dict[str, list[str]]
_IS_WORD_HEADING = re.compile(r"words?|terms?|dicterm|tokens?|lemmas?|keywords?", re.IGNORECASE).fullmatch
_IS_LIST_HEADING = re.compile(
    r"list|category|concept|class|group|label|topic|sentiment|emotion", re.IGNORECASE
).fullmatch
_IS_NUMBER = re.compile(r"[-+]?[\d.,]+").fullmatch
_CATEGORY = re.compile(r"(\d+)\s+(.+?)(?:\s+\(.*\))?").fullmatch
_MARKS = ("x", "1", "true", "yes")


def read_word_list(path: str | PathLike[str]) -> Lists:
    """Each list's words, by its name. One with no name of its own has the file's."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{quoted(path.name)} cannot be read: {error.strerror}.") from error
    return lists_in(text_of_list(data), path.name)


def lists_in(text: str, file_name: str) -> Lists:
    lines = [line for line in text.splitlines() if line.strip(" \t,;")]
    name = Path(file_name).stem
    if lines and lines[0].strip() == "%":
        found = _from_a_dictionary(lines[1:])
    elif len(lines) > 1 and all(":" in line for line in lines):
        found = parse_groups(text)
    elif len(lines) > 1 and (file_name.lower().endswith((".csv", ".tsv")) or "\t" in lines[0].strip()):
        found = _from_a_table(lines, name)
    else:
        found = {name: parse_words(text)}
    lists = {title: list(dict.fromkeys(filter(None, words))) for title, words in found.items() if any(words)}
    if not lists:
        raise InputError("This list has no words. Give some, separated by commas or lines.")
    return lists


def _from_a_dictionary(lines: list[str]) -> Lists:
    stripped = [line.strip() for line in lines]
    if "%" not in stripped:
        raise InputError("This dictionary has no second % line, to end its categories.")
    end = stripped.index("%")
    categories = [found for found in map(_CATEGORY, stripped[:end]) if found]
    names = told_apart([found[2] for found in categories])
    words: dict[int, list[str]] = defaultdict(list)
    for line in stripped[end + 1 :]:
        word, numbers = _entry(line)
        for number in numbers:
            words[number].append(word)
    return {name: words[int(found[1][:9])] for name, found in zip(names, categories, strict=True)}


def _entry(line: str) -> tuple[str, list[int]]:
    """A word and its categories. LIWC's conditions, such as (02 134)125/464, are passed over."""
    if "\t" in line:
        word, *fields = line.split("\t")
        numbers = [field.strip() for field in fields]
    else:
        word, *numbers = re.split(r"[ ,]+(?=\d)", line)
    return word.strip(), [int(number[:9]) for number in numbers if number.isdecimal()]


def _from_a_table(lines: list[str], name: str) -> Lists:
    dialect, again = sniff(iter(lines))
    rows = [[from_text(cell.strip()) for cell in row] for row in dialect.rows(again)]
    width = max(map(len, rows))
    columns = [
        list(column) for column in zip(*(padded(row, width) for row in rows), strict=True) if any(column)
    ]
    of_words = next((column for column in columns if _IS_WORD_HEADING(column[0])), None)
    if of_words:
        return _under_headings(of_words, [column for column in columns if column is not of_words], name)
    texts = [
        column
        for column in columns
        if not all(map(_IS_NUMBER, filter(None, column[1:]))) or not any(column[1:])
    ]
    if len(texts) == 1:  # perhaps with weights beside it
        return {name: texts[0]}
    if len(texts) == 2 and any(map(_repeats, texts)):
        words, labels = sorted(texts, key=lambda column: -len(set(column)))
        return _by_label(words, labels)
    names = told_apart([column[0] or name for column in texts])
    return {title: column[1:] for title, column in zip(names, texts, strict=True)}


def _repeats(column: list[str]) -> bool:
    return all(column) and 2 * len(set(column)) <= len(column)


def _under_headings(words: list[str], others: list[list[str]], name: str) -> Lists:
    """Beside the words, a column may name each one's list, or there may be a column of marks for each list."""
    for column in others:
        if _IS_LIST_HEADING(column[0]):
            return _by_label(words[1:], column[1:])
    marked = {}
    for heading, *cells in others:
        if {cell.lower() for cell in cells} <= {*_MARKS, "", "0", "false", "no"}:
            marked[heading] = [
                word for word, cell in zip(words[1:], cells, strict=True) if cell.lower() in _MARKS
            ]
    return marked or {name: words[1:]}


def _by_label(words: list[str], labels: list[str]) -> Lists:
    lists = defaultdict(list)
    for word, label in zip(words, labels, strict=True):
        lists[label or "No category"].append(word)
    return dict(lists)


def as_dictionary(name: str, words: list[str]) -> str:
    """In LIWC's format, whose category names have no spaces."""
    entries = [f"{word}\t1" for word in words]
    return "\n".join(["%", f"1\t{'_'.join(name.split())}", "%", *entries, ""])
