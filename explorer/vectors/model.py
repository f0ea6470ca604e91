"""A model: words, their vectors, and the questions that can be asked of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
import pandas as pd

from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import Half
from explorer.corpus.tokeniser import Tokeniser
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.vectors import lookup, phrases
from explorer.vectors.algebra import highest, unit
from explorer.vectors.derivation import Derivation
from explorer.vectors.expressions import Weights
from explorer.vectors.missing import MissingWord
from explorer.vectors.subwords import spelled_out

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

    from explorer.training.record import StartRecord, TrainingRecord

_USUAL_WINDOW = 5
_NEVER_ZERO = 1e-6  # added to 3CosMul's divisor
ANALOGY_METHODS = {"add": "3CosAdd", "mul": "3CosMul"}
SIDES = {
    "pooled": "Pooled vectors",
    "single": "Single run",
    "output": "Output vectors",
    "mean": "Mean of both",
}
SIDES_IN_WORDS = {
    "pooled": "the pooled vectors",
    "single": "the single run's input vectors",
    "output": "the single run's output vectors",
    "mean": "the mean of the single run's input and output vectors",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model:
    """Words are in order of falling frequency. Imported vectors have only the first few fields."""

    words: list[str]
    vectors: np.ndarray
    notes: list[str] = field(default_factory=list)
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    splitter: str | None = None  # a token table's tokenizer, as JSON; its `words` are pieces of words
    counts: np.ndarray | None = None
    output_vectors: np.ndarray | None = None
    subwords: np.ndarray | None = None  # fastText's table of word pieces
    snapshots: np.ndarray | None = None  # the first words' vectors at each of the record's moments
    start_vectors: np.ndarray | None = None  # what each word began from, at length 1; zero if from nothing
    corpus: Corpus | None = None
    replicas: tuple["Model", ...] = ()  # retrainings on halves of the corpus
    is_paired: bool = False  # replicas 0 and 1 saw opposite halves, as did 2 and 3, and so on
    single: "Model | None" = None  # the one run that pooled vectors were made from
    record: "TrainingRecord | None" = None  # its settings, its losses and the like
    side: str = "single"  # which of SIDES `vectors` holds; see `using`
    derivation: Derivation | None = None  # if it was made from another model; it has no `record` then
    half: Half | None = None  # of a replica: where it finds a phrase's uses

    def __post_init__(self) -> None:
        if any(replica.text is not self.corpus for replica in self.replicas):
            told = [replace(replica, half=self._half(number)) for number, replica in enumerate(self.replicas)]
            object.__setattr__(self, "replicas", tuple(told))

    def _half(self, number: int) -> Half | None:
        record = self.original_record
        if self.corpus is None:
            return None
        return Half(self.corpus, self.together, record.settings.seed if record else 0, number)

    def __repr__(self) -> str:
        return f"<Model: {len(self.words):,} words, {self.dimensions} dimensions>"

    def __contains__(self, query: str) -> bool:
        return self.find(query) is not None

    @property
    def dimensions(self) -> int:
        return self.vectors.shape[1]

    @property
    def text(self) -> Corpus | None:
        """Its corpus, or the one that it is a replica on half of."""
        return self.half.corpus if self.half else self.corpus

    @property
    def training(self) -> dict[str, Any]:
        """The `record` as plain JSON values; empty for vectors that were not trained here."""
        return msgspec.json.decode(msgspec.json.encode(self.record or {}))

    @property
    def original_record(self) -> "TrainingRecord | None":
        """Its own, or that of the model that it was made from. For describing, never for retraining."""
        return self.derivation.record if self.derivation else self.record

    @property
    def original_side(self) -> str:
        """Its own, or the one that was taken from the model that it was made from."""
        return self.derivation.side if self.derivation else self.side

    @property
    def is_pooled(self) -> bool:
        return self.original_side == "pooled"

    @property
    def window(self) -> int:
        record = self.original_record
        return record.settings.window if record else _USUAL_WINDOW

    @property
    def together(self) -> str | None:
        """The column whose documents are not independent of one another, if one was named."""
        record = self.original_record
        return record.together if record else None

    @property
    def start(self) -> "StartRecord | None":
        record = self.original_record
        return record.start if record else None

    @cached_property
    def at_the_start(self) -> "Model":
        """Those of its words that it had a start for, with the vectors that they began from."""
        if self.start_vectors is None:
            raise InputError("This model was not started from other vectors.")
        known = np.flatnonzero(self.start_vectors.any(axis=1))
        words = [self.words[i] for i in known]
        return Model(words=words, vectors=self.start_vectors[known], tokeniser=self.tokeniser)

    def record_for(self, feature: str) -> "TrainingRecord":
        if self.record is None:
            raise InputError(f"{feature} needs a model that was trained here, and not altered since.")
        return self.record

    def corpus_for(self, feature: str) -> Corpus:
        if self.corpus is None:
            raise InputError(f"{feature} needs the corpus, which this model does not have.")
        return self.corpus

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.sqrt(np.einsum("ij,ij->i", self.vectors, self.vectors))

    @cached_property
    def centre(self) -> np.ndarray:
        """The mean of the unit vectors."""
        return self._inverse_lengths @ self.vectors / len(self.words)

    @cached_property
    def _inverse_lengths(self) -> np.ndarray:
        return np.divide(1, self.lengths, out=np.zeros_like(self.lengths), where=self.lengths > 0)

    def using(self, side: str) -> "Model":
        """The same model through one of SIDES, or "input" for its own vectors, whether pooled or not."""
        if side not in (*SIDES, "input"):
            raise InputError(f"Choose one of input, {', '.join(SIDES)}, not {quoted(side)}.")
        if side in ("input", self.original_side):
            return self
        if self.single is not None:
            return self.single.using(side)
        if side == "pooled":
            raise InputError("This model has no pooled vectors. Train one with replicas.")
        if side == "single":
            raise InputError(f"This model holds only {SIDES_IN_WORDS[self.original_side]}.")
        if self.output_vectors is None:
            raise InputError(
                "This model has no output vectors. Train one with negative sampling or the softmax."
            )
        vectors = self.output_vectors
        if side == "mean":
            vectors = (self.vectors + self.output_vectors) / 2
        replicas = tuple(replica.using(side) for replica in self.replicas)
        return replace(
            self,
            vectors=vectors,
            side=side,
            replicas=replicas,
            output_vectors=None,
            subwords=None,
            snapshots=None,
            start_vectors=None,
        )

    def find(self, query: str) -> str | None:
        """The word, phrase or pattern that a query means, normalised as the corpus was. None if it is too rare."""
        return query if query in self.ids else lookup.find(self, query)

    def find_even_if_rare(self, query: str) -> str | None:
        """For what is asked about by itself. Lists, axes and tests do without such guesses."""
        return self.find(query) or lookup.find_rare(self, query)

    def word(self, query: str) -> str:
        """As `find_even_if_rare`, but says why a word is missing."""
        word = self.find_even_if_rare(query)
        if word is None:
            raise MissingWord(query, self)
        return word

    def is_spelt_out(self, word: str) -> bool:
        """Whether what `word` has given gets its vector from fastText's pieces."""
        return self.subwords is not None and word not in self.ids and phrases.name_of(self, word) is None

    def known(self, queries: Iterable[str]) -> list[str]:
        found = dict.fromkeys(map(self.find, queries))
        return [word for word in found if word is not None]

    def count(self, word: str) -> int | None:
        """How often the word was seen; None where that is unknown."""
        if self.counts is None:
            return None
        if word in self.ids:
            return int(self.counts[self.ids[word]])
        if self.text:
            return len(phrases.uses_in(self, word))
        return None if phrases.parts_of(self, word) else 0

    def vector(self, query: str) -> np.ndarray:
        word = self.word(query)
        if word in self.ids:
            return np.asarray(self.vectors[self.ids[word]])
        if self.subwords is not None and self.is_spelt_out(word):
            return self._from_pieces(word, self.subwords)
        return phrases.vector_of(self, word)

    def _from_pieces(self, word: str, subwords: np.ndarray) -> np.ndarray:
        """The pieces are the single run's. Pooled vectors lie as its own do, once those are centred."""
        vector = spelled_out(word, subwords)
        if self.single is None:
            return vector
        return unit(unit(vector) - self.single.centre) * np.linalg.norm(vector)

    def rows(self, words: Sequence[str]) -> np.ndarray:
        try:
            ids = np.array([self.ids[word] for word in words], int)
        except KeyError:  # one needs normalising, or has no row of its own
            return np.array([self.vector(word) for word in words], np.float32)
        return np.asarray(self.vectors[ids])

    def units(self, words: Sequence[str]) -> np.ndarray:
        return unit(self.rows(words))

    def similarities(self, direction: np.ndarray) -> np.ndarray:
        """The cosine of every word with a direction."""
        products = self.vectors @ unit(direction).astype(np.float32)
        return np.multiply(products, self._inverse_lengths, out=products)

    def similarity(self, a: str, b: str) -> float:
        return float(unit(self.vector(a)) @ unit(self.vector(b)))

    def terms(self, query: str) -> Weights:
        """A word or an expression, as a weight for each of the model's words in it."""
        return lookup.terms(self, query)

    def combined(self, weights: Weights) -> np.ndarray:
        """The weighted sum of the words' unit vectors."""
        return np.array(list(weights.values())) @ self.units(list(weights))

    def scores(self, weights: Weights, method: str = "add") -> np.ndarray:
        """How well each word answers an expression, by 3CosAdd or 3CosMul (Levy and Goldberg 2014)."""
        if method not in ANALOGY_METHODS:
            raise InputError(f"The method must be one of {', '.join(ANALOGY_METHODS)}, not {quoted(method)}.")
        if not any(weights.values()):
            raise InputError(
                "These words cancel out, so nothing is left to compare with. Change one of them."
            )
        if method == "add":
            return self.similarities(self.combined(weights))
        return self._multiplied(weights)

    def _multiplied(self, weights: Weights) -> np.ndarray:
        numerator = np.ones(len(self.words))
        divisor = np.ones(len(self.words))
        for word, weight in weights.items():
            cosines = self.similarities(self.vector(word))
            from_0_to_1 = ((1 + cosines) / 2).clip(0, 1)
            if weight > 0:
                numerator *= from_0_to_1**weight
            else:
                divisor *= from_0_to_1 ** abs(weight)
        return numerator / (divisor + _NEVER_ZERO)

    def neighbours(
        self, query: str, k: int = 10, *, min_count: int = 0, among: int | None = None
    ) -> pd.DataFrame:
        """The nearest words to a word or an expression: those seen `min_count` times, or `among` the most frequent."""
        weights = self.terms(query)
        scores = self.of_frequent(self.scores(weights), min_count, among)
        return self._noted(self.ranked(scores, k, without=weights), weights)

    def _noted(self, table: pd.DataFrame, words: Iterable[str]) -> pd.DataFrame:
        notes = phrases.notes_on(self, words)
        if notes:
            table.attrs["note"] = " ".join(notes)
        return table

    def nearest_words(self, word: str, k: int, *, without: Iterable[str] = ()) -> list[str]:
        scores = self.similarities(self.vector(word))
        ids = self.best(scores, k, without=[word, *without])
        return [self.words[i] for i in ids]

    def of_frequent(self, scores: np.ndarray, min_count: float, among: int | None) -> np.ndarray:
        """The scores, with rarer words put out of the running."""
        if min_count and self.counts is not None:
            scores = np.where(self.counts >= min_count, scores, -np.inf)
        return scores[:among]

    def analogy(
        self, a: str, b: str, c: str, k: int = 10, *, method: str = "add", exclude: bool = True
    ) -> pd.DataFrame:
        """a is to b as c is to what? With `exclude`, the three words cannot be the answer."""
        weights = self.analogy_terms(a, b, c)
        left_out = list(weights) if exclude else []
        return self._noted(self.ranked(self.scores(weights, method), k, without=left_out), weights)

    def analogy_terms(self, a: str, b: str, c: str) -> Weights:
        weights: Weights = {}
        for query, weight in ((a, -1), (b, 1), (c, 1)):
            word = self.word(query)
            weights[word] = weights.get(word, 0) + weight
        return weights

    def ids_under(self, words: Iterable[str]) -> list[int]:
        """Their ids, and those of the words that any phrase or pattern among them is made of."""
        covered = []
        for word in words:
            covered += [word] if word in self.ids else phrases.own_words(self, word)
        return [self.ids[word] for word in dict.fromkeys(covered) if word in self.ids]

    def best(self, scores: np.ndarray, k: int, *, without: Iterable[str] = ()) -> np.ndarray:
        """The ids of the k highest scores, highest first."""
        if k < 1:
            raise InputError(f"Ask for at least 1 word, not {k}.")
        left_out = set(self.ids_under(without))
        top = highest(scores, k + len(left_out))
        allowed = [i for i in top[scores[top] > -np.inf].tolist() if i not in left_out]
        return np.array(allowed[:k], int)

    def ranked(self, scores: np.ndarray, k: int, *, without: Iterable[str] = ()) -> pd.DataFrame:
        top = self.best(scores, k, without=without)
        columns = {"word": [self.words[i] for i in top], "similarity": scores[top].astype(float)}
        if self.counts is not None:
            columns["count"] = self.counts[top]
        return pd.DataFrame(columns)

    def to_gensim(self) -> "KeyedVectors":
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dimensions)
        keyed.add_vectors(self.words, np.array(self.vectors))
        if self.counts is not None:
            keyed.expandos["count"] = np.array(self.counts)
        return keyed
