"""Email, one message or a mailbox of them. Quoted replies, signatures and attachments are left out."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.encodings import encoding_of
from explorer.corpus.files import File, LimitError
from explorer.corpus.formats import Format
from explorer.corpus.readers.html_files import html_text
from explorer.corpus.reading import MAX_RECORD_CHARACTERS, Reading, check_length, parsing, well_formed
from explorer.corpus.tables import record_documents
from explorer.errors import InputError

_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From [^\n]*\n)?((?:[!-9;-~]++:[^\n]*+\n|[ \t][^\n]++\n){2,}+)")
_ONLY_IN_MAIL = re.compile(
    rb"^(?:message-id|mime-version|received|return-path|delivered-to|x-gm-thrid):|^from:[^\n]*@",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_MESSAGE = re.compile(rb"From \S+(?: at \S+)? +\w{3} \w{3} [ \d]\d |From - ").match
_WRAPPED_START = r"(?:On|Am|Le|El) [^\n]{0,200}[<>]\n"
_WHO_WROTE = r"[^\n]{0,200}(?:wrote|writes|schrieb[^\n]{0,80}|a écrit ?|escribió):[ \t]*\n{1,3}"
_QUOTED = re.compile(rf"^(?:(?:{_WRAPPED_START})?{_WHO_WROTE})?(?:>[^\n]*+\n?)++", re.MULTILINE)
_THE_REST = re.compile(
    r"^(?:-- |-{3,} ?(?:Original Message|next part) ?-{3,}|_{20,}\nFrom: .*)$", re.MULTILINE
)


def is_a_message(head: bytes) -> bool:
    headers = _HEADERS.match(head)
    return headers is not None and _ONLY_IN_MAIL.search(headers[1]) is not None


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, (_record(data, reading) for data in _messages(file)), reading, "text")


def _messages(file: File) -> Iterator[bytes]:
    message = bytearray()
    for line in iter(lambda: file.stream.readline(MAX_RECORD_CHARACTERS), b""):
        if message and _NEXT_MESSAGE(line):
            yield bytes(message)
            message.clear()
        message += line[1:] if line.startswith(b">From ") else line
        check_length(len(message))
    yield bytes(message)


def message_in(data: bytes) -> Any:
    return email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8), policy=email.policy.default)


def _record(data: bytes, reading: Reading) -> dict[str, str]:
    try:
        with parsing("an email"):
            message = message_in(data)
            about = {name: _header(message, name) for name in ("subject", "from", "to")}
            sent = getattr(message.get("date"), "datetime", None)
            body = body_of(message, reading).replace("\r\n", "\n")
    except LimitError:
        raise
    except InputError:
        reading.tally(1, "damaged message")
        return {}
    own, count = _QUOTED.subn("", _THE_REST.split(body, 1)[0])
    reading.tally(count + bool(_THE_REST.search(body)), "passage", "of quoted mail or signature left out")
    return about | {"date": f"{sent:%Y-%m-%d}" if sent else "", "text": own}


def _header(message: Any, name: str) -> str:
    """As it is written: the parser of addresses makes nothing of a list archive's "ana at example.org"."""
    written = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return well_formed(str(message.policy.header_fetch_parse("subject", written)))


def body_of(message: Any, reading: Reading) -> str:
    part = message.get_body(("plain", "html"))
    if part is None:
        return ""
    data = part.get_payload(decode=True)
    options = reading.options
    encoding = (
        _declared_encoding(part)
        or options.encoding
        or encoding_of(data, "an email", options.encoding_if_unsure)
    )
    text = data.decode(encoding or "utf-8", "replace")
    if part.get_content_subtype() != "html":
        return text
    return html_text(
        re.split(r'<blockquote[^>]*type="?cite|<div[^>]*class="?gmail_quote', text, maxsplit=1)[0]
    )


def _declared_encoding(part: Any) -> str | None:
    """Mail servers write labels, such as unknown-8bit, that name none."""
    try:
        return codecs.lookup(part.get_content_charset("")).name
    except LookupError:
        return None


FORMAT = Format("email", "Email", read, recognises_bytes=is_a_message)
