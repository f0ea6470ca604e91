"""The How it learns page's other views: words as ids, text to examples, and many steps."""

import numpy as np
import streamlit as st

from explorer.analysis import toy_steps, toy_text
from explorer.analysis.pca import principal_components
from explorer.analysis.projection import packed
from explorer.analysis.result import Result
from explorer.cache import cached
from explorer.training.walkthrough import Toy, run
from explorer.ui import controls, show
from explorer.ui.figures.parts import to_json
from explorer.ui.places import Address
from explorer.ui.views.learning_step import show_part


def words_as_ids(toy: Toy) -> None:
    words = toy.corpus.words
    with st.container(horizontal=True):
        one = controls.select("One word", Address("a", words[1]), words, width=200)
        other = controls.select("Another", Address("b", words[2]), words, width=200)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _show_vectors(toy_text.one_hot_vectors(toy, one, other))
    with right:
        _show_vectors(toy_text.learned_vectors(toy, one, other))


def _show_vectors(result: Result) -> None:
    show.findings(result)
    show_part("vectors", result.table.index.tolist(), result.table.to_numpy().tolist(), result.title)
    show.caveats(result)


def text_to_examples(toy: Toy) -> None:
    number = controls.slider("Slide the window", Address("at", 2), 1, len(toy.places))
    sentence, centre = toy.places[number - 1]
    show_part("sentence", toy.corpus.sentence(sentence), centre, toy.window)

    left, right = st.columns(2, gap="medium")
    with left:
        show.table("skip-gram", toy_text.examples(toy, sentence, centre, "skip-gram"))
    with right:
        show.table("cbow", toy_text.examples(toy, sentence, centre, "cbow"))

    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown(
            "**Near words count for more.** Real training draws the window's reach at random each time, "
            "from 1 to *c*. So a word *d* places away is context (*c* + 1 − *d*) / *c* of the time."
        )
        reach = toy_text.random_window()
        show.table("reach", reach)
        show.caveats(reach)
    with right:
        st.markdown(
            "**Frequent words are often skipped.** Subsampling drops a word more often the commoner it is."
        )
        dropped = toy_text.subsampling(toy, sentence)
        show.table("subsampling", dropped)
        show.caveats(dropped)


def many_steps(toy: Toy) -> None:
    result = toy_steps.many_steps(toy)
    show.picture("playback", "playback", result, {"film": _film(toy)})
    show.caveats(result)


@cached
def _film(toy: Toy) -> str:
    history = run(toy)
    weights = np.concatenate([history.W, history.W_out], axis=1)
    axes = np.eye(2) if toy.dimensions == 2 else principal_components(weights[-1]).axes[:2]
    film = {
        "words": toy.corpus.words,
        "outputs": toy_steps.output_names(toy),
        "dimensions": toy.dimensions,
        "weights": packed(weights),
        "axes": axes,
        "losses": history.losses,
        "examples": [[example.inputs, example.target] for example in history.examples],
    }
    return to_json(film)
