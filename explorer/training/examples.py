"""From sentences to training examples: subsampling, the random window, and each example's targets."""

from typing import NamedTuple

import numpy as np
from numba import njit

from explorer.corpus.corpus import Corpus
from explorer.training import textbook
from explorer.training.huffman import Paths
from explorer.training.settings import Settings
from explorer.training.simd import LANES, prefetch_row

_U = np.uint64
_CERTAIN = 2**32 - 1  # chances are whole numbers out of this
# Consecutive windows share one draw of negatives (after Ji et al. 2016). Each prediction still meets as many, but
# their rows are fetched once. In skip-gram, a word in all the windows is also scored against them only once.
# Larger groups are faster, but worse on analogies (docs/performance.md).
_GROUP = {"skip-gram": 3, "cbow": 5}


class Examples(NamedTuple):
    """Example p predicts `words[p]` from the rest of `windows[p]`, a range in `words`.

    Consecutive examples form groups. Group g has the targets from `starts[g]` to `starts[g + 1]`, and in
    `weights` a row for each of its examples. For the softmax, only the true word is listed. CBOW's examples have
    nothing to do with each other's words, so there a row covers only the example's own word and what follows them.
    The kernel reads weights a whole Lanes at a time, so there are spare ones at the end.
    """

    words: np.ndarray
    windows: np.ndarray
    starts: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    group: int


class Sampler:
    def __init__(self, corpus: Corpus, settings: Settings, paths: Paths | None) -> None:
        counts = corpus.frequencies[: corpus.vocabulary_size(settings.min_count)]
        # Read-only whether they come from memory or from disk, so that Numba compiles one version.
        self._text = tuple(_read_only(array) for array in (corpus.tokens, corpus.sentence_starts))
        self._settings = settings
        self._keep = (textbook.keep_probability(counts, settings.subsample) * _CERTAIN).astype(np.uint32)
        self._alias = _alias_table(textbook.noise_distribution(counts))
        self._paths = paths

    def draw(self, sentences: np.ndarray, seed: int) -> Examples:
        settings = self._settings
        negatives, group = (
            (settings.negatives, _GROUP[settings.architecture])
            if settings.objective == "negative-sampling"
            else (0, 1)
        )
        words, windows = _windows(*self._text, sentences, self._keep, settings.window, group, seed)
        if paths := self._paths:
            starts, targets, weights = _with_paths(words, paths.starts, paths.nodes, paths.turns)
            return Examples(words, windows, starts, targets, weights, 1)
        starts, targets, weights = _with_noise(
            words, self._alias, negatives, group, settings.architecture == "cbow", seed
        )
        return Examples(words, windows, starts, targets, weights, group)


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view


def _alias_table(chances: np.ndarray) -> np.ndarray:
    """Walker's method: pick a row evenly, then keep it with the row's chance or take its alias."""
    scaled, alias = (chances * len(chances)).tolist(), list(range(len(chances)))
    small = [i for i, share in enumerate(scaled) if share < 1]
    large = [i for i, share in enumerate(scaled) if share >= 1]
    while small and large:
        short, donor = small.pop(), large[-1]
        alias[short] = donor
        scaled[donor] -= 1 - scaled[short]
        if scaled[donor] < 1:
            small.append(large.pop())
    return np.column_stack([np.clip(scaled, 0, 1) * _CERTAIN, alias]).astype(np.uint32)


@njit(inline="always")
def _random(state: np.uint64) -> tuple[np.uint64, np.int64, np.int64]:
    """SplitMix64: the next state, and two random numbers below 2³²."""
    z = state = state + _U(0x9E3779B97F4A7C15)
    z = (z ^ (z >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> _U(27))) * _U(0x94D049BB133111EB)
    z ^= z >> _U(31)
    return state, np.int64(z >> _U(32)), np.int64(z & _U(_CERTAIN))


