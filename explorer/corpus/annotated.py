"""What the readers of annotated text share: from tokens, and perhaps their lemmas, back to sentences."""

import re
from collections.abc import Iterable

from explorer.corpus.reading import Reading

Token = tuple[str, str]  # as it is written, and its lemma or nothing
_NO_LEMMA = ("", "_", "-", "--", "<unknown>", "@card@", "@ord@")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BEFORE_A_CLOSE = re.compile(r" (?=[.,;:!?)]|(?:n't|'s|'re|'ve|'ll|'d|'m)\b)")


def sentence_of(tokens: Iterable[Token], reading: Reading) -> str:
    """With a blank line after it, so that it is never taken for wrapped text."""
    words = []
    for form, lemma in tokens:
        has_lemma = lemma not in _NO_LEMMA
        reading.has_lemmas |= has_lemma
        words.append(lemma if has_lemma and reading.options.lemmas else _BRACKETS.get(form, form))
    return _BEFORE_A_CLOSE.sub("", " ".join(words)) + "\n\n"
