"""Telegram's export of one chat or of all, as JSON or as web pages. A message is a document."""

import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.readers.json_files import value_of
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.records import fields_of
from explorer.corpus.tables import record_documents
from explorer.corpus.written_dates import DAY_FIRST, read_date


def read(file: File, reading: Reading) -> Iterator[Document]:
    is_a_page = reading.opening(file).lstrip().startswith("<")
    records = []
    with parsing("a Telegram export"):
        for chat in [_chat_on_page(reading.text(file))] if is_a_page else _chats(value_of(file, reading)):
            for message in chat["messages"]:
                text = _text(message.get("text", "")) if message.get("type") == "message" else ""
                reading.tally(not text, "message", "with no text, or only a notice, left out")
                about = {
                    "date": message.get("date"),
                    "speaker": message.get("from"),
                    "chat": chat.get("name"),
                }
                records.append(fields_of(about | {"text": text}))
    return record_documents(file.name, iter(records), reading, "text")


def _chats(export: dict[str, Any]) -> list[dict[str, Any]]:
    if "messages" in export:
        return [export]
    return export["chats"]["list"] + export.get("left_chats", {}).get("list", [])


def _chat_on_page(source: str) -> dict[str, Any]:
    """As the JSON has it. A page names a speaker only at the first of their messages in a row."""
    page = LexborHTMLParser(source.replace("<br>", "\n"))
    messages = []
    speaker = ""
    for message in page.css(".message.default"):
        speaker = _text_at(message, ".message > .body > .from_name") or speaker
        stamp = message.css_first(".date")
        written = stamp.attributes.get("title") if stamp else None
        day = read_date((written or "").partition(" ")[0], DAY_FIRST)
        messages.append({"type": "message", "date": day, "from": speaker, "text": _text_at(message, ".text")})
    return {"name": _text_at(page, ".page_header .text"), "messages": messages}


def _text_at(node: Any, selector: str) -> str:
    found = node.css_first(selector)
    return found.text().strip() if found else ""


def _text(text: str | list[Any]) -> str:
    """With any formatting, it is a list of pieces."""
    if isinstance(text, str):
        return text
    return "".join(piece if isinstance(piece, str) else piece["text"] for piece in text)


_OF_ONE_CHAT = re.compile(r'"messages":\s*\[\s*\{\s*"id":\s*-?\d+,\s*"type":\s*"(?:message|service)"').search
_OF_ALL = begins(r'\{\s*"about":\s*"Here is the data you requested')


def _is_an_export(opening: str) -> bool:
    first = opening.lstrip()[:1]
    if first == "<":
        return '<div class="history">' in opening and '<div class="message default clearfix' in opening
    return first == "{" and bool(_OF_ONE_CHAT(opening) or _OF_ALL(opening))


FORMAT = Format("telegram", "Telegram export", read, _is_an_export)
