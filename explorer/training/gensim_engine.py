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


class GensimEngine:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self._corpus, self._settings = corpus, settings
        size, tree = corpus.vocabulary_size(settings.min_count), settings.objective == "hierarchical-softmax"
        pieces = {"min_n": subwords.SHORTEST, "max_n": subwords.LONGEST, "bucket": min(300_000, 40 * size)}
        self._model: Any = (FastText if settings.subwords else Word2Vec)(
            sg=int(settings.architecture == "skip-gram"),
            hs=int(tree),
            negative=0 if tree else settings.negatives,
            vector_size=settings.dimensions,
            window=settings.window,
            min_count=1,
            sample=settings.subsample,
            alpha=settings.learning_rate,
            min_alpha=settings.learning_rate * FINAL_RATE,
            seed=settings.seed,
            workers=settings.threads,
            sorted_vocab=0,  # it is sorted already, and gensim would reorder the ties
            **(pieces if settings.subwords else {}),
        )
        self._model.build_vocab_from_freq(
            dict(zip(corpus.words[:size], corpus.frequencies[:size].tolist(), strict=True))
        )
        keyed = self._model.wv
        self.paths = None
        if tree:
            nodes, codes = keyed.expandos["point"], keyed.expandos["code"]
            turns = 1 - 2 * np.concatenate(codes).astype(np.int8)
            self.paths = Paths(_starts(nodes), np.concatenate(nodes).astype(np.int32), turns)
        if settings.subwords:
            rows = np.concatenate(keyed.buckets_word)
            uses = (np.ones(len(rows), np.float32), rows, _starts(keyed.buckets_word))
            self._pieces = csr_array(uses, shape=(size, keyed.bucket))

    def prepare(self) -> None:
        pass

    def inputs(self, n: int | None = None) -> np.ndarray:
        keyed = self._model.wv
        if not self._settings.subwords:
            return keyed.vectors[:n]
        pieces = self._pieces[:n]  # gensim itself adds them in only when training ends
        return (keyed.vectors_vocab[:n] + pieces @ keyed.vectors_ngrams) / (1 + pieces.sum(axis=1))[:, None]

    def outputs(self) -> np.ndarray:
        return self._model.syn1 if self.paths else self._model.syn1neg

    def subwords(self) -> np.ndarray | None:
        if not self._settings.subwords:
            return None
        return self._model.wv.vectors_ngrams * (self._pieces.sum(axis=0) > 0)[:, None]

    def train(
        self, sentences: np.ndarray, tick: Callable[[float], None], end_epoch: Callable[[], None]
    ) -> None:
        corpus, epochs, random = (
            self._corpus,
            self._settings.epochs,
            np.random.default_rng(self._settings.seed),
        )
        stopped: list[BaseException] = []

        class Feed(CallbackAny2Vec):
            epoch = 0

            def __iter__(self) -> Iterator[list[str]]:
                # An exception here would hang gensim, so it is kept, and raised at the end of the epoch.
                try:
                    for done, i in enumerate(random.permutation(sentences)):
                        if done % 200 == 0:
                            tick((self.epoch + done / len(sentences)) / epochs)
                        yield corpus.sentence(i)
                except BaseException as error:
                    stopped.append(error)

            def on_epoch_end(self, _: Word2Vec) -> None:
                if stopped:
                    raise stopped[0]
                self.epoch += 1
                end_epoch()

        feed = Feed()
        self._model.train(feed, total_examples=len(sentences), epochs=epochs, callbacks=[feed])


def _starts(lists: Any) -> np.ndarray:
    return starts_of(np.array([len(each) for each in lists])).astype(np.int32)
