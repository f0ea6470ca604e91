"""A word and some analogies to open a page on, taken from the model's own vocabulary."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from explorer.analysis import content_words
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.vectors.model import Model

Analogy = tuple[str, str, str]

_FAVOURITES = ("king", "gold", "cancer", "cat", "music", "police")
# German and Dutch have nouns, since "sie" and "zij" also mean "they": every plural would seem female.
_HE_AND_SHE = (
    "he/she mann/frau il/elle él/ella lui/lei ele/ela man/vrouw "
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
    "mann frau vater mutter",
    "deutschland deutschen österreich österreichischen",
    "homme femme père mère",
    "hombre mujer padre madre",
    "uomo donna padre madre",
    "homem mulher pai mãe",
    "мужчина женщина отец мать",
    "中国 北京 日本 东京",
    "北部 南部 东部 西部",
    "北 南 東 西",
    "شمال جنوب شرق غرب",
]

_WELL_KNOWN = 100  # times seen
_FEWEST_TO_CHOOSE_FROM = 30
_COMMON = 1500  # of the most frequent words
_COMMON_IF_LARGE = 3000
_LARGE_VOCABULARY = 20_000
_CHOSEN_AMONG = 150  # of the commonest content words
_BEST_ATTESTED = 40  # of those, for the one word that most pages open on
_CLEAREST = 20  # of those
_FREQUENT = 2000
_TEXT_FOR_EACH_USE = 200_000  # words of corpus for each time that a neighbour should have been seen
_RARER_BY = 10  # a neighbour may always be this many times rarer than the word
_ANY_NUMBER = 10**15
_ENDINGS = 3
_CLEAR = 0.5  # of a content word


def words_to_watch(corpus: Corpus, most: int = 3) -> list[str]:
    """Frequent words with a meaning of their own, chosen before there are any vectors."""
    well_known = min(_COMMON, corpus.vocabulary_size(_WELL_KNOWN))
    frequent = corpus.words[: max(_FEWEST_TO_CHOOSE_FROM, well_known)]
    favourites = [word for word in (*_FAVOURITES, "dog", "water") if word in frequent]
    subjects = content_words.clearest(content_words.in_a_corpus(corpus), _CHOSEN_AMONG)
    return list(dict.fromkeys([*favourites, *subjects, *reversed(frequent)]))[:most]


def _well_known(model: Model, most: int) -> list[str]:
    """The first words, as far as they were seen often enough to make a good first impression."""
    if model.counts is None:
        return model.words[:most]
    n_well_known = max(_FEWEST_TO_CHOOSE_FROM, int(np.count_nonzero(model.counts >= _WELL_KNOWN)))
    return model.words[: min(most, n_well_known)]


@cached
def subjects(model: Model, among: int = _CHOSEN_AMONG) -> list[str]:
    """What the text is about: its commonest content words, the clearest first. Never empty."""
    found = content_words.clearest(content_words.in_a_model(model), among)
    return found or list(reversed(model.words[:among]))


@cached
def example_word(model: Model) -> str:
    n_common = _COMMON if len(model.words) < _LARGE_VOCABULARY else _COMMON_IF_LARGE
    common = set(_well_known(model, n_common))
    return next((word for word in _FAVOURITES if word in common), subjects(model, _BEST_ATTESTED)[0])


def he_and_she(model: Model) -> tuple[str, str] | None:
    """In the model's language: the most frequent such pair, since a text may quote another language."""
    pairs = []
    for pair in _HE_AND_SHE:
        he, she = pair.split("/")
        if he in model and she in model:
            pairs.append((he, she))

    def rank_of_rarer(pair: tuple[str, str]) -> int:
        last = len(model.words)  # for one that is only built from its spelling
        return max(model.ids.get(model.word(word), last) for word in pair)

    return min(pairs, key=rank_of_rarer, default=None)


def count_floor(model: Model, words: Iterable[str]) -> int:
    """How often a neighbour should have been seen. In a large corpus, chance puts rare words at the top of every list."""
    if model.counts is None:
        return 0
    seen = min((model.count(word) or 0 for word in words), default=_ANY_NUMBER)
    return int(_floors(model, model.counts, np.array(seen)))


def count_floors(model: Model) -> np.ndarray:
    """`count_floor` for each of its words."""
    if model.counts is None:
        return np.zeros(len(model.words), int)
    return _floors(model, model.counts, model.counts)


def _floors(model: Model, counts: np.ndarray, seen: np.ndarray) -> np.ndarray:
    record = model.original_record
    text_size = record.corpus_words if record else int(counts.sum())
    rarest = record.settings.min_count if record else int(counts.min())
    floors = np.minimum(text_size // _TEXT_FOR_EACH_USE, seen // _RARER_BY)
    return np.where(floors > rarest, floors, 0)


def usual_neighbours(model: Model, word: str, k: int) -> list[str]:
    similarities = model.similarities(model.vector(word))
    scores = model.of_frequent(similarities, count_floor(model, [word]), among=None)
    return [model.words[i] for i in model.best(scores, k, without=[word])]


@cached
def example_words(model: Model, most: int = 5) -> list[str]:
    """The example word, then subjects that are each as unlike the earlier ones as can be."""
    words = [example_word(model)]
    others = [word for word in subjects(model)[:_CLEAREST] if word not in words]
    while others and len(words) < most:
        likeness = (model.units(others) @ model.units(words).T).max(axis=1)
        words.append(others.pop(likeness.argmin()))
    return words


@cached
def example_analogies(model: Model, most: int = 4) -> list[Analogy]:
    """Those that the model gets right come first."""
    right: list[Analogy] = []
    missed: list[Analogy] = []
    for a, b, c, d in _classics(model) + _by_ending(model):
        if model.analogy(a, b, c, k=1)["word"].tolist() == [d]:
            right.append((a, b, c))
        else:
            missed.append((a, b, c))
        if len(right) == most:
            break
    if right or missed:
        return [*right, *missed][:most]
    return [_any_three_words(model)]


def _classics(model: Model) -> list[list[str]]:
    questions = [model.known(line.split()) for line in _CLASSICS]
    return [words for words in questions if len(words) == 4]


def _by_ending(model: Model) -> list[list[str]]:
    """Two questions for each of the commonest endings."""
    commonest = sorted(_pairs_by_ending(model).values(), key=len, reverse=True)[:_ENDINGS]
    questions = []
    for pairs in commonest:
        if len(pairs) > 1:
            questions.append(pairs[0] + pairs[1])
        if len(pairs) > 2:
            questions.append(pairs[1] + pairs[2])
    return questions


def _pairs_by_ending(model: Model) -> dict[str, list[list[str]]]:
    """Pairs such as cell and cells, or Jahr and Jahre, which most languages have."""
    frequent = model.words[:_FREQUENT]
    stems = {word for word, strength in content_words.in_a_model(model).items() if strength > _CLEAR}
    pairs = defaultdict(list)
    for word in frequent:
        for letters in (1, 2, 3):
            stem = word[:-letters]
            ending = word[-letters:]
            if stem in stems:
                pairs[ending].append([stem, word])
    return pairs


def _any_three_words(model: Model) -> Analogy:
    first, second = [*example_words(model, 2), example_word(model)][:2]
    return first, next(iter(usual_neighbours(model, first, 1)), first), second
