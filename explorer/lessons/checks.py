"""What a lesson can check in a student's own models. Each says whether the expected thing happened, and what did.

A check's signature is its format: its models come first, and each keyword is a key in the lesson's [[checks]].
"""

from collections.abc import Callable
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from explorer.analysis import axes
from explorer.analysis.analogies import solve
from explorer.analysis.contrasts import SIGNIFICANT, contrast
from explorer.analysis.health import neighbour_sets
from explorer.analysis.trends import trend
from explorer.analysis.word_lists import parse_words, presets
from explorer.cache import cached
from explorer.errors import InputError
from explorer.phrasing import listed, quoted
from explorer.training import textbook
from explorer.training.cost import seconds_per_word
from explorer.vectors.model import Model

_HE_SHE = [("he", "she")]

_CLEARLY_LESS_WORK = 0.9
# As far as a busy computer is taken to delay one training and not the other.
_BUSY_SLOWDOWN = 10
_BUSY_PAUSE_SECONDS = 1

_RARE_BELOW = 30  # uses
_MOST_PLURALS = 800
_CLEARLY_MORE = 0.01  # between two shares
_ABOUT_EQUAL = 0.03
_BETTER_THAN_LUCK = 0.03  # of plurals, with their singular as a neighbour

_ENDINGS = ("ing", "ed", "ly")
_ENDINGS_AMONG = 3000  # the most frequent words
_SHORTEST_TO_SHUFFLE = 3
_CLEARLY_CLOSER = 0.15  # between two similarities

_FREQUENT_WORDS = slice(100, 400)
_RAREST_WORDS = slice(-300, None)
_HARDLY_ANY = 1  # of ten neighbours
_NEARLY_ALL = 9.5
_CLEAR_MOVE = 0.05


class Outcome(NamedTuple):
    passed: bool
    found: str


def near(model: Model, *, word: str, other: str, top: int = 3) -> Outcome:
    nearest = model.neighbours(word, top)["word"].tolist()
    subject = quoted(word)
    if model.word(word) not in model.ids:
        subject += " is not in the text, yet it has a vector. It"
    found = f"{subject} is nearest to {listed([quoted(each) for each in nearest])}."
    return Outcome(model.word(other) in nearest, found)


def analogy(model: Model, *, a: str, b: str, c: str, answer: str, hidden: bool = False) -> Outcome:
    """With `hidden`, one of the question's own words must be the real winner."""
    solution = solve(model, model.analogy_terms(a, b, c))
    found = (
        f"{b} − {a} + {c} gives {quoted(solution.answer)}. "
        f"With the question's words allowed, the winner is {quoted(solution.winner)}."
    )
    if hidden and solution.winner == solution.answer:
        return Outcome(False, found)
    return Outcome(solution.answer == answer, found)


def less_work(first: Model, second: Model) -> Outcome:
    """The first needed less arithmetic, and the clock bears that out, as far as a shared computer's can."""
    share = _arithmetic(first) / _arithmetic(second)
    seconds = first.record_for("This check").seconds
    other_seconds = second.record_for("This check").seconds
    found = (
        f"Training took {seconds:.1f} seconds against {other_seconds:.1f}, for {share:.0%} of the arithmetic."
    )
    if share >= _CLEARLY_LESS_WORK:
        return Outcome(False, found)
    if seconds > _BUSY_SLOWDOWN * other_seconds + _BUSY_PAUSE_SECONDS:
        # A class shares one training, so a student would get the same model back.
        advice = (
            "Something held the first up. Outside a class, you can delete it and set the lesson up again."
        )
        return Outcome(False, f"{found} {advice}")
    if seconds > other_seconds:
        return Outcome(True, f"{found} The computer was probably busier while the first was trained.")
    return Outcome(True, found)


def _arithmetic(model: Model) -> float:
    """In seconds on one thread, since more threads share the work but do not lessen it."""
    corpus = model.corpus_for("This check")
    settings = model.record_for("This check").settings
    return seconds_per_word(corpus, settings) * corpus.n_tokens * settings.epochs


def rare_words(first: Model, second: Model, *, expect: Literal["better", "similar"] = "better") -> Outcome:
    share = _plurals_found(first)
    other_share = _plurals_found(second)
    found = (
        f"Of the plurals seen under {_RARE_BELOW} times, {share:.0%} have their singular as a neighbour, "
        f"against {other_share:.0%}."
    )
    if expect == "better":
        return Outcome(share > other_share + _CLEARLY_MORE, found)
    return Outcome(share > _BETTER_THAN_LUCK and abs(share - other_share) < _ABOUT_EQUAL, found)


@cached
def _plurals_found(model: Model) -> float:
    """The share of rare words ending in s that have the same word without it among their ten neighbours."""
    plurals = [word for word in model.words if word.endswith("s") and word[:-1] in model.ids]
    rare = [word for word in plurals if (model.count(word) or 0) < _RARE_BELOW]
    stride = len(rare) // _MOST_PLURALS + 1
    neighbours = neighbour_sets(model, rare[::stride])
    if not neighbours:
        raise InputError("This corpus has no rare plurals to measure.")
    return fmean(plural[:-1] in nearest for plural, nearest in neighbours.items())


def same_endings(first: Model, second: Model) -> Outcome:
    share = _ending_alike(first)
    other_share = _ending_alike(second)
    found = (
        f"Of the neighbours of words in -ing, -ed and -ly, {share:.0%} end the same way, "
        f"against {other_share:.0%}."
    )
    return Outcome(share > other_share + _CLEARLY_MORE, found)


