"""A model small enough to read, trained a step at a time by `textbook.step`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from explorer.cache import cached
from explorer.corpus.builder import Document
from explorer.corpus.corpus import Corpus
from explorer.corpus.reader import corpus_from
from explorer.errors import InputError
from explorer.training import textbook
from explorer.training.huffman import Paths, huffman_paths

SENTENCES = (
    "The cat drinks milk.\nThe dog drinks water.\nThe cat chases "
    "mice.\nThe dog chases balls.\nKids pet the cat.\nKids pet the dog."
)
MAX_WORDS, STEPS, NEGATIVES, RATE = 30, 2000, 3, 0.2


@dataclass(frozen=True)
class Example:
    sentence: int
    centre: int  # a place in that sentence
    inputs: tuple[int, ...]
    target: int
    negatives: tuple[int, ...] = ()


@dataclass(frozen=True)
class Toy:
    text: str = SENTENCES
    architecture: str = "skip-gram"
    objective: str = "softmax"
    dimensions: int = 3
    window: int = 2

    @cached_property
    def corpus(self) -> Corpus:
        corpus = corpus_from([Document("Sentences", [self.text])])
        if not 4 <= len(corpus.words) <= MAX_WORDS:
            raise InputError(
                f"Use from 4 to {MAX_WORDS} different words, so that every "
                f"number fits on the screen. These have {len(corpus.words)}."
            )
        return corpus

    @cached_property
    def paths(self) -> Paths:
        return huffman_paths(self.corpus.frequencies)

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """Every word of the text, as its sentence and its place in that."""
        return [(s, at) for s, words in enumerate(self.corpus.sentences()) for at in range(len(words))]

    def examples_at(self, sentence: int, centre: int, architecture: str) -> list[Example]:
        ids = [self.corpus.ids[word] for word in self.corpus.sentence(sentence)]
        context = (*ids[max(0, centre - self.window) : centre], *ids[centre + 1 : centre + self.window + 1])
        if architecture == "cbow":
            return [Example(sentence, centre, context, ids[centre])] if context else []
        return [Example(sentence, centre, (ids[centre],), word) for word in context]

    def step(self, W: np.ndarray, W_out: np.ndarray, example: Example, rate: float = RATE) -> textbook.Step:
        return textbook.step(
            W,
            W_out,
            example.inputs,
            example.target,
            objective=self.objective,
            rate=rate,
            negatives=example.negatives,
            paths=self.paths,
        )


@dataclass(frozen=True)
class Run:
    """`W[k]` and `W_out[k]` are the matrices before step k, which learns from `examples[k]`."""

    examples: list[Example]
    W: np.ndarray
    W_out: np.ndarray
    losses: np.ndarray


def rate_at(step: int) -> float:
    return RATE * (1 - step / STEPS)


@cached
def run(toy: Toy) -> Run:
    random, corpus = np.random.default_rng(1), toy.corpus
    size, noise = len(corpus.words), textbook.noise_distribution(corpus.frequencies)
    epoch = [example for place in toy.places for example in toy.examples_at(*place, toy.architecture)]

    def stream() -> Iterator[Example]:
        order = np.arange(len(epoch))  # the first epoch reads the text in order
        while True:
            for example in (epoch[i] for i in order):
                draws = random.choice(size, 40, p=noise).tolist()
                yield replace(example, negatives=tuple(w for w in draws if w != example.target)[:NEGATIVES])
            random.shuffle(order)

    examples, losses = list(islice(stream(), STEPS)), np.zeros(STEPS)
    W = np.empty((STEPS + 1, size, toy.dimensions))
    W_out = np.empty((STEPS + 1, size - (toy.objective == "hierarchical-softmax"), toy.dimensions))
    W[0], W_out[0] = (random.uniform(-0.6, 0.6, matrix.shape[1:]).round(2) for matrix in (W, W_out))
    for k, example in enumerate(examples):
        step = toy.step(W[k], W_out[k], example, rate_at(k))
        W[k + 1], W_out[k + 1], losses[k] = W[k] + step.input_change, W_out[k] + step.output_change, step.loss
    return Run(examples, W, W_out, losses)


def sample_of(corpus: Corpus) -> str:
    """A few short sentences of a corpus, chosen to share as many words as they can."""
    lengths = np.diff(corpus.sentence_starts)
    short = [
        (i, set(corpus.sentence(i))) for i in np.flatnonzero((lengths >= 3) & (lengths <= 9))[:3000].tolist()
    ]
    chosen, words = list[int](), set[str]()
    while len(chosen) < 6 and (
        fitting := [(i, new) for i, new in short if new - words and len(words | new) <= 20]
    ):
        i, new = max(fitting, key=lambda pair: len(pair[1] & words) - 0.7 * len(pair[1] - words))
        chosen, words = [*chosen, i], words | new
    if not chosen:
        raise InputError("This corpus has no sentences short enough. Type a few of your own.")
    return "\n".join(map(corpus.sentence_text, chosen))
