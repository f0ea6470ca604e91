"""Mending what other programs have done to a text on its way here. Each repair is counted in the notes."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from explorer.corpus.doubts import MARKUP
from explorer.corpus.reading import Reading, well_formed

_SEARCHED_WHOLE = 2_000_000  # characters at the start; after that, only each piece's opening
_GLANCE = 300

# A byte that begins a letter in UTF-8 and one that carries it on, both shown as Latin-1 or Windows-1252.
_MOJIBAKE = re.compile("[Â-ð][\x80-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]|√[©®†°≥∂§º±ß]")
_SURELY_AN_ESCAPE = re.compile(
    r"\\u[0-9a-fA-F]{4}|\\x[a-f][0-9a-f]|(?<=[^\s\\])\\[nr](?![a-z])|(?<=[.!?,])\\n"
)
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|(?:\\x[0-9a-f]{2})+|\\U000[0-9a-fA-F]{5}|\\[nrt\"'/]")
_SIMPLE_ESCAPES = {"n": "\n", "r": "\n", "t": " "}
_EXCEL_ESCAPE = re.compile("_x000[9AD]_")
_GLUED = re.compile(r"[.!?](?<=[a-zß-ÿа-я]{2}.)(?=[A-ZÀ-ÞА-Я](?:[a-zß-ÿа-я]|[ '’]))")
_ADDRESS_SIGNS = ("://", "www.", "@")
_FOOTNOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹](?:(?<=[^\W\d_⁰¹²³⁴-⁹]{3}.)|(?<=[^\W\d_][.,;:!?”’\")].))[⁰¹²³⁴-⁹]*")
_BRACKETED_MARK = re.compile(r"\[(?<=[^\W\d_]{2}[\w.,;”\")]\[)\d{1,3}\](?:\[\d{1,3}\])*")

Mended = tuple[str, int]  # the text, and how many places were changed


def _mojibake(text: str) -> Mended:
    from ftfy import fix_encoding

    lines = text.split("\n")
    mended = [fix_encoding(line) if _MOJIBAKE.search(line) else line for line in lines]
    return "\n".join(mended), sum(before != after for before, after in zip(lines, mended, strict=True))


def _escapes(text: str) -> Mended:
    return _ESCAPE.subn(lambda found: _unescaped(found[0]), text)


def _unescaped(escape: str) -> str:
    kind = escape[1]
    digits = escape.replace("\\" + kind, "")
    if kind == "u":
        return bytes.fromhex(digits).decode("utf-16-be", "replace")
    if kind == "U":
        return well_formed(chr(int(digits, 16)))
    if kind == "x":  # Python writes a lone byte for a Latin-1 letter, and several for UTF-8
        return bytes.fromhex(digits).decode("latin-1" if len(digits) == 2 else "utf-8", "replace")
    return _SIMPLE_ESCAPES.get(kind, kind)


def _glued(text: str) -> Mended:
    def parted(found: re.Match[str]) -> str:
        chunk = text[max(0, found.start() - 200) : found.start()].rsplit(maxsplit=1)[-1]
        return found[0] if any(sign in chunk for sign in _ADDRESS_SIGNS) else f"{found[0]} "

    mended = _GLUED.sub(parted, text)
    return mended, len(mended) - len(text)


@dataclass(frozen=True, eq=False)
class _Repair:
    noun: str
    fate: str
    sign: re.Pattern[str]
    mend: Callable[[str], Mended]


_REPAIRS = (
    _Repair("escape", "such as \\n or \\u00e9 decoded", _SURELY_AN_ESCAPE, _escapes),
    _Repair(
        "line break", "written as _x000D_ decoded", _EXCEL_ESCAPE, lambda text: _EXCEL_ESCAPE.subn("\n", text)
    ),
    _Repair("line", "with garbled letters, such as Ã© for é, repaired", _MOJIBAKE, _mojibake),
    _Repair("footnote mark", "left out", _FOOTNOTE_MARK, lambda text: _FOOTNOTE_MARK.subn("", text)),
    _Repair("footnote mark", "left out", _BRACKETED_MARK, lambda text: _BRACKETED_MARK.subn("", text)),
    _Repair("missing space", "put back after the end of a sentence", _GLUED, _glued),
)


class Repairs:
    """For one read. Searching all of a large text for every fault would slow it, so a fault must first show itself."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._seen: set[_Repair] = set()
        self._characters = 0

    def mended(self, text: str) -> str:
        options = self._reading.options
        if options.drop_markup:
            text, count = MARKUP.subn(" ", text)
            self._reading.tally(count, "piece", "of markup left out")
        if not options.repairs:
            return text
        searched = text if self._characters < _SEARCHED_WHOLE else text[:_GLANCE]
        self._characters += len(text)
        for repair in _REPAIRS:
            if repair.sign.search(text if repair in self._seen else searched):
                text, count = repair.mend(text)
                self._reading.tally(count, repair.noun, repair.fate)
                self._seen.add(repair)
        return text

    def label(self, cell: str) -> str:
        """Names and other metadata are garbled along with the text."""
        is_garbled = self._reading.options.repairs and not cell.isascii() and _MOJIBAKE.search(cell)
        return _mojibake(cell)[0] if is_garbled else cell
