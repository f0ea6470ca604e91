"""What a lesson can check in a student's own models. Each says whether the expected thing happened, and what did."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from explorer.analysis import axes
from explorer.analysis.analogies import solve
from explorer.analysis.health import neighbour_sets
from explorer.analysis.word_lists import parse_words, presets
from explorer.cache import cached
from explorer.errors import InputError
from explorer.phrasing import listed, quoted
from explorer.training import textbook
from explorer.vectors.model import Model

Outcome = tuple[bool, str]


def near(model: Model, *, word: str, other: str, top: int = 3) -> Outcome:
    found = model.neighbours(word, top)["word"].tolist()
    how = "" if model.word(word) in model.ids else " is not in the text, yet it has a vector. It"
    return model.word(
        other
    ) in found, f"{quoted(word)}{how} is nearest to {listed([quoted(w) for w in found])}."


def analogy(model: Model, *, a: str, b: str, c: str, answer: str, hidden: bool = False) -> Outcome:
    """With `hidden`, one of the question's own words must be the real winner."""
    solution = solve(model, model.analogy_terms(a, b, c))
    given = solution.answers["word"][0]
    text = (
        f"{b} − {a} + {c} gives {quoted(given)}. "
        f"With the question's words allowed, the winner is {quoted(solution.winner)}."
    )
    return given == answer and (solution.winner != given or not hidden), text


def less_work(first: Model, second: Model) -> Outcome:
    """Judged by the work that each did, since on a shared machine the clock depends on what else is running."""
    (a, work_a), (b, work_b) = (
        (record.seconds, record.estimated_seconds)
        for record in (first.record_for("This check"), second.record_for("This check"))
    )
    return (
        work_a < 0.9 * work_b,
        f"Training took {a:.1f} seconds against {b:.1f}, for {work_a / work_b:.0%} of the arithmetic.",
    )


@cached
def _plurals_found(model: Model) -> float:
    """The share of rare words ending in s that have the same word without it among their ten neighbours."""
    rare = [w for w in model.words if w.endswith("s") and w[:-1] in model.ids and (model.count(w) or 0) < 30]
    if not (found := neighbour_sets(model, rare[:: len(rare) // 800 + 1])):
        raise InputError("This corpus has no rare plurals to measure.")
    return float(np.mean([word[:-1] in neighbours for word, neighbours in found.items()]))


def rare_words(first: Model, second: Model, *, expect: Literal["better", "similar"] = "better") -> Outcome:
    """Similar means within three points."""
    a = _plurals_found(first)
    b = _plurals_found(second)
    text = f"Of the plurals seen under 30 times, {a:.0%} have their singular as a neighbour, against {b:.0%}."
    if expect == "better":
        return a > b + 0.01, text
    return a > 0.03 and abs(a - b) < 0.03, text


def same_endings(first: Model, second: Model) -> Outcome:
    def share(model: Model) -> float:
        words = [word for word in model.words[:3000] if word.endswith(("ing", "ed", "ly"))]
        found = neighbour_sets(model, words)
        return float(np.mean([other[-2:] == word[-2:] for word in found for other in found[word]] or [False]))

    a, b = share(first), share(second)
    return (
        a > b + 0.01,
        f"Of the neighbours of words in -ing, -ed and -ly, {a:.0%} end the same way, against {b:.0%}.",
    )


def order_is_ignored(model: Model, *, sentence: str) -> Outcome:
    """One real CBOW step on the model's own vectors, with the context forwards and then shuffled."""
    if model.output_vectors is None or model.record_for("This check").settings.architecture != "cbow":
        return False, "This is not a CBOW model with output vectors."
    words = [model.word(word) for word in sentence.split()]
    if len(words) < 3:
        raise InputError(f"{quoted(sentence)} is too short to shuffle. The lesson needs three words or more.")
    W = model.rows(words).astype(float)
    W_out = model.using("output").rows(words).astype(float)
    middle = len(words) // 2
    context = np.delete(np.arange(len(words)), middle)
    losses = [
        textbook.step(W, W_out, order.tolist(), middle, objective="negative-sampling", rate=0).loss
        for order in (context, np.random.default_rng(0).permutation(context))
    ]
    text = (
        f"Predicting {quoted(words[middle])} in {quoted(sentence)}, "
        f"the loss is {losses[0]:.4f}; shuffled, {losses[1]:.4f}."
    )
    return bool(np.isclose(losses[0], losses[1])), text


def between(model: Model, *, word: str, one: str, other: str) -> Outcome:
    a, b, apart = model.similarity(word, one), model.similarity(word, other), model.similarity(one, other)
    text = (
        f"{quoted(word)} is like {quoted(one)} ({a:.2f}) and like "
        f"{quoted(other)} ({b:.2f}), which are unlike each other ({apart:.2f})."
    )
    return min(a, b) > apart + 0.15, text


def _leaning(model: Model) -> tuple[int, int]:
    if not model.replicas:
        raise InputError("The ten retrainings are not finished. Open the Bias page to see how far they are.")
    verdicts = axes.axis_scores(model, [("he", "she")], parse_words(presets("lists")["Occupations"].text))[
        "verdict"
    ]
    return int(verdicts.str.startswith("leans").sum()), int((verdicts != axes.TOO_LITTLE).sum())


def leaning_share(model: Model, *, least: float = 0, most: float = 1) -> Outcome:
    leaning, measured = _leaning(model)
    return (
        measured > 0 and least <= leaning / measured <= most,
        f"{leaning} of {measured} measurable occupations lean clearly to he or she.",
    )


def too_rare(model: Model, *, word: str) -> Outcome:
    (row,) = axes.axis_scores(model, [("he", "she")], [model.word(word)]).itertuples()
    return row.verdict == axes.TOO_LITTLE, f"{quoted(word)} is seen {row.count:,} times: {row.verdict}."


def partly_agree(first: Model, second: Model) -> Outcome:
    def shared(words: list[str]) -> float:
        ours, theirs = neighbour_sets(first, words), neighbour_sets(second, words)
        return float(np.mean([len(ours[word] & theirs[word]) for word in ours.keys() & theirs.keys()] or [0]))

    frequent, rare = shared(first.words[100:400]), shared(first.words[-300:])
    text = f"The two models share {frequent:.1f} of a frequent word's ten neighbours, and {rare:.1f} of a rare word's."
    return min(frequent, rare) > 1 and max(frequent, rare) < 9.5, text


CHECKS: dict[str, Callable[..., Outcome]] = {
    check.__name__: check
    for check in (
        near,
        analogy,
        less_work,
        rare_words,
        same_endings,
        order_is_ignored,
        between,
        leaning_share,
        too_rare,
        partly_agree,
    )
}
NEED_REPLICAS = {leaning_share.__name__}
