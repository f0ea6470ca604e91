"""Telegram's JSON export, of one chat or of all. A message is a document."""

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


def read(file: File, reading: Reading) -> Iterator[Document]:
    export = value_of(file, reading)
    records = []
    with parsing("a Telegram export"):
        for chat in [export] if "messages" in export else export["chats"]["list"]:
            for message in chat["messages"]:
                text = _text(message.get("text", "")) if message.get("type") == "message" else ""
                reading.tally(not text, "notice", "or message with no text left out")
                about = {
                    "date": message.get("date"),
                    "speaker": message.get("from"),
                    "chat": chat.get("name"),
                }
                records.append(fields_of(about | {"text": text}))
    return record_documents(file.name, iter(records), reading, "text")


def _text(text: str | list[Any]) -> str:
    """With any formatting, it is a list of pieces."""
    if isinstance(text, str):
        return text
    return "".join(piece if isinstance(piece, str) else piece["text"] for piece in text)


_OF_ONE_CHAT = re.compile(r'"messages":\s*\[\s*\{\s*"id":\s*-?\d+,\s*"type":\s*"(?:message|service)"').search
_OF_ALL = begins(r'\{\s*"about":\s*"Here is the data you requested')
FORMAT = Format(
    "telegram",
    "Telegram export",
    read,
    lambda opening: opening.lstrip().startswith("{") and bool(_OF_ONE_CHAT(opening) or _OF_ALL(opening)),
)
