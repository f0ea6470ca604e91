"""A WhatsApp chat, from Android or an iPhone. A message is a document."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.line_records import blocks
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_DATE = r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?"
_WORD_BEFORE = r"(?:[^\W\d]{1,4}\.? ?)?"  # such as "at", or the part of the day
_TIME = _WORD_BEFORE + r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[^\W\d]\.?\s?[^\W\d]?\.?)?"
_STAMP = rf"[\u200e\u200f]?(?:\[(?:({_DATE}),? {_TIME}|{_TIME}, ({_DATE}))\] |({_DATE}),? {_TIME} [-–] )"
_LINE = re.compile(rf"{_STAMP}(?:([^:\n]{{1,60}}): )?(.*)").fullmatch
# An iPhone puts a mark of direction before whatever nobody typed. Android has angle brackets, in any language.
_IS_NOTICE = re.compile(
    r"\u200e.*|<[^<>]*>|null|(?:This message was deleted|You deleted this message)\.?|.*\.\w{3,4} \([^()]+\)|Missed \w+ call"
    r"|(?:image|video|audio|sticker|GIF|document) omitted"
).fullmatch
_EDITED = re.compile(r" \u200e?<[^<>]{8,40}>$")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, _messages(reading.lines(file), reading), reading, "text")


def _messages(lines: Iterator[str], reading: Reading) -> Iterator[dict[str, str]]:
    for first, rest in blocks(lines, _LINE):
        *dates, speaker, text = first.groups()
        said = [] if speaker is None or _IS_NOTICE(text) else [text]
        reading.tally(not said, "message", "with no text, or only a notice, left out")
        if speaker is not None:
            whole = _EDITED.sub("", "\n".join([*said, *rest]))
            yield {
                "date": next(filter(None, dates)),
                "speaker": speaker.strip("\u200e\u202a\u202c~\u202f "),
                "text": whole,
            }


def _is_a_chat(opening: str) -> bool:
    if not _BEGINS(opening):
        return False
    stamped = [found for found in map(_LINE, opening.split("\n", 60)[:60]) if found]
    return len(stamped) >= 2 and 2 * sum(found[4] is not None for found in stamped) >= len(stamped)


_BEGINS = begins(_STAMP)
FORMAT = Format("whatsapp", "WhatsApp chat", read, _is_a_chat)
