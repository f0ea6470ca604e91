"""Figures about training: the loss curves, the noise distribution and the Huffman tree."""

from typing import Any

import numpy as np

from explorer.training import textbook
from explorer.training.walkthrough import Example, Toy
from explorer.ui.figures import palette
from explorer.ui.figures.parts import Figure, Part, axis, bars, figure, line, scatter, word_axis
from explorer.ui.safe import chart_text

_CURVES = {
    "training": ("Training text", palette.TEAL, "solid"),
    "held_out": ("Held-out text", palette.ORANGE, "dash"),
}


def loss_figure(losses: dict[str, list[float]], epochs: int) -> Figure:
    traces = [
        scatter(
            "lines+markers" if epochs <= 40 else "lines",
            np.arange(len(losses[key])),
            losses[key],
            name=name,
            line={"color": colour, "dash": dash},
            hovertemplate="epoch %{x}: %{y:.3f}",
        )
        for key, (name, colour, dash) in _CURVES.items()
        if key in losses
    ]
    xaxis = axis(
        "Epoch", range=[-0.02 * epochs, 1.02 * epochs], zeroline=False, dtick=1 if epochs < 8 else None
    )
    return figure(traces, 250, showlegend=True, xaxis=xaxis, yaxis=axis("Loss"))


def noise_figure(toy: Toy, example: Example) -> Figure:
    words, chances = toy.corpus.words, textbook.noise_distribution(toy.corpus.frequencies)
    drawn = np.bincount(example.negatives, minlength=len(words))
    trace = bars(
        chances,
        marker={"color": np.where(drawn, palette.ORANGE, palette.FAINT)},
        text=np.where(drawn, "drawn", ""),
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        hoverinfo="x",
    )
    xaxis = axis("Chance of being drawn as noise", tickformat=".0%", range=[0, 1.3 * chances.max()])
    return figure([trace], 62 + 14 * len(words), xaxis=xaxis, yaxis=word_axis(words, tickfont={"size": 11}))


def tree_figure(toy: Toy, target: int) -> Figure:
    words = toy.corpus.words
    order = sorted(range(len(words)), key=lambda word: (-toy.paths.of(word)[1]).tolist())
    nodes = {word: toy.paths.of(word)[0].tolist() for word in order}

    def branch(word: int, **style: Any) -> Part:
        """A node is level with the middle of the words below it."""
        levels = [np.mean([row for row, w in enumerate(order) if node in nodes[w]]) for node in nodes[word]]
        return line(np.arange(len(levels) + 1), [*levels, order.index(word)], **style)

    lit = branch(target, color=palette.ORANGE, width=3) | {
        "mode": "lines+markers+text",
        "text": [*map(str, nodes[target]), ""],
        "textposition": "top left",
    }
    leaves = scatter(
        "text",
        [len(nodes[word]) + 0.08 for word in order],
        np.arange(len(words)),
        text=[chart_text(words[word]) for word in order],
        textposition="middle right",
        hoverinfo="skip",
        cliponaxis=False,
    )
    return figure(
        [*(branch(word, color=palette.FAINT, width=1) for word in order), lit, leaves],
        55 + 15 * len(words),
        margin={"r": 60},
        xaxis=axis("At each node, truth 1 is up", showticklabels=False, showgrid=False, zeroline=False),
        yaxis=axis(visible=False, autorange="reversed"),
    )
