"""The views of the Compare page that set two models side by side."""

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import axes, comparison
from explorer.analysis.scorecard import scorecard
from explorer.analysis.scoring import Score
from explorer.analysis.suggestions import example_word
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.cache import cached
from explorer.corpus.parts import short_names
from explorer.corpus.passages import passages
from explorer.phrasing import quoted, told_apart
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import joined_lists, slope_chart
from explorer.ui.places import Address
from explorer.ui.session import Current
from explorer.ui.views import list_picker
from explorer.ui.word_map import categories, points, word_map
from explorer.vectors.model import Model

_changed = cached(comparison.changed_words)
_LONGEST_HEADING = 30
_VECTORS = {
    "input": "input vectors",
    "output": "output vectors",
    "mean": "the means of input and output vectors",
}


def like_with_like(current: Current, other_id: str) -> tuple[Current, Current]:
    """The two models, through the same kind of vectors wherever that can be done, and under different names."""
    library = session.library()
    items = [library.models.item(current.id), library.models.item(other_id)]
    names = told_apart([item.label for item in items])
    # A model without output vectors has no choice, so the other follows it.
    fixed = {
        name: _only_side(library.model(item.id))
        for name, item in zip(names, items, strict=True)
        if not session.has_sides(item)
    }
    common = next(iter(fixed.values()), current.side)
    pair = []
    for name, item in zip(names, items, strict=True):
        side = common if session.has_sides(item) else "input"
        pins.cite_model(item.id, side)
        pair.append(Current(item.id, name, side, library.model(item.id, side)))
    with st.container():
        _say_which_vectors(current.side, fixed)
    return pair[0], pair[1]


def _only_side(model: Model) -> str:
    """A debiased model may have been made from another's output vectors."""
    return model.derivation.side if model.derivation else model.side


def _say_which_vectors(chosen: str, fixed: dict[str, str]) -> None:
    """`fixed` has the side of each model that has only one, by its name."""
    held = [f"{quoted(name)} has only {_VECTORS[side]}" for name, side in fixed.items()]
    if len(set(fixed.values())) > 1:
        sentence = f"{held[0]}, and {held[1]}. Much of what differs may come from that alone."
    elif set(fixed.values()) - {chosen}:
        sentence = f"{held[0]}, so those are used for both models here."
    else:
        if chosen != "input":
            pins.caption(f"Both models are shown through {_VECTORS[chosen]}.")
        return
    safe.notice(sentence, "warning")
    pins.keep(sentence)


def _names(a: Current, b: Current) -> tuple[str, str]:
    """Short enough for a column, and never equal."""
    return short_names(a.name, b.name, _LONGEST_HEADING)


def overview(a: Current, b: Current) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        headings = told_apart(["What differs", a.name, b.name])
        components.table("settings", "What differs", headings, comparison.differences(a.model, b.model))
    with right, st.spinner("Scoring"):
        first = scorecard(a.model)
        second = scorecard(b.model)
        rows = [[test, _score(first.get(test)), _score(second.get(test))] for test in first | second]
        if not rows:
            safe.text("No test covers either model well enough to score it.", "caption")
            return
        components.table("scores", "Scores", told_apart(["Test", a.name, b.name]), rows)
        pins.caption(
            "Each score has its 95% range, and the number of questions that the model could be asked. "
            "Different questions make scores harder to compare."
        )


def _score(score: Score | None) -> str:
    if score is None:
        return "not covered"
    return f"{widgets.with_range(score.value, score.low, score.high)}, on {score.answered:,}"


def _word(a: Current, b: Current) -> str:
    default = example_word(a.model)
    if default not in b.model:
        default = comparison.shared_words(a.model, b.model, 1)[-1]
    return controls.text("Word", Address("word", default), width=320) or default


def _clicked_word(a: Current, b: Current) -> str | None:
    word = url.read("word", "")
    return word if word in a.model and word in b.model else None


def _nearest(each: Current, query: str, k: int) -> list[str]:
    return each.model.neighbours(query, k)["word"].tolist()


def _passages(a: Current, b: Current, query: str) -> None:
    models = [a] if a.model.corpus is b.model.corpus else [a, b]
    sides = [
        (each.name, passages(each.model.corpus, each.model.word(query), limit=3))
        for each in models
        if each.model.corpus
    ]
    st.html(safe.render("side_by_side", sides))


def _retraining(a: Current, b: Current) -> None:
    waiting = [each for each in (a, b) if not each.model.replicas]
    if waiting:
        with st.container(gap="xxsmall"):
            safe.text(f"For {quoted(waiting[0].name)}:", "caption")
            results.replica_status(waiting[0])


