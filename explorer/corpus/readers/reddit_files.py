"""Reddit's dumps, in JSON Lines. A comment or a submission is a document."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.readers.json_files import records_of
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_KEPT = ("subreddit", "author", "created_utc", "score", "title", "link_id", "id")
_GONE = ("[deleted]", "[removed]")
_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)")
_QUOTATION = re.compile(r"^(?:>|&gt;).*", re.MULTILINE)


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(
        file.name, (_post(record, reading) for record in records_of(file, reading)), reading, "text"
    )


def _post(record: dict[str, str], reading: Reading) -> dict[str, str]:
    body = record.get("body") or record.get("selftext", "")
    reading.tally(body in _GONE, "deleted post")
    own, quotations = _QUOTATION.subn("", "" if body in _GONE else body)
    reading.tally(quotations, "line", "quoted from another post left out")
    text = "\n\n".join(filter(None, [record.get("title"), _LINK_TARGET.sub("", own)]))
    return {name: record[name] for name in _KEPT if name in record} | {"text": text}


def _is_a_dump(opening: str) -> bool:
    first = opening.lstrip().partition("\n")[0]
    has_text = '"body"' in first or '"selftext"' in first
    return (
        first.startswith("{")
        and has_text
        and '"subreddit"' in first
        and '"created_utc"' in first
        and '"children"' not in first
    )


FORMAT = Format("reddit", "Reddit dump", read, _is_a_dump)