def _ending_alike(model: Model) -> float:
    """The share of neighbours that end in the same two letters."""
    words = [word for word in model.words[:_ENDINGS_AMONG] if word.endswith(_ENDINGS)]
    are_alike = []
    for word, nearest in neighbour_sets(model, words).items():
        are_alike += [other[-2:] == word[-2:] for other in nearest]
    return fmean(are_alike) if are_alike else 0


def order_is_ignored(model: Model, *, sentence: str) -> Outcome:
    """One real CBOW step on the model's own vectors, with the context forwards and then shuffled."""
    if model.output_vectors is None or model.record_for("This check").settings.architecture != "cbow":
        return Outcome(False, "This is not a CBOW model with output vectors.")
    words = [model.word(word) for word in sentence.split()]
    if len(words) < _SHORTEST_TO_SHUFFLE:
        raise InputError(f"{quoted(sentence)} is too short to shuffle. The lesson needs three words or more.")
    W = model.rows(words).astype(float)
    W_out = model.using("output").rows(words).astype(float)
    middle = len(words) // 2

    def loss_from(context: np.ndarray) -> float:
        return textbook.step(W, W_out, context.tolist(), middle, objective="negative-sampling", rate=0).loss

    context = np.delete(np.arange(len(words)), middle)
    in_order = loss_from(context)
    shuffled = loss_from(np.random.default_rng(0).permutation(context))
    found = (
        f"Predicting {quoted(words[middle])} in {quoted(sentence)}, "
        f"the loss is {in_order:.4f}; shuffled, {shuffled:.4f}."
    )
    return Outcome(bool(np.isclose(in_order, shuffled)), found)


def between(model: Model, *, word: str, one: str, other: str) -> Outcome:
    to_one = model.similarity(word, one)
    to_other = model.similarity(word, other)
    apart = model.similarity(one, other)
    if min(to_one, to_other) > apart + _CLEARLY_CLOSER:
        found = (
            f"{quoted(word)} is like {quoted(one)} ({to_one:.2f}) and like "
            f"{quoted(other)} ({to_other:.2f}), which are unlike each other ({apart:.2f})."
        )
        return Outcome(True, found)
    found = (
        f"{quoted(word)} has a similarity of {to_one:.2f} to {quoted(one)} and {to_other:.2f} to "
        f"{quoted(other)}, which have {apart:.2f} to each other."
    )
    return Outcome(False, found)


def leaning_share(model: Model, *, least: float = 0, most: float = 1) -> Outcome:
    if not model.replicas:
        raise InputError("The ten retrainings are not finished. Open the Bias page to see how far they are.")
    occupations = parse_words(presets("lists")["Occupations"].text)
    verdicts = axes.axis_scores(model, _HE_SHE, occupations)["verdict"]
    leaning = int(verdicts.str.startswith("leans").sum())
    measured = int((verdicts != axes.TOO_LITTLE).sum())
    found = f"{leaning} of {measured} measurable occupations lean clearly to he or she."
    return Outcome(measured > 0 and least <= leaning / measured <= most, found)


def too_rare(model: Model, *, word: str) -> Outcome:
    row = axes.axis_scores(model, _HE_SHE, [model.word(word)]).iloc[0]
    found = f"{quoted(word)} is seen {row['count']:,} times: {row['verdict']}."
    return Outcome(row["verdict"] == axes.TOO_LITTLE, found)


def moves(model: Model, *, word: str, by: str, away_from: str, towards: str) -> Outcome:
    """From the first half of the periods to the second."""
    table = trend(model, word, by=by, toward=[away_from, towards]).dropna(subset="similarity")
    if table["period"].nunique() < 2:
        raise InputError(f"{quoted(word)} is used too seldom to follow.")
    changes = []
    for other in (away_from, towards):
        early, late = np.array_split(table.loc[table["word"] == other, "similarity"].to_numpy(), 2)
        changes.append(late.mean() - early.mean())
    found = (
        f"The closeness of {quoted(word)} to {quoted(away_from)} changes by {changes[0]:+.2f}, "
        f"and to {quoted(towards)} by {changes[1]:+.2f}."
    )
    return Outcome(changes[0] < -_CLEAR_MOVE and changes[1] > _CLEAR_MOVE, found)


def explained_by(model: Model, *, word: str, by: str, control: str) -> Outcome:
    """The groups differ, but not once the control is taken into account."""
    plain = contrast(model, [word], by=by)["p_value"][0]
    controlled = contrast(model, [word], by=by, control=control)["p_value"][0]
    found = f"By {quoted(by)}, p is {plain:.3f}; with {quoted(control)} taken into account, it is {controlled:.3f}."
    return Outcome(bool(plain < SIGNIFICANT <= controlled), found)


def partly_agree(first: Model, second: Model) -> Outcome:
    frequent = _shared_neighbours(first, second, first.words[_FREQUENT_WORDS])
    rare = _shared_neighbours(first, second, first.words[_RAREST_WORDS])
    found = (
        f"The two models share {frequent:.1f} of a frequent word's ten neighbours, "
        f"and {rare:.1f} of a rare word's."
    )
    return Outcome(min(frequent, rare) > _HARDLY_ANY and max(frequent, rare) < _NEARLY_ALL, found)


def _shared_neighbours(first: Model, second: Model, words: list[str]) -> float:
    """On average, of ten."""
    ours = neighbour_sets(first, words)
    theirs = neighbour_sets(second, words)
    counts = [len(ours[word] & theirs[word]) for word in ours if word in theirs]
    return fmean(counts) if counts else 0


_ALL = (
    near,
    analogy,
    less_work,
    rare_words,
    same_endings,
    order_is_ignored,
    between,
    leaning_share,
    too_rare,
    moves,
    explained_by,
    partly_agree,
)
CHECKS: dict[str, Callable[..., Outcome]] = {check.__name__: check for check in _ALL}
NEED_REPLICAS = {leaning_share.__name__}
