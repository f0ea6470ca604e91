"""Text to sentences, in their original spelling. A line break ends a sentence unless the text is hard-wrapped."""

import html
import re
from collections.abc import Iterator

from icu4py.breakers import SentenceBreaker

from explorer.corpus.wrapping import unwrapped

# Longer runs without a full stop are cut at a space, so that a passage stays readable and
# no engine's limit on sentence length is ever reached.
LONGEST_SENTENCE = 4000

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_BREAK_TAG = re.compile(r"</?(?:br|p|div|li)\s*/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span)(?:\s+[\w-]+=[^<>]{0,500})?>", re.IGNORECASE)
_TITLES = tuple(f"{title}. " for title in "Mr Mrs Ms Dr Prof St Gen Sen Gov Rev Sra vs".split())


def split_sentences(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _without_markup(text).replace("\u00a0", " ")  # typesetters put a no-break space after Dr.
    if "\n" in text:
        text = unwrapped(text)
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
        text = _TERMINAL_COLOUR.sub("", text)
    if "<" in text:
        text = _BREAK_TAG.sub("\n\n", text)
        text = _INLINE_TAG.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _cut(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        space = sentence.rfind(" ", start, limit)
        end = space + 1 if space >= 0 else limit
        yield sentence[start:end]
        start = end
    yield sentence[start:]
