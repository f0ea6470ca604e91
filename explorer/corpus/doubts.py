"""Signs that what was read is not prose, whatever the format. Each comes with an example and a remedy."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.phrasing import counted, quoted

_SAMPLE = 1000  # sentences
_EARLY = 200  # of those, among which an example is easy for the user to find
_DOCUMENTS_SAMPLED = 60
_AT_EACH_END = 40  # sentences of a document
_FEWEST_DOCUMENTS = 5
_MOST_DOCUMENTS = 0.6
_FEWEST_REPEATS = 20  # of a line, in few documents
_MANY_LINES = 0.08
_FEWEST_WORDS = 50
_MANY_NUMBERS = 0.25
_MUCH_MARKUP = 0.1  # of the letters
_WORDS_LOOKED_AT = 20_000
_MOSTLY_UNREAD = 0.5
_FEWEST_UNREAD_LETTERS = 300
_IS_NUMBER = re.compile(r"\d[\d.,:'a-z]{0,20}").fullmatch
MARKUP = re.compile(
    r"</?[A-Za-z][^<>\n]{0,500}>|\{\{[^{}\n]{0,500}\}\}|\\[A-Za-z]{2,30}\*?|\[/?[a-z]{1,10}(?:=[^\]\n]{0,200})?\]"
    r'|"[\w.-]{1,40}" ?:|\b[\w:-]{1,40}="[^"\n]{0,500}"'
)
_RUN_OF_WORDS = re.compile(r"\b(?:[^\W\d_]{1,30},? ){6,}+[^\W\d_]*")


@dataclass(frozen=True)
class Doubt:
    text: str
    remedy: str  # a button's label
    options: dict[str, Any] = field(default_factory=dict)  # what it sets


def about(corpus: Corpus) -> list[Doubt]:
    if corpus.n_tokens < _FEWEST_WORDS:
        return []
    step = corpus.n_sentences // _SAMPLE + 1
    sample = [corpus.sentence_text(number) for number in range(0, corpus.n_sentences, step)]
    found = (_repeated_line(corpus), _numbers(corpus, sample), _markup(corpus, sample))
    return [doubt for doubt in found if doubt]


def _shape(corpus: Corpus, sentence: int) -> str:
    """The same for lines that differ only in their figures."""
    return " ".join("0" if _IS_NUMBER(word) else word for word in corpus.sentence(sentence))


def _whole_lines(corpus: Corpus, sentences: np.ndarray) -> list[int]:
    """Those that a line break, or the edge of a document, sets apart on one side at least."""
    starts, ends = corpus.text_spans[sentences].T
    is_apart = (corpus.text[starts - 1] == ord("\n")) | (corpus.text[ends - 1] == ord("\n"))
    is_apart |= np.isin(sentences, corpus.document_starts) | np.isin(sentences + 1, corpus.document_starts)
    return sentences[is_apart].tolist()


def _different_documents(corpus: Corpus) -> list[int]:
    """An even sample, with one of any that are copies."""
    bounds = corpus.document_bounds
    by_words = {}
    for document in range(0, corpus.n_documents, corpus.n_documents // _DOCUMENTS_SAMPLED + 1):
        start, end = bounds[document : document + 2]
        opening = corpus.tokens[start:end][:_WORDS_LOOKED_AT]
        by_words[end - start, opening.tobytes()] = document
    return list(by_words.values())


def repeated_shapes(corpus: Corpus) -> dict[str, tuple[int, str]]:
    """Lines that most documents have or, in a few long ones, that keep coming: each with an example and how often."""
    examples: dict[str, int] = {}
    tally = Counter[str]()
    sampled = _different_documents(corpus)
    if len(sampled) >= _FEWEST_DOCUMENTS:
        for document in sampled:
            sentences = np.arange(*corpus.document_starts[document : document + 2])
            ends = np.union1d(sentences[:_AT_EACH_END], sentences[-_AT_EACH_END:])
            shapes = {_shape(corpus, line): line for line in _whole_lines(corpus, ends)}
            tally.update(shapes.keys() if len(sentences) > 1 else ())
            examples |= shapes
        least = _MOST_DOCUMENTS * len(sampled)
        whole = "of the documents"
        total = len(sampled)
    else:
        lines = _whole_lines(corpus, np.arange(min(corpus.n_sentences, _SAMPLE)))
        for line in lines:
            shape = _shape(corpus, line)
            tally[shape] += 1
            examples[shape] = line
        least = max(_FEWEST_REPEATS, _MANY_LINES * len(lines))
        whole = "of the lines"
        total = len(lines)
    common = {shape: count for shape, count in tally.most_common() if count >= least and shape.strip("0 ")}
    if len(sampled) < _FEWEST_DOCUMENTS and sum(common.values()) > 0.9 * total:
        return {}  # the whole text is a few lines over again
    return {shape: (examples[shape], f"{count / total:.0%} {whole}") for shape, count in common.items()}


def without_repeated_lines(corpus: Corpus) -> tuple[Corpus, int]:
    """And how many went."""
    shapes = repeated_shapes(corpus)
    lengths = np.diff(corpus.sentence_starts)
    keep = np.ones(corpus.n_sentences, bool)
    suspects = np.flatnonzero(np.isin(lengths, [lengths[example] for example, _ in shapes.values()]))
    keep[[sentence for sentence in suspects.tolist() if _shape(corpus, sentence) in shapes]] = False
    return (corpus.select_sentences(keep) if shapes else corpus), int((~keep).sum())


def _repeated_line(corpus: Corpus) -> Doubt | None:
    shapes = {} if corpus.options.drop_repeated_lines else repeated_shapes(corpus)
    if not shapes:
        return None
    example, share = next(iter(shapes.values()))
    others = f" The same goes for {counted(len(shapes) - 1, 'other line')}." if len(shapes) > 1 else ""
    text = f"A line like {quoted(corpus.sentence_text(example))} comes in {share}, so it may not be prose.{others}"
    return Doubt(text, "Leave out repeated lines", {"drop_repeated_lines": True})


def _numbers(corpus: Corpus, sample: list[str]) -> Doubt | None:
    odd_step = (corpus.n_tokens // _WORDS_LOOKED_AT + 1) | 1  # words and numbers may take turns
    tokens = corpus.tokens[::odd_step]
    ids, counts = np.unique(tokens, return_counts=True)
    share = counts[[bool(_IS_NUMBER(corpus.words[id])) for id in ids.tolist()]].sum() / len(tokens)
    if share < _MANY_NUMBERS or corpus.options.numbers != "keep":
        return None
    example = max(sample[:_EARLY], key=lambda text: sum(map(str.isdigit, text[:80])))
    return Doubt(
        f"{share:.0%} of the words are numbers, as in {quoted(example)}.",
        "Leave out numbers",
        {"numbers": "drop"},
    )


def _markup(corpus: Corpus, sample: list[str]) -> Doubt | None:
    marked = [sum(map(len, MARKUP.findall(text))) for text in sample]
    share = sum(marked) / sum(map(len, sample))
    if share < _MUCH_MARKUP or corpus.options.drop_markup:
        return None
    early = marked[:_EARLY] if any(marked[:_EARLY]) else marked
    example = sample[int(np.argmax(early))]
    text = f"About {share:.0%} of the text is markup or code, as in {quoted(example)}."
    return Doubt(text, "Leave out markup", {"drop_markup": True})


def left_unread(name: str, source: str, read: str) -> Doubt | None:
    """Whether most of the running text in a file's source is missing from what was read of it."""
    runs = [run.strip() for run in _RUN_OF_WORDS.findall(source[:200_000])]
    opening = " ".join(read[:300_000].split())
    missing = [run for run in runs if run not in opening]
    letters = sum(map(len, missing))
    if letters < max(_FEWEST_UNREAD_LETTERS, _MOSTLY_UNREAD * sum(map(len, runs))):
        return None
    text = (
        f"Most of the running text in {quoted(name)} was not read, such as {quoted(max(missing, key=len))}."
    )
    return Doubt(text, "Read it as plain text", {"read_as": "text"})


def unread_column(column: str, example: str, more_columns: tuple[str, ...]) -> Doubt:
    text = f"The column {quoted(column)} holds much text too, such as {quoted(example)}, and was not read."
    return Doubt(text, "Read that column too", {"more_columns": [*more_columns, column]})
