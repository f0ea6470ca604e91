"""Mending what other programs have done to a text on its way here. Each repair is counted in the notes."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from explorer.corpus.doubts import MARKUP
from explorer.corpus.reading import Reading, well_formed

_SEARCHED_WHOLE = 300_000  # characters at the start of a file
_SEARCHED_LATER = 0.02  # of the rest
_SHORTEST_SEARCH = 2000  # characters
_CHARACTERS_TO_A_FAULT = 20_000  # at most, for it to be common

# A byte that begins a letter in UTF-8 and one that carries it on, both shown as Latin-1 or Windows-1252.
_CARRIES_ON = "[\x80-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]"
_QUOTED_CAPITALS = r"(?<=[A-Z].)[”’»](?!\w)"  # as in “AMANHÃ”
_MOJIBAKE = re.compile(
    f"[Â-ð√](?:(?<=[Â-ß])(?!{_QUOTED_CAPITALS}){_CARRIES_ON}|{_CARRIES_ON}{{2}}|(?<=√)[©®†°≥∂§º±ß])"
)
_SURELY_AN_ESCAPE = re.compile(
    r"\\u[0-9a-fA-F]{4}|\\x[a-f][0-9a-f]|(?<=[^\s\\])\\[nr](?![a-z])|(?<=[.!?,])\\n"
)
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|(?:\\x[0-9a-f]{2})+|\\U000[0-9a-fA-F]{5}|\\[nrt\"'/]")
_SIMPLE_ESCAPES = {"n": "\n", "r": "\n", "t": " "}
_EXCEL_ESCAPE = re.compile("_x000[9AD]_")
_GLUED = re.compile(r"[.!?](?<=[a-zß-ÿа-џ]{2}.)(?=[A-ZÀ-ÞЀ-Я](?:[a-zß-ÿа-џ]|[ '’]))")
_LONGEST_ADDRESS = 200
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
        before = text[max(0, found.start() - _LONGEST_ADDRESS) : found.start()].rsplit(maxsplit=1)[-1]
        after = text[found.end() : found.end() + _LONGEST_ADDRESS].split(maxsplit=1)[0]
        is_an_address = "://" in before or "www." in before or "@" in before + after
        return found[0] if is_an_address else f"{found[0]} "

    mended = _GLUED.sub(parted, text)
    return mended, len(mended) - len(text)


@dataclass(frozen=True, eq=False)
class _Repair:
    noun: str
    fate: str
    sign: re.Pattern[str]
    mend: Callable[[str], Mended]
    clue: Callable[[str], bool]  # far quicker than the sign, and true wherever that is found
    must_be_common: bool = False  # since sound text has the odd one, such as Amazon.Com or inch²


def _holding(mark: str) -> Callable[[str], bool]:
    return lambda text: mark in text


def _is_beyond_ascii(text: str) -> bool:
    return not text.isascii()


def _removal(noun: str, mark: re.Pattern[str], clue: Callable[[str], bool]) -> _Repair:
    return _Repair(noun, "left out", mark, partial(mark.subn, ""), clue, must_be_common=True)


_REPAIRS = (
    _Repair("escape", "such as \\n or \\u00e9 decoded", _SURELY_AN_ESCAPE, _escapes, _holding("\\")),
    _Repair(
        "line break",
        "written as _x000D_ decoded",
        _EXCEL_ESCAPE,
        partial(_EXCEL_ESCAPE.subn, "\n"),
        _holding("_"),
    ),
    _Repair(
        "line", "with garbled letters, such as Ã© for é, repaired", _MOJIBAKE, _mojibake, _is_beyond_ascii
    ),
    _removal("footnote mark", _FOOTNOTE_MARK, _is_beyond_ascii),
    _removal("footnote mark", _BRACKETED_MARK, _holding("[")),
    _Repair(
        "missing space", "put back after the end of a sentence", _GLUED, _glued, bool, must_be_common=True
    ),
)


class Repairs:
    """For one file. Searching all of a large one for every fault would slow it, so a fault must first show itself."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._signs = Counter[_Repair]()
        self._needed: set[_Repair] = set()
        self._characters = 0
        self._searched = 0  # characters

    def mended(self, text: str) -> str:
        options = self._reading.options
        if options.drop_markup:
            text, count = MARKUP.subn(" ", text)
            self._reading.tally(count, "piece", "of markup left out")
        if not options.repairs:
            return text
        self._characters += len(text)
        allowed = _SEARCHED_WHOLE + _SEARCHED_LATER * self._characters - self._searched
        if allowed >= len(text) or allowed >= _SHORTEST_SEARCH:
            self._look_for_faults(text[: int(allowed)])
        for repair in _REPAIRS if self._needed else ():
            if repair in self._needed and repair.clue(text) and repair.sign.search(text):
                text, count = repair.mend(text)
                self._reading.tally(count, repair.noun, repair.fate)
        return text

    def _look_for_faults(self, sample: str) -> None:
        self._searched += len(sample)
        for repair in _REPAIRS:
            if repair not in self._needed and repair.clue(sample):
                self._signs[repair] += len(repair.sign.findall(sample))
                fewest = self._searched / _CHARACTERS_TO_A_FAULT if repair.must_be_common else 0
                if self._signs[repair] > fewest:
                    self._needed.add(repair)

    def labels(self, metadata: dict[str, str]) -> dict[str, str]:
        """Names and other metadata are garbled along with the text."""
        if not self._reading.options.repairs or all(map(str.isascii, metadata.values())):
            return metadata
        return {
            name: _mojibake(cell)[0] if _MOJIBAKE.search(cell) else cell for name, cell in metadata.items()
        }
