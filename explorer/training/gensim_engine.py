"""Training with gensim. Everything that this project knows about gensim's trainer is here."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from scipy.sparse import csr_array

from explorer.corpus.corpus import Corpus, starts_of
from explorer.training.huffman import Paths
from explorer.training.settings import FINAL_RATE, Settings
from explorer.vectors import subwords

_SENTENCES_A_TICK = 200


class GensimEngine:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self._corpus = corpus
        self._settings = settings
        size = corpus.vocabulary_size(settings.min_count)
        counts = dict(zip(corpus.words[:size], corpus.frequencies[:size].tolist(), strict=True))
        self._model = _empty_model(settings, size)
        self._model.build_vocab_from_freq(counts)
        self.paths = _paths_of(self._model.wv) if settings.objective == "hierarchical-softmax" else None
        if settings.subwords:
            self._pieces = _pieces_of(self._model.wv)

    def prepare(self) -> None:
        pass

    def inputs(self, n: int | None = None) -> np.ndarray:
        keyed = self._model.wv
        if not self._settings.subwords:
            return keyed.vectors[:n]
        # The mean of a word's own vector and its pieces'. Gensim itself works it out only when training ends.
        pieces = self._pieces[:n]
        vectors = pieces @ keyed.vectors_ngrams
        vectors += keyed.vectors_vocab[:n]
        vectors /= 1 + pieces.sum(axis=1)[:, None]
        return vectors

    def outputs(self) -> np.ndarray:
        return self._model.syn1 if self.paths else self._model.syn1neg

    def subwords(self) -> np.ndarray | None:
        if not self._settings.subwords:
            return None
        is_used = self._pieces.sum(axis=0) > 0
        return self._model.wv.vectors_ngrams * is_used[:, None]

    def train(
        self, sentences: np.ndarray, tick: Callable[[float], None], end_epoch: Callable[[], None]
    ) -> None:
        feed = _Feed(self._corpus, self._settings, sentences, tick, end_epoch)
        self._model.train(feed, total_examples=len(sentences), epochs=self._settings.epochs, callbacks=[feed])


class _Feed(CallbackAny2Vec):
    """The sentences, in a new order for each epoch."""

    def __init__(
        self,
        corpus: Corpus,
        settings: Settings,
        sentences: np.ndarray,
        tick: Callable[[float], None],
        end_epoch: Callable[[], None],
    ) -> None:
        self._corpus = corpus
        self._sentences = sentences
        self._tick = tick
        self._end_epoch = end_epoch
        self._random = np.random.default_rng(settings.seed)
        self._epochs = settings.epochs
        self._epoch = 0
        self._error: BaseException | None = None

    def __iter__(self) -> Iterator[list[str]]:
        # An exception here would hang gensim, so it is kept, and raised at the end of the epoch.
        try:
            for done, sentence in enumerate(self._random.permutation(self._sentences)):
                if done % _SENTENCES_A_TICK == 0:
                    self._tick((self._epoch + done / len(self._sentences)) / self._epochs)
                yield self._corpus.sentence(sentence)
        except BaseException as error:
            self._error = error

    def on_epoch_end(self, _: Word2Vec) -> None:
        if self._error is not None:
            raise self._error
        self._epoch += 1
        self._end_epoch()


def _empty_model(settings: Settings, n_words: int) -> Any:
    has_tree = settings.objective == "hierarchical-softmax"
    options = {
        "sg": int(settings.architecture == "skip-gram"),
        "hs": int(has_tree),
        "negative": 0 if has_tree else settings.negatives,
        "vector_size": settings.dimensions,
        "window": settings.window,
        "min_count": 1,
        "sample": settings.subsample,
        "alpha": settings.learning_rate,
        "min_alpha": settings.learning_rate * FINAL_RATE,
        "seed": settings.seed,
        "workers": settings.threads,
        "sorted_vocab": 0,  # it is sorted already, and gensim would reorder the ties
    }
    if not settings.subwords:
        return Word2Vec(**options)
    return FastText(
        min_n=subwords.SHORTEST, max_n=subwords.LONGEST, bucket=subwords.table_size(n_words), **options
    )


def _paths_of(keyed: Any) -> Paths:
    nodes = keyed.expandos["point"]
    codes = np.concatenate(keyed.expandos["code"]).astype(np.int8)  # 0 or 1 at each fork
    return Paths(starts=_starts(nodes), nodes=np.concatenate(nodes).astype(np.int32), turns=1 - 2 * codes)


def _pieces_of(keyed: Any) -> csr_array:
    """A row for each word, with a 1 in the column of each of its pieces."""
    columns = np.concatenate(keyed.buckets_word)
    ones = np.ones(len(columns), np.float32)
    return csr_array((ones, columns, _starts(keyed.buckets_word)), shape=(len(keyed), keyed.bucket))


def _starts(lists: Any) -> np.ndarray:
    lengths = np.array([len(each) for each in lists])
    return starts_of(lengths).astype(np.int32)
