"""The fast engine: shuffles the sentences, and feeds them to the kernel a chunk at a time."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from explorer.corpus.builder import Document
from explorer.corpus.corpus import Corpus
from explorer.corpus.reader import corpus_from
from explorer.training import kernels
from explorer.training.cost import seconds_per_word
from explorer.training.defaults import settings_for
from explorer.training.examples import Sampler, no_examples
from explorer.training.huffman import huffman_paths
from explorer.training.layout import HOT_ROWS, aligned_zeros, layout
from explorer.training.settings import FINAL_RATE, Settings
from explorer.training.workspace import Matrix, Method

_CHUNK_SECONDS = 0.015
_FEWEST_CHUNKS = 50  # in all, so that the rate falls smoothly however small the corpus


@dataclass(frozen=True)
class _Chunk:
    done: float  # the share of training before it
    sentences: np.ndarray
    seed: int


class _ThreadsCopy:
    """A matrix as one thread sees it.

    Cores slow each other down when they keep rewriting the same rows, so each thread has its own copy
    of the busiest, and merges it after every chunk.
    """

    def __init__(self, shared: np.ndarray, threads: int) -> None:
        n_rows = HOT_ROWS if threads > 1 else 0
        self._hot = shared[:n_rows]
        self._base = self._hot.copy()
        own = aligned_zeros(*self._hot.shape)
        own[:] = self._base
        self.matrix = Matrix(shared, own)
        # Beyond two threads, adding up every correction to the same row would overshoot.
        self._share = 2 / threads

    def merge(self) -> None:
        kernels.merge(self._hot, self._base, self.matrix.own, self._share)


class BuiltinEngine:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        counts = corpus.frequencies[: corpus.vocabulary_size(settings.min_count)]
        self._settings = settings
        self._random = np.random.default_rng(settings.seed)
        self.paths = huffman_paths(counts) if settings.objective == "hierarchical-softmax" else None
        self._sampler = Sampler(corpus, settings, self.paths)
        width, self._shape = layout(settings.dimensions)
        self._inputs = aligned_zeros(len(counts), width)
        self._outputs = aligned_zeros(len(counts), width)
        self._randomise_inputs()
        self._chunk_sentences = _sentences_in_a_chunk(corpus, settings)
        self._merging = threading.Lock()

    def prepare(self) -> None:
        self._work(iter([_Chunk(done=0, sentences=np.empty(0, np.int32), seed=0)]), lambda _: None)

    def inputs(self, n: int | None = None) -> np.ndarray:
        return self._inputs[:n, : self._settings.dimensions]

    def outputs(self) -> np.ndarray:
        return self._outputs[:, : self._settings.dimensions]

    def subwords(self) -> None:
        return None

    def train(
        self, sentences: np.ndarray, tick: Callable[[float], None], end_epoch: Callable[[], None]
    ) -> None:
        threads = self._settings.threads
        with ThreadPoolExecutor(threads) as pool:
            for epoch in range(self._settings.epochs):
                self._random.shuffle(sentences)
                chunks = self._chunks_of(sentences, epoch)
                queue = iter(chunks)
                others = [pool.submit(self._work, queue, lambda _: None) for _ in range(threads - 1)]
                try:
                    self._work(queue, tick)
                finally:
                    chunks.clear()  # if `tick` raised, the other threads find nothing more to do
                for other in others:
                    other.result()
                end_epoch()

    def _randomise_inputs(self) -> None:
        """Within ±1 / dimensions, and in place, since the matrix may be most of the memory."""
        dimensions = self._settings.dimensions
        self._random.random(dtype=np.float32, out=self._inputs)
        self._inputs -= 0.5
        self._inputs *= 2 / dimensions
        self._inputs[:, dimensions:] = 0

    def _chunks_of(self, sentences: np.ndarray, epoch: int) -> list[_Chunk]:
        chunks = []
        for start in range(0, len(sentences), self._chunk_sentences):
            done = (epoch + start / len(sentences)) / self._settings.epochs
            seed = int(self._random.integers(2**63))
            chunks.append(_Chunk(done, sentences[start : start + self._chunk_sentences], seed))
        return chunks

    def _work(self, chunks: Iterator[_Chunk], tick: Callable[[float], None]) -> None:
        settings = self._settings
        inputs = _ThreadsCopy(self._inputs, settings.threads)
        outputs = _ThreadsCopy(self._outputs, settings.threads)
        for chunk in chunks:
            tick(chunk.done)
            method = Method(
                cbow=settings.architecture == "cbow",
                softmax=settings.objective == "softmax",
                rate=settings.learning_rate * (1 - chunk.done * (1 - FINAL_RATE)),
            )
            examples = self._sampler.draw(chunk.sentences, chunk.seed)
            kernels.learn(inputs.matrix, outputs.matrix, examples, method, self._shape)
            if settings.threads > 1:
                with self._merging:
                    inputs.merge()
                    outputs.merge()


def _sentences_in_a_chunk(corpus: Corpus, settings: Settings) -> int:
    words_in_the_time = _CHUNK_SECONDS / seconds_per_word(corpus, settings)
    most_words = corpus.n_tokens * settings.epochs / _FEWEST_CHUNKS
    words = min(words_in_the_time, most_words)
    return max(1, int(words * corpus.n_sentences / corpus.n_tokens))


def compile_the_usual() -> None:
    """Skip-gram in 100 dimensions is compiled, or loaded from disk.

    The kernel comes first. Training needs it last, so a worker that has just begun to train will find it ready.
    """
    corpus = corpus_from([Document("", ["two words"])])
    settings = settings_for(corpus, dimensions=100)
    width, shape = layout(settings.dimensions)
    rows = aligned_zeros(0, width)
    method = Method(cbow=False, softmax=False, rate=0.0)
    kernels.learn(Matrix(rows, rows), Matrix(rows, rows), no_examples(settings), method, shape)
    BuiltinEngine(corpus, settings).prepare()
