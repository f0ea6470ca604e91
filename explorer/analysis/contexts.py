"""What the text itself says: which words stand near which, counted within sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.training.halves import sampling_units
from explorer.vectors.model import Model

EVIDENCE_WINDOW = 10
_RESAMPLES = 400
_RANGE = [0.025, 0.975]
_SMOOTHING = 0.5  # added to a count, so that none is zero
_MIXING = np.sqrt([2, 3, 5, 7])  # rows of whole numbers give equal sums only if they are equal
_MOST_USES = 50_000  # of a word, beyond which an even sample will do for its contexts


def uses(corpus: Corpus, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Where in the tokens the words occur, and in which sentences."""
    known = [word for word in words if word in corpus.ids]
    of_each_word = [corpus.sentences_with(word) for word in known]
    sentences = np.unique(np.concatenate([np.empty(0, int), *of_each_word]))
    starts = corpus.sentence_starts[sentences]
    lengths = corpus.sentence_starts[sentences + 1] - starts
    # Lay those sentences end to end, then shift each back to where it is in the corpus.
    starts_end_to_end = np.cumsum(lengths) - lengths
    places = np.arange(lengths.sum()) + np.repeat(starts - starts_end_to_end, lengths)
    is_a_use = np.isin(corpus.tokens[places], _ids(corpus, known))
    return places[is_a_use], np.repeat(sentences, lengths)[is_a_use]


def _ids(corpus: Corpus, words: Sequence[str]) -> list[int]:
    return [corpus.ids[word] for word in words if word in corpus.ids]


def around(corpus: Corpus, word: str, window: int, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The id and the sentence of every token within the window of a use of the word."""
    places, sentences = uses(corpus, [word])
    if most:
        step = len(places) // most + 1
        places = places[::step]
        sentences = sentences[::step]
    offsets = np.arange(-window, window + 1)
    near = places[:, None] + offsets[offsets != 0]
    starts = corpus.sentence_starts[sentences, None]
    ends = corpus.sentence_starts[sentences + 1, None]
    inside = (starts <= near) & (near < ends)
    return corpus.tokens[near[inside]], np.repeat(sentences, inside.sum(axis=1))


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
    ids, _ = around(corpus, word, window, _MOST_USES)
    return np.bincount(ids, minlength=len(corpus.words))


def sentences_near(corpus: Corpus, word: str, others: Sequence[str], window: int) -> np.ndarray:
    """The sentence of each time that one of the others is within the window of the word."""
    ids, sentences = around(corpus, word, window)
    return sentences[np.isin(ids, _ids(corpus, others))]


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
    places, sentences = uses(corpus, pole)
    before = places - corpus.sentence_starts[sentences]
    after = corpus.sentence_starts[sentences + 1] - 1 - places
    return sentences, np.minimum(before, EVIDENCE_WINDOW) + np.minimum(after, EVIDENCE_WINDOW)


_units = cached(sampling_units)


@cached
def evidence(
    corpus: Corpus, word: str, first: tuple[str, ...], second: tuple[str, ...], together: str | None = None
) -> Evidence:
    """The co-occurrence ratio of Valentini et al. (2023), with an interval from resampling documents."""
    meetings = (
        sentences_near(corpus, word, first, EVIDENCE_WINDOW),
        sentences_near(corpus, word, second, EVIDENCE_WINDOW),
    )
    rooms = _room(corpus, first), _room(corpus, second)

    def tallies(group_of_sentence: np.ndarray) -> np.ndarray:
        """A row for each group of sentences: its meetings with each pole, then each pole's room."""
        groups = group_of_sentence.max() + 1
        columns = []
        for sentences in meetings:
            columns.append(np.bincount(group_of_sentence[sentences], minlength=groups))
        for sentences, room in rooms:
            columns.append(np.bincount(group_of_sentence[sentences], weights=room, minlength=groups))
        return np.column_stack(columns)

    by_document = tallies(corpus.sentence_documents())
    ratio = float(_ratio(by_document.sum(axis=0)))
    low, high = _resampled_range(tallies(_units(corpus, together)))
    return Evidence(ratio, low, high, meetings, _documents_involved(by_document))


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
    meetings = by_document[:, :2].astype(int)
    involved = np.flatnonzero(meetings.any(axis=1))
    documents = pd.DataFrame(meetings[involved], columns=["near_first", "near_second"])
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
