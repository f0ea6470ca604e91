"""Figures about training: the loss curves, the noise distribution and the Huffman tree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.training import textbook
from explorer.training.walkthrough import Example, Toy
from explorer.ui.figures import palette
from explorer.ui.figures.parts import Figure, Part, axis, bars, figure, line, scatter, word_axis
from explorer.ui.safe import chart_text

_MOST_MARKED_EPOCHS = 40
_MOST_NUMBERED_EPOCHS = 7  # with more, plotly chooses which to number


@dataclass(frozen=True)
class _Curve:
    key: str
    name: str
    colour: str
    dash: str


_CURVES = (
    _Curve("training", "Training text", palette.TEAL, "solid"),
    _Curve("held_out", "Held-out text", palette.ORANGE, "dash"),
)


def loss_figure(losses: dict[str, list[float]], epochs: int) -> Figure:
    mode = "lines+markers" if epochs <= _MOST_MARKED_EPOCHS else "lines"
    traces = [_loss_trace(curve, losses[curve.key], mode) for curve in _CURVES if curve.key in losses]
    tick_step = 1 if epochs <= _MOST_NUMBERED_EPOCHS else None
    xaxis = axis("Epoch", range=[-0.02 * epochs, 1.02 * epochs], zeroline=False, dtick=tick_step)
    return figure(traces, height=250, showlegend=True, xaxis=xaxis, yaxis=axis("Loss"))


def _loss_trace(curve: _Curve, losses: list[float], mode: str) -> Part:
    return scatter(
        mode,
        np.arange(len(losses)),
        losses,
        name=curve.name,
        line={"color": curve.colour, "dash": curve.dash},
        hovertemplate="epoch %{x}: %{y:.3f}",
    )


def noise_figure(toy: Toy, example: Example) -> Figure:
    words = toy.corpus.words
    chances = textbook.noise_distribution(toy.corpus.frequencies)
    is_drawn = np.bincount(example.negatives, minlength=len(words)) > 0
    trace = bars(
        chances,
        marker={"color": np.where(is_drawn, palette.ORANGE, palette.FAINT)},
        text=np.where(is_drawn, "drawn", ""),
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        hoverinfo="x",
    )
    xaxis = axis("Chance of being drawn as noise", tickformat=".0%", range=[0, 1.3 * chances.max()])
    yaxis = word_axis(words, tickfont={"size": 11})
    return figure([trace], height=62 + 14 * len(words), xaxis=xaxis, yaxis=yaxis)


def tree_figure(toy: Toy, target: int) -> Figure:
    words = toy.corpus.words
    order = _top_to_bottom(toy)
    paths = [_nodes_above(toy, word) for word in order]  # by row

    branches = [_branch(paths, row, color=palette.FAINT, width=1) for row in range(len(paths))]
    target_row = order.index(target)
    node_names = [str(node) for node in paths[target_row]]
    lit = _branch(paths, target_row, color=palette.ORANGE, width=3)
    lit.update(mode="lines+markers+text", text=[*node_names, ""], textposition="top left")
    leaves = scatter(
        "text",
        [len(path) + 0.08 for path in paths],
        np.arange(len(words)),
        text=[chart_text(words[word]) for word in order],
        textposition="middle right",
        hoverinfo="skip",
        cliponaxis=False,
    )
    return figure(
        [*branches, lit, leaves],
        height=55 + 15 * len(words),
        margin={"r": 60},
        xaxis=axis("At each node, truth 1 is up", showticklabels=False, showgrid=False, zeroline=False),
        yaxis=axis(visible=False, autorange="reversed"),
    )


def _top_to_bottom(toy: Toy) -> list[int]:
    """The words, in an order in which no branches cross and truth 1 is up."""

    def turns(word: int) -> list[float]:
        _, truths = toy.paths.of(word)
        return [-truth for truth in truths.tolist()]

    return sorted(range(len(toy.corpus.words)), key=turns)


def _nodes_above(toy: Toy, word: int) -> list[int]:
    nodes, _ = toy.paths.of(word)
    return [int(node) for node in nodes]


def _branch(paths: list[list[int]], row: int, **style: Any) -> Part:
    """From the root to the word on this row."""
    levels = [_level(paths, node) for node in paths[row]]
    return line(np.arange(len(levels) + 1), [*levels, row], **style)


def _level(paths: list[list[int]], node: int) -> float:
    """A node is level with the middle of the words below it."""
    rows_below = [row for row, path in enumerate(paths) if node in path]
    return float(np.mean(rows_below))
