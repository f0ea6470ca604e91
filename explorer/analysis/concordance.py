"""Every use of a word, a phrase or a pattern, in the words in which it was written."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.analysis.use_vectors import WINDOW
from explorer.cache import cached
from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.spans import written
from explorer.corpus.uses import Uses, uses_of
from explorer.errors import InputError
from explorer.phrasing import quoted, told_apart

MOST_SENTENCES = 2000  # of a document, shown at once
_CONTEXT = 100  # letters on each side
_SORTED_ON = 3  # words
_FEWEST_MEETINGS = 3
_LONGEST_CUT_WORD = 20


@dataclass(frozen=True)
class Line:
    left: str
    match: str
    right: str


def concordance(corpus: Corpus, query: str, *, sort: str | None = None) -> pd.DataFrame:
    """A row for each use, with its document's metadata: in the text's order, or by the words to the left or right."""
    if not isinstance(corpus, Corpus):
        raise InputError("A concordance needs a corpus, such as model.corpus.")
    if sort not in (None, "left", "right"):
        raise InputError(f"sort must be left or right, not {quoted(str(sort))}.")
    uses = uses_of(corpus, query)
    return table_of(by_words_beside(uses, sort) if sort else uses)


def table_of(uses: Uses) -> pd.DataFrame:
    order = np.argsort(uses.starts)  # in which each sentence is looked through only once
    rows = [(line.left, line.match, line.right) for line in lines(uses[order])]
    texts = pd.DataFrame(rows, index=order, columns=["left", "match", "right"], dtype="str").sort_index()
    about = uses.corpus.documents.iloc[uses.documents][[NAME, *uses.corpus.columns]]
    about.columns = told_apart([*texts.columns, *about.columns])[len(texts.columns) :]
    return pd.concat([texts.reset_index(drop=True), about.reset_index(drop=True)], axis="columns")


def lines(uses: Uses) -> Iterator[Line]:
    corpus = uses.corpus
    sentence_as_written = lru_cache(1)(partial(written, corpus))
    firsts = corpus.sentence_starts[uses.sentences]
    columns = (uses.sentences, uses.documents, uses.starts - firsts, uses.ends - firsts)
    for sentence, document, first, after in zip(*(column.tolist() for column in columns), strict=True):
        place = sentence_as_written(sentence)
        start = place.starts[first]
        end = place.ends[after - 1]
        earlier = range(sentence - 1, corpus.document_starts[document] - 1, -1)
        later = range(sentence + 1, corpus.document_starts[document + 1])
        left = _context(corpus, place.text[:start], earlier, is_left=True)
        yield Line(left, place.text[start:end], _context(corpus, place.text[end:], later, is_left=False))


def _context(corpus: Corpus, text: str, further: range, *, is_left: bool) -> str:
    """Filled out from the sentences that lie further off, and cut at a space where there is one."""
    for sentence in further:
        if len(text) > _CONTEXT:
            break
        more = corpus.sentence_text(sentence)
        text = f"{more} {text}" if is_left else f"{text} {more}"
    if len(text) <= _CONTEXT:
        return text
    if is_left:
        kept = text[-_CONTEXT:]
        return kept[kept.find(" ", 0, _LONGEST_CUT_WORD) + 1 :]
    space = text.rfind(" ", _CONTEXT - _LONGEST_CUT_WORD, _CONTEXT)
    return text[: space if space > 0 else _CONTEXT]


def by_words_beside(uses: Uses, side: str) -> Uses:
    """By the nearest word on that side, then by the next."""
    around = _alphabetical_ranks(uses.corpus)[uses.around(_SORTED_ON)]
    nearest_last = around[:, :_SORTED_ON] if side == "left" else around[:, : _SORTED_ON - 1 : -1]
    return uses[np.lexsort(nearest_last.T)]


@cached
def _alphabetical_ranks(corpus: Corpus) -> np.ndarray:
    """Accents and capitals are passed over. One more at the end is for no word, which comes last."""
    decomposed = pc.utf8_normalize(pc.utf8_lower(pa.array(corpus.words, pa.large_string())), "NFD")
    plain = pc.replace_substring_regex(decomposed, "[\u0300-\u036f]", "")
    return np.append(pc.rank(plain, tiebreaker="first").to_numpy(), len(corpus.words) + 1).astype(np.int32)


def collocates(uses: Uses) -> pd.DataFrame:
    """Words that stand near more often than chance would put them there, by log-likelihood (Dunning 1993)."""
    corpus = uses.corpus
    counts = uses.context_counts(WINDOW)
    expected = counts.sum() * corpus.frequencies / corpus.n_tokens
    ids = np.flatnonzero((counts >= _FEWEST_MEETINGS) & (counts > expected))
    seen, by_chance = counts[ids], expected[ids]
    table = pd.DataFrame(
        {"word": [corpus.words[id] for id in ids], "times_near": seen, "expected": by_chance}
    )
    table["log_likelihood"] = 2 * (seen * np.log(seen / by_chance) - (seen - by_chance))
    return table.sort_values("log_likelihood", ascending=False, ignore_index=True)


@dataclass(frozen=True)
class Piece:
    text: str
    is_marked: bool = False
    is_here: bool = False


def paragraphs(uses: Uses, here: int, sentences: range) -> list[list[Piece]]:
    """A stretch of the text, with every use marked. `here` is the token at which the chosen one starts."""
    corpus = uses.corpus
    inside = uses[(sentences.start <= uses.sentences) & (uses.sentences < sentences.stop)]
    with_uses = set(inside.sentences.tolist())
    found: list[list[Piece]] = [[]]
    for sentence in sentences:
        if sentence in with_uses:
            found[-1] += _marked(inside[inside.sentences == sentence], here)
        else:
            found[-1].append(Piece(corpus.sentence_text(sentence)))
        last_byte = corpus.text[corpus.text_spans[sentence, 1] - 1]
        if last_byte == ord("\n"):
            found.append([])
        elif last_byte == ord(" "):
            found[-1].append(Piece(" "))
    return [paragraph for paragraph in found if paragraph]


def _marked(uses: Uses, here: int) -> list[Piece]:
    """They are all in one sentence."""
    sentence = int(uses.sentences[0])
    place = written(uses.corpus, sentence)
    first = uses.corpus.sentence_starts[sentence]
    pieces = []
    at = 0
    for token, after in zip(uses.starts.tolist(), uses.ends.tolist(), strict=True):
        start = max(at, place.starts[token - first])
        end = place.ends[after - 1 - first]
        pieces += [Piece(place.text[at:start]), Piece(place.text[start:end], True, token == here)]
        at = end
    return [*pieces, Piece(place.text[at:])]
