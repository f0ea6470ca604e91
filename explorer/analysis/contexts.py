"""What the text itself says: which words stand near which, counted within sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.training.replicas import sampling_units
from explorer.vectors.model import Model

EVIDENCE_WINDOW, _RESAMPLES = 10, 400
_MIXING = np.sqrt([2, 3, 5, 7])  # rows of whole numbers give equal sums only if they are equal
_MOST_USES = 50_000  # of a word, beyond which an even sample will do for its contexts


def uses(corpus: Corpus, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Where in the tokens the words occur, and in which sentences."""
    known = [word for word in words if word in corpus.ids]
    sentences = np.unique(np.concatenate([np.empty(0, int), *map(corpus.sentences_with, known)]))
    starts = corpus.sentence_starts[sentences]
    lengths = corpus.sentence_starts[sentences + 1] - starts
    places = np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    hits = np.isin(corpus.tokens[places], [corpus.ids[word] for word in known])
    return places[hits], np.repeat(sentences, lengths)[hits]


def around(corpus: Corpus, word: str, window: int, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The id and the sentence of every token within the window of a use of the word."""
    places, sentences = (found[:: len(found) // most + 1 if most else 1] for found in uses(corpus, [word]))
    near = places[:, None] + np.delete(np.arange(-window, window + 1), window)
    inside = (near >= corpus.sentence_starts[sentences, None]) & (
        near < corpus.sentence_starts[sentences + 1, None]
    )
    return corpus.tokens[near[inside]], np.repeat(sentences, inside.sum(axis=1))


def shared_contexts(model: Model, a: str, b: str, k: int = 10) -> pd.DataFrame:
    """Words that are unusually common near both: what training has drawn the two together by."""
    corpus, pair = model.corpus_for("Showing shared contexts"), (model.word(a), model.word(b))
    window = model.window
    counts = np.array(
        [np.bincount(around(corpus, w, window, _MOST_USES)[0], minlength=len(corpus.words)) for w in pair]
    )
    expected = counts.sum(axis=1, keepdims=True) * (corpus.frequencies / corpus.n_tokens)
    # Each word's share of the evidence that a context is special, as in a likelihood-ratio test.
    surprise = (np.log((counts + 0.5) / (expected + 0.5)) * np.sqrt(counts)).min(axis=0)
    surprise[[corpus.ids[word] for word in pair if word in corpus.ids]] = 0
    top = [i for i in np.argsort(-surprise)[:k] if surprise[i] > 0]
    return pd.DataFrame(
        {"word": [corpus.words[i] for i in top], "near_first": counts[0, top], "near_second": counts[1, top]}
    )


def sentences_near(corpus: Corpus, word: str, others: Sequence[str], window: int) -> np.ndarray:
    """The sentence of each time that one of the others is within the window of the word."""
    ids, sentences = around(corpus, word, window)
    return sentences[np.isin(ids, [corpus.ids[other] for other in others if other in corpus.ids])]


@dataclass(frozen=True)
class Evidence:
    ratio: float  # how many times as likely the word is near the first pole as near the second
    low: float
    high: float
    sentences: tuple[np.ndarray, np.ndarray]  # one for each meeting with each pole
    documents: pd.DataFrame  # document (its number), near_first, near_second, ratio_without; strongest first


@cached
def _room(corpus: Corpus, pole: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """The sentence of each use of a pole, and how many words of context it has."""
    places, sentences = uses(corpus, pole)
    before, after = (
        places - corpus.sentence_starts[sentences],
        corpus.sentence_starts[sentences + 1] - 1 - places,
    )
    return sentences, np.minimum(before, EVIDENCE_WINDOW) + np.minimum(after, EVIDENCE_WINDOW)


_units = cached(sampling_units)


@cached
def evidence(corpus: Corpus, word: str, first: tuple[str, ...], second: tuple[str, ...]) -> Evidence:
    """The co-occurrence ratio of Valentini et al. (2023), with an interval from resampling documents."""
    meetings = (
        sentences_near(corpus, word, first, EVIDENCE_WINDOW),
        sentences_near(corpus, word, second, EVIDENCE_WINDOW),
    )
    rooms = _room(corpus, first), _room(corpus, second)

    def tallies(of_sentence: np.ndarray) -> np.ndarray:
        n = of_sentence.max() + 1
        near = [np.bincount(of_sentence[found], minlength=n) for found in meetings]
        return np.column_stack([*near, *(np.bincount(of_sentence[at], size, n) for at, size in rooms)])

    def ratio(totals: np.ndarray) -> np.ndarray:
        near_first, near_second, room_first, room_second = totals.T
        return (
            (near_first + 0.5)
            / np.maximum(room_first, 1)
            / ((near_second + 0.5) / np.maximum(room_second, 1))
        )

    by_document = tallies(corpus.sentence_documents())
    whole = float(ratio(by_document.sum(axis=0)))
    # Units with the same tallies can be drawn together, which keeps this quick for many documents.
    by_unit = tallies(_units(corpus))
    _, first_of_kind, copies = np.unique(by_unit @ _MIXING, return_index=True, return_counts=True)
    kinds = by_unit[first_of_kind]
    low, high = np.quantile(
        ratio(np.random.default_rng(0).multinomial(copies.sum(), copies / copies.sum(), _RESAMPLES) @ kinds),
        [0.025, 0.975],
    )
    involved = np.flatnonzero(by_document[:, :2].any(axis=1))
    documents = pd.DataFrame(by_document[involved, :2].astype(int), columns=["near_first", "near_second"])
    documents = documents.assign(
        document=involved, ratio_without=ratio(by_document.sum(axis=0) - by_document[involved])
    )
    return Evidence(whole, float(low), float(high), meetings, documents)


def driving_documents(found: Evidence, towards_first: bool, k: int = 5) -> pd.DataFrame:
    """Those without which the ratio would move furthest from the given side."""
    documents = found.documents.sort_values("ratio_without", ascending=towards_first)
    pull = (found.ratio - documents["ratio_without"]) * (1 if towards_first else -1)
    return documents[(pull > 0) & (documents["near_first" if towards_first else "near_second"] > 0)].head(k)
