"""The encoding of a file is chardet's answer. Where chardet is unsure, so are we, and the user is asked."""

import codecs
import re
from dataclasses import dataclass

import chardet

from explorer.corpus.files import LimitError
from explorer.phrasing import quoted

# Its confidence was under 0.04 whenever it was wrong, as on UTF-8 with one stray byte, and over 0.1 when right.
_LEAST_CONFIDENCE = 0.08
_USUAL = ("utf-8", "cp1252")
_OF_ITS_OWN = 2  # candidates
_AROUND_A_LETTER = re.compile(rb"[^\r\n\x80-\xff]{0,30}[\x80-\xff][^\r\n]{0,90}")


@dataclass(frozen=True)
class EncodingQuestion:
    file: str
    lines: dict[str, str]  # the same line, under each candidate

    @property
    def text(self) -> str:
        readings = "; ".join(f"as {encoding}, {quoted(line)}" for encoding, line in self.lines.items())
        return f"The encoding of {quoted(self.file)} is unclear. One of its lines reads, {readings}."


class UnsureEncoding(LimitError):
    def __init__(self, question: EncodingQuestion) -> None:
        way_out = 'Name the right one, as with encoding="utf-8" in Python, or --encoding on the command line.'
        super().__init__(f"{question.text} {way_out}")
        self.question = question

    def __reduce__(self) -> tuple[type, tuple[EncodingQuestion]]:
        return UnsureEncoding, (self.question,)


def encoding_of(data: bytes, file: str, if_unsure: str | None = None) -> str | None:
    """None for data that is not text."""
    answer = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)
    encoding = answer["encoding"]
    # chardet widens ASCII to Windows-1252. Whatever follows the sample is far likelier to be UTF-8.
    if encoding == "Windows-1252" and data.isascii():
        return "utf-8"
    if encoding is None or answer["confidence"] >= _LEAST_CONFIDENCE or data.isascii():
        return encoding if data else "utf-8"
    if if_unsure:
        return if_unsure
    raise UnsureEncoding(_question(data, file))


def _question(data: bytes, file: str) -> EncodingQuestion:
    ranked = chardet.detect_all(data, ignore_threshold=True, max_bytes=len(data) + 1, prefer_superset=True)
    own = [codecs.lookup(each["encoding"]).name for each in ranked[:_OF_ITS_OWN] if each["encoding"]]
    first_letter = next(at for at, byte in enumerate(data) if byte > 0x7F)
    found = _AROUND_A_LETTER.search(data, max(0, first_letter - 30))
    line = found[0] if found else b""
    lines: dict[str, str] = {}
    for encoding in (*_USUAL, *own):
        text = line.decode(encoding, "replace")
        if text not in lines.values():  # nobody could choose between two that look alike
            lines[encoding] = text
    return EncodingQuestion(file, lines)
