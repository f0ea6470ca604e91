"""Text with a part of speech on every word, as word_TAG or word/TAG, and perhaps a lemma after that."""

import re
from collections.abc import Iterator

from explorer.corpus.annotated import Token, sentence_of
from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading

_TAG = r"[A-Za-z][A-Za-z0-9$+*:-]{0,14}|[^\w\s]{1,3}|\$[.,(]|-[LR][RSC]B-"
_TOKENS = {mark: re.compile(rf"(.+?){mark}({_TAG})(?:{mark}(.+))?").fullmatch for mark in "_/"}
_SAMPLE = 300  # tokens
_FEWEST_TOKENS = 8
_NEARLY_ALL = 0.9
_A_TOKEN = r"(?=[^\s_/]*+[_/])\S++\s++"
_SENTENCE_TAG = re.compile("</?s>")  # which CLAWS writes
_BEGINS = begins(rf"(?:<s>\s*+)?(?:{_A_TOKEN}){{2}}")


def read(file: File, reading: Reading) -> Iterator[Document]:
    mark = _mark_of(reading.opening(file)) or "_"
    lines = (
        sentence_of((_token(text, mark) for text in _words(line)), reading) for line in reading.lines(file)
    )
    if reading.options.line_documents:
        return (Document(f"{file.name}, line {number}", [line]) for number, line in enumerate(lines, 1))
    return iter([Document(file.name, lines)])


def _words(text: str) -> list[str]:
    return _SENTENCE_TAG.sub(" ", text).split()


def _token(text: str, mark: str) -> Token:
    found = _TOKENS[mark](text[:200])
    if found is None:
        return text, ""
    is_a_tag_too = (found[3] or "").isupper() and not found[1].isupper()  # as in and/or/CC
    return (f"{found[1]}{mark}{found[2]}", "") if is_a_tag_too else (found[1], found[3] or "")


def _mark_of(opening: str) -> str | None:
    """Tags are few, whereas the ends of paths and of joined phrases are many."""
    if not _BEGINS(opening):
        return None
    tokens = _words(opening)[:_SAMPLE]
    for mark, parsed in _TOKENS.items():
        tags = [found[2] for found in (parsed(token[:200]) for token in tokens) if found]
        if (
            len(tags) >= max(_FEWEST_TOKENS, _NEARLY_ALL * len(tokens))
            and len(set(tags)) <= 10 + len(tags) / 5
        ):
            return mark
    return None


FORMAT = Format("tagged", "Tagged text", read, lambda opening: _mark_of(opening) is not None)
