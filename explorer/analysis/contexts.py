"""What the text itself says: which words stand near which, counted within sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import sampling_units
from explorer.corpus.uses import Uses, uses_of
from explorer.vectors.model import Model

EVIDENCE_WINDOW = 10
_RESAMPLES = 400
_RANGE = [0.025, 0.975]
_SMOOTHING = 0.5  # added to a count, so that none is zero
_MIXING = np.sqrt([2, 3, 5, 7])  # rows of whole numbers give equal sums only if they are equal
_MOST_USES = 50_000  # of a word, beyond which an even sample will do for its contexts


def _ids(corpus: Corpus, words: Sequence[str]) -> list[int]:
    return [corpus.ids[word] for word in words if word in corpus.ids]


@cached
def _uses_of_any(corpus: Corpus, words: tuple[str, ...]) -> Uses:
    each = [uses_of(corpus, word) for word in words]
    starts, firsts = np.unique(np.concatenate([uses.starts for uses in each]), return_index=True)
    ends = np.concatenate([uses.ends for uses in each])[firsts]
    return Uses(corpus, starts, ends, np.concatenate([uses.sentences for uses in each])[firsts])


def shared_contexts(model: Model, a: str, b: str, k: int = 10) -> pd.DataFrame:
    """Words that are unusually common near both: what training has drawn the two together by."""
    corpus = model.corpus_for("Showing shared contexts")
    pair = model.word(a), model.word(b)
    counts = np.array([_context_counts(corpus, word, model.window) for word in pair])
    expected = counts.sum(axis=1, keepdims=True) * (corpus.frequencies / corpus.n_tokens)
    # Each word's share of the evidence that a context is special, as in a likelihood-ratio test.
    log_ratio = np.log((counts + _SMOOTHING) / (expected + _SMOOTHING))
    surprise = (log_ratio * np.sqrt(counts)).min(axis=0)
    surprise[_ids(corpus, pair)] = 0
    top = [id for id in np.argsort(-surprise)[:k] if surprise[id] > 0]
    words = [corpus.words[id] for id in top]
    return pd.DataFrame({"word": words, "near_first": counts[0, top], "near_second": counts[1, top]})


def _context_counts(corpus: Corpus, word: str, window: int) -> np.ndarray:
    return uses_of(corpus, word).at_most(_MOST_USES).context_counts(window)


def meetings(uses: Uses, others: Sequence[str], window: int) -> np.ndarray:
    """For each use, how often one of the others is within the window of it, in its sentence."""
    theirs = _uses_of_any(uses.corpus, tuple(others))
    their_ends = np.sort(theirs.ends)
    bounds = uses.corpus.sentence_starts
    first = np.maximum(uses.starts - window, bounds[uses.sentences])
    last = np.minimum(uses.ends + window, bounds[uses.sentences + 1])
    before = np.searchsorted(their_ends, uses.starts, "right") - np.searchsorted(their_ends, first, "right")
    after = np.searchsorted(theirs.starts, last) - np.searchsorted(theirs.starts, uses.ends)
    return before + after


def sentences_near(corpus: Corpus, word: str, others: Sequence[str], window: int) -> np.ndarray:
    """The sentence of each time that one of the others is within the window of the word."""
    uses = uses_of(corpus, word)
    return np.repeat(uses.sentences, meetings(uses, others, window))


@dataclass(frozen=True)
class Evidence:
    ratio: float  # how many times as likely the word is near the first pole as near the second
    low: float
    high: float
    sentences: tuple[np.ndarray, np.ndarray]  # one for each meeting with each pole
    documents: pd.DataFrame  # document (its number), near_first, near_second, ratio_without


@cached
def _room(corpus: Corpus, pole: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """The sentence of each use of a pole, and how many words of context it has."""
    uses = _uses_of_any(corpus, pole)
    before = uses.starts - corpus.sentence_starts[uses.sentences]
    after = corpus.sentence_starts[uses.sentences + 1] - uses.ends
    return uses.sentences, np.minimum(before, EVIDENCE_WINDOW) + np.minimum(after, EVIDENCE_WINDOW)


@cached
def evidence(
    corpus: Corpus, word: str, first: tuple[str, ...], second: tuple[str, ...], together: str | None = None
) -> Evidence:
    """The co-occurrence ratio of Valentini et al. (2023), with an interval from resampling documents."""
    met = (
        sentences_near(corpus, word, first, EVIDENCE_WINDOW),
        sentences_near(corpus, word, second, EVIDENCE_WINDOW),
    )
    rooms = _room(corpus, first), _room(corpus, second)

    def tallies(group_of_sentence: np.ndarray) -> np.ndarray:
        """A row for each group of sentences: its meetings with each pole, then each pole's room."""
        groups = group_of_sentence.max() + 1
        columns = []
        for sentences in met:
            columns.append(np.bincount(group_of_sentence[sentences], minlength=groups))
        for sentences, room in rooms:
            columns.append(np.bincount(group_of_sentence[sentences], weights=room, minlength=groups))
        return np.column_stack(columns)

    by_document = tallies(corpus.sentence_documents())
    ratio = float(_ratio(by_document.sum(axis=0)))
    low, high = _resampled_range(tallies(sampling_units(corpus, together)))
    return Evidence(ratio, low, high, met, _documents_involved(by_document))


def _ratio(tallies: np.ndarray) -> np.ndarray:
    near_first, near_second, room_first, room_second = tallies.T
    rate_first = (near_first + _SMOOTHING) / np.maximum(room_first, 1)
    rate_second = (near_second + _SMOOTHING) / np.maximum(room_second, 1)
    return rate_first / rate_second


def _resampled_range(by_unit: np.ndarray) -> tuple[float, float]:
    # Units with the same tallies can be drawn together, which keeps this quick for many documents.
    _, first_of_kind, copies = np.unique(by_unit @ _MIXING, return_index=True, return_counts=True)
    kinds = by_unit[first_of_kind]
    draws = np.random.default_rng(0).multinomial(copies.sum(), copies / copies.sum(), _RESAMPLES)
    low, high = np.quantile(_ratio(draws @ kinds), _RANGE)
    return float(low), float(high)


def _documents_involved(by_document: np.ndarray) -> pd.DataFrame:
    near = by_document[:, :2].astype(int)
    involved = np.flatnonzero(near.any(axis=1))
    documents = pd.DataFrame(near[involved], columns=["near_first", "near_second"])
    documents["document"] = involved
    documents["ratio_without"] = _ratio(by_document.sum(axis=0) - by_document[involved])
    return documents


def driving_documents(found: Evidence, towards_first: bool, k: int = 5) -> pd.DataFrame:
    """Those without which the ratio would move furthest from the given side."""
    documents = found.documents.sort_values("ratio_without", ascending=towards_first)
    if towards_first:
        drives = (documents["ratio_without"] < found.ratio) & (documents["near_first"] > 0)
    else:
        drives = (documents["ratio_without"] > found.ratio) & (documents["near_second"] > 0)
    return documents[drives].head(k)
