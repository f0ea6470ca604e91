"""Undoing hard wrapping. Wrapped prose has lines that fill one width and stop in mid-sentence; lists of texts do not."""

import re

_LINE_END_HYPHEN = re.compile(r"[-\u2010\u00ad] ?\n(?<=[^\W\d_][-\u2010\u00ad]\n)[ \t]*(?=([^\W\d_]+))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_SENTENCE_END = re.compile(r"[.!?…؟।]['\"’”)»]*(?:\s|$)|[。！？]")
_STOPS = tuple(".!?…؟।。！？")
_CLOSING_MARKS = "'\"’”)»」"
_CJK = "[\u2e80-\uabff]"  # without Korean, which has spaces
_ARE_UNSPACED = re.compile(f"{_CJK}{_CJK}").fullmatch
_SPACED_WORDS = re.compile(f"({_CJK} {_CJK}.*){{3}}")
_UNSPACED_BREAK = re.compile(f"\n(?<={_CJK}\n)[ \t]*(?={_CJK})")
_FIRST_WIDE_LETTER = "\u2e80"
_SAMPLE = 300  # lines
_NARROWEST_PAGE = 25  # letters
_WIDEST_PAGE = 130
_LONGEST_MEASURED_LINE = 200
_LONGEST_NEXT_WORD = 15
_FULL = 0.75  # of the usual width
_USUAL_QUANTILE = 0.8
_LONGEST_HALF_WORD = 30
_NEARBY = 20_000  # characters

# Shares of the sampled lines.
_MOST_ENDED_IN_PROSE = 0.5
_LEAST_FULL_IN_PROSE = 0.6
_LEAST_ENDED_IN_MIXED_TEXT = 0.15
_LEAST_FULL_IN_MIXED_TEXT = 0.8
_LEAST_WITH_A_STOP = 0.3
_FEWEST_BROKEN_OFF = 20  # lines


def unwrapped(text: str, *, typeset: bool = False) -> str:
    """`typeset` text, as from a PDF, is known to be wrapped."""
    text = _rejoined(text)
    lines = [line.rstrip() for line in text.split("\n")]
    wrapped = _wrapped_lines(lines, typeset)
    if wrapped is None:
        return text
    ends = ["\n"] * len(lines)
    for i in wrapped:
        following = lines[i + 1].lstrip()
        if _ARE_UNSPACED(lines[i][-1] + following[0]) and not _SPACED_WORDS.search(lines[i]):
            ends[i] = ""
            lines[i + 1] = following
        else:
            ends[i] = " "
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def closed_up(source: str) -> str:
    """In markup a line break is a space, but not between two letters of a script that has none."""
    return _UNSPACED_BREAK.sub("", source)


def _wrapped_lines(lines: list[str], typeset: bool) -> list[int] | None:
    """The lines that carry on in the next. None if the text is not wrapped."""
    inner = [i for i in range(len(lines) - 1) if lines[i] and lines[i + 1]]
    step = len(inner) // _SAMPLE + 1
    sample = inner[::step]
    ended = sum(1 for i in sample if _ends_sentence(lines[i]))
    if ended < _MOST_ENDED_IN_PROSE * len(sample) and _are_wrapped(lines, sample, _LEAST_FULL_IN_PROSE):
        width = _usual_width(lines, sample)
        return [i for i in inner if _is_full(lines, i, width) or _first_letter(lines[i + 1]).islower()]

    # Prose among headings, dialogue or tables: only the breaks that are plainly in mid-sentence.
    broken = [i for i in sample if _is_broken_off(lines, i)]
    if not broken:
        return None
    if not typeset:
        has_prose = len(broken) >= _FEWEST_BROKEN_OFF and ended >= _LEAST_ENDED_IN_MIXED_TEXT * len(sample)
        if not has_prose or not _are_wrapped(lines, broken, _LEAST_FULL_IN_MIXED_TEXT):
            return None
    width = _usual_width(lines, broken)
    return [i for i in inner if _is_full(lines, i, width) and not _ends_sentence(lines[i])]


def _ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSING_MARKS).endswith(_STOPS)


def _first_letter(line: str) -> str:
    return line.lstrip()[0]


def _is_broken_off(lines: list[str], i: int) -> bool:
    """A line of some length that ends in mid-sentence, before one that starts with a letter that is no capital."""
    if _width(lines[i]) < _NARROWEST_PAGE or _ends_sentence(lines[i]):
        return False
    letter = _first_letter(lines[i + 1])
    return letter.isalpha() and not letter.isupper()


def _usual_width(lines: list[str], sample: list[int]) -> int:
    widths = sorted(_width(lines[i]) for i in sample)
    return widths[int(_USUAL_QUANTILE * (len(widths) - 1))]


def _are_wrapped(lines: list[str], sample: list[int], share: float) -> bool:
    """Whether this share of the sample fills the width of a page, in text that has full stops."""
    width = _usual_width(lines, sample)
    if not _NARROWEST_PAGE <= width <= _WIDEST_PAGE:
        return False
    full = sum(_is_full(lines, i, width) for i in sample)
    if full < share * len(sample):
        return False
    with_a_stop = sum(1 for i in sample if _SENTENCE_END.search(f"{lines[i]} {lines[i + 1]}"))
    return with_a_stop >= _LEAST_WITH_A_STOP * len(sample)


def _is_full(lines: list[str], i: int, width: int) -> bool:
    """With the next word, which may not have fitted."""
    next_word = lines[i + 1].split(maxsplit=1)[0]
    return _width(lines[i]) + min(_LONGEST_NEXT_WORD, len(next_word)) >= _FULL * width


def _rejoined(text: str) -> str:
    """Mend words broken at a line's end. The hyphen stays if the text nearby also has it within a line."""

    def joint(found: re.Match[str]) -> str:
        second_half = found[1]
        if not second_half[0].islower():
            return "-"
        at = found.start()
        first_half = _LAST_WORD.search(text[max(0, at - _LONGEST_HALF_WORD) : at])
        nearby = text[max(0, at - _NEARBY) : at + _NEARBY]
        if first_half and f"{first_half[0]}-{second_half}" in nearby:
            return "-"
        return ""

    has_one = any(f"{hyphen}\n" in text for hyphen in "-\u2010\u00ad")  # far quicker than the pattern
    return _LINE_END_HYPHEN.sub(joint, text) if has_one else text


def _width(line: str) -> int:
    """Chinese, Japanese and Korean letters are twice as wide."""
    if line.isascii() or len(line) > _LONGEST_MEASURED_LINE:
        return len(line)
    return len(line) + sum(letter >= _FIRST_WIDE_LETTER for letter in line)
