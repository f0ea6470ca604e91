"""What the toy model's training says: one step with its equations, and the whole run."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result
from explorer.phrasing import quoted
from explorer.training import textbook
from explorer.training.settings import SETTINGS
from explorer.training.walkthrough import NEGATIVES, Example, Toy, rate_at, run


class Phase(IntEnum):
    READY = 0
    GUESSED = 1
    CORRECTED = 2


IN_WORDS = {
    Phase.READY: "W has a row of numbers for each word as a clue, and W′ a row for each as an answer. "
    "They start at random.",
    Phase.GUESSED: "The clue's row is h. Each answer scores by how well its row matches h. "
    "The error is the guess minus the truth.",
    Phase.CORRECTED: "Each row moves a small step, η, in the direction that makes the error smaller.",
}


class Equation(NamedTuple):
    name: str
    formula: str
    value: str


@dataclass(frozen=True, kw_only=True, eq=False)
class OneStep(Result):
    example: Example
    step: textbook.Step
    equations: dict[Phase, list[Equation]]


def output_names(toy: Toy) -> list[str]:
    """One for each row of W′."""
    words = toy.corpus.words
    if toy.objective == "hierarchical-softmax":
        return [f"node {i}" for i in range(len(words) - 1)]
    return words


@repeatable("one step", given="own_counts", has_text=True)
def one_step(toy: Toy, k: int, own_counts: np.ndarray | None = None) -> OneStep:
    """Step k, counted from 0. `own_counts` are those of a real model's words, to set beside the toy's."""
    history = run(toy)
    example = history.examples[k]
    rate = rate_at(k)
    step = toy.step(history.W[k], history.W_out[k], example, rate)
    loss_after = toy.step(history.W[k + 1], history.W_out[k + 1], example).loss

    words = toy.corpus.words
    given = ", ".join(quoted(words[id]) for id in example.inputs)
    names = output_names(toy)
    columns = {
        "output": [names[row] for row in step.rows],
        "score": step.scores,
        "guess": step.prediction,
        "truth": step.truth,
        "error": step.error,
    }
    return OneStep(
        title=f"Training step {k + 1}",
        table=pd.DataFrame(columns),
        findings=(f"Step {k + 1}: from {given}, predict {quoted(words[example.target])}.",),
        notes=(_rows_touched(toy, example, own_counts),),
        example=example,
        step=step,
        equations={
            Phase.READY: _input_equations(toy),
            Phase.GUESSED: _forward_equations(toy, step),
            Phase.CORRECTED: _update_equations(step, rate, loss_after),
        },
    )


def _input_equations(toy: Toy) -> list[Equation]:
    if toy.architecture == "cbow":
        return [Equation("The input", "x", "each context word's share")]
    return [Equation("The input", "x", "one-hot: a 1 for the word, 0 for the rest")]


def _forward_equations(toy: Toy, step: textbook.Step) -> list[Equation]:
    gathering = "Average the rows" if toy.architecture == "cbow" else "Pick the row"
    if toy.objective == "softmax":
        guess = Equation("Guess", "y = softmax(u)", "sums to 1")
        loss = "−log y[true]"
    else:
        guess = Equation("Guess", "y = σ(u)", "each a yes or no")
        loss = "−Σ log P(t)"
    return [
        Equation(gathering, "h = Wᵀx", _written(step.hidden)),
        Equation("Score", "u = W′h", f"{len(step.rows)} rows"),
        guess,
        Equation("Error", "e = y − t", ""),
        Equation("Loss", loss, f"{step.loss:.3f}"),
    ]


def _update_equations(step: textbook.Step, rate: float, loss_after: float) -> list[Equation]:
    return [
        Equation("Rate", "η", f"{rate:.3f}"),
        Equation("Outputs", "W′ ← W′ − η e hᵀ", f"{len(set(step.rows))} rows move"),
        Equation("Blame", "g = W′ᵀe", _written(step.hidden_gradient)),
        Equation("Inputs", "row ← row − η g", _written(-rate * step.hidden_gradient)),
        Equation("Loss", "before → after", f"{step.loss:.3f} → {loss_after:.3f}"),
    ]


def _written(vector: np.ndarray) -> str:
    numbers = ", ".join(f"{value:.2f}" for value in vector)
    return f"({numbers})"


def _rows_touched(toy: Toy, example: Example, own_counts: np.ndarray | None) -> str:
    nodes, _ = toy.paths.of(example.target)
    sampled = 1 + NEGATIVES
    rows = {
        "softmax": len(toy.corpus.words),
        "negative-sampling": sampled,
        "hierarchical-softmax": len(nodes),
    }
    labels = SETTINGS["objective"].choices
    under_each = ", ".join(f"{labels[objective].lower()} {n}" for objective, n in rows.items())
    sentence = f"Rows of W′ that this step touches: {under_each}."
    if own_counts is None:
        return sentence
    shares = own_counts[own_counts > 0] / own_counts.sum()
    mean_depth = -shares @ np.log2(shares)  # in a Huffman tree, that is about the entropy
    return (
        f"{sentence} With your model's vocabulary: {len(own_counts):,}, "
        f"still {sampled}, and about {mean_depth:.0f}."
    )


@repeatable("noise words")
def noise(toy: Toy, example: Example) -> Result:
    words = toy.corpus.words
    columns = {
        "word": words,
        "chance": textbook.noise_distribution(toy.corpus.frequencies),
        "drawn": np.bincount(example.negatives, minlength=len(words)),
    }
    return Result(title="The noise distribution", table=pd.DataFrame(columns))


@repeatable("tree")
def tree(toy: Toy) -> Result:
    words = toy.corpus.words
    paths = []
    for id in range(len(words)):
        nodes, _ = toy.paths.of(id)
        paths.append(", ".join(f"node {node}" for node in nodes))
    columns = {"word": words, "count": toy.corpus.frequencies, "path": paths}
    return Result(title="The Huffman tree", table=pd.DataFrame(columns))


@repeatable("many steps")
def many_steps(toy: Toy) -> Result:
    losses = run(toy).losses
    if toy.dimensions == 2:
        plane = "the vectors' own two dimensions"
    else:
        plane = "the two main axes of the finished vectors"
    note = (
        f"Dots are input vectors and rings are output vectors, on {plane}. "
        "The loss is a running mean of fifty steps."
    )
    table = pd.DataFrame({"step": np.arange(len(losses)) + 1, "loss": losses})
    return Result(title="Many steps of training", table=table, notes=(note,))
