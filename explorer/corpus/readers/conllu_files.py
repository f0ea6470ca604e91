"""CoNLL-U, the format of Universal Dependencies and of most parsers' output."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from explorer.corpus.annotated import Token, sentence_of
from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, joined, parsing

_TOKEN_LINE = r"\d+(?:[-.]\d+)?(?:\t[^\t\n]+){9}\n"


def read(file: File, reading: Reading) -> Iterator[Document]:
    name = file.name
    sentences: list[str] = []
    for sentence in _sentences(reading.lines(file)):
        if "newdoc id" in sentence.metadata or "newdoc" in sentence.metadata:
            yield Document(name, ["".join(sentences)])
            name = f"{file.name}, {sentence.metadata.get('newdoc id') or sentence.metadata.get('sent_id', 'document')}"
            sentences = []
        sentences.append(sentence_of(_tokens(sentence, reading), reading))
    yield Document(name, ["".join(sentences)])


def _sentences(lines: Iterator[str]) -> Iterator[Any]:
    import conllu

    for is_filled, block in groupby(lines, lambda line: bool(line.strip())):
        if is_filled:
            with parsing("CoNLL-U"):
                yield conllu.parse_token_and_metadata(joined(block, "\n"), fields=("id", "form", "lemma"))


def _tokens(sentence: Any, reading: Reading) -> Iterator[Token]:
    """A range, as for "del", has the word as written, and its parts have the lemmas."""
    covered = 0
    for token in sentence:
        id = token["id"]
        is_range = isinstance(id, tuple) and id[1] == "-"
        if is_range and not reading.options.lemmas:
            covered = id[2]
            yield token.get("form", ""), ""
        elif isinstance(id, int) and id > covered:
            yield token.get("form", ""), token.get("lemma", "")


FORMAT = Format(
    "conllu", "CoNLL-U", read, begins(rf"(?:#[^\n]*+\n\s*+)*+(?=1[-\t])(?:{_TOKEN_LINE})(?:[12][-\t]|\n)")
)