def one_word(a: Current, b: Current) -> None:
    query = _word(a, b)
    first = _nearest(a, query, 15)
    second = _nearest(b, query, 15)
    picture, side = st.columns(2, gap="medium")
    with picture:
        table = pd.DataFrame({a.name: pd.Series(first), b.name: pd.Series(second)})
        figure = joined_lists(first, second, _names(a, b))
        components.figure("joined", figure, f"Neighbours of {query} in two models", table)
    with side:
        pins.finding(
            f"They share {len(set(first) & set(second))} of {len(first)} neighbours of {quoted(query)}."
        )
        pins.caption(
            "Even two retrainings of one model differ. Changed words sets the difference against that noise."
        )
        _passages(a, b, query)


def changed(a: Current, b: Current) -> None:
    with st.spinner("Comparing"):
        table = _changed(a.model, b.model)
    pins.finding(comparison.change_finding(table))
    pins.cite(comparison.CHANGE_METHOD)
    main, side = st.columns([3, 2], gap="medium")
    with main:
        rows = [
            [
                {"words": [row.word]},
                _nearest(a, row.word, 3),
                _nearest(b, row.word, 3),
                f"{row.change:.2f}",
                "?" if np.isnan(row.noise) else f"{row.noise:.2f}",
            ]
            for row in table.head(10).itertuples()
        ]
        headings = told_apart(["Word", *_names(a, b), "Change", "Noise"])
        components.table("changed", "Changed words", headings, rows, whole=table)
    with side:
        _retraining(a, b)
        pins.caption(
            "Change is 0 if a word's similarities to all the others agree in both models, and 1 if they are "
            "unrelated. Retraining alone would seldom give more than Noise. This overall measure can miss a "
            "shift in one direction, such as he – she: Axis looks for that."
        )
        _passages(a, b, _clicked_word(a, b) or table["word"][0])


def same_axis(a: Current, b: Current) -> None:
    picture, side = st.columns([3, 2], gap="medium")
    with side:
        chosen = {}
        for kind, label, name in (("axes", "Axis", "axis"), ("lists", "Words", "list")):
            chosen[name] = list_picker.pick(kind, label, name)
            list_picker.editor(kind, name, chosen[name])
        pins.caption(
            "The words that move most, up to twelve. An orange line joins two "
            "95% ranges that do not overlap; a grey one may be noise."
        )
        _retraining(a, b)
    pairs = parse_pairs(chosen["axis"].text)
    table = comparison.axis_in_both(a.model, b.model, pairs, parse_words(chosen["list"].text))
    with picture:
        _slopes(a, b, table, f"{chosen['list'].name} on {chosen['axis'].name}, in two models")
    word = _clicked_word(a, b)
    if word:
        with side:
            _passages(a, b, word)


def _slopes(a: Current, b: Current, table: pd.DataFrame, title: str) -> None:
    for each, note in zip((a, b), table.attrs["notes"], strict=True):
        if note:
            pins.caption(f"{quoted(each.name)}: {note}")
    is_measured = (table[["verdict_a", "verdict_b"]] != axes.TOO_LITTLE).all(axis=1)
    measured = table[is_measured].dropna(subset=["score_a", "score_b"])
    if not is_measured.any():
        safe.notice(
            "There is too little data: none of these words is frequent enough in both models.", "warning"
        )
    if measured.empty:
        return
    moved = measured.loc[(measured["score_a"] - measured["score_b"]).abs().nlargest(12).index]
    figure = slope_chart(moved, _names(a, b), table.attrs["poles"])
    components.figure("slopes", figure, title, _with_names(measured, a, b))


def _with_names(table: pd.DataFrame, a: Current, b: Current) -> pd.DataFrame:
    """A file is read without its page, so score_a becomes score (Kingdom)."""
    headings = {}
    for suffix, name in (("_a", a.name), ("_b", b.name)):
        for column in table.columns:
            if column.endswith(suffix):
                headings[column] = f"{column.removesuffix(suffix)} ({name})"
    return table.rename(columns=headings)


def one_map(a: Current, b: Current) -> None:
    query = _word(a, b)
    words = [a.model.word(query)]
    for each in (a, b):
        words += [word for word in _nearest(each, query, 40) if word in a.model and word in b.model][:8]
    words = list(dict.fromkeys(words))
    places = comparison.aligned_places(a.model, b.model, words)
    look = categories(np.repeat([0, 1], len(words)), [palette.TEAL, palette.ORANGE])
    look["legend"] = [(a.name, palette.TEAL), (b.name, palette.ORANGE)]
    links = [(i, i + len(words), 1 if i else 3) for i in range(len(words))]
    view = f"{a.id} {b.id} {a.side} {query}"
    drawn = points(words * 2, [places], view=view, colours=look, links=links, first=[0, len(words)])
    word_map("aligned", drawn, f"{query} in two models", height=360)
    pins.caption(
        "The second model is rotated to fit the first (Procrustes alignment). A line joins each word's two places."
    )
