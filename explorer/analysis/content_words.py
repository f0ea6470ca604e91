"""Telling words with a subject of their own from words such as "the" and "if", in any language.

A content word comes in bursts: once a text has used "treaty", it soon does so again. "If" is spread evenly.
"""

import unicodedata

import numpy as np

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.stop_words import SUGGESTED
from explorer.vectors.model import Model

RANKED = 5000  # of the most frequent words
_SEARCHED = 2_000_000  # words of the text
_STRETCH = 200  # words
_FEWEST_STRETCHES = 20
_BAND = 300  # words
_SHORTEST_BYTES = 4  # scripts that take more bytes to a letter also have shorter words
_CLEAR_BURSTS = 0.03  # a median under this is chance, as in sentences that have been shuffled
# The commonest words, as far as they make up this much of a text, are taken to be such as "the".
_SHARE_OF_FUNCTION_WORDS = 0.4
_FUNCTION_WORDS = 150  # at the head of a list of words with no counts
# These come in bursts too, with a speaker or a period.
_ENGLISH_HABITS = (
    "they them their theirs your yours ours hers himself herself itself themselves upon because during without "
    "within between against after before while whether though although every more most other some only until around"
)
_NEVER = frozenset([*SUGGESTED, *_ENGLISH_HABITS.split()])


def is_spelt_as_one(word: str) -> bool:
    is_letters = all(unicodedata.category(letter)[0] in "LM" for letter in word)
    return is_letters and len(word.encode()) >= _SHORTEST_BYTES and word.lower() not in _NEVER


@cached
def in_a_corpus(corpus: Corpus) -> dict[str, float]:
    """The content words among its most frequent, commonest first, each with how clearly it is one: 0 to 1."""
    ids = np.array([id for id, word in enumerate(corpus.words[:RANKED]) if is_spelt_as_one(word)], int)
    bursts = _burstiness(corpus)[ids]
    if len(ids) and np.median(bursts[:_BAND]) >= _CLEAR_BURSTS:
        return _upper_half([corpus.words[id] for id in ids], bursts)
    head = np.searchsorted(np.cumsum(corpus.frequencies), _SHARE_OF_FUNCTION_WORDS * corpus.n_tokens)
    return {corpus.words[id]: 1.0 for id in ids if id >= head}


@cached
def in_a_model(model: Model) -> dict[str, float]:
    """As `in_a_corpus`. With no text to go by, it is the longer vectors past the head of the list."""
    if model.corpus is not None:
        return {word: strength for word, strength in in_a_corpus(model.corpus).items() if word in model.ids}
    head = min(_FUNCTION_WORDS, len(model.words) // 10)
    ids = [id for id in range(head, min(RANKED, len(model.words))) if is_spelt_as_one(model.words[id])]
    return _upper_half([model.words[id] for id in ids], model.lengths[ids])


def _upper_half(words: list[str], values: np.ndarray) -> dict[str, float]:
    """Each is set against words that are about as frequent."""
    content = {}
    for start in range(0, len(words), _BAND):
        band = values[start : start + _BAND]
        shares = (np.argsort(np.argsort(band)) + 1) / len(band)
        for word, share in zip(words[start : start + _BAND], shares.tolist(), strict=True):
            if share > 0.5:
                content[word] = 2 * share - 1
    return content


def _burstiness(corpus: Corpus) -> np.ndarray:
    """For each frequent word: how many fewer stretches hold it than would if it fell at random, as a share."""
    tokens = np.asarray(corpus.tokens[:_SEARCHED])
    length = max(1, min(_STRETCH, len(tokens) // _FEWEST_STRETCHES))
    n_stretches = len(tokens) // length
    stretches = np.sort(np.minimum(tokens[: n_stretches * length], RANKED).reshape(n_stretches, length))
    is_first = np.diff(stretches, prepend=-1) > 0
    holding = np.bincount(stretches[is_first], minlength=RANKED + 1)
    uses = np.bincount(stretches.ravel(), minlength=RANKED + 1)
    by_chance = n_stretches * (1 - np.exp(-uses / n_stretches))
    return np.where(uses > 0, 1 - holding / by_chance.clip(min=1e-9), 0)


def clearest(content: dict[str, float], among: int) -> list[str]:
    """Of so many of the commonest content words, the clearest first."""
    return sorted(list(content)[:among], key=lambda word: -content[word])
