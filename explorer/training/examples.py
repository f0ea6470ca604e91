"""From sentences to training examples: subsampling, the random window, and each example's targets."""

from typing import NamedTuple

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.training import textbook
from explorer.training.compiling import compiled, inlined
from explorer.training.huffman import Paths
from explorer.training.layout import LANES
from explorer.training.settings import Settings
from explorer.training.simd import address_of, prefetch_row

_U = np.uint64  # an unsigned index spares Numba its test for negative ones
_SENTENCES_AHEAD = 3  # how early a sentence is fetched from memory
_SENTENCE_START = (0,) * (40 // LANES)  # how much of it, as a shape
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


def no_examples(settings: Settings) -> Examples:
    """For negative sampling, made without compiling anything."""
    no_ids = np.empty(0, np.int32)
    group = _GROUP[settings.architecture]
    return Examples(
        no_ids, np.empty((0, 2), np.int32), np.zeros(1, np.int64), no_ids, np.empty(0, np.float32), group
    )


class Sampler:
    def __init__(self, corpus: Corpus, settings: Settings, paths: Paths | None) -> None:
        counts = corpus.frequencies[: corpus.vocabulary_size(settings.min_count)]
        # Read-only whether they come from memory or from disk, so that Numba compiles one version.
        self._tokens = _read_only(corpus.tokens)
        self._sentence_starts = _read_only(corpus.sentence_starts)
        self._settings = settings
        self._keep = (textbook.keep_probability(counts, settings.subsample) * _CERTAIN).astype(np.uint32)
        self._alias = _alias_table(textbook.noise_distribution(counts))
        self._paths = paths

    def draw(self, sentences: np.ndarray, seed: int) -> Examples:
        settings = self._settings
        if settings.objective == "negative-sampling":
            negatives = settings.negatives
            group = _GROUP[settings.architecture]
        else:
            negatives = 0
            group = 1
        bounds = self._sentence_starts
        room = int(np.sum(bounds[sentences + 1] - bounds[sentences]))
        words = np.empty(room, np.int32)
        windows = np.empty((room, 2), np.int32)
        kept = _windows(
            self._tokens, bounds, sentences, self._keep, settings.window, group, seed, words, windows
        )
        words, windows = words[:kept], windows[:kept]
        paths = self._paths
        if paths:
            starts, targets, weights = _with_paths(words, paths.starts, paths.nodes, paths.turns)
        else:
            cbow = settings.architecture == "cbow"
            starts, targets, weights = _with_noise(words, self._alias, negatives, group, cbow, seed)
        return Examples(words, windows, starts, targets, weights, group)


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view


def _alias_table(chances: np.ndarray) -> np.ndarray:
    """Walker's method: pick a row evenly, then keep it with the row's chance or take its alias."""
    scaled = (chances * len(chances)).tolist()
    alias = list(range(len(chances)))
    small = [i for i, share in enumerate(scaled) if share < 1]
    large = [i for i, share in enumerate(scaled) if share >= 1]
    while small and large:
        short = small.pop()
        donor = large[-1]
        alias[short] = donor
        scaled[donor] -= 1 - scaled[short]
        if scaled[donor] < 1:
            small.append(large.pop())
    own_chances = np.clip(scaled, 0, 1) * _CERTAIN
    return np.column_stack([own_chances, alias]).astype(np.uint32)


@inlined
def _random(state: np.uint64) -> tuple[np.uint64, np.int64, np.int64]:
    """SplitMix64: the next state, and two random numbers below 2³²."""
    state = state + _U(0x9E3779B97F4A7C15)
    z = (state ^ (state >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> _U(27))) * _U(0x94D049BB133111EB)
    z ^= z >> _U(31)
    return state, np.int64(z >> _U(32)), np.int64(z & _U(_CERTAIN))


@inlined
def _quick_random(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """Knuth's linear generator: the next state, and its top half, which is random enough for subsampling."""
    state = state * _U(6364136223846793005) + _U(1442695040888963407)
    return state, state >> _U(32)


@compiled()
def _windows(
    tokens: np.ndarray,
    starts: np.ndarray,
    sentences: np.ndarray,
    keep: np.ndarray,
    window: int,
    group: int,
    seed: int,
    words: np.ndarray,
    windows: np.ndarray,
) -> int:
    """Fill in the words that subsampling keeps, and the window of each. Returns their number."""
    state = _U(seed)
    end = 0
    reach = 0
    left_in_group = 0
    for i in range(len(sentences)):
        sentence = sentences[i]
        coming = sentences[min(i + _SENTENCES_AHEAD, len(sentences) - 1)]
        prefetch_row(address_of(tokens) + tokens.itemsize * starts[coming], _SENTENCE_START)

        first = end
        end, state = _subsample(tokens, starts[sentence], starts[sentence + 1], keep, words, first, state)
        if end - first < 2:  # a word alone has no context
            end = first

        for p in range(first, end):
            # A group shares its reach, so that its windows overlap as much as they can.
            if left_in_group == 0:
                state, chance, _ = _random(state)
                reach = 1 + (chance * window >> 32)
                left_in_group = group
            left_in_group -= 1
            windows[_U(p), 0] = max(first, p - reach)
            windows[_U(p), 1] = min(end, p + reach + 1)
    return end


@inlined
def _subsample(
    tokens: np.ndarray,
    start: int,
    end: int,
    keep: np.ndarray,
    words: np.ndarray,
    n_words: int,
    state: np.uint64,
) -> tuple[np.int64, np.uint64]:
    """Add what is kept of `tokens[start:end]` after the first `n_words`. Returns their new number, and the state.

    Every word is written, and only one that is kept is counted. That needs no branch, which could not be predicted.
    """
    size = _U(len(keep))
    n = _U(n_words)
    last = size
    before_last = size
    for at in range(_U(start), _U(end)):
        word = _U(tokens[at])
        words[n] = word
        state, chance = _quick_random(state)
        is_known = word < size
        is_lucky = chance <= keep[min(word, size - _U(1))]
        # A word's third time in a row is junk, and would overshoot.
        is_fresh = (word != last) | (word != before_last)
        is_kept = is_known & is_lucky & is_fresh
        n += _U(is_kept)
        before_last = last if is_kept else before_last
        last = word if is_kept else last
    return np.int64(n), state


def _with_noise(
    words: np.ndarray, alias: np.ndarray, negatives: int, group: int, cbow: bool, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each group's targets are its own words, then the negatives that they share.

    The arrays are made here, since NumPy's functions take Numba seconds to compile.
    """
    n_groups = (len(words) + group - 1) // group
    # A group's weights: 1 for an example's own word, 0 for the others' words, and -1 for the negatives.
    own = np.ones((group, 1)) if cbow else np.eye(group)
    usual = np.hstack([own, -np.ones((group, negatives))]).astype(np.float32)
    weights = np.zeros(n_groups * usual.size + LANES, np.float32)
    weights[:-LANES].reshape(n_groups, usual.size)[:] = usual.ravel()
    targets = np.empty((n_groups, group + negatives), np.int32)
    _draw_noise(words, alias, group, own.shape[1], seed, targets, weights)
    return np.arange(n_groups + 1, dtype=np.int64) * targets.shape[1], targets.ravel(), weights


@compiled()
def _draw_noise(
    words: np.ndarray,
    alias: np.ndarray,
    group: int,
    own_columns: int,
    seed: int,
    targets: np.ndarray,
    weights: np.ndarray,
) -> None:
    n_groups, n_targets = targets.shape
    negatives = n_targets - group
    n_columns = own_columns + negatives
    state = ~_U(seed)
    for g in range(n_groups):
        first_weight = g * group * n_columns
        for k in range(group):
            p = min(g * group + k, len(words) - 1)  # the last group may be short
            targets[g, _U(k)] = words[_U(p)]
        for j in range(negatives - 1, -1, -1):
            state, pick, chance = _random(state)
            noise = pick * len(alias) >> 32
            # Keep the row or take its alias, without a branch.
            takes_alias = chance > alias[_U(noise), 0]
            noise += takes_alias * (np.int64(alias[_U(noise), 1]) - noise)
            targets[g, _U(group + j)] = noise
            for k in range(group):
                if noise == targets[g, _U(k)]:  # a word is not its own negative
                    weights[first_weight + k * n_columns + own_columns + j] = 0


@compiled()
def _with_paths(
    words: np.ndarray, path_starts: np.ndarray, nodes: np.ndarray, turns: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's targets are the forks on its way down the tree, and their weights are the turns."""
    starts = np.zeros(len(words) + 1, np.int64)
    for p, word in enumerate(words):
        starts[p + 1] = starts[p] + path_starts[word + 1] - path_starts[word]
    targets = np.empty(starts[-1], np.int32)
    weights = np.zeros(starts[-1] + LANES, np.float32)
    at = _U(0)
    for word in words:
        for fork in range(_U(path_starts[word]), _U(path_starts[word + 1])):
            targets[at] = nodes[fork]
            weights[at] = turns[fork]
            at += _U(1)
    return starts, targets, weights
