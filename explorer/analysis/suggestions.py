"""A word and some analogies to open a page on, taken from the model's own vocabulary."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations

import numpy as np

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.vectors.model import Model

Analogy = tuple[str, str, str]

_FAVOURITES = ("king", "gold", "cancer", "cat", "music", "police")
_HE_AND_SHE = (
    "he/she er/sie il/elle él/ella lui/lei ele/ela hij/zij "
    "han/hun han/hon on/ona он/она هو/هي הוא/היא 他/她 彼/彼女 مرد/زن"
).split()
_CLASSICS = [
    "man king woman queen",
    "france paris japan tokyo",
    "walking walked swimming swam",
    "france french spain spanish",
    "he his she her",
    "man men woman women",
    "good better large larger",
    "high higher low lower",
    "north northern south southern",
    "father son mother daughter",
    "cat kitten dog puppy",
]


def words_to_watch(corpus: Corpus, most: int = 3) -> list[str]:
    """Frequent words with a meaning of their own, chosen before there are any vectors."""
    frequent = corpus.words[: max(30, min(1500, corpus.vocabulary_size(100)))]
    favourites = [word for word in (*_FAVOURITES, "dog", "war", "water") if word in frequent]
    long = [word for word in frequent[len(frequent) // 25 :] if word.isalpha() and len(word.encode()) > 6]
    return list(dict.fromkeys([*favourites, *long, *frequent]))[:most]


def _well_known(model: Model) -> int:
    """How many of the first words were seen often enough to make a good first impression."""
    return len(model.words) if model.counts is None else max(30, int(np.count_nonzero(model.counts >= 100)))


@cached
def example_word(model: Model) -> str:
    common = set(model.words[: min(_well_known(model), 1500 if len(model.words) < 20_000 else 3000)])
    if favourite := next((word for word in _FAVOURITES if word in common), None):
        return favourite
    # Words with a meaning of their own have longer vectors than "the" and "of" do.
    frequent = [
        i
        for i, word in enumerate(model.words[: min(300, _well_known(model))])
        if word.isalpha() and len(word.encode()) > 4
    ]
    return model.words[max(frequent, key=lambda i: model.lengths[i], default=0)]


def he_and_she(model: Model) -> tuple[str, str] | None:
    """In the model's language: the most frequent such pair, since a text may quote another language."""
    pairs = [(a, b) for a, b in (pair.split("/") for pair in _HE_AND_SHE) if a in model and b in model]
    return min(
        pairs, key=lambda pair: max(model.ids.get(model.word(w), len(model.ids)) for w in pair), default=None
    )


def count_floor(model: Model, words: Iterable[str]) -> int:
    """How often a neighbour should have been seen. In a large corpus, chance puts rare words at the top of every list."""
    if model.counts is None:
        return 0
    record = model.original_record
    text_size = record.corpus_words if record else int(model.counts.sum())
    rarest = record.settings.min_count if record else int(model.counts.min())
    floor = min([text_size // 200_000, *((model.count(word) or 0) // 10 for word in words)])
    return floor if floor > rarest else 0


def usual_neighbours(model: Model, word: str, k: int) -> list[str]:
    scores = model.of_frequent(model.similarities(model.vector(word)), count_floor(model, [word]), None)
    return [model.words[i] for i in model.best(scores, k, without=[word])]


def example_words(model: Model, most: int = 5) -> list[str]:
    """The example word, then words with long vectors from across the frequent ranks."""
    bands = np.array_split(np.arange(min(2000, len(model.words), _well_known(model))), most - 1)

    def promise(i: int) -> float:
        return model.lengths[i] * (model.words[i].isalpha() and len(model.words[i].encode()) > 4)

    longest = (max(band.tolist(), key=promise) for band in bands if len(band))
    return list(dict.fromkeys([example_word(model), *(model.words[i] for i in longest)]))


@cached
def example_analogies(model: Model, most: int = 4) -> list[Analogy]:
    """Those that the model gets right come first."""
    questions = [found for line in _CLASSICS if len(found := model.known(line.split())) == 4]
    ranked: list[Analogy] = []
    missed: list[Analogy] = []
    for a, b, c, d in [*questions, *_by_ending(model)]:
        (ranked if model.analogy(a, b, c, k=1)["word"].tolist() == [d] else missed).append((a, b, c))
        if len(ranked) == most:
            break
    if ranked or missed:
        return [*ranked, *missed][:most]
    word = example_word(model)
    a, b, c = [word, *model.neighbours(word, 2)["word"], word, word][:3]
    return [(a, b, c)]


def _by_ending(model: Model) -> list[list[str]]:
    """Pairs such as cell and cells, or Jahr and Jahre, which most languages have."""
    frequent = model.words[:2000]
    stems, by_ending = set(frequent), defaultdict(list)
    for word in frequent:
        for cut in (1, 2, 3):
            if word[:-cut] in stems and len(word[:-cut].encode()) >= 4 and word[:-cut].isalpha():
                by_ending[word[-cut:]].append([word[:-cut], word])
    commonest = sorted(by_ending.values(), key=len, reverse=True)[:3]
    return [first + second for pairs in commonest for first, second in list(permutations(pairs[:3], 2))[::3]]
