"""Japanese in Aozora Bunko's style, without its readings, its layout notes and its colophon."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading

_READING = "《[ぁ-ヿ]{1,40}》"  # in kana, whereas Chinese puts titles in these brackets
_NOT_TEXT = re.compile(f"{_READING}|｜|※?［＃[^］\\n]{{0,500}}］")
_LEGEND = re.compile(
    r"^-{20,}\n【テキスト中に現れる記号について】.{0,5000}?^-{20,}$", re.MULTILINE | re.DOTALL
)
_COLOPHON = re.compile(r"^底本[：:]", re.MULTILINE)
_FEWEST_MARKS = 3


def read(file: File, reading: Reading) -> Iterator[Document]:
    *front, body = _LEGEND.split(reading.text(file), 1)
    names = [line for part in front for line in _NOT_TEXT.sub("", part).split("\n") if line.strip()]
    text, count = _NOT_TEXT.subn("", _COLOPHON.split(body, 1)[0])
    reading.tally(count, "note", "on pronunciation or layout left out")
    yield Document(file.name, [text], {"title": names[0], "author": names[-1]} if names else {})


def _is_in_its_style(opening: str) -> bool:
    has_marks = "《" in opening or "［＃" in opening
    return (
        has_marks
        and not opening.startswith(("{", "<"))
        and len(re.findall(f"{_READING}|［＃", opening)) >= _FEWEST_MARKS
    )


FORMAT = Format("aozora", "Aozora Bunko text", read, _is_in_its_style)