@njit(nogil=True, cache=True)
def _windows(
    tokens: np.ndarray,
    starts: np.ndarray,
    sentences: np.ndarray,
    keep: np.ndarray,
    window: int,
    group: int,
    seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    room, state = 0, _U(seed)
    for s in sentences:
        room += starts[s + 1] - starts[s]
    words, windows = np.empty(room, np.int32), np.empty((room, 2), np.int32)
    # Unsigned indices spare Numba its test for negative ones.
    n, reach, left, size = _U(0), 0, 0, _U(len(keep))
    for i, s in enumerate(sentences):
        coming = starts[sentences[min(i + 3, len(sentences) - 1)]]
        prefetch_row(np.int64(tokens.ctypes.data) + 4 * coming, (0, 0, 0, 0, 0))
        first, last, before_last = int(np.int64(n)), size, size
        for at in range(_U(starts[s]), _U(starts[s + 1])):
            # Knuth's: its top half will do here.
            state = state * _U(6364136223846793005) + _U(1442695040888963407)
            words[n] = word = _U(tokens[at])
            # No branches, which could not be predicted. A word's third time in a row is junk, and would overshoot.
            kept = (
                (word < size)
                & (state >> _U(32) <= keep[min(word, size - _U(1))])
                & ((word != last) | (word != before_last))
            )
            n, last, before_last = n + _U(kept), word if kept else last, last if kept else before_last
        end = int(np.int64(n)) if np.int64(n) - first > 1 else first
        n = _U(end)
        for p in range(first, end):
            if left == 0:  # a group shares its reach, so that its windows overlap as much as they can
                state, chance, _ = _random(state)
                reach, left = 1 + (chance * window >> 32), group
            left -= 1
            windows[_U(p), 0], windows[_U(p), 1] = max(first, p - reach), min(end, p + reach + 1)
    return words[:n], windows[:n]


@njit(nogil=True, cache=True)
def _with_noise(
    words: np.ndarray, alias: np.ndarray, negatives: int, group: int, cbow: bool, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each group's targets are its own words, then the negatives that they share."""
    n_groups, t, state = (len(words) + group - 1) // group, group + negatives, ~_U(seed)
    own = 1 if cbow else group  # columns of weights before the negatives
    usual = np.full((group, own + negatives), -1, np.float32)
    usual[:, :own] = 0
    for k in range(group):
        usual[k, 0 if cbow else k] = 1
    targets, weights = np.empty((n_groups, t), np.int32), np.empty(n_groups * usual.size + LANES, np.float32)
    for g in range(n_groups):
        at = g * usual.size
        for j in range(usual.size):
            weights[_U(at + j)] = usual.flat[_U(j)]
        for k in range(group):
            targets[g, _U(k)] = words[_U(min(g * group + k, len(words) - 1))]
        for j in range(negatives - 1, -1, -1):
            state, row, chance = _random(state)
            row = row * len(alias) >> 32
            row += (chance > alias[_U(row), 0]) * (np.int64(alias[_U(row), 1]) - row)
            targets[g, _U(group + j)] = row
            for k in range(group):
                if row == targets[g, _U(k)]:  # a word is not its own negative
                    weights[at + k * (own + negatives) + own + j] = 0
    weights[-LANES:] = 0
    return np.arange(n_groups + 1) * t, targets.ravel(), weights


@njit(nogil=True, cache=True)
def _with_paths(
    words: np.ndarray, path_starts: np.ndarray, nodes: np.ndarray, turns: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    starts = np.zeros(len(words) + 1, np.int64)
    for p, word in enumerate(words):
        starts[p + 1] = starts[p] + path_starts[word + 1] - path_starts[word]
    targets, weights, at = np.empty(starts[-1], np.int32), np.zeros(starts[-1] + LANES, np.float32), _U(0)
    for word in words:
        for step in range(_U(path_starts[word]), _U(path_starts[word + 1])):
            targets[at], weights[at] = nodes[step], turns[step]
            at += _U(1)
    return starts, targets, weights
