"""The views of the Compare page that set two models side by side."""

from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from explorer.analysis import comparison_results
from explorer.analysis.model_pair import ModelPair, Named, Offer, shared_side
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.corpus.passages import passages
from explorer.phrasing import quoted, told_apart
from explorer.ui import controls, pins, retraining, safe, session, show, url
from explorer.ui.figures import palette
from explorer.ui.figures.maps import categories, points
from explorer.ui.figures.scores import joined_lists, slope_chart
from explorer.ui.places import Address
from explorer.ui.session import Current
from explorer.ui.views import bias_question, list_picker
from explorer.ui.word_map import word_map

_PASSAGES_FROM_EACH = 3
_THIN_LINE = 1
_THICK_LINE = 3


@dataclass(frozen=True)
class Compared(ModelPair):
    """A pair of the library's models."""

    stored: tuple[Current, ...] = field(default=(), compare=False)  # and so no part of a recipe


def like_with_like(current: Current, other_id: str) -> Compared:
    library = session.library()
    items = [library.models.item(current.id), library.models.item(other_id)]
    names = told_apart([item.label for item in items])
    usual = [library.model(item.id, session.available(item, "pooled")) for item in items]
    offers = [Offer.of(name, model) for name, model in zip(names, usual, strict=True)]
    chosen = session.chosen_side() if current.side == "single" else current.side
    shared = shared_side(chosen, *offers)

    stored = []
    for name, item, wanted in zip(names, items, shared.sides, strict=True):
        side = session.available(item, wanted)
        pins.cite_model(item.id, side)
        stored.append(Current(item.id, name, side, library.model(item.id, side)))
    a, b = stored
    return Compared(Named(a.name, a.model), Named(b.name, b.model), shared.warnings, shared.notes, (a, b))


def overview(pair: Compared) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        differences = comparison_results.differences(pair)
        show.findings(differences, "plain")
        if differences.display:
            show.table("settings", differences)
    with right, st.spinner("Scoring"):
        scores = comparison_results.scores(pair)
        if scores is None:
            safe.text("No test covers either model well enough to score it.", "caption")
            return
        show.table("scores", scores)
        show.caveats(scores)
        _retraining(pair)


def one_word(pair: Compared) -> None:
    query = _chosen_word(pair)
    result = comparison_results.neighbours_in_both(pair, query)
    picture, side = st.columns(2, gap="medium")
    with picture:
        show.figure("joined", result, joined_lists(result.first, result.second, pair.headings))
    with side:
        show.findings(result)
        show.caveats(result)
        _retraining(pair)
        _passages(pair, query)


def changed(pair: Compared) -> None:
    with st.spinner("Comparing"):
        result = comparison_results.changed_words(pair)
    show.findings(result)
    main, side = st.columns([3, 2], gap="medium")
    with main:
        if result.display:
            show.table("changed", result)
        else:
            show.tools("changed", result)
    with side:
        with st.container():
            show.caveats(result)
        _retraining(pair)
        if result.display:
            _passages(pair, _clicked_word(pair) or result.table["word"][0])


def same_axis(pair: Compared) -> None:
    picture, side = st.columns([3, 2], gap="medium")
    with side:
        axis = bias_question.choose_axis(pair.stored[0])
        list_picker.editor("axes", "axis", axis)
        words = bias_question.choose_words(pair.a.model)
        list_picker.editor("lists", "list", words)
    title = f"{words.name} on {axis.name}, in two models"
    result = comparison_results.slopes(pair, parse_pairs(axis.text), parse_words(words.text), title)
    if result.moved.empty:
        with picture:
            show.caveats(result)
            _retraining(pair)
        return
    with picture:
        show.figure("slopes", result, slope_chart(result.moved, pair.headings, result.poles))
    with side:
        with st.container():
            show.caveats(result)
        _retraining(pair)
        word = _clicked_word(pair)
        if word:
            _passages(pair, word)


def one_map(pair: Compared) -> None:
    query = _chosen_word(pair)
    result = comparison_results.shared_map(pair, query)
    n_words = len(result.words)
    colours = categories(np.repeat([0, 1], n_words), [palette.TEAL, palette.ORANGE])
    colours["legend"] = [(pair.a.name, palette.TEAL), (pair.b.name, palette.ORANGE)]
    links = [(0, n_words, _THICK_LINE)]  # the word that was asked about
    links += [(i, i + n_words, _THIN_LINE) for i in range(1, n_words)]
    a, b = pair.stored
    view = f"{a.id} {b.id} {a.side} {query}"
    drawn = points(
        result.words * 2, [result.places], view=view, colours=colours, links=links, first=[0, n_words]
    )
    word_map("aligned", drawn, result, height=360)
    show.caveats(result)


def _chosen_word(pair: Compared) -> str:
    default = comparison_results.shared_example(pair)
    return controls.text("Word", Address("word", default), width=320) or default


def _clicked_word(pair: Compared) -> str | None:
    """One model's neighbour may have no vector in the other."""
    word = url.read("word", "")
    if word in pair.a.model or word in pair.b.model:
        return word
    return None


def _passages(pair: Compared, query: str) -> None:
    have_one_corpus = pair.a.model.corpus is pair.b.model.corpus
    sources = [pair.a] if have_one_corpus else [pair.a, pair.b]
    sides = []
    for each in sources:
        if each.model.corpus:
            word = each.model.find(query) or query
            sides.append((each.name, passages(each.model.corpus, word, limit=_PASSAGES_FROM_EACH)))
    st.html(safe.render("side_by_side", sides))


def _retraining(pair: Compared) -> None:
    """One model at a time, and a lent one last, since only the teacher can retrain it."""
    library = session.library()
    trained = [each for each in pair.stored if each.model.corpus and each.model.record]
    awaited = [each for each in trained if session.is_awaiting_pooling(each.id)]
    own = [each for each in awaited if not library.models.item(each.id).lent]
    own.sort(key=lambda each: bool(each.model.replicas))  # first, one that has no ranges at all
    waiting = own or [each for each in awaited if not each.model.replicas]
    if not waiting:
        return
    with st.container(gap="xxsmall"):
        safe.text(f"For {quoted(waiting[0].name)}:", "caption")
        retraining.show(waiting[0])
