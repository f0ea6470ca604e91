"""Undoing hard wrapping. Wrapped prose has lines that fill one width and stop in mid-sentence; lists of texts do not."""

import re

_LINE_END_HYPHEN = re.compile(r"[-\u2010\u00ad] ?\n(?<=[^\W\d_][-\u2010\u00ad]\n)[ \t]*(?=([^\W\d_]+))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_SENTENCE_END = re.compile(r"[.!?…؟।]['\"’”)»]*(?:\s|$)|[。！？]")
_ENDS_SENTENCE = re.compile(r"[.!?…؟।。！？]['\"’”)»」]*$")
_CJK = "[\u2e80-\uabff]"  # without Korean, which has spaces
_ARE_UNSPACED = re.compile(f"{_CJK}{_CJK}").fullmatch
_SPACED_WORDS = re.compile(f"({_CJK} {_CJK}.*){{3}}")
_UNSPACED_BREAK = re.compile(f"\n(?<={_CJK}\n)[ \t]*(?={_CJK})")
_SAMPLE = 300


def unwrapped(text: str, *, typeset: bool = False) -> str:
    """`typeset` text, as from a PDF, is known to be wrapped."""
    text = _rejoined(text)
    lines = [line.rstrip() for line in text.split("\n")]
    inner = [i for i in range(len(lines) - 1) if lines[i] and lines[i + 1]]
    sample = inner[:: len(inner) // _SAMPLE + 1]
    ended = sum(bool(_ENDS_SENTENCE.search(lines[i])) for i in sample)
    if ended < 0.5 * len(sample) and _are_wrapped(lines, sample, 0.6):
        width = _usual_width(lines, sample)
        joins = [i for i in inner if _is_full(lines, i, width) or lines[i + 1].lstrip()[0].islower()]
    elif (broken := _broken_off(lines, sample)) and (
        typeset or (len(broken) >= 20 and ended >= 0.15 * len(sample) and _are_wrapped(lines, broken, 0.8))
    ):
        # Prose among headings, dialogue or tables: only the breaks that are plainly in mid-sentence.
        width = _usual_width(lines, broken)
        joins = [i for i in inner if _is_full(lines, i, width) and not _ENDS_SENTENCE.search(lines[i])]
    else:
        return text
    ends = ["\n"] * len(lines)
    for i in joins:
        following = lines[i + 1].lstrip()
        if _ARE_UNSPACED(lines[i][-1] + following[0]) and not _SPACED_WORDS.search(lines[i]):
            ends[i], lines[i + 1] = "", following
        else:
            ends[i] = " "
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def closed_up(source: str) -> str:
    """In markup a line break is a space, but not between two letters of a script that has none."""
    return _UNSPACED_BREAK.sub("", source)


def _broken_off(lines: list[str], sample: list[int]) -> list[int]:
    """Lines of some length that end in mid-sentence, before one that starts with a letter that is no capital."""
    return [
        i
        for i in sample
        if _width(lines[i]) >= 25
        and not _ENDS_SENTENCE.search(lines[i])
        and (letter := lines[i + 1].lstrip()[0]).isalpha()
        and not letter.isupper()
    ]


def _usual_width(lines: list[str], sample: list[int]) -> int:
    return sorted(_width(lines[i]) for i in sample)[int(0.8 * (len(sample) - 1))]


def _are_wrapped(lines: list[str], sample: list[int], share: float) -> bool:
    """Whether this share of the sample fills the width of a page, in text that has full stops."""
    width = _usual_width(lines, sample)
    return (
        25 <= width <= 130
        and sum(_is_full(lines, i, width) for i in sample) >= share * len(sample)
        and sum(bool(_SENTENCE_END.search(f"{lines[i]} {lines[i + 1]}")) for i in sample) >= 0.3 * len(sample)
    )


def _is_full(lines: list[str], i: int, width: int) -> bool:
    return _width(lines[i]) + min(15, len(lines[i + 1].split(maxsplit=1)[0])) >= 0.75 * width


def _rejoined(text: str) -> str:
    """Mend words broken at a line's end. The hyphen stays if the text nearby also has it within a line."""

    def join(found: re.Match[str]) -> str:
        start, rest = found.start(), found[1]
        head = _LAST_WORD.search(text[max(0, start - 30) : start])
        nearby = text[max(0, start - 20_000) : start + 20_000]
        return "-" if not rest[0].islower() or (head and f"{head[0]}-{rest}" in nearby) else ""

    return _LINE_END_HYPHEN.sub(join, text)


def _width(line: str) -> int:
    return (
        len(line)
        if line.isascii() or len(line) > 200
        else len(line) + sum(letter >= "\u2e80" for letter in line)
    )
