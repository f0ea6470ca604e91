"""Text to sentences, in their original spelling. A line break ends a sentence unless the text is hard-wrapped."""

import html
import re
from collections.abc import Iterator

from icu4py.breakers import SentenceBreaker

# Longer runs without a full stop are cut at a space, so that a passage stays readable and
# no engine's limit on sentence length is ever reached.
LONGEST_SENTENCE = 4000

_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_BREAK_TAG = re.compile(r"</?(?:br|p|div|li)\s*/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)(?:\s+[\w-]+=[^<>]{0,500})?>", re.IGNORECASE)
_LINE_END_HYPHEN = re.compile(r"[-\u2010\u00ad] ?\n(?<=[^\W\d_][-\u2010\u00ad]\n)[ \t]*(?=([^\W\d_]+))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_SENTENCE_END = re.compile(r"[.!?…؟।]['\"’”)»]*(?:\s|$)|[。！？]")
_ENDS_SENTENCE = re.compile(r"[.!?…؟।。！？]['\"’”)»」]*$")
_TITLES = tuple(f"{title}. " for title in "Mr Mrs Ms Dr Prof St Gen Sen Gov Rev Sra vs".split())


def split_sentences(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _without_markup(text)
    if "\n" in text:
        text = _unwrapped(_rejoined(text))
    sentences: list[str] = []
    after_title = False
    for sentence in SentenceBreaker(text, ""):
        if after_title:
            sentence = sentences.pop() + sentence
        after_title = sentence.endswith(_TITLES)
        if len(sentence) > LONGEST_SENTENCE:
            sentences += _cut(sentence)
        else:
            sentences.append(sentence)
    return sentences


def _without_markup(text: str) -> str:
    """Remove what web pages and terminals leave behind in plain text."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    if "<" in text:
        text = _INLINE_TAG.sub("", _BREAK_TAG.sub("\n\n", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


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


def _unwrapped(text: str) -> str:
    """Wrapped prose has lines that fill one width and mostly stop in mid-sentence. Lists of texts do not."""
    lines = [line.rstrip() for line in text.split("\n")]
    inner = [i for i in range(len(lines) - 1) if lines[i] and lines[i + 1]]
    sample = inner[:: len(inner) // 300 + 1]
    if not sample:
        return text
    width = sorted(_width(lines[i]) for i in sample)[int(0.8 * (len(sample) - 1))]

    def is_full(i: int) -> bool:
        return _width(lines[i]) + min(15, len(lines[i + 1].split(maxsplit=1)[0])) >= 0.75 * width

    if not (
        25 <= width <= 130
        and sum(map(is_full, sample)) >= 0.6 * len(sample)
        and sum(bool(_ENDS_SENTENCE.search(lines[i])) for i in sample) < 0.5 * len(sample)
        and sum(bool(_SENTENCE_END.search(f"{lines[i]} {lines[i + 1]}")) for i in sample) >= 0.3 * len(sample)
    ):
        return text
    ends = ["\n"] * len(lines)
    for i in inner:
        if is_full(i) or lines[i + 1].lstrip()[0].islower():
            unspaced = "\u2e80" <= lines[i][-1] < "\uac00" and "\u2e80" <= lines[i + 1][0] < "\uac00"
            ends[i] = "" if unspaced and " " not in lines[i] else " "
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _cut(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > LONGEST_SENTENCE:
        end = sentence.rfind(" ", start, start + LONGEST_SENTENCE) + 1 or start + LONGEST_SENTENCE
        yield sentence[start:end]
        start = end
    yield sentence[start:]
