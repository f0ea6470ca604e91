"""Messenger's and Instagram's JSON export. A message is a document, and the oldest comes first."""

import re
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.readers.json_files import value_of
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.records import fields_of
from explorer.corpus.tables import record_documents

_IS_NOTICE = re.compile(
    r".{1,60} (?:sent (?:an attachment|a photo|a link)|unsent a message"
    r"|(?:started|joined|missed) (?:a|the|your) .{0,12}(?:call|chat))\.?"
    r"|(?:.{1,60} r|R)eacted .{1,12} to your message ?|Liked a message"
).fullmatch


def read(file: File, reading: Reading) -> Iterator[Document]:
    export = value_of(file, reading)
    records = []
    with parsing("a Messenger export"):
        for message in sorted(export["messages"], key=_time):
            text = _as_written(message.get("content") or message.get("text") or "")
            is_said = bool(text) and not _IS_NOTICE(text)
            reading.tally(not is_said, "message", "with no text, or only a notice, left out")
            speaker = _as_written(message.get("sender_name") or message.get("senderName", ""))
            about = {
                "date": _time(message),
                "speaker": speaker,
                "chat": _as_written(export.get("title") or export.get("threadName", "")) or None,
            }
            records.append(fields_of(about | {"text": text if is_said else ""}))
    return record_documents(file.name, iter(records), reading, "text")


def _time(message: dict[str, Any]) -> int:
    return message.get("timestamp_ms") or message.get("timestamp", 0)


def _as_written(text: str) -> str:
    """Most of these exports write each byte of UTF-8 as if it were a letter."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _is_an_export(opening: str) -> bool:
    has_senders = '"sender_name"' in opening or '"senderName"' in opening
    return has_senders and _BEGINS(opening)


_BEGINS = begins(r'\{\s*"participants":')
FORMAT = Format("messenger", "Messenger export", read, _is_an_export)
