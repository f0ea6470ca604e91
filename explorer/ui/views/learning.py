"""The How it learns page's other views: words as ids, text to examples, and many steps."""

import numpy as np
import streamlit as st

from explorer.analysis.layouts import principal_components
from explorer.analysis.projection import packed
from explorer.cache import cached
from explorer.phrasing import quoted
from explorer.training import textbook
from explorer.training.walkthrough import STEPS, Toy, run
from explorer.ui import components, controls, safe
from explorer.ui.places import Address
from explorer.ui.views.learning_step import show_part
from explorer.vectors.model import unit


def words_as_ids(toy: Toy) -> None:
    words, learned = toy.corpus.words, run(toy).W[-1]
    similar = unit(learned) @ unit(learned).T
    with st.container(horizontal=True):
        first = controls.select("One word", Address("a", words[1]), words, width=200)
        a = words.index(first)
        b = words.index(controls.select("Another", Address("b", words[2]), words, width=200))
    left, right = st.columns([3, 2], gap="medium")
    pair = f"{quoted(words[a])} and {quoted(words[b])}"
    with left:
        safe.text(f"As ids, {pair} have a similarity of {int(a == b)}.", "lead")
        show_part("vectors", words, np.eye(len(words), dtype=int).tolist(), "One-hot vectors")
        st.caption("Each word is a 1 in its own column. Every pair of different words is equally unrelated.")
    with right:
        safe.text(f"Once learned, {similar[a, b]:.2f}.", "lead")
        show_part("vectors", words, learned.tolist(), "Learned vectors")
        st.caption(f"After {STEPS:,} steps, words that keep the same company have similar rows.")


def text_to_examples(toy: Toy) -> None:
    corpus = toy.corpus
    number = controls.slider("Slide the window", Address("at", 2), 1, len(toy.places))
    sentence, centre = toy.places[number - 1]
    show_part("sentence", corpus.sentence(sentence), centre, toy.window)
    for column, architecture, title in zip(
        st.columns(2, gap="medium"), ("skip-gram", "cbow"), ("Skip-gram", "CBOW"), strict=True
    ):
        with column:
            rows = [
                [[corpus.words[i] for i in e.inputs], corpus.words[e.target]]
                for e in toy.examples_at(sentence, centre, architecture)
            ]
            components.table(architecture, f"{title} examples", [f"{title} is given", "and predicts"], rows)
    near, often = st.columns(2, gap="medium")
    with near:
        st.markdown(
            "**Near words count for more.** Real training draws the window's reach at random each time, from 1 to *c*. "
            "With *c* = 5, a word *d* places away is context (*c* + 1 − *d*) / *c* of the time:"
        )
        components.table(
            "reach",
            "The random window",
            ["Distance", *"12345"],
            [["Used", *(f"{textbook.window_weight(5, d):.0%}" for d in range(1, 6))]],
        )
    with often:
        st.markdown(
            "**Frequent words are often skipped.** Subsampling drops a word more often the commoner it is. "
            "With the threshold at 0.03, to suit so few sentences:"
        )
        words = corpus.sentence(sentence)[:8]
        keep = textbook.keep_probability(corpus.frequencies, 0.03)
        components.table(
            "subsampling",
            "Subsampling",
            ["Word", *words],
            [["Dropped", *(f"{1 - keep[corpus.ids[word]]:.0%}" for word in words)]],
        )


@cached
def _film(toy: Toy) -> str:
    history, words = run(toy), toy.corpus.words
    both = np.concatenate([history.W, history.W_out], axis=1)
    axes = np.eye(2) if toy.dimensions == 2 else principal_components(both[-1]).axes[:2]
    tree = toy.objective == "hierarchical-softmax"
    return components.to_json({
        "words": words,
        "outputs": [f"node {i}" for i in range(len(words) - 1)] if tree else words,
        "dimensions": toy.dimensions,
        "weights": packed(both),
        "axes": axes,
        "losses": history.losses,
        "examples": [[example.inputs, example.target] for example in history.examples],
    })  # fmt: skip


def many_steps(toy: Toy) -> None:
    components.picture("playback", "playback", {"film": _film(toy)}, "Many steps of training")
    plane = (
        "the vectors' own two dimensions"
        if toy.dimensions == 2
        else "the two main axes of the finished vectors"
    )
    st.caption(
        f"Dots are input vectors and rings are output vectors, on {plane}. The loss is a running mean of fifty steps."
    )
