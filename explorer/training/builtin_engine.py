"""The fast engine: shuffles the sentences, and feeds them to the kernel a chunk at a time."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.training import kernels
from explorer.training.cost import seconds_per_word
from explorer.training.examples import Sampler
from explorer.training.huffman import huffman_paths
from explorer.training.settings import FINAL_RATE, Settings

_CHUNK_SECONDS = 0.015
# Cores slow each other down when they keep rewriting the same rows, so each thread has its own copy
# of the busiest, and merges it after every chunk.
_HOT_ROWS = 1500

Chunk = tuple[float, np.ndarray, int]  # the share of training done before it, its sentences, its seed


class BuiltinEngine:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        counts = corpus.frequencies[: corpus.vocabulary_size(settings.min_count)]
        self._settings, self._random = settings, np.random.default_rng(settings.seed)
        self.paths = huffman_paths(counts) if settings.objective == "hierarchical-softmax" else None
        self._sampler = Sampler(corpus, settings, self.paths)
        self._width, self._shape = kernels.layout(settings.dimensions)
        self._matrices = inputs, _ = _aligned(len(counts), self._width), _aligned(len(counts), self._width)
        self._random.random(dtype=np.float32, out=inputs)
        inputs -= 0.5
        inputs *= 2 / settings.dimensions
        inputs[:, settings.dimensions :] = 0
        # At least fifty chunks in all, so that the rate falls smoothly however small the corpus.
        words = min(
            _CHUNK_SECONDS / seconds_per_word(corpus, settings), corpus.n_tokens * settings.epochs / 50
        )
        self._chunk_sentences = max(1, int(words * corpus.n_sentences / corpus.n_tokens))
        self._merging = threading.Lock()

    def prepare(self) -> None:
        kernels.compile_for(self._settings.dimensions)

    def inputs(self, n: int | None = None) -> np.ndarray:
        return self._matrices[0][:n, : self._settings.dimensions]

    def outputs(self) -> np.ndarray:
        return self._matrices[1][:, : self._settings.dimensions]

    def subwords(self) -> None:
        return None

    def train(
        self, sentences: np.ndarray, tick: Callable[[float], None], end_epoch: Callable[[], None]
    ) -> None:
        epochs, threads, step = self._settings.epochs, self._settings.threads, self._chunk_sentences
        with ThreadPoolExecutor(threads) as pool:
            for epoch in range(epochs):
                self._random.shuffle(sentences)
                chunks = [
                    (
                        (epoch + at / len(sentences)) / epochs,
                        sentences[at : at + step],
                        int(self._random.integers(2**63)),
                    )
                    for at in range(0, len(sentences), step)
                ]
                queue = iter(chunks)
                others = [pool.submit(self._work, queue, lambda _: None) for _ in range(threads - 1)]
                try:
                    self._work(queue, tick)
                finally:
                    chunks.clear()  # if `tick` raised, the other threads find nothing more to do
                for other in others:
                    other.result()
                end_epoch()

    def _work(self, chunks: Iterator[Chunk], tick: Callable[[float], None]) -> None:
        settings = self._settings
        hot = [matrix[: _HOT_ROWS if settings.threads > 1 else 0] for matrix in self._matrices]
        bases, own = [rows.copy() for rows in hot], [_aligned(*rows.shape) for rows in hot]
        for mine, base in zip(own, bases, strict=True):
            mine[:] = base
        cbow, softmax = settings.architecture == "cbow", settings.objective == "softmax"
        for done, sentences, seed in chunks:
            tick(done)
            rate = settings.learning_rate * (1 - done * (1 - FINAL_RATE))
            examples = self._sampler.draw(sentences, seed)
            kernels.learn(*self._matrices, *own, *examples, cbow, softmax, rate, self._shape)
            if settings.threads > 1:
                with self._merging:
                    for shared, base, mine in zip(hot, bases, own, strict=True):
                        # Beyond two threads, adding up every correction to the same row would overshoot.
                        kernels.merge(shared, base, mine, 2 / settings.threads)


def _aligned(rows: int, width: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    memory = np.zeros(rows * width + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + rows * width].reshape(rows, width)
