"""Formats whose records are runs of lines: chats, and the tagged exports of bibliographies."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from explorer.corpus.reading import check_length

Starts = Callable[[str], re.Match[str] | None]
_YEAR = re.compile(r"\d{4}")
_PROSE = ("abstract", "title", "source")


def blocks(lines: Iterable[str], starts: Starts) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each line that starts a block, with the lines after it. Any before the first are passed over."""
    first = None
    rest: list[str] = []
    length = 0
    for line in lines:
        found = starts(line)
        if found is None:
            rest.append(line)
            length += len(line) + 1
            check_length(length)
            continue
        if first:
            yield first, rest
        first, rest, length = found, [], 0
    if first:
        yield first, rest


def tagged_records(
    lines: Iterable[str], field: Starts, first_tag: str, names: Mapping[str, str]
) -> Iterator[dict[str, str]]:
    """`field` gives a line's tag and its value. `names` gives the column for each tag that is kept.

    RIS, Web of Science and PubMed differ only in those, so one parser serves all three.
    """
    record: dict[str, list[str]] = defaultdict(list)
    for found, rest in blocks(lines, field):
        tag = found[1]
        if tag == first_tag and record:
            yield _joined(record)
            record.clear()
        if tag in names:
            record[names[tag]] += filter(None, map(str.strip, [found[2] or "", *rest]))
    if record:
        yield _joined(record)


def _joined(record: Mapping[str, list[str]]) -> dict[str, str]:
    """A value that is given twice, under two tags, counts once."""
    fields = {
        name: (" " if name in _PROSE else "; ").join(dict.fromkeys(parts)) for name, parts in record.items()
    }
    year = _YEAR.search(fields.pop("year", ""))
    return fields | {"year": year[0]} if year else fields
