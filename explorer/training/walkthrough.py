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

SENTENCES = """\
The cat drinks milk.
The dog drinks water.
The cat chases mice.
The dog chases balls.
Kids pet the cat.
Kids pet the dog."""
FEWEST_WORDS = 4
MAX_WORDS = 30
STEPS = 2000
NEGATIVES = 3
RATE = 0.2
_NOISE_DRAWS = 40  # plenty, so that enough are left once the target is taken out
_LARGEST_FIRST_WEIGHT = 0.6

# A sample of the user's own corpus.
_SAMPLE_SENTENCES = 6
_SAMPLE_WORDS = 20
_SHORTEST_SENTENCE = 3
_LONGEST_SENTENCE = 9
_MOST_CANDIDATES = 3000
_NEW_WORD_COST = 0.7  # where a shared word gains 1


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
        if not FEWEST_WORDS <= len(corpus.words) <= MAX_WORDS:
            raise InputError(
                f"Use from {FEWEST_WORDS} to {MAX_WORDS} different words, so that every "
                f"number fits on the screen. These have {len(corpus.words)}."
            )
        return corpus

    @cached_property
    def paths(self) -> Paths:
        return huffman_paths(self.corpus.frequencies)

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """Every word of the text, as its sentence and its place in that."""
        places = []
        for sentence, words in enumerate(self.corpus.sentences()):
            places += [(sentence, centre) for centre in range(len(words))]
        return places

    def examples_at(self, sentence: int, centre: int, architecture: str) -> list[Example]:
        ids = [self.corpus.ids[word] for word in self.corpus.sentence(sentence)]
        before = ids[max(0, centre - self.window) : centre]
        after = ids[centre + 1 : centre + self.window + 1]
        context = tuple(before + after)
        if not context:
            return []
        if architecture == "cbow":
            return [Example(sentence, centre, context, ids[centre])]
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
    random = np.random.default_rng(1)
    examples = list(islice(_endless_examples(toy, random), STEPS))

    n_words = len(toy.corpus.words)
    n_outputs = n_words - 1 if toy.objective == "hierarchical-softmax" else n_words
    W = np.empty((STEPS + 1, n_words, toy.dimensions))
    W_out = np.empty((STEPS + 1, n_outputs, toy.dimensions))
    W[0] = _first_weights(n_words, toy.dimensions, random)
    W_out[0] = _first_weights(n_outputs, toy.dimensions, random)

    losses = np.zeros(STEPS)
    for k, example in enumerate(examples):
        step = toy.step(W[k], W_out[k], example, rate_at(k))
        W[k + 1] = W[k] + step.input_change
        W_out[k + 1] = W_out[k] + step.output_change
        losses[k] = step.loss
    return Run(examples, W, W_out, losses)


def _endless_examples(toy: Toy, random: np.random.Generator) -> Iterator[Example]:
    epoch = []
    for sentence, centre in toy.places:
        epoch += toy.examples_at(sentence, centre, toy.architecture)
    noise = textbook.noise_distribution(toy.corpus.frequencies)
    order = np.arange(len(epoch))  # the first epoch reads the text in order
    while True:
        for i in order:
            example = epoch[i]
            draws = random.choice(len(noise), _NOISE_DRAWS, p=noise).tolist()
            negatives = [word for word in draws if word != example.target]
            yield replace(example, negatives=tuple(negatives[:NEGATIVES]))
        random.shuffle(order)


def _first_weights(rows: int, dimensions: int, random: np.random.Generator) -> np.ndarray:
    """Rounded, so that the first step can be checked by hand."""
    return random.uniform(-_LARGEST_FIRST_WEIGHT, _LARGEST_FIRST_WEIGHT, (rows, dimensions)).round(2)


def sample_of(corpus: Corpus) -> str:
    """A few short sentences of a corpus, chosen to share as many words as they can."""
    lengths = np.diff(corpus.sentence_starts)
    is_short = (lengths >= _SHORTEST_SENTENCE) & (lengths <= _LONGEST_SENTENCE)
    candidates = np.flatnonzero(is_short)[:_MOST_CANDIDATES].tolist()
    words_of = {sentence: set(corpus.sentence(sentence)) for sentence in candidates}
    chosen: list[int] = []
    words: set[str] = set()

    def fits(sentence: int) -> bool:
        n_new = len(words_of[sentence] - words)
        return 0 < n_new <= _SAMPLE_WORDS - len(words)

    def merit(sentence: int) -> float:
        shared = words_of[sentence] & words
        new = words_of[sentence] - words
        return len(shared) - _NEW_WORD_COST * len(new)

    while len(chosen) < _SAMPLE_SENTENCES:
        best = max(filter(fits, candidates), key=merit, default=None)
        if best is None:
            break
        chosen.append(best)
        words.update(words_of[best])
    if not chosen:
        raise InputError("This corpus has no sentences short enough. Type a few of your own.")
    return "\n".join(map(corpus.sentence_text, chosen))
